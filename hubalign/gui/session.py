"""What is open: the project, the talk and who is working. Panels follow its signals."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QObject, QSettings, QTimer, Signal
from PySide6.QtWidgets import QWidget

from hubalign.gui import prompts
from hubalign.gui.progress import ProgressDialog
from hubalign.gui.translation import tr
from hubalign.gui.worker import Job, Worker
from hubalign.jobs import Task
from hubalign.model import Change, FileError, HubalignError, Side, Splice, WordPair
from hubalign.model.edits import NothingToDo
from hubalign.services import talks
from hubalign.services.editor import Editor
from hubalign.services.talks import Version
from hubalign.storage import settings as stored_settings
from hubalign.storage.log import EditKind
from hubalign.storage.project import Project

R = TypeVar("R")
_RECENT = 8  # projects


class Changes(NamedTuple):
    """What an operation changed, from which the views are refreshed."""

    edit: Change | None = None
    """An edit of the open talk, which its editor has applied already."""
    talk: bool = False
    """The open talk has to be read again."""
    talk_list: bool = False
    """Any talk's name, status or counts may have changed."""
    word_pairs: bool = False
    """Any word pair's verdict may have changed."""
    decided: tuple[WordPair, ...] = ()
    """Word pairs whose verdicts this window has changed."""

    @classmethod
    def of_edit(cls, change: Change) -> "Changes":
        """What an edit of the open talk changes. The speaker's transcript is shared by the speech's other talks."""
        return cls(
            change,
            talk=change.units is not None,
            talk_list=change.units is not None or any(map(_corrects_source, change.splices)),
        )


EVERYTHING = Changes(talk=True, talk_list=True, word_pairs=True)


def _corrects_source(splice: Splice) -> bool:
    before = [(sentence.text, sentence.start, sentence.end) for sentence in splice.before]
    after = [(sentence.text, sentence.start, sentence.end) for sentence in splice.after]
    return splice.side == Side.SOURCE and before != after


class VettedEditor(Editor):
    """An editor that shows each edit to `vet` before it is stored. `vet` refuses one by raising an error."""

    vet: Callable[[EditKind, Change], None] | None = None

    def edit(self, kind: EditKind, change: Change, **counts: int) -> Change:
        """Store and apply an edit, unless it is refused."""
        if self.vet:
            self.vet(kind, change)
        return super().edit(kind, change, **counts)


class Session(QObject):
    """The open project and talk, the annotator, and the process that does their longer work."""

    project_changed = Signal()
    """Emitted when a project has been opened or closed."""
    talks_changed = Signal()
    """Emitted when the list of talks has been read again."""
    talk_changed = Signal()
    """Emitted when a talk has been opened, read again or closed."""
    edited = Signal(object)
    """Emitted with the `Change` when an edit of the open talk has been stored."""
    word_pairs_changed = Signal(object)
    """Emitted with the `Changes` when verdicts on word pairs have been stored."""
    annotator_changed = Signal()
    """Emitted when the user has given another name."""
    said = Signal(str)
    """Emitted with a message for the status bar."""
    failed = Signal(object)
    """Emitted with an error that the user must be told of."""

    def __init__(self, window: QWidget, settings: QSettings, data: Path) -> None:
        """The demo project and backups are kept in the folder `data`."""
        super().__init__(window)
        self.window, self.settings, self.data = window, settings, data
        self.demo = data / "demo.hubalign"
        self.project: Project | None = None
        self.editor: VettedEditor | None = None
        self.talks: dict[str, Version] = {}
        self.worker = Worker(self)
        self.save_cursor_timer = QTimer(self, singleShot=True, interval=3000)
        self.save_cursor_timer.timeout.connect(self._save_cursor)

    @property
    def opened(self) -> Project:
        """The project, where one must be open."""
        assert self.project is not None
        return self.project

    @property
    def talk(self) -> VettedEditor:
        """The open talk's editor, where one must be open."""
        assert self.editor is not None
        return self.editor

    @property
    def name(self) -> str:
        """The annotator's name, which is empty until it has been given."""
        return str(self.settings.value("annotator", ""))

    @property
    def recent(self) -> list[Path]:
        """The projects that were opened last, the latest first."""
        return [Path(line) for line in str(self.settings.value("recent", "")).split("\n") if line]

    @property
    def own_project(self) -> Path | None:
        """The open project, unless it is the demo, which lies where users would not find their work again."""
        return self.project.path if self.project and self.project.path != self.demo else None

    @property
    def folder(self) -> Path:
        """Where file dialogs start."""
        return self.own_project.parent if self.own_project else Path.home()

    def annotator(self) -> str:
        """The annotator's name, which is asked for if it is not known."""
        if not self.name:
            self.ask_name()
        if not self.name:
            raise NothingToDo("Each edit is stored with a name, so give yours first.")
        return self.name

    def ask_name(self) -> None:
        """Ask for the annotator's name, and remember it."""
        question = tr("What is your name? It is stored with each edit, and shown in effort reports.")
        if name := prompts.ask_text(self.window, tr("Annotator"), question, self.name):
            self.settings.setValue("annotator", name)
            self.settings.sync()
            self.annotator_changed.emit()

    def editing(self) -> VettedEditor:
        """The open talk's editor, ready to store edits under the annotator's name."""
        self.talk.annotator = self.annotator()
        return self.talk

    def open_project(self, path: Path, talk_named: str | None = None) -> None:
        """Open a project at the talk of that name, or else where it was left."""
        project = Project(path.absolute())
        try:
            listed, last = talks.listed(project), stored_settings.read(project).last_version
        except FileError:
            project.close()
            raise
        self._leave()
        self.project, self.talks = project, {each.id: each for each in listed}
        recent = list(dict.fromkeys([project.path, *self.recent]))[:_RECENT]
        self.settings.setValue("recent", "\n".join(map(str, recent)))
        self.project_changed.emit()
        self.talks_changed.emit()
        named = [talk for talk in listed if talk.name == talk_named]
        wanted = named or [talk for talk in listed if talk.id == last] or listed
        self.open_talk(wanted[0].id if wanted else None)
        if not self.name:
            self.ask_name()

    def move_to(self, copy: Path) -> None:
        """Go on at the same place in a copy of the project."""
        if self.editor:
            with Project(copy) as project:
                there = Editor(project, self.editor.version)
                there.cursor = self.editor.cursor
                there.save_cursor()
        self.open_project(copy)

    def close_project(self) -> None:
        """Stop the project's jobs, and close it."""
        self.worker.cancel()
        self._leave()
        for signal in (self.project_changed, self.talks_changed, self.talk_changed):
            signal.emit()

    def open_talk(self, talk: str | None) -> None:
        """Open the talk with that id, or none. If it cannot be read, the talk that was open stays."""
        self._save_cursor()
        with self.guarded():
            self.editor = VettedEditor(self.opened, talk, self.name) if talk else None
            gc.freeze()  # so that no collection walks a long text between two key presses
        self.talk_changed.emit()

    def visit(self, talk: str) -> bool:
        """Open a talk unless it is open already. Gives whether it now is."""
        if talk in self.talks and (self.editor is None or self.editor.version != talk):
            self.open_talk(talk)
        return self.editor is not None and self.editor.version == talk

    def refresh(self, changes: Changes) -> None:
        """Read again what has changed, and tell the views. Edits come here through `operations.Operations`."""
        if changes.edit is not None and not changes.talk:
            self._recount()
            self.edited.emit(changes.edit)
        if changes.talk_list:
            self.talks = {each.id: each for each in talks.listed(self.opened)}
            self.talks_changed.emit()
        if changes.talk:
            still_there = self.editor is not None and self.editor.version in self.talks
            self.open_talk(self.talk.version if still_there else next(iter(self.talks), None))
        if changes.word_pairs or changes.decided:
            self.word_pairs_changed.emit(changes)

    def say(self, message: str) -> None:
        """Show a message in the status bar."""
        self.said.emit(message)

    @contextmanager
    def guarded(self) -> Iterator[None]:
        """Show an error that is meant for the user."""
        try:
            yield
        except HubalignError as error:
            self.failed.emit(error)

    def job(self, task: Task[R], done: Callable[[R], object]) -> Job[R]:
        """A job whose failures are shown to the user, as are those of `done`."""

        def finished(result: R) -> None:
            with self.guarded():
                done(result)

        return Job(task, finished, self.failed.emit)

    def wait_for(self, job: Job[R], parent: QWidget | None = None) -> None:
        """Run a job behind a progress dialog that can cancel it."""
        dialog = ProgressDialog(parent or self.window)
        dialog.rejected.connect(self._cancelled)
        self.worker.start(job._replace(progressed=dialog.progressed, stopped=dialog.end))

    def _recount(self) -> None:
        """Bring the open talk's line up to date, which costs less than listing every talk."""
        self.talks[self.talk.version] = talks.by_id(self.opened, self.talk.version)

    def _cancelled(self) -> None:
        self.worker.cancel()
        if self.project:  # the job may have stored some of its work
            with self.guarded():
                self.refresh(EVERYTHING)

    def _save_cursor(self) -> None:
        """Store where the annotator is. A read-only project can still be read, so a failure is passed over."""
        self.save_cursor_timer.stop()
        if self.editor:
            with suppress(FileError):
                self.editor.save_cursor()

    def _leave(self) -> None:
        self._save_cursor()
        if self.project:
            self.project.close()
        self.project, self.editor, self.talks = None, None, {}
