"""Reading and writing files. Each format is one module, listed in `table`."""

from hubalign.formats.glossaries import read_glossary, write_glossary
from hubalign.formats.reading import Choice, read_bitext, read_document, read_pair, read_transcript
from hubalign.formats.writing import Export, write_bitext

__all__ = [
    "Choice",
    "Export",
    "read_bitext",
    "read_document",
    "read_glossary",
    "read_pair",
    "read_transcript",
    "write_bitext",
    "write_glossary",
]
