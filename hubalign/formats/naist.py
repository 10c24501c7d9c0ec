"""NAIST-SIC transcripts: tab-separated rows of an optional id, start, end and text."""

import re
import unicodedata
from pathlib import Path

from hubalign.formats.tier import Tier
from hubalign.model import FileError, Unit
from hubalign.text.cutting import Units

_TIME = r"(?:\d{1,4}:){0,2}\d{1,12}(?:[.,]\d+)?"
_ROW = re.compile(rf'^(?:[^\t\n]*\t)?(?:[ "]*{_TIME}[ "]*\t){{2}}', re.MULTILINE)
_ROW_WITHOUT_TABS = re.compile(rf'^(?:\w+[,; ] *)?(?:"?{_TIME}"? *[,;|] *|\d+ +){{2}}\D', re.MULTILINE)
_QUOTED = re.compile(r'"((?:[^"]|"")*)"')
_SLOWEST_SPEECH = 0.2  # characters a second; anything slower means that the times are milliseconds


def recognises(text: str) -> bool:
    """Also a table saved with another separator, so that it is refused and not read as prose."""
    lines = [line for line in text[:20_000].split("\n") if line.strip()]
    return 2 * sum(bool(_ROW.match(line) or _ROW_WITHOUT_TABS.match(line)) for line in lines) >= max(len(lines), 2)


def tiers(text: str, path: Path) -> list[Tier]:
    rows = [(number, _cells(line)) for number, line in enumerate(text.split("\n"), 1) if line.strip('\t "')]
    # A title or a header has no time in it, where a row with one mistyped time still has the other.
    first = next((index for index, (_, cells) in enumerate(rows) if any(map(_is_time, cells[:3]))), len(rows))
    rows = rows[first:]
    if not rows:
        raise FileError(path, "no row has a start, an end and text with tabs between them")
    has_id = 2 * sum(len(cells) > 3 and _is_time(cells[2]) for _, cells in rows) > len(rows)
    units = [_unit(cells if has_id else [str(number), *cells], path, number) for number, cells in rows]
    duration = sum(end - start for _, _, start, end in units)
    scale = 1000 if sum(len(said) for _, said, _, _ in units) < _SLOWEST_SPEECH * duration else 1
    return [Tier("text", [Unit(id_, said, a / scale, b / scale) for id_, said, a, b in units], Units.FRAGMENTS)]


def _cells(line: str) -> list[str]:
    """A spreadsheet's quoting is undone, but a quotation in the speech keeps its marks."""
    cells = [cell.strip() for cell in line.split("\t")]
    all_quoted = all(_QUOTED.fullmatch(cell) for cell in cells[:2])
    return [
        cell[1:-1].replace('""', '"') if _QUOTED.fullmatch(cell) and (all_quoted or '""' in cell) else cell
        for cell in cells
    ]


def _unit(cells: list[str], path: Path, line: int) -> tuple[str, str, float, float]:
    place = f"line {line}"
    if len(cells) < 4:
        raise FileError(path, "the row is cut off: it needs a start, an end and text, with tabs between them", place)
    if any(cells[4:]):
        raise FileError(path, "the row has more columns than an id, a start, an end and text", place)
    for name, cell in zip(("start", "end"), cells[1:3], strict=True):
        if not _is_time(cell):
            raise FileError(path, f"the {name} time {cell[:40]!r} is not a time", place)
    start, end = map(_number, cells[1:3])
    if end < start:
        raise FileError(path, "the unit ends before it starts", place)
    return cells[0], cells[3], start, end


def _is_time(cell: str) -> bool:
    return bool(re.fullmatch(_TIME, unicodedata.normalize("NFKC", cell)))


def _number(cell: str) -> float:
    parts = unicodedata.normalize("NFKC", cell).replace(",", ".").split(":")
    return round(sum(float(part) * 60.0**place for place, part in enumerate(reversed(parts))), 3)
