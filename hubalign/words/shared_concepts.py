"""The concepts that two words share: glosses, spellings, numbers, compounds and names."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import chain, count
from operator import itemgetter
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from hubalign.languages import clues
from hubalign.languages.dictionaries.concepts import Clue
from hubalign.network import Floats
from hubalign.words.arrays import Ints, expand, keys_of, starts_of, sums, unit_length
from hubalign.words.content_words import ContentWords
from hubalign.words.grid import GridAxis, WordGrid
from hubalign.words.knowledge import VectorTable, WordVectors

# A word's own concepts are told apart by their prefixes. The same spelling counts as a gloss does.
_OWN = {"^": "prefix", "~": "consonants"}
MATCHES = (*(clue.name.lower() for clue in Clue), *_OWN.values())
"""The names of the ways in which two words can share a concept."""


class _SideConcepts(NamedTuple):
    carried: "csr_array[np.float32]"
    """Words by meanings: 1 where the word has the meaning, alone or as a part of a run."""
    meanings: "csr_array[np.float32]"
    """Meanings by concepts: the strengths."""
    clue: Ints
    """For each meaning."""


class SharedConcepts:
    """The concepts of both sides' words, under one numbering."""

    def __init__(self, sides: Sequence[ContentWords], vectors: WordVectors | None, builtin: bool) -> None:
        numbers: dict[str, int] = defaultdict(count().__next__)
        self._sides = [
            _read(list(clues.find(ours.text, ours.language.code, theirs.language.code, builtin)), ours, numbers)
            for ours, theirs in (sides, sides[::-1])
        ]
        first = self._sides[0]  # it was read before the second side's concepts had numbers
        arrays = first.meanings.data, first.meanings.indices, first.meanings.indptr
        self._sides[0] = first._replace(meanings=csr_array(arrays, shape=(len(first.clue), len(numbers))))
        prefixes = {prefix: MATCHES.index(name) for prefix, name in _OWN.items()}
        self._own_match = np.array([prefixes.get(concept[:1], Clue.WORD) for concept in numbers], dtype=np.intp)
        self._glosses = {
            clue: _glosses(self._sides[0], clue, list(numbers), vectors.second)
            for clue in (Clue.WORD, Clue.COMPOUND)
            if vectors
        }
        held = [np.bincount(side.meanings.indices, minlength=len(numbers)) > 0 for side in self._sides]
        for side in self._sides:  # most glosses are nowhere in the other text
            side.meanings.data *= (held[0] & held[1])[side.meanings.indices]
            side.meanings.eliminate_zeros()

    def gloss_vectors(self, axis: GridAxis, clue: Clue) -> Floats:
        """For each slot of the first side, the mean direction of its glosses of that kind."""
        carried, vectors = self._glosses[clue]
        return unit_length(carried[axis.word] @ vectors)

    def matches(self, grid: WordGrid) -> dict[str, Floats]:
        """For each of MATCHES, how strongly each pair shares concepts in that way, up to 1."""
        ours, theirs = (self._entries(side, axis) for side, axis in zip(self._sides, grid.axes, strict=True))
        order = np.argsort(theirs.key, kind="stable")
        in_order = theirs.key[order]
        first, second = expand(np.searchsorted(in_order, ours.key), np.searchsorted(in_order, ours.key, "right"))
        second = order[second]
        clue = np.maximum(ours.clue[first], theirs.clue[second])
        match = np.where(clue == Clue.WORD, self._own_match[ours.key[first] & 0xFFFFFFFF], clue)
        cells = match * len(grid) + grid.pair(ours.slot[first], theirs.slot[second])
        totals = sums(cells, ours.strength[first] * theirs.strength[second], len(MATCHES) * len(grid))
        return dict(zip(MATCHES, np.sqrt(np.minimum(totals, 1)).reshape(len(MATCHES), -1), strict=True))

    @staticmethod
    def _entries(side: _SideConcepts, axis: GridAxis) -> "_Entries":
        slot, places = expand(side.carried.indptr[axis.word], side.carried.indptr[axis.word + 1])
        meaning = side.carried.indices[places]
        owner, entries = expand(side.meanings.indptr[meaning], side.meanings.indptr[meaning + 1])
        slot = slot[owner]
        key = axis.row[slot] << 32 | side.meanings.indices[entries]
        return _Entries(slot, key, side.meanings.data[entries], side.clue[meaning[owner]])


class _Entries(NamedTuple):
    """Each concept of each slot."""

    slot: Ints
    key: Ints
    """The row and the concept, side by side."""
    strength: Floats
    clue: Ints


def _glosses(
    side: _SideConcepts, clue: Clue, concepts: Sequence[str], table: VectorTable
) -> tuple["csr_array[np.float32]", Floats]:
    """Words by their meanings of one kind, and the mean direction of each such meaning's glosses."""
    wanted = np.flatnonzero(side.clue == clue)
    weights = side.meanings[wanted]
    used, columns = np.unique(weights.indices, return_inverse=True)
    squared = csr_array((weights.data**2, columns, weights.indptr), shape=(len(wanted), len(used)))
    return side.carried[:, wanted], unit_length(squared @ table.at(keys_of(concepts[each] for each in used.tolist())))


def _read(found: Sequence[clues.ClueRuns], words: ContentWords, numbers: dict[str, int]) -> _SideConcepts:
    meanings = [meaning for runs in found for meaning in runs.meanings]
    entries = list(chain.from_iterable(meanings))
    strengths = np.fromiter(map(itemgetter(1), entries), np.float32, len(entries))
    concepts = np.fromiter(map(numbers.__getitem__, map(itemgetter(0), entries)), np.intp, len(entries))
    sizes = np.array(list(map(len, meanings)), dtype=np.intp)
    counts = np.array([len(runs.meanings) for runs in found])
    meaning = np.concatenate([runs.meaning + base for runs, base in zip(found, starts_of(counts), strict=False)])
    starts = np.searchsorted(words.token, np.concatenate([runs.start for runs in found]))
    stops = np.searchsorted(words.token, np.concatenate([runs.stop for runs in found]))
    run, word = expand(starts, np.where(sizes[meaning] > 0, stops, starts))
    return _SideConcepts(
        csr_array((np.ones(len(run), np.float32), (word, meaning[run])), shape=(len(words), len(meanings))),
        csr_array((strengths, concepts, starts_of(sizes)), shape=(len(meanings), len(numbers))),
        np.repeat([runs.clue for runs in found], counts),
    )
