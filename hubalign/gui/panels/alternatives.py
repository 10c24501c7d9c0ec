"""The likeliest other alignments of the current row."""

from hubalign.gui.operations import Operations
from hubalign.gui.panels.cursor_panel import CursorPanel, small_table
from hubalign.gui.session import Session
from hubalign.gui.table.view import RowsView
from hubalign.gui.translation import message, tr
from hubalign.gui.widgets import HtmlView, column
from hubalign.gui.worker import Job
from hubalign.jobs import task
from hubalign.model import Alternative
from hubalign.model.edits.row_edits import NothingToDo
from hubalign.model.excerpt import CONTEXT, Excerpt
from hubalign.services import realignment


class AlternativesPanel(CursorPanel):
    """Shows other alignments of the cursor's row, each of which one key takes."""

    def __init__(self, session: Session, view: RowsView, operations: Operations) -> None:
        super().__init__(session, view)
        self._operations = operations
        self._asked: object = None
        self._offered: list[Alternative] = []
        self.page = HtmlView(tr("Alternatives"))
        column(self.page, on=self)
        self.page.followed.connect(self._clicked)

    @property
    def offered(self) -> list[Alternative]:
        """The alternatives that are shown, if they are still for this row as it stands."""
        return self._offered if self._asked == self._state() else []

    def take(self, number: int) -> None:
        """Replace the rows with an alternative, counted from 0."""
        if number >= len(self.offered):
            raise NothingToDo("No such alternative is shown.")
        rows, links, _ = self.offered[number]
        self._operations.edit(lambda editor: editor.take_alternative(rows, links))

    def refresh(self) -> None:
        """Ask the aligner for the row's alternatives, unless they are known."""
        editor, row, state = self.session.talk, self.view.cursor_at.row, self._state()
        if state == self._asked and (self._offered or self.session.worker.busy):
            if self._offered:
                self._fill(self._offered)
            return
        self._asked, self._offered = state, []
        if self.view.link.confirmed:
            self.page.show_hint(tr("This row is confirmed."))
            return

        def hint(text: str) -> None:
            if self._asked == state:
                self.page.show_hint(text)

        hint("…")
        part = Excerpt.around(editor.bitext, range(row, row + 1), CONTEXT)
        job = Job(
            task(realignment.alternatives, editor.project.path, part, row),
            lambda found: self._fill(found) if self._asked == state == self._state() else None,
            lambda error: hint(message(error)),
            lambda doing, _: hint(f"{tr(doing)}…"),
        )
        self.session.worker.start(job, latest=True)

    def _state(self) -> object:
        return self.session.editor and (self.session.editor.version, self.session.editor.head, self.view.cursor_at.row)

    def _clicked(self, number: int) -> None:
        with self.session.guarded():
            self.take(number)

    def _fill(self, found: list[Alternative]) -> None:
        self._offered, parts = [each for each in found if each.probability >= 0.01], []
        for number, (rows, links, probability) in enumerate(self._offered):
            where = f"{rows.start + 1}–{rows.stop}" if len(rows) > 1 else rows.stop
            title = tr(
                "Key {number} · {share} likely · row {rows}", number=number + 1, share=f"{probability:.0%}", rows=where
            )
            parts.append(f'<p><a href="{number}">{title}</a></p>')
            parts.append(small_table(self.view.rows.bitext, links, self.page, 1))
        if parts:
            self.page.show_html("".join(parts))
        else:
            self.page.show_hint(tr("No other alignment is likely."))
