"""Words with no partner in their own row: which may have one in the next row, and which runs have none at all."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from hubalign.network import Floats
from hubalign.words.arrays import Flags, Ints, best_of_others, expand, logistic, maxima, squashed, sums
from hubalign.words.grid import GridAxis, WordGrid, blocks
from hubalign.words.lexical_features import SIDE_NAMES, NamedFeatures
from hubalign.words.parallel_words import ParallelWords

_FREE = 0.5  # a word is free if none of its links is as likely as this
_ALIKE = 0.25  # by their lexical features, for two words in different rows to be scored
_REACH = 20  # words from a cut, within which partners are looked for beyond it
SHORTEST_STRETCH = 3
"""In content words. Fewer go unrendered in any translation."""


class ScoredPairs(NamedTuple):
    """Pairs of a word of the first language and one of the second, each with the probability that they are linked."""

    first: Ints
    second: Ints
    probability: Floats

    @classmethod
    def joined(cls, parts: Sequence["ScoredPairs"]) -> "ScoredPairs":
        """Several, end to end."""
        empty = cls(np.zeros(0, np.intp), np.zeros(0, np.intp), np.zeros(0, np.float32))
        return cls(*(np.concatenate(arrays) for arrays in zip(empty, *parts, strict=True)))

    def only(self, kept: Flags | Ints) -> "ScoredPairs":
        """Those that an index or a mask picks."""
        return ScoredPairs(self.first[kept], self.second[kept], self.probability[kept])

    def strongest(self, text: ParallelWords) -> list[Floats]:
        """For each language, the probability of each word's likeliest link."""
        return [
            maxima(word, self.probability, len(words))
            for word, words in zip((self.first, self.second), text.sides, strict=True)
        ]


class CrossingGrid(NamedTuple):
    """The free words before some cuts in one language, against those after the same cuts in the other."""

    grid: WordGrid
    distances: tuple[Ints, Ints]
    """For each slot of each axis, the number of words between it and its cut."""


def crossing_grids(text: ParallelWords, linked: Sequence[Floats]) -> Iterator[CrossingGrid]:
    """The grids for every cut within a talk, given each word's `strongest` link."""
    talk = text.row_talk[text.piece_row]
    below = np.flatnonzero(talk[1:] == talk[:-1]) + 1
    free = [np.flatnonzero(each < _FREE) for each in linked]
    for earlier in (0, 1):
        cuts, starts, stops = [], [], []
        for side, first in enumerate(text.piece_first):
            cut = first[below]
            if side == earlier:
                start, stop = np.maximum(first[below - 1], cut - _REACH), cut
            else:
                start, stop = cut, np.minimum(first[below + 1], cut + _REACH)
            cuts.append(cut - 0.5)
            starts.append(np.searchsorted(free[side], start))
            stops.append(np.searchsorted(free[side], stop))
        sizes = [stop - start for start, stop in zip(starts, stops, strict=True)]
        wanted = np.flatnonzero(sizes[0] * sizes[1])
        for block in blocks((sizes[0] * sizes[1])[wanted]):
            axes, distances, rows = [], [], wanted[block]
            for side, words in enumerate(text.sides):
                row, places = expand(starts[side][rows], stops[side][rows])
                axes.append(GridAxis(words, free[side][places], sizes[side][rows]))
                distances.append(np.abs(free[side][places] - cuts[side][rows][row]).astype(np.intp))
            yield CrossingGrid(WordGrid(*axes), (distances[0], distances[1]))


def crossing_features(crossing: CrossingGrid, log_odds: Floats, linked: Sequence[Floats]) -> tuple[Ints, NamedFeatures]:
    """The pairs of a grid that are likely by their words alone, and their features."""
    grid, belief = crossing.grid, logistic(log_odds)
    pairs = np.flatnonzero(belief > _ALIKE)
    slots = [each[pairs] for each in grid.slots]
    features = {"log odds": np.clip(log_odds[pairs], -7, 7) / 4}
    for side, (name, axis) in enumerate(zip(SIDE_NAMES, grid.axes, strict=True)):
        own, rows = slots[side], axis.row[slots[side]]
        answered = np.maximum(maxima(grid.slots[side], belief, len(axis)) - _ALIKE, 0)
        others = sums(axis.row, answered)[rows] - answered[own]
        beside = np.roll(answered, 1) * axis.has(-1) + np.roll(answered, -1) * axis.has(1)
        found = {
            "distance": squashed(crossing.distances[side][own], 6),
            "linked words between": squashed(_linked_between(axis, crossing.distances[side])[own], 2),
            "own link": linked[side][axis.word[own]],
            "rival": best_of_others(own, belief[pairs], len(axis)),
            "others cross": squashed(others, 1),
            "neighbours cross": beside[own],
            "free words": squashed(axis.sizes[rows], 6),
        }
        features |= {f"{name}: {key}": value for key, value in found.items()}
    return pairs, features


def _linked_between(axis: GridAxis, distances: Ints) -> Ints:
    """For each free word, how many of the words between it and its cut are not free."""
    nearest_first = distances[axis.first[axis.row]] <= distances[axis.first[axis.row + 1] - 1]
    return distances - np.where(nearest_first, axis.place, axis.row_size - 1 - axis.place)


class FreeRuns(NamedTuple):
    """Runs of free words, each within a sentence of one language."""

    start: Ints
    stop: Ints
    features: NamedFeatures


def free_runs(text: ParallelWords, side: int, links: ScoredPairs, linked: Sequence[Floats]) -> FreeRuns:
    """The runs that are long enough to be stretches. A row with an empty side says as much already, and has none."""
    words, rows = text.sides[side], len(text.row_talk)
    has_opposite = np.bincount(text.word_row[1 - side], minlength=rows) > 0
    free = (linked[side] < _FREE) & has_opposite[text.word_row[side]]
    continues = np.zeros(len(words) + 1, dtype=bool)
    continues[1:-1] = free[1:] & free[:-1] & (np.diff(words.sentence) == 0)
    start, stop = np.flatnonzero(free & ~continues[:-1]), np.flatnonzero(free & ~continues[1:]) + 1
    start, stop = start[stop - start >= SHORTEST_STRETCH], stop[stop - start >= SHORTEST_STRETCH]
    run, word = expand(start, stop)
    row, size, count = text.word_row[side][start], stop - start, len(start)
    mass = sums((links.first, links.second)[side], links.probability, len(words))
    held = [np.bincount(each, minlength=rows)[row] for each in text.word_row]
    left = [sums(each, 1 - best, rows)[row] for each, best in zip(text.word_row, linked, strict=True)]
    clause_starts = np.concatenate(([True], np.diff(words.clause) > 0, [True]))
    features = {
        "size": squashed(size, 5),
        "mean link": 4 * sums(run, mass[word], count) / size,
        "all links": squashed(sums(run, mass[word], count), 0.5),
        "strongest link": 2 * maxima(run, linked[side][word], count),
        "starts clause": clause_starts[start],
        "ends clause": clause_starts[stop],
        "whole sentence": size == np.diff(words.first)[words.sentence[start]],
        "free words opposite": squashed(left[1 - side], 3),
        "free share opposite": left[1 - side] / (held[1 - side] + 1),
        "free opposite for each here": squashed(left[1 - side] / left[side], 1),
        "size ratio": held[side] / (held[0] + held[1]),
        "first language": np.full(count, side == 0),
    }
    return FreeRuns(start, stop, features)
