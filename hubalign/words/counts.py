"""Counts of pairs of stems: how often they share a row, and how often they are linked."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from hubalign.network import Floats
from hubalign.words.arrays import Ints, Keys, find, sums, take
from hubalign.words.grid import WordGrid

FIRST_HALF, SECOND_HALF = np.uint64(0xFFFFFFFF << 32), np.uint64(0xFFFFFFFF)


class PairCounts(NamedTuple):
    """A number for each pair of stems. A key is the two stems' keys side by side, with 0 for any word."""

    keys: Keys = np.zeros(0, np.uint64)
    """In ascending order."""
    values: Floats = np.zeros(0, np.float32)

    @classmethod
    def of(cls, keys: Keys, values: Floats) -> "PairCounts":
        """The sum of the values for each key."""
        distinct, which = np.unique(keys, return_inverse=True)
        return cls(distinct, sums(which, values))

    @classmethod
    def total(cls, parts: Iterable["PairCounts"]) -> "PairCounts":
        """The sum of many, in little more memory than the result takes."""
        pending, waiting = [cls()], 0
        for part in parts:
            pending.append(part)
            waiting += len(part.keys)
            if waiting > max(len(pending[0].keys), 1 << 20):
                pending, waiting = [cls._merged(pending)], 0
        return cls._merged(pending)

    @classmethod
    def _merged(cls, parts: list["PairCounts"]) -> "PairCounts":
        return cls.of(np.concatenate([part.keys for part in parts]), np.concatenate([part.values for part in parts]))

    def at(self, keys: Keys) -> Floats:
        """The number for each key, or zero."""
        return take(self.values, find(self.keys, keys))

    def above(self, least: float) -> "PairCounts":
        """Without the keys whose number is no more than that."""
        return PairCounts(self.keys[self.values > least], self.values[self.values > least])


class LinkStatistics(NamedTuple):
    """What some aligned text teaches about its words."""

    met: PairCounts = PairCounts()
    """The number of rows that have both stems. With no stem on either side, it is the number of rows."""
    linked: PairCounts = PairCounts()
    """The expected number of those rows in which they are linked."""


class StemPairs:
    """The stems of some pairs of a grid, for looking up their counts."""

    def __init__(self, grid: WordGrid, slots: tuple[Ints, Ints]) -> None:
        self._grid, self._slots = grid, slots
        first, second = (axis.words.key[axis.word] for axis in grid.axes)
        self._slot_keys = first << np.uint64(32), second
        self.keys, self.which = np.unique(self._slot_keys[0][slots[0]] | second[slots[1]], return_inverse=True)
        """The distinct keys, and the place of each pair's key among them."""

    def counts(self, table: PairCounts) -> tuple[Floats, Floats, Floats]:
        """For each pair: its own count, its first stem's, and its second stem's."""
        first, second = (table.at(keys)[slots] for keys, slots in zip(self._slot_keys, self._slots, strict=True))
        return table.at(self.keys)[self.which], first, second

    def meetings(self) -> PairCounts:
        """The grid's share of `LinkStatistics.met`, if these are all of its pairs."""
        first, second = (1 / axis.repeats for axis in self._grid.axes)
        together = sums(self.which, first[self._slots[0]] * second[self._slots[1]])
        rows = len(self._grid.axes[0].sizes)
        keys = np.concatenate((self.keys, *self._slot_keys, np.zeros(1, np.uint64)))
        return PairCounts.of(keys, np.concatenate((together, first, second, [rows])))

    def links(self, probabilities: Floats) -> PairCounts:
        """The grid's share of `LinkStatistics.linked`."""
        shares = [value / size for value, size in self._in_rows(probabilities)]
        keys = self.keys[self.which], self._slot_keys[0][self._slots[0]], self._slot_keys[1][self._slots[1]]
        return PairCounts.of(np.concatenate(keys), np.concatenate(shares))

    def own_links(self, probabilities: Floats) -> list[Floats]:
        """What each pair's own row adds to each of its three `counts` of links."""
        return [value for value, _ in self._in_rows(probabilities)]

    def _in_rows(self, probabilities: Floats) -> list[tuple[Floats, Ints]]:
        """A row counts once at most, however often it repeats a word. Each count comes with its number of pairs."""
        first, second = (axis.kin[slots] for axis, slots in zip(self._grid.axes, self._slots, strict=True))
        both = np.unique(first << 32 | second, return_inverse=True)[1]
        return [(np.minimum(sums(kin, probabilities), 1)[kin], np.bincount(kin)[kin]) for kin in (both, first, second)]
