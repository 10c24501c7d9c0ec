"""An alignment as a table: the two sides next to each other, a sentence a line, with the row's number on each line."""

import json
import re
import unicodedata
import zlib
from collections import defaultdict, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import lru_cache, partial
from operator import itemgetter
from typing import Any, NamedTuple

from hubalign.formats import export_fields
from hubalign.formats.alignments import bitext_json
from hubalign.formats.document import Collected, Document, State, new_sentence
from hubalign.formats.input import InputFile
from hubalign.model import AlignedBitext, Link, Metadata, RowState, Sentence, Side, WordPair, times
from hubalign.model.lag import LagBaseline

Row = tuple[int, list[str]]
"""A line's number in its file, and its cells."""


class _Mark(str):
    """A type of its own, so that a sentence with the same text is never taken for the mark."""


SAME_AS_ABOVE = _Mark("↑")
"""Stands where a side has no further sentence in a row that goes on. A workbook merges the cell instead."""


class EstimatedTime(float):
    """A time that was interpolated. A workbook shows it in italics."""


class _Details(NamedTuple):
    """The cells that go with a sentence's text. Each is in a column named after its side and its field."""

    sentence: str = ""
    start: str = ""
    end: str = ""
    estimated: str = ""
    speaker: str = ""
    labels: str = ""
    note: str = ""
    spans: str = ""
    check: str = ""
    """A checksum of the text, by which a text that was moved to another line finds these cells again."""


class _Entry(NamedTuple):
    """One side of a line."""

    line: int
    row: int
    text: str
    details: _Details


_new_details: Callable[[tuple[str, ...]], _Details] = partial(tuple.__new__, _Details)  # as `new_unit`
_new_entry: Callable[[tuple[int, int, str, _Details]], _Entry] = partial(tuple.__new__, _Entry)
_NO_DETAILS = _Details()
_NO_CELLS = (None,) * len(_Details._fields)
_ESTIMATED = {(False, False): None, (True, False): "start", (False, True): "end", (True, True): "start end"}
_TEXT = re.compile(r"(source|target)(?:_?\((.*)\)|_([a-z]{2,3})_)?")  # R turns brackets into dots
_YES = "yes", "true", "1"


def lines(bitext: AlignedBitext) -> Iterator[list[Any]]:
    """The header, and a line for each sentence of each row's longer side."""
    baseline = LagBaseline.of(bitext)
    yield _header(bitext, baseline)
    metadata = export_fields.metadata_member(bitext.metadata)
    first_line_only = [bitext.offset, json.dumps(metadata["metadata"], ensure_ascii=False) if metadata else None]
    sources, targets = bitext.source.sentences, bitext.target.sentences
    for number, link in enumerate(bitext.links, 1):
        (shape, depth), lag = _shape(len(link.source), len(link.target)), _lag(bitext, link, baseline)
        confirmed, accepted = "yes" if link.confirmed else "no", "yes" if link.state is RowState.ACCEPTED else None
        for line in range(depth):
            source, source_cells = _cells(sources, link.source, line)
            target, target_cells = _cells(targets, link.target, line)
            row_cells = number, source, target, shape, *lag, confirmed, accepted, link.confidence
            yield [*row_cells, *source_cells, *target_cells, *first_line_only]
            lag, first_line_only = (None, None), [None, None]


def _header(bitext: AlignedBitext, baseline: LagBaseline) -> list[str]:
    texts = [f"{side.name.lower()} ({bitext.on(side).language})" for side in Side]
    details = [f"{side.name.lower()}_{field}" for side in Side for field in _Details._fields]
    lag = "lag" if baseline.absolute else "lag_from_median"
    judgement = "confirmed", "accepted", "confidence"
    return ["row", *texts, "shape", lag, "lag_estimated", *judgement, *details, "clock_offset", "metadata"]


@lru_cache
def _shape(sources: int, targets: int) -> tuple[str, int]:
    """In words, since a spreadsheet would turn 2:1 into a time of day; and how many lines it takes."""
    name = f"{sources} to {targets}" if sources and targets else Link(range(sources), range(targets)).shape_name
    return name, max(sources, targets)


def _lag(bitext: AlignedBitext, link: Link, baseline: LagBaseline) -> tuple[float | None, str | None]:
    lag, is_estimated = export_fields.row_lag(bitext, link, baseline)
    if lag is None:
        return None, None
    lag = round(lag, 3) + 0.0  # which turns -0 into 0
    return (EstimatedTime(lag), "yes") if is_estimated else (lag, None)


def _cells(sentences: Sequence[Sentence], held: range, line: int) -> tuple[str | None, Sequence[Any]]:
    """One side's text on a line of a row, and its details in the order of `_Details`."""
    if line >= len(held):
        return SAME_AS_ABOVE if held else None, _NO_CELLS
    sentence = sentences[held[line]]
    start, end, labels, note, spans = sentence.start, sentence.end, None, None, None
    if sentence.start_estimated and start is not None:
        start = EstimatedTime(start)
    if sentence.end_estimated and end is not None:
        end = EstimatedTime(end)
    if sentence.spans:
        labels, note = export_fields.labels_text(sentence.labels), sentence.note
        if listed := bitext_json.sentence_object(sentence).get("spans"):
            spans = json.dumps(listed, ensure_ascii=False)
    estimated = _ESTIMATED[sentence.start_estimated, sentence.end_estimated]
    details = held[line] + 1, start, end, estimated, sentence.speaker, labels, note, spans, _checksum(sentence.text)
    return sentence.text, details


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode()) % 10**9


def glossary_lines(pairs: Sequence[WordPair]) -> Iterator[list[str]]:
    """A header and a line for each pair, with a column for each language."""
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
    found = (place for place, (_, cells) in enumerate(rows[:30]) if wanted <= set(map(_column_name, cells)))
    return next(found, None)


def text_columns(header: Sequence[str]) -> dict[int, tuple[str, str | None]]:
    """For each column that holds a side's text: the side's name, and its language if the heading gives it."""
    matches = {column: _TEXT.fullmatch(_column_name(cell)) for column, cell in enumerate(header)}
    return {column: (match[1], match[2] or match[3]) for column, match in matches.items() if match}


def read(rows: Sequence[Row], header: int, file: InputFile, place: str) -> Document:
    """An exported table. Columns go by their names, so the user may have moved or added some."""
    header_line, headings = rows[header]
    table = _Table(headings, file, place)
    if len(table.languages) < 2:
        raise file.error("the header has lost its source or its target column", f"{place} {header_line}")
    for line, cells in rows[header + 1 :]:
        if any(map(str.strip, cells)):
            table.add(line, cells)
    return table.document()


class _Table:
    def __init__(self, headings: Sequence[str], file: InputFile, place: str) -> None:
        self._file, self._place, self._width = file, place, len(headings)
        columns = {_column_name(cell): column for column, cell in enumerate(headings)}
        self.languages = dict(text_columns(headings).values())
        columns |= {name: column for column, (name, _) in text_columns(headings).items()}

        def getter(*names: str) -> "itemgetter[Any]":
            return itemgetter(*(columns.get(name, self._width) for name in names))  # past the end, a cell is empty

        self._is_spaced = all(cell.startswith(" ") for cell in headings[1:])  # a space follows each separator
        self._last_text = max(columns.get("source", 0), columns.get("target", 0))
        self._row_cells = getter("row", "confirmed", "accepted", "confidence", "clock_offset", "metadata")
        self._texts = getter("source", "target")
        self._details = [getter(*(f"{side.name.lower()}_{field}" for field in _Details._fields)) for side in Side]
        self._entries: tuple[list[_Entry], list[_Entry]] = [], []
        self._states: dict[int, State] = {}
        self._joined: dict[int, int] = {}  # rows that the user has merged into the one above
        self._offset: float | None = None
        self._row, self._metadata = 0, Metadata()

    def add(self, line: int, cells: list[str]) -> None:
        if len(cells) <= self._last_text:
            raise self._file.error("the row is cut off", f"{self._place} {line}")
        cells = [cell.removeprefix(" ") for cell in cells[: self._width]] if self._is_spaced else cells[: self._width]
        cells += [""] * (self._width + 1 - len(cells))
        above = self._row
        try:
            self._read_row_cells(*self._row_cells(cells))
        except (ValueError, RecursionError) as error:
            raise self._file.error(str(error), f"{self._place} {line}") from error
        for entries, text, details_of in zip(self._entries, self._texts(cells), self._details, strict=True):
            details = _new_details(details_of(cells))
            if text == SAME_AS_ABOVE and not _belongs(details, text):
                text = ""
                if self._row != above and above in self._states:
                    self._joined[self._row] = self._joined.get(above, above)
            if text or details.sentence:
                entries.append(_new_entry((line, self._row, text, details)))

    def _read_row_cells(
        self, number: str, confirmed: str, accepted: str, confidence: str, offset: str, metadata: str
    ) -> None:
        self._row = int(_number(number, "row") or self._row)
        if self._row not in self._states:
            state = RowState.ACCEPTED if accepted.strip().lower() in _YES else RowState.UNCHECKED
            state = RowState.CONFIRMED if confirmed.strip().lower() in _YES else state
            probability = bitext_json.probability(_number(confidence, "confidence")) if confidence else None
            self._states[self._row] = state, probability
        if offset:
            self._offset = _number(offset, "clock offset")
        if metadata.strip():
            self._metadata = export_fields.metadata_of({"metadata": _json(metadata, "metadata")}, self._file.path)

    def document(self) -> Document:
        tiers = [self._side(side).tier(side, self.languages[side.name.lower()]) for side in Side]
        states = self._states | dict.fromkeys(self._joined.values(), (RowState.UNCHECKED, None))
        return Document(tiers, states, self._offset, metadata=self._metadata)

    def _side(self, side: Side) -> Collected:
        collected, entries = Collected(), self._entries[side]
        owners, unclaimed = _owners(entries)
        for place, entry in enumerate(entries):
            if entry.text or _belongs(entry.details, ""):
                owner = owners.get(place, entry)
                try:
                    collected.sentences.append(_sentence(entry.text, owner.details if owner else _NO_DETAILS))
                except (ValueError, RecursionError) as error:
                    raise self._file.error(str(error), f"{self._place} {(owner or entry).line}") from error
                collected.rows.append(self._joined.get(entry.row, entry.row))
        if unclaimed:
            cause = f"the text of {side.name.lower()} sentence {unclaimed[0].details.sentence[:12]} is gone"
            count = f" ({len(unclaimed)} such sentences in all)" if len(unclaimed) > 1 else ""
            self._file.warn(
                f"{cause}, so its times and labels were left out{count}", f"{self._place} {unclaimed[0].line}"
            )
        return collected


def _belongs(details: _Details, text: str) -> bool:
    """Whether the details were written for this text. Early tables have no checksums, and go by the line."""
    return details.check == str(_checksum(text)) if details.check else bool(text and details.sentence)


def _owners(entries: Sequence[_Entry]) -> tuple[Mapping[int, _Entry | None], list[_Entry]]:
    """For each text that was moved or reworded, the entry that has its details. Also the entries that none claims."""
    changed = [place for place, entry in enumerate(entries) if not _belongs(entry.details, entry.text)]
    free = {place: entries[place] for place in changed if entries[place].details.sentence}
    homeless = [place for place in changed if entries[place].text]
    if len(homeless) == len(free) and not any(entry.details.check for entry in entries):
        texts = [place for place, entry in enumerate(entries) if entry.text]
        return dict(zip(texts, (entry for entry in entries if entry.details.sentence), strict=True)), []
    by_checksum = defaultdict[str, deque[int]](deque)
    for place, entry in free.items():
        by_checksum[entry.details.check].append(place)
    owners: dict[int, _Entry | None] = {}
    for place in homeless:
        if candidates := by_checksum.get(str(_checksum(entries[place].text))):
            owners[place] = free.pop(candidates.popleft())
    for place in homeless:
        if place not in owners:  # reworded where it stands, or typed on a new line
            entry = entries[place]
            owners[place] = free.pop(place, None) if entry.details.sentence else entry
    return owners, list(free.values())


def _sentence(text: str, details: _Details) -> Sentence:
    start, end = _number(details.start, "start time"), _number(details.end, "end time")
    if start is not None and end is not None and end < start:
        raise bitext_json.Malformed("the sentence ends before it starts")
    estimated = details.estimated.lower()
    speaker = details.speaker or None
    sentence = new_sentence((text, start, end, speaker, None, (), "", "start" in estimated, "end" in estimated))
    if details.labels or details.note or details.spans:
        annotations = {"text": text, "labels": list(export_fields.labels_of(details.labels)), "note": details.note}
        if details.spans.strip() and _belongs(details, text):  # their offsets are for the text as it was written
            annotations["spans"] = _json(details.spans, "spans")
        sentence = sentence._replace(spans=bitext_json.sentence(annotations).spans)
    return sentence


def _number(cell: str, name: str) -> float | None:
    if len(cell) < 13 and cell.replace(".", "", 1).isdecimal():  # as nearly all are
        return float(cell)
    if not cell.strip():
        return None
    if (value := times.parse(cell)) is None:
        raise bitext_json.Malformed(f"the {name} {cell[:40]!r} is not a number")
    return value


def _json(cell: str, name: str) -> Any:
    try:
        return json.loads(cell)
    except ValueError:
        raise bitext_json.Malformed(f"the {name} cell {cell[:40]!r} is not as hubalign wrote it; empty it") from None
