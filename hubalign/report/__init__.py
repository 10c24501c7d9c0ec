"""The effort report: pandas tables, and the HTML, XLSX and CSV files made of them."""

from hubalign.report.tables import Report, build
from hubalign.report.writing import write

__all__ = ["Report", "build", "write"]
