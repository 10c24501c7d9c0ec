"""Keeping work safe: backups, copies, and what to offer when something fails."""

from pathlib import Path

from PySide6.QtCore import QTimer

from hubalign.gui import prompts
from hubalign.gui.dialogs.picker import Picker
from hubalign.gui.session import EVERYTHING, Session
from hubalign.gui.translation import message, tr
from hubalign.gui.worker import Job, Worker
from hubalign.jobs import task
from hubalign.model import FileError, HubalignError
from hubalign.model.edits import NothingToDo
from hubalign.services.open_version import Outdated
from hubalign.storage import backups
from hubalign.storage.database import Unwritable, check_new_name
from hubalign.storage.project import ENDING

_FIRST, _EVERY = 10_000, 900_000  # milliseconds from opening a project to its backup, and between backups


class RecoveryCommands:
    """Makes backups and copies, restores them, and explains errors."""

    def __init__(self, session: Session) -> None:
        self._session, self._window, self.worker = session, session.window, Worker(session, background=True)
        self.timer = QTimer(session)
        self.timer.timeout.connect(self.back_up)
        self._explaining = False
        session.project_changed.connect(lambda: self.timer.start(_FIRST) if session.project else self.timer.stop())
        session.failed.connect(self.explain)

    def back_up(self) -> None:
        """Back the project up in the background, and set the timer for the next time."""

        def failed(error: Exception) -> None:
            self._session.say(tr("No backup was made. {cause}", cause=message(error)))

        self.timer.start(_EVERY)
        self.worker.start(
            Job(
                task(backups.back_up, self._session.opened.path, self._session.data),
                lambda _: self.worker.cancel(),
                failed,
            ),
            latest=True,
        )

    def save_copy(self, carry_on: bool = False) -> None:
        """Save a copy of the project and, with `carry_on`, go on working in it.

        It is made from the open connection, which still reads a project whose file has vanished.
        """
        session, own = self._session, self._session.opened.path
        if path := self._ask_copy(Path.home() / own.name if carry_on else own, tr("copy")):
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

    def _ask_copy(self, beside: Path, remark: str) -> Path | None:
        name = beside.with_name(f"{beside.stem} ({remark})")
        path = prompts.ask_output(self._window, tr("Save a copy"), name, [("hubalign", ENDING)], replacing=False)
        if path:
            check_new_name(path)
        return path
