"""Sentences, spans, rows and edits. All are immutable values and pure functions, except the list `rows.Rows`."""

from hubalign.model.change import Change, Splice
from hubalign.model.errors import FileError, HubalignError
from hubalign.model.link import Alternative, Link, RowState, Side, chain
from hubalign.model.progress import Progress, no_progress
from hubalign.model.sentence import Origin, Sentence, Unit
from hubalign.model.span import Span, SpanKind
from hubalign.model.transcript import AlignedBitext, Bitext, Metadata, Recording, Transcript
from hubalign.model.word_pair import Suggestion, WordPair

__all__ = [
    "AlignedBitext",
    "Alternative",
    "Bitext",
    "Change",
    "FileError",
    "HubalignError",
    "Link",
    "Metadata",
    "Origin",
    "Progress",
    "Recording",
    "RowState",
    "Sentence",
    "Side",
    "Span",
    "SpanKind",
    "Splice",
    "Suggestion",
    "Transcript",
    "Unit",
    "WordPair",
    "chain",
    "no_progress",
]
