"""Laying out and painting the cells of the alignment."""

from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRect, QRectF, Qt
from PySide6.QtGui import QFontMetrics, QPainter, QPen, QTextCharFormat, QTextLayout, QTextOption
from PySide6.QtWidgets import QStyledItemDelegate, QStyleOptionViewItem

from hubalign.gui import theme
from hubalign.gui.rows_model import DOUBTFUL, Index
from hubalign.model import Link, Side, edits
from hubalign.text import tags

if TYPE_CHECKING:
    from hubalign.gui.rows_view import RowsView

PADDING = 4  # pixels around a sentence, and around a cell
_CACHED = 2000  # sentences


class RowsDelegate(QStyledItemDelegate):
    def __init__(self, view: "RowsView") -> None:
        super().__init__(view)
        self._view = view
        self._layouts: dict[tuple[str, int], QTextLayout] = {}

    def forget(self) -> None:
        self._layouts.clear()

    def boxes(self, link: Link, side: Side) -> list[tuple[QTextLayout, int, int]]:
        """Each sentence's layout, with its top and bottom within the cell."""
        width, top, boxes = self._view.columnWidth(side + 1) - self._time_width - 4 * PADDING, PADDING, []
        for sentence in self._view.rows.bitext.sentences(link, side):
            layout = self.layout(sentence.text, width)
            bottom = top + int(layout.boundingRect().bottom()) + 2 * PADDING
            boxes.append((layout, top, bottom))
            top = bottom
        return boxes

    def height(self, link: Link) -> int:
        return max(boxes[-1][2] for side in Side if (boxes := self.boxes(link, side))) + PADDING + 1

    def layout(self, text: str, width: int) -> QTextLayout:
        if (text, width) not in self._layouts:
            if len(self._layouts) > _CACHED:
                self.forget()
            self._layouts[text, width] = self._laid_out(text, max(width, 40))
        return self._layouts[text, width]

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        view, row, rect = self._view, index.row(), option.rect
        link, palette = view.rows.links[row], view.palette()
        painter.save()
        if row == view.place.row or link.confirmed:
            colour = theme.ACCENT if row == view.place.row else theme.CONFIRMED
            painter.fillRect(rect, theme.tint(palette, colour, 0.07))
        painter.setPen(theme.dim(palette, 0.2))
        painter.drawLine(rect.bottomLeft(), rect.bottomRight())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if index.column() == 0:
            self._paint_status(painter, rect, row, link)
        else:
            self._paint_side(painter, rect, row, link, Side(index.column() - 1))
        painter.restore()

    @property
    def _time_width(self) -> int:
        return int(self._view.fontMetrics().horizontalAdvance("00:00") * 0.8) + PADDING

    def _laid_out(self, text: str, width: int) -> QTextLayout:
        layout, option, dimmed = QTextLayout(text, self._view.font()), QTextOption(), QTextCharFormat()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        dimmed.setForeground(theme.dim(self._view.palette(), 0.48))
        ranges = []
        for start, stop in tags.tag_spans(text):
            ranges.append(span := QTextLayout.FormatRange())
            span.start, span.length, span.format = _utf16_length(text[:start]), _utf16_length(text[start:stop]), dimmed
        layout.setFormats(ranges)
        layout.beginLayout()
        spacing, top = self._view.fontMetrics().height() * 1.25, 0.0
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            # Fallback fonts differ in height, so lines are set on fixed baselines.
            line.setPosition(QPointF(0, top + self._view.fontMetrics().ascent() - line.ascent() + 1))
            top += spacing
        layout.endLayout()
        return layout

    def _paint_status(self, painter: QPainter, rect: QRect, row: int, link: Link) -> None:
        palette = self._view.palette()
        colour, mark = theme.dim(palette), "–" if link.confidence is None else f"{link.confidence:.0%}"
        if link.confirmed:
            colour, mark = theme.CONFIRMED, "✓"
        elif link.confidence is not None and link.confidence < DOUBTFUL:
            colour, mark = theme.DOUBTFUL, f"? {mark}"
        if colour in (theme.CONFIRMED, theme.DOUBTFUL):
            painter.fillRect(rect.adjusted(0, 0, PADDING - rect.width(), -1), colour)
        inner = rect.adjusted(2 * PADDING, 2 * PADDING + 3, -PADDING, 0)
        painter.setFont(theme.scaled(self._view.font(), 0.8))
        painter.setPen(palette.text().color())
        painter.drawText(inner, Qt.AlignmentFlag.AlignLeft, str(row + 1))
        painter.setPen(colour)
        painter.drawText(inner, Qt.AlignmentFlag.AlignRight, mark)

    def _paint_side(self, painter: QPainter, rect: QRect, row: int, link: Link, side: Side) -> None:
        view, boxes = self._view, self.boxes(link, side)
        palette, left = view.palette(), rect.left() + self._time_width + 3 * PADDING
        if view.place[:2] == (row, side):
            top, bottom = boxes[view.place.line][1:] if boxes else (PADDING, rect.height() - PADDING - 1)
            painter.setPen(QPen(theme.ACCENT, 1.5))
            painter.setBrush(theme.tint(palette, theme.ACCENT, 0.18))
            painter.drawRoundedRect(QRectF(rect.left() + 2, rect.top() + top, rect.width() - 4, bottom - top), 4, 4)
        small = theme.scaled(view.font(), 0.8)
        baseline = rect.top() + PADDING + 1 + view.fontMetrics().ascent()
        painter.setFont(small)
        if not boxes:
            painter.setPen(theme.dim(palette))
            painter.drawText(
                left, baseline + PADDING, "— omitted —" if side is Side.TARGET else "— added by the interpreter —"
            )
        for sentence, (layout, top, _) in zip(view.rows.bitext.sentences(link, side), boxes, strict=True):
            painter.setPen(theme.dim(palette))
            time = "•" if sentence.start is None else "{}:{:02}".format(*divmod(max(int(sentence.start), 0), 60))
            painter.drawText(left - 2 * PADDING - QFontMetrics(small).horizontalAdvance(time), baseline + top, time)
            painter.setPen(palette.text().color())
            layout.draw(painter, QPointF(left, rect.top() + top + PADDING))
        if row == view.place.row and sum(link.shape) > 2:
            above = edits.split_point(view.rows.bitext, link, view.place.side, view.place.line)[side]
            y = rect.top() + (boxes[above - 1][2] if above else PADDING - 2)
            painter.setPen(QPen(theme.dim(palette), 1, Qt.PenStyle.DashLine))
            painter.drawLine(QPointF(rect.left() + PADDING, y + 0.5), QPointF(rect.right() - PADDING, y + 0.5))


def _utf16_length(text: str) -> int:
    """Qt counts a rare kanji or an emoji as two characters."""
    return len(text.encode("utf-16-le")) // 2
