"""Plain text: running, or a sentence a line. Tables are saved as .txt too."""

import re

from hubalign.formats import delimited
from hubalign.formats.document import Document, Tier
from hubalign.formats.files import Input
from hubalign.model import Unit
from hubalign.text.cutting import Units


def read(file: Input) -> Document:
    if re.match(r"\s*<(?:\?xml|!doctype|html)\b", file.text, re.IGNORECASE):
        raise file.error("this is XML or HTML of a kind that cannot be read")
    if delimited.recognises(file.text):
        return delimited.read(file)
    lines = file.text.rstrip().split("\n")
    return Document([Tier("text", [Unit(str(k), line.strip()) for k, line in enumerate(lines, 1)], Units.LINES)])
