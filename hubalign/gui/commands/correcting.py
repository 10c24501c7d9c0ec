"""Commands on rows: each makes its edit, shows it, and puts the cursor where the work goes on."""

from collections.abc import Callable
from itertools import chain

from hubalign.gui.desk import Desk
from hubalign.gui.table.view import RowsView
from hubalign.gui.translating import tr
from hubalign.model import Link, edits
from hubalign.model.edits import Change, Direction, NothingToDo
from hubalign.storage.log import Entry


class Correcting:
    def __init__(self, desk: Desk, view: RowsView) -> None:
        self._desk, self._view = desk, view

    def show(self, change: Change) -> None:
        """The cursor stays on its sentence or, on an empty side, beside the one that it faced."""
        view, (row, side, line) = self._view, self._view.place
        sentence, facing = view.at
        self._desk.edited.emit(change)
        if any(len(splice.before) != len(splice.after) for splice in change.splices):
            view.go(row, side, line)
        elif sentence is None:
            view.go(edits.row_of(view.rows.links, side.other, facing), side)
        else:
            view.go_to_sentence(side, sentence)

    def add(self, direction: Direction) -> None:
        (row, side, _), held = self._view.place, self._view.link.on(self._view.place.side)
        self._desk.edited.emit(self._desk.editing().add_missing(row, side, direction))
        self._view.go_to_sentence(side, held.stop if direction > 0 else held.start - 1)

    def move(self, direction: Direction, new_row: bool = False) -> None:
        """The cursor stays with the row being fixed, unless nothing is left of it."""
        view, editor, (_, side, line) = self._view, self._desk.editing(), self._view.place
        if not (held := view.selection.on(side)):
            raise NothingToDo("There is no sentence here to move.")
        sentence = held[0] if direction > 0 else held[-1]  # it carries the others along
        first, last = (edits.row_of(editor.links, side, each) for each in (held[0], held[-1]))
        link, goal = editor.links[first if direction > 0 else last], last + 1 if direction > 0 else first - 1
        if first == last:
            change = editor.move(side, sentence, direction, new_row)
        elif new_row or not 0 <= goal < len(editor.links):
            change = editor.drag(side, sentence, goal + (direction < 0), new_row=True)
        else:
            change = editor.drag(side, sentence, goal)
        self._desk.edited.emit(change)
        if sentence - direction in link.on(side):
            view.go_to_sentence(side, sentence - direction)
        elif link.on(side.other):
            view.go(edits.row_of(editor.links, side.other, link.on(side.other).start), side, line)
        else:
            view.go_to_sentence(side, sentence)

    def drop(self, row: int, new_row: bool) -> None:
        with self._desk.guarded():
            side, editor = self._view.place.side, self._desk.editing()
            held = self._view.selection.on(side)
            sentence = held[0] if row > edits.row_of(editor.links, side, held[0]) else held[-1]
            self._desk.edited.emit(editor.drag(side, sentence, row, new_row))
            self._view.go_to_sentence(side, sentence)

    def merge(self, direction: Direction) -> None:
        rows, first = self._view.selection.rows, self._view.place.row - (direction < 0)
        self.show(self._desk.editing().merge(rows if len(rows) > 1 else range(first, first + 2)))

    def split(self) -> None:
        (row, side, line), editor = self._view.place, self._desk.editing()
        self._desk.edited.emit(editor.split(row, *edits.split_point(editor.bitext, editor.links[row], side, line)))
        self._view.go(row, side, line)

    def swap(self) -> None:
        self.show(self._desk.editing().swap(self._view.place.row))

    def confirm(self, from_start: bool = False) -> None:
        view, editor, side = self._view, self._desk.editing(), self._view.place.side
        rows = range(0 if from_start else view.selection.rows.start, view.selection.rows.stop)
        if not all(editor.links[row].confirmed for row in rows if from_start or view.rows.shows(row)):
            self._desk.edited.emit(editor.confirm(rows, True, None if from_start else view.rows.shows))
        view.step(view.rows.slot(rows.stop), side)
        if editor.confirmed == len(editor.links):
            self._desk.say(tr("Every row of this talk is confirmed."))

    def unconfirm(self) -> None:
        self.show(self._desk.editing().confirm(self._view.selection.rows, False, self._view.rows.shows))

    def undo(self) -> None:
        editor = self._desk.editing()
        self._desk.say(tr("Undid: {edit}", edit=self._step(editor.to_undo, editor.undo())))

    def redo(self) -> None:
        editor = self._desk.editing()
        self._desk.say(tr("Redid: {edit}", edit=self._step(editor.to_redo, editor.redo())))

    def jump(self, wanted: Callable[[Link], bool], direction: Direction, otherwise: str) -> None:
        """To the next such row, going round at the end."""
        links, (row, side, _) = self._view.rows.links, self._view.place
        rows = chain(range(row + 1, len(links)), range(row + 1))
        if direction < 0:
            rows = chain(range(row - 1, -1, -1), range(len(links) - 1, row - 1, -1))
        if (found := next((at for at in rows if wanted(links[at])), None)) is None:
            raise NothingToDo(otherwise)
        self._view.go(found, side)
        self._view.centre(found)

    def _step(self, edit: Entry | None, change: Change) -> str:
        self._desk.edited.emit(change)
        if change.splices and change.splices[0].after:
            self._view.go_to_sentence(*change.splices[0][:2])
        else:
            self._view.go(change.row, self._view.place.side)
        return tr(edit.kind) if edit else ""
