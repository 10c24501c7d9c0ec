"""One side's times: without the mistyped ones, on a clock that never goes back, and with the missing ones filled in."""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from hubalign.align.arrays import Floats, Ints, ints
from hubalign.align.features.profile import SideProfile

_DISORDER = 10  # seconds by which a time may lie before the one above it, as when people talk at once
_SLIP = 2  # times running that one slip spoils: a sentence's start and end, or an end and the next start
_SPREAD_SLIP = 16  # and that it can spoil where times were interpolated from it, inside a unit
_FAR = 300  # seconds: only a slip this large is believed to have spoilt so many
_LONGEST_PAUSE = 20  # seconds that a sentence may last beyond three times what its length suggests


@dataclass(frozen=True)
class SideTimes:
    """The times of one side's sentences, in seconds. A place is an index into `values`."""

    values: Floats
    """The first sentence's start and end, then the second's, and so on. NaN where there is none."""
    side: SideProfile

    @classmethod
    def of(cls, side: SideProfile) -> "SideTimes":
        """The times as the transcript has them."""
        return cls(np.stack([side.start, side.end], axis=1).ravel(), side)

    @property
    def start(self) -> Floats:
        """When each sentence starts."""
        return self.values[::2]

    @property
    def end(self) -> Floats:
        """When each sentence ends."""
        return self.values[1::2]

    def of_items(self, items: Ints) -> Floats:
        """When some items were said, going by where they stand in their sentences."""
        sentences = self.side.sentence[items]
        return self.start[sentences] + self.side.place[items] * (self.end - self.start)[sentences]

    @cached_property
    def spoken(self) -> Floats:
        """For each place, the seconds that the text above it takes at this side's usual pace."""
        paces = (self.end - self.start) / self.side.length
        if np.isnan(paces).all():
            paces = np.diff(self.start) / self.side.length[:-1]
        paces = paces[paces > 0]
        return np.repeat(self.side.edges, 2)[1:-1] * (np.median(paces) if len(paces) else 0.0)

    def shifted(self, places: Ints, seconds: Floats) -> "SideTimes":
        """With the times from each of the places onward made later by so many seconds."""
        return replace(self, values=self.values + np.cumsum(np.bincount(places, seconds, len(self.values))))

    def without(self, places: Ints) -> "SideTimes":
        """With no time at these places, here or in the side's profile."""
        values = self.values.copy()
        values[places] = np.nan
        return SideTimes(values, replace(self.side, start=values[::2], end=values[1::2]))

    def filled(self) -> "SideTimes | None":
        """With each missing time guessed from its place in the text, or None if too few are known."""
        edges = self.side.edges
        position = np.stack([edges[:-1], edges[1:] - 1e-3], axis=1).ravel()
        known = ~np.isnan(self.values)
        if known.sum() < 2 or np.ptp(self.values[known]) == 0:
            return None
        if known.all():
            return self
        line = np.polyval(np.polyfit(position[known], self.values[known], 1), position)
        guessed = line + np.interp(position, position[known], (self.values - line)[known])
        return replace(self, values=np.where(known, self.values, guessed))


def find_outliers(times: SideTimes) -> list[Ints]:
    """The places of the times that cannot be right, in a run for each slip."""
    places, values = _in_sequence(times)
    spoken = times.spoken[places]
    runs: list[range] = []
    for drop in np.flatnonzero(np.diff(values) < -_DISORDER) + 1:
        done = runs[-1].stop if runs else 0
        if drop > done and (run := _run_out_of_order(values, spoken, int(drop), done)):
            runs.append(run)
    outliers = [places[run.start : run.stop] for run in runs]
    rest = np.setdiff1d(places, np.concatenate(outliers)) if outliers else places
    # A first time that is far too early, or a last one that is far too late, is still in order.
    head = rest[::-1][_detached_from(-times.values[rest][::-1], rest[::-1]) :][::-1]
    tail = rest[_detached_from(times.values[rest], rest) :]
    return [ints(run) for run in (head, *outliers, tail) if len(run)]


def unwrap(times: SideTimes) -> tuple[SideTimes, Ints]:
    """The times as if the clock had run on wherever it goes back, and the places where it does."""
    places, values = _in_sequence(times)
    drops = np.flatnonzero(np.diff(values) < -_DISORDER)
    before, after = places[drops], places[drops + 1]
    if not len(drops):
        return times, after
    expected = times.values[before] + times.spoken[after] - times.spoken[before]
    return times.shifted(after, expected - times.values[after]), after


def _in_sequence(times: SideTimes) -> tuple[Ints, Floats]:
    """The places that have a time, and values for them that should rise.

    A sentence may well run on into the next ones, so an end that suits its length is drawn back to the next start.
    """
    duration, expected = times.end - times.start, np.diff(times.spoken)[::2]
    plausible = (duration >= 0) & (duration <= _LONGEST_PAUSE + 3 * expected)
    following = np.append(times.start[1:], np.inf)
    values = times.values.copy()
    values[1::2] = np.where(plausible, np.fmax(times.start, np.fmin(times.end, following)), times.end)
    places = ints(np.flatnonzero(~np.isnan(values)))
    return places, values[places]


def _run_out_of_order(values: Floats, spoken: Floats, drop: int, first: int) -> range | None:
    """The shortest run, from `first` on, to blame for the fall at `drop`. None if the clock itself went back.

    It is to blame if the times on either side of it agree, leaving room for the text between them.
    """
    longest = _SPREAD_SLIP if values[drop - 1] - values[drop] > _FAR else _SLIP
    for size in range(1, longest + 1):
        misfits = {}
        for start in range(max(drop - size, first), min(drop, len(values) - size) + 1):
            stop = start + size
            if start > 0 and stop < len(values):
                room, needed = values[stop] - values[start - 1], spoken[stop] - spoken[start - 1]
                if room >= needed / 2 - _DISORDER / 2:
                    misfits[range(start, stop)] = abs(room - needed)
            elif size <= _SLIP:  # at an end of the talk, with nothing to compare
                misfits[range(start, stop)] = _DISORDER
        if misfits:
            return min(misfits, key=lambda run: misfits[run])
    return None


def _detached_from(values: Floats, places: Ints) -> int:
    """Where the last few values leap far beyond all that came before, or their number if they do not."""
    first = max(len(values) - _SPREAD_SLIP, 2 * _SLIP)
    for index in (first + np.flatnonzero(np.diff(values[first - 1 :]) > _FAR)).tolist():
        leaps = values[index] - values[index - 1] > 3 * np.ptp(values[:index])
        inside_sentence = places[index] // 2 == places[index - 1] // 2
        if leaps and (inside_sentence or len(values) - index <= _SLIP):
            return int(index)
    return len(values)
