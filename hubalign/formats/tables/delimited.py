"""Tables in text files: finding the separator, and telling a spreadsheet's quoting from quotations in the speech."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Sequence
from itertools import pairwise
from pathlib import Path
from typing import Any

from hubalign.formats.alignments import sheet
from hubalign.formats.document import Document
from hubalign.formats.input import LARGEST_FILE, InputFile
from hubalign.formats.tables import columns, headers, timecodes
from hubalign.model import AlignedBitext, WordPair, times

csv.field_size_limit(LARGEST_FILE)
_SEPARATORS = "\t;,|"
_FORMULA = re.compile(r"'*[=+\-@\t\r]")
_UNQUOTED_COMMA = re.compile(r'(?m)(?:^|\t)[^\t\n"]*[^\d\t\n"],[^\t\n"]*+(?:\t|$)')
_COUNTING = re.compile(r"\s*(?:(?:\d{1,4}[,;] ){2,}+|(?:\d+(?:\.\d+)?[,;] ){3,}+)(\D.*[.!?。！？…])[\"”’)]?\s*")
_SPACED = re.compile(r"\s*(?:(\w+) +)?([\d:.,]*\d) +([\d:.,]*\d) +(.+)")


def recognises(text: str) -> bool:
    """Whether text is a table. Prose has commas and indents too, so it needs tabs between cells, times or a header."""
    lines = _sample(text)
    if 2 * sum("\t" in line.strip() for line in lines) > len(lines):
        return True
    if 2 * sum(map(is_counting, lines)) > len(lines):
        return False
    separator = _separator(lines)
    rows = [_split(line, separator) for line in lines]
    return _has_columns_of_times(rows, separator) or _has_header(rows)


def is_counting(line: str) -> bool:
    """Whether a line is a sentence that opens with a list of numbers, as "10, 20, 30, and so it grew." does."""
    found = _COUNTING.fullmatch(line)
    if not found:
        return False
    numbers = [float(number) for number in re.split("[,;] ", line[: found.start(1)].strip(" ,;"))]
    steps = {round(later - earlier, 6) for earlier, later in pairwise(numbers)}
    return found[1][0].islower() or (len(numbers) > 2 and len(steps) == 1 and numbers[0] < numbers[1])


def read(file: InputFile) -> Document:
    """The tiers that the table's columns make."""
    text = file.text
    if declared := re.match(r'"?sep=(.)"?\n', text):  # Excel's way of naming it
        text = "\n" + text[declared.end() :]
    separator = declared[1] if declared and declared[1] in _SEPARATORS else _separator(_sample(text))
    if separator in ", " and not declared and not recognises(text):
        is_csv = file.path.suffix.lower() == ".csv"
        separator = "," if is_csv else "\t"  # perhaps one column of prose
    rows = _rows(text, separator)
    if sheet.header_row(rows) is not None or (rows and headers.are_languages(rows[0][1])):
        for _, cells in rows:
            if "\0'" in "\0" + "\0".join(cells):  # some cell starts with an apostrophe
                cells[:] = map(_unguarded, cells)
    return columns.document(rows, file)


def _has_columns_of_times(rows: Sequence[list[str]], separator: str) -> bool:
    """Speech counts too, as in "zones 1, 2, 3, and". Times keep to their columns, and grow from row to row."""
    values = [[times.parse(cell) for cell in row] if len(row) > 2 else [] for row in rows]
    counts = Counter(index for row in values for index, value in enumerate(row) if value is not None)
    numeric = sorted(index for index, count in counts.items() if 2 * count > len(rows))
    if len(numeric) < 2:
        return any(timecodes.likely_rate(row) for row in rows) and 2 * sum(len(row) > 2 for row in rows) > len(rows)
    timed = [
        row for row, own in zip(rows, values, strict=True) if len(row) > numeric[-1] and own[numeric[0]] is not None
    ]
    exact = 2 * sum(any(re.search(r"\d[.:]\d", row[index]) for index in numeric) for row in timed) > len(timed)
    like_prose = separator == " " or any(row[numeric[1]].startswith(" ") for row in timed)
    if len(timed) < 3:
        return (exact and (numeric[:2] == [0, 1] or not like_prose or len(timed) > 1)) or (
            not like_prose and numeric[0] == 0 and len(timed) > 1
        )
    starts = [times.parse(row[numeric[0]]) or 0 for row in timed]
    grows = 3 * sum(later > earlier for earlier, later in pairwise(starts)) >= 2 * (len(starts) - 1)
    return grows or (exact and not like_prose)


def _has_header(rows: Sequence[list[str]]) -> bool:
    """Whether a row near the top is all headings, and most rows under it have as many cells."""
    for index, row in enumerate(rows[:5]):
        below = rows[index + 1 :]
        if len(row) > 1 and _are_headings(row) and 2 * sum(len(each) >= len(row) for each in below) > len(below):
            return True
    return False


def _are_headings(cells: Sequence[str]) -> bool:
    """Two phrases with a space after the separator are prose, as in "Madam Speaker, next time"."""
    like_prose = len(cells) < 3 and cells[-1].startswith(" ") and any(len(cell.split()) > 1 for cell in cells)
    return not like_prose and all(map(headers.is_known, cells))


def _unguarded(cell: str) -> str:
    """Without the apostrophe that `to_bytes` puts before a formula."""
    return cell[1:] if cell[:1] == "'" and _FORMULA.match(cell) else cell


def _sample(text: str) -> list[str]:
    return [line for line in text[:60_000].split("\n")[:200] if line.strip('\t ,;"')]


def _separator(lines: Sequence[str]) -> str:
    """The one that gives the most lines the same number of cells. Decimal commas never outvote another."""
    for line in lines[:20]:
        for separator in "\t" if "\t" in line.strip() else _SEPARATORS:
            cells = [cell for cell in _split(line, separator) if cell.strip()]
            if len(cells) > 1 and (_are_headings(cells) or sheet.header_row([(1, cells)]) == 0):
                return separator
    shares = {}
    for separator in _SEPARATORS + " ":
        widths = Counter(len(_split(line, separator)) for line in lines)
        shares[separator] = max((count for width, count in widths.items() if width > 1), default=0) / max(len(lines), 1)
    best = max(shares.values())
    if shares["\t"] >= 0.5 or not best:
        return "\t"
    return next(separator for separator, share in shares.items() if share >= 0.75 * best)


def _split(line: str, separator: str) -> list[str]:
    """One line on its own. Marks that do not make proper quoting are text."""
    if separator == " ":
        found = _SPACED.fullmatch(line)
        return [cell for cell in found.groups() if cell is not None] if found else [line]
    if '"' in line:
        try:
            return next(csv.reader([line], delimiter=separator, strict=True, skipinitialspace=separator != "\t"))
        except csv.Error:
            pass
    return line.split(separator)


def _rows(text: str, separator: str) -> list[sheet.Row]:
    lines = text.split("\n")
    if separator == " " or '"' not in text:
        return [(number, _split(line, separator)) for number, line in enumerate(lines, 1)]
    bare = re.escape(separator)
    if re.fullmatch(rf'(?:(?: *+"(?:[^"]++|"")*+"|[^"{bare}\n]*+)(?:[{bare}\n]|\Z))*+', text):
        reader = csv.reader(io.StringIO(text), delimiter=separator)
        rows, number = [], 1
        for cells in reader:
            rows.append((number, cells))
            number = reader.line_num + 1
        if sheet.header_row(rows) is not None:
            return rows
        if (
            not _swallows_rows(rows, separator)
            and (separator != "\t" or _needs_quoting(text))
            and f'{separator} "' not in text
        ):
            return rows
    if separator == "\t":
        return [(number, [_unquoted(cell) for cell in line.split("\t")]) for number, line in enumerate(lines, 1)]
    return [(number, _split(line, separator)) for number, line in enumerate(lines, 1)]


def _unquoted(cell: str) -> str:
    """Among literal quotation marks, doubled ones still show a spreadsheet's quoting."""
    return cell[1:-1].replace('""', '"') if '""' in cell and re.fullmatch(r'"(?:[^"]++|"")*+"', cell) else cell


def _swallows_rows(rows: Sequence[sheet.Row], separator: str) -> bool:
    """A quotation that opens in one row and closes in a later one looks like a cell with line breaks."""
    for _, cells in rows:
        for cell in cells:
            for line in cell.split("\n")[1:] if "\n" in cell else ():
                parts = line.split(separator)
                if len(parts) > 1 and (separator == "\t" or sum(times.parse(part) is not None for part in parts) > 1):
                    return True
    return False


def _needs_quoting(text: str) -> bool:
    """With tabs, marks around a whole cell may be the speaker's. A program quotes every cell, or those that need it."""
    lines = _sample(text)
    if '""' in text or all('"' in line for line in lines[1:]):
        return True
    quoted = re.findall(r'"([^"]*)"', text)
    return all("\n" in cell or "," in cell for cell in quoted) and not _UNQUOTED_COMMA.search(text)


def to_bytes(lines: Iterable[Sequence[Any]], separator: str = ",") -> bytes:
    """A table's file. A byte order mark makes Excel read UTF-8, and an apostrophe keeps text from being a formula."""
    text = io.StringIO()
    csv.writer(text, delimiter=separator, lineterminator="\r\n").writerows(map(_guarded, lines))
    return text.getvalue().encode("utf-8-sig")


def _guarded(line: Sequence[Any]) -> Sequence[Any]:
    for cell in filter(None, line):
        if type(cell) is str and cell[0] in "'=+-@\t\r":  # few lines need to be copied
            return [f"'{each}" if type(each) is str and _FORMULA.match(each) else each for each in line]
    return line


def write(bitext: AlignedBitext, path: Path) -> dict[Path, bytes]:
    """An alignment as a table."""
    return {path: to_bytes(sheet.lines(bitext), _for_ending(path))}


def write_glossary(pairs: Sequence[WordPair], path: Path) -> bytes:
    """Word pairs as a table, with a column for each language."""
    return to_bytes(sheet.glossary_lines(pairs), _for_ending(path))


def _for_ending(path: Path) -> str:
    return "," if path.suffix.lower() == ".csv" else "\t"
