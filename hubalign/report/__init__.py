"""The effort report: pandas tables in `tables`, and the HTML, XLSX and CSV files made of them."""

from pathlib import Path

from hubalign.model import Progress, quiet
from hubalign.project import Project


def export_report(project: Path | str, output: Path | str, progress: Progress = quiet) -> None:
    """The output's ending picks the format."""
    # Imported here because the window imports this module, and must not wait for pandas.
    from hubalign.formats.files import write_bytes
    from hubalign.report import tables, writing

    encode = writing.writer(Path(output))
    with Project(project) as opened:
        write_bytes(Path(output), encode(tables.build(opened, progress)))
