"""Word documents: their tables if those hold most of the text, and otherwise their paragraphs."""

from collections.abc import Iterator

from hubalign.formats import archive, registry, xml
from hubalign.formats.document import Document
from hubalign.formats.input import InputFile
from hubalign.formats.tables import columns

# Deleted and moved text, readings over kanji, settings, and drawings with their text boxes.
_SKIPPED = {"del", "moveFrom", "rt", "pPr", "rPr", "drawing", "pict", "AlternateContent"}
_MARKS = {"tab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def read(file: InputFile) -> Document:
    parts = archive.members(file)
    name = next((name for name in parts if name.startswith("word/document")), None)
    if name is None or not parts[name]:
        raise file.error("this is not a Word document")
    root = xml.parse(file, "document", data=parts[name])
    paragraphs = [_text(each) for each in _inside(root, "p")]
    grids = [[_cells(row) for row in _inside(each, "tr")] for each in _inside(root, "tbl")]
    grids = [grid for grid in grids if any(len(row) > 1 for row in grid)]
    if 2 * sum(len(cell) for grid in grids for row in grid for cell in row) > sum(map(len, paragraphs)):
        # A table that goes on after a heading or a page break is one table. Others, such as a cover sheet, are apart.
        widths: dict[int, list[list[str]]] = {}
        for grid in grids:
            rows = widths.setdefault(max(map(len, grid)), [])
            rows += grid[1:] if rows and grid[0] == rows[0] else grid
        return columns.of_sheets({f"table {k}": rows for k, rows in enumerate(widths.values(), 1)}, file)
    text = InputFile(file.path)
    text.text = "\n".join(paragraphs)
    if not text.text.strip():
        raise file.error("the document has no text")
    return (registry.by_sign(text.text[:6000]) or registry.BY_KEY["text"]).code.read(text)


def _name(element: xml.Element) -> str:
    return str(element.tag).rpartition("}")[2]


def _inside(element: xml.Element, name: str) -> Iterator[xml.Element]:
    """The outermost elements of that name."""
    for child in element:
        if (own := _name(child)) == name:
            yield child
        elif own not in _SKIPPED and len(child):
            yield from _inside(child, name)


def _cells(row: xml.Element) -> list[str]:
    cells = []
    for cell in _inside(row, "tc"):
        span = cell.find("{*}tcPr/{*}gridSpan") if len(cell) > 1 else None
        width = "1" if span is None else next(iter(span.values()), "1")
        cells += ["\n".join(map(_text, _inside(cell, "p")))] + [""] * (int(width[:2]) - 1 if width.isdecimal() else 0)
    return cells


def _text(element: xml.Element) -> str:
    parts = []
    for child in element:
        if (name := _name(child)) == "t":
            parts.append(child.text or "")
        elif name not in _SKIPPED:
            parts.append(_MARKS.get(name) or _text(child))
    return "".join(parts)
