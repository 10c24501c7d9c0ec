"""Which stretch of which recording goes with some sentences. The window imports this, so it needs no numpy."""

from collections.abc import Sequence
from typing import NamedTuple

from hubalign.model.edits.row_edits import NothingToDo
from hubalign.model.link import Side
from hubalign.model.transcript import Bitext, Recording

RATE = 48_000  # samples a second, as played
FRAME_BYTES = 4  # one sample for each ear, of 16 bits
PEAK_RATE = 50  # values a second, in a waveform
LONGEST = 300  # seconds that are played at a time
_MARGIN = 0.15  # seconds before and after, since transcribers cut close
_UNENDED = 5  # seconds for a last sentence that has no end time


class AudioTrack(NamedTuple):
    """One of a file's audio tracks. Its title and language are empty where the file gives none."""

    title: str
    language: str
    """As the file has it, usually three letters such as "jpn"."""
    channels: int


class Stretch(NamedTuple):
    """A part of a recording, in seconds."""

    recording: Recording
    start: float
    """On its transcript's clock."""
    length: float


def span(bitext: Bitext, side: Side, indices: range, zero: float) -> tuple[float, float] | None:
    """When these sentences start and end, on the speaker's clock. One with no end lasts until the next starts."""
    sentences = bitext.on(side).sentences
    starts = [start for index in indices if (start := sentences[index].start) is not None]
    if not starts:
        return None
    end = sentences[indices[-1]].end
    if end is None and indices.stop < len(sentences):
        end = sentences[indices.stop].start
    if end is None or end <= max(starts):
        end = max(starts) + _UNENDED
    ahead = _clock_lead(side, zero)
    return min(starts) - ahead, end - ahead


def stretches(
    bitext: Bitext, indices: Sequence[range], sides: Sequence[Side], zero: float
) -> tuple[float, list[Stretch]]:
    """When playing starts on the speaker's clock, and what to play of these sides.

    `indices` has the sentences of each side. The speaker's clock is `zero` behind the interpreter's. A side that has
    none of the sentences is played while the other speaks, so that an omission can be checked.
    """
    spans = {side: times for side in Side if (times := span(bitext, side, indices[side], zero))}
    if not spans:
        raise NothingToDo("These sentences have no times, so they cannot be played.")
    chosen = [spans[side] for side in sides if side in spans] or list(spans.values())
    start = min(start for start, _ in chosen) - _MARGIN
    end = max(end for _, end in chosen) + _MARGIN
    found = [
        Stretch(recording, start + _clock_lead(side, zero), min(end - start, LONGEST))
        for side in sides
        if (recording := bitext.on(side).recording)
    ]
    if not found:
        raise NothingToDo("There is no recording to play. Attach one in the Sound menu.")
    return start, found


def _clock_lead(side: Side, zero: float) -> float:
    """How far this side's clock is ahead of the speaker's."""
    return zero if side == Side.TARGET else 0
