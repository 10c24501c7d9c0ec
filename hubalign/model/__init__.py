"""Sentences, links, alignments and edits: immutable values and pure functions."""

from hubalign.model.errors import FileError, HubalignError
from hubalign.model.link import Alternative, Link, Side, chain
from hubalign.model.pair import Suggestion, WordPair
from hubalign.model.progress import Progress, quiet
from hubalign.model.transcript import Bitext, Origin, Recording, Sentence, Transcript, Unit

__all__ = [
    "Alternative",
    "Bitext",
    "FileError",
    "HubalignError",
    "Link",
    "Origin",
    "Progress",
    "Recording",
    "Sentence",
    "Side",
    "Suggestion",
    "Transcript",
    "Unit",
    "WordPair",
    "chain",
    "quiet",
]
