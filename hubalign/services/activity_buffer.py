"""Signs of work that are not edits, gathered in memory and stored in batches."""

from datetime import datetime, timedelta
from typing import NamedTuple

from hubalign.storage import activity
from hubalign.storage.activity import ActivityKind
from hubalign.storage.database import Database

PAUSE = timedelta(seconds=15)  # without input, which ends a stretch of reading


class _Activity(NamedTuple):
    version: str
    annotator: str
    kind: ActivityKind
    start: datetime
    end: datetime


class ActivityBuffer:
    """Stretches of reading and listening that have not been stored yet. Times are in UTC."""

    def __init__(self) -> None:
        self._ended: list[_Activity] = []
        self._reading: _Activity | None = None

    def note_input(self, version: str, annotator: str, time: datetime) -> None:
        """Note a key press, a click or a turn of the wheel."""
        self.end_after_pause(time)
        if self._reading and (self._reading.version, self._reading.annotator) == (version, annotator):
            self._reading = self._reading._replace(end=time)
        else:
            self.end()
            self._reading = _Activity(version, annotator, ActivityKind.READING, time, time)

    def note_listening(self, version: str, annotator: str, seconds: float, until: datetime) -> None:
        """Note that a recording has been heard for so long."""
        start = until - timedelta(seconds=seconds)
        self._ended.append(_Activity(version, annotator, ActivityKind.LISTENING, start, until))

    def end_after_pause(self, time: datetime) -> None:
        """End the stretch of reading if its last input is long ago, or the clock has been set back."""
        if self._reading and not self._reading.end <= time <= self._reading.end + PAUSE:
            self.end()

    def end(self) -> None:
        """End the stretch of reading at its last input."""
        if self._reading:
            self._ended.append(self._reading)
            self._reading = None

    def store(self, project: Database) -> None:
        """Store the stretches that have ended. It raises `Busy` sooner than wait for a lock, and then keeps them."""
        if not self._ended:
            return
        with project.without_waiting(), project.transaction():
            for version, annotator, kind, start, end in self._ended:
                seconds, until = (end - start).total_seconds(), end.isoformat(timespec="milliseconds")
                activity.record(project, version, annotator, kind, seconds, until)
        self._ended.clear()
