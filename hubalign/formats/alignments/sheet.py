"""An alignment as a table: the two sides next to each other, a sentence a line, with the row's number on each line."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from itertools import zip_longest
from typing import Any

from hubalign.formats import export_fields
from hubalign.formats.alignments import bitext_json
from hubalign.formats.document import Collected, Document, State
from hubalign.formats.input import InputFile
from hubalign.model import Bitext, RowState, Sentence, Side, WordPair, times

Row = tuple[int, list[str]]
"""A line's number in its file, and its cells."""

_DETAILS = "sentence", "start", "end", "speaker", "labels", "note"
_TEXT = re.compile(r"(source|target)(?:_?\((.*)\)|_([a-z]{2,3})_)?")  # R turns brackets into dots


def lines(bitext: Bitext) -> Iterator[list[Any]]:
    names = [side.name.lower() for side in Side]
    header = ["row", *(f"{names[side]} ({bitext.on(side).language})" for side in Side), "confirmed", "confidence"]
    yield [*header, *(f"{name}_{detail}" for name in names for detail in _DETAILS), "clock_offset"]
    sources, targets, offset = bitext.source.sentences, bitext.target.sentences, bitext.offset
    for number, link in enumerate(bitext.links or (), 1):
        for i, j in zip_longest(link.source, link.target):
            (one, *source), (two, *target) = _cells(sources, i), _cells(targets, j)
            yield [number, one, two, "yes" if link.confirmed else "no", link.confidence, *source, *target, offset]
            offset = None


def _cells(sentences: Sequence[Sentence], index: int | None) -> list[Any]:
    if index is None:
        return [None] * (len(_DETAILS) + 1)
    sentence = sentences[index]
    labels = export_fields.labels_text(sentence.labels) if sentence.spans else None
    return [sentence.text, index + 1, sentence.start, sentence.end, sentence.speaker, labels, sentence.note]


def glossary_lines(pairs: Sequence[WordPair]) -> Iterator[list[str]]:
    """A column for each language."""
    languages = list(dict.fromkeys(name for pair in pairs for name in (pair.first_language, pair.second_language)))
    yield languages
    for pair in pairs:
        yield [pair.term(name) if name in pair.languages else "" for name in languages]


def _column_name(cell: str) -> str:
    """R, SPSS and people respell source_start as source.start, sourceStart or Source Start."""
    return re.sub(r"[\s.]+|(?<=[a-z])(?=[A-Z])", "_", unicodedata.normalize("NFKC", cell[:60]).strip()).lower()


def header_row(rows: Sequence[Row]) -> int | None:
    """Where the header of such a table stands, if this is one."""
    wanted = {"row", "source_sentence", "target_sentence"}
    return next((k for k, (_, cells) in enumerate(rows[:30]) if wanted <= set(map(_column_name, cells))), None)


def read(rows: Sequence[Row], header: int, file: InputFile, place: str) -> Document:
    """Columns go by their names, so the user may have moved or added some."""
    at, languages = dict[str, int](), dict[str, str]()
    for column, cell in enumerate(rows[header][1]):
        found = _TEXT.fullmatch(name := _column_name(cell))
        at[found[1] if found else name] = column
        languages |= {found[1]: found[2] or found[3]} if found else {}
    if len(languages) < 2:
        raise file.error("the header has lost its source or its target column", f"{place} {rows[header][0]}")
    width = len(rows[header][1])
    fields = [
        [at.get(name, width) for name in (side, *(f"{side}_{each}" for each in _DETAILS))]
        for side in ("source", "target")
    ]
    own = [at.get(name, width) for name in ("row", "confirmed", "confidence", "clock_offset")]
    sides, states, row, offset = (Collected(), Collected()), dict[int, State](), 0, None
    for line, cells in rows[header + 1 :]:
        if not any(map(str.strip, cells)):
            continue
        if len(cells) <= max(at["source"], at["target"]):
            raise file.error("the row is cut off", f"{place} {line}")
        cells = [*cells[:width], *[""] * (width + 1 - min(len(cells), width))]
        number, confirmed, confidence, clock = [cells[column] for column in own]
        try:
            row = int(_number(number, "row") or row)
            if row not in states:
                states[row] = (
                    RowState(confirmed.strip().lower() in ("yes", "true", "1")),
                    bitext_json.probability(_number(confidence, "confidence")),
                )
            offset = _number(clock, "clock offset") if clock else offset
            for collected, columns in zip(sides, fields, strict=True):
                text, index, first, last, speaker, labels, note = [cells[column] for column in columns]
                if text or index:
                    start, end = _number(first, "start time"), _number(last, "end time")
                    if start is not None and end is not None and end < start:
                        raise bitext_json.Malformed("the sentence ends before it starts")
                    collected.sentences.append(
                        Sentence(text, start, end, speaker or None)
                        .with_labels(export_fields.labels_of(labels))
                        .with_note(note)
                    )
                    collected.rows.append(row)
        except bitext_json.Malformed as error:
            raise file.error(str(error), f"{place} {line}") from error
    return Document([sides[side].tier(side, languages[side.name.lower()]) for side in Side], states, offset)


def _number(cell: str, name: str) -> float | None:
    if not cell.strip():
        return None
    if (value := times.parse(cell)) is None:
        raise bitext_json.Malformed(f"the {name} {cell[:40]!r} is not a number")
    return value
