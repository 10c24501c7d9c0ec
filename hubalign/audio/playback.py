"""Which stretch of which recording goes with some sentences."""

from collections.abc import Sequence
from typing import NamedTuple

from hubalign.model.edits import NothingToDo
from hubalign.model.link import Side
from hubalign.model.transcript import Bitext, Recording

RATE = 48_000  # samples a second, as played
PEAK_RATE = 50  # values a second, in a waveform
LONGEST = 300  # seconds that are played at a time
_MARGIN = 0.15  # seconds before and after, since transcribers cut close
_UNENDED = 5  # seconds for a last sentence that has no end time


class Stretch(NamedTuple):
    recording: Recording
    start: float
    """On its transcript's clock."""
    length: float


def span(bitext: Bitext, side: Side, held: range, zero: float) -> tuple[float, float] | None:
    """When these sentences are said, on the speaker's clock. One with no end lasts until the next starts."""
    sentences = bitext.on(side).sentences
    starts = [start for index in held if (start := sentences[index].start) is not None]
    if not starts:
        return None
    end = sentences[held[-1]].end
    if end is None and held.stop < len(sentences):
        end = sentences[held.stop].start
    if end is None or end <= max(starts):
        end = max(starts) + _UNENDED
    return min(starts) - side * zero, end - side * zero


def stretches(bitext: Bitext, held: Sequence[range], sides: Sequence[Side], zero: float) -> tuple[float, list[Stretch]]:
    """What to play of these sides, and when that starts on the speaker's clock, which is `zero` behind the other's.

    A side that has none of the sentences is played while the other speaks, so that an omission can be checked.
    """
    spans = {side: at for side in Side if (at := span(bitext, side, held[side], zero))}
    if not spans:
        raise NothingToDo("These sentences have no times, so they cannot be played.")
    own = [spans[side] for side in sides if side in spans] or list(spans.values())
    start = min(start for start, _ in own) - _MARGIN
    length = min(max(end for _, end in own) + _MARGIN - start, LONGEST)
    found = [Stretch(each, start + side * zero, length) for side in sides if (each := bitext.on(side).recording)]
    if not found:
        raise NothingToDo("There is no recording to play. Attach one in the Sound menu.")
    return start, found
