"""The labels that every project has. They lie on spans of sentences, so they survive any change of rows."""

from hubalign.model.link import Link, Side
from hubalign.model.sentence import Sentence

OMITTED, ADDED, NOT_SPEECH = "omitted", "added", "not speech"
LABELS = OMITTED, ADDED, "summary", "error", "reordering", NOT_SPEECH


def unmatched(link: Link, side: Side, sentence: Sentence) -> bool:
    """Whether a sentence is omitted or added: its row has no other side, or all of it is labelled so."""
    return not link.two_sided or sentence.is_wholly(OMITTED if side is Side.SOURCE else ADDED)
