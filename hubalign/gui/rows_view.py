"""The alignment table: a cursor that rests on one sentence, and dragging sentences between rows."""

from PySide6.QtCore import QEvent, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen, QResizeEvent
from PySide6.QtWidgets import QApplication, QHeaderView, QTableView

from hubalign.gui import theme
from hubalign.gui.rows_delegate import PADDING, RowsDelegate
from hubalign.gui.rows_model import RowsModel
from hubalign.model import Bitext, Side, edits
from hubalign.model.edits import Change
from hubalign.project.log import Place

_EDGE = 6  # pixels from a row's edge within which a drop makes a new row
_LOOK_AHEAD = 70  # pixels kept in view above and below the cursor's row


class RowsView(QTableView):
    moved = Signal()
    """The cursor has."""
    dropped = Signal(Side, int, int, bool)
    """A side and sentence, the row that it was dropped on, and whether that means a new row above it."""

    def __init__(self) -> None:
        super().__init__()
        self.place = Place()
        self.rows = RowsModel(self)
        self._cells = RowsDelegate(self)
        self._pressed: QPoint | None = None
        self._drop: tuple[int, bool] | None = None
        self._pointer = QPoint()
        self._fitting = False
        self._edge_scroll = QTimer(self, interval=30)
        self._edge_scroll.timeout.connect(self._follow_pointer)
        self.setModel(self.rows)
        self.setItemDelegate(self._cells)
        self.setAccessibleName("Alignment")
        self.setFont(theme.scaled(self.font(), 1.1))
        self.setSelectionMode(QTableView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setAutoScroll(False)
        self.setShowGrid(False)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(56)
        self.verticalScrollBar().setSingleStep(20)
        self.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.horizontalHeader().setSectionsClickable(False)

    @property
    def sentence(self) -> int | None:
        """The one under the cursor, unless the row is empty on that side."""
        held = self.rows.links[self.place.row].on(self.place.side)
        return held[self.place.line] if held else None

    def show_talk(self, bitext: Bitext, place: Place) -> None:
        self.place = Place()
        self.rows.show(bitext)
        self._size_columns()
        self.go(*place)
        self._scroll(self.rowViewportPosition(self.place.row) - self.viewport().height() // 3)
        self._reveal()

    def apply(self, change: Change) -> None:
        """The caller then says where the cursor goes."""
        self.place = Place(change.row, self.place.side)
        self.rows.apply(change)

    def go(self, row: int, side: Side, line: int = 0) -> None:
        row = min(max(row, 0), len(self.rows.links) - 1)
        self.place = Place(row, side, max(min(line, len(self.rows.links[row].on(side)) - 1), 0))
        self.setCurrentIndex(self.rows.index(row, side + 1))
        self._reveal()
        self.viewport().update()
        self.moved.emit()

    def go_to_sentence(self, side: Side, sentence: int) -> None:
        row = edits.row_of(self.rows.links, side, sentence)
        self.go(row, side, sentence - self.rows.links[row].on(side).start)

    def sentence_centre(self, place: Place) -> QPoint:
        boxes = self._cells.boxes(self.rows.links[place.row], place.side)
        cell = self.visualRect(self.rows.index(place.row, place.side + 1))
        return QPoint(cell.center().x(), cell.top() + sum(boxes[place.line][1:]) // 2) if boxes else cell.center()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self.rows.links:
            return
        (row, side, line), key, last = self.place, event.key(), len(self.rows.links) - 1
        lines = len(self.rows.links[row].on(side))
        page = max(self.rowAt(self.viewport().height() - 1) % (last + 1) - self.rowAt(0) - 1, 1)
        goals: dict[int, tuple[int, Side, int]] = {
            Qt.Key.Key_Down: (row, side, line + 1) if line + 1 < lines or row == last else (row + 1, side, 0),
            Qt.Key.Key_Up: (row, side, line - 1) if line or not row else (row - 1, side, 2**30),
            Qt.Key.Key_Left: (row, Side.SOURCE, line),
            Qt.Key.Key_Right: (row, Side.TARGET, line),
            Qt.Key.Key_PageDown: (row + page, side, 0),
            Qt.Key.Key_PageUp: (row - page, side, 0),
            Qt.Key.Key_Home: (0, side, 0),
            Qt.Key.Key_End: (last, side, 0),
        }
        self._end_drag()
        if key in goals:
            self.go(*goals[key])
        else:
            event.ignore()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        point = event.position().toPoint()
        row, column = self.rowAt(point.y()), self.columnAt(point.x())
        if row >= 0:
            side = Side(column - 1) if column > 0 else self.place.side
            y = point.y() - self.rowViewportPosition(row)
            line = sum(bottom <= y for _, _, bottom in self._cells.boxes(self.rows.links[row], side))
            scroll = self.verticalScrollBar().value()
            self.go(row, side, line)
            self.verticalScrollBar().setValue(scroll)  # the rows must not slide away under the pointer
            can_drag = column > 0 and self.sentence is not None and event.button() == Qt.MouseButton.LeftButton
            self._pressed = point if can_drag else None

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.mousePressEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position().toPoint()
        if self._pressed is None:
            return
        if self._drop or (self._pointer - self._pressed).manhattanLength() >= QApplication.startDragDistance():
            self.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            if not self._edge_scroll.isActive():
                self._edge_scroll.start()
            self._aim()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        drop, inside = self._drop, 0 <= event.position().x() < self.viewport().width()
        self._end_drag()
        if drop and inside:
            self.dropped.emit(self.place.side, self.sentence, *drop)

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        if self._drop:
            (row, new_row), count = self._drop, len(self.rows.links)
            cell = self.visualRect(self.rows.index(min(row, count - 1), self.place.side + 1))
            with QPainter(self.viewport()) as painter:
                painter.setPen(QPen(theme.ACCENT, 3))
                if new_row:
                    y = cell.top() if row < count else cell.bottom()
                    painter.drawLine(0, y, self.viewport().width(), y)
                elif row != self.place.row:
                    painter.drawRect(cell.adjusted(1, 1, -2, -2))

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._size_columns()
        if self.rows.links:
            self._reveal()

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() in (QEvent.Type.FontChange, QEvent.Type.PaletteChange) and hasattr(self, "_cells"):
            self._cells.forget()
            self._fit()

    def scrollContentsBy(self, dx: int, dy: int) -> None:
        super().scrollContentsBy(dx, dy)
        self._fit()

    def _size_columns(self) -> None:
        status = int(0.8 * self.fontMetrics().horizontalAdvance(f"{len(self.rows.links) * 10} ? 00%")) + 3 * PADDING
        rest = self.viewport().width() - status
        for column, width in enumerate((status, rest // 2, rest - rest // 2)):
            self.setColumnWidth(column, width)

    def _fit(self, around: int | None = None) -> None:
        """Size the rows in view, or those near one row. Sizing all of a long text would take seconds."""
        if self._fitting or not self.rows.links:
            return
        self._fitting = True
        anchor = max(self.rowAt(0), 0)
        offset, first = self.rowViewportPosition(anchor), anchor if around is None else around
        for step in (-1, 1):
            row, filled = first, 0
            while 0 <= row < len(self.rows.links) and filled < self.viewport().height():
                self.setRowHeight(row, height := self._cells.height(self.rows.links[row]))
                row, filled = row + step, filled + height * (row != first)
        self.updateGeometries()
        self._scroll(self.rowViewportPosition(anchor) - offset)
        self._fitting = False

    def _scroll(self, pixels: int) -> None:
        self.verticalScrollBar().setValue(self.verticalScrollBar().value() + pixels)

    def _reveal(self) -> None:
        row, side, line = self.place
        self._fit(row)
        top, room = self.rowViewportPosition(row), self.viewport().height()
        bottom, boxes = top + self.rowHeight(row), self._cells.boxes(self.rows.links[row], side)
        if bottom - top > room and boxes:
            top, bottom = top + boxes[line][1], top + boxes[line][2]
        margin = min(_LOOK_AHEAD, max(room - (bottom - top), 0) // 2)
        self._scroll(min(max(bottom + margin - room, 0), top - margin))

    def _aim(self) -> None:
        y = min(max(self._pointer.y(), 0), self.viewport().height() - 1)
        row = self.rowAt(y)
        if row < 0:
            self._drop = len(self.rows.links), True
        else:
            within = y - self.rowViewportPosition(row)
            below = within >= self.rowHeight(row) - _EDGE
            self._drop = row + below, below or within < _EDGE
        self.viewport().update()

    def _follow_pointer(self) -> None:
        y, room = self._pointer.y(), self.viewport().height()
        self._scroll((min(y - 20, 0) + max(y - room + 20, 0)) // 2)
        self._aim()

    def _end_drag(self) -> None:
        self._pressed = self._drop = None
        self._edge_scroll.stop()
        self.viewport().unsetCursor()
        self.viewport().update()
