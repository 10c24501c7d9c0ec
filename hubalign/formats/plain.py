"""Plain text: running, or a sentence a line."""

from pathlib import Path

from hubalign.formats.tier import Tier
from hubalign.model import Unit
from hubalign.text.cutting import Units


def tiers(text: str, _path: Path) -> list[Tier]:
    lines = text.rstrip().split("\n")
    return [Tier("text", [Unit(str(number), line.strip()) for number, line in enumerate(lines, 1)], Units.LINES)]
