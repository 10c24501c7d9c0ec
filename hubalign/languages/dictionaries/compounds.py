"""Finding the runs of words that a dictionary has as one, such as 図書 and 館.

Runs are many and few are headwords, so they are compared by a hash that can be put together from its parts'.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hubalign.languages.dictionaries.cache import CachedTable
from hubalign.languages.dictionaries.dictionary import Dictionary, DictionaryIndex
from hubalign.languages.word import PartOfSpeech, Word
from hubalign.languages.words import TokenizedText

_BASE = np.uint64(0x9E3779B97F4A7C15)
_LONGEST = 3  # words
Hashes = NDArray[np.uint64]


def hashes(texts: Sequence[str]) -> tuple[Hashes, Hashes]:
    """Each text's code points as the digits of a number, lowest first, modulo 2**64; and the next digit's worth."""
    lengths = np.fromiter(map(len, texts), np.intp, len(texts))
    digits = np.frombuffer("".join(texts).encode("utf-32-le"), np.uint32)
    stops = np.cumsum(lengths)
    worth = _BASE ** np.arange(lengths.max(initial=0) + 1, dtype=np.uint64)
    totals = np.zeros(len(digits) + 1, np.uint64)
    np.cumsum(digits * worth[np.arange(len(digits)) - np.repeat(stops - lengths, lengths)], out=totals[1:])
    return totals[stops] - totals[stops - lengths], worth[lengths]


class Compounds(NamedTuple):
    """The runs of one length that spell headwords."""

    start: NDArray[np.intp]
    """The token at which each run starts."""
    headword: NDArray[np.intp]
    """For each run, a place in `headwords`."""
    headwords: list[str]
    size: int
    """In tokens."""


@cache
def headword_table(index: DictionaryIndex) -> CachedTable[bytes]:
    """The table that holds the sorted hashes of a dictionary's headwords."""
    return CachedTable(
        f"{index.name}-headwords-1", lambda: {"hashes": np.sort(hashes(list(index.senses))[0]).tobytes()}
    )


@cache
def _headword_hashes(index: DictionaryIndex) -> Hashes:
    return np.frombuffer(headword_table(index)["hashes"], np.uint64)


def find(text: TokenizedText, dictionary: Dictionary) -> Iterator[Compounds]:
    """The runs of two words that are headwords, then those of three. The last word is in its dictionary form."""
    if dictionary.index is None:
        return
    known, kinds = _headword_hashes(dictionary.index), text.kinds[text.tokens]
    spelt, worth = hashes([word.text for word in text.words])
    bases, _ = hashes([word.base for word in text.words])
    at = np.flatnonzero((kinds != PartOfSpeech.NUMBER) & (kinds != PartOfSpeech.PUNCTUATION))
    front, shift = spelt[text.tokens[at]], worth[text.tokens[at]]
    for step in range(1, _LONGEST):
        inside = at + step < text.first[text.sentence[at] + 1]
        at, front, shift = at[inside], front[inside], shift[inside]
        last = text.tokens[at + step]
        distinct, where = np.unique(front + shift * bases[last], return_inverse=True)
        listed = (known.take(np.searchsorted(known, distinct), mode="clip") == distinct)[where]
        _, examples, which = np.unique(where[listed], return_index=True, return_inverse=True)
        headwords = [_spelling(text, start, step + 1) for start in at[listed][examples].tolist()]
        yield Compounds(at[listed], which, headwords, step + 1)
        front, shift = front + shift * spelt[last], shift * worth[last]


def _spelling(text: TokenizedText, start: int, size: int) -> str:
    run: list[Word] = [text.words[token] for token in text.tokens[start : start + size].tolist()]
    return "".join(word.text for word in run[:-1]) + run[-1].base
