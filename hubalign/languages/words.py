"""Splitting plain text into words."""

from array import array
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import count

import numpy as np
from numpy.typing import NDArray

from hubalign.languages.language import Language
from hubalign.languages.registry import get_language
from hubalign.languages.word import Word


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
        """The sentence that each token is in."""
        return np.repeat(np.arange(len(self.first) - 1, dtype=np.int32), np.diff(self.first))

    @cached_property
    def kinds(self) -> NDArray[np.int8]:
        """Each word's part of speech."""
        return np.array([word.kind for word in self.words], dtype=np.int8)


def words(text: str, language: str) -> list[Word]:
    """The words and punctuation marks of one plain text."""
    rules = get_language(language)
    return [_word(token, rules) for token in rules.tokens(text)]


def tokenize(texts: Iterable[str], language: str) -> TokenizedText:
    """The words of many plain sentences. Each distinct word is analysed once."""
    rules = get_language(language)
    numbers: dict[str, int] = defaultdict(count().__next__)
    tokens, first = array("i"), [0]
    for text in texts:
        tokens.extend(map(numbers.__getitem__, rules.tokens(text)))
        first.append(len(tokens))
    return TokenizedText([_word(token, rules) for token in numbers], np.array(tokens, dtype=np.int32), np.array(first))


@lru_cache(maxsize=1 << 18)
def _word(token: str, language: Language) -> Word:
    return language.word(token)
