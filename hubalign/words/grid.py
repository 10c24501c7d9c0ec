"""Grids: every pair of a word of one side and a word of the other, in each of many rows."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from hubalign.network import Floats
from hubalign.words.arrays import Flags, Ints, expand, starts_of
from hubalign.words.content_words import ContentWords

_BLOCK = 1 << 16  # pairs at a time, which bounds memory


class GridAxis:
    """One side of a grid: the words of each row, end to end. A place among them is a slot."""

    def __init__(self, words: ContentWords, word: Ints, sizes: Ints) -> None:
        self.words = words
        self.word = word
        """For each slot, its place in `words`."""
        self.sizes = sizes
        """For each row, its number of slots."""
        self.first = starts_of(sizes)
        self.row = np.repeat(np.arange(len(sizes)), sizes)
        self.place: Ints = np.arange(len(word)) - self.first[self.row]
        """For each slot, the number of slots before it in its row."""

    @classmethod
    def of_ranges(cls, words: ContentWords, starts: Ints, stops: Ints) -> "GridAxis":
        """Rows that each hold a range of words."""
        return cls(words, expand(starts, stops)[1], stops - starts)

    def __len__(self) -> int:
        return len(self.word)

    @cached_property
    def row_size(self) -> Ints:
        """For each slot, the size of its row."""
        return self.sizes[self.row]

    @cached_property
    def share(self) -> Floats:
        """How far through its row each slot is, from 0 to 1."""
        return ((self.place + 0.5) / self.row_size).astype(np.float32)

    @cached_property
    def kin(self) -> Ints:
        """For each slot, a number that it shares with the slots of its row that have the same stem."""
        return np.unique(self.row.astype(np.uint64) << 32 | self.words.key[self.word], return_inverse=True)[1]

    @cached_property
    def repeats(self) -> Ints:
        """For each slot, how often its stem occurs in its row."""
        return np.bincount(self.kin)[self.kin]

    @cached_property
    def earlier_repeats(self) -> Ints:
        """For each slot, how often its stem has occurred before in its row."""
        order = np.argsort(self.kin, kind="stable")
        earlier = np.empty(len(order), np.intp)
        earlier[order] = np.arange(len(order)) - np.searchsorted(self.kin[order], self.kin[order])
        return earlier

    def has(self, step: int) -> Flags:
        """Whether each slot's row has a slot that many places on."""
        return (self.place + step >= 0) & (self.place + step < self.row_size)


class WordGrid:
    """The pairs of slots that share a row, ordered by the first side's slot and then by the second's."""

    def __init__(self, first: GridAxis, second: GridAxis) -> None:
        self.axes = first, second
        starts, stops = second.first[first.row], second.first[first.row + 1]
        self.slots = expand(starts, stops)
        """For each pair, its slot on each axis."""
        self._origin = starts_of(stops - starts)[:-1] - starts

    def __len__(self) -> int:
        return len(self.slots[0])

    def pair(self, first: Ints, second: Ints) -> Ints:
        """The pairs of these slots, which must share rows."""
        return self._origin[first] + second

    def words(self, pairs: Ints | slice = slice(None)) -> tuple[Ints, Ints]:
        """The two words of some pairs, or of all."""
        return self.axes[0].word[self.slots[0][pairs]], self.axes[1].word[self.slots[1][pairs]]

    def products(self, first: Floats, second: Floats) -> Floats:
        """For each pair, the inner product of its slots' vectors."""
        ours, theirs = (axis.first.tolist() for axis in self.axes)
        rows = (
            first[ours[row] : ours[row + 1]] @ second[theirs[row] : theirs[row + 1]].T for row in range(len(ours) - 1)
        )
        return np.concatenate([products.ravel() for products in rows])


def blocks(pair_counts: Ints) -> Iterator[slice]:
    """Consecutive rows, with these numbers of pairs, in groups that make a grid of handy size."""
    edges = np.flatnonzero(np.diff(starts_of(pair_counts)[:-1] // _BLOCK, prepend=-1)).tolist()
    return map(slice, edges, [*edges[1:], len(pair_counts)])
