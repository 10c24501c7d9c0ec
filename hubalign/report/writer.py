"""The report as a file. Names and other text stay text in each format."""

from collections.abc import Callable
from pathlib import Path

from hubalign.formats.tables import delimited, xlsx
from hubalign.model import FileError, HubalignError
from hubalign.report import frames
from hubalign.report.builder import Report
from hubalign.report.columns import COLUMNS, TABLES


def writer(path: Path, table: str) -> Callable[[Report], bytes]:
    writers: dict[str, Callable[[Report], bytes]] = {
        ".html": _html,
        ".xlsx": lambda report: _xlsx(report, path),
        ".csv": lambda report: delimited.to_bytes(
            frames.cells(report.tables[table].assign(signature=report.signature))
        ),
    }
    if path.suffix.lower() not in writers:
        raise FileError(path, f"the name's ending picks the format, and must be one of {', '.join(writers)}")
    if table not in TABLES:
        raise HubalignError(f"There is no table {table!r}. The tables are {', '.join(TABLES)}.")
    return writers[path.suffix.lower()]


def _html(report: Report) -> bytes:
    from hubalign.report import page  # only this format waits for matplotlib

    return page.whole(report).encode()


def _xlsx(report: Report, path: Path) -> bytes:
    notes: list[list[object]] = [["column", "meaning"], ["signature", report.signature]]
    notes += [
        [
            "shares",
            "They run from 0 to 1 here. Lags are in seconds. An empty cell is unknown or undefined.",
        ]
    ]
    notes += [[name, x.meaning or x.heading] for name, x in COLUMNS.items() if x.meaning or x.heading.lower() != name]
    return xlsx.workbook(
        {name.capitalize(): frames.cells(report.tables[name]) for name in TABLES} | {"Notes": notes}, path
    )
