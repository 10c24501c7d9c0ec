"""Dragging sentences to another row, or to a new one between two."""

from typing import NamedTuple

from PySide6.QtCore import QObject, QPoint, Qt, QTimer, Signal
from PySide6.QtGui import QPainter, QPen
from PySide6.QtWidgets import QApplication

from hubalign.gui.look import theme
from hubalign.gui.table.base import RowsViewBase
from hubalign.storage.versions import Cursor

_EDGE = 6  # pixels from a row's edge within which a drop makes a new row


class _Press(NamedTuple):
    point: QPoint
    cursor: Cursor


class _Aim(NamedTuple):
    slot: int
    new_row: bool
    below: bool
    """Whether the new row is below the slot."""


class Drag(QObject):
    """Follows the mouse from a press on a sentence to its release."""

    pointed = Signal(object)
    """Emitted with a `Cursor` when the table's cursor should go to the pressed sentence."""
    dropped = Signal(int, bool)
    """Emitted with the row that the selection was dropped on, and whether that means a new row above it."""

    def __init__(self, view: RowsViewBase) -> None:
        super().__init__(view)
        self._view, self._pointer = view, QPoint()
        self._pressed: _Press | None = None
        self._aim: _Aim | None = None
        self._edge_scroll = QTimer(view, interval=30)
        self._edge_scroll.timeout.connect(self._follow_pointer)

    def press(self, point: QPoint, cursor: Cursor) -> None:
        """Note a press on a sentence, which may become a drag."""
        self._pressed = _Press(point, cursor)

    def move(self, point: QPoint) -> None:
        """Follow the pointer, and start to drag once it has gone far enough."""
        self._pointer = point
        if self._pressed and not self._aim:
            if (point - self._pressed.point).manhattanLength() < QApplication.startDragDistance():
                return
            if self._pressed.cursor.side != self._view.cursor_at.side:
                self.pointed.emit(self._pressed.cursor)
            self._view.viewport().setCursor(Qt.CursorShape.ClosedHandCursor)
            self._edge_scroll.start()
        if self._pressed:
            self._take_aim()

    def release(self, point: QPoint) -> None:
        """Drop what is dragged. After a mere click, narrow the selection to the pressed sentence."""
        view, pressed, aim = self._view, self._pressed, self._aim
        self.end()
        if aim and 0 <= point.x() < view.viewport().width():
            row = view.rows.shown[aim.slot]
            self.dropped.emit(row + 1 if aim.below else row, aim.new_row)
        elif pressed and not aim and view.anchor:
            self.pointed.emit(pressed.cursor)

    def end(self) -> None:
        """Give up the drag."""
        if self._aim:
            self._edge_scroll.stop()
            self._view.viewport().unsetCursor()
            self._view.viewport().update()
        self._pressed = self._aim = None

    def paint(self, painter: QPainter) -> None:
        """Mark where a drop would land."""
        if self._aim:
            view, (slot, new_row, below) = self._view, self._aim
            cell = view.visualRect(view.rows.index(slot, view.cursor_at.side + 1))
            painter.setPen(QPen(theme.ACCENT, 3))
            if new_row:
                y = cell.bottom() if below else cell.top()
                painter.drawLine(0, y, view.viewport().width(), y)
            elif view.rows.shown[slot] != view.cursor_at.row:
                painter.drawRect(cell.adjusted(1, 1, -2, -2))

    def _take_aim(self) -> None:
        view = self._view
        y = min(max(self._pointer.y(), 0), view.viewport().height() - 1)
        slot = view.rowAt(y) % len(view.rows.shown)
        within = y - view.rowViewportPosition(slot)
        below = within >= view.rowHeight(slot) - _EDGE
        self._aim = _Aim(slot, below or within < _EDGE, below)
        view.viewport().update()

    def _follow_pointer(self) -> None:
        y, room, bar = self._pointer.y(), self._view.viewport().height(), self._view.verticalScrollBar()
        bar.setValue(bar.value() + (min(y - 20, 0) + max(y - room + 20, 0)) // 2)
        self._take_aim()
