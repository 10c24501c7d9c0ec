"""Points in time that have only an order."""

from collections.abc import Sequence
from itertools import pairwise


def spread(times: Sequence[float | None]) -> list[float | None]:
    """Space the missing times evenly between the known ones. Those before the first and after the last stay unknown."""
    filled = list(times)
    if None not in filled:
        return filled
    for (a, start), (b, end) in pairwise((k, time) for k, time in enumerate(times) if time is not None):
        for k in range(a + 1, b):
            filled[k] = round(start + max(end - start, 0) * (k - a) / (b - a), 3)
    return filled
