"""Keeping work safe: backups, copies, and what to offer when something fails."""

from pathlib import Path

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication

from hubalign.gui import prompts
from hubalign.gui.dialogs.picker import Picker
from hubalign.gui.session import EVERYTHING, Session
from hubalign.gui.translation import message, tr
from hubalign.gui.widgets import name_list
from hubalign.gui.worker import Job, Worker
from hubalign.jobs import task
from hubalign.model import FileError, HubalignError
from hubalign.model.edits.row_edits import NothingToDo
from hubalign.services.open_version import Outdated
from hubalign.services.recovery import ProjectReplaced, Recovered
from hubalign.storage import backups
from hubalign.storage.database import Unwritable, check_new_name
from hubalign.storage.project import ENDING

_FIRST, _EVERY = 10_000, 900_000  # milliseconds from opening a project to its backup, and between backups
_WATCH = 1000  # milliseconds between looks at the project's file


class RecoveryCommands:
    """Makes backups and copies, restores them, rescues work from a replaced file, and explains errors."""

    def __init__(self, session: Session) -> None:
        self._session, self._window, self.worker = session, session.window, Worker(session, background=True)
        self.timer = QTimer(session)
        self.timer.timeout.connect(self.back_up)
        self._explaining = False
        self.watch_timer = QTimer(session, interval=_WATCH)
        self.watch_timer.timeout.connect(self._watch)
        session.project_changed.connect(self._set_timers)
        session.closing.connect(self._rescue_on_closing)
        session.closed.connect(self._back_up_on_closing)
        session.failed.connect(self.explain)

    def back_up(self) -> None:
        """Back the project up in the background, and set the timer for the next time."""
        session = self._session
        if session.keeper is None or session.keeper.is_lost():  # the newest backup is needed to recover the work
            return
        self.timer.start(_EVERY)
        backing_up = task(backups.back_up, session.opened.path, session.data)
        self.worker.start(Job(backing_up, lambda _: self.worker.cancel(), self._say_no_backup), latest=True)

    def save_copy(self, carry_on: bool = False) -> None:
        """Save a copy of the project and, with `carry_on`, go on working in it.

        It is made from the open connection, which still reads a project whose file has vanished.
        """
        session, own = self._session, self._session.opened.path
        if path := self._ask_copy(Path.home() / own.name if carry_on else own, tr("copy")):
            if not carry_on:
                session.check_file()
                session.store_activity()
            session.opened.copy_to(path)
            if carry_on:
                session.move_to(path)
            session.say(tr("A copy was saved as {path}", path=path))

    def restore(self, project: Path | None = None) -> None:
        """Ask for one of a project's backups, and open it.

        A backup comes back as a new project, so that nothing is replaced.
        """
        session = self._session
        project = project or (session.project.path if session.project else None)
        if project is None:
            line = Picker(self._window, tr("Restore a backup"), [(str(path), "") for path in session.recent]).pick()
            if line is None:
                return
            project = session.recent[line]
        if not (copies := backups.listed(project, session.data)):
            raise NothingToDo("That project has no backup yet.")
        line = Picker(
            self._window, tr("Restore a backup"), [(copy.stem.replace(".", ":"), "") for copy in copies]
        ).pick()
        if line is not None and (path := self._ask_copy(project, copies[line].stem[:10])):
            session.wait_for(session.job(task(backups.save_copy, copies[line], path), done=session.open_project))

    def explain(self, error: BaseException) -> None:
        """Tell the user of an error, and offer a way out where there is one.

        An error that repeats while its dialog is open, as one in painting would, is shown once.
        """
        session = self._session
        if isinstance(error, NothingToDo):
            session.say(message(error))
            return
        if isinstance(error, ProjectReplaced):
            self._recover()
            return
        if self._explaining:
            return
        path = error.path if isinstance(error, FileError) else None
        unwritable = isinstance(error, Unwritable) and session.project is not None and path == session.project.path
        lost = (
            path if path and path.suffix.lower() == ENDING and not (unwritable or isinstance(error, Outdated)) else None
        )
        offer = tr("Restore a backup…") if lost and backups.listed(lost, session.data) else ""
        self._explaining = True
        try:
            taken = prompts.show_error(self._window, error, tr("Go on in a copy elsewhere…") if unwritable else offer)
            if session.project and (isinstance(error, Outdated) or not isinstance(error, HubalignError)):
                session.refresh(EVERYTHING)  # so that the screen shows what is stored
        finally:
            self._explaining = False
        if taken:
            with session.guarded():
                if unwritable:
                    self.save_copy(carry_on=True)
                else:
                    self.restore(lost)

    def _set_timers(self) -> None:
        if self._session.project:
            self.timer.start(_FIRST)
            self.watch_timer.start()
        else:
            self.timer.stop()
            self.watch_timer.stop()

    def _watch(self) -> None:
        """A dialog belongs to the project as it is open, so the check waits for it, and comes before its edit."""
        if QApplication.activeModalWidget() is None and QApplication.activePopupWidget() is None:
            with self._session.guarded():
                self._session.check_file()

    def _rescue_on_closing(self) -> None:
        if self._session.keeper and self._session.keeper.is_lost(closing=True):
            self._recover()

    def _recover(self) -> None:
        session = self._session
        if session.keeper is None:
            return
        path = session.opened.path
        self.watch_timer.stop()  # so that a failure is shown once. Opening the project starts it again.
        session.worker.cancel()
        with session.guarded():
            with session.blocking(tr("Bringing your work back into the project…")):
                recovered = session.keeper.recover(session.data)
                session.move_to(recovered.path)
            prompts.tell_lines(self._window, *_recovery_message(path, recovered), warning=True)

    def _back_up_on_closing(self, path: Path) -> None:
        self.worker.cancel()
        try:
            with self._session.blocking(f"{tr('Backing up')}…"):
                backups.back_up(path, self._session.data)
        except FileError as error:
            self._say_no_backup(error)

    def _say_no_backup(self, error: Exception) -> None:
        self._session.say(tr("No backup was made. {cause}", cause=message(error)))

    def _ask_copy(self, beside: Path, remark: str) -> Path | None:
        name = beside.with_name(f"{beside.stem} ({remark})")
        path = prompts.ask_output(self._window, tr("Save a copy"), name, [("hubalign", ENDING)], replacing=False)
        if path:
            check_new_name(path)
        return path


def _recovery_message(path: Path, recovered: Recovered) -> tuple[str, list[str]]:
    merged = recovered.merged
    if merged is None:
        title = tr("{name} has been removed, or replaced by a file that cannot take your work.", name=path.name)
        return title, [tr("Your work is now in {path}", path=recovered.path)]
    title = tr("Another copy took the place of {name} while it was open, as a sync program may do.", name=path.name)
    lines = [tr("Your work has been merged with what that copy holds, so both are kept.")]
    if merged.versions:
        talks = name_list(merged.versions)
        lines.append(
            tr("Where both had work in the same talk, yours is now a version of its own: {talks}", talks=talks)
        )
    if merged.conflicts:
        lines.append(tr("Decisions that conflict: {count}", count=merged.conflicts))
    lines.append(tr("If you had just given a command, give it again."))
    return title, lines
