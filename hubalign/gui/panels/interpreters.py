"""How the speech's other interpreters rendered the current row."""

from html import escape

from hubalign.gui.panels.cursor_panel import CursorPanel
from hubalign.gui.session import Session
from hubalign.gui.table.view import RowsView
from hubalign.gui.translation import tr
from hubalign.gui.widgets import HtmlView, column, faint
from hubalign.services.renditions import Renditions


class InterpretersPanel(CursorPanel):
    """Shows the other renditions of the cursor's row."""

    def __init__(self, session: Session, view: RowsView) -> None:
        super().__init__(session, view)
        self._renditions: Renditions | None = None
        self.page = HtmlView(tr("Other interpreters"))
        column(self.page, on=self)
        session.talk_changed.connect(self._forget)
        session.talks_changed.connect(self._forget)

    def refresh(self) -> None:
        """Show what each other interpreter made of the row's source sentences."""
        editor, palette = self.session.talk, self.palette()
        self._renditions = self._renditions or Renditions(editor.project, editor.version, self.session.talks.values())
        if not self._renditions.others:
            self.page.show_hint(tr("The project has no other interpretation of this speech."))
        elif not (found := self._renditions.of(editor.bitext, self.view.link)):
            self.page.show_hint(tr("The speaker says nothing in this row."))
        else:
            omitted = faint(tr("— omitted —"), palette)
            self.page.show_html(
                "".join(
                    f"<p>{faint(escape(talk.name), palette)}<br>{escape(text) or omitted}</p>" for talk, text in found
                )
            )

    def _forget(self) -> None:
        self._renditions = None
