"""Asking the aligner for help. It runs in another process, so the annotator can go on meanwhile."""

from collections.abc import Sequence
from dataclasses import replace

from PySide6.QtWidgets import QApplication

from hubalign.gui.operations import Operations
from hubalign.gui.session import Session
from hubalign.gui.table.view import RowsView
from hubalign.gui.translation import tr
from hubalign.jobs import task
from hubalign.model import Link, RowState, Side
from hubalign.model.edits import row_edits
from hubalign.model.edits.row_edits import NothingToDo
from hubalign.model.excerpt import CONTEXT, FOLLOWING, Excerpt
from hubalign.services import realignment

_QUICK = 300  # rows, beyond which realigning shows its progress


class RealignmentCommands:
    """Aligns rows again. Confirmed rows, and those that the filter hides, stay as they are."""

    def __init__(self, session: Session, view: RowsView, operations: Operations) -> None:
        self._session, self._view, self._operations = session, view, operations

    def selection(self) -> None:
        """Realign the selected rows.

        One row alone cannot change, so the cursor stands for its row and those that follow.
        """
        rows = self._view.selection.rows
        self._realign(rows if len(rows) > 1 else range(rows.start, rows.stop + FOLLOWING))

    def everything(self) -> None:
        """Realign the whole talk."""
        self._realign(range(len(self._session.talk.links)))

    def pin(self) -> None:
        """Pick a sentence. Once one is picked on each side, realign so that they share a row."""
        view, side, sentence = self._view, self._view.cursor_at.side, self._view.sentence
        if sentence is None:
            raise NothingToDo("There is no sentence here.")
        picked, view.picked = view.picked, None
        view.viewport().update()
        if picked is None or picked[0] == side:
            view.picked = None if picked == (side, sentence) else (side, sentence)
            self._session.say(
                tr("Now pick the sentence on the other side that belongs with it.") if view.picked else ""
            )
            return
        pin = (picked[1], sentence) if side else (sentence, picked[1])
        first, last = sorted(row_edits.row_of(view.rows.links, each, pin[each]) for each in Side)
        if not all(map(view.rows.shows, range(first, last + 1))):
            raise NothingToDo("That would change a row that the filter hides. Show all rows first.")
        reach = max(FOLLOWING, 2 * (last - first))  # the further apart they were, the more rows around them are wrong
        self._realign(range(first - reach, last + 1 + reach), [pin])

    def _realign(self, rows: range, pins: Sequence[tuple[int, int]] = ()) -> None:
        session, editor = self._session, self._session.editing()
        rows = range(max(rows.start, 0), min(rows.stop, len(editor.links)))
        before, part = editor.links[rows.start : rows.stop], Excerpt.around(editor.bitext, rows, CONTEXT)
        hidden = {link.sides: link for row, link in zip(rows, before, strict=True) if not self._view.rows.shows(row)}
        if all(link.confirmed or link.sides in hidden for link in before):
            raise NothingToDo("Those rows are confirmed, so they stay as they are.")
        # The aligner leaves confirmed rows alone, so those that the filter hides go to it as confirmed.
        locked = [
            link if row not in rows or self._view.rows.shows(row) else link._replace(state=RowState.CONFIRMED)
            for row, link in zip(part.rows, part.bitext.links, strict=True)
        ]
        part = replace(part, bitext=part.bitext.with_links(locked))

        def take(links: list[Link]) -> None:
            asking = QApplication.activeModalWidget() is not None  # about a row that must stay where it is
            if asking or session.editor is not editor or editor.links[rows.start : rows.stop] != before:
                raise NothingToDo("The rows changed meanwhile, so they were not realigned.")
            moved = editor.work.automatic
            unlocked = [hidden.get(link.sides, link) for link in links]
            if self._operations.edit(lambda editor: editor.take_realignment(rows, unlocked, len(pins))):
                session.say(tr("Realigned. Sentences moved: {count}", count=editor.work.automatic - moved))

        job = session.job(task(realignment.realign, editor.project.path, part, rows, pins), done=take)
        if len(rows) > _QUICK:
            session.wait_for(job)
        else:
            session.say(f"{tr('Realigning')}…")
            session.worker.start(job._replace(progressed=lambda doing, _: session.say(f"{tr(doing)}…")))
