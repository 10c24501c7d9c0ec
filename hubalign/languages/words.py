"""Splitting plain text into words."""

import re
from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count

import numpy as np
from numpy.typing import NDArray

from hubalign.languages import english, japanese
from hubalign.languages.codes import ENGLISH, JAPANESE
from hubalign.languages.word import PartOfSpeech, Word

_TOKEN = re.compile(r"[^\W\d_\u4e00-\u9fff]+(?:['’][^\W\d_]+)?|\d+(?:[.,]\d+)*|\S")


@dataclass(frozen=True)
class TokenizedText:
    """Many sentences as one array, so that long text needs no Python for each token."""

    words: list[Word]
    tokens: NDArray[np.int32]
    """Each is a place in `words`."""
    first: NDArray[np.intp]
    """Where each sentence's tokens start, and where the last one's stop."""

    @cached_property
    def sentence(self) -> NDArray[np.int32]:
        """For each token."""
        return np.repeat(np.arange(len(self.first) - 1, dtype=np.int32), np.diff(self.first))

    @cached_property
    def kinds(self) -> NDArray[np.int8]:
        """For each word."""
        return np.array([word.kind for word in self.words], dtype=np.int8)


def words(text: str, language: str) -> list[Word]:
    """Languages other than Japanese and English are split at spaces and punctuation, with every word a noun."""
    return [_word(token, language) for token in _tokens(text, language)]


def tokenize(texts: Iterable[str], language: str) -> TokenizedText:
    numbers: dict[str, int] = defaultdict(count().__next__)
    tokens, first = array("i"), [0]
    for text in texts:
        tokens.extend(map(numbers.__getitem__, _tokens(text, language)))
        first.append(len(tokens))
    return TokenizedText(
        [_word(token, language) for token in numbers], np.array(tokens, dtype=np.int32), np.array(first)
    )


def _tokens(text: str, language: str) -> list[str]:
    return japanese.tokens(text) if language == JAPANESE else _TOKEN.findall(text)


@lru_cache(maxsize=1 << 18)
def _word(token: str, language: str) -> Word:
    if language == JAPANESE:
        return japanese.word(token)
    if token[0].isdecimal():
        return Word(token, token, PartOfSpeech.NUMBER)
    if not token[0].isalnum():
        return Word(token, token, PartOfSpeech.PUNCTUATION)
    return english.word(token) if language == ENGLISH else Word(token, token.lower(), PartOfSpeech.NOUN)
