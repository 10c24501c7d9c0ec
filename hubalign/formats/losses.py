"""What a talk holds that a format cannot."""

from collections.abc import Callable, Iterator
from itertools import chain

from hubalign.formats.input import CONTROL
from hubalign.formats.registry import Format
from hubalign.model import AlignedBitext, RowState, Sentence, SpanKind

_WORD_LINKS = SpanKind.WORD_LINK, SpanKind.REJECTED_LINK


def _sentences(bitext: AlignedBitext) -> Iterator[Sentence]:
    return chain(bitext.source.sentences, bitext.target.sentences)


def _in_a_sentence(test: Callable[[Sentence], object]) -> Callable[[AlignedBitext], bool]:
    return lambda bitext: any(map(test, _sentences(bitext)))


def _in_a_span(*kinds: SpanKind) -> Callable[[AlignedBitext], bool]:
    return lambda bitext: any(span.kind in kinds for sentence in _sentences(bitext) for span in sentence.spans)


_IS_HELD: dict[str, Callable[[AlignedBitext], bool]] = {
    "times": _in_a_sentence(lambda sentence: sentence.start is not None or sentence.end is not None),
    "speakers": _in_a_sentence(lambda sentence: sentence.speaker),
    "labels": _in_a_span(SpanKind.LABEL),
    "notes": _in_a_span(SpanKind.NOTE),
    "confirmations": lambda bitext: any(link.confirmed for link in bitext.links),
    "sentence ends inside a row": lambda bitext: any(max(link.shape) > 1 for link in bitext.links),
    "control characters": _in_a_sentence(lambda sentence: CONTROL.search(sentence.text)),
    "marks on estimated times": _in_a_sentence(lambda sentence: sentence.start_estimated or sentence.end_estimated),
    "acceptances": lambda bitext: any(link.state is RowState.ACCEPTED for link in bitext.links),
    "word links": _in_a_span(*_WORD_LINKS),
    "metadata": lambda bitext: bool(bitext.metadata.fields),
}


def left_out(bitext: AlignedBitext, chosen: Format) -> list[str]:
    """What the talk has, and the format cannot hold."""
    return [name for name in chosen.lacks if _IS_HELD[name](bitext)]
