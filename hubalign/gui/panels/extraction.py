"""Running the lexicon extractor in the background, with its progress and a button that stops it."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from hubalign.gui.desk import Desk
from hubalign.gui.translating import tr
from hubalign.gui.widgets import button, choices, column, named, row, tip
from hubalign.gui.worker import Job, Worker
from hubalign.jobs import task
from hubalign.model.methods import LEXICON_METHODS
from hubalign.model.word_pair import Extraction
from hubalign.services import pair_review

_PAUSE = 4000  # milliseconds without an edit before the extractor runs again


class ExtractionBar(QWidget):
    found = Signal(object, bool)
    """An extraction, and whether it is by another method than the last."""

    def __init__(self, desk: Desk) -> None:
        super().__init__()
        self._desk, self._automatic, self._shown = desk, True, "best"
        self.worker = Worker(self, background=True)
        self.bar = named(QProgressBar(), tr("Progress of the search for word pairs"))
        self.bar.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.button = button("", lambda: self.stop() if self.worker.busy else self.start())
        self.method = choices(tr("Method"), [(name, name) for name in LEXICON_METHODS])
        self.method.setToolTip(tip("\n".join(f"{name}: {tr(text)}" for name, text in LEXICON_METHODS.items())))
        for widget in (self.button, self.method):
            widget.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        column(line := row(self.method, self.bar, self.button), on=self)
        line.setStretch(1, 1)
        self._later = QTimer(self, singleShot=True, interval=_PAUSE)
        self._later.timeout.connect(lambda: self._later.start() if self.worker.busy else self.start())
        self._first = QTimer(self, singleShot=True, interval=100)  # after the talk has been drawn
        self._first.timeout.connect(self._begin)
        self.method.currentIndexChanged.connect(lambda: self.start())
        desk.project_changed.connect(self._project_changed)
        desk.talks_changed.connect(self.start_soon)
        desk.edited.connect(self.start_soon)

    def start(self) -> None:
        method = self.method.currentData()

        def finished(extraction: Extraction) -> None:
            self._show(tr("Up to date"))
            other, self._shown = method != self._shown, method
            self.found.emit(extraction, other)

        self._later.stop()
        self._automatic = True
        job = Job(task(pair_review.find, self._desk.opened.path, method), finished, self._failed)
        self.worker.start(job._replace(progressed=lambda doing, share: self._show(tr(doing), share)), latest=True)
        self._show(tr("Looking for pairs"))

    def start_soon(self) -> None:
        if self._automatic and self._desk.project:
            self._later.start()

    def next_method(self) -> None:
        self.method.setCurrentIndex((self.method.currentIndex() + 1) % self.method.count())
        self._desk.say(f"{self.method.currentData()}: {tr(LEXICON_METHODS[self.method.currentData()])}")

    def stop(self) -> None:
        """It stays stopped until the annotator starts it again."""
        self._automatic = False
        self._first.stop()
        self._later.stop()
        self.worker.cancel()
        self._show(tr("Stopped"))

    def _project_changed(self) -> None:
        self.stop()
        if self._desk.project:
            self._first.start()

    def _begin(self) -> None:
        last = Job(
            task(pair_review.last_found, self._desk.opened.path),
            lambda x: self.found.emit(x, True),
            self._failed,
        )
        self.worker.start(last)
        self.start()

    def _failed(self, error: Exception) -> None:
        self.stop()
        self._show(tr("The search failed"))
        self._desk.failed.emit(error)

    def _show(self, doing: str, share: float = 0) -> None:
        self.bar.setFormat(doing)
        self.bar.setValue(round(100 * share))
        self.button.setText(tr("Cancel") if self.worker.busy else tr("Find pairs"))
