"""hunalign's ladders. Each rung says how many lines of the two texts come before a cut."""

import re
from collections.abc import Sequence
from itertools import pairwise
from pathlib import Path

from hubalign.formats.document import Document, Tier
from hubalign.formats.input import InputFile
from hubalign.model import FileError, Link, Side, Unit, chain

_RUNG = re.compile(r"\s*(\d{1,9})\s+(\d{1,9})(?:\s+[-+.,\w]+)?\s*")


def read(file: InputFile) -> Document:
    """The rungs, which `with_texts` makes a talk of."""
    rungs, units = list[tuple[int, int]](), []
    for number, line in enumerate(file.text.split("\n"), 1):
        if not line.strip():
            continue
        if not (found := _RUNG.fullmatch(line)):
            raise file.error("a rung must be two line numbers, and perhaps a score", number)
        rung = int(found[1]), int(found[2])
        if rungs and (rung[0] < rungs[-1][0] or rung[1] < rungs[-1][1]):
            raise file.error("the rung lies above the one before it", number)
        rungs.append(rung)
        units.append(Unit(str(number), f"{rung[0]} {rung[1]}"))
    return Document([Tier("rungs", units, secondary=True)], rungs=rungs)


def links(rungs: Sequence[tuple[int, int]], sources: int, targets: int, path: Path) -> list[Link]:
    """The links between texts of that many lines. The last rung may be left out, or lie one past the end."""
    last_source, last_target = rungs[-1]
    if not (-1 <= sources - last_source <= 10 and -1 <= targets - last_target <= 10):
        cause = f"the ladder ends at lines {last_source} and {last_target}, but the texts have {sources} and {targets}"
        raise FileError(path, cause)
    source_cuts = [0, *(min(source, sources) for source, _ in rungs), sources]
    target_cuts = [0, *(min(target, targets) for _, target in rungs), targets]
    return chain(zip(_sizes(source_cuts), _sizes(target_cuts), strict=True))


def _sizes(cuts: Sequence[int]) -> list[int]:
    return [stop - start for start, stop in pairwise(cuts)]


def with_texts(document: Document, path: Path, texts: Sequence[InputFile]) -> Document:
    """A ladder's rows with their texts. Blank lines and paragraph marks count as lines, but are not sentences."""
    if len(texts) != 2:
        raise FileError(path, "a ladder holds no text; name its two texts with --texts SOURCE TARGET")
    lines = [each.text.rstrip("\n").split("\n") for each in texts]
    laid, tiers = links(document.rungs, len(lines[0]), len(lines[1]), path), []
    for side in Side:
        units, rows = [], []
        for row, link in enumerate(laid):
            for index in link.on(side):
                if (text := lines[side][index].strip()) not in ("", "<p>"):
                    units.append(Unit(str(index + 1), text))
                    rows.append(row)
        tiers.append(Tier(side.name.lower(), units, side=side, rows=rows))
    return Document(tiers)
