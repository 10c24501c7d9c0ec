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
from hubalign.storage.project import Project

if TYPE_CHECKING:
    import pandas as pd

    from hubalign.report.builder import Report


def read_tables(
    project: Path | str, since: date | None = None, until: date | None = None, progress: Progress = no_progress
) -> "dict[str, pd.DataFrame]":
    """By the names in `columns.TABLES`. Both dates are included, and days are those of the local time zone."""
    return _built(project, since, until, progress).tables


def read_log(project: Path | str, progress: Progress = no_progress) -> "pd.DataFrame":
    """Every entry once, talk by talk and oldest first."""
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
) -> None:
    """The output's ending picks the format. A CSV file holds one table."""
    from hubalign.report import writer

    encode = writer.writer(Path(output), table)
    write_bytes(Path(output), encode(_built(project, since, until, progress)))


def export_log(project: Path | str, output: Path | str, progress: Progress = no_progress) -> None:
    from hubalign.formats.tables import delimited
    from hubalign.report import edit_log

    if Path(output).suffix.lower() != ".csv":
        raise FileError(Path(output), "the log is written as CSV, so the name must end in .csv")
    with Project(project) as opened:
        write_bytes(Path(output), delimited.to_bytes([edit_log.HEADER, *edit_log.lines(opened, progress)]))


def preview(
    project: Path | str, since: date | None = None, until: date | None = None, progress: Progress = no_progress
) -> tuple[str, dict[str, bytes]]:
    """The report in the HTML that Qt's text widgets know, and its figures as PNG by the names that it gives them."""
    from hubalign.report import page

    return page.plain(_built(project, since, until, progress))


def compare_aligners(
    project: Path | str, others: Mapping[str, Path] = {}, progress: Progress = no_progress
) -> list[list[str]]:
    """A header, then a line for each built-in method and for each other tool's file or folder."""
    from hubalign.report import aligners
    from hubalign.services import comparison

    return aligners.to_cells(
        aligners.table(comparison.scores(comparison.references(Path(project)), others, progress=progress))
    )


def _built(project: Path | str, since: date | None, until: date | None, progress: Progress) -> "Report":
    from hubalign.report.builder import build

    with Project(project) as opened:
        return build(opened, Period(since, until), progress)
