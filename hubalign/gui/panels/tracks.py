"""One side's sentences and waveform, looked up by time."""

from bisect import bisect_left
from collections.abc import Sequence
from itertools import accumulate
from math import inf

from PySide6.QtCore import Qt
from PySide6.QtGui import QColor, QPainter, QPixmap

from hubalign.audio.playback import PEAK_RATE
from hubalign.model import Recording, Sentence, Splice

TILE = 128  # pixels
_TILES = 200


class TimelineTrack:
    """One side's lane of the timeline."""

    def __init__(self, sentences: Sequence[Sentence] = (), recording: Recording | None = None) -> None:
        self.recording, self.peaks, self.state = recording, b"", ""
        self._starts = _running(sentences, -inf)
        self._tiles: dict[tuple[object, ...], QPixmap] = {}

    @property
    def timed(self) -> bool:
        """Whether any sentence has a time."""
        return bool(self._starts) and self._starts[-1] > -inf

    def splice(self, splice: Splice) -> None:
        """Follow an edit of the side's sentences."""
        before = self._starts[splice.at - 1] if splice.at else -inf
        self._starts[splice.at : splice.at + len(splice.before)] = _running(splice.after, before)

    def at(self, time: float) -> int:
        """The last sentence that has started by then, or else the first."""
        started = self._starts[max(bisect_left(self._starts, time) - 1, 0)]
        return bisect_left(self._starts, started)

    def between(self, start: float, end: float) -> range:
        """The sentences that are heard between two times."""
        return range(self.at(start), bisect_left(self._starts, end)) if self.timed else range(0)

    def tile(self, number: int, scale: float, height: int, colour: QColor, ratio: float) -> QPixmap:
        """A piece of the waveform, drawn once and kept.

        Tiles are counted from the transcript's time 0, at `scale` pixels a second.
        """
        key = number, scale, height, colour.rgba(), ratio
        if key not in self._tiles:
            if len(self._tiles) > _TILES:
                self._tiles.clear()
            self._tiles[key] = tile = QPixmap(round(TILE * ratio), round(height * ratio))
            tile.setDevicePixelRatio(ratio)
            tile.fill(Qt.GlobalColor.transparent)
            offset = self.recording.offset if self.recording else 0
            with QPainter(tile) as painter:
                for x in range(TILE):
                    pixel = number * TILE + x
                    first, last = (int((edge / scale + offset) * PEAK_RATE) for edge in (pixel, pixel + 1))
                    if 0 <= first < len(self.peaks):
                        size = max(self.peaks[first : max(last, first + 1)]) * height // 256 + 1
                        painter.fillRect(x, (height - size) // 2, 1, size, colour)
        return self._tiles[key]


def _running(sentences: Sequence[Sentence], before: float) -> list[float]:
    """A sentence with no time takes that of the one before, so that the list can be searched."""
    starts = (sentence.start for sentence in sentences)
    return list(accumulate(starts, lambda last, own: last if own is None else own, initial=before))[1:]
