"""Word pairs, which serve talks in both directions."""

from typing import NamedTuple


class WordPair(NamedTuple):
    """A term and its translation. Build one with `of`, which puts the languages in one fixed order."""

    first_language: str
    first: str
    second_language: str
    second: str

    @classmethod
    def of(cls, language: str, term: str, other_language: str, other_term: str) -> "WordPair":
        if language >= other_language:  # Japanese before English
            return cls(language, term, other_language, other_term)
        return cls(other_language, other_term, language, term)

    @property
    def languages(self) -> frozenset[str]:
        return frozenset((self.first_language, self.second_language))

    def term(self, language: str) -> str:
        return self.first if language == self.first_language else self.second


class Suggestion(NamedTuple):
    pair: WordPair
    score: float
    """From 0 to 1. It orders suggestions, and is not a probability."""
    evidence: str
    examples: tuple[tuple[str, str], ...]
    """Plain text in the pair's first and second language."""
