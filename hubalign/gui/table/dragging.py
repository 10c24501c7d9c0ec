"""Dragging sentences to another row, or to a new one between two."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QApplication

from hubalign.gui import theme
from hubalign.storage.log import Cursor

if TYPE_CHECKING:
    from hubalign.gui.table.view import RowsView

_EDGE = 6  # pixels from a row's edge within which a drop makes a new row


class Drag:
    def __init__(self, view: "RowsView") -> None:
        self._view, self._pointer = view, QPoint()
        self._pressed: tuple[QPoint, Cursor] | None = None
        self._aim: tuple[int, bool, bool] | None = None
        """A slot, whether a new row is meant, and whether that is below it."""
        self._edge_scroll = QTimer(view, interval=30)
        self._edge_scroll.timeout.connect(self._follow_pointer)

    def press(self, point: QPoint, place: Cursor) -> None:
        self._pressed = point, place

    def move(self, point: QPoint) -> None:
        self._pointer = point
        if self._pressed and not self._aim:
            if (point - self._pressed[0]).manhattanLength() < QApplication.startDragDistance():
                return
            if self._pressed[1].side != self._view.place.side:
                self._view.go(*self._pressed[1])
            self._view.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self._edge_scroll.start()
        if self._pressed:
            self._take_aim()

    def release(self, point: QPoint) -> None:
        view, pressed, aim = self._view, self._pressed, self._aim
        self.end()
        if aim and 0 <= point.x() < view.viewport().width():
            view.dropped.emit(view.rows.shown[aim[0]] + aim[2], aim[1])
        elif pressed and not aim and view.anchor:
            view.go(*pressed[1])

    def end(self) -> None:
        if self._aim:
            self._edge_scroll.stop()
            self._view.viewport().unsetCursor()
            self._view.viewport().update()
        self._pressed = self._aim = None

    def paint(self, painter: QPainter) -> None:
        if self._aim:
            view, (slot, new_row, below) = self._view, self._aim
            cell = view.visualRect(view.rows.index(slot, view.place.side + 1))
            painter.setPen(QPen(theme.ACCENT, 3))
            if new_row:
                y = cell.bottom() if below else cell.top()
                painter.drawLine(0, y, view.viewport().width(), y)
            elif view.rows.shown[slot] != view.place.row:
                painter.drawRect(cell.adjusted(1, 1, -2, -2))

    def _take_aim(self) -> None:
        view = self._view
        y = min(max(self._pointer.y(), 0), view.viewport().height() - 1)
        slot = view.rowAt(y) % len(view.rows.shown)
        within = y - view.rowViewportPosition(slot)
        below = within >= view.rowHeight(slot) - _EDGE
        self._aim = slot, below or within < _EDGE, below
        view.viewport().update()

    def _follow_pointer(self) -> None:
        y, room, bar = self._pointer.y(), self._view.viewport().height(), self._view.verticalScrollBar()
        bar.setValue(bar.value() + (min(y - 20, 0) + max(y - room + 20, 0)) // 2)
        self._take_aim()
