"""Mending the times that a file has lost or has backwards, so that one slip does not cost the whole transcript."""

import re
from collections.abc import Sequence
from math import inf

from hubalign.formats.input import InputFile
from hubalign.model import Unit

_MISSING = re.compile(r"|-+|#?n/?a|null|none|undefined|[-\d:.,]*(?:(?:n?an|inf(?:inity)?)[\d:.,]*)+", re.IGNORECASE)
_SECONDS_A_LETTER = 0.1  # the pace that is assumed where no unit shows the speaker's
_PLACES_NAMED = 5


def is_missing(time: str) -> bool:
    """Whether a time is written as programs write none: blank, NA, NaN and the like."""
    return len(time) < 30 and bool(_MISSING.fullmatch(time))


def repaired(units: Sequence[Unit], places: Sequence[int | str], file: InputFile, place: str = "line") -> list[Unit]:
    """The units, with a time that is missing or backwards estimated from its neighbours, and a warning that says so.

    `places` says where in the file each unit stands, and `place` is the word before one that is a number.
    A unit with neither time stays untimed. Where few units have a start, or few an end, that is how the file is kept,
    and only backward times are mended.
    """
    mended = list(units)
    faulty = [k for k, unit in enumerate(units) if unit.start is None or unit.end is None or unit.end < unit.start]
    if not faulty:
        return mended
    starts, ends = sum(unit.start is not None for unit in units), sum(unit.end is not None for unit in units)
    keeps_both_times = 3 * min(starts, ends) >= len(units)
    pace, next_starts = _pace(units), _next_starts(units)
    causes: dict[str, list[str]] = {}
    for index in faulty:
        unit, previous = units[index], mended[index - 1] if index else None
        if unit.start is not None and unit.end is not None:
            cause = "it ends before it starts, so a time was estimated from its neighbours"
            start_fits = unit.start <= next_starts[index] or (previous and unit.end < (previous.start or 0))
            unit = unit._replace(end=None) if start_fits else unit._replace(start=None)
        elif not keeps_both_times:
            continue
        elif unit.start is None and unit.end is None:
            cause = "it has no times, and was kept without"
        else:
            cause = "a time is missing, and was estimated from its neighbours"
        length = pace * len(unit.text)
        if unit.start is not None:
            latest = next_starts[index] if next_starts[index] >= unit.start else inf
            if index + 1 < len(units):
                latest = min(latest, _shared_boundary(unit, units[index + 1]))
            mended[index] = unit._replace(end=max(round(min(unit.start + length, latest), 3), unit.start))
            file.estimated_times.add((unit.id, "end", mended[index].end))
        elif unit.end is not None:
            earliest = (previous.end or 0.0) if previous else 0.0
            mended[index] = unit._replace(start=min(round(max(unit.end - length, earliest), 3), unit.end))
            file.estimated_times.add((unit.id, "start", mended[index].start))
        if unit.text.strip():
            causes.setdefault(cause, []).append(_named(places[index], place))
    for cause, (first, *others) in causes.items():
        file.warn(cause + _likewise(others), first)
    return mended


def ended_by_the_next(units: Sequence[Unit], file: InputFile) -> list[Unit]:
    """For files that give only starts: each unit is taken to last until the next one starts."""
    ended = list(units)
    for index, (unit, next_start) in enumerate(zip(units, _next_starts(units), strict=True)):
        if unit.start is not None and unit.end is None and unit.start <= next_start < inf:
            ended[index] = unit._replace(end=next_start)
            file.estimated_times.add((unit.id, "end", next_start))
    return ended


def around_stamps(units: Sequence[Unit], file: InputFile) -> list[Unit]:
    """For units with a stamp on one side. The other time is the end of the unit before, or is told by length."""
    filled = list(units)
    pace, latest, follows_on = _pace(units), 0.0, False
    for index, unit in enumerate(units):
        if unit.start is None and unit.end is not None:
            start = latest if follows_on else max(round(unit.end - pace * len(unit.text), 3), latest)
            filled[index] = unit._replace(start=min(start, unit.end))
            file.estimated_times.add((unit.id, "start", filled[index].start))
        latest = max(latest, unit.start or 0, unit.end or 0)
        if unit.text or unit.start is not None:
            follows_on = unit.end is not None or not unit.text
    for index, (unit, next_start) in enumerate(zip(units, _next_starts(filled), strict=True)):
        if unit.start is not None and unit.end is None and unit.text:
            end = max(round(min(unit.start + pace * len(unit.text), next_start), 3), unit.start)
            filled[index] = unit._replace(end=end)
            file.estimated_times.add((unit.id, "end", end))
    return filled


def _shared_boundary(unit: Unit, following: Unit) -> float:
    """Where a unit without an end meets one without a start, if they share their time by their lengths."""
    if following.start is not None or unit.start is None or following.end is None or following.end < unit.start:
        return inf
    return unit.start + (following.end - unit.start) * len(unit.text) / max(len(unit.text + following.text), 1)


def _pace(units: Sequence[Unit]) -> float:
    """Seconds for each character."""
    seconds, letters = 0.0, 0
    for unit in units:
        if unit.start is not None and unit.end is not None and unit.start < unit.end and unit.text:
            seconds += unit.end - unit.start
            letters += len(unit.text)
    return seconds / letters if letters else _SECONDS_A_LETTER


def _next_starts(units: Sequence[Unit]) -> list[float]:
    """For each unit, the first start that is known after it."""
    starts, coming = [], inf
    for unit in reversed(units):
        starts.append(coming)
        coming = coming if unit.start is None else unit.start
    return starts[::-1]


def _named(where: int | str, place: str) -> str:
    return f"{place} {where}" if isinstance(where, int) else where


def _likewise(places: Sequence[str]) -> str:
    if not places:
        return ""
    named = ", ".join(places[:_PLACES_NAMED])
    more = f" and {len(places) - _PLACES_NAMED} more" if len(places) > _PLACES_NAMED else ""
    return f"; likewise at {named}{more}"
