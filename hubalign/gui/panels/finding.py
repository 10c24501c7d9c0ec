"""Find and replace. Each hit stands beside the other side of its row, which makes the list a concordance."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from hubalign.gui.commands.correcting import Correcting
from hubalign.gui.desk import Desk
from hubalign.gui.dialogs import common
from hubalign.gui.table.model import side_name
from hubalign.gui.table.view import RowsView
from hubalign.gui.translating import message, tr
from hubalign.gui.widgets import Listing, button, choices, column, named, plain_label, row
from hubalign.gui.worker import Job, Worker
from hubalign.jobs import task
from hubalign.model import Side
from hubalign.services import search
from hubalign.services.search import Hit, Scope
from hubalign.text.folding import Query

_BEFORE = 24  # Latin letters shown before a hit


class Finding(QWidget):
    def __init__(self, desk: Desk, view: RowsView, correcting: Correcting) -> None:
        super().__init__()
        self._desk, self._view, self._show, self.worker = desk, view, correcting.show, Worker(self)
        self.hits: list[Hit] = []
        self._asked: tuple[Query, Scope] | None = None
        self._count = 0
        self.text = named(QLineEdit(placeholderText=tr("Find")), tr("Find"))
        self.new = named(QLineEdit(placeholderText=tr("Replace with")), tr("Replace with"))
        self.regular = QCheckBox(tr("Regular expression"))
        self.sides = choices(tr("Side"), [(tr("Both sides"), None), *((side_name(side), int(side)) for side in Side)])
        self.talks = choices(tr("Talks"), [(tr("All talks"), False), (tr("This talk"), True)])
        self.state = plain_label()
        self.state.setMinimumWidth(1)
        self.list = Listing(tr("Hits"), (tr("Talk"), tr("Row"), tr("Found"), tr("Other side of the row")), (2, 3))
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.size_column(0, "SXTSX007-IA01 ")
        self.list.size_column(1, "000")
        self.one, self.every = button(tr("Replace"), self.replace), button(tr("Replace all"), self.replace_all)
        above, below = (
            row(self.text, self.regular, self.sides, self.talks),
            row(self.new, self.one, self.every, self.state),
        )
        below.setStretch(0, 1)
        below.setStretch(3, 1)
        column(above, below, self.list, on=self, margin=2)
        self.setFocusProxy(self.text)
        self.text.returnPressed.connect(self.next)
        self.new.returnPressed.connect(self.replace)
        self.list.clicked.connect(self._visit)
        for changed in (self.regular.toggled, self.sides.activated, self.talks.activated):
            changed.connect(lambda: self.search())
        desk.project_changed.connect(self._forget)

    def search(self, line: int = 0) -> None:
        if self.worker.busy:  # an expression may take for ever
            self.worker.cancel()
        self._asked, self.hits = self._question(), []
        self.list.show_lines(0, self._cells)
        self.state.clear()

        def show(found: tuple[list[Hit], int]) -> None:
            self.hits, self._count = found
            self.list.show_lines(len(self.hits), self._cells, line)
            cut = tr("Hits: {count}; the first {shown} are shown", count=self._count, shown=len(self.hits))
            self.state.setText(cut if self._count > len(self.hits) else tr("Hits: {count}", count=self._count))
            self._visit()

        if self.text.text() and self._desk.project:
            job = Job(task(search.find, self._desk.opened.path, *self._question()), show, self._failed)
            self.worker.start(
                job._replace(progressed=lambda doing, share: self.state.setText(f"{tr(doing)} {share:.0%}"))
            )

    def next(self, step: int = 1) -> None:
        if self._asked != self._question() or not self.hits:
            self.search()
        else:
            self.list.select(((self.list.line or 0) + step) % len(self.hits))
            self._visit()

    def replace(self) -> None:
        if self._asked != self._question() or (line := self.list.line) is None:
            self.search()
            return
        with self._desk.guarded():
            hit, query = self.hits[line], self._question()[0]
            self._visit()
            if self._desk.talk.talk == hit.talk:
                self._show(search.replace_one(self._desk.editing(), hit, query, self.new.text()))
                now = self._desk.talk.bitext.on(hit.side).sentences[hit.sentence].text
                self.search(line + 1 + len(query.spans(now)) - len(query.spans(hit.text)))

    def replace_all(self) -> None:
        desk = self._desk
        if self._asked != self._question() or not self.hits:
            self.search()
            return

        def done(counts: tuple[int, int]) -> None:
            desk.reload()
            self.search()
            left = tr("Left alone, since nothing of them would stay: {count}", count=counts[1]) if counts[1] else ""
            desk.say(f"{tr('Sentences changed: {count}.', count=counts[0])} {left}")

        with desk.guarded():
            question = tr("Replace all {count} hits? One undo in each talk takes it back.", count=self._count)
            if common.tell(self, question, offer=tr("Replace all")):
                query, scope = self._question()
                desk.wait_for(
                    desk.job(
                        task(search.replace_all, desk.opened.path, query, scope, self.new.text(), desk.annotator()),
                        done=done,
                    )
                )

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Up, Qt.Key.Key_Down):
            self.next(1 if event.key() == Qt.Key.Key_Down else -1)
        elif event.key() == Qt.Key.Key_Escape:
            if self.worker.busy:
                self.worker.cancel()
                self.state.setText(tr("Stopped"))
            self._view.setFocus()
        else:
            super().keyPressEvent(event)

    def _question(self) -> tuple[Query, Scope]:
        side, editor = self.sides.currentData(), self._desk.editor
        talk = editor.talk if editor and self.talks.currentData() else None
        return Query(self.text.text(), self.regular.isChecked()), Scope(
            tuple(x for x in Side if side in (None, x)), talk
        )

    def _cells(self, line: int) -> tuple[str, ...]:
        hit = self.hits[line]
        (start, stop), room = hit.span, _BEFORE if hit.text.isascii() else _BEFORE // 2
        before = "…" * (start > room) + hit.text[max(start - room, 0) : start]
        found = f"{before}【{hit.text[start:stop]}】{hit.text[stop:]}"
        return (
            self._desk.talks[hit.talk].name if hit.talk in self._desk.talks else "",
            str(hit.row + 1),
            found,
            hit.facing or "—",
        )

    def _visit(self) -> None:
        if self.list.line is not None:
            hit = self.hits[self.list.line]
            if self._desk.visit(hit.talk):
                self._view.go_to_sentence(hit.side, hit.sentence)

    def _failed(self, error: Exception) -> None:
        self.state.setText(message(error))

    def _forget(self) -> None:
        self.worker.cancel()
        self.text.clear()
        self.search()
