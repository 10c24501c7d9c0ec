"""The one path that every edit takes: it is run and stored, the views are refreshed, and errors are reported."""

from collections.abc import Callable
from typing import TypeVar

from hubalign.gui.corrections import CorrectionConsent, reach_text
from hubalign.gui.session import Changes, Session, VettedEditor
from hubalign.gui.table.model import touched_rows
from hubalign.gui.table.view import RowsView
from hubalign.gui.translation import tr
from hubalign.gui.undo import UndoHistory, UndoStep
from hubalign.jobs import Task
from hubalign.model import Change
from hubalign.model.edits import row_edits
from hubalign.model.edits.row_edits import NothingToDo
from hubalign.services.editor import Editor
from hubalign.storage.log import EditKind

R = TypeVar("R")
Value = TypeVar("Value")


class Operations:
    """Runs operations. An operation is a function that stores something, and returns what it changed."""

    def __init__(self, session: Session, view: RowsView) -> None:
        self._session, self._view = session, view
        self.history = UndoHistory()
        self._consent = CorrectionConsent(session)
        session.project_changed.connect(self.history.clear)

    def run(self, operation: Callable[[], Changes], then: Callable[[Changes], object] = lambda _: None) -> bool:
        """Run an operation and refresh what it changed. Gives whether it succeeded; if not, the user is told why.

        `then` is called once the views are up to date, to place the cursor or to say what was done.
        """
        with self._session.guarded():
            self._session.check_file()
            changes = operation()
            self._session.refresh(changes)
            then(changes)
            return True
        return False

    def run_task(self, task: Task[R], changes: Changes, then: Callable[[R], object]) -> None:
        """Run an operation in another process, behind a progress dialog. `changes` is what it may change."""
        job = self._session.job(task, done=lambda result: self.run(lambda: changes, lambda _: then(result)))
        self._session.wait_for(job)

    def edit(
        self, operation: Callable[[Editor], Change], then: Callable[[Change], object] | None = None, say: str = ""
    ) -> bool:
        """Edit the open talk, unless that would change a row which the filter hides.

        `then` places the cursor. Without it, the cursor stays on its sentence or, on an empty side, beside the one
        that it faced. `say` is shown in the status bar, before the other talks that the edit has reached.
        """
        view = self._view
        cursor, sentence, facing = view.cursor_at, view.sentence, view.link.on(view.cursor_at.side.other).start

        def edit() -> Changes:
            editor = self._editing()
            changes = Changes.of_edit(operation(editor))
            self.history.edited(editor.to_undo)
            self._say(say, editor)
            return changes

        def place_cursor(changes: Changes) -> None:
            if changes.edit is None:
                return
            if then:
                then(changes.edit)
            elif any(len(splice.before) != len(splice.after) for splice in changes.edit.splices):
                view.go(*cursor)
            elif sentence is None:
                view.go(row_edits.row_of(view.rows.links, cursor.side.other, facing), cursor.side)
            else:
                view.go_to_sentence(cursor.side, sentence)

        return self.run(edit, place_cursor)

    def decide(
        self,
        name: str,
        store: Callable[[Value], Changes],
        old: Value,
        new: Value,
        talk: str | None = None,
    ) -> bool:
        """Store a decision that is not in a talk's log, such as a word pair's verdict. Undo stores `old` again.

        A decision about one `talk` is undone only while that talk is open, as its edits are.
        """

        def decide() -> Changes:
            changes = store(new)
            self.history.add(UndoStep(name, lambda: store(old), lambda: store(new), talk, bool(changes.decided)))
            return changes

        return self.run(decide)

    def undo(self, step: UndoStep | None = None) -> None:
        """Take back one decision or, by default, the last thing done: an edit of the open talk, or a decision."""
        editor = self._editing() if self._session.editor else None
        entry = editor.to_undo if editor else None
        if step := step or self.history.to_undo(editor.version if editor else None, entry):
            if self.run(step.undo):
                self.history.undid(step)
                self._session.say(tr("Undid: {edit}", edit=step.name))
        elif not (editor and entry):
            raise NothingToDo("There is nothing to undo.")
        elif self.run(lambda: Changes.of_edit(editor.undo()), self._show_undone):
            self.history.undid(entry)
            self._say(tr("Undid: {edit}", edit=tr(entry.kind)), editor)

    def redo(self) -> None:
        """Do again what was last taken back."""
        editor = self._editing() if self._session.editor else None
        entry = editor.to_redo if editor else None
        if step := self.history.to_redo(editor.version if editor else None, entry):
            if self.run(step.redo):
                self.history.redid(step)
                self._session.say(tr("Redid: {edit}", edit=step.name))
        elif not (editor and entry and self.history.can_redo(entry)):
            raise NothingToDo("There is nothing to redo.")
        elif self.run(lambda: Changes.of_edit(editor.redo()), self._show_undone):
            self.history.redid(entry)
            self._say(tr("Redid: {edit}", edit=tr(entry.kind)), editor)

    def require_all_rows(self) -> None:
        """Refuse to go on while the filter hides rows, before an edit that may change any of them."""
        if self._view.rows.hides_rows:
            raise NothingToDo("That would change a row that the filter hides. Show all rows first.")

    def _editing(self) -> VettedEditor:
        editor = self._session.editing()
        editor.vet, editor.ask = self._refuse_hidden_rows, self._consent.ask
        return editor

    def _say(self, text: str, editor: Editor) -> None:
        if parts := list(filter(None, (text, reach_text(editor.effects)))):
            self._session.say("  ·  ".join(parts))

    def _refuse_hidden_rows(self, kind: EditKind, change: Change) -> None:
        model = self._view.rows
        if not model.hides_rows:
            return
        rows = touched_rows(model.links, change)
        if kind is EditKind.SWAP:  # both rows keep their sentences, but change places
            rows.update(range(change.row, change.row + len(change.before)))
        if not all(map(model.shows, rows)):
            raise NothingToDo("That would change a row that the filter hides. Show all rows first.")

    def _show_undone(self, changes: Changes) -> None:
        """Undo and redo cannot pass over an edit, so the rows that they change come into view despite a filter."""
        view, change = self._view, changes.edit
        if change is None:
            return
        if view.rows.hides_rows:
            view.rows.reveal(touched_rows(view.rows.links, change.reversed()))
        if change.splices and change.splices[0].after:
            view.go_to_sentence(change.splices[0].side, change.splices[0].at)
        else:
            view.go(change.row, view.cursor_at.side)
