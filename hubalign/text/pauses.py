"""Sentence ends that only pauses show."""

from collections.abc import Sequence
from itertools import pairwise

from hubalign.languages import Language
from hubalign.model import Unit

_PAUSE = 0.6  # seconds
_LONGEST = 15  # seconds; a longer stretch is cut at its clearest pause
_SUBTITLE_LENGTH = 15  # characters; shorter units are words or phrases


def ends(units: Sequence[Unit], language: Language) -> list[int]:
    """The places of the units that start a sentence, after the first."""
    long_units = sum(len(unit.text) for unit in units) > _SUBTITLE_LENGTH * len(units)
    if long_units and all(before.end == after.start for before, after in pairwise(units)):
        return list(range(1, len(units)))  # subtitles that follow on without a gap say nothing of pauses
    gaps = [_gap(before, after, language) for before, after in pairwise(units)]
    found = [place for place, gap in enumerate(gaps, 1) if gap >= _PAUSE - 1e-6]
    for first, stop in pairwise([0, *found, len(units)]):
        start = first
        for last in range(first + 1, stop):
            if (units[last].end or 0) - (units[start].start or 0) > _LONGEST:
                after_first_quarter = range(start + (last - start + 3) // 4, last + 1)
                start = max(after_first_quarter, key=lambda place: (gaps[place - 1], place))
                found.append(start)
    return sorted(found)


def _gap(before: Unit, after: Unit, language: Language) -> float:
    if before.end is None or after.start is None:
        return _PAUSE
    return after.start - before.end + language.finality(before.text.rstrip()[-12:])
