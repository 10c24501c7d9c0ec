"""Find and replace. Each hit stands beside the other side of its row, which makes the list a concordance."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from hubalign.gui import prompts
from hubalign.gui.operations import Operations
from hubalign.gui.session import Changes, Session
from hubalign.gui.table.model import side_name
from hubalign.gui.table.view import RowsView
from hubalign.gui.translation import message, tr
from hubalign.gui.widgets import TextList, button, column, combo_box, named, plain_label, row
from hubalign.gui.worker import Job, Worker
from hubalign.jobs import task
from hubalign.model import Side
from hubalign.model.edits import NothingToDo
from hubalign.services import search
from hubalign.services.search import Hit, Scope
from hubalign.text.folding import Query

_BEFORE = 24  # Latin letters shown before a hit


class FindPanel(QWidget):
    """Searches the project's talks, lists the hits, and replaces them."""

    def __init__(self, session: Session, view: RowsView, operations: Operations) -> None:
        super().__init__()
        self._session, self._view, self._operations, self.worker = session, view, operations, Worker(self)
        self.hits: list[Hit] = []
        self._asked: tuple[Query, Scope] | None = None
        self._count = 0
        self.text = named(QLineEdit(placeholderText=tr("Find")), tr("Find"))
        self.new = named(QLineEdit(placeholderText=tr("Replace with")), tr("Replace with"))
        self.regular = QCheckBox(tr("Regular expression"))
        self.sides = combo_box(tr("Side"), [(tr("Both sides"), None), *((side_name(side), int(side)) for side in Side)])
        self.talks = combo_box(tr("Talks"), [(tr("All talks"), False), (tr("This talk"), True)])
        self.state = plain_label()
        self.state.setMinimumWidth(1)
        self.list = TextList(tr("Hits"), (tr("Talk"), tr("Row"), tr("Found"), tr("Other side of the row")), (2, 3))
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
        session.project_changed.connect(self._forget)

    def search(self, line: int = 0) -> None:
        """Search afresh, and go to the hit on that line."""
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

        if self.text.text() and self._session.project:
            job = Job(task(search.find, self._session.opened.path, *self._question()), show, self._failed)
            self.worker.start(
                job._replace(progressed=lambda doing, share: self.state.setText(f"{tr(doing)} {share:.0%}"))
            )

    def next(self, step: int = 1) -> None:
        """Go so many hits on, or search if the question has changed."""
        if self._asked != self._question() or not self.hits:
            self.search()
        else:
            self.list.select(((self.list.line or 0) + step) % len(self.hits))
            self._visit()

    def replace(self) -> None:
        """Replace the current hit, and go to the next."""
        if self._asked != self._question() or (line := self.list.line) is None:
            self.search()
            return
        with self._session.guarded():
            hit, query = self.hits[line], self._question()[0]
            self._visit()
            if self._session.talk.version != hit.talk:
                return
            if self._operations.edit(lambda editor: search.replace_one(editor, hit, query, self.new.text())):
                now = self._session.talk.bitext.on(hit.side).sentences[hit.sentence].text
                self.search(line + 1 + len(query.spans(now)) - len(query.spans(hit.text)))

    def replace_all(self) -> None:
        """Replace every hit, once the user has agreed."""
        session = self._session
        if self._asked != self._question() or not self.hits:
            self.search()
            return

        def done(counts: tuple[int, int]) -> None:
            self.search()
            left = tr("Left alone, since nothing of them would stay: {count}", count=counts[1]) if counts[1] else ""
            session.say(f"{tr('Sentences changed: {count}.', count=counts[0])} {left}")

        with session.guarded():
            if self._view.rows.hides_rows:
                raise NothingToDo("That would change a row that the filter hides. Show all rows first.")
            question = tr("Replace all {count} hits? One undo in each talk takes it back.", count=self._count)
            if prompts.tell(self, question, offer=tr("Replace all")):
                query, scope = self._question()
                replacing = task(
                    search.replace_all, session.opened.path, query, scope, self.new.text(), session.annotator()
                )
                self._operations.run_task(replacing, Changes(talk=True, talk_list=True), then=done)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Step through the hits with the arrow keys, and leave with Esc."""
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
        side, editor = self.sides.currentData(), self._session.editor
        talk = editor.version if editor and self.talks.currentData() else None
        return Query(self.text.text(), self.regular.isChecked()), Scope(
            tuple(each for each in Side if side in (None, each)), talk
        )

    def _cells(self, line: int) -> tuple[str, ...]:
        hit = self.hits[line]
        (start, stop), room = hit.span, _BEFORE if hit.text.isascii() else _BEFORE // 2
        before = ("…" if start > room else "") + hit.text[max(start - room, 0) : start]
        found = f"{before}【{hit.text[start:stop]}】{hit.text[stop:]}"
        return (
            self._session.talks[hit.talk].name if hit.talk in self._session.talks else "",
            str(hit.row + 1),
            found,
            hit.facing or "—",
        )

    def _visit(self) -> None:
        if self.list.line is not None:
            hit = self.hits[self.list.line]
            self._session.visit(hit.talk, then=lambda: self._view.go_to_sentence(hit.side, hit.sentence))

    def _failed(self, error: Exception) -> None:
        self.state.setText(message(error))

    def _forget(self) -> None:
        self.worker.cancel()
        self.text.clear()
        self.search()
