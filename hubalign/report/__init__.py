"""The effort report, the raw log and the comparison of aligners. docs/effort.md defines every count.

Importing this module must not wait for pandas, so each function imports what it needs.
"""

from collections.abc import Mapping
from datetime import date
from pathlib import Path
from typing import TYPE_CHECKING

from hubalign.formats.output import write_bytes
from hubalign.model import FileError, Progress, no_progress
from hubalign.report.period import Period
from hubalign.storage import settings
from hubalign.storage.project import Project

if TYPE_CHECKING:
    import pandas as pd


def read_tables(
    project: Path | str,
    since: date | None = None,
    until: date | None = None,
    progress: Progress = no_progress,
    *,
    idle_seconds: float | None = None,
) -> "dict[str, pd.DataFrame]":
    """The report's tables, by the names in `columns.TABLES`.

    Both dates are included, and days are those of the local time zone. `idle_seconds` is how much of a gap between
    signs of work counts, in place of the project's own limit.
    """
    from hubalign.report.builder import build

    with Project(project) as opened:
        return build(opened, Period(since, until), idle_seconds, progress).tables


def read_log(project: Path | str, progress: Progress = no_progress) -> "pd.DataFrame":
    """The raw log: every entry once, talk by talk and oldest first."""
    from hubalign.report import edit_log

    with Project(project) as opened:
        return edit_log.frame(opened, progress)


def export_report(
    project: Path | str,
    output: Path | str,
    since: date | None = None,
    until: date | None = None,
    progress: Progress = no_progress,
    table: str = "effort",
    *,
    idle_seconds: float | None = None,
) -> None:
    """Write the report in the format of the output's ending. A CSV file holds one table."""
    from hubalign.report import writer
    from hubalign.report.builder import build

    encode = writer.encoder(Path(output), table)
    with Project(project) as opened:
        report, inputs = build(opened, Period(since, until), idle_seconds, progress), settings.source_files(opened)
    write_bytes(Path(output), encode(report), inputs)


def export_log(project: Path | str, output: Path | str, progress: Progress = no_progress) -> None:
    """Write the raw log as CSV."""
    from hubalign.formats.tables import delimited
    from hubalign.report import edit_log

    if Path(output).suffix.lower() != ".csv":
        raise FileError(Path(output), "the log is written as CSV, so the name must end in .csv")
    with Project(project) as opened:
        data = delimited.to_bytes([edit_log.HEADER, *edit_log.lines(opened, progress)])
        write_bytes(Path(output), data, settings.source_files(opened))


def preview(
    project: Path | str, since: date | None = None, until: date | None = None, progress: Progress = no_progress
) -> tuple[str, dict[str, bytes]]:
    """The report in the HTML that Qt's text widgets know, and its figures as PNG by the names that it gives them."""
    from hubalign.report import page
    from hubalign.report.builder import build

    with Project(project) as opened:
        report = build(opened, Period(since, until), progress=progress)
    return page.for_window(report)


def compare_aligners(
    project: Path | str, others: Mapping[str, Path] = {}, progress: Progress = no_progress
) -> list[list[str]]:
    """The comparison as text: a header, then a line for each built-in method and each other tool's file or folder."""
    from hubalign.report import aligners
    from hubalign.services import comparison

    scores = comparison.scores(comparison.references(Path(project)), others, progress=progress)
    return aligners.to_cells(aligners.table(scores))
