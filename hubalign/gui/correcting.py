"""The annotator's commands on rows: each makes its edit, shows it, and puts the cursor where the work goes on."""

from itertools import chain
from typing import TYPE_CHECKING

from hubalign.model import Link, Side, edits
from hubalign.model.edits import Change, Direction, NothingToDo
from hubalign.project import Editor, pairs, tasks
from hubalign.project.log import Entry

if TYPE_CHECKING:
    from hubalign.gui.window import Window


class Correcting:
    def __init__(self, window: "Window") -> None:
        self._window, self._view = window, window.view

    def add(self, direction: Direction) -> None:
        row, side, _ = self._view.place
        held = self._editor().links[row].on(side)
        self._show(self._editor().add_missing(row, side, direction))
        self._view.go_to_sentence(side, held.stop if direction > 0 else held.start - 1)

    def move(self, direction: Direction, new_row: bool = False) -> None:
        """The cursor stays with the row being fixed, unless nothing is left of it."""
        (row, side, line), sentence = self._view.place, self._view.sentence
        if sentence is None:
            raise NothingToDo("There is no sentence here to move.")
        link = self._editor().links[row]
        self._show(self._editor().move(side, sentence, direction, new_row))
        if sentence - direction in link.on(side):
            self._view.go_to_sentence(side, sentence - direction)
        elif link.on(side.other):
            self._view.go(edits.row_of(self._editor().links, side.other, link.on(side.other).start), side, line)
        else:
            self._view.go_to_sentence(side, sentence)

    def drop(self, side: Side, sentence: int, row: int, new_row: bool) -> None:
        self._show(self._editor().drag(side, sentence, row, new_row))
        self._view.go_to_sentence(side, sentence)

    def merge(self, direction: Direction) -> None:
        first = self._view.place.row - (direction < 0)
        self._show_in_place(self._editor().merge(range(first, first + 2)))

    def split(self) -> None:
        (row, side, line), editor = self._view.place, self._editor()
        self._show(editor.split(row, *edits.split_point(editor.start, editor.links[row], side, line)))
        self._view.go(row, side, line)

    def swap(self) -> None:
        self._show_in_place(self._editor().swap(self._view.place.row))

    def confirm(self) -> None:
        row, side, _ = self._view.place
        if not self._editor().links[row].confirmed:
            self._show(self._editor().confirm(range(row, row + 1)))
        self._view.go(row + 1, side)
        if self._editor().confirmed == len(self._editor().links):
            self._window.say("Every row of this talk is confirmed.")

    def unconfirm(self) -> None:
        self._show_in_place(self._editor().confirm(range(self._view.place.row, self._view.place.row + 1), False))

    def undo(self) -> None:
        self._step("Undid", self._editor().to_undo, self._editor().undo())

    def redo(self) -> None:
        self._step("Redid", self._editor().to_redo, self._editor().redo())

    def realign(self) -> None:
        editor = self._editor()

        def take(links: list[Link]) -> None:
            before = editor.work.automatic
            self._show_in_place(editor.take_realignment(range(len(editor.links)), links))
            self._window.say(f"Realigned. Sentences moved automatically: {editor.work.automatic - before}")

        self._window.wait_for(tasks.realign, editor.bitext, pairs.glossary(editor.project), done=take)

    def next_unconfirmed(self) -> None:
        links, (row, side, _) = self._view.rows.links, self._view.place
        found = next((at for at in chain(range(row + 1, len(links)), range(row + 1)) if not links[at].confirmed), None)
        if found is None:
            raise NothingToDo("Every row of this talk is confirmed.")
        self._view.go(found, side)

    def _editor(self) -> Editor:
        editor = self._window.editor
        assert editor is not None
        editor.annotator = self._window.annotator()
        return editor

    def _show(self, change: Change) -> None:
        self._view.apply(change)
        self._window.edited()

    def _show_in_place(self, change: Change) -> None:
        (row, side, _), sentence = self._view.place, self._view.sentence
        beside = self._view.rows.links[row].on(side.other).start
        self._show(change)
        if sentence is None:
            self._view.go(edits.row_of(self._view.rows.links, side.other, beside), side)
        else:
            self._view.go_to_sentence(side, sentence)

    def _step(self, did: str, edit: Entry | None, change: Change) -> None:
        self._show(change)
        self._view.go(change.row, self._view.place.side)
        self._window.say(f"{did}: {edit and edit.kind}")
