"""Lists of words, sentences or pairs of them, one a line and with no header."""

from pathlib import Path

from hubalign.formats.files import Input
from hubalign.model import FileError


def lines(path: Path) -> list[str]:
    return [line.strip() for line in Input(path).text.split("\n") if line.strip()]


def pairs(path: Path) -> list[tuple[str, str]]:
    found = []
    for number, line in enumerate(Input(path).text.split("\n"), 1):
        cells = [cell.strip() for cell in line.split("\t")]
        if not any(cells):
            continue
        if len(cells) < 2 or any(cells[2:]):
            raise FileError(path, "a line must hold a source, a tab and a target", f"line {number}")
        found.append((cells[0], cells[1]))
    return found
