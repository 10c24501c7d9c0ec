"""An alignment as a web page, side by side."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import jinja2

from hubalign import RESOURCES
from hubalign.formats import export_fields
from hubalign.formats.input import CONTROL
from hubalign.model import AlignedBitext, Link, Sentence, Side, SpanKind, times
from hubalign.model.lag import LagBaseline
from hubalign.model.span import covers
from hubalign.text import tags

_ESTIMATED = "≈"


class _Remark(NamedTuple):
    """A label or a note, with the words that it is on if those are not the whole sentence."""

    is_label: bool
    value: str
    words: str


class _Paragraph(NamedTuple):
    """A sentence as the page shows it."""

    caption: str
    tagged: list[tuple[str, str]]
    """The text up to the last tag, as stretches of wording, each with the tag after it."""
    rest: str
    remarks: list[_Remark]


def write(bitext: AlignedBitext, path: Path) -> dict[Path, bytes]:
    """A page that needs no other file."""
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(RESOURCES), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    baseline, sentences = LagBaseline.of(bitext), (*bitext.source.sentences, *bitext.target.sentences)
    page = environment.get_template("alignment.html").render(
        title=path.stem,
        fields=bitext.metadata.fields,
        rows=_rows(bitext, baseline),
        states={link.state.name.lower() for link in bitext.links},
        is_timed=any(sentence.start is not None for sentence in sentences),
        has_estimates=any(sentence.start_estimated or sentence.end_estimated for sentence in sentences),
        lag_is_absolute=baseline.absolute,
    )
    return {path: CONTROL.sub(" ", page).encode()}


def _rows(bitext: AlignedBitext, baseline: LagBaseline) -> Iterator[tuple[object, ...]]:
    """For each row: its number, its state, each side's language and paragraphs, and its lag."""
    transcripts = [(side, bitext.on(side)) for side in Side]
    for number, link in enumerate(bitext.links, 1):
        cells = [
            (transcript.language, [_paragraph(transcript.sentences[index]) for index in link.on(side)])
            for side, transcript in transcripts
        ]
        yield number, link.state.name if link.state else "", link.source, cells, _lag(bitext, link, baseline)


def _lag(bitext: AlignedBitext, link: Link, baseline: LagBaseline) -> str:
    lag, is_estimated = export_fields.row_lag(bitext, link, baseline)
    if lag is None:
        return ""
    mark = _ESTIMATED if is_estimated else ""
    return f"{mark}{lag:z.1f}" if baseline.absolute else f"{mark}{lag:+z.1f}"


def _paragraph(sentence: Sentence) -> _Paragraph:
    text, tagged, position = sentence.text, [], 0
    for start, stop in tags.tag_spans(text):
        tagged.append((text[position:start], text[start:stop]))
        position = stop
    return _Paragraph(_caption(sentence), tagged, text[position:], _remarks(sentence) if sentence.spans else [])


def _remarks(sentence: Sentence) -> list[_Remark]:
    text = sentence.text
    return [
        _Remark(span.kind is SpanKind.LABEL, span.value, "" if covers([span], text) else text[span.start : span.stop])
        for span in sentence.spans
        if span.kind in (SpanKind.LABEL, SpanKind.NOTE)
    ]


def _caption(sentence: Sentence) -> str:
    start, end = _time(sentence.start, sentence.start_estimated), _time(sentence.end, sentence.end_estimated)
    stretch = f"{start}–{end}" if start and end else start or end
    return f"{stretch} {sentence.speaker}".lstrip() if sentence.speaker else stretch


def _time(seconds: float | None, is_estimated: bool) -> str:
    if seconds is None:
        return ""
    return f"{_ESTIMATED}{times.to_text(seconds, 1)}" if is_estimated else times.to_text(seconds, 1)
