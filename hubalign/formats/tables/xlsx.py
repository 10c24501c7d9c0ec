"""Excel workbooks. A formula is read as its stored value, and text is never written as a formula."""

import datetime as dt
import io
import re
from collections.abc import Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from hubalign.formats import archive
from hubalign.formats.alignments import sheet
from hubalign.formats.document import Document
from hubalign.formats.input import InputFile
from hubalign.formats.tables import columns
from hubalign.model import Bitext, FileError, WordPair

MOST_CELLS = 50_000_000  # in the rectangle that a sheet uses
_LONGEST_CELL, _MOST_ROWS, _TALLEST_ROW = 32_767, 1_048_576, 409  # Excel's own limits
_WIDEST = 60  # characters in a column


def read(file: InputFile) -> Document:
    import python_calamine

    for name, part in archive.members(file).items():
        if "worksheets/" in name and _area(part) > MOST_CELLS:
            raise file.error(
                f"a sheet spans more than the limit of {MOST_CELLS:,} cells; delete its far rows and columns"
            )
    try:
        with python_calamine.CalamineWorkbook.from_filelike(io.BytesIO(file.data)) as workbook:
            shown = [
                each.name
                for each in workbook.sheets_metadata
                if each.visible == python_calamine.SheetVisibleEnum.Visible
            ]
            sheets = {
                name: workbook.get_sheet_by_name(name, load_merged_cells=False).to_python(skip_empty_area=False)
                for name in shown
            }
    except (python_calamine.CalamineError, OverflowError, ValueError) as error:
        raise file.error(f"this is not a workbook, or it is damaged ({error})") from error
    return columns.of_sheets(
        {
            name: [[cell if type(cell) is str else _text(cell) for cell in row] for row in rows]
            for name, rows in sheets.items()
        },
        file,
    )


def _area(part: bytes) -> int:
    """Formatting alone makes no cell, so only those with content count."""
    width, height = 26, part.count(b"<row ")
    far = re.findall(rb'\br="([A-Z]{2,9}|[A-Z](?=\d{7}))(\d{1,12})"[^<>/]*>', part)
    for letters, digits in far:
        width, height = max(width, 26 ** len(letters)), max(height, int(digits))
    last = re.findall(rb'\br="[A-Z]+(\d{1,12})"[^<>/]*>', part[-100_000:])
    return width * max([height, *map(int, last)])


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
    """The first line of each sheet is its header. Columns of long text are wide, and wrap."""
    import xlsxwriter

    file = io.BytesIO()
    with xlsxwriter.Workbook(file, {"in_memory": True}) as book:  # temporary files would hold transcripts
        bold, wrapped = (
            book.add_format({"bold": True, "bottom": 1}),
            book.add_format({"text_wrap": True, "valign": "top"}),
        )
        for name, lines in sheets.items():
            page, widths = book.add_worksheet(name), dict[int, int]()
            for row, line in enumerate(lines):
                for column, cell in enumerate(line):
                    if type(cell) is str:
                        if len(cell) > _LONGEST_CELL or row >= _MOST_ROWS:
                            raise FileError(
                                path, "this is more than a sheet or a cell can hold; export as TSV", f"row {row + 1}"
                            )
                        # The library would take text of this shape for its own markup.
                        if cell.startswith("<r>") and cell.endswith("</r>"):
                            page.write_rich_string(row, column, cell[:1], cell[1:2], cell[2:])
                        elif cell:
                            page.write_string(row, column, cell)
                        if row < 200:
                            widths[column] = max(widths.get(column, 0), _width(cell))
                    elif cell is not None:
                        page.write(row, column, cell)
                # LibreOffice fits no row to its wrapped text on opening, and would print the lines over each other.
                if (deep := max((_depth(cell) for cell in line if type(cell) is str), default=1)) > 1:
                    page.set_row(row, min(15 * deep, _TALLEST_ROW))
            for column, width in widths.items():
                page.set_column(column, column, min(width + 2, _WIDEST), wrapped)
            page.set_row(0, None, bold)
            page.freeze_panes(1, 0)
    return file.getvalue()


def _width(text: str) -> int:
    return len(text) * (1 if text.isascii() else 2)


def _depth(text: str) -> int:
    """About how many lines it wraps to."""
    return sum(_width(line) // _WIDEST + 1 for line in text.split("\n"))


def write(bitext: Bitext, path: Path) -> dict[Path, bytes]:
    return {path: workbook({"Alignment": sheet.lines(bitext)}, path)}


def write_glossary(pairs: Sequence[WordPair], path: Path) -> bytes:
    return workbook({"Glossary": sheet.glossary_lines(pairs)}, path)
