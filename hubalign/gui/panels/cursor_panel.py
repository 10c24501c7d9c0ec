"""A panel that follows the cursor, a moment late, so that it never slows a key press."""

from collections.abc import Sequence
from html import escape

from PySide6.QtCore import QEvent, Qt, QTimer
from PySide6.QtWidgets import QWidget

from hubalign.gui.look import theme
from hubalign.gui.session import Session
from hubalign.gui.table.view import RowsView
from hubalign.gui.widgets import HtmlView
from hubalign.model import Bitext, Link, Side
from hubalign.storage.database import Busy
from hubalign.text.wording import readable

_PAUSE = 40  # milliseconds


class CursorPanel(QWidget):
    """The base of panels that follow the cursor while they are in sight."""

    def __init__(self, session: Session, view: RowsView) -> None:
        super().__init__()
        self.session, self.view, self.in_sight = session, view, False
        self.refresh_timer = QTimer(self, singleShot=True, interval=_PAUSE)
        self.refresh_timer.timeout.connect(self._catch_up)
        view.moved.connect(self.refresh_timer.start)
        session.talk_changed.connect(self.refresh_timer.start)

    def refresh(self) -> None:
        """Show what belongs to the cursor's row."""
        raise NotImplementedError

    def set_in_sight(self, shown: bool) -> None:
        """Note whether the user can see the panel. Qt counts a panel behind another tab as visible."""
        self.in_sight = shown
        self.refresh_timer.start()

    def changeEvent(self, event: QEvent) -> None:
        """Draw the panel again in new colours."""
        if event.type() == QEvent.Type.PaletteChange:
            self.refresh_timer.start()

    def _catch_up(self) -> None:
        if self.session.editor is None:
            for page in self.findChildren(HtmlView):
                page.show_html("")
        elif self.in_sight:
            with self.session.guarded():
                try:
                    with self.session.opened.without_waiting():
                        self.refresh()
                except Busy:
                    self.refresh_timer.start()


def wording(bitext: Bitext, link: Link, side: Side) -> str:
    """The text of one side of a row, without its tags."""
    return readable(bitext.sentences(link, side), bitext.on(side).language)


def small_table(bitext: Bitext, links: Sequence[Link], page: HtmlView, lines: int) -> str:
    """Rows in HTML. Each sentence is cut to so many of the page's lines."""
    room, palette = lines * (page.width() // 2 - 20), page.palette()

    def cell(link: Link, side: Side) -> str:
        language = bitext.on(side).language
        texts = (readable(sentence.text, language) or sentence.text for sentence in bitext.sentences(link, side))
        cut = (escape(page.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room)) for text in texts)
        return f'<td width="50%" style="border-bottom:1px solid {rule}">{"<br>".join(cut) or "—"}</td>'

    rule = theme.dim(palette, 0.3).name()
    rows = "".join(f"<tr>{cell(link, Side.SOURCE)}{cell(link, Side.TARGET)}</tr>" for link in links)
    return f'<table width="100%" cellpadding="2" style="border-collapse:collapse">{rows}</table>'
