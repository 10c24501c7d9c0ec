"""A word, as the algorithms see it in any language."""

from enum import IntEnum, auto
from typing import NamedTuple


class PartOfSpeech(IntEnum):
    """A word's class. Content words come first, so that a comparison selects them."""

    NOUN = auto()
    NAME = auto()
    NUMBER = auto()
    VERB = auto()
    ADJECTIVE = auto()
    ADVERB = auto()
    PREFIX = auto()
    SUFFIX = auto()
    PRONOUN = auto()
    CONNECTIVE = auto()
    FUNCTION = auto()
    PUNCTUATION = auto()
    """Also a space in Japanese, which marks a pause."""


class Word(NamedTuple):
    """One word as it is written, with what its language's tagger says of it."""

    text: str
    base: str
    """The dictionary form, in lower case."""
    kind: PartOfSpeech
    lemma: str = ""
    """The standard spelling, as 事 for こと."""
    reading: str = ""
    """In katakana, for Japanese."""
    loan: str = ""
    """The word that the tagger says it was borrowed from."""
