"""How far the interpreter is behind.

Text cannot tell a clock offset from the lag. So a lag is absolute only where the talk's offset is known, and is
otherwise measured from the talk's median.
"""

from statistics import median
from typing import NamedTuple

from hubalign.model.link import Link
from hubalign.model.transcript import AlignedBitext, Bitext

_SAMPLE = 2000  # rows, which give the median closely enough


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
        links, raw = bitext.links, cls(0, False)
        lags = (raw.lags(bitext, link)[0] for link in links[:: len(links) // _SAMPLE + 1])
        return cls(median([lag for lag in lags if lag is not None] or [0]), False)

    def lags(self, bitext: Bitext, link: Link) -> tuple[float | None, float | None]:
        """The lag at the row's start and at its end, in seconds."""
        if not link.two_sided:
            return None, None
        source, target = bitext.source.sentences, bitext.target.sentences
        starts = source[link.source[0]].start, target[link.target[0]].start
        ends = source[link.source[-1]].end, target[link.target[-1]].end
        start, end = (None if a is None or b is None else b - a - self.zero for a, b in (starts, ends))
        return start, end
