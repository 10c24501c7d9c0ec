"""Running the lexicon extractor in the background, with its progress and a button that stops it."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from hubalign.gui.session import Session
from hubalign.gui.translation import tr
from hubalign.gui.widgets import button, column, combo_box, named, row, tool_tip
from hubalign.gui.worker import Job, Worker
from hubalign.jobs import task
from hubalign.model.methods import LEXICON_METHODS
from hubalign.model.word_pair import ExtractionResult
from hubalign.services.lexicon import pair_review
from hubalign.storage.database import Busy

_PAUSE = 4000  # milliseconds without an edit before the extractor runs again


class ExtractionBar(QWidget):
    """Runs the extractor when the annotator pauses, and shows its progress."""

    found = Signal(object, bool)
    """Emitted with an extraction, and whether it is by another method than the last."""

    def __init__(self, session: Session) -> None:
        super().__init__()
        self._session, self._automatic, self._shown = session, True, "best"
        self.worker = Worker(self, background=True)
        self.bar = named(QProgressBar(), tr("Progress of the search for word pairs"))
        self.bar.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.button = button("", lambda: self.stop() if self.worker.busy else self.start())
        self.method = combo_box(tr("Method"), [(name, name) for name in LEXICON_METHODS])
        self.method.setToolTip(tool_tip("\n".join(f"{name}: {tr(text)}" for name, text in LEXICON_METHODS.items())))
        for widget in (self.button, self.method):
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        column(line := row(self.method, self.bar, self.button), on=self)
        line.setStretch(1, 1)
        self._after_pause = QTimer(self, singleShot=True, interval=_PAUSE)
        self._after_pause.timeout.connect(lambda: self._after_pause.start() if self.worker.busy else self.start())
        self._first = QTimer(self, singleShot=True, interval=100)  # after the talk has been drawn
        self._first.timeout.connect(self._begin)
        self.method.currentIndexChanged.connect(lambda: self.start())
        session.project_changed.connect(self._project_changed)
        session.talks_changed.connect(self.start_soon)
        session.edited.connect(self.start_soon)

    def start(self) -> None:
        """Look for word pairs now."""
        method = self.method.currentData()

        def finished(extraction: ExtractionResult) -> None:
            self._show(tr("Up to date"))
            other, self._shown = method != self._shown, method
            self.found.emit(extraction, other)

        self._after_pause.stop()
        self._automatic = True
        job = Job(task(pair_review.find, self._session.opened.path, method), finished, self._failed)
        self.worker.start(job._replace(progressed=lambda doing, share: self._show(tr(doing), share)), latest=True)
        self._show(tr("Looking for pairs"))

    def start_soon(self) -> None:
        """Look for word pairs after the next pause, unless the annotator has stopped that."""
        if self._automatic and self._session.project:
            self._after_pause.start()

    def next_method(self) -> None:
        """Go on to the next method of finding pairs."""
        self.method.setCurrentIndex((self.method.currentIndex() + 1) % self.method.count())
        self._session.say(f"{self.method.currentData()}: {tr(LEXICON_METHODS[self.method.currentData()])}")

    def stop(self) -> None:
        """Stop the extractor. It stays stopped until the annotator starts it again."""
        self._automatic = False
        self._first.stop()
        self._after_pause.stop()
        self.worker.cancel()
        self._show(tr("Stopped"))

    def _project_changed(self) -> None:
        self.stop()
        if self._session.project:
            self._first.start()

    def _begin(self) -> None:
        last = Job(
            task(pair_review.last_found, self._session.opened.path),
            lambda extraction: self.found.emit(extraction, True),
            self._failed,
        )
        self.worker.start(last)
        self.start()

    def _failed(self, error: Exception) -> None:
        if isinstance(error, Busy):  # nobody has asked for this run, so it is simply tried again
            self._show(tr("Looking for pairs"))
            self.start_soon()
            return
        self.stop()
        self._show(tr("The search failed"))
        self._session.failed.emit(error)

    def _show(self, doing: str, share: float = 0) -> None:
        self.bar.setFormat(doing)
        self.bar.setValue(round(100 * share))
        self.button.setText(tr("Cancel") if self.worker.busy else tr("Find pairs"))
