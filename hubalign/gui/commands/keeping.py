"""Keeping work safe: backups, copies, and what to offer when something fails."""

from pathlib import Path

from PySide6.QtCore import QTimer

from hubalign.gui.desk import Desk
from hubalign.gui.dialogs import common
from hubalign.gui.dialogs.picker import Picker
from hubalign.gui.translating import message, tr
from hubalign.gui.worker import Job, Worker
from hubalign.jobs import task
from hubalign.model import FileError, HubalignError
from hubalign.model.edits import NothingToDo
from hubalign.services.editor import Outdated
from hubalign.storage import backups
from hubalign.storage.project import ENDING, Unwritable, check_new_name

_FIRST, _EVERY = 10_000, 900_000  # milliseconds from opening a project to its backup, and between backups


class Keeping:
    def __init__(self, desk: Desk) -> None:
        self._desk, self._window, self.worker = desk, desk.window, Worker(desk, background=True)
        self.timer = QTimer(desk)
        self.timer.timeout.connect(self.back_up)
        self._explaining = False
        desk.project_changed.connect(lambda: self.timer.start(_FIRST) if desk.project else self.timer.stop())
        desk.failed.connect(self.explain)

    def back_up(self) -> None:
        def failed(error: Exception) -> None:
            self._desk.say(tr("No backup was made. {cause}", cause=message(error)))

        self.timer.start(_EVERY)
        self.worker.start(
            Job(task(backups.back_up, self._desk.opened.path, self._desk.data), lambda _: self.worker.cancel(), failed),
            latest=True,
        )

    def save_copy(self, carry_on: bool = False) -> None:
        """It is made from the open connection, which still reads a project whose file has vanished."""
        desk, own = self._desk, self._desk.opened.path
        if path := self._ask_copy(Path.home() / own.name if carry_on else own, tr("copy")):
            desk.opened.copy_to(path)
            if carry_on:
                desk.move_to(path)
            desk.say(tr("A copy was saved as {path}", path=path))

    def restore(self, project: Path | None = None) -> None:
        """A backup comes back as a new project, so that nothing is replaced."""
        desk = self._desk
        project = project or (desk.project.path if desk.project else None)
        if project is None:
            line = Picker(self._window, tr("Restore a backup"), [(str(path), "") for path in desk.recent]).pick()
            if line is None:
                return
            project = desk.recent[line]
        if not (copies := backups.listed(project, desk.data)):
            raise NothingToDo("That project has no backup yet.")
        line = Picker(
            self._window, tr("Restore a backup"), [(copy.stem.replace(".", ":"), "") for copy in copies]
        ).pick()
        if line is not None and (path := self._ask_copy(project, copies[line].stem[:10])):
            desk.wait_for(desk.job(task(backups.save_copy, copies[line], path), done=desk.open_project))

    def explain(self, error: BaseException) -> None:
        """An error that repeats while its dialog is open, as one in painting would, is shown once."""
        desk = self._desk
        if isinstance(error, NothingToDo):
            desk.say(message(error))
            return
        if self._explaining:
            return
        path = error.path if isinstance(error, FileError) else None
        unwritable = isinstance(error, Unwritable) and desk.project is not None and path == desk.project.path
        lost = (
            path if path and path.suffix.lower() == ENDING and not (unwritable or isinstance(error, Outdated)) else None
        )
        offer = tr("Restore a backup…") if lost and backups.listed(lost, desk.data) else ""
        self._explaining = True
        try:
            taken = common.show_error(self._window, error, tr("Go on in a copy elsewhere…") if unwritable else offer)
            if desk.project and (isinstance(error, Outdated) or not isinstance(error, HubalignError)):
                desk.reload()  # so that the screen shows what is stored
        finally:
            self._explaining = False
        if taken:
            with desk.guarded():
                self.save_copy(carry_on=True) if unwritable else self.restore(lost)

    def _ask_copy(self, beside: Path, remark: str) -> Path | None:
        name = beside.with_name(f"{beside.stem} ({remark})")
        path = common.ask_output(self._window, tr("Save a copy"), name, [("hubalign", ENDING)], replacing=False)
        if path:
            check_new_name(path)
        return path
