"""Tables with cells that are merged downwards, as Excel and Word have them."""

from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from hubalign.formats.alignments import sheet
from hubalign.formats.document import Document, Tier
from hubalign.formats.input import InputFile
from hubalign.formats.tables import columns
from hubalign.model import times


@dataclass
class Grid:
    """A table's cells."""

    rows: list[list[str]] = field(default_factory=list)
    covered: set[tuple[int, int]] = field(default_factory=set)
    """The row and the column of each cell that is merged with the one above it."""
    width: int = 0

    def append(self, cells: list[str]) -> None:
        """Add a row at the bottom."""
        self.rows.append(cells)
        self.width = max(self.width, len(cells))

    def merges(self) -> dict[tuple[int, int], list[int]]:
        """For the top cell of each merge that has content, the rows that it covers below its own."""
        tops: dict[tuple[int, int], tuple[int, int]] = {}
        merges = defaultdict[tuple[int, int], list[int]](list)
        for row, column in sorted(self.covered):
            top_row, _ = tops[row, column] = tops.get((row - 1, column), (row - 1, column))
            if self._cell(top_row, column).strip():
                merges[top_row, column].append(row)
        return merges

    def fill(self, row: int, column: int, text: str) -> None:
        """Put text in a cell, unless it has some."""
        if column < len(self.rows[row]) and not self.rows[row][column].strip():
            self.rows[row][column] = text

    def _cell(self, row: int, column: int) -> str:
        return self.rows[row][column] if column < len(self.rows[row]) else ""


def read(grids: Mapping[str, Grid], file: InputFile) -> Document:
    """The tiers of some tables.

    Speech that is merged over several lines makes them one row. Any other merged cell, such as a speaker's name or a
    time, counts for each of its lines.
    """
    sheets = {name: grid.rows for name, grid in grids.items()}
    merged = {name: grid for name, grid in grids.items() if grid.covered and not _mark_in_export(grid)}
    if not merged:
        return columns.of_sheets(sheets, file)
    known_warnings = len(file.warnings)
    document = columns.of_sheets(sheets, file)
    first_lines, filled = {}, False
    for name, grid in merged.items():
        tiers = [tier for tier in document.tiers if tier.part in ("", name)]
        first_lines[name] = _lines_joined_by_speech(grid, tiers)
        filled |= _fill_other_merges(grid, tiers)
    if filled:
        del file.warnings[known_warnings:]
        document = columns.of_sheets(sheets, file)
    only = next(iter(merged))
    return replace(
        document, tiers=[_regrouped(tier, first_lines.get(tier.part or only, {})) for tier in document.tiers]
    )


def _mark_in_export(grid: Grid) -> bool:
    """If this is hubalign's own table, mark its covered text cells as a text file has them. Gives whether it is."""
    header = sheet.header_row(list(enumerate(grid.rows[:30], 1)))
    if header is None:
        return False
    text_columns = sheet.text_columns(grid.rows[header])
    for (top, column), rows in grid.merges().items():
        for row in rows if column in text_columns and top > header else ():
            grid.fill(row, column, sheet.SAME_AS_ABOVE)
    return True


def _lines_joined_by_speech(grid: Grid, tiers: Sequence[Tier]) -> dict[int, int]:
    """For each line that belongs to the row of an earlier one, that row's first line. Lines count from 1."""
    spoken = [tier for tier in tiers if not tier.secondary and tier.rows is not None]
    sides = [tier for tier in spoken if tier.declared or tier.side is not None]
    # Beside two columns that are named as sides, another holds such things as topics.
    cells = {
        (line, unit.text)
        for tier in (sides if len(sides) > 1 else spoken)
        for line, unit in zip(tier.rows or (), tier.units, strict=True)
    }
    continuing = {
        row + 1
        for (top, column), rows in grid.merges().items()
        if (top + 1, grid.rows[top][column].strip()) in cells
        for row in rows
    }
    first_lines: dict[int, int] = {}
    for line in sorted(continuing):
        first_lines[line] = first_lines.get(line - 1, line - 1)
    return first_lines


def _fill_other_merges(grid: Grid, tiers: Sequence[Tier]) -> bool:
    """Repeat each merged speaker or time on its other lines. Gives whether there was any."""
    units = [unit for tier in tiers for unit in tier.units]
    texts, is_timed = {unit.text for unit in units}, any(unit.start is not None for unit in units)
    voices = {unit.speaker for unit in units} | {tier.name for tier in tiers}
    filled = False
    for (top, column), rows in grid.merges().items():
        text = grid.rows[top][column].strip()
        is_detail = text not in texts and (text in voices or (is_timed and times.parse(text) is not None))
        if is_detail and any(cell.strip() in texts for cell in grid.rows[top]):  # and so is no heading
            for row in rows:
                grid.fill(row, column, text)
            filled = True
    return filled


def _regrouped(tier: Tier, first_lines: Mapping[int, int]) -> Tier:
    if tier.rows is None or tier.final is not None:
        return tier
    return replace(tier, rows=[first_lines.get(line, line) for line in tier.rows])
