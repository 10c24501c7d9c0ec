"""The likeliest other alignments of the current row."""

from hubalign.gui.commands.correcting import Correcting
from hubalign.gui.desk import Desk
from hubalign.gui.panels.following import Following, small_table
from hubalign.gui.table.view import RowsView
from hubalign.gui.translating import message, tr
from hubalign.gui.widgets import Page, column
from hubalign.gui.worker import Job
from hubalign.jobs import task
from hubalign.model import Alternative
from hubalign.model.edits import NothingToDo
from hubalign.model.excerpt import CONTEXT, Excerpt
from hubalign.services import realignment


class Alternatives(Following):
    def __init__(self, desk: Desk, view: RowsView, correcting: Correcting) -> None:
        super().__init__(desk, view)
        self._show = correcting.show
        self._asked: object = None
        self._offered: list[Alternative] = []
        self.page = Page(tr("Alternatives"))
        column(self.page, on=self)
        self.page.followed.connect(self._clicked)

    @property
    def offered(self) -> list[Alternative]:
        return self._offered if self._asked == self._state() else []

    def take(self, number: int) -> None:
        if number >= len(self.offered):
            raise NothingToDo("No such alternative is shown.")
        rows, links, _ = self.offered[number]
        self._show(self.desk.editing().take_alternative(rows, links))

    def refresh(self) -> None:
        editor, row, state = self.desk.talk, self.view.place.row, self._state()
        if state == self._asked and (self._offered or self.desk.worker.busy):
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
        self.desk.worker.start(job, latest=True)

    def _state(self) -> object:
        return self.desk.editor and (self.desk.editor.talk, self.desk.editor.head, self.view.place.row)

    def _clicked(self, number: int) -> None:
        with self.desk.guarded():
            self.take(number)

    def _fill(self, found: list[Alternative]) -> None:
        self._offered, parts = [each for each in found if each.probability >= 0.01], []
        for number, (rows, links, probability) in enumerate(self._offered):
            where = f"{rows.start + 1}–{rows.stop}" if rows[1:] else rows.stop
            title = tr(
                "Key {number} · {share} likely · row {rows}", number=number + 1, share=f"{probability:.0%}", rows=where
            )
            parts.append(f'<p><a href="{number}">{title}</a></p>')
            parts.append(small_table(self.view.rows.bitext, links, self.page, 1))
        if parts:
            self.page.show_html("".join(parts))
        else:
            self.page.show_hint(tr("No other alignment is likely."))
