"""Laying out sentences, with their tags dimmed, known terms underlined, and labels and notes after them."""

from typing import NamedTuple

from PySide6.QtCore import QPointF
from PySide6.QtGui import QTextCharFormat, QTextLayout, QTextOption
from PySide6.QtWidgets import QWidget

from hubalign.gui.look import theme
from hubalign.gui.translation import tr
from hubalign.model import Sentence, SpanKind
from hubalign.model.labels import LABELS
from hubalign.text import tags
from hubalign.text.term_finder import TermFinder

_CACHED = 2000  # sentences
_NEW_LINE = "\u2028"


class SentenceLayout(NamedTuple):
    """A sentence broken into lines, and its height in pixels."""

    layout: QTextLayout
    height: int


def label_name(label: str) -> str:
    """A label as it is shown. Users' own labels are not translated."""
    return tr(label) if label in LABELS else label


def qt_length(text: str) -> int:
    """A text's length as Qt counts it. Qt counts a rare kanji or an emoji as two characters."""
    return len(text.encode("utf-16-le")) // 2


class Typesetter:
    """Lays sentences out in a widget's font and colours, and keeps the latest."""

    def __init__(self, widget: QWidget) -> None:
        self._widget = widget
        self._made: dict[tuple[object, ...], SentenceLayout] = {}
        self.terms = TermFinder(())

    def forget(self) -> None:
        """Drop the layouts, as the font, the colours or the terms have changed."""
        self._made.clear()

    def lay_out(self, sentence: Sentence, width: int) -> SentenceLayout:
        """A sentence laid out to a width in pixels."""
        key = sentence.text, sentence.spans, width
        if key not in self._made:
            if len(self._made) > _CACHED:
                del self._made[next(iter(self._made))]
            self._made[key] = self._lines(self._formatted(sentence), max(width, 40))
        return self._made[key]

    def _formatted(self, sentence: Sentence) -> QTextLayout:
        text, palette = sentence.text.replace("\n", _NEW_LINE), self._widget.palette()
        tag, term, label, part, note = (QTextCharFormat() for _ in range(5))
        tag.setForeground(theme.dim(palette, 0.5))
        term.setFontUnderline(True)
        term.setUnderlineColor(theme.CONFIRMED)
        styled = [(span, tag) for span in tags.tag_spans(text)]
        styled += [(span, term) for span in self.terms.spans(tags.replaced(text, " "))]
        for name in sentence.labels:
            label.setBackground(theme.tint(palette, theme.LABEL, 0.25))
            label.setFontPointSize(0.8 * self._widget.font().pointSizeF())
            shown = label_name(name)
            if not sentence.is_wholly(name):
                shown = tr("{label} (part)", label=shown)
                part.setBackground(label.background())
                labelled = (span for span in sentence.spans if span.kind is SpanKind.LABEL and span.value == name)
                styled += [((span.start, span.stop), part) for span in labelled]
            start, text = len(text) + 1, text + " " + f" {shown} ".replace(" ", "\xa0")
            styled.append(((start, len(text)), label))
        if sentence.note:
            note.setForeground(theme.dim(palette, 0.7))
            note.setFontPointSize(0.85 * self._widget.font().pointSizeF())
            start, text = len(text), f"{text}\n※ {sentence.note}".replace("\n", _NEW_LINE)
            styled.append(((start, len(text)), note))
        layout, ranges = QTextLayout(text, self._widget.font()), []
        for (start, stop), style in styled:
            ranges.append(span := QTextLayout.FormatRange())
            span.start, span.length, span.format = qt_length(text[:start]), qt_length(text[start:stop]), style
        layout.setFormats(ranges)
        return layout

    def _lines(self, layout: QTextLayout, width: int) -> SentenceLayout:
        option, metrics = QTextOption(), self._widget.fontMetrics()
        option.setWrapMode(QTextOption.WrapMode.WrapAtWordBoundaryOrAnywhere)
        layout.setTextOption(option)
        layout.setCacheEnabled(True)
        layout.beginLayout()
        spacing, top = max(metrics.height(), 1.5 * self._widget.fontInfo().pixelSize()), 0.0
        while (line := layout.createLine()).isValid():
            line.setLineWidth(width)
            # Fallback fonts differ in height, so lines are set on fixed baselines.
            line.setPosition(QPointF(0, top + metrics.ascent() - line.ascent() + 1))
            top += spacing
        layout.endLayout()
        return SentenceLayout(layout, round(top) + 1)
