"""The table: a cursor that rests on one sentence, and rows that are sized only when they come into view."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QPoint, QRect, Qt, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QHeaderView, QTableView

from hubalign.gui.table.dragging import Drag
from hubalign.gui.table.model import LAG, NOTHING, STATUS, RowsModel
from hubalign.gui.table.painting import RowPainter
from hubalign.gui.table.selection import Selection
from hubalign.gui.translating import tr
from hubalign.model import AlignedBitext, Link, Side, edits
from hubalign.model.edits import Change
from hubalign.storage.log import Cursor
from hubalign.text.term_finder import TermFinder

_LOOK_AHEAD = 90  # pixels kept in view above and below the cursor's row
_LAST = 2**30  # as a line


class RowsView(QTableView):
    moved = Signal()
    """The cursor has."""
    scrolled = Signal(int)
    """By hand, with the row that is now in the middle."""
    dropped = Signal(int, bool)
    """The row that the selection was dropped on, and whether that means a new row above it."""
    opened = Signal()
    """A sentence was double-clicked."""

    def __init__(self) -> None:
        super().__init__(showGrid=False)
        self.setAccessibleName(tr("Alignment"))
        self.setAutoScroll(False)
        self.setTabKeyNavigation(False)
        self.place, self.selection = Cursor(), Selection()
        self.anchor: Cursor | None = None
        self.at: tuple[int | None, int] = None, 0
        """The cursor's sentence and the first that faces it, as they were when the cursor last moved."""
        self.picked: tuple[Side, int] | None = None
        self.rows: RowsModel = RowsModel(self)
        self.cells, self.drag = RowPainter(self), Drag(self)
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

    @property
    def link(self) -> Link:
        return self.rows.links[self.place.row]

    @property
    def sentence(self) -> int | None:
        """The one under the cursor, unless the row is empty on that side."""
        held = self.link.on(self.place.side)
        return held[self.place.line] if held else None

    def show_talk(self, bitext: AlignedBitext, place: Cursor) -> None:
        self.place, self.anchor, self.picked = Cursor(), None, None
        self.rows.show(bitext)
        self.restyle()
        if self.rows.links:
            self.go(*place)
            self.centre(self.place.row)

    def show_nothing(self) -> None:
        self.show_talk(NOTHING, Cursor())

    def show_terms(self, terms: TermFinder) -> None:
        self.cells.typesetter.terms = terms
        self.restyle()

    def filter(self, passes: Callable[[Link], bool] | None) -> None:
        """The cursor goes to the next row that passes, or stays if none does."""
        self.rows.filter(passes)
        self.step(self.rows.slot(self.place.row), self.place.side) if self.rows.shown else self.go(*self.place)
        self.centre(self.place.row)

    def apply(self, change: Change) -> None:
        """The caller then says where the cursor goes."""
        self.place, self.anchor = Cursor(min(change.row, len(self.rows.links) - 1), self.place.side), None
        self.drag.end()
        if change.splices:
            self.picked = None
        self._steering = True
        self.rows.apply(change)
        self._steering = False

    def go(self, row: int, side: Side, line: int = 0, extend: bool = False) -> None:
        row = min(max(row, 0), len(self.rows.links) - 1)
        self.anchor = (self.anchor or self.place) if extend else None
        self.place = Cursor(row, side, max(min(line, len(self.rows.links[row].on(side)) - 1), 0))
        self.selection = Selection.between(self.rows.links, self.anchor or self.place, self.place)
        self.at = self.sentence, self.link.on(side.other).start
        self.rows.reveal(row)
        self.setCurrentIndex(self.rows.index(self.rows.slot(row), side + 1))
        self._reveal()
        self.viewport().update()
        self.moved.emit()

    def step(self, slot: int, side: Side, line: int = 0, extend: bool = False) -> None:
        self.go(self.rows.shown[min(max(slot, 0), len(self.rows.shown) - 1)], side, line, extend)

    def go_to_sentence(self, side: Side, sentence: int) -> None:
        row = min(edits.row_of(self.rows.links, side, sentence), len(self.rows.links) - 1)
        self.go(row, side, sentence - self.rows.links[row].on(side).start)

    def select_rows(self, first: int, last: int) -> None:
        self.anchor = Cursor(first, self.place.side.other)
        self.go(last, self.place.side, extend=True)

    def select_all(self) -> None:
        self.select_rows(self.rows.shown[0], self.rows.shown[-1])

    def centre(self, row: int) -> None:
        slot = min(self.rows.slot(row), len(self.rows.shown) - 1)
        self._fit(slot)
        self._steer(self.rowViewportPosition(slot) - max(self.viewport().height() - self.rowHeight(slot), 0) * 2 // 5)

    def sentence_centre(self, place: Cursor) -> QPoint:
        boxes = self.cells.boxes(self.rows.links[place.row], place.side)
        cell = self.visualRect(self.rows.index(self.rows.slot(place.row), place.side + 1))
        return QPoint(cell.center().x(), cell.top() + sum(boxes[place.line][1:]) // 2) if boxes else cell.center()

    def restyle(self) -> None:
        self.cells.typesetter.forget()
        self._measure()
        self.viewport().update()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.rows.links:
            return
        (row, side, line), key, last = self.place, event.key(), len(self.rows.shown) - 1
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
        point, extend = event.position().toPoint(), bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)
        slot, column = self.rowAt(point.y()), self.columnAt(point.x())
        if slot < 0:
            return
        row, scroll = self.rows.shown[slot], self.verticalScrollBar().value()
        if column in (STATUS, LAG, -1):
            self.select_rows((self.anchor or self.place).row if extend else row, row)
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
        self.mousePressEvent(event)
        self.drag.end()
        if self.rows.links and not self.anchor and self.sentence is not None:
            self.opened.emit()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.drag.move(event.position().toPoint())

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.drag.release(event.position().toPoint())

    def paintEvent(self, event: QPaintEvent) -> None:
        area, slot = event.rect(), self.rowAt(event.rect().top())
        with QPainter(self.viewport()) as painter:
            while 0 <= slot < len(self.rows.shown) and (top := self.rowViewportPosition(slot)) <= area.bottom():
                rect = QRect(0, top, self.viewport().width(), self.rowHeight(slot))
                self.cells.paint(painter, self.rows.shown[slot], rect)
                slot += 1
            self.drag.paint(painter)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._measure()
        if self.rows.shown:
            self._reveal()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.PaletteChange) and self.model():
            self.restyle()
            if self.rows.shown:
                self._reveal()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        self.verticalHeader().setOffset(self.verticalScrollBar().value())
        self.viewport().update()  # quicker than shifting pixels that are then painted over
        if not self._steering and self.rows.shown:
            self._fit()
            self.scrolled.emit(self.rows.shown[self.rowAt(self.viewport().height() // 2)])

    def _measure(self) -> None:
        """Times are looked for in a sample, so that this costs the same in any text."""
        sides = self.rows.bitext.source.sentences, self.rows.bitext.target.sentences
        starts = [s.start for side in sides for s in side[:: -len(side) // 50 - 1] if s.start is not None]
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
        slot = self.rows.slot(self.place.row)
        self._fit(slot)
        top, room = self.rowViewportPosition(slot), self.viewport().height()
        bottom, boxes = top + self.rowHeight(slot), self.cells.boxes(self.link, self.place.side)
        if bottom - top > room and boxes:
            top, bottom = top + boxes[self.place.line].top, top + boxes[self.place.line].bottom
        margin = min(_LOOK_AHEAD, max(room - (bottom - top), 0) // 2)
        self._steer(min(max(bottom + margin - room, 0), top - margin))
