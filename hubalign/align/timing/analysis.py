"""Working out what a talk's times say, from a draft of its rows and from its sure word pairs."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from hubalign.align.arrays import Floats, Ints, ints
from hubalign.align.features.profile import SideProfile
from hubalign.align.search.draft import Draft
from hubalign.align.search.lattice import Cut
from hubalign.align.timing import clock
from hubalign.align.timing.clock import SharedClock
from hubalign.align.timing.jumps import Anchors, find_jumps, without_jumps
from hubalign.align.timing.side_times import SideTimes, find_outliers, unwrap
from hubalign.align.timing.turns import find_turns
from hubalign.model import Side

_FEW_WORDS = 0.5  # sure word pairs for each row, below which the rows' own times help to set the clock
_LOOSEST = 5  # seconds of error, beyond which a clock misleads
# Enough jumps would fit any times, so a pieced clock has to fit better, and pays for each jump in its total error.
_LOOSEST_PIECED, _JUMP_COST = 4.4, 40
_FEWEST_TURNS = 2  # that can show the sides to be swapped


class TimePlace(NamedTuple):
    """A sentence's start or end."""

    side: Side
    sentence: int
    is_end: bool

    @classmethod
    def of(cls, side: Side, place: int) -> "TimePlace":
        """The start or end at a place of `SideTimes`."""
        return cls(side, int(place) // 2, bool(place % 2))


class Delays(NamedTuple):
    """How long after the source the target follows, in seconds, on the clocks as the files have them."""

    of_anchors: Floats
    at_row_starts: Floats
    at_row_ends: Floats
    """These two are counted from the usual delay at that point of the talk."""

    @property
    def median(self) -> float:
        """The usual delay."""
        return float(np.median(self.of_anchors))

    @property
    def skew(self) -> float:
        """From -1 to 1. An interpreter falls far behind more often than far ahead, which makes it positive."""
        return (_skew(self.of_anchors) + _skew(np.concatenate([self.at_row_starts, self.at_row_ends]))) / 2

    @property
    def row_spread(self) -> float:
        """How much the delay varies among the starts of rows. Subtitles in two languages hardly vary."""
        return float(np.median(np.abs(self.at_row_starts - np.median(self.at_row_starts))))


@dataclass(frozen=True)
class Timing:
    """What the times of a talk turned out to say."""

    sides: tuple[SideProfile, SideProfile]
    """The two sides without their outliers."""
    outliers: Sequence[TimePlace] = ()
    """For each slip, the time that is furthest off."""
    jumps: Sequence[TimePlace] = ()
    """Where a clock restarts or jumps."""
    turns: Sequence[Cut] = ()
    """In consecutive interpreting, the cuts after the interpreter's turns."""
    target_leads_turns: bool = False
    """Whether the two take turns, but each of the target's comes before the source's."""
    clock: SharedClock | None = None
    delays: Delays | None = None
    """Known where there is a clock and it has no jumps."""

    @property
    def used(self) -> bool:
        """Whether the times are good for anything."""
        return self.clock is not None or bool(self.turns)


def analyse(sides: Sequence[SideProfile], sure_items: Sequence[Ints], draft: Draft) -> Timing:
    """What the times say. `sure_items` has each side's half of the word pairs that are probably right."""
    continuous, restarts, outliers = [], [], []
    for side in Side:
        written = SideTimes.of(sides[side])
        slips = find_outliers(written)
        outliers += [TimePlace.of(side, _furthest_off(written, places)) for places in slips]
        unwrapped, places = unwrap(written.without(np.concatenate(slips)) if slips else written)
        continuous.append(unwrapped)
        restarts.append(places)
    timing = Timing(
        (continuous[Side.SOURCE].side, continuous[Side.TARGET].side),
        outliers,
        [TimePlace.of(side, place) for side in Side for place in restarts[side]],
    )
    source, target = (times.filled() for times in continuous)
    if source is None or target is None:
        return timing
    if turns := find_turns(source, target, draft.path):
        return replace(timing, turns=turns)
    if len(find_turns(target, source, draft.path[::-1])) >= _FEWEST_TURNS:
        return replace(timing, target_leads_turns=True)
    anchors = _anchors(sides, sure_items, draft)
    timing = _with_clock(timing, source, target, anchors, restarts)
    if timing.clock is None or timing.jumps:
        return timing
    delays = anchors[Side.TARGET].times(target) - anchors[Side.SOURCE].times(source)
    return replace(timing, delays=_describe(delays, timing.clock, draft))


def _with_clock(
    timing: Timing, source: SideTimes, target: SideTimes, anchors: Sequence[Anchors], restarts: Sequence[Ints]
) -> Timing:
    """With one clock for the whole talk or, if that fits better, one that is pieced together at the jumps."""

    def fit(source: SideTimes, target: SideTimes) -> SharedClock | None:
        return clock.fit(source, target, anchors[Side.SOURCE].times(source), anchors[Side.TARGET].times(target))

    whole = fit(source, target)
    if whole is None:
        return timing
    if jumps := find_jumps((source, target), anchors, restarts):
        pieced = fit(without_jumps(source, Side.SOURCE, jumps), without_jumps(target, Side.TARGET, jumps))
        cost = _JUMP_COST * len(jumps) / len(anchors[Side.SOURCE].sentence)
        if pieced and pieced.error + cost < min(whole.error, _LOOSEST_PIECED):
            places = {*timing.jumps, *(TimePlace.of(jump.side, jump.place) for jump in jumps)}
            return replace(timing, clock=pieced, jumps=sorted(places))
    return replace(timing, clock=whole) if whole.error <= _LOOSEST else timing


def _anchors(sides: Sequence[SideProfile], sure_items: Sequence[Ints], draft: Draft) -> list[Anchors]:
    """The sure word pairs and, if they are few, the starts and ends of the draft's rows."""
    anchors = []
    for side, profile, items in zip(Side, sides, sure_items, strict=True):
        sentence, share = profile.sentence[items], profile.place[items]
        if len(items) < _FEW_WORDS * draft.rows + 4:
            first, last = _row_edges(draft, side)
            sentence = np.concatenate([sentence, first, last])
            share = np.concatenate([share, np.zeros(len(first)), np.ones(len(last))])
        anchors.append(Anchors(ints(sentence), share))
    return anchors


def _row_edges(draft: Draft, side: Side) -> tuple[Ints, Ints]:
    """The first and the last sentence on that side of each two-sided row."""
    two_sided = (np.diff(draft.path) > 0).all(axis=0)
    return draft.path[side, :-1][two_sided], draft.path[side, 1:][two_sided] - 1


def _describe(delays: Floats, shared: SharedClock, draft: Draft) -> Delays | None:
    (first_source, last_source), (first_target, last_target) = (_row_edges(draft, side) for side in Side)
    if not len(first_source):
        return None
    at_starts = shared.target.start[first_target] - shared.source.start[first_source]
    at_ends = shared.target.end[last_target] - shared.source.end[last_source]
    return Delays(delays, at_starts, at_ends)


def _skew(values: Floats) -> float:
    """Kelly's skewness, which stray values do not sway."""
    low, median, high = np.quantile(values, [0.1, 0.5, 0.9])
    return float((high + low - 2 * median) / max(high - low, 1e-3))


def _furthest_off(times: SideTimes, places: Ints) -> int:
    around = times.values[max(places[0] - 2 * len(places), 0) : places[-1] + 2 * len(places) + 1]
    return int(places[np.argmax(np.abs(times.values[places] - np.nanmedian(around)))])
