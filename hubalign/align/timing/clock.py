"""Putting the interpreter on the speaker's clock.

Text cannot tell a clock offset from the interpreter's lag, and the aligner needs only their sum, the delay.
"""

from dataclasses import dataclass, replace

import numpy as np
from numpy.lib.stride_tricks import sliding_window_view

from hubalign.align.arrays import Floats
from hubalign.align.timing.side_times import SideTimes

_WINDOW = 301  # word pairs over which the usual delay is taken
_FEWEST, _FEWEST_FOR_DRIFT = 4, 40  # word pairs
_STRAY = 12  # seconds: a word pair further off than this is probably no pair, so its error counts no more


@dataclass(frozen=True)
class SharedClock:
    """Both sides' times, with the usual delay taken off the interpreter's."""

    source: SideTimes
    target: SideTimes
    spread: float
    """The median distance in seconds of a word's delay from the usual one."""
    error: float
    """The mean of that distance, with a limit on what one word can add."""


def fit(source: SideTimes, target: SideTimes, said: Floats, rendered: Floats) -> SharedClock | None:
    """The clock that fits the times at which some words were said and rendered. None if they are too few."""
    if len(said) < _FEWEST:
        return None
    order = np.argsort(rendered, kind="stable")
    said, rendered = said[order], rendered[order]
    delay, half = rendered - said, len(said) // 2
    drift = 0.0
    if len(said) >= _FEWEST_FOR_DRIFT:
        drift = float(np.median((delay[-half:] - delay[:half]) / np.maximum(rendered[-half:] - rendered[:half], 1)))
    usual = drift * rendered + _running_median(delay - drift * rendered)
    errors = np.abs(delay - usual)
    shift = np.interp((target.start + target.end) / 2, rendered, usual - drift * rendered)
    moved = replace(target, values=(1 - drift) * target.values - np.repeat(shift, 2))
    return SharedClock(source, moved, float(np.median(errors)), float(np.minimum(errors, _STRAY).mean()))


def _running_median(values: Floats) -> Floats:
    """Taken at every eighth value, and joined by straight lines."""
    width = min(_WINDOW, len(values) | 1)
    medians = np.median(sliding_window_view(np.pad(values, width // 2, "symmetric"), width)[::8], axis=1)
    return np.interp(np.arange(len(values)), np.arange(0, len(values), 8), medians)
