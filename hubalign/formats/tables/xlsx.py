"""Excel workbooks. A formula is read as its stored value, and text is never written as a formula."""

import datetime as dt
import io
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from hubalign.formats.alignments import sheet
from hubalign.formats.document import Document
from hubalign.formats.input import InputFile
from hubalign.formats.tables import merged_cells, xlsx_limits
from hubalign.formats.tables.merged_cells import Grid
from hubalign.model import AlignedBitext, FileError, WordPair

MOST_MERGED_CELLS = 1_000_000
_LONGEST_CELL, _MOST_ROWS, _TALLEST_ROW = 32_767, 1_048_576, 409  # Excel's own limits
_WIDEST = 60  # characters in a column
_LINE_HEIGHT = 15  # points
_MEASURED_ROWS = 200  # from which the columns' widths are taken


def read(file: InputFile) -> Document:
    """The tiers of a workbook's visible sheets."""
    import python_calamine

    xlsx_limits.check(file)
    try:
        with python_calamine.CalamineWorkbook.from_filelike(io.BytesIO(file.data)) as book:
            grids = {
                each.name: _grid(book.get_sheet_by_name(each.name, load_merged_cells=True), file)
                for each in book.sheets_metadata
                if each.visible == python_calamine.SheetVisibleEnum.Visible
                and each.typ == python_calamine.SheetTypeEnum.WorkSheet
            }
    except (python_calamine.CalamineError, OverflowError, ValueError) as error:
        raise file.error(f"this is not a workbook, or it is damaged ({error})") from error
    return merged_cells.read(grids, file)


def _grid(worksheet: Any, file: InputFile) -> Grid:
    rows = worksheet.to_python(skip_empty_area=False)
    for number, row in enumerate(rows):
        rows[number] = [cell if type(cell) is str else _text(cell) for cell in row]
    grid, merged = Grid(rows), 0
    for (top, left), (bottom, _) in worksheet.merged_cell_ranges:
        covered = range(top + 1, min(bottom + 1, len(rows)))
        if (merged := merged + len(covered)) > MOST_MERGED_CELLS:
            raise file.error(f"a sheet has more than the limit of {MOST_MERGED_CELLS:,} merged cells; split it")
        grid.covered.update((row, left) for row in covered)
    return grid


def _text(cell: Any) -> str:
    """Excel's time cells come as a time of day, a duration, or a moment on its day zero."""
    if isinstance(cell, float):
        return str(int(cell)) if cell.is_integer() else repr(cell)
    if isinstance(cell, dt.datetime):
        cell = cell.time()
    if isinstance(cell, dt.time):
        cell = dt.timedelta(hours=cell.hour, minutes=cell.minute, seconds=cell.second, microseconds=cell.microsecond)
    if isinstance(cell, dt.timedelta):
        minutes, seconds = divmod(round(cell.total_seconds(), 3), 60)
        return f"{int(minutes)}:{seconds:06.3f}".removesuffix(".000")
    return str(cell).upper() if isinstance(cell, bool) else str(cell)


def workbook(sheets: Mapping[str, Iterable[Sequence[Any]]], path: Path) -> bytes:
    """A workbook with these sheets. The first line of each is its header. Columns of long text are wide, and wrap."""
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:  # temporary files would hold transcripts
        for name, lines in sheets.items():
            _SheetWriter(book, name, path).write(lines)
    return file.getvalue()


class _SheetWriter:
    def __init__(self, book: Any, name: str, path: Path) -> None:
        self._page, self._path = book.add_worksheet(name), path
        self._heading = book.add_format({"bold": True, "bottom": 1})
        self._wrapped = book.add_format({"text_wrap": True, "valign": "top"})
        self._estimated = book.add_format({"italic": True, "font_color": "#66707E", "valign": "top"})
        self._widths: dict[int, int] = {}
        self._above: Sequence[Any] = ()
        self._merges: dict[tuple[int, int], tuple[int, str]] = {}  # first row and text, by last row and column

    def write(self, lines: Iterable[Sequence[Any]]) -> None:
        for row, line in enumerate(lines):
            self._write_line(row, line)
            self._above = line
        for (last, column), (first, text) in self._merges.items():
            self._page.merge_range(first, column, last, column, "", self._wrapped)
            self._write_text(first, column, text)  # which `merge_range` might take for a formula
        for column, width in self._widths.items():
            self._page.set_column(column, column, min(width + 2, _WIDEST), self._wrapped)
        self._page.set_row(0, None, self._heading)
        self._page.freeze_panes(1, 0)

    def _write_line(self, row: int, line: Sequence[Any]) -> None:
        depth, write_number = 1, self._page.write_number
        if row >= _MOST_ROWS:
            raise FileError(self._path, "this is more than a sheet can hold; export as TSV", f"row {row + 1}")
        for column, cell in enumerate(line):
            if cell is None:
                continue
            kind = type(cell)
            if kind is int or kind is float:
                write_number(row, column, cell)
            elif cell is sheet.SAME_AS_ABOVE:
                self._merges[row, column] = self._merges.pop((row - 1, column), (row - 1, self._above[column]))
            elif isinstance(cell, str):
                self._write_text(row, column, cell)
                if len(cell) >= _WIDEST // 2 or "\n" in cell:
                    depth = max(depth, _depth(cell))
            elif kind is sheet.EstimatedTime:
                write_number(row, column, cell, self._estimated)
            else:
                self._page.write(row, column, cell)
        # LibreOffice fits no row to its wrapped text on opening, and would print the lines over each other.
        if depth > 1:
            self._page.set_row(row, min(_LINE_HEIGHT * depth, _TALLEST_ROW))

    def _write_text(self, row: int, column: int, text: str) -> None:
        if len(text) > _LONGEST_CELL:
            raise FileError(self._path, "this is more than a cell can hold; export as TSV", f"row {row + 1}")
        if text.startswith("<r>") and text.endswith("</r>"):  # the library would take it for its own markup
            self._page.write_rich_string(row, column, text[:1], text[1:2], text[2:])
        elif text:
            self._page.write_string(row, column, text)
        if row < _MEASURED_ROWS:
            self._widths[column] = max(self._widths.get(column, 0), _width(text))


def _width(text: str) -> int:
    return len(text) if text.isascii() else 2 * len(text)


def _depth(text: str) -> int:
    """About how many lines it wraps to."""
    return sum(_width(line) // _WIDEST + 1 for line in text.split("\n"))


def write(bitext: AlignedBitext, path: Path) -> dict[Path, bytes]:
    """An alignment as a workbook."""
    return {path: workbook({"Alignment": sheet.lines(bitext)}, path)}


def write_glossary(pairs: Sequence[WordPair], path: Path) -> bytes:
    """Word pairs as a workbook."""
    return workbook({"Glossary": sheet.glossary_lines(pairs)}, path)
