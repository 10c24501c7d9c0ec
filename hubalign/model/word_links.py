"""The word links that people have made or rejected. Each is two spans, one on each side, that share a group."""

from collections import defaultdict
from typing import NamedTuple

from hubalign.model.errors import HubalignError
from hubalign.model.link import Side
from hubalign.model.sentence import Sentence
from hubalign.model.span import Span, SpanKind
from hubalign.model.transcript import Bitext


class TextRange(NamedTuple):
    """Some characters of one side: the sentence's index, and code points in its text."""

    sentence: int
    start: int
    stop: int


class JudgedLink(NamedTuple):
    """Words of the two sides that a person has said are partners, or are not."""

    group: str
    source: list[TextRange]
    target: list[TextRange]
    """An end is in several pieces once a cut has gone through it."""
    rejected: bool


def judged_links(bitext: Bitext) -> list[JudgedLink]:
    """The talk's links in the order of their source ends. One whose words on either side are gone is left out."""
    ends: dict[tuple[str, SpanKind], tuple[list[TextRange], list[TextRange]]] = defaultdict(lambda: ([], []))
    for side in Side:
        for index, sentence in enumerate(bitext.on(side).sentences):
            for span in sentence.spans:
                if span.kind in (SpanKind.WORD_LINK, SpanKind.REJECTED_LINK):
                    ends[span.group, span.kind][side].append(TextRange(index, span.start, span.stop))
    return [
        JudgedLink(group, source, target, kind is SpanKind.REJECTED_LINK)
        for (group, kind), (source, target) in ends.items()
        if source and target
    ]


def with_span(
    bitext: Bitext, side: Side, where: TextRange, kind: SpanKind, value: str = "", group: str = ""
) -> Sentence:
    """The sentence with one more span, on those characters."""
    sentence = bitext.on(side).sentences[where.sentence]
    if not (0 <= where.start < where.stop <= len(sentence.text) and sentence.text[where.start : where.stop].strip()):
        raise HubalignError("Select some words of the sentence first.")
    span = Span(where.start, where.stop, kind, value, group)
    return sentence if span in sentence.spans else sentence._replace(spans=(*sentence.spans, span))


def without_group(bitext: Bitext, group: str) -> dict[tuple[Side, int], Sentence]:
    """The sentences that hold spans of the group, with those spans taken off."""
    return {
        (side, index): sentence._replace(spans=tuple(span for span in sentence.spans if span.group != group))
        for side in Side
        for index, sentence in enumerate(bitext.on(side).sentences)
        if group and any(span.group == group for span in sentence.spans)
    }
