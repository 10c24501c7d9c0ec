"""CIAIR transcripts: a header such as `0003 - 00:13:680-00:15:019 I:`, then that unit's text."""

import re
import unicodedata

from hubalign.formats.document import Document, Tier
from hubalign.formats.input import InputFile
from hubalign.model import Side, Unit
from hubalign.text.cutting import UnitKind

_TIME = r"(\d{1,4}):(\d\d)[:.](\d{3})"
_HEADER = re.compile(rf"^[^\S\n]*(\d+)\s*-\s*{_TIME}\s*-\s*{_TIME}\s+([A-Za-z]\w*):", re.MULTILINE)
_SIDES = {"N": Side.SOURCE, "I": Side.TARGET}
_LIKE_A_HEADER = re.compile(r"\d{4,}\s+-\s+\d+:")


def read(file: InputFile) -> Document:
    roles: dict[str, list[tuple[str, list[str], float, float]]] = {}
    body: list[str] = []  # until the first header this collects a title, which is dropped
    coming = ""
    lines = file.text.split("\n")
    for number, line in enumerate(lines, 1):
        narrow = unicodedata.normalize("NFKC", line).strip()
        if header := _HEADER.match(narrow):
            start, end = (_seconds(*header.group(first, first + 1, first + 2)) for first in (2, 5))
            if end < start:
                raise file.error("the unit ends before it starts", number)
            body = [line.strip()[header.end() :]]
            roles.setdefault(header.group(8).upper(), []).append((header.group(1), body, start, end))
            coming = f"{int(header.group(1)) + 1:04} - 00:"
        elif _LIKE_A_HEADER.match(narrow) or (number == len(lines) and narrow and coming.startswith(narrow[:7])):
            raise file.error(f"the unit header {narrow[:40]!r} is broken or cut off", number)
        else:
            body.append(line)
    # The corpus timed a talk's recordings together, so its files share a clock.
    tiers = {role: [Unit(id_, _joined(said), a, b, role) for id_, said, a, b in units] for role, units in roles.items()}
    return Document(
        [Tier(role, units, UnitKind.MARKED, side=_SIDES.get(role), clock="CIAIR") for role, units in tiers.items()]
    )


def _joined(lines: list[str]) -> str:
    return " ".join(" ".join(lines).split())


def _seconds(minutes: str, seconds: str, milliseconds: str) -> float:
    return (int(minutes) * 60_000 + int(seconds) * 1000 + int(milliseconds)) / 1000
