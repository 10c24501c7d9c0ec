"""The report as a file. Names and other text stay text in each format."""

from collections.abc import Callable
from pathlib import Path

from hubalign.formats.tables import delimited, xlsx
from hubalign.model import FileError, HubalignError
from hubalign.report import frames
from hubalign.report.builder import Report
from hubalign.report.columns import TABLES


def encoder(path: Path, table: str) -> Callable[[Report], bytes]:
    """What turns a report into the bytes of that file. A bad ending or table is refused before any counting."""
    encoders: dict[str, Callable[[Report], bytes]] = {
        ".html": _html,
        ".xlsx": lambda report: _xlsx(report, path),
        ".csv": lambda report: _csv(report, table),
    }
    if path.suffix.lower() not in encoders:
        raise FileError(path, f"the name's ending picks the format, and must be one of {', '.join(encoders)}")
    if table not in TABLES:
        raise HubalignError(f"There is no table {table!r}. The tables are {', '.join(TABLES)}.")
    return encoders[path.suffix.lower()]


def _html(report: Report) -> bytes:
    from hubalign.report import page  # only this format waits for matplotlib

    return page.standalone(report).encode()


def _csv(report: Report, table: str) -> bytes:
    return delimited.to_bytes(frames.cells(report.tables[table].assign(signature=report.signature)))


def _xlsx(report: Report, path: Path) -> bytes:
    notes: list[list[object]] = [
        ["column", "meaning", "table"],
        ["signature", report.signature, "all"],
        ["shares", "They run from 0 to 1 here. Lags are in seconds. An empty cell is unknown or undefined.", "all"],
    ]
    for table, columns in TABLES.items():
        notes += [[name, column.meaning or column.heading, table] for name, column in columns.items()]
    sheets = {table.capitalize(): frames.cells(frame) for table, frame in report.tables.items()}
    return xlsx.workbook(sheets | {"Notes": notes}, path)
