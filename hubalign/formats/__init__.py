"""Reading and writing files. Each format is one module, listed in `registry`."""

from hubalign.formats.glossary import read_glossary, write_glossary
from hubalign.formats.input import ReadWarning
from hubalign.formats.reader import ReadOptions, read_aligned, read_bitext, read_document, read_pair, read_transcript
from hubalign.formats.writer import ExportOptions, write_bitext

__all__ = [
    "ExportOptions",
    "ReadOptions",
    "ReadWarning",
    "read_aligned",
    "read_bitext",
    "read_document",
    "read_glossary",
    "read_pair",
    "read_transcript",
    "write_bitext",
    "write_glossary",
]
