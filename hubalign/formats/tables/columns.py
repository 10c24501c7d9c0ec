"""From the cells of any table to tiers."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace

from hubalign.formats import inline_marks, time_repair
from hubalign.formats.alignments import hunalign_text, sheet
from hubalign.formats.alignments.sheet import Row
from hubalign.formats.document import Document, Tier
from hubalign.formats.input import InputFile
from hubalign.formats.tables import headers, layout, time_columns, timecodes
from hubalign.formats.tables.headers import Role
from hubalign.formats.tables.layout import TIMES, Column
from hubalign.model import Unit

MOST_COLUMNS = 1000
_SAMPLE = 300  # rows from which the columns' roles are told
_RANGE = re.compile(r"[\[(]?(\d+:\d\d[\d:.,]*)\s*(?:-{1,2}>|[-–—~〜～])\s*(\d+:\d\d[\d:.,]*)[\])]?")
_ELAN_ID = re.compile(r"\s+\[a\d+\]$")
_ELAN_MEDIA = re.compile(r'"?#.* -- offset: ')


def of_sheets(sheets: Mapping[str, Sequence[list[str]]], file: InputFile) -> Document:
    """The tiers of several sheets, named after them. Beside timed ones, a sheet without times is taken for notes."""
    filled = {
        name: list(enumerate(rows, 1)) for name, rows in sheets.items() if any(any(map(str.strip, row)) for row in rows)
    }
    if not filled:
        raise file.error("the file is empty")
    exported = [name for name, rows in filled.items() if sheet.header_row(rows) is not None]
    if exported or len(filled) == 1:
        name = (exported or list(filled))[0]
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
    """The tiers of one table. `place` is the word for a row in messages."""
    if (header_row := sheet.header_row(rows)) is not None:
        return sheet.read(rows, header_row, file, place)
    rows = [(number, stripped) for number, cells in rows if any(stripped := [cell.strip() for cell in cells])]
    if not rows:
        raise file.error("the file is empty")
    if hunalign_text.recognises(rows):
        return hunalign_text.read(rows, file, place)
    rows = _with_ranges_divided(rows)
    title, names, body = layout.divide(rows)
    for number, cells in title:
        if not _ELAN_MEDIA.match(cells[0]):
            shown = " ".join(filter(None, cells))[:60]
            file.warn(
                f"what stands above the table was taken for a title, and left out: {shown!r}", f"{place} {number}"
            )
            break
    body = [(number, cells) for number, cells in body if cells != names]
    if not body:
        raise file.error("the table has a header, but no rows")
    width = len(names) or _width(body)
    if width > MOST_COLUMNS:
        raise file.error(f"the table has more than the limit of {MOST_COLUMNS} columns")
    sample = [cells for _, cells in body[:_SAMPLE]]
    columns = [
        Column(index, name, headers.heading(name), [cells[index] if index < len(cells) else "" for cells in sample])
        for index, name in enumerate(names or [""] * width)
    ]
    layout.assign_roles(columns, file)
    _even_out(body, columns, file, place)
    if not names:
        _warn_of_unused(columns, body, file)
    return Document(_tiers(columns, body, file, place))


def _warn_of_unused(columns: Sequence[Column], body: Sequence[Row], file: InputFile) -> None:
    """Without a header every role is a guess, so a column that is not read as speech or beside it is named."""
    spoken = [column for column in columns if column.role is Role.TEXT]
    roles = (*TIMES, Role.ID, Role.SPEAKER, Role.TIER)
    used = {*spoken, *(layout.nearest(columns, column, role, spoken) for column in spoken for role in roles)}
    unused = [
        f"column {column.index + 1} ({cell[:20]!r})"
        for column in columns
        if column not in used and (cell := next((cells[column.index] for _, cells in body if cells[column.index]), ""))
    ]
    if unused and spoken:
        file.warn(
            f"the table has no header, and these were taken for neither speech nor its times: {', '.join(unused)}"
        )


def _with_ranges_divided(rows: Sequence[Row]) -> Sequence[Row]:
    """A column of cells such as `0:01 - 0:04` becomes a start and an end. Its heading becomes theirs."""
    sample = [cells for _, cells in rows[:_SAMPLE]]
    ranges = Counter(k for cells in sample for k, cell in enumerate(cells) if ":" in cell and _RANGE.fullmatch(cell))
    for index in sorted((index for index, count in ranges.items() if 2 * count >= len(sample)), reverse=True):
        for _, cells in rows:
            if index < len(cells) and (found := _RANGE.fullmatch(cells[index])):
                cells[index : index + 1] = found.groups()
            elif index < len(cells) and headers.heading(cells[index]).role in TIMES:
                cells[index : index + 1] = "start", "end"
            elif index < len(cells):
                cells.insert(index + 1, "")
    return rows


def _width(body: Sequence[Row]) -> int:
    """Of a table without a header."""
    _, last = body[-1]
    if not any(map(timecodes.is_time, last)):
        return max(len(cells) for _, cells in body)  # such as a glossary, where some terms have a remark
    [(commonest, _)] = Counter(len(cells) for _, cells in body[:_SAMPLE]).most_common(1)
    return commonest


def _even_out(body: Sequence[Row], columns: Sequence[Column], file: InputFile, place: str) -> None:
    """Give every row a cell for each column, and refuse one that is too long or has lost its times."""
    width = len(columns)
    last_time = max((column.index for column in columns if column.role in TIMES), default=-1)
    for number, cells in body:
        if any(cells[width:]):
            cause = f"the row has more than {width} cells; text that holds the separator must be in quotes"
            raise file.error(cause, f"{place} {number}")
        if len(cells) <= last_time and any(
            cells[column.index] for column in columns[: len(cells)] if column.role in (*TIMES, Role.ID)
        ):
            raise file.error("the row is cut off: it lacks a time or its text", f"{place} {number}")
        cells += [""] * (width - len(cells))


def _tiers(columns: Sequence[Column], body: Sequence[Row], file: InputFile, place: str) -> list[Tier]:
    spoken = [column for column in columns if column.role is Role.TEXT]
    remarks = [column for column in columns if column.role is Role.REMARK and column.filled and not column.numeric]
    if not spoken and not remarks:
        raise file.error("no column holds text")
    # Columns with times of their own, or that never share a line, are tiers side by side and not yet aligned.
    share_lines = len(spoken) > 1 and any(sum(bool(cells[each.index]) for each in spoken) > 1 for _, cells in body)
    tiers: list[Tier] = []
    known_times: dict[tuple[Column | None, ...], tuple[time_columns.Times, time_columns.Times]] = {}
    for column in spoken + remarks:
        serving = {role: layout.nearest(columns, column, role, spoken) for role in Role}
        timing = tuple(serving[role] for role in TIMES)
        if timing not in known_times:
            characters = sum(len(cells[column.index]) for _, cells in body)
            known_times[timing] = time_columns.starts_and_ends(serving, body, characters, file, place)
        title = column.name or (f"column {column.index + 1}" if len(spoken + remarks) > 1 else "text")
        in_rows = share_lines or (len(spoken) > 1 and not serving[Role.START])
        for group, (units, lines) in _grouped_units(column, serving, body, *known_times[timing]).items():
            if any(timing) and column.role is Role.TEXT:
                units = time_repair.repaired(units, lines, file, place)
            tier = Tier(
                group if group and spoken == [column] else ": ".join(filter(None, [group, title])),
                units if in_rows else inline_marks.resolved(units, file),
                declared=column.heading.language,
                side=None if group else column.heading.side,
                secondary=column.role is Role.REMARK,
                clock=str(file.path) if serving[Role.START] else None,
                rows=lines if in_rows else None,
            )
            tiers.append(tier)
    return tiers


def _grouped_units(
    column: Column,
    serving: Mapping[Role, Column | None],
    body: Sequence[Row],
    starts: time_columns.Times,
    ends: time_columns.Times,
) -> dict[str, tuple[list[Unit], list[int]]]:
    """A column's units and their lines, for each name in the table's column of tiers."""
    texts, ids, speakers, groups = (
        [cells[each.index] for _, cells in body] if each else [""] * len(body)
        for each in (column, serving[Role.ID], serving[Role.SPEAKER], serving[Role.TIER])
    )
    if all(map(_ELAN_ID.search, column.filled)):
        texts = [_ELAN_ID.sub("", text) for text in texts]
    grouped: dict[str, tuple[list[Unit], list[int]]] = defaultdict(lambda: ([], []))
    for (line, _), text, start, end, unit_id, speaker, group in zip(
        body, texts, starts, ends, ids, speakers, groups, strict=True
    ):
        if text:
            units, lines = grouped[group]
            units.append(Unit(unit_id or str(line), text, start, end, speaker or None))
            lines.append(line)
    return grouped or {"": ([], [])}
