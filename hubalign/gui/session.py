"""What is open: the project, the talk and who is working. Panels follow its signals."""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import NamedTuple, TypeVar

from PySide6.QtCore import QObject, QSettings, Qt, QTimer, Signal
from PySide6.QtWidgets import QApplication, QWidget

from hubalign.gui import prompts
from hubalign.gui.progress import ProgressDialog
from hubalign.gui.translation import tr
from hubalign.gui.worker import Job, Worker
from hubalign.jobs import Task, task
from hubalign.model import Change, FileError, HubalignError, Side, Splice, WordPair
from hubalign.model.edits.row_edits import NothingToDo
from hubalign.services import talks, upgrade
from hubalign.services.activity_buffer import ActivityBuffer
from hubalign.services.editor import Editor
from hubalign.services.recovery import ProjectReplaced, WorkKeeper
from hubalign.services.talks import Version
from hubalign.storage import settings as stored_settings
from hubalign.storage.database import Busy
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
    go_to: str | None = None
    """The talk to open in place of the one that has to be read again."""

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

    closing = Signal()
    """Emitted when the project is about to be closed or opened afresh, and can still be used."""
    closed = Signal(object)
    """Emitted with its path when a project has been closed for good."""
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
        self.keeper: WorkKeeper | None = None
        self.activity = ActivityBuffer()
        self.activity_timer = QTimer(self, interval=20_000)
        self.activity_timer.timeout.connect(self._store_ended_activity)
        self._visit_again: Callable[[], object] = lambda: None
        self._visit_timer = QTimer(self, singleShot=True, interval=100)
        self._visit_timer.timeout.connect(lambda: self._visit_again())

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
            if self.editor:
                self.editor.annotator = name
            self.annotator_changed.emit()

    def editing(self) -> VettedEditor:
        """The open talk's editor, ready to store edits under the annotator's name."""
        self.talk.annotator = self.annotator()
        return self.talk

    def open_project(self, path: Path, talk_named: str | None = None) -> None:
        """Open a project at the talk of that name, or else where it was left.

        One in an older format opens only once another process has migrated it.
        """

        def open_now() -> None:
            self.closing.emit()
            self._open(path, lambda talk: talk.name == talk_named)

        def open_upgraded(_: None) -> None:
            with self.blocking(tr("Opening the project…")):  # a file that cannot be written is migrated in memory
                open_now()

        if upgrade.is_needed(path):
            self.wait_for(self.job(task(upgrade.upgrade, path), done=open_upgraded))
        else:
            open_now()

    def move_to(self, copy: Path) -> None:
        """Go on at the same place in a file that has all of the project's work, perhaps in a version of another id."""
        old = self.editor
        own = old and self.talks[old.version]

        def has_the_work(talk: Version) -> bool:
            if not (old and own):
                return False
            return (talk.bitext, talk.head) == (own.bitext, old.head) if old.head else talk.id == own.id

        activity, self.activity, self.editor = self.activity, ActivityBuffer(), None  # the old file gets nothing more
        try:
            self._open(copy, has_the_work, old)
        except FileError:
            self.editor = old
            raise
        finally:
            self.activity = activity

    def close_project(self) -> None:
        """Stop the project's jobs, and close it."""
        self.worker.cancel()
        self.closing.emit()
        left = self._leave()
        for signal in (self.project_changed, self.talks_changed, self.talk_changed):
            signal.emit()
        if left:
            self.closed.emit(left)

    def open_talk(self, talk: str | None) -> None:
        """Open the talk with that id, or none. If it cannot be read, the talk that was open stays."""
        self._save_cursor()
        with self.guarded():
            self._read_talk(talk)
        self.talk_changed.emit()

    def visit(self, talk: str, then: Callable[[], object] = lambda: None) -> None:
        """Open a talk unless it is open already, and then call `then`.

        While another program holds the project's lock, the window goes on, and the talk opens once it is free.
        It waits for a dialog too, which belongs to the talk that is open.
        """

        def again() -> None:
            self.say("")
            self.visit(talk, then)

        def put_off() -> None:
            self._visit_again = again
            self._visit_timer.start()

        self._visit_timer.stop()
        if QApplication.activeModalWidget():
            put_off()
            return
        if talk in self.talks and (self.editor is None or self.editor.version != talk):
            self._save_cursor()
            with self.guarded():
                self.check_file()
                try:
                    with self.opened.without_waiting():
                        self._read_talk(talk)
                except Busy:
                    self.say(tr("Another program is writing to the project. The talk opens when it has finished."))
                    put_off()
                    return
            self.talk_changed.emit()
        if self.editor and self.editor.version == talk:
            then()

    def check_file(self) -> None:
        """Raise `ProjectReplaced` if another file has taken the project's place. Whoever shows it recovers the work."""
        if self.keeper and self.keeper.is_lost():
            raise ProjectReplaced(self.opened.path, "another file has taken the project's place")

    def refresh(self, changes: Changes) -> None:
        """Read again what has changed, and tell the views. Edits come here through `operations.Operations`."""
        if changes.edit is not None and not changes.talk:
            self._recount()
            self.edited.emit(changes.edit)
        if self.keeper:
            self.keeper.remember(every_talk=changes.talk_list and changes.edit is None)
        order = list(self.talks)
        if changes.talk_list:
            self.talks = {each.id: each for each in talks.listed(self.opened)}
            self.talks_changed.emit()
        if changes.talk:
            at = order.index(self.editor.version) if self.editor and self.editor.version in order else 0
            nearest = changes.go_to, *order[at:], *reversed(order[:at]), *self.talks
            self.open_talk(next((talk for talk in nearest if talk in self.talks), None))
        if changes.word_pairs or changes.decided:
            self.word_pairs_changed.emit(changes)

    def note_input(self) -> None:
        """Note that the annotator is at work in the open talk."""
        if self.editor and self.editor.annotator:
            self.activity.note_input(self.editor.version, self.editor.annotator, datetime.now(UTC))

    def store_activity(self) -> None:
        """Store all signs of work so far, unless the project is locked or read-only."""
        self.activity.end()
        self._store_ended_activity()

    @contextmanager
    def reading(self) -> Iterator[None]:
        """For a command that only reads. It gives up at once while another program holds the project's lock."""
        try:
            with self.opened.without_waiting():
                yield
        except Busy:
            raise NothingToDo("Another program is writing to the project. Try again in a moment.") from None

    @contextmanager
    def blocking(self, message: str) -> Iterator[None]:
        """Say what the window is busy with, for the rare work that no other process can do for it."""
        self.say(message)
        self.window.repaint()
        QApplication.setOverrideCursor(Qt.CursorShape.WaitCursor)
        try:
            yield
        finally:
            QApplication.restoreOverrideCursor()
            self.say("")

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

    def wait_for(self, job: Job[R], parent: QWidget | None = None, worker: Worker | None = None) -> None:
        """Run a job behind a progress dialog that can cancel it. One that only reads may go to another `worker`."""
        self.check_file()
        dialog = ProgressDialog(parent or self.window)
        dialog.rejected.connect(worker.cancel if worker else self._cancelled)
        (worker or self.worker).start(job._replace(progressed=dialog.progressed, stopped=dialog.end))

    def _open(self, path: Path, wanted: Callable[[Version], bool], like: Editor | None = None) -> None:
        """Open a project at the first talk that is wanted, else at that of `like`, whose cursor it takes too."""
        project = Project(path.absolute())
        try:
            listed, last = talks.listed(project), stored_settings.read(project).last_version
            keeper = WorkKeeper(project)
        except FileError:
            project.close()
            raise
        left = self._leave()
        self.project, self.keeper, self.talks = project, keeper, {each.id: each for each in listed}
        self.activity_timer.start()
        recent = list(dict.fromkeys([project.path, *self.recent]))[:_RECENT]
        self.settings.setValue("recent", "\n".join(map(str, recent)))
        self.project_changed.emit()
        self.talks_changed.emit()
        last = like.version if like else last
        first = list(filter(wanted, listed)) or [talk for talk in listed if talk.id == last] or listed
        with self.guarded():
            self._read_talk(first[0].id if first else None)
        if self.editor and like:
            self.editor.cursor = like.cursor
        self.talk_changed.emit()
        if left not in (None, project.path):
            self.closed.emit(left)
        if not self.name:
            self.ask_name()

    def _read_talk(self, talk: str | None) -> None:
        self.editor = VettedEditor(self.opened, talk, self.name) if talk else None
        gc.freeze()  # so that no collection walks a long text between two key presses

    def _store_ended_activity(self) -> None:
        self.activity.end_after_pause(datetime.now(UTC))
        if self._is_intact():
            with suppress(FileError):
                self.activity.store(self.opened)

    def _is_intact(self) -> bool:
        return self.keeper is not None and not self.keeper.is_lost()

    def _recount(self) -> None:
        """Bring the open talk's line up to date, which costs less than listing every talk."""
        self.talks[self.talk.version] = talks.by_id(self.opened, self.talk.version)

    def _cancelled(self) -> None:
        self.worker.cancel()
        if self.project:  # the job may have stored some of its work
            with self.guarded():
                self.check_file()
                self.refresh(EVERYTHING)

    def _save_cursor(self) -> None:
        """Store where the annotator is. A read-only project can still be read, so a failure is passed over."""
        self.save_cursor_timer.stop()
        if self.editor and self._is_intact():
            try:
                self.editor.save_cursor()
            except Busy:
                self.save_cursor_timer.start()
            except FileError:
                pass

    def _leave(self) -> Path | None:
        """Give up the project, and give its path if one was open."""
        self._save_cursor()
        self.store_activity()
        for timer in (self.save_cursor_timer, self.activity_timer, self._visit_timer):
            timer.stop()
        project, keeper = self.project, self.keeper
        self.project, self.keeper, self.editor, self.talks = None, None, None, {}
        self.activity = ActivityBuffer()
        if project and keeper:
            keeper.close()
            project.close()
        return project.path if project else None
