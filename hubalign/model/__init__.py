"""Sentences, links, alignments and edits: immutable values and pure functions."""

from hubalign.model.errors import FileError, HubalignError
from hubalign.model.link import Alternative, Link, Side, chain
from hubalign.model.progress import Progress, no_progress
from hubalign.model.transcript import Bitext, Origin, Recording, Sentence, Transcript, Unit
from hubalign.model.word_pair import Suggestion, WordPair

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
    "no_progress",
]
