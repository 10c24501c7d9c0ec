"""From the cells of any table to tiers."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from itertools import pairwise
from statistics import median

from hubalign.formats.alignments import sheet
from hubalign.formats.alignments.sheet import Row
from hubalign.formats.document import Document, Tier
from hubalign.formats.input import InputFile
from hubalign.formats.tables import headers
from hubalign.formats.tables.headers import Role
from hubalign.formats.tables.layout import TIMES, Column, assign, header, nearest
from hubalign.model import Unit, times

MOST_COLUMNS = 1000
_SAMPLE = 300  # rows from which the columns' roles are told
_SLOWEST_SPEECH = 0.2  # characters a second; at less, the times must be in a shorter unit


def of_sheets(sheets: Mapping[str, Sequence[list[str]]], file: InputFile) -> Document:
    """Several sheets give tiers named after them. Beside timed ones, a sheet without times is taken for notes."""
    filled = {
        name: list(enumerate(rows, 1)) for name, rows in sheets.items() if any(any(map(str.strip, row)) for row in rows)
    }
    if not filled:
        raise file.error("the file is empty")
    own = [name for name, rows in filled.items() if sheet.header_row(rows) is not None]
    if own or len(filled) == 1:
        name = (own or list(filled))[0]
        return document(filled[name], file, f"{name}, row")
    found = {name: document(rows, file, f"{name}, row").tiers for name, rows in filled.items()}
    timed = {
        name for name, tiers in found.items() if any(unit.start is not None for tier in tiers for unit in tier.units)
    }
    return Document(
        [
            replace(
                tier,
                name=f"{name}: {tier.name}" if len(tiers) > 1 else name,
                secondary=tier.secondary or bool(timed and name not in timed),
                clock=tier.clock and f"{tier.clock} {name}",
                part=name,
            )
            for name, tiers in found.items()
            for tier in tiers
        ]
    )


def document(rows: Sequence[Row], file: InputFile, place: str = "line") -> Document:
    if (own := sheet.header_row(rows)) is not None:
        return sheet.read(rows, own, file, place)
    rows = [(number, stripped) for number, cells in rows if any(stripped := [cell.strip() for cell in cells])]
    if not rows:
        raise file.error("the file is empty")
    names, body = header(rows)
    body = [row for row in body if row[1] != names]
    if not body:
        raise file.error("the table has a header, but no rows")
    width = max(len(names), Counter(len(cells) for _, cells in body[:_SAMPLE]).most_common(1)[0][0] if not names else 0)
    if not names and not any(times.parse(cell) is not None for cell in body[-1][1]):
        width = max(len(cells) for _, cells in body)  # such as a glossary, where some terms have a remark
    if width > MOST_COLUMNS:
        raise file.error(f"the table has more than the limit of {MOST_COLUMNS} columns")
    names += [""] * (width - len(names))
    columns = [
        Column(k, name, headers.heading(name), [c[k] if k < len(c) else "" for _, c in body[:_SAMPLE]])
        for k, name in enumerate(names)
    ]
    assign(columns, file)
    last_time = max((column.index for column in columns if column.role in TIMES), default=-1)
    for number, cells in body:
        if any(cells[width:]):
            raise file.error(
                f"the row has more than {width} cells; text that holds the separator must be in quotes",
                f"{place} {number}",
            )
        if len(cells) <= last_time and any(
            cells[c.index] for c in columns[: len(cells)] if c.role in (*TIMES, Role.ID)
        ):
            raise file.error("the row is cut off: it lacks a time or its text", f"{place} {number}")
        cells += [""] * (width - len(cells))
    return Document(_tiers(columns, body, file, place))


def _tiers(columns: Sequence[Column], body: Sequence[Row], file: InputFile, place: str) -> list[Tier]:
    spoken = [column for column in columns if column.role is Role.TEXT]
    remarks = [column for column in columns if column.role is Role.REMARK and column.filled and not column.numeric]
    if not spoken and not remarks:
        raise file.error("no column holds text")
    tiers, lines, parsed = [], [number for number, _ in body], {}
    for column in spoken + remarks:
        texts = [cells[column.index] for _, cells in body]
        own = {role: nearest(columns, column, role, spoken) for role in Role}
        key = tuple(each and each.index for each in (own[role] for role in TIMES))
        if key not in parsed:
            parsed[key] = _times(own, body, sum(map(len, texts)), file, place)
        ids, speakers, groups = (
            [cells[c.index] for _, cells in body] if (c := own[role]) else [""] * len(body)
            for role in (Role.ID, Role.SPEAKER, Role.TIER)
        )
        units, rows = defaultdict[str, list[Unit]](list), defaultdict[str, list[int]](list)
        for line, text, start, end, id_, speaker, group in zip(
            lines, texts, *parsed[key], ids, speakers, groups, strict=True
        ):
            if text:
                units[group].append(Unit(id_ or str(line), text, start, end, speaker or None))
                rows[group].append(line)
        title = column.name or (f"column {column.index + 1}" if len(spoken + remarks) > 1 else "text")
        # Columns with times of their own, or that never share a line, are tiers side by side and not yet aligned.
        beside = len(spoken) > 1 and any(sum(bool(cells[each.index]) for each in spoken) > 1 for _, cells in body)
        for group in units or [""]:
            name = (group if len(spoken) == 1 and column in spoken else f"{group}: {title}") if group else title
            tiers.append(
                Tier(
                    name,
                    units[group],
                    declared=column.heading.language,
                    side=None if group else column.heading.side,
                    secondary=column.role is Role.REMARK,
                    clock=str(file.path) if own[Role.START] else None,
                    rows=rows[group] if beside or (len(spoken) > 1 and not own[Role.START]) else None,
                )
            )
    return tiers


def _times(
    own: Mapping[Role, Column | None], body: Sequence[Row], characters: int, file: InputFile, place: str
) -> tuple[list[float | None], list[float | None]]:
    read: dict[Role, list[float | None]] = {}
    grouped = _in_thousands([column for role in TIMES if (column := own[role])], body)
    for role in TIMES:
        column = None if role is Role.DURATION and own[Role.END] else own[role]
        cells = [row[column.index] for _, row in body] if column else [""] * len(body)
        cells = [re.sub(r"[,.\s]", "", cell) for cell in cells] if grouped else cells
        read[role] = [times.parse(cell) if cell else None for cell in cells]
        for (number, _), cell, value in zip(body, cells, read[role], strict=True):
            if value is None and cell not in ("", "NA", "-"):
                raise file.error(f"the {role} time {cell[:40]!r} is not a time", f"{place} {number}")
    starts = read[Role.START]
    ends = [
        a + c if b is None and a is not None and c is not None else b for a, b, c in zip(*read.values(), strict=True)
    ]
    for (number, _), start, end in zip(body, starts, ends, strict=True):
        if start is not None and end is not None and end < start:
            raise file.error("the end time is before the start time", f"{place} {number}")
    scale = _scale(own[Role.START] or own[Role.END], starts, ends, characters, file)
    if scale != 1:
        starts, ends = ([None if time is None else round(time * scale, 6) for time in each] for each in (starts, ends))
    return starts, ends


def _in_thousands(columns: Sequence[Column], body: Sequence[Row]) -> bool:
    """Whether 1,200 is a whole number. It is if it follows 900, precedes 1,000,000 or counts milliseconds."""
    cells = [cell for column in columns for cell in column.filled]
    if not all(times.GROUPED.fullmatch(cell) or (cell.isdecimal() and len(cell) < 4) for cell in cells):
        return False
    return any(
        column.heading.seconds == 0.001
        or (len(last := body[-1][1][column.index]) > 8 and bool(times.GROUPED.fullmatch(last)))
        or any(a.isdecimal() and int(a) > 10 * (times.parse(b) or 0) > 0 for a, b in pairwise(column.filled))
        for column in columns
        if column.role is not Role.DURATION
    )


def _scale(
    column: Column | None,
    starts: Sequence[float | None],
    ends: Sequence[float | None],
    characters: int,
    file: InputFile,
) -> float:
    """The unit of the times, in seconds. Unless the header names it, the rate of speech shows it."""
    known = [time for time in (*starts, *ends) if time is not None]
    if column is None or not known:
        return 1
    lengths = [b - a for a, b in zip(starts, ends, strict=True) if a is not None and b is not None]
    lengths = lengths or [(max(known) - min(known)) / len(known)] * len(known)
    slow = characters < _SLOWEST_SPEECH * sum(lengths)
    if not all(re.fullmatch(r"[-\d.,eE+\s]*|NA", cell) for cell in column.cells):
        # Excel takes 1:30 for an hour and a half.
        return (
            1 / 60
            if characters < 0.6 * sum(lengths) and len(known) > 2 and all(time % 60 == 0 for time in known)
            else 1
        )
    if column.heading.seconds:
        return column.heading.seconds
    if max(known) < 1 and characters > 200 * max(sum(lengths), 0.1):
        raise file.error("the times are too short for the text; if they are fractions of a day, format them as times")
    return 0.001 if slow and median(lengths) >= 60 else 1
