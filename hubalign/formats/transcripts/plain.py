"""Plain text: running, or a sentence a line. Tables are saved as .txt too."""

import re

from hubalign.formats.document import Document, Tier
from hubalign.formats.input import InputFile
from hubalign.formats.tables import delimited
from hubalign.model import Unit
from hubalign.text.cutting import UnitKind


def read(file: InputFile) -> Document:
    if re.match(r"\s*<(?:\?xml|!doctype|html)\b", file.text, re.IGNORECASE):
        raise file.error("this is XML or HTML of a kind that cannot be read")
    if delimited.recognises(file.text):
        return delimited.read(file)
    lines = file.text.rstrip().split("\n")
    return Document([Tier("text", [Unit(str(k), line.strip()) for k, line in enumerate(lines, 1)], UnitKind.LINES)])
