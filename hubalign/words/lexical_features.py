"""What speaks for a pair of words by themselves: meaning, sound, and how they keep company."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from rapidfuzz.distance import Indel
from rapidfuzz.process import cpdist

from hubalign.languages.dictionaries.concepts import Clue
from hubalign.languages.sounds import Pronunciation
from hubalign.languages.word import PartOfSpeech
from hubalign.network import Floats
from hubalign.words.arrays import maxima, squashed
from hubalign.words.counts import LinkStatistics, PairCounts, StemPairs
from hubalign.words.grid import WordGrid
from hubalign.words.knowledge import PairKnowledge
from hubalign.words.parallel_words import ParallelWords
from hubalign.words.shared_concepts import SharedConcepts

SIDE_NAMES = "first", "second"
NamedFeatures = dict[str, NDArray[Any]]
"""By name, an array of numbers or flags with a value for each of the things to be scored."""
_KINDS = [kind for kind in PartOfSpeech if kind < PartOfSpeech.PRONOUN]
_SOUND_FORMS = "letters", "sounds", "consonants"


class LexicalEvidence:
    """The features of pairs of words that need no other link of their row."""

    def __init__(self, text: ParallelWords, knowledge: PairKnowledge | None, dictionary: bool) -> None:
        """`dictionary` says whether to look words up."""
        self._knowledge = knowledge
        self._concepts = SharedConcepts(text.sides, knowledge.vectors if knowledge else None, dictionary)
        self._sounds = [_Sounds([side.language.pronunciation(form) for form in side.forms]) for side in text.sides]
        if knowledge:
            self._vectors = [
                table.at(side.form_keys) for table, side in zip(knowledge.vectors, text.sides, strict=True)
            ]

    def features(self, grid: WordGrid, met: PairCounts) -> NamedFeatures:
        """The features of every pair. `met` is counted over the project's rows, the grid's own among them."""
        stems = StemPairs(grid, grid.slots)
        features = self._concepts.matches(grid) | self._sound_features(grid) | _company(stems, met)
        rated = ["word", "dice", "sounds"]
        if self._knowledge:
            features |= self._vector_features(grid) | _outside_links(stems, self._knowledge.statistics)
            rated += ["cosine", "gloss cosine", "outside rate"]
        for name, axis, slots in zip(SIDE_NAMES, grid.axes, grid.slots, strict=True):
            for each in rated:
                features[f"{name}: best {each}"] = maxima(slots, features[each], len(axis))[slots]
            features[f"{name}: row size"] = squashed(axis.row_size, 10)[slots]
            features[f"{name}: repeats"] = (1 / axis.repeats).astype(np.float32)[slots]
            if self._knowledge:
                kinds = axis.words.kind[axis.word][slots]
                features |= {f"{name}: {kind.name.lower()}": kinds == kind for kind in _KINDS}
        return features

    def _sound_features(self, grid: WordGrid) -> NamedFeatures:
        first, second = (axis.words.form[axis.word][slots] for axis, slots in zip(grid.axes, grid.slots, strict=True))
        ours, theirs = self._sounds
        compared = np.flatnonzero(ours.phonetic[first] & theirs.phonetic[second])
        features = {
            "phonetic": ours.phonetic[first] & theirs.phonetic[second],
            "first: length": ours.length[first],
            "second: length": theirs.length[second],
        }
        for form in _SOUND_FORMS:
            features[form] = np.zeros(len(grid), np.float32)
            spellings = ours.forms[form][first[compared]].tolist(), theirs.forms[form][second[compared]].tolist()
            features[form][compared] = cpdist(*spellings, scorer=Indel.normalized_similarity) ** 3
        return features

    def _vector_features(self, grid: WordGrid) -> NamedFeatures:
        ours, theirs = (
            vectors[axis.words.form[axis.word]] for vectors, axis in zip(self._vectors, grid.axes, strict=True)
        )
        known, theirs_known = (np.count_nonzero(each, axis=1) > 0 for each in (ours, theirs))
        glosses = self._concepts.gloss_vectors(grid.axes[0], Clue.WORD)
        ours[~known] = glosses[~known]
        return {
            "cosine": grid.products(ours, theirs),
            "gloss cosine": grid.products(glosses, theirs),
            "compound cosine": grid.products(self._concepts.gloss_vectors(grid.axes[0], Clue.COMPOUND), theirs),
            "first: has vector": known[grid.slots[0]],
            "second: has vector": theirs_known[grid.slots[1]],
        }


class _Sounds:
    """The pronunciations of one side's distinct words."""

    def __init__(self, pronunciations: Sequence[Pronunciation]) -> None:
        self.phonetic = np.array([each.phonetic and bool(each.letters) for each in pronunciations], dtype=bool)
        self.length = squashed(np.array([len(each.letters) for each in pronunciations]), 5)
        self.forms = {
            form: np.array([getattr(each, form)[:40] for each in pronunciations], dtype=object) for form in _SOUND_FORMS
        }


def other_rows(stems: StemPairs, met: PairCounts) -> list[Floats]:
    """The counts of `met` without each pair's own row, which would speak for every pair in it alike."""
    return [np.maximum(count - 1, 0) for count in stems.counts(met)]


def _company(stems: StemPairs, met: PairCounts) -> NamedFeatures:
    together, first, second = other_rows(stems, met)
    rows = met.at(np.zeros(1, np.uint64))[0] + 1
    surplus = together - first * second / rows
    return {
        "dice": 2 * surplus / (first + second + 2),
        "surprise": squashed(surplus / np.sqrt(together + 1), 2),
        "first: company": surplus / (first + 1),
        "second: company": surplus / (second + 1),
        "first: rows": squashed(first, 4),
        "second: rows": squashed(second, 4),
        "first: commonness": np.sqrt(first / (rows + 20)),
        "second: commonness": np.sqrt(second / (rows + 20)),
    }


def _outside_links(stems: StemPairs, statistics: LinkStatistics) -> NamedFeatures:
    met, linked = stems.counts(statistics.met), stems.counts(statistics.linked)
    features = {"outside rate": linked[0] / (met[0] + 1), "outside links": squashed(linked[0], 3)}
    for name, rows, links in zip(SIDE_NAMES, met[1:], linked[1:], strict=True):
        features[f"{name}: outside share"] = np.sqrt(linked[0] / (links + 1))
        features[f"{name}: outside linked"] = (links + 2) / (rows + 3)
        features[f"{name}: outside rows"] = np.log1p(rows) / 8
    return features
