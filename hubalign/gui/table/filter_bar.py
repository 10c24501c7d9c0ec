"""The bar that narrows the table by status, label and confidence."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QWidget

from hubalign.gui.session import Session
from hubalign.gui.table.typesetter import label_name
from hubalign.gui.table.view import RowsView
from hubalign.gui.translation import tr, tr_noop
from hubalign.gui.widgets import button, column, combo_box, plain_label, row
from hubalign.model import Bitext, Link, RowState, Sentence, Side
from hubalign.model.labels import unmatched
from hubalign.services import labels
from hubalign.text import tags


def _unrendered(bitext: Bitext, link: Link, side: Side) -> bool:
    spoken = filter(tags.is_speech, bitext.sentences(link, side))
    return any(unmatched(link, side, sentence) for sentence in spoken)


def _all(bitext: Bitext, link: Link) -> list[Sentence]:
    return [sentence for side in Side for sentence in bitext.sentences(link, side)]


_STATUSES: dict[str, Callable[[Bitext, Link], bool]] = {
    tr_noop("Any status"): lambda _bitext, _link: True,
    tr_noop("Not confirmed"): lambda _, link: not link.confirmed,
    tr_noop("Confirmed"): lambda _, link: link.confirmed,
    tr_noop("Accepted unread"): lambda _, link: link.state is RowState.ACCEPTED,
    tr_noop("Omissions"): lambda bitext, link: _unrendered(bitext, link, Side.SOURCE),
    tr_noop("Additions"): lambda bitext, link: _unrendered(bitext, link, Side.TARGET),
    tr_noop("With a note"): lambda bitext, link: any(sentence.note for sentence in _all(bitext, link)),
}


class FilterBar(QWidget):
    """Chooses which rows the table shows."""

    def __init__(self, session: Session, view: RowsView) -> None:
        super().__init__(visible=False)
        self._session, self._view = session, view
        below = [(tr("Confidence below {share}", share=f"{share:.0%}"), share) for share in (0.9, 0.7, 0.5, 0.3)]
        self.status = combo_box(tr("Status"), [(tr(name), name) for name in _STATUSES])
        self.label = combo_box(tr("Label"), [(tr("Any label"), None)])
        self.confidence = combo_box(tr("Confidence"), [(tr("Any confidence"), None), *below])
        self.count = plain_label()
        self._boxes = self.status, self.label, self.confidence
        column(row(*self._boxes, self.count, None, button(tr("Show all"), self.clear)), on=self, margin=3)
        for box in self._boxes:
            box.activated.connect(self.apply)

    def open(self) -> None:
        """Show the bar. From the table the keyboard goes to the bar, and from the bar back to the table."""
        if self.isAncestorOf(self.window().focusWidget()):
            self._view.setFocus()
            return
        with self._session.reading():
            offered = labels.offered(self._session.opened, self._session.talk.bitext)
        current = self.label.currentData()
        while self.label.count() > 1:
            self.label.removeItem(1)
        for label in offered:
            self.label.addItem(label_name(label), label)
        self.label.setCurrentIndex(max(self.label.findData(current), 0))
        self.show()
        self.status.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Give the keyboard back to the table on Esc or Enter."""
        if event.key() in (Qt.Key.Key_Escape, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._view.setFocus()
        else:
            super().keyPressEvent(event)

    def clear(self) -> None:
        """Show all rows, and hide the bar."""
        if not self.isHidden():
            for box in self._boxes:
                box.setCurrentIndex(0)
            self.apply()
            self.hide()
            self._view.setFocus()

    def apply(self) -> None:
        """Narrow the table to the rows that pass now."""
        if self.isHidden() or not self._session.editor:
            return
        bitext, status = self._view.rows.bitext, _STATUSES[self.status.currentData()]
        label, below = self.label.currentData(), self.confidence.currentData()
        passed = 0

        def passes(link: Link) -> bool:
            nonlocal passed
            fits = status(bitext, link) and (not label or any(label in each.labels for each in _all(bitext, link)))
            fits = fits and (not below or (link.confidence is not None and link.confidence < below))
            passed += fits
            return fits

        narrowed = any(box.currentIndex() for box in self._boxes)
        self._view.filter(passes if narrowed else None)
        self.count.setText(tr("Rows found: {count}", count=passed) if narrowed else "")
