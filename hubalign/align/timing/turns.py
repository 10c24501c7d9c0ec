"""Consecutive interpreting, in which the two take turns and a row ends where the speaker goes on again."""

import numpy as np

from hubalign.align.arrays import Ints
from hubalign.align.search.lattice import Cut
from hubalign.align.timing.side_times import SideTimes

_MOST_OVERLAP = 0.1  # the share of the interpreter's time in which the speaker may be talking too
_INTERRUPTION = 0.25  # the share of a turn's first sentence that has to be talked over
_LEAST_ON_PATH = 0.4  # the share of the cuts that the words must have found by themselves


def find_turns(speaker: SideTimes, interpreter: SideTimes, path: Ints) -> list[Cut]:
    """The cuts after the interpreter's turns, if the two hardly ever speak at once and a path bears that out."""
    starts, ends = np.concatenate([speaker.start, interpreter.start]), np.concatenate([speaker.end, interpreter.end])
    order = np.argsort(starts, kind="stable")
    starts, ends, rendering = starts[order], ends[order], order >= len(speaker.start)
    changes = rendering[1:] != rendering[:-1]
    overlap = np.maximum(np.minimum(np.maximum.accumulate(ends)[:-1], ends[1:]) - starts[1:], 0)[changes]
    if overlap.sum() > _MOST_OVERLAP * np.sum(interpreter.end - interpreter.start):
        return []
    # Clocks that are far apart for most of a talk leave little overlap in all, but much wherever the two do meet.
    if np.mean(overlap > _INTERRUPTION * (ends - starts)[1:][changes]) > 0.5:
        return []
    turn_ends = np.flatnonzero(rendering[:-1] & ~rendering[1:])
    rendered = np.cumsum(rendering)[turn_ends]
    cuts = list(zip((turn_ends + 1 - rendered).tolist(), rendered.tolist(), strict=True))
    on_path = set(zip(*path.tolist(), strict=True))
    return cuts if sum(cut in on_path for cut in cuts) >= _LEAST_ON_PATH * len(cuts) else []
