"""What a table's columns are for: by its header where it has one, and otherwise by what they hold."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median

from hubalign.formats.alignments.sheet import Row
from hubalign.formats.input import InputFile
from hubalign.formats.tables import headers
from hubalign.formats.tables.headers import Heading, Role
from hubalign.formats.tier_selection import looks_like_ids
from hubalign.model import times

TIMES = Role.START, Role.END, Role.DURATION


@dataclass(eq=False)
class Column:
    index: int
    name: str
    heading: Heading
    cells: list[str]
    """The sample's, blank ones too."""
    role: Role | None = None

    def __post_init__(self) -> None:
        self.filled = [cell for cell in self.cells if cell]
        self.values = [times.parse(cell) for cell in self.cells]
        self.numeric = bool(self.filled) and 2 * sum(value is not None for value in self.values) >= len(self.filled)


def header(rows: Sequence[Row]) -> tuple[list[str], Sequence[Row]]:
    """The header, if there is one, and the rows below it. Whatever stands above it is a title."""
    top = [[cell for cell in cells if cell] for _, cells in rows[:30]]
    numbers = [sum(times.parse(cell) is not None for cell in cells) for cells in top]
    usual = median(map(len, top[len(top) // 2 :]))
    timed = median(numbers[len(top) // 2 :]) > 1 or numbers[-1] > 1
    data = (k for k, count in enumerate(numbers) if count > 1 or (count and len(top[k]) >= max(usual, 3)))
    first = next(data) if timed else min(len(top), 6)
    for k in reversed(range(first)) if timed else range(first):
        cells, known = top[k], sum(map(headers.is_known, top[k]))
        named = known == len(cells) or (known > 1 and 2 * known > len(cells))
        # Words above columns of times are headings in any language. Without times, a title must have fewer cells.
        foreign = timed and len(cells) >= max(usual, 3) and not re.search(r"\d", "".join(cells[:2]))
        under_title = timed or all(len(above) < max(len(cells), 2) for above in top[:k])
        if len(cells) >= min(usual, 2) and not numbers[k] and (named or foreign) and under_title:
            return list(rows[k][1]), rows[k + 1 :]
    titles = 0
    while timed and titles < first and rows[titles][1][0] and len(top[titles]) < 3:
        if times.parse(rows[first][1][0]) is None and len(rows[titles][1]) > 2:
            break  # text in the first column, whose times are blank
        titles += 1
    return [], rows[titles:]


def assign(columns: Sequence[Column], file: InputFile) -> None:
    for column in columns:
        role = column.heading.role
        # "Speaker" may head names, or the speaker's words; and a word such as "time" may head text.
        wordy = bool(column.filled) and not re.search(r"\d", "".join(column.filled).replace("NA", "0"))
        doubted = (role is Role.SPEAKER and not _names(column)) or (role in TIMES and wordy)
        column.role = Role.TEXT if doubted else role
    has_text = any(column.role is Role.TEXT for column in columns)
    open_ = [column for column in columns if column.role is None and column.filled]
    numbers = [column for column in open_ if column.numeric]
    if not has_text and numbers and len(numbers) == len(open_):  # speech that is mostly figures
        numbers.pop()
    if not any(column.role in TIMES for column in columns):
        _assign_times(numbers, file)
    for column in numbers:
        column.role = column.role or Role.REMARK
    texts = [column for column in open_ if column.role is None]
    timed = [column.index for column in columns if column.role in TIMES]
    for column in texts:
        others = [each for each in columns if each is not column and each.filled and each.role in (None, Role.TEXT)]
        leading = bool(timed) and column.index < timed[0] and any(each.index > timed[0] for each in others)
        repeats = 2 * len(set(column.filled)) <= len(column.filled) and len(set(column.filled)) <= 20
        if others and looks_like_ids(column.filled):
            column.role = Role.ID
        elif others and _names(column) and (leading or (repeats and any(not _names(each) for each in others))):
            taken = any(each.role is Role.TIER for each in columns)
            column.role = Role.TIER if leading and not taken and timed[0] - column.index > 1 else Role.SPEAKER
        elif not timed and sum(each.role is Role.TEXT for each in columns) > 1 and not column.name:
            column.role = Role.TEXT if 2 * len(column.filled) > len(column.cells) else Role.REMARK
        else:
            column.role = Role.TEXT


def _names(column: Column) -> bool:
    """Whether the cells look like names, not like speech."""
    speech = sum(len(cell) > (40 if cell.isascii() else 16) or cell[-1] in ".。?？!！、," for cell in column.filled)
    return 5 * speech <= len(column.filled)


def _assign_times(numbers: list[Column], file: InputFile) -> None:
    """A start is followed by the first column that is later than it. ELAN repeats each time in several spellings."""

    def later(end: Column, start: Column) -> bool:
        pairs = [(a, b) for a, b in zip(start.values, end.values, strict=True) if a is not None and b is not None]
        return 2 * sum(b > a and abs(b - 1000 * a) > 1 for a, b in pairs) >= max(len(pairs), 1)

    if numbers and all(cell.isdecimal() for cell in numbers[0].filled) and len(numbers) != 2:
        values = [value for value in numbers[0].values if value is not None]
        steps = [b - a for a, b in pairwise(values)]
        if len(numbers) == 1 or (
            2 * steps.count(1) >= len(steps) and any(later(each, numbers[1]) for each in numbers[2:])
        ):
            numbers[0].role = Role.ID
    left = [column for column in numbers if column.role is None]
    while left:
        start, *rest = left
        end = next((column for column in rest if later(column, start)), None)
        if end is None and len(rest) == 1 and start is numbers[0]:
            raise file.error(
                f"column {rest[0].index + 1} is not later than column {start.index + 1}; "
                "add a header such as start, duration, text"
            )
        start.role = Role.START
        if end is None:
            return
        # Another pair of times belongs to another text column, so it comes after a gap.
        end.role, indices = Role.END, {column.index for column in numbers}
        gap = next(k for k in range(end.index, end.index + len(numbers) + 1) if k not in indices)
        left = [column for column in rest if column.index > gap]


def nearest(columns: Sequence[Column], text: Column, role: Role, spoken: Sequence[Column]) -> Column | None:
    """The column of that role that serves a text column: by side or language if named so, and otherwise by place."""
    found = [column for column in columns if column.role is role]
    if len(spoken) < 2 or not found or text not in spoken:
        return found[0] if found else None
    for trait in (1, 2):
        if (
            role is not Role.SPEAKER
            and any(each.heading[trait] is not None for each in found)
            and text.heading[trait] is not None
        ):
            return next((each for each in found if each.heading[trait] == text.heading[trait]), None)
    if found[0].index >= spoken[0].index:  # each follows its text
        return next((each for each in found if each.index > text.index), found[-1])
    before = [each for each in found if each.index < text.index]
    since = max((each.index for each in spoken if each.index < before[-1].index), default=-1)
    return next(each for each in before if each.index > since)
