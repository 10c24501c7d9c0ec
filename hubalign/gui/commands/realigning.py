"""Asking the aligner for help. It runs in another process, so the annotator can go on meanwhile."""

from collections.abc import Sequence

from PySide6.QtWidgets import QApplication

from hubalign.gui.commands.correcting import Correcting
from hubalign.gui.desk import Desk
from hubalign.gui.table.view import RowsView
from hubalign.gui.translating import tr
from hubalign.jobs import task
from hubalign.model import Link, Side, edits
from hubalign.model.edits import NothingToDo
from hubalign.model.excerpt import CONTEXT, FOLLOWING, Excerpt
from hubalign.services import realignment

_QUICK = 300  # rows, beyond which realigning shows its progress


class Realigning:
    def __init__(self, desk: Desk, view: RowsView, correcting: Correcting) -> None:
        self._desk, self._view, self._show = desk, view, correcting.show

    def selection(self) -> None:
        """One row alone cannot change, so the cursor stands for its row and those that follow."""
        rows = self._view.selection.rows
        self._realign(rows if len(rows) > 1 else range(rows.start, rows.stop + FOLLOWING))

    def everything(self) -> None:
        self._realign(range(len(self._desk.talk.links)))

    def pin(self) -> None:
        view, side, sentence = self._view, self._view.place.side, self._view.sentence
        if sentence is None:
            raise NothingToDo("There is no sentence here.")
        picked, view.picked = view.picked, None
        view.viewport().update()
        if picked is None or picked[0] == side:
            view.picked = None if picked == (side, sentence) else (side, sentence)
            self._desk.say(tr("Now pick the sentence on the other side that belongs with it.") if view.picked else "")
            return
        pin = (picked[1], sentence) if side else (sentence, picked[1])
        first, last = sorted(edits.row_of(view.rows.links, each, pin[each]) for each in Side)
        reach = max(FOLLOWING, 2 * (last - first))  # the further apart they were, the more rows around them are wrong
        self._realign(range(first - reach, last + 1 + reach), [pin])

    def _realign(self, rows: range, pins: Sequence[tuple[int, int]] = ()) -> None:
        desk, editor = self._desk, self._desk.editing()
        rows = range(max(rows.start, 0), min(rows.stop, len(editor.links)))
        before, part = editor.links[rows.start : rows.stop], Excerpt.around(editor.bitext, rows, CONTEXT)
        if all(link.confirmed for link in before):
            raise NothingToDo("Those rows are confirmed, so they stay as they are.")

        def take(links: list[Link]) -> None:
            asking = QApplication.activeModalWidget() is not None  # about a row that must stay where it is
            if asking or desk.editor is not editor or editor.links[rows.start : rows.stop] != before:
                raise NothingToDo("The rows changed meanwhile, so they were not realigned.")
            moved = editor.work.automatic
            self._show(editor.take_realignment(rows, links, len(pins)))
            desk.say(tr("Realigned. Sentences moved: {count}", count=editor.work.automatic - moved))

        job = desk.job(task(realignment.realign, editor.project.path, part, rows, pins), done=take)
        if len(rows) > _QUICK:
            desk.wait_for(job)
        else:
            desk.say(f"{tr('Realigning')}…")
            desk.worker.start(job._replace(progressed=lambda doing, _: desk.say(f"{tr(doing)}…")))
