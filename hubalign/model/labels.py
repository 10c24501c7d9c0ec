"""The labels that every project has. They lie on spans of sentences, so they survive any change of rows."""

from hubalign.model.link import Link, Side
from hubalign.model.sentence import Sentence

OMITTED, ADDED, NOT_SPEECH = "omitted", "added", "not speech"
LABELS = OMITTED, ADDED, "summary", "error", "reordering", NOT_SPEECH


def unmatched(link: Link, side: Side, sentence: Sentence) -> bool:
    """Whether it is omitted or added: its row has no other side, or it is labelled so inside a larger row."""
    return not link.two_sided or sentence.is_wholly(ADDED if side else OMITTED)
