"""What a talk holds that a format cannot."""

from collections.abc import Callable, Iterator
from itertools import chain, filterfalse
from operator import attrgetter
from typing import Any

from hubalign.formats.input import CONTROL
from hubalign.formats.registry import Format
from hubalign.model import AlignedBitext, RowState, Sentence, SpanKind

_WORD_LINKS = SpanKind.WORD_LINK, SpanKind.REJECTED_LINK


def _sentences(bitext: AlignedBitext) -> Iterator[Sentence]:
    return chain(bitext.source.sentences, bitext.target.sentences)


def _in_a_sentence(test: Callable[[Sentence], object]) -> Callable[[AlignedBitext], bool]:
    return lambda bitext: any(map(test, _sentences(bitext)))


def _in_a_span(*kinds: SpanKind) -> Callable[[AlignedBitext], bool]:
    return lambda bitext: any(span.kind in kinds for span in chain.from_iterable(_each(bitext, "spans")))


def _in_a_row(state: RowState) -> Callable[[AlignedBitext], bool]:
    return lambda bitext: state in map(attrgetter("state"), bitext.links)


def _each(bitext: AlignedBitext, field: str) -> Iterator[Any]:
    return map(attrgetter(field), _sentences(bitext))


def _has_control_characters(bitext: AlignedBitext) -> bool:
    return any(map(CONTROL.search, filterfalse(str.isprintable, _each(bitext, "text"))))


def _has_estimated_times(bitext: AlignedBitext) -> bool:
    return any(_each(bitext, "start_estimated")) or any(_each(bitext, "end_estimated"))


_IS_HELD: dict[str, Callable[[AlignedBitext], bool]] = {
    "times": _in_a_sentence(lambda sentence: sentence.start is not None or sentence.end is not None),
    "speakers": _in_a_sentence(attrgetter("speaker")),
    "labels": _in_a_span(SpanKind.LABEL),
    "notes": _in_a_span(SpanKind.NOTE),
    "confirmations": _in_a_row(RowState.CONFIRMED),
    "sentence ends inside a row": lambda bitext: any(max(link.shape) > 1 for link in bitext.links),
    "control characters": _has_control_characters,
    "marks on estimated times": _has_estimated_times,
    "acceptances": _in_a_row(RowState.ACCEPTED),
    "word links": _in_a_span(*_WORD_LINKS),
    "metadata": lambda bitext: bool(bitext.metadata.fields),
}


def left_out(bitext: AlignedBitext, chosen: Format) -> list[str]:
    """What the talk has, and the format cannot hold."""
    return [name for name in chosen.lacks if _IS_HELD[name](bitext)]
