"""Putting the interpreter on the speaker's clock.

Text cannot tell a clock offset from the interpreter's lag, and the aligner needs only their sum.
"""

from dataclasses import dataclass

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from hubalign.align.arrays import Floats
from hubalign.align.features.profile import SideProfile

_WINDOW = 301  # word pairs, about three minutes of speech
_LOOSEST = 5  # seconds of mean error, beyond which times mislead
_STRAY = 12  # seconds: a word pair further off than this is probably no pair, so its error counts no more


@dataclass(frozen=True)
class Times:
    start: Floats
    end: Floats

    def of_items(self, side: SideProfile) -> Floats:
        return self.start[side.sentence] + side.place * (self.end - self.start)[side.sentence]


@dataclass(frozen=True)
class Clock:
    """Both sides' times, with the usual delay taken off the interpreter's."""

    source: Times
    target: Times
    spread: float
    """The median distance in seconds of a word's delay from the usual one."""


def filled(side: SideProfile) -> Times | None:
    """A sentence without times gets them from its place in the text between those that have."""
    edges = side.edges
    places, times = np.stack([edges[:-1], edges[1:] - 1e-3], 1).ravel(), np.stack([side.start, side.end], 1).ravel()
    known = ~np.isnan(times)
    if known.sum() < 2 or np.ptp(times[known]) == 0:
        return None
    line = np.polyval(np.polyfit(places[known], times[known], 1), places)
    times = np.where(known, times, line + np.interp(places, places[known], (times - line)[known]))
    return Times(times[::2], times[1::2])


def fit(source: Times, target: Times, said: Floats, rendered: Floats) -> Clock | None:
    """From the times at which words were said and rendered. None where the times say nothing."""
    if len(said) < 4:
        return None
    order = np.argsort(rendered, kind="stable")
    said, rendered = said[order], rendered[order]
    delay, half = rendered - said, len(said) // 2
    rate = 0.0
    if len(said) >= 40:
        rate = float(np.median((delay[-half:] - delay[:half]) / np.maximum(rendered[-half:] - rendered[:half], 1)))
    usual = rate * rendered + _running_median(delay - rate * rendered)
    errors = np.abs(delay - usual)
    if np.minimum(errors, _STRAY).mean() > _LOOSEST:
        return None
    shift = np.interp((target.start + target.end) / 2, rendered, usual - rate * rendered)
    return Clock(
        source, Times((1 - rate) * target.start - shift, (1 - rate) * target.end - shift), float(np.median(errors))
    )


def turns(source: Times, target: Times) -> list[tuple[int, int]]:
    """If the two hardly ever speak at once, the cuts at which the speaker goes on after the interpreter."""
    starts, ends = np.concatenate([source.start, target.start]), np.concatenate([source.end, target.end])
    order = np.argsort(starts, kind="stable")
    rendering = order >= len(source.start)
    overlap = np.minimum(np.maximum.accumulate(ends[order])[:-1], ends[order][1:]) - starts[order][1:]
    if np.maximum(overlap, 0)[rendering[1:] != rendering[:-1]].sum() > 0.1 * np.sum(target.end - target.start):
        return []
    resumed = np.flatnonzero(rendering[:-1] & ~rendering[1:])
    rendered = np.cumsum(rendering)[resumed]
    return list(zip((resumed + 1 - rendered).tolist(), rendered.tolist(), strict=True))


def _running_median(values: Floats) -> Floats:
    """Taken at every eighth value, and joined by straight lines."""
    width = min(_WINDOW, len(values) | 1)
    medians = np.median(sliding_window_view(np.pad(values, width // 2, "symmetric"), width)[::8], axis=1)
    return np.interp(np.arange(len(values)), np.arange(0, len(values), 8), medians)
