"""Commands on rows: each makes its edit, and puts the cursor where the work goes on."""

from collections.abc import Callable
from itertools import chain

from hubalign.gui.operations import Operations
from hubalign.gui.session import Session
from hubalign.gui.table.view import RowsView
from hubalign.gui.translation import tr
from hubalign.model import Change, Link
from hubalign.model.edits import row_edits
from hubalign.model.edits.row_edits import Direction, NothingToDo
from hubalign.services.editor import Editor


class RowCommands:
    """Regroups and confirms the rows at the cursor or in the selection."""

    def __init__(self, session: Session, view: RowsView, operations: Operations) -> None:
        self._session, self._view, self._edit = session, view, operations.edit

    def add(self, direction: Direction) -> None:
        """Pull the nearest sentence above or below into the cursor's row."""
        row, side, _ = self._view.cursor_at
        held = self._view.link.on(side)
        sentence = held.stop if direction is Direction.DOWN else held.start - 1
        self._edit(
            lambda editor: editor.add_missing(row, side, direction),
            then=lambda _: self._view.go_to_sentence(side, sentence),
        )

    def move(self, direction: Direction, new_row: bool = False) -> None:
        """Push the selected sentences out. The cursor stays with the row being fixed, unless nothing is left of it."""
        view, links = self._view, self._view.rows.links
        _, side, line = view.cursor_at
        if not (held := view.selection.on(side)):
            raise NothingToDo("There is no sentence here to move.")
        first, last = row_edits.row_of(links, side, held[0]), row_edits.row_of(links, side, held[-1])
        # The sentence furthest from the goal carries the others along.
        if direction is Direction.DOWN:
            sentence, link, goal = held[0], links[first], last + 1
        else:
            sentence, link, goal = held[-1], links[last], first - 1

        def move(editor: Editor) -> Change:
            if first == last:
                return editor.move(side, sentence, direction, new_row)
            if new_row or not 0 <= goal < len(links):
                return editor.drag(side, sentence, goal if direction is Direction.DOWN else first, new_row=True)
            return editor.drag(side, sentence, goal)

        def place_cursor(_: Change) -> None:
            if sentence - direction in link.on(side):
                view.go_to_sentence(side, sentence - direction)
            elif facing := link.on(side.other):
                view.go(row_edits.row_of(view.rows.links, side.other, facing.start), side, line)
            else:
                view.go_to_sentence(side, sentence)

        self._edit(move, then=place_cursor)

    def drop(self, row: int, new_row: bool) -> None:
        """Put the dragged sentences in a row, or in a new one above it."""
        view, side = self._view, self._view.cursor_at.side
        held = view.selection.on(side)
        sentence = held[0] if row > row_edits.row_of(view.rows.links, side, held[0]) else held[-1]
        self._edit(
            lambda editor: editor.drag(side, sentence, row, new_row),
            then=lambda _: view.go_to_sentence(side, sentence),
        )

    def merge(self, direction: Direction) -> None:
        """Merge the selected rows, or the cursor's row with its neighbour."""
        rows = self._view.selection.rows
        if len(rows) == 1:
            first = min(rows.start, rows.start + direction)
            rows = range(first, first + 2)
        self._edit(lambda editor: editor.merge(rows))

    def split(self) -> None:
        """Split the cursor's row at the dashed line."""
        view = self._view
        row, side, line = view.cursor_at
        sources, targets = row_edits.split_point(view.rows.bitext, view.link, side, line)
        self._edit(lambda editor: editor.split(row, sources, targets), then=lambda _: view.go(row, side, line))

    def swap(self) -> None:
        """Exchange an omission and an addition that stand together."""
        self._edit(lambda editor: editor.swap(self._view.cursor_at.row))

    def confirm(self, from_start: bool = False) -> None:
        """Confirm the selected rows, or all up to them, and go on. Rows that the filter hides are left alone."""
        view, model, side = self._view, self._view.rows, self._view.cursor_at.side
        rows = range(0 if from_start else view.selection.rows.start, view.selection.rows.stop)

        def go_on() -> None:
            view.step(model.slot(rows.stop), side)
            if self._session.talk.confirmed == len(model.links):
                self._session.say(tr("Every row of this talk is confirmed."))

        if all(model.links[row].confirmed for row in rows if model.shows(row)):
            go_on()
        else:
            self._edit(lambda editor: editor.confirm(rows, True, model.shows), then=lambda _: go_on())

    def unconfirm(self) -> None:
        """Unconfirm the selected rows. Rows that the filter hides are left alone."""
        self._edit(lambda editor: editor.confirm(self._view.selection.rows, False, self._view.rows.shows))

    def jump(self, wanted: Callable[[Link], bool], direction: Direction, otherwise: str) -> None:
        """Go to the next wanted row, round the end if need be. `otherwise` is said if there is none."""
        links, (row, side, _) = self._view.rows.links, self._view.cursor_at
        if direction is Direction.DOWN:
            rows = chain(range(row + 1, len(links)), range(row + 1))
        else:
            rows = chain(reversed(range(row)), reversed(range(row, len(links))))
        if (found := next((each for each in rows if wanted(links[each])), None)) is None:
            raise NothingToDo(otherwise)
        self._view.go(found, side)
        self._view.centre(found)
