"""What `hunalign -text` prints: source, target and score between tabs, with ` ~~~ ` between a row's sentences."""

import re

from hubalign.formats.document import Document, Tier
from hubalign.formats.input import InputFile
from hubalign.model import Side, Unit, times

_ROW = re.compile(r"([^\t]*)\t([^\t]*)\t *(-?(?:\d+(?:\.\d+)?(?:e[-+]?\d+)?|nan|inf))\s*")
_BETWEEN, _PARAGRAPH = re.compile(r"(?<!\S)~~~(?!\S)"), "<p>"
_HIGHEST_SCORE = 3  # scores lie about 0 to 2, and the times of a talk go higher


def recognises(text: str) -> bool:
    """Whether every line is two texts and a number, and that number is a score, not a time."""
    lines = [line for line in text[:60_000].split("\n")[:200] if line.strip()]
    lines = lines[:-1] if len(text) > 60_000 else lines
    rows = [found.groups() for found in map(_ROW.fullmatch, lines) if found]
    if not rows or len(rows) < len(lines):
        return False
    cells = [cell.strip() for source, target, _ in rows for cell in (source, target) if cell.strip()]
    if any(cell == _PARAGRAPH or _BETWEEN.search(cell) for cell in cells):
        return True
    wordy = 4 * sum(times.parse(cell) is not None for cell in cells) < len(cells)
    sources, scores = [source for source, _, _ in rows if source], [float(score) for _, _, score in rows]
    low = 2 * sum(score < _HIGHEST_SCORE for score in scores) > len(scores)
    return wordy and low and 2 * len(set(sources)) > len(sources) and (scores != sorted(scores) or max(scores) < 2)


def read(file: InputFile) -> Document:
    """The rows, without their scores, which are not probabilities, and without paragraph marks."""
    units: tuple[list[Unit], list[Unit]] = [], []
    rows: tuple[list[int], list[int]] = [], []
    for number, line in enumerate(file.text.split("\n"), 1):
        if not line.strip():
            continue
        if not (found := _ROW.fullmatch(line)):
            raise file.error("a row must be a source, a target and a score, with tabs between them", number)
        for side in Side:
            for sentence in map(str.strip, _BETWEEN.split(found[side + 1])):
                if sentence not in ("", _PARAGRAPH):
                    units[side].append(Unit(str(len(units[side]) + 1), sentence))
                    rows[side].append(number)
    return Document([Tier(f"column {side + 1}", units[side], rows=rows[side]) for side in Side])
