"""Running the lexicon extractor in the background, with its progress and a button that stops it."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QPushButton, QSizePolicy, QWidget

from hubalign.gui.worker import Listener, Worker
from hubalign.model import Suggestion
from hubalign.project import Project, tasks

_PAUSE = 5000  # milliseconds without an edit before the extractor runs again


class ExtractionBar(QWidget):
    found = Signal(object)
    failed = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._project: Project | None = None
        self._automatic = True
        self.worker = Worker(self, background=True)
        self.bar, self.button = QProgressBar(), QPushButton()
        self.bar.setAccessibleName("Progress of the search for word pairs")
        self.bar.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.button.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        layout = QHBoxLayout(self)
        layout.setContentsMargins(0, 0, 0, 0)
        layout.addWidget(self.bar, 1)
        layout.addWidget(self.button)
        self._later = QTimer(self, singleShot=True, interval=_PAUSE)
        self._later.timeout.connect(lambda: self._later.start() if self.worker.busy else self.start())
        self.button.clicked.connect(lambda: self.stop() if self.worker.busy else self.start())

    def show_project(self, project: Project) -> None:
        self._project = project
        self.start()

    def start(self) -> None:
        assert self._project is not None
        self._later.stop()
        self.worker.start(
            tasks.extract, self._project.path, listener=Listener(self._show, self._finished, self._failed)
        )
        self._automatic = True
        self._show("Looking for pairs", 0)

    def start_soon(self) -> None:
        if self._automatic:
            self._later.start()

    def stop(self) -> None:
        """It stays stopped until the annotator starts it again."""
        self._later.stop()
        self.worker.cancel()
        self._rest("Stopped", automatic=False)

    def _finished(self, suggestions: list[Suggestion]) -> None:
        self._rest("Search finished", automatic=True)
        self.found.emit(suggestions)

    def _failed(self, error: Exception) -> None:
        self._rest("The search failed", automatic=False)
        self.failed.emit(error)

    def _rest(self, text: str, automatic: bool) -> None:
        self._automatic = automatic
        self._show(text, 0)

    def _show(self, doing: str, share: float) -> None:
        self.bar.setFormat(doing)
        self.bar.setValue(round(100 * share))
        self.button.setText("Cancel" if self.worker.busy else "Find pairs")
