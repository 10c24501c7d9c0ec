"""What the word aligner finds: word links, and stretches that nothing answers."""

from typing import NamedTuple

from hubalign.model import Side

RELIABLE = 0.8
"""The probability from which a link can be shown without a sign of doubt."""


class TextSpan(NamedTuple):
    """Some characters of one side: a sentence's index, and code points in its text with tags included."""

    sentence: int
    start: int
    stop: int


class WordLink(NamedTuple):
    """A word or phrase of the source, and what renders it."""

    source: TextSpan
    target: TextSpan
    probability: float
    row_offset: int = 0
    """The target's row less the source's. Anything but 0 is a sign of a wrong cut."""
    by_person: bool = False


class UnansweredStretch(NamedTuple):
    """A run of content words that nothing answers: unrendered on the source side, and added on the target side."""

    side: Side
    span: TextSpan
    probability: float


class WordAlignment(NamedTuple):
    """The word links and stretches of some rows, each in the order of the text."""

    links: list[WordLink]
    stretches: list[UnansweredStretch]
