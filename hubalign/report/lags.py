"""The lags of a talk's rows, and what the report measures them from.

Text cannot tell a clock offset from a lag. Where the offset is unknown, the renditions of one speech can still be
compared with each other if they were timed on one clock, so those are measured from their common median.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from enum import Enum
from itertools import pairwise
from statistics import median
from typing import NamedTuple

import numpy as np

from hubalign.model import AlignedBitext, Link, Transcript
from hubalign.model.lag import LagBaseline, end_is_estimated, start_is_estimated
from hubalign.report.columns import PARTS

_UNCENTRED = LagBaseline(0, absolute=False)
_SHORT_LAG_PERCENTILE = 10
_ONE_CLOCK = 6  # seconds; no interpreter's short lags are so much longer than another's, so more is a clock's doing


@dataclass
class LagSample:
    """Lags between measured times, in seconds, and how many more rest on estimated times."""

    talks: int = 0
    """How many talks the measured lags come from, once samples have been added up."""
    starts: list[float] = field(default_factory=list)
    parts: list[int] = field(default_factory=list)
    """The tenth of the talk that each start lies in."""
    ends: list[float] = field(default_factory=list)
    estimated_starts: int = 0
    estimated_ends: int = 0

    @classmethod
    def of(cls, bitext: AlignedBitext, links: Iterable[Link]) -> "LagSample":
        """The lags of these rows, each side by its own clock."""
        sample = cls()
        for link in links:
            start, end = _UNCENTRED.lags(bitext, link)
            if start is not None and start_is_estimated(bitext, link):
                sample.estimated_starts += 1
            elif start is not None:
                sample.starts.append(start)
                sample.parts.append(PARTS * link.source.start // len(bitext.source.sentences))
            if end is not None and end_is_estimated(bitext, link):
                sample.estimated_ends += 1
            elif end is not None:
                sample.ends.append(end)
        return sample

    def add(self, other: "LagSample", zero: float | None) -> None:
        """Take in the other's lags, less `zero`. Without a zero they say nothing, and are left out."""
        if zero is not None and (other.starts or other.ends):
            self.talks += 1
            self.starts += [lag - zero for lag in other.starts]
            self.parts += other.parts
            self.ends += [lag - zero for lag in other.ends]
        self.estimated_starts += other.estimated_starts
        self.estimated_ends += other.estimated_ends


class Centre(Enum):
    """What lags are measured from. The values are those of the column `centred_on`."""

    KNOWN_OFFSET = None
    SPEECH = "speech"
    """The median start lag of the speech's renditions that share a clock."""
    TALK = "talk"
    """The talk's own median start lag."""


class TalkClock(NamedTuple):
    """What tells whether a talk shares its clock with another."""

    speech: str
    source_times: tuple[float, ...]
    interpreter: str
    offset: float | None
    starts: Sequence[float]
    """The start lags of all of its confirmed rows, whatever the range of dates."""


class LagZero(NamedTuple):
    """What to take off a talk's lags."""

    centre: Centre
    seconds: float | None
    """None where there is at most one lag, which would be measured from itself."""
    beside_other_interpreters: bool = False
    """Whether another interpreter's lags went into it. If none did, the interpreter's median is 0 by construction."""


def source_times(source: Transcript) -> tuple[float, ...]:
    """When a transcript starts and ends. Two of one speech are on one clock if these agree, however they are cut."""
    times = [time for unit in source.units for time in (unit.start, unit.end) if time is not None]
    return (round(min(times), 1), round(max(times), 1)) if times else ()


def zeros(talks: Sequence[TalkClock]) -> list[LagZero]:
    """What each talk's lags are measured from."""
    found = [LagZero(Centre.TALK if talk.offset is None else Centre.KNOWN_OFFSET, talk.offset) for talk in talks]
    short_lags: dict[object, dict[int, float]] = defaultdict(dict)
    for index, talk in enumerate(talks):
        if talk.offset is None and talk.starts:
            short_lag = float(np.percentile(talk.starts, _SHORT_LAG_PERCENTILE))
            short_lags[talk.speech, talk.source_times][index] = short_lag
    for renditions in short_lags.values():
        for together in _on_one_clock(renditions):
            starts = [lag for index in together for lag in talks[index].starts]
            zero = LagZero(
                Centre.SPEECH if len(together) > 1 else Centre.TALK,
                median(starts) if len(starts) > 1 else None,
                len({talks[index].interpreter for index in together}) > 1,
            )
            for index in together:
                found[index] = zero
    return found


def _on_one_clock(short_lags: dict[int, float]) -> Iterator[list[int]]:
    """The talks in groups, parted at the widest gap between their short lags until each group's lie close enough."""
    groups = [sorted(short_lags, key=short_lags.__getitem__)]
    while groups:
        group = groups.pop()
        if short_lags[group[-1]] - short_lags[group[0]] <= _ONE_CLOCK:
            yield group
        else:
            gaps = [short_lags[later] - short_lags[earlier] for earlier, later in pairwise(group)]
            cut = gaps.index(max(gaps)) + 1
            groups += [group[:cut], group[cut:]]
