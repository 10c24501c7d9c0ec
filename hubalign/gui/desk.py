"""What is open: the project, the talk and who is working. Panels follow its signals."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TypeVar

from PySide6.QtCore import QObject, QSettings, QTimer, Signal
from PySide6.QtWidgets import QWidget

from hubalign.gui.dialogs import common
from hubalign.gui.dialogs.waiting import Waiting
from hubalign.gui.translating import tr
from hubalign.gui.worker import Job, Worker
from hubalign.jobs import Task
from hubalign.model import FileError, HubalignError
from hubalign.model.edits import NothingToDo
from hubalign.services import talks
from hubalign.services.editor import Editor
from hubalign.services.talks import Version
from hubalign.storage.project import Project

R = TypeVar("R")
_RECENT = 8  # projects


class Desk(QObject):
    project_changed = Signal()
    talks_changed = Signal()
    talk_changed = Signal()
    edited = Signal(object)
    """With the change, once it is stored."""
    annotator_changed = Signal()
    said = Signal(str)
    failed = Signal(object)

    def __init__(self, window: QWidget, settings: QSettings, data: Path) -> None:
        """The demo project and backups are kept in the folder `data`."""
        super().__init__(window)
        self.window, self.settings, self.data = window, settings, data
        self.demo = data / "demo.hubalign"
        self.project: Project | None = None
        self.editor: Editor | None = None
        self.talks: dict[str, Version] = {}
        self.worker = Worker(self)
        self.remember_soon = QTimer(self, singleShot=True, interval=3000)
        self.remember_soon.timeout.connect(self._remember)

    @property
    def opened(self) -> Project:
        assert self.project is not None
        return self.project

    @property
    def talk(self) -> Editor:
        assert self.editor is not None
        return self.editor

    @property
    def name(self) -> str:
        return str(self.settings.value("annotator", ""))

    @property
    def recent(self) -> list[Path]:
        return [Path(line) for line in str(self.settings.value("recent", "")).split("\n") if line]

    @property
    def own_project(self) -> Path | None:
        """The open project, unless it is the demo, which lies where users would not find their work again."""
        return self.project.path if self.project and self.project.path != self.demo else None

    @property
    def folder(self) -> Path:
        return self.own_project.parent if self.own_project else Path.home()

    def annotator(self) -> str:
        if not self.name:
            self.ask_name()
        if not self.name:
            raise NothingToDo("Each edit is stored with a name, so give yours first.")
        return self.name

    def ask_name(self) -> None:
        question = tr("What is your name? It is stored with each edit, and shown in effort reports.")
        if name := common.ask_text(self.window, tr("Annotator"), question, self.name):
            self.settings.setValue("annotator", name)
            self.settings.sync()
            self.annotator_changed.emit()

    def editing(self) -> Editor:
        self.talk.annotator = self.annotator()
        return self.talk

    def open_project(self, path: Path, talk_named: str | None = None) -> None:
        project = Project(path.absolute())
        try:
            listed, last = talks.listed(project), project.setting("talk")
        except FileError:
            project.close()
            raise
        self._leave()
        self.project, self.talks = project, {each.id: each for each in listed}
        recent = list(dict.fromkeys([project.path, *self.recent]))[:_RECENT]
        self.settings.setValue("recent", "\n".join(map(str, recent)))
        self.project_changed.emit()
        self.talks_changed.emit()
        wanted = [t for t in listed if t.name == talk_named] or [t for t in listed if t.id == last] or listed
        self.open_talk(wanted[0].id if wanted else None)
        if not self.name:
            self.ask_name()

    def move_to(self, copy: Path) -> None:
        """Go on at the same place in a copy of the project."""
        if self.editor:
            with Project(copy) as project:
                there = Editor(project, self.editor.talk)
                there.place = self.editor.place
                there.save_place()
        self.open_project(copy)

    def close_project(self) -> None:
        self.worker.cancel()
        self._leave()
        for signal in (self.project_changed, self.talks_changed, self.talk_changed):
            signal.emit()

    def open_talk(self, talk: str | None) -> None:
        """If it cannot be read, the talk that was open stays."""
        self._remember()
        with self.guarded():
            self.editor = Editor(self.opened, talk, self.name) if talk else None
            gc.freeze()  # so that no collection walks a long text between two key presses
        self.talk_changed.emit()

    def visit(self, talk: str) -> bool:
        """Whether that talk is now open."""
        if talk in self.talks and (self.editor is None or self.editor.talk != talk):
            self.open_talk(talk)
        return self.editor is not None and self.editor.talk == talk

    def list_talks(self) -> None:
        self.talks = {each.id: each for each in talks.listed(self.opened)}
        self.talks_changed.emit()

    def reload(self) -> None:
        """After another process has written to the project."""
        self.list_talks()
        self.open_talk(self.editor.talk if self.editor else next(iter(self.talks), None))

    def say(self, message: str) -> None:
        self.said.emit(message)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Show an error that is meant for the user."""
        try:
            yield
        except HubalignError as error:
            self.failed.emit(error)

    def job(self, task: Task[R], done: Callable[[R], object]) -> Job[R]:
        """Its failures are shown, as are those of `done`."""

        def finished(result: R) -> None:
            with self.guarded():
                done(result)

        return Job(task, finished, self.failed.emit)

    def wait_for(self, job: Job[R], parent: QWidget | None = None) -> None:
        """Run a job behind a progress dialog that can cancel it."""
        dialog = Waiting(parent or self.window)
        dialog.rejected.connect(self._cancelled)
        self.worker.start(job._replace(progressed=dialog.progressed, stopped=dialog.end))

    def _cancelled(self) -> None:
        self.worker.cancel()
        if self.project:  # the job may have stored some of its work
            with self.guarded():
                self.reload()

    def _remember(self) -> None:
        """Store where the annotator is. A read-only project can still be read, so a failure is passed over."""
        self.remember_soon.stop()
        if self.editor:
            with suppress(FileError):
                self.editor.save_place()

    def _leave(self) -> None:
        self._remember()
        if self.project:
            self.project.close()
        self.project, self.editor, self.talks = None, None, {}
