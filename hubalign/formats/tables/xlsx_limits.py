"""How much memory a workbook would take, found before the library that reads it asks for that memory."""

import re
from collections import Counter

from hubalign.formats.archive import Archive
from hubalign.formats.input import InputFile

MOST_CELLS = 10_000_000
"""In the rectangles that the sheets use. Each takes 50 bytes even if it is empty."""
MOST_FILLED_CELLS = 3_000_000
MOST_TEXT = 128 * 2**20
"""Bytes. A text that is stored once may stand in any number of cells, and each gets a copy."""

_NARROW = 26  # columns, within which a sheet's width is not sought
# Formatting alone makes no cell, so these match only those that are not closed at once.
_FAR_CELL = re.compile(rb"""r=["']([A-Z]{2,9}|[A-Z](?=\d{7}))(\d{1,12})["'][^<>/]*>""")
_ANY_CELL = re.compile(rb"""r=["'][A-Z]+(\d{1,12})["'][^<>/]*>""")
_SHARED_TEXTS = re.compile(rb"<(?:\w+:)?sst[\s>]")
_SHARED_TEXT = re.compile(rb"<(?:\w+:)?si[\s/>]")
_SHARED_TEXT_USE = re.compile(rb"""t=["']s["'][^<>]*>\s*<(?:\w+:)?v>\s*(\d{1,9})""")


def check(file: InputFile) -> None:
    """Refuse a workbook that is past a limit."""
    archive = Archive(file)
    sheets, lengths = [], []
    for name in archive.names:  # a part may have any name, so it is told by its content
        part = archive.read(name)
        if b"sheetData" in part or ("worksheets/" in name and name.endswith(".xml")):
            sheets.append(name)
        if _SHARED_TEXTS.search(part, 0, 2000):
            lengths = _shared_text_lengths(part, file)
    if not sheets:
        raise file.error("this is not an .xlsx workbook; save it as one")
    longest = max(lengths, default=0)
    area = filled = text = 0
    for name in sheets:
        part = archive.read(name)
        cells = part.count(b"c>")
        if (filled := filled + cells) > MOST_FILLED_CELLS:
            raise file.error(f"the workbook has more than the limit of {MOST_FILLED_CELLS:,} filled cells; split it")
        if (area := area + _area(part, cells)) > MOST_CELLS:
            raise file.error(
                f"the sheets span more than the limit of {MOST_CELLS:,} cells; delete far rows and columns"
            )
        most_text = longest * (part.count(b'"s"') + part.count(b"'s'"))
        text += most_text if most_text < MOST_TEXT / len(sheets) else _shared_text_in(part, lengths)
        if text > MOST_TEXT:
            raise file.error(f"the cells hold more than the limit of {MOST_TEXT // 2**20} MB of text; split the file")


def _shared_text_lengths(part: bytes, file: InputFile) -> list[int]:
    _, *texts = _SHARED_TEXT.split(part, MOST_FILLED_CELLS + 1)
    if len(texts) > MOST_FILLED_CELLS:
        raise file.error(f"the workbook has more than the limit of {MOST_FILLED_CELLS:,} texts; split it")
    return list(map(len, texts))


def _shared_text_in(part: bytes, lengths: list[int]) -> int:
    uses = Counter(map(int, _SHARED_TEXT_USE.findall(part)))
    return sum(lengths[index] * count for index, count in uses.items() if index < len(lengths))


def _area(part: bytes, cells: int) -> int:
    width, height = _NARROW, part.count(b"row>")
    if far := _FAR_CELL.findall(part):
        width = max(width, *map(_column_number, {letters for letters, _ in far}))
        height = max(height, *(int(digits) for _, digits in far))
    if part.count(b"r=") < cells:  # cells that do not say where they are follow each other
        width = max(width, *(row.count(b"<c") + row.count(b":c") for row in part.split(b"row>", MOST_CELLS // _NARROW)))
    last_rows = map(int, _ANY_CELL.findall(part[-100_000:]))
    return width * max([height, *last_rows])


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))
