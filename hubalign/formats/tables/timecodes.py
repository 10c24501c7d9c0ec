"""SMPTE timecodes, hh:mm:ss:ff, as ELAN and video editors export them."""

import re
from collections.abc import Iterable

from hubalign.model import times

PAL, PAL_50, NTSC = 25.0, 50.0, 29.97  # frames a second
_TIMECODE = re.compile(r"(\d{1,3}):(\d\d):(\d\d)[:;](\d\d)")


def is_time(cell: str) -> bool:
    """Whether a cell is a timecode, or a time or number in any other spelling."""
    return times.parse(cell) is not None or bool(_TIMECODE.fullmatch(cell))


def likely_rate(cells: Iterable[str]) -> float | None:
    """The lowest of ELAN's rates that has room for the frames in these cells. None if they hold no timecode."""
    frames = [int(found[4]) for cell in cells if len(cell) > 9 and (found := _TIMECODE.fullmatch(cell))]
    if not frames:
        return None
    return next((rate for rate in (PAL, NTSC) if max(frames) < rate), PAL_50)


def seconds(cell: str, rate: float) -> float | None:
    """The time at which that frame starts."""
    if not (found := _TIMECODE.fullmatch(cell)):
        return times.parse(cell)
    hour, minute, second, frame = map(int, found.groups())
    minutes = 60 * hour + minute
    count = (60 * minutes + second) * round(rate) + frame
    if rate == NTSC:  # it skips two numbers each minute, except every tenth minute
        count -= 2 * (minutes - minutes // 10)
    return round(count / rate, 3)
