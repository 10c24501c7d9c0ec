"""Finding the runs of Japanese words that the dictionary has as one, such as 図書 and 館.

Runs are many and few are headwords, so they are compared by a hash that can be put together from its parts'.
"""

from collections.abc import Iterator, Sequence
from functools import cache

import numpy as np
from numpy.typing import NDArray

from hubalign.languages import dictionary
from hubalign.languages.cache import Table
from hubalign.languages.word import PartOfSpeech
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


HEADWORDS = Table("headwords-1", lambda: {"hashes": np.sort(hashes(list(dictionary.SENSES))[0]).tobytes()})


@cache
def _headwords() -> Hashes:
    return np.frombuffer(HEADWORDS["hashes"], np.uint64)


def find(text: TokenizedText) -> Iterator[tuple[NDArray[np.intp], NDArray[np.intp], list[str]]]:
    """For runs of each length: the token that each starts at, and which of the listed headwords it spells."""
    (spelt, worth), (bases, _) = (hashes([getattr(word, form) for word in text.words]) for form in ("text", "base"))
    kinds, known = text.kinds[text.tokens], _headwords()
    at = np.flatnonzero((kinds != PartOfSpeech.NUMBER) & (kinds != PartOfSpeech.PUNCTUATION))
    front, shift = spelt[text.tokens[at]], worth[text.tokens[at]]
    for step in range(1, _LONGEST):
        inside = at + step < text.first[text.sentence[at] + 1]
        at, front, shift = at[inside], front[inside], shift[inside]
        last = text.tokens[at + step]
        distinct, where = np.unique(front + shift * bases[last], return_inverse=True)
        listed = (known.take(np.searchsorted(known, distinct), mode="clip") == distinct)[where]
        _, examples, which = np.unique(where[listed], return_index=True, return_inverse=True)
        runs = (text.tokens[start : start + step + 1].tolist() for start in at[listed][examples].tolist())
        yield (
            at[listed],
            which,
            ["".join(text.words[k].text for k in run[:-1]) + text.words[run[-1]].base for run in runs],
        )
        front, shift = front + shift * spelt[last], shift * worth[last]
