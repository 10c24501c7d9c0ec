"""The report as a file. Names and other text stay text in each format."""

import io
from collections.abc import Callable
from pathlib import Path

import jinja2
import pandas as pd

from hubalign import RESOURCES
from hubalign.model import FileError
from hubalign.report.tables import COLUMNS, SHARES, WORK, Report


def writer(path: Path) -> Callable[[Report], bytes]:
    writers = {".html": _html, ".xlsx": _xlsx, ".csv": _csv}
    if path.suffix.lower() not in writers:
        raise FileError(path, f"the name's ending picks the format, and must be one of {', '.join(writers)}")
    return writers[path.suffix.lower()]


def _html(report: Report) -> bytes:
    environment = jinja2.Environment(loader=jinja2.FileSystemLoader(RESOURCES), autoescape=True)
    environment.filters["figure"] = lambda value: "–" if pd.isna(value) else f"{value:,}"
    environment.filters["percent"] = lambda value: "–" if pd.isna(value) else f"{100 * value:.1f}"
    lines = {scope: report.effort[report.effort.scope == scope].to_dict("records") for scope in ("talk", "annotator")}
    return (
        environment.get_template("report.html")
        .render(report=report, lines=lines, total=report.effort.iloc[-1], columns=COLUMNS, shares=SHARES, work=WORK)
        .encode()
    )


def _xlsx(report: Report) -> bytes:
    file = io.BytesIO()
    notes = pd.DataFrame([*COLUMNS.items(), ("signature", report.signature)], columns=["column", "meaning"])
    with pd.ExcelWriter(file, engine="xlsxwriter") as workbook:
        bold = workbook.book.add_format({"bold": True})
        for name, table in (("Effort", report.effort), ("Log", report.log), ("Notes", notes)):
            sheet = workbook.book.add_worksheet(name)
            sheet.add_write_handler(str, lambda sheet, row, column, *rest: sheet.write_string(row, column, *rest))
            table.to_excel(workbook, sheet_name=name, index=False, freeze_panes=(1, 0))
            sheet.set_row(0, None, bold)
            sheet.autofit()
    return file.getvalue()


def _csv(report: Report) -> bytes:
    """The byte order mark makes Excel read UTF-8, and an apostrophe keeps it from running a name as a formula."""
    table = report.effort.assign(signature=report.signature)
    guarded = table.replace(r"^([=+\-@\t\r])", r"'\1", regex=True)
    return guarded.to_csv(index=False, lineterminator="\r\n").encode("utf-8-sig")
