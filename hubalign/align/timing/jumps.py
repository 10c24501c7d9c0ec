"""Finding where the delay jumps, as when one recorder was paused, and taking the jumps out of the times."""

from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hubalign.align.arrays import Floats, Ints, ints
from hubalign.align.timing.side_times import SideTimes
from hubalign.jit import compiled
from hubalign.model import Side

_SMALLEST = 10  # seconds: an interpreter's own lag does not change by so much and then stay there
_REACH = 8  # seconds within which a word pair supports a level of delay, the more the nearer
_CHANGE_COST = 36.0  # the support that a change of level must win, which takes about six word pairs
_SAMPLE = 30  # word pairs on each side of a jump, from which its size is measured
_BLUR = 3  # word pairs by which a jump may be misplaced


class Anchors(NamedTuple):
    """Points on one side, each of which answers to the point of the same index on the other."""

    sentence: Ints
    share: Floats
    """From 0 at the start of the sentence to 1 at its end."""

    def times(self, times: SideTimes) -> Floats:
        """When each was said."""
        start, end = times.start[self.sentence], times.end[self.sentence]
        return start + self.share * (end - start)

    def is_timed(self, times: SideTimes) -> NDArray[np.bool_]:
        """Whether each one's sentence has a time of its own, and not only a guess."""
        timed: NDArray[np.bool_] = ~np.isnan(np.fmax(times.side.start, times.side.end))[self.sentence]
        return timed


class ClockJump(NamedTuple):
    """A place from which one side's times have to be shifted, for the delay to stay the same."""

    side: Side
    place: int
    seconds: float


def find_jumps(times: Sequence[SideTimes], anchors: Sequence[Anchors], restarts: Sequence[Ints]) -> list[ClockJump]:
    """The jumps, in order. Each argument has an entry for each side; `restarts` are where its clock went back."""
    source, target = anchors
    order = np.argsort(target.sentence + target.share, kind="stable")
    order = order[(source.is_timed(times[Side.SOURCE]) & target.is_timed(times[Side.TARGET]))[order]]
    delays = (target.times(times[Side.TARGET]) - source.times(times[Side.SOURCE]))[order]
    edges = _segment_edges(delays, np.unique(np.round(delays)))
    jumps = []
    for (start, change), (_, stop) in pairwise(pairwise(edges)):
        before, after = delays[max(start, change - _SAMPLE) : change], delays[change : min(stop, change + _SAMPLE)]
        size = float(np.median(after) - np.median(before))
        if abs(size) >= _SMALLEST:
            near = order[max(change - _BLUR, 0) : change], order[change : change + _BLUR]
            jumps.append(_locate(size, times, [[side.sentence[part] for part in near] for side in anchors], restarts))
    return jumps


def without_jumps(times: SideTimes, side: Side, jumps: Sequence[ClockJump]) -> SideTimes:
    """One side's times, with its shifts made."""
    own = [jump for jump in jumps if jump.side is side]
    return times.shifted(ints([jump.place for jump in own]), np.array([jump.seconds for jump in own]))


def _locate(
    size: float, times: Sequence[SideTimes], near: Sequence[Sequence[Ints]], restarts: Sequence[Ints]
) -> ClockJump:
    """One side has gained time on the other. `near` gives each side's anchored sentences just before and after.

    If that side fell silent for so long, the silence is closed. If it went on talking, the other side's recorder
    missed something, and a gap is opened there.
    """
    gainer = Side.TARGET if size > 0 else Side.SOURCE
    places = _places_among(near[gainer], times[gainer])
    values, spoken = times[gainer].values, times[gainer].spoken
    silences = values[places] - values[places - 1] - (spoken[places] - spoken[places - 1])
    if silences.max() > 0.6 * abs(size):
        return ClockJump(gainer, int(places[silences.argmax()]), -min(abs(size), float(silences.max())))
    loser = gainer.other
    restarted = np.intersect1d(restarts[loser], _places_among(near[loser], times[loser]))
    before, after = near[loser]
    middle = (int(before.max()) + int(after.min()) + 1) // 2
    return ClockJump(loser, int(restarted[0]) if len(restarted) else 2 * middle, abs(size))


def _places_among(sentences: Sequence[Ints], times: SideTimes) -> Ints:
    """The places from the first of the sentences to the one after the last, other than the very first."""
    every = np.concatenate(sentences)
    return ints(np.arange(max(2 * every.min(), 1), min(2 * every.max() + 3, len(times.values))))


@compiled
def _segment_edges(delays: Floats, levels: Floats) -> list[int]:
    """Where the stretches of level delay start, and where the last one stops. This is the Viterbi algorithm.

    A word pair touches only the levels near it, so the time is linear.
    """
    support, since = np.zeros(len(levels)), np.zeros(len(levels), dtype=np.int32)
    best_since = np.zeros(len(delays), dtype=np.int32)  # where the best path up to each pair last changed its level
    best, winner_since = 0.0, 0
    for pair, delay in enumerate(delays):
        after_change = best - _CHANGE_COST
        for level in range(np.searchsorted(levels, delay - _REACH), np.searchsorted(levels, delay + _REACH)):
            if support[level] < after_change:
                support[level], since[level] = after_change, pair
            support[level] += _REACH - abs(delay - levels[level])
            if support[level] > best:
                best, winner_since = support[level], since[level]
        best_since[pair] = winner_since
    edges = [len(delays)]
    while edges[-1] > 0:
        edges.append(best_since[edges[-1] - 1])
    return edges[::-1]
