"""How the speech's other interpreters rendered the current row."""

from html import escape

from hubalign.gui.desk import Desk
from hubalign.gui.panels.following import Following
from hubalign.gui.table.view import RowsView
from hubalign.gui.translating import tr
from hubalign.gui.widgets import Page, column, faint
from hubalign.services.renditions import Renditions


class Interpreters(Following):
    def __init__(self, desk: Desk, view: RowsView) -> None:
        super().__init__(desk, view)
        self._renditions: Renditions | None = None
        self.page = Page(tr("Other interpreters"))
        column(self.page, on=self)
        desk.talk_changed.connect(self._forget)

    def refresh(self) -> None:
        editor, palette = self.desk.talk, self.palette()
        self._renditions = self._renditions or Renditions(editor.project, editor.talk, self.desk.talks.values())
        if not self._renditions.others:
            self.page.show_hint(tr("The project has no other interpretation of this speech."))
        elif not (found := self._renditions.of(editor.bitext, self.view.link)):
            self.page.show_hint(tr("The speaker says nothing in this row."))
        else:
            omitted = faint(tr("— omitted —"), palette)
            self.page.show_html(
                "".join(f"<p>{faint(escape(x.name), palette)}<br>{escape(text) or omitted}</p>" for x, text in found)
            )

    def _forget(self) -> None:
        self._renditions = None
