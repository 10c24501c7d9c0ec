"""Points in time that have only an order."""

from collections.abc import Sequence
from itertools import pairwise

from hubalign.model import Unit


def runs_backwards(units: Sequence[Unit]) -> bool:
    """Whether some unit ends before it starts."""
    return any(unit.start is not None and unit.end is not None and unit.end < unit.start for unit in units)


def interpolate(times: Sequence[float | None]) -> list[float | None]:
    """Space the missing times evenly between the known ones. Those before the first and after the last stay unknown."""
    filled = list(times)
    if None not in filled:
        return filled
    known = [(place, time) for place, time in enumerate(times) if time is not None]
    for (first, start), (last, end) in pairwise(known):
        for place in range(first + 1, last):
            filled[place] = round(start + max(end - start, 0) * (place - first) / (last - first), 3)
    return filled
