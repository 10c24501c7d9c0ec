"""What speaks for a pair of words from the rest of its row: rivals, neighbouring links, order and times."""

from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from hubalign.languages.word import PartOfSpeech
from hubalign.network import Floats
from hubalign.words.arrays import Flags, Ints, best_of_others, expand, logistic, maxima, squashed, starts_of, sums, take
from hubalign.words.counts import LinkStatistics, StemPairs
from hubalign.words.grid import GridAxis, WordGrid
from hubalign.words.lexical_features import SIDE_NAMES, NamedFeatures, other_rows
from hubalign.words.parallel_words import ParallelWords

_STEPS = [(a, b) for a in (-1, 0, 1) for b in (-1, 0, 1) if a or b]
_UNLIKELY, _UNLIKELY_BESIDE, _LIKELY = 0.025, 0.004, 0.3
_CARRIED = (
    *("word", "compound", "number", "name", "reading", "letter_readings", "cosine", "outside rate", "dice"),
    *(f"{side}: {name}" for side in SIDE_NAMES for name in ("outside linked", "length")),
)
_KINDS = [PartOfSpeech[name] for name in ("NOUN", "NUMBER", "VERB", "ADVERB", "SUFFIX")]
_ANCHOR = 0.6  # the probability from which a link shows where its neighbours belong
_REACHES = {"near": 2, "around": 6}  # words
_FLOOR = -7  # log odds, for a rival that is not there


def neighbours(grid: WordGrid, slots: tuple[Ints, Ints], step: tuple[int, int]) -> Ints:
    """The pairs that lie some slots on from the given ones, or -1 beyond the row."""
    inside = grid.axes[0].has(step[0])[slots[0]] & grid.axes[1].has(step[1])[slots[1]]
    return np.where(inside, grid.pair(slots[0] + inside * step[0], slots[1] + step[1]), -1)


class Shortlist(NamedTuple):
    """The pairs of a grid that are not hopeless by themselves, and those beside a likely one."""

    pairs: Ints
    log_odds: Floats
    carried: NamedFeatures
    """The lexical features that say whether a word may have several partners."""

    @classmethod
    def of(cls, grid: WordGrid, features: NamedFeatures, log_odds: Floats) -> "Shortlist":
        """From the lexical features of all pairs, and the log odds that follow from them."""
        probability = logistic(log_odds)
        kept = probability > _UNLIKELY
        kept[np.argmax(log_odds)] = True  # so that no shortlist is empty
        likely = np.flatnonzero(probability > _LIKELY)
        for step in _STEPS:
            beside = neighbours(grid, (grid.slots[0][likely], grid.slots[1][likely]), step)
            beside = beside[beside >= 0]
            kept[beside] |= probability[beside] > _UNLIKELY_BESIDE
        pairs = np.flatnonzero(kept)
        carried = {name: features[name][pairs].astype(np.float16) for name in _CARRIED if name in features}
        return cls(pairs, log_odds[pairs], carried)


class CandidatePairs:
    """The pairs on a shortlist, which compete with and support each other."""

    def __init__(self, text: ParallelWords, grid: WordGrid, shortlist: Shortlist) -> None:
        self.grid, self.shortlist, pairs = grid, shortlist, shortlist.pairs
        self.slots = grid.slots[0][pairs], grid.slots[1][pairs]
        self.words = grid.words(pairs)
        self.stems = StemPairs(grid, self.slots)
        self._row = grid.axes[0].row[self.slots[0]]
        self._first_speaks = text.first_speaks[text.row_talk[text.word_row[0][self.words[0]]]]
        place = np.full(len(grid) + 1, -1)
        place[pairs] = np.arange(len(pairs))
        self._beside = {step: place[neighbours(grid, self.slots, step)] for step in _STEPS}
        self._shift = grid.axes[1].share[self.slots[1]] - grid.axes[0].share[self.slots[0]]
        first, second = (axis.words for axis in grid.axes)
        lag = (second.time[self.words[1]] - first.time[self.words[0]]) * np.where(self._first_speaks, 1, -1)
        self._timed, self._lag = np.isfinite(lag), np.nan_to_num(lag, nan=0, posinf=0, neginf=0).clip(-1e6, 1e6)
        self._parts = {
            "sentence": _parts(first.sentence[self.words[0]], second.sentence[self.words[1]]),
            "clause": _parts(first.clause[self.words[0]], second.clause[self.words[1]]),
        }

    @property
    def repeated(self) -> Flags:
        """Whether either word's stem occurs more than once in the row."""
        first, second = (axis.repeats[slots] for axis, slots in zip(self.grid.axes, self.slots, strict=True))
        return (first > 1) | (second > 1)

    @cached_property
    def _fixed(self) -> NamedFeatures:
        """The features that no link changes: where the words stand, and what stands beside them."""
        features = {"shift": self._shift, "distance": np.abs(self._shift), "timed": self._timed}
        features |= self.shortlist.carried
        features["lexical"] = np.clip(self.shortlist.log_odds, _FLOOR, -_FLOOR) / 4
        features["first speaks"] = self._first_speaks & self._timed
        for name, axis, slots in zip(SIDE_NAMES, self.grid.axes, self.slots, strict=True):
            features[f"{name}: share"] = axis.share[slots]
            features[f"{name}: row size"] = squashed(axis.row_size, 10)[slots]
            features[f"{name}: repeats"] = (1 / axis.repeats)[slots]
            own = axis.words.kind[axis.word][slots]
            features |= {f"{name}: {kind.name.lower()}": own == kind for kind in _KINDS}
            for step, where in ((-1, "before"), (1, "after")):
                features[f"{name}: joined {where}"] = _joined(axis, step)[slots]
                kinds = axis.words.kind_beside(axis.word, step)[slots]
                features[f"{name}: number {where}"] = kinds == PartOfSpeech.NUMBER
                features[f"{name}: mark {where}"] = kinds == PartOfSpeech.PUNCTUATION
        return features | self._turns()

    def _turns(self) -> NamedFeatures:
        """Words that are repeated tend to be rendered in turn: the first by the first, and the last by the last."""
        earlier = [axis.earlier_repeats[slots] for axis, slots in zip(self.grid.axes, self.slots, strict=True)]
        repeats = [axis.repeats[slots] for axis, slots in zip(self.grid.axes, self.slots, strict=True)]
        both_repeat = np.minimum(*repeats) > 1
        return {
            "both repeat": both_repeat,
            "same turn": both_repeat & (earlier[0] == earlier[1]),
            "same turn from the end": both_repeat & (repeats[0] - earlier[0] == repeats[1] - earlier[1]),
        }

    def features(self, log_odds: Floats) -> NamedFeatures:
        """The features that follow from the present belief in each pair."""
        belief = logistic(log_odds)
        features = {"log odds": np.clip(log_odds, _FLOOR, -_FLOOR) / 4, "belief": belief}
        features["matched"] = matched = self._matched(log_odds)
        beside = {step: take(belief, places) for step, places in self._beside.items()}
        features |= {f"link at {a} {b}": each for (a, b), each in beside.items()}
        joined = [
            {step: _joined(axis, step)[slots] for step in (-1, 1)} | {0: np.float32(1)}
            for axis, slots in zip(self.grid.axes, self.slots, strict=True)
        ]
        features |= {f"joined link at {a} {b}": each * joined[0][a] * joined[1][b] for (a, b), each in beside.items()}
        for side, name in enumerate(SIDE_NAMES):
            found = self._rivals(side, log_odds, belief, matched) | self._anchors(side, matched)
            features |= {f"{name}: {key}": value for key, value in found.items()}
        return features | self._support(matched) | self._fixed

    def taught(self, statistics: LinkStatistics, belief: Floats) -> NamedFeatures:
        """How the words are linked in the project's other rows. `belief` is what this row was counted with."""
        met = other_rows(self.stems, statistics.met)
        counts = zip(self.stems.counts(statistics.linked), self.stems.own_links(belief), strict=True)
        linked = [np.clip(count - own, 0, rows) for (count, own), rows in zip(counts, met, strict=True)]
        features = {
            "project rate": linked[0] / (met[0] + 0.5),
            "project links": squashed(linked[0], 1.5),
            "project misses": squashed(met[0] - linked[0], 3),
        }
        for name, rows, links in zip(SIDE_NAMES, met[1:], linked[1:], strict=True):
            features[f"{name}: project share"] = linked[0] / (links + 0.5)
            features[f"{name}: project linked"] = (links + 1) / (rows + 1.5)
        return features

    def _matched(self, log_odds: Floats) -> Floats:
        """The probabilities if each word had one partner at most. This is belief propagation."""
        first, second = self.slots
        odds = np.exp(np.clip(log_odds, -15, 6) + 1.0).astype(float)
        free = np.ones(len(odds))
        for _ in range(4):
            offer = odds * free
            offer = odds / (1 + np.bincount(first, offer)[first] - offer)
            free = 1 / (1 + np.bincount(second, offer)[second] - offer)
        matched: Floats = (offer * free / (1 + offer * free)).astype(np.float32)
        return matched

    def _rivals(self, side: int, log_odds: Floats, belief: Floats, matched: Floats) -> NamedFeatures:
        axis, slots = self.grid.axes[side], self.slots[side]
        best = best_of_others(slots, log_odds, len(axis), _FLOOR)
        mass, taken = sums(slots, belief, len(axis)), sums(slots, matched, len(axis))
        twins = self._twins[side]
        features = {
            "lead": squashed(log_odds - best, 2),
            "rival": logistic(best),
            "rivals": squashed(mass[slots] - belief, 1),
            "taken": taken[slots] - matched,
            "twins": squashed(sums(twins, belief)[twins] - belief, 1),
            "best twin": best_of_others(twins, belief, len(twins)),
            "best stranger": best_of_others(*self._by_stem(side, belief), len(axis))[twins],
            "row linked": (sums(axis.row, taken, len(axis.sizes)) / (axis.sizes + 1))[self._row],
        }
        strongest = maxima(slots, belief, len(axis))
        for step, where in ((-1, "before"), (1, "after")):
            features[f"linked {where}"] = (np.roll(strongest, -step) * axis.has(step))[slots]
        return features

    def _by_stem(self, side: int, belief: Floats) -> tuple[Ints, Floats]:
        """For each group of twins, its slot on that side and its strongest belief."""
        twins = self._twins[side]
        slots = np.zeros(twins.max(initial=-1) + 1, np.intp)
        slots[twins] = self.slots[side]
        return slots, maxima(twins, belief, len(slots))

    @cached_property
    def _twins(self) -> list[Ints]:
        """For each side, groups of the pairs that join one of its words to repeats of one word."""
        return [_group(self.slots[side], self.grid.axes[1 - side].kin[self.slots[1 - side]]) for side in (0, 1)]

    def _anchors(self, side: int, matched: Floats) -> NamedFeatures:
        """How far each pair's partner is from those of the nearest linked words before and after."""
        axis, slots, partners = self.grid.axes[side], self.slots[side], self.slots[1 - side]
        partner = np.full(len(axis), -1)
        partner[slots[matched > _ANCHOR]] = partners[matched > _ANCHOR]
        anchors, features = np.flatnonzero(partner >= 0), {}
        numbers = np.arange(len(axis))
        for where, nearest in (
            ("before", np.searchsorted(anchors, numbers) - 1),
            ("after", np.searchsorted(anchors, numbers, "right")),
        ):
            anchor = np.append(anchors, -1)[nearest]
            present = ((anchor >= 0) & (axis.row[anchor] == axis.row))[slots]
            jump = partners - partner[anchor][slots]
            features[f"anchor {where}"] = present / np.maximum(np.abs(anchor - numbers), 1)[slots]
            features[f"jump {where}"] = present * squashed(jump, 3)
            features[f"nearness {where}"] = present / (1 + 0.4 * np.abs(jump))
        return features

    def _support(self, matched: Floats) -> NamedFeatures:
        """How many links run beside each pair: between nearby words, in the same clauses, at the same lag."""
        features, strong = {}, matched > 0.1
        shape = len(self.grid.axes[0]), len(self.grid.axes[1])
        links = csr_array((matched[strong], (self.slots[0][strong], self.slots[1][strong])), shape=shape)
        for name, windows in self._windows.items():
            near = windows[0] @ links @ windows[1]
            near.sort_indices()
            features[name] = squashed(near[self.slots[0], self.slots[1]], 1)
        for name, (first, second, both) in self._parts.items():
            shared = sums(both, matched)[both] - matched
            features[f"{name} links"] = squashed(shared, 2)
            for side, group in zip(SIDE_NAMES, (first, second), strict=True):
                features[f"{side}: {name} share"] = (shared + 0.25) / (sums(group, matched)[group] - matched + 0.5)
        shift = squashed(self._from_usual(self._shift, matched), 0.3)
        lag = np.where(self._timed, squashed(self._from_usual(self._lag, np.where(self._timed, matched, 0)), 4), 0)
        for name, unusual in (("shift", shift), ("lag", lag)):
            features |= {f"unusual {name}": unusual, f"unusual {name} size": np.abs(unusual)}
        return features

    def _from_usual(self, values: Floats, belief: Floats) -> Floats:
        """Each pair's value less the mean over its row's links."""
        weights = belief + 1e-3
        totals = np.bincount(self._row, weights * values)[self._row]
        difference: Floats = values - totals / np.bincount(self._row, weights)[self._row]
        return difference

    @cached_property
    def _windows(self) -> dict[str, list["csr_array[np.float32]"]]:
        return {name: [_window(axis, reach) for axis in self.grid.axes] for name, reach in _REACHES.items()}


def _group(first: Ints, second: Ints) -> Ints:
    """A number for each distinct pair of numbers."""
    return np.unique(first << 32 | second, return_inverse=True)[1]


def _parts(first: Ints, second: Ints) -> tuple[Ints, Ints, Ints]:
    """Small numbers for the part of the text that each pair lies in: on each side, and on both."""
    return first - first.min(), second - second.min(), _group(first, second)


def _joined(axis: GridAxis, step: int) -> Floats:
    """How closely each slot's word is joined to the word before (-1) or after (1): 1 if nothing stands between."""
    closeness = np.array([1, 0.4, 0.15, 0], np.float32)
    return closeness[np.minimum(axis.words.gap[axis.word + (step > 0)], 3)]


def _window(axis: GridAxis, reach: int) -> "csr_array[np.float32]":
    """Slots by slots: the weight of each other slot of the row, which falls with its distance."""
    slots = np.arange(len(axis))
    starts, stops = (
        np.maximum(slots - reach, axis.first[axis.row]),
        np.minimum(slots + reach + 1, axis.first[axis.row + 1]),
    )
    slot, other = expand(starts, stops)
    distance = np.abs(slot - other)
    weights = ((distance > 0) * (1 - (distance - 1) / reach)).astype(np.float32)
    return csr_array((weights, other, starts_of(stops - starts)), shape=(len(axis), len(axis)))
