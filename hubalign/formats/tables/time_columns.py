"""A table's times: in whatever unit and spelling its columns have them, to seconds."""

import re
from collections.abc import Mapping, Sequence
from itertools import pairwise
from statistics import median

from hubalign.formats import time_repair
from hubalign.formats.alignments.sheet import Row
from hubalign.formats.input import InputFile
from hubalign.formats.tables import timecodes
from hubalign.formats.tables.headers import Role
from hubalign.formats.tables.layout import TIMES, Column
from hubalign.model import times

Times = list[float | None]
_SLOWEST_SPEECH = 0.2  # characters a second; at less, the times must be in a shorter unit
_NUMBER = re.compile(r"[-\d.,eE+\s]*")


def starts_and_ends(
    columns: Mapping[Role, Column | None], body: Sequence[Row], characters: int, file: InputFile, place: str
) -> tuple[Times, Times]:
    """Seconds for each row. `characters` is the length of the text that they time, which shows their unit."""
    in_thousands = _in_thousands([column for role in TIMES if (column := columns[role])], body)
    starts = _parsed(columns[Role.START], body, in_thousands, file, place)
    ends = _parsed(columns[Role.END], body, in_thousands, file, place)
    if not columns[Role.END]:
        durations = _parsed(columns[Role.DURATION], body, in_thousands, file, place)
        ends = [
            None if start is None or duration is None else round(start + duration, 6)
            for start, duration in zip(starts, durations, strict=True)
        ]
    leading = columns[Role.START] or columns[Role.END]
    if leading and leading.frame_rate and not leading.heading.frame_rate:
        file.warn(f"the times count frames, which were taken to be {leading.frame_rate:g} a second")
    scale = _scale(leading, starts, ends, characters, file) if leading else 1
    if scale == 1:
        return starts, ends
    return _scaled(starts, scale), _scaled(ends, scale)


def _scaled(values: Times, scale: float) -> Times:
    return [None if value is None else round(value * scale, 6) for value in values]


def _parsed(column: Column | None, body: Sequence[Row], in_thousands: bool, file: InputFile, place: str) -> Times:
    if column is None:
        return [None] * len(body)
    values: Times = []
    for number, cells in body:
        cell = cells[column.index]
        if column.frame_rate:
            value = timecodes.seconds(cell, column.frame_rate)
        else:
            value = times.parse(re.sub(r"[,.\s]", "", cell) if in_thousands else cell)
        if value is None and not time_repair.is_missing(cell):
            raise file.error(f"the {column.role} time {cell[:40]!r} is not a time", f"{place} {number}")
        values.append(value)
    return values


def _in_thousands(columns: Sequence[Column], body: Sequence[Row]) -> bool:
    """Whether 1,200 is a whole number. It is if it follows 900, precedes 1,000,000 or counts milliseconds."""
    cells = [cell for column in columns for cell in column.filled if not time_repair.is_missing(cell)]
    if not all(times.GROUPED.fullmatch(cell) or (cell.isdecimal() and len(cell) < 4) for cell in cells):
        return False
    _, last_row = body[-1]
    for column in columns:
        last = last_row[column.index]
        reaches_millions = len(last) > 8 and times.GROUPED.fullmatch(last)
        falls = any(
            cell.isdecimal() and int(cell) > 10 * (times.parse(below) or 0) > 0
            for cell, below in pairwise(column.filled)
        )
        if column.role is not Role.DURATION and (column.heading.seconds == 0.001 or reaches_millions or falls):
            return True
    return False


def _scale(column: Column, starts: Times, ends: Times, characters: int, file: InputFile) -> float:
    """The unit of the times, in seconds. Unless the header names it, the rate of speech shows it."""
    known = [time for time in (*starts, *ends) if time is not None]
    if not known or column.frame_rate:
        return 1
    spans = zip(starts, ends, strict=True)
    lengths = [end - start for start, end in spans if start is not None and end is not None and start <= end]
    lengths = lengths or [(max(known) - min(known)) / len(known)] * len(known)
    if not all(_NUMBER.fullmatch(cell) or time_repair.is_missing(cell) for cell in column.cells):
        # Excel takes 1:30 for an hour and a half.
        whole_minutes = len(known) > 2 and all(time % 60 == 0 for time in known)
        return 1 / 60 if whole_minutes and characters < 0.6 * sum(lengths) else 1
    if column.heading.seconds:
        return column.heading.seconds
    if max(known) < 1 and characters > 200 * max(sum(lengths), 0.1):
        raise file.error("the times are too short for the text; if they are fractions of a day, format them as times")
    return 0.001 if characters < _SLOWEST_SPEECH * sum(lengths) and median(lengths) >= 60 else 1
