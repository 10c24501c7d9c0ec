"""How far the interpreter is behind.

Text cannot tell a clock offset from the lag. So a lag is absolute only where the talk's offset is known, and is
otherwise measured from the talk's median.
"""

from statistics import median
from typing import NamedTuple

from hubalign.model.link import Link
from hubalign.model.transcript import AlignedBitext, Bitext

_SAMPLE = 2000  # rows, which give the median closely enough


class RowLags(NamedTuple):
    """The seconds by which the interpreter is behind at a row's two ends. None where a time or a side is missing."""

    start: float | None
    end: float | None


class LagBaseline(NamedTuple):
    """What a talk's lags are measured from."""

    zero: float
    """What to take off the interpreter's times."""
    absolute: bool

    @classmethod
    def of(cls, bitext: AlignedBitext) -> "LagBaseline":
        """The talk's offset if that is known, and otherwise its median lag."""
        if bitext.offset is not None:
            return cls(bitext.offset, True)
        uncentred, step = cls(0, absolute=False), len(bitext.links) // _SAMPLE + 1
        sampled = (uncentred.lags(bitext, link).start for link in bitext.links[::step])
        lags = [lag for lag in sampled if lag is not None]
        return cls(median(lags) if lags else 0, absolute=False)

    def lags(self, bitext: Bitext, link: Link) -> RowLags:
        """The lag at the row's start and at its end."""
        if not link.two_sided:
            return RowLags(None, None)
        source, target = bitext.source.sentences, bitext.target.sentences
        return RowLags(
            self._lag(source[link.source[0]].start, target[link.target[0]].start),
            self._lag(source[link.source[-1]].end, target[link.target[-1]].end),
        )

    def _lag(self, speaker: float | None, interpreter: float | None) -> float | None:
        return None if speaker is None or interpreter is None else interpreter - speaker - self.zero


def start_is_estimated(bitext: Bitext, link: Link) -> bool:
    """Whether the lag at a two-sided row's start rests on a time that was interpolated."""
    source, target = bitext.source.sentences, bitext.target.sentences
    return source[link.source[0]].start_estimated or target[link.target[0]].start_estimated


def end_is_estimated(bitext: Bitext, link: Link) -> bool:
    """Whether the lag at a two-sided row's end rests on a time that was interpolated."""
    source, target = bitext.source.sentences, bitext.target.sentences
    return source[link.source[-1]].end_estimated or target[link.target[-1]].end_estimated
