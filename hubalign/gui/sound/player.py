"""Playing stretches of recordings, slowed down or in a loop."""

from collections.abc import Callable, Sequence
from datetime import UTC, datetime

from PySide6.QtCore import QObject, QTimer, Signal

from hubalign.audio.playback import Stretch
from hubalign.gui.session import Session
from hubalign.gui.sound.output import Output
from hubalign.gui.worker import Worker
from hubalign.jobs import task
from hubalign.services import recordings

SPEEDS = 1, 0.75, 0.5
_UNATTENDED = 120  # seconds of a loop that count as listening


class Player(QObject):
    """Plays stretches of recordings, which are decoded in another process."""

    advanced = Signal(object)
    """Emitted with the time on the speaker's clock, or with None when the sound has stopped."""

    def __init__(self, session: Session) -> None:
        super().__init__(session)
        self._session, self.worker = session, Worker(self)
        self.speed: float = 1
        self.looping = False
        self.playing: Sequence[Stretch] = ()
        self._output: Output | None = None
        self._again: Callable[[], None] = self.stop
        self._start, self._heard, self._editor = 0.0, 0.0, session.editor
        self._timer = QTimer(self, interval=30)
        self._timer.timeout.connect(self._advance)

    def play(self, start: float, stretches: Sequence[Stretch]) -> None:
        """Play stretches together. `start` is where they begin on the speaker's clock."""
        self.stop()
        self.playing, self._start, self._editor = stretches, start, self._session.editor

        def begin(samples: bytes) -> None:
            if self.playing is stretches:
                self.playing, self._again = (), lambda: begin(samples)
                self._output, self.playing = Output(self, samples), stretches
                self._timer.start()

        def failed(error: Exception) -> None:
            self.stop()
            job.failed(error)

        job = self._session.job(task(recordings.clip, stretches, self.speed), done=begin)
        self.worker.start(job._replace(failed=failed), latest=True)

    def next_speed(self) -> None:
        """Go on to the next speed, and start again if something is playing."""
        self.speed = SPEEDS[(SPEEDS.index(self.speed) + 1) % len(SPEEDS)]
        if self.playing:
            self.play(self._start, list(self.playing))

    def stop(self) -> None:
        """Stop playing. Listening is work, so its time is stored."""
        self._silence()
        heard = min(self._heard, max(self.playing[0].length / self.speed, _UNATTENDED)) if self.playing else 0
        self.playing, self._heard = (), 0
        if heard and self._editor and self._editor.annotator and self._editor.project is self._session.project:
            self._session.activity.note_listening(
                self._editor.version, self._editor.annotator, heard, datetime.now(UTC)
            )
        self.advanced.emit(None)

    def _silence(self) -> None:
        self._timer.stop()
        if self._output:
            self._heard += self._output.seconds
            self._output.stop()
            self._output = None

    def _advance(self) -> None:
        assert self._output is not None
        if not self._output.finished:
            self.advanced.emit(self._start + min(self._output.seconds * self.speed, self.playing[0].length))
        elif self.looping:
            self._silence()
            with self._session.guarded():
                self._again()
        else:
            self.stop()
