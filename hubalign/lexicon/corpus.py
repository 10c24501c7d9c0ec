"""One language's text as numbered words, and the contexts of each."""

from array import array
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, hstack

from hubalign.lexicon.terms import content
from hubalign.text.word import Word

WINDOW = 4
MIN_COUNT = 10
_ENOUGH_NOUNS = 200


@dataclass(frozen=True)
class Corpus:
    language: str
    index: dict[str, int]
    tokens: NDArray[np.int32]
    """Word numbers, with WINDOW times -1 after each sentence so that no context crosses it."""
    is_noun: NDArray[np.bool_]

    @classmethod
    def of(cls, sentences: Iterable[Sequence[Word]], language: str) -> "Corpus":
        index: dict[str, int] = {}
        nouns: set[int] = set()
        tokens = array("i")
        for sentence in sentences:
            for word, is_noun in content(sentence, language):
                tokens.append(index.setdefault(word, len(index)))
                if is_noun:
                    nouns.add(tokens[-1])
            tokens.extend([-1] * WINDOW)
        return cls(language, index, np.array(tokens, dtype=np.int32), np.isin(np.arange(len(index)), list(nouns)))

    @cached_property
    def words(self) -> list[str]:
        return list(self.index)

    @cached_property
    def counts(self) -> NDArray[np.intp]:
        return np.bincount(self.tokens[self.tokens >= 0], minlength=len(self.index))

    @cached_property
    def candidates(self) -> NDArray[np.intp]:
        """The nouns seen MIN_COUNT times or, in a text too small to have many of those, its commonest nouns."""
        counts = np.sort(self.counts[self.is_noun])[::-1][:_ENOUGH_NOUNS]
        return np.flatnonzero(self.is_noun & (self.counts >= counts.min(initial=MIN_COUNT)))

    @cached_property
    def contexts(self) -> "csr_array[np.float32]":
        """A unit-length row for each word: its positive PMI with the words to its left, then to its right."""
        size = len(self.index)
        follows = csr_array((size, size), dtype=np.float32)
        for distance in range(1, WINDOW + 1):
            left, right = self.tokens[:-distance], self.tokens[distance:]
            real = (left >= 0) & (right >= 0)
            follows = follows + csr_array(
                (np.ones(real.sum(), dtype=np.float32), (left[real], right[real])), shape=(size, size)
            )
        counts = hstack([follows.T, follows]).tocoo()
        chance = counts.sum(axis=1)[counts.row] * counts.sum(axis=0)[counts.col] / max(counts.data.sum(), 1)
        pmi = np.log(counts.data / chance)
        row, column, pmi = counts.row[pmi > 0], counts.col[pmi > 0], pmi[pmi > 0]
        unit = pmi / np.sqrt(np.bincount(row, pmi**2))[row]
        return csr_array((unit.astype(np.float32), (row, column)), shape=(size, 2 * size))
