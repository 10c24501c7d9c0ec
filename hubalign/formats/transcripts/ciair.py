"""CIAIR transcripts: a header such as `0003 - 00:13:680-00:15:019 I:`, then that unit's text."""

import re
import unicodedata
from collections import defaultdict
from typing import NamedTuple

from hubalign.formats import time_repair
from hubalign.formats.document import Document, Tier
from hubalign.formats.input import InputFile
from hubalign.model import Side, Unit
from hubalign.text.cutting import UnitKind

_TIME = r"(\d{1,4}):(\d\d)[:.](\d{3})"
_HEADER = re.compile(rf"(?P<id>\d{{1,9}})\s*-\s*{_TIME}\s*-\s*{_TIME}\s+(?P<role>[A-Za-z]\w*):")
_SIDES = {"N": Side.SOURCE, "I": Side.TARGET}
_LIKE_A_HEADER = re.compile(r"\d{4,}\s+-\s+\d+:")
_CLOCK = "CIAIR"  # the corpus timed a talk's recordings together, so its files share a clock


class _Entry(NamedTuple):
    line: int
    id: str
    start: float
    end: float
    body: list[str]


def read(file: InputFile) -> Document:
    """A tier for each role."""
    roles: dict[str, list[_Entry]] = defaultdict(list)
    title: list[str] = []
    body, next_header = title, ""
    lines = file.text.split("\n")
    for number, line in enumerate(lines, 1):
        narrow = unicodedata.normalize("NFKC", line).strip()
        if header := _HEADER.match(narrow):
            start, end = _seconds(*header.group(2, 3, 4)), _seconds(*header.group(5, 6, 7))
            body = [line.strip()[header.end() :]]
            roles[header["role"].upper()].append(_Entry(number, header["id"], start, end, body))
            next_header = f"{int(header['id']) + 1:04} - 00:"
        elif _LIKE_A_HEADER.match(narrow) or (number == len(lines) and narrow and next_header.startswith(narrow[:7])):
            raise file.error(f"the unit header {narrow[:40]!r} is broken or cut off", number)
        else:
            body.append(line)
    if left_out := _joined(title):
        file.warn(f"what stands before the first unit was left out: {left_out[:60]!r}", 1)
    tiers = []
    for role, entries in roles.items():
        units = [Unit(entry.id, _joined(entry.body), entry.start, entry.end, role) for entry in entries]
        units = time_repair.repaired(units, [entry.line for entry in entries], file)
        tiers.append(Tier(role, units, UnitKind.MARKED, side=_SIDES.get(role), clock=_CLOCK))
    return Document(tiers)


def _joined(lines: list[str]) -> str:
    return " ".join(" ".join(lines).split())


def _seconds(minutes: str, seconds: str, milliseconds: str) -> float:
    return (int(minutes) * 60_000 + int(seconds) * 1000 + int(milliseconds)) / 1000
