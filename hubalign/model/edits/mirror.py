"""Talks and changes with their two sides swapped. Swapping twice gives back what was there."""

from collections.abc import Iterable
from dataclasses import replace

from hubalign.model.change import Change, Splice
from hubalign.model.labels import ADDED, OMITTED
from hubalign.model.link import Link
from hubalign.model.sentence import Sentence
from hubalign.model.span import SpanKind
from hubalign.model.transcript import AlignedBitext

_OPPOSITE = {OMITTED: ADDED, ADDED: OMITTED}


def mirrored(bitext: AlignedBitext) -> AlignedBitext:
    """The talk with the speaker and the interpreter swapped, so that omissions become additions."""
    source, target = (replace(side, sentences=_sentences(side.sentences)) for side in (bitext.target, bitext.source))
    return replace(
        bitext, source=source, target=target, links=_links(bitext.links), offset=bitext.offset and -bitext.offset
    )


def mirrored_change(change: Change) -> Change:
    """The same change, made to the mirrored talk."""
    splices = tuple(
        Splice(side.other, at, _sentences(before), _sentences(after)) for side, at, before, after in change.splices
    )
    units = change.units and change.units._replace(side=change.units.side.other)
    return Change(change.row, _links(change.before), _links(change.after), splices, units)


def _links(links: Iterable[Link]) -> tuple[Link, ...]:
    return tuple(link._replace(source=link.target, target=link.source) for link in links)


def _sentences(sentences: Iterable[Sentence]) -> tuple[Sentence, ...]:
    return tuple(_relabelled(sentence) if sentence.spans else sentence for sentence in sentences)


def _relabelled(sentence: Sentence) -> Sentence:
    spans = (
        span._replace(value=_OPPOSITE.get(span.value, span.value)) if span.kind is SpanKind.LABEL else span
        for span in sentence.spans
    )
    return sentence._replace(spans=tuple(spans))
