"""A word, as the algorithms see it in any language."""

from enum import IntEnum, auto
from typing import NamedTuple


class PartOfSpeech(IntEnum):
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
    text: str
    base: str
    """The dictionary form, in lower case."""
    kind: PartOfSpeech
    lemma: str = ""
    """Japanese: the standard spelling, as 事 for こと."""
    reading: str = ""
    """Japanese: in katakana."""
    loan: str = ""
    """Japanese: the word that UniDic says it was borrowed from."""
