"""Sentence ends in speech that has no punctuation."""

import re
from collections.abc import Sequence
from itertools import pairwise

from hubalign.model import Unit

_PAUSE = 0.6  # seconds
_LONGEST = 15  # seconds; a longer stretch is cut at its clearest pause
_FINAL = re.compile(r"(?:[でま](?:す|した|せん|しょう)|ください)[かねよ]*$")
_UNFINISHED = re.compile(r"(?:[はがをにのてと、]|\b(?:the|an?|of|to|and|or|but|with|for|in))$", re.IGNORECASE)


def ends(units: Sequence[Unit]) -> list[int]:
    """The places of the units that start a sentence, after the first."""
    gaps = []
    for before, after in pairwise(units):
        if before.end is None or after.start is None:
            gaps.append(_PAUSE)
        else:
            tail = before.text.rstrip()[-12:]
            gaps.append(
                after.start - before.end + (0.5 if _FINAL.search(tail) else -0.35 if _UNFINISHED.search(tail) else 0)
            )
    if (
        len(units) > 1
        and sum(len(unit.text) for unit in units) > 15 * len(units)
        and all(a.end == b.start for a, b in pairwise(units))
    ):
        return list(range(1, len(units)))  # subtitles that follow on without a gap say nothing of pauses
    found = [k + 1 for k, gap in enumerate(gaps) if gap >= _PAUSE - 1e-6]
    for first, stop in pairwise([0, *found, len(units)]):
        start = first
        for k in range(first + 1, stop):
            if (units[k].end or 0) - (units[start].start or 0) > _LONGEST:
                start = max(range(start + (k - start + 3) // 4, k + 1), key=lambda at: (gaps[at - 1], at))
                found.append(start)
    return sorted(found)
