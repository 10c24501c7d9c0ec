"""What `hunalign -text` prints: a table of source, target and score, with ` ~~~ ` between a row's sentences."""

import re
from collections.abc import Sequence

from hubalign.formats.alignments.sheet import Row
from hubalign.formats.document import Document, Tier
from hubalign.formats.input import InputFile
from hubalign.model import Side, Unit, times

_BETWEEN, _PARAGRAPH = re.compile(r"(?<!\S)~~~(?!\S)"), "<p>"
_HIGHEST_SCORE = 3  # scores lie about 0 to 2, and the times of a talk go higher


def recognises(rows: Sequence[Row]) -> bool:
    """Whether the rows are two texts and a number, and that number is a score, not a time."""
    sample = [cells for _, cells in rows[:200] if len(cells) > 1]
    if not sample or any(len(cells) != 3 for cells in sample):
        return False
    texts = [text for source, target, _ in sample for text in (source, target) if text]
    scores = [score for *_, cell in sample if (score := times.parse(cell)) is not None]
    if 2 * len(scores) <= len(sample) or 4 * sum(times.parse(text) is not None for text in texts) >= len(texts):
        return False
    if any(text == _PARAGRAPH or _BETWEEN.search(text) for text in texts):
        return True
    sources = [source for source, _, _ in sample if source]
    low = len(scores) == len(sample) and 2 * sum(score < _HIGHEST_SCORE for score in scores) > len(scores)
    return low and 2 * len(set(sources)) > len(sources) and (scores != sorted(scores) or max(scores) < 2)


def read(rows: Sequence[Row], file: InputFile, place: str) -> Document:
    """The rows, without their scores, which are not probabilities, and without paragraph marks."""
    units: tuple[list[Unit], list[Unit]] = [], []
    lines: tuple[list[int], list[int]] = [], []
    for number, cells in rows:
        if len(cells) > 3:
            raise file.error("a row must be a source, a target and a score", f"{place} {number}")
        if len(cells) < 3:
            file.warn(f"this is not a row of the alignment, and was left out: {cells[0][:40]!r}", f"{place} {number}")
            continue
        for side in Side:
            for sentence in map(str.strip, _BETWEEN.split(cells[side])):
                if sentence not in ("", _PARAGRAPH):
                    units[side].append(Unit(str(len(units[side]) + 1), sentence))
                    lines[side].append(number)
    return Document([Tier(f"column {side + 1}", units[side], rows=lines[side]) for side in Side])
