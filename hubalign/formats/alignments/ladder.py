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
    """The last rung may be left out, or lie one past the end."""
    if not (-1 <= sources - rungs[-1][0] <= 10 and -1 <= targets - rungs[-1][1] <= 10):
        raise FileError(
            path,
            "the ladder ends at lines {} and {}, but the texts have {} and {}".format(*rungs[-1], sources, targets),
        )
    cuts = [(0, 0), *((min(i, sources), min(j, targets)) for i, j in rungs), (sources, targets)]
    return chain((c - a, d - b) for (a, b), (c, d) in pairwise(cuts))


def with_texts(document: Document, path: Path, texts: Sequence[InputFile]) -> Document:
    """Blank lines and paragraph marks count as lines, but are not sentences."""
    if len(texts) != 2:
        raise FileError(path, "a ladder holds no text; name its two texts with --texts SOURCE TARGET")
    lines = [each.text.rstrip("\n").split("\n") for each in texts]
    laid, tiers = links(document.rungs, len(lines[0]), len(lines[1]), path), []
    for side in Side:
        held = [
            (row, k)
            for row, link in enumerate(laid)
            for k in link.on(side)
            if lines[side][k].strip() not in ("", "<p>")
        ]
        units = [Unit(str(k + 1), lines[side][k].strip()) for _, k in held]
        tiers.append(Tier(side.name.lower(), units, side=side, rows=[row for row, _ in held]))
    return Document(tiers)
