"""Word documents: their tables if those hold most of the text, and otherwise their paragraphs."""

from collections.abc import Sequence

from hubalign.formats import registry, xml
from hubalign.formats.archive import Archive
from hubalign.formats.document import Document
from hubalign.formats.input import InputFile
from hubalign.formats.tables import merged_cells
from hubalign.formats.tables.merged_cells import Grid
from hubalign.formats.transcripts.docx_text import WordText, outermost

MOST_LINES = 1_000_000  # paragraphs and cells
MOST_CHARACTERS = 30_000_000
_WIDEST_TABLE = 63  # columns, which is Word's own limit


def read(file: InputFile) -> Document:
    """The document as it reads with all tracked changes accepted."""
    body = _Body(file)
    tables = [table for table in body.tables if table.width > 1]
    in_tables = sum(len(cell) for table in tables for row in table.rows for cell in row)
    if 2 * in_tables > sum(map(len, body.paragraphs)):
        boxed = [cell for table in body.tables if table.width == 1 for row in table.rows for cell in row]
        if left_out := [text for text in (*body.outside_tables, *boxed) if text.strip()]:
            file.warn(f"only the tables were read; the text outside them was left out, such as {left_out[0][:40]!r}")
        return merged_cells.read(_joined(tables), file)
    inner = file.with_text("\n".join(body.paragraphs))
    if not inner.text.strip():
        raise file.error("the document has no text")
    return (registry.by_sign(inner.text[:6000]) or registry.BY_KEY["text"]).code.read(inner)


class _Body:
    """A document's paragraphs, which include those of its tables, and its tables."""

    def __init__(self, file: InputFile) -> None:
        self.paragraphs: list[str] = []
        self.outside_tables: list[str] = []
        self.tables = [Grid()]
        self._file, self._text = file, WordText()
        self._lines = self._characters = 0
        archive = Archive(file)
        part = next((name for name in archive.names if name.startswith("word/document")), None)
        if part is None:
            raise file.error("this is not a Word document")
        for element in xml.records(file, ["document"], ("p", "tr"), ["tbl"], archive.chunks(part)):
            if not _is_nested(element):
                self._add(element)
        self._add_paragraph(self._text.rest())
        for kind, example in self._text.left_out.items():
            file.warn(f"{kind} were left out, such as {example[:40]!r}")

    def _add(self, element: xml.Element) -> None:
        name = xml.local_name(element.tag)
        if name == "p":
            self._add_paragraph(self._text.paragraph(element))
        elif name == "tbl":
            self._add_paragraph(self._text.rest())
            self.tables.append(Grid())
        else:
            self._add_row(element, self.tables[-1])

    def _add_paragraph(self, text: str | None) -> None:
        if text is not None:
            self._count(1, text)
            self.paragraphs.append(text)
            self.outside_tables.append(text)

    def _add_row(self, row: xml.Element, table: Grid) -> None:
        settings = _settings(row, "trPr")
        if "del" in settings:
            return
        cells = [""] * _column_count(settings.get("gridBefore"), 0)
        for cell in outermost(row, "tc"):
            settings = _settings(cell, "tcPr")
            texts = [*map(self._text.paragraph, outermost(cell, "p")), self._text.rest()]
            paragraphs = [text for text in texts if text is not None]
            if settings.get("vMerge", "restart") != "restart" and table.rows:
                table.covered.add((len(table.rows), len(cells)))
            self.paragraphs += paragraphs
            cells.append("\n".join(paragraphs))
            width = max(_column_count(settings.get("gridSpan"), 1), 1)
            self._count(width, cells[-1])
            cells += [""] * (width - 1)
        if len(cells) > 2 * _WIDEST_TABLE:
            raise self._file.error("a table has more columns than Word allows", f"table row {len(table.rows) + 1}")
        self._count(max(table.width - len(cells), 0) + max(len(cells) - table.width, 0) * len(table.rows))
        table.append(cells)

    def _count(self, lines: int, text: str = "") -> None:
        self._lines += lines + text.count("\n")
        self._characters += len(text)
        if self._characters > MOST_CHARACTERS:
            raise self._file.error(f"the document has more than the limit of {MOST_CHARACTERS:,} characters; split it")
        if self._lines > MOST_LINES:
            raise self._file.error(f"the document has more than the limit of {MOST_LINES:,} lines and cells; split it")


def _is_nested(element: xml.Element) -> bool:
    """Whether it is read with a paragraph or a row around it, or is only a stand-in for older programs."""
    parent = element.getparent()
    while parent is not None and (name := xml.local_name(parent.tag)) != "body":
        if name in ("p", "tr", "Fallback"):
            return True
        parent = parent.getparent()
    return False


def _settings(element: xml.Element, holder: str) -> dict[str, str]:
    """A row's or a cell's settings, with the value of each."""
    return {
        xml.local_name(setting.tag): next(iter(setting.values()), "")
        for child in element[:2]
        if xml.local_name(child.tag) == holder
        for setting in child
    }


def _column_count(value: str | None, default: int) -> int:
    return min(int(value[:3]), _WIDEST_TABLE) if value and value.isdecimal() else default


def _joined(tables: Sequence[Grid]) -> dict[str, Grid]:
    """A table that goes on after a heading or a page break is one table. Others, such as a cover sheet, are apart."""
    by_width: dict[int, Grid] = {}
    for table in tables:
        whole = by_width.setdefault(table.width, Grid())
        repeated_header = 1 if whole.rows and table.rows[0] == whole.rows[0] else 0
        shift = len(whole.rows) - repeated_header
        whole.covered |= {(row + shift, column) for row, column in table.covered if row > repeated_header}
        for row in table.rows[repeated_header:]:
            whole.append(row)
    return {f"table {number}": table for number, table in enumerate(by_width.values(), 1)}
