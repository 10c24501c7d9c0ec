"""ELITR's timed transcripts. `P start end text` lines grow word by word until a `C` line completes the sentence."""

import re

from hubalign.formats import time_repair
from hubalign.formats.document import Document, Tier
from hubalign.formats.input import InputFile
from hubalign.model import Unit

_LINE = re.compile(r"\s*([PC])\s+(\d{1,9}(?:\.\d*)?)\s+(\d{1,9}(?:\.\d*)?)(?:\s+(.*))?")
_PER_SECOND = 100


def read(file: InputFile) -> Document:
    """The complete lines, and a last partial one that nothing completes."""
    units, places = [], []
    lines = [(number, line) for number, line in enumerate(file.text.split("\n"), 1) if line.strip()]
    for number, line in lines:
        if not (found := _LINE.fullmatch(line)):
            raise file.error("a line of an ELITR transcript must be P or C, two times and the text", number)
        state, start, end, text = found.groups("")
        if state == "C" or number == lines[-1][0]:
            units.append(Unit(str(number), text.strip(), float(start) / _PER_SECOND, float(end) / _PER_SECOND))
            places.append(number)
    return Document([Tier("text", time_repair.repaired(units, places, file))])
