"""What a table's columns are for: by its header where it has one, and otherwise by what they hold."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise
from statistics import median
from typing import NamedTuple

from hubalign.formats.alignments.sheet import Row
from hubalign.formats.input import InputFile
from hubalign.formats.selection.tier_selection import looks_like_ids
from hubalign.formats.tables import headers, timecodes
from hubalign.formats.tables.headers import Heading, Role
from hubalign.formats.time_repair import is_missing
from hubalign.model import times

TIMES = Role.START, Role.END, Role.DURATION


@dataclass(eq=False)
class Column:
    """One column of a table, with a sample of its cells."""

    index: int
    name: str
    heading: Heading
    cells: list[str]
    """The sample's, blank ones too."""
    role: Role | None = None

    def __post_init__(self) -> None:
        self.filled = [cell for cell in self.cells if cell]
        likely_rate = timecodes.likely_rate(self.filled)
        self.frame_rate = likely_rate and (self.heading.frame_rate or likely_rate)
        """Frames a second, if the cells are timecodes."""
        rate = self.frame_rate
        self.values = [timecodes.seconds(cell, rate) if rate else times.parse(cell) for cell in self.cells]
        numbers = sum(value is not None for value in self.values)
        self.numeric = numbers > 0 and 2 * numbers >= sum(not is_missing(cell) for cell in self.filled)


class TableParts(NamedTuple):
    """A table from top to bottom. It may have neither title nor header."""

    title: Sequence[Row]
    header: list[str]
    body: Sequence[Row]


def divide(rows: Sequence[Row]) -> TableParts:
    """Find the header and the body. Whatever stands above them is a title."""
    whole = [cells for _, cells in rows[:30]]
    filled = [[cell for cell in cells if cell] for cells in whole]
    numbers = [sum(map(timecodes.is_time, cells)) for cells in filled]
    usual_width = median(map(len, filled[len(filled) // 2 :]))
    timed = median(numbers[len(filled) // 2 :]) > 1 or numbers[-1] > 1
    data = (k for k, count in enumerate(numbers) if count > 1 or (count and len(filled[k]) >= max(usual_width, 3)))
    first_data = next(data) if timed else min(len(filled), 6)
    for index in reversed(range(first_data)) if timed else range(first_data):
        cells = filled[index]
        known = sum(map(headers.is_known, cells))
        named = known == len(cells) or (known > 1 and 2 * known > len(cells))
        # Words above columns of times are headings in any language. Without times, a title must have fewer cells.
        foreign = timed and len(cells) >= max(usual_width, 3) and not any(map(_is_datum, cells[:2]))
        foreign = foreign and sum(map(is_missing, cells)) < 2
        under_title = timed or all(len(above) < max(len(cells), 2) for above in filled[:index])
        if len(cells) >= min(usual_width, 2) and not numbers[index] and (named or foreign) and under_title:
            return TableParts(rows[:index], list(whole[index]), rows[index + 1 :])
    titles = 0
    while timed and titles < first_data and whole[titles][0] and len(filled[titles]) < 3:
        if timecodes.is_time(whole[titles][0]) and len(whole[titles]) > 2:
            break  # a row whose end is blank
        if not timecodes.is_time(whole[first_data][0]) and len(whole[titles]) > 2:
            break  # text in the first column, whose times are blank
        titles += 1
    return TableParts(rows[:titles], [], rows[titles:])


def _is_datum(cell: str) -> bool:
    """A heading has no digits, unless it names a frame rate."""
    return bool(re.search(r"\d", cell)) and not headers.heading(cell).frame_rate


def assign_roles(columns: Sequence[Column], file: InputFile) -> None:
    """Give each column that holds anything its `role`."""
    # Beside "text", "speaker" heads names. Beside "interpreter", it may head the speaker's words.
    has_plain_text = any(column.heading == Heading(Role.TEXT) for column in columns)
    for column in columns:
        column.role = _role_by_heading(column, has_plain_text)
    _set_aside_timecodes(columns)
    has_text = any(column.role is Role.TEXT for column in columns)
    undecided = [column for column in columns if column.role is None and column.filled]
    numbers = [column for column in undecided if column.numeric]
    if not has_text and numbers and len(numbers) == len(undecided):  # speech that is mostly figures
        numbers.pop()
    if not any(column.role in TIMES for column in columns):
        _assign_times(numbers, {column.index for column in columns if column.numeric}, file)
    for column in numbers:
        column.role = column.role or Role.REMARK
    for column in undecided:
        column.role = column.role or _role_of_words(column, columns)


def _role_by_heading(column: Column, has_plain_text: bool) -> Role | None:
    """A heading is doubted where the cells belie it: "speaker" may head the speaker's words, and "time" text."""
    role = column.heading.role
    if role is Role.SPEAKER and not has_plain_text and not _holds_names(column):
        return Role.TEXT
    given = "".join(cell for cell in column.filled if not is_missing(cell))
    return Role.TEXT if role in TIMES and given and not re.search(r"\d", given) else role


def _set_aside_timecodes(columns: Sequence[Column]) -> None:
    """ELAN gives each time in several spellings. Frames are the least exact, so any other is preferred."""
    exact = [column.role for column in columns if column.numeric and not column.frame_rate]
    for column in columns:
        if column.frame_rate and exact.count(column.role) >= (1 if column.role else 2):
            column.role = Role.REMARK


def _role_of_words(column: Column, columns: Sequence[Column]) -> Role:
    """For a column that has no known heading and is not numbers."""
    first_time = next((each.index for each in columns if each.role in TIMES), None)
    others = [each for each in columns if each is not column and each.filled and each.role in (None, Role.TEXT)]
    if others and looks_like_ids(column.filled):
        return Role.ID
    if others and _holds_names(column):
        if first_time is not None and column.index < first_time < others[-1].index:
            names_tiers = first_time - column.index > 1 and not any(each.role is Role.TIER for each in columns)
            return Role.TIER if names_tiers else Role.SPEAKER
        if len(set(column.filled)) <= min(len(column.filled) / 2, 20) and not all(map(_holds_names, others)):
            return Role.SPEAKER
    third = first_time is None and not column.name and sum(each.role is Role.TEXT for each in columns) > 1
    return Role.REMARK if third and 2 * len(column.filled) <= len(column.cells) else Role.TEXT


def _holds_names(column: Column) -> bool:
    """Whether the cells look like names, not like speech."""
    speech = sum(len(cell) > (40 if cell.isascii() else 16) or cell[-1] in ".。?？!！、,#" for cell in column.filled)
    return 5 * speech <= len(column.filled)


def _is_later(column: Column, than: Column) -> bool:
    """Whether most values are later than those beside them, and not the same times in milliseconds."""
    pairs = zip(than.values, column.values, strict=True)
    later = [
        end > start and abs(end - 1000 * start) > 1 for start, end in pairs if start is not None and end is not None
    ]
    return 2 * sum(later) >= max(len(later), 1)


def _assign_times(numbers: list[Column], numeric: set[int], file: InputFile) -> None:
    """A start is followed by the first column that is later than it. ELAN repeats each time in several spellings."""
    if numbers and all(cell.isdecimal() for cell in numbers[0].filled) and len(numbers) != 2:
        steps = [below - above for above, below in pairwise(map(float, numbers[0].filled))]
        counts_up = 2 * steps.count(1) >= len(steps)
        if len(numbers) == 1 or (counts_up and any(_is_later(each, numbers[1]) for each in numbers[2:])):
            numbers[0].role = Role.ID
    left = [column for column in numbers if column.role is None]
    while left:
        start, *rest = left
        end = next((column for column in rest if _is_later(column, start)), None)
        if end is None and len(rest) == 1 and start is numbers[0]:
            raise file.error(
                f"column {rest[0].index + 1} is not later than column {start.index + 1}; "
                "add a header such as start, duration, text"
            )
        start.role = Role.START
        if end is None:
            return
        end.role = Role.END
        # Another pair of times belongs to another text column, so it comes after one.
        left = [column for column in rest if not numeric.issuperset(range(end.index, column.index))]


def nearest(columns: Sequence[Column], text: Column, role: Role, spoken: Sequence[Column]) -> Column | None:
    """The column of that role that serves a text column: by side or language if named so, and otherwise by place."""
    found = [column for column in columns if column.role is role]
    if len(spoken) < 2 or not found or text not in spoken:
        return found[0] if found else None
    if role is not Role.SPEAKER:
        side, language = text.heading.side, text.heading.language
        if side is not None and any(each.heading.side is not None for each in found):
            return next((each for each in found if each.heading.side is side), None)
        if language and any(each.heading.language for each in found):
            return next((each for each in found if each.heading.language == language), None)
    if found[0].index >= spoken[0].index:  # each follows its text
        return next((each for each in found if each.index > text.index), found[-1])
    before = [each for each in found if each.index < text.index]
    since = max((each.index for each in spoken if each.index < before[-1].index), default=-1)
    return next(each for each in before if each.index > since)
