"""The table: a cursor that rests on one sentence, and rows that are sized only when they come into view."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from hubalign.gui.table.base import RowsViewBase
from hubalign.gui.table.drag import Drag
from hubalign.gui.table.model import LAG, NOTHING, STATUS
from hubalign.gui.table.painter import RowPainter
from hubalign.gui.table.selection import Selection
from hubalign.gui.translation import tr
from hubalign.model import AlignedBitext, Change, Link, Side
from hubalign.model.edits import row_edits
from hubalign.storage.versions import Cursor
from hubalign.text.term_finder import TermFinder

_LOOK_AHEAD = 90  # pixels kept in view above and below the cursor's row
_LAST = 2**30  # as a line


class RowsView(RowsViewBase):
    """The table of a talk's rows, with its keys, mouse and scrolling."""

    moved = Signal()
    """Emitted when the cursor has moved."""
    scrolled = Signal(int)
    """Emitted when the user has scrolled, with the row that is now in the middle."""
    opened = Signal()
    """Emitted when a sentence has been double-clicked."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName(tr("Alignment"))
        self.setAutoScroll(False)
        self.setTabKeyNavigation(False)
        self.cells, self.drag = RowPainter(self), Drag(self)
        self.drag.pointed.connect(lambda cursor: self.go(*cursor))
        self._steering = False
        self.setModel(self.rows)
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(56)
        self.verticalScrollBar().setSingleStep(20)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setSectionsClickable(False)
        self.horizontalHeader().setHighlightSections(False)

    def show_talk(self, bitext: AlignedBitext, cursor: Cursor) -> None:
        """Show a talk, with the cursor there."""
        self.cursor_at, self.anchor, self.picked = Cursor(), None, None
        self.rows.show(bitext)
        self.restyle()
        if self.rows.links:
            self.go(*cursor)
            self.centre(self.cursor_at.row)

    def show_nothing(self) -> None:
        """Empty the table."""
        self.show_talk(NOTHING, Cursor())

    def show_terms(self, terms: TermFinder) -> None:
        """Underline these terms."""
        self.cells.typesetter.terms = terms
        self.restyle()

    def filter(self, passes: Callable[[Link], bool] | None) -> None:
        """Show only the rows that pass or, with None, all of them.

        The cursor goes to the next row that passes, or stays if none does.
        """
        self.rows.filter(passes)
        if self.rows.shown:
            self.step(self.rows.slot(self.cursor_at.row), self.cursor_at.side)
        else:
            self.go(*self.cursor_at)
        self.centre(self.cursor_at.row)

    def apply(self, change: Change) -> None:
        """Follow an edit. The operation that made it then says where the cursor goes."""
        self.cursor_at, self.anchor = Cursor(min(change.row, len(self.rows.links) - 1), self.cursor_at.side), None
        self.drag.end()
        if change.splices:
            self.picked = None
        self._steering = True
        self.rows.apply(change)
        self._steering = False

    def go(self, row: int, side: Side, line: int = 0, extend: bool = False) -> None:
        """Put the cursor there, or as near as can be, and into view. With `extend`, select up to it."""
        row = min(max(row, 0), len(self.rows.links) - 1)
        self.anchor = (self.anchor or self.cursor_at) if extend else None
        self.cursor_at = Cursor(row, side, max(min(line, len(self.rows.links[row].on(side)) - 1), 0))
        self.selection = Selection.between(self.rows.links, self.anchor or self.cursor_at, self.cursor_at)
        self.rows.reveal([row])
        self.setCurrentIndex(self.rows.index(self.rows.slot(row), side + 1))
        self._reveal()
        self.viewport().update()
        self.moved.emit()

    def step(self, slot: int, side: Side, line: int = 0, extend: bool = False) -> None:
        """Like `go`, but to a slot."""
        self.go(self.rows.shown[min(max(slot, 0), len(self.rows.shown) - 1)], side, line, extend)

    def go_to_sentence(self, side: Side, sentence: int) -> None:
        """Put the cursor on a sentence, by its index in the transcript."""
        row = min(row_edits.row_of(self.rows.links, side, sentence), len(self.rows.links) - 1)
        self.go(row, side, sentence - self.rows.links[row].on(side).start)

    def select_rows(self, first: int, last: int) -> None:
        """Select whole rows, from the first to the last."""
        self.anchor = Cursor(first, self.cursor_at.side.other)
        self.go(last, self.cursor_at.side, extend=True)

    def select_all(self) -> None:
        """Select every row."""
        self.select_rows(self.rows.shown[0], self.rows.shown[-1])

    def centre(self, row: int) -> None:
        """Scroll a row to near the middle."""
        slot = min(self.rows.slot(row), len(self.rows.shown) - 1)
        self._fit(slot)
        self._steer(self.rowViewportPosition(slot) - max(self.viewport().height() - self.rowHeight(slot), 0) * 2 // 5)

    def restyle(self) -> None:
        """Lay everything out afresh."""
        self.cells.typesetter.forget()
        self._measure()
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Move the cursor, and select with Shift."""
        if not self.rows.links:
            return
        (row, side, line), key, last = self.cursor_at, event.key(), len(self.rows.shown) - 1
        slot, lines = self.rows.slot(row), len(self.link.on(side))
        page = max(self.rowAt(self.viewport().height() - 1) % (last + 1) - self.rowAt(0) - 1, 1)
        goals: dict[int, tuple[int, Side, int]] = {
            Qt.Key.Key_Down: (slot, side, line + 1) if line + 1 < lines or slot == last else (slot + 1, side, 0),
            Qt.Key.Key_Up: (slot, side, line - 1) if line or not slot else (slot - 1, side, _LAST),
            Qt.Key.Key_Left: (slot, Side.SOURCE, line),
            Qt.Key.Key_Right: (slot, Side.TARGET, line),
            Qt.Key.Key_PageDown: (slot + page, side, 0),
            Qt.Key.Key_PageUp: (slot - page, side, 0),
            Qt.Key.Key_Home: (0, side, 0),
            Qt.Key.Key_End: (last, side, _LAST),
        }
        if key in goals:
            self.drag.end()
            self.step(*goals[key], extend=bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier))
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Put the cursor on a sentence or, beside the text, select the row."""
        point, extend = event.position().toPoint(), bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        slot, column = self.rowAt(point.y()), self.columnAt(point.x())
        if slot < 0:
            return
        row, scroll = self.rows.shown[slot], self.verticalScrollBar().value()
        if column in (STATUS, LAG, -1):
            self.select_rows((self.anchor or self.cursor_at).row if extend else row, row)
        else:
            side, y = Side(column - 1), point.y() - self.rowViewportPosition(slot)
            boxes = self.cells.boxes(self.rows.links[row], side)
            line = sum(box.bottom <= y for box in boxes[:-1])
            inside = self.anchor and boxes and self.rows.links[row].on(side)[line] in self.selection.on(side)
            if extend or not inside:
                self.go(row, side, line, extend)
            if boxes and event.button() == Qt.MouseButton.LeftButton and not extend:
                self.drag.press(point, Cursor(row, side, line))
        self._steer(scroll - self.verticalScrollBar().value())  # the rows must not slide away under the pointer

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Open the sentence."""
        self.mousePressEvent(event)
        self.drag.end()
        if self.rows.links and not self.anchor and self.sentence is not None:
            self.opened.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Go on with a drag."""
        self.drag.move(event.position().toPoint())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        """Finish a drag or a click."""
        self.drag.release(event.position().toPoint())

    def paintEvent(self, event: QPaintEvent) -> None:
        """Draw the rows in view."""
        area, slot = event.rect(), self.rowAt(event.rect().top())
        with QPainter(self.viewport()) as painter:
            while 0 <= slot < len(self.rows.shown) and (top := self.rowViewportPosition(slot)) <= area.bottom():
                rect = QRect(0, top, self.viewport().width(), self.rowHeight(slot))
                self.cells.paint(painter, self.rows.shown[slot], rect)
                slot += 1
            self.drag.paint(painter)

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Fit the columns and the rows to the new size."""
        super().resizeEvent(event)
        self._measure()
        if self.rows.shown:
            self._reveal()

    def changeEvent(self, event: QEvent) -> None:
        """Take up a new font or new colours."""
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.PaletteChange) and self.model():
            self.restyle()
            if self.rows.shown:
                self._reveal()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        """Size the rows that scroll into view."""
        self.verticalHeader().setOffset(self.verticalScrollBar().value())
        self.viewport().update()  # quicker than shifting pixels that are then painted over
        if not self._steering and self.rows.shown:
            self._fit()
            self.scrolled.emit(self.rows.shown[self.rowAt(self.viewport().height() // 2)])

    def _measure(self) -> None:
        """Times are looked for in a sample, so that this costs the same in any text."""
        sides = self.rows.bitext.source.sentences, self.rows.bitext.target.sentences
        sample = [sentence for side in sides for sentence in side[:: -len(side) // 50 - 1]]
        starts = [sentence.start for sentence in sample if sentence.start is not None]
        self.cells.measure(bool(starts), max(starts, default=0))
        self._fit()

    def _fit(self, around: int | None = None) -> None:
        """Size the rows in view, or those near one slot. Sizing all of a long text would take seconds."""
        if not self.rows.shown:
            return
        anchor, shown, room = max(self.rowAt(0), 0), self.rows.shown, self.viewport().height()
        offset, first, resized = self.rowViewportPosition(anchor), anchor if around is None else around, False
        for step in (-1, 1):
            slot, filled = first, 0
            while 0 <= slot < len(shown) and filled < room:
                if (height := self.cells.height(self.rows.links[shown[slot]])) != self.rowHeight(slot):
                    self.setRowHeight(slot, height)
                    resized = True
                slot, filled = slot + step, filled + height * (slot != first)
        self._steering = True
        if resized or around is not None:
            self.updateGeometries()
        bar = self.verticalScrollBar()
        bar.setValue(bar.value() + self.rowViewportPosition(anchor) - offset)
        self._steering = False

    def _steer(self, pixels: int) -> None:
        """Scroll to rows that have been sized already."""
        self._steering = True
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() + pixels)
        self._steering = False

    def _reveal(self) -> None:
        slot = self.rows.slot(self.cursor_at.row)
        self._fit(slot)
        top, room = self.rowViewportPosition(slot), self.viewport().height()
        bottom, boxes = top + self.rowHeight(slot), self.cells.boxes(self.link, self.cursor_at.side)
        if bottom - top > room and boxes:
            top, bottom = top + boxes[self.cursor_at.line].top, top + boxes[self.cursor_at.line].bottom
        margin = min(_LOOK_AHEAD, max(room - (bottom - top), 0) // 2)
        self._steer(min(max(bottom + margin - room, 0), top - margin))
