"""Measuring and painting rows."""

from typing import NamedTuple

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPen, QTextLayout

from hubalign.gui.look import theme
from hubalign.gui.table.base import RowsViewBase
from hubalign.gui.table.model import ESTIMATED, LAG, doubtful, start_text
from hubalign.gui.table.typesetter import Typesetter
from hubalign.gui.translation import tr
from hubalign.model import Link, RowState, Side, times
from hubalign.model.edits import row_edits
from hubalign.text import tags

PADDING = 4  # pixels around a sentence, and around a cell


class SentenceBox(NamedTuple):
    """A sentence within its cell."""

    layout: QTextLayout
    top: int
    bottom: int


class RowPainter:
    """Lays out and draws the table's rows."""

    def __init__(self, view: RowsViewBase) -> None:
        self._view = view
        self.typesetter = Typesetter(view)

    def measure(self, timed: bool, last_time: float) -> None:
        """Size the columns, and take up the view's font and colours."""
        view, palette = self._view, self._view.palette()
        self._small = theme.scaled(view.font(), 0.8)
        self._metrics, self._ascent = QFontMetrics(self._small), view.fontMetrics().ascent()
        self._text, self._dim, self._rule = palette.text().color(), theme.dim(palette, 0.6), theme.dim(palette, 0.22)
        self._current, self._cursor = (theme.tint(palette, theme.ACCENT, share) for share in (0.06, 0.2))
        self._confirmed = theme.tint(palette, theme.CONFIRMED, 0.07)
        advance = self._metrics.horizontalAdvance
        self._margin = advance(ESTIMATED + times.to_text(max(last_time, 600)) if timed else "•") + 3 * PADDING
        status = max(advance("? 00%"), advance(f"{len(view.rows.links)}0")) + 4 * PADDING
        header = view.horizontalHeader().fontMetrics().horizontalAdvance(view.rows.headerData(LAG, _ACROSS))
        lag = max(advance(f"{ESTIMATED}+00.0 s"), header) + 3 * PADDING if timed else 0
        self._width = (view.viewport().width() - status - lag) // 2
        self._lefts = status, status + self._width, status + 2 * self._width
        view.setColumnHidden(LAG, not timed)
        for column, width in enumerate((status, self._width, self._width, view.viewport().width() - self._lefts[2])):
            view.setColumnWidth(column, width)

    def boxes(self, link: Link, side: Side) -> list[SentenceBox]:
        """Where a row's sentences on one side stand in their cell."""
        width, top, boxes = self._width - self._margin - 2 * PADDING, PADDING, []
        for sentence in self._view.rows.bitext.sentences(link, side):
            layout, height = self.typesetter.lay_out(sentence, width)
            boxes.append(SentenceBox(layout, top, top := top + height + 2 * PADDING))
        return boxes

    def height(self, link: Link) -> int:
        """A row's height in pixels."""
        tallest = max(boxes[-1].bottom for side in Side if (boxes := self.boxes(link, side)))
        return max(tallest + PADDING, 2 * self._metrics.height() + 3 * PADDING + 1) + 1

    def paint(self, painter: QPainter, row: int, rect: QRect) -> None:
        """Draw a row with its status, its sentences and the cursor."""
        view, link = self._view, self._view.rows.links[row]
        if row == view.cursor_at.row or link.confirmed:
            painter.fillRect(rect, self._current if row == view.cursor_at.row else self._confirmed)
        painter.fillRect(0, rect.bottom(), rect.width(), 1, self._rule)
        painter.setFont(self._small)
        self._status(painter, row, link, rect)
        for side in Side:
            self._side(painter, row, link, side, QRect(self._lefts[side], rect.top(), self._width, rect.height()))

    def _status(self, painter: QPainter, row: int, link: Link, rect: QRect) -> None:
        baseline = rect.top() + 2 * PADDING + 1 + self._ascent
        colour, mark = self._dim, "" if link.confidence is None else f"{link.confidence:.0%}"
        if link.confirmed or doubtful(link):
            colour, mark = (theme.CONFIRMED, "✓") if link.confirmed else (theme.DOUBTFUL, f"? {mark}")
            painter.fillRect(0, rect.top(), PADDING, rect.height() - 1, colour)
        elif link.state is RowState.ACCEPTED:
            mark = f"» {mark}"
            painter.fillRect(0, rect.top(), PADDING, rect.height() - 1, self._rule)
        painter.setPen(colour)
        painter.drawText(2 * PADDING, baseline + self._metrics.height() - 2, mark)
        painter.setPen(self._text)
        painter.drawText(2 * PADDING, baseline, str(row + 1))
        if lag := self._view.rows.lag(link):
            painter.setPen(self._dim)
            painter.drawText(rect.right() - PADDING - self._metrics.horizontalAdvance(lag), baseline, lag)

    def _side(self, painter: QPainter, row: int, link: Link, side: Side, cell: QRect) -> None:
        view, boxes, left = self._view, self.boxes(link, side), cell.left() + self._margin + PADDING
        selected, bitext = view.selection.on(side), view.rows.bitext
        for index, box in zip(link.on(side), boxes, strict=True):
            if view.anchor and index in selected:
                painter.fillRect(cell.left(), cell.top() + box.top, cell.width(), box.bottom - box.top, self._cursor)
            if view.picked == (side, index):
                self._frame(painter, cell, box.top, box.bottom, QPen(theme.LABEL, 3, Qt.PenStyle.DotLine))
        if (view.cursor_at.row, view.cursor_at.side) == (row, side):
            top, bottom = PADDING, cell.height() - PADDING - 1
            if boxes:
                _, top, bottom = boxes[view.cursor_at.line]
            painter.fillRect(cell.left() + 3, cell.top() + top + 3, cell.width() - 6, bottom - top - 6, self._cursor)
            self._frame(painter, cell, top + 3, bottom - 2, QPen(theme.ACCENT if view.hasFocus() else self._dim, 2))
        baseline = cell.top() + PADDING + 1 + self._ascent
        if not boxes:
            painter.setPen(self._dim)
            if not any(map(tags.is_speech, bitext.sentences(link, side.other))):
                painter.drawText(left, baseline + PADDING, tr("— not speech —"))
            else:
                painter.drawText(left, baseline + PADDING, tr("— omitted —") if side else tr("— added —"))
        for sentence, box in zip(bitext.sentences(link, side), boxes, strict=True):
            time = start_text(sentence) or "•"
            painter.setPen(self._dim)
            painter.drawText(left - 2 * PADDING - self._metrics.horizontalAdvance(time), baseline + box.top, time)
            painter.setPen(self._text)
            box.layout.draw(painter, QPointF(left, cell.top() + box.top + PADDING))
        if row == view.cursor_at.row and sum(link.shape) > 2 and not view.anchor:
            above = row_edits.split_point(bitext, link, view.cursor_at.side, view.cursor_at.line)[side]
            y = cell.top() + (boxes[above - 1].bottom if above else PADDING - 2)
            painter.setPen(QPen(self._dim, 1, Qt.PenStyle.DashLine))
            painter.drawLine(cell.left(), y, cell.right(), y)

    def _frame(self, painter: QPainter, cell: QRect, top: int, bottom: int, pen: QPen) -> None:
        painter.setPen(pen)
        painter.drawRect(QRectF(cell.left() + 3, cell.top() + top, cell.width() - 6, bottom - top))


_ACROSS = Qt.Orientation.Horizontal
