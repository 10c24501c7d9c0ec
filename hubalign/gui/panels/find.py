"""Find and replace. Each hit stands beside the other side of its row, which makes the list a concordance."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QWidget

from hubalign.gui.dialogs.replace_all import ReplaceAllDialog, excerpt
from hubalign.gui.operations import Operations
from hubalign.gui.session import Changes, Session
from hubalign.gui.table.model import side_name
from hubalign.gui.table.view import RowsView
from hubalign.gui.translation import message, tr
from hubalign.gui.widgets import TextList, button, column, combo_box, named, plain_label, row
from hubalign.gui.worker import Job, Worker
from hubalign.jobs import task
from hubalign.model import Side
from hubalign.model.edits.row_edits import NothingToDo
from hubalign.services import search
from hubalign.services.search import Hit, ReplacePlan, Scope
from hubalign.text.folding import Query


class FindPanel(QWidget):
    """Searches the project's talks, lists the hits, and replaces them."""

    def __init__(self, session: Session, view: RowsView, operations: Operations) -> None:
        super().__init__()
        self._session, self._view, self._operations, self.worker = session, view, operations, Worker(self)
        self.hits: list[Hit] = []
        self._asked: tuple[Query, Scope] | None = None
        self.text = named(QLineEdit(placeholderText=tr("Find")), tr("Find"))
        self.new = named(QLineEdit(placeholderText=tr("Replace with")), tr("Replace with"))
        self.regular = QCheckBox(tr("Regular expression"))
        self.whole_words = QCheckBox(tr("Whole words"))
        cases = (tr("Match case when replacing"), None), (tr("Match case"), True), (tr("Ignore case"), False)
        self.case = combo_box(tr("Case"), cases)
        self.sides = combo_box(tr("Side"), [(tr("Both sides"), None), *((side_name(side), int(side)) for side in Side)])
        self.talks = combo_box(tr("Talks"), [(tr("All talks"), False), (tr("This talk"), True)])
        self.state = plain_label()
        self.state.setMinimumWidth(1)
        self.list = TextList(tr("Hits"), (tr("Talk"), tr("Row"), tr("Found"), tr("Other side of the row")), (2, 3))
        self.list.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.list.size_column(0, "SXTSX007-IA01 ")
        self.list.size_column(1, "000")
        self.one, self.every = button(tr("Replace"), self.replace), button(tr("Replace all"), self.replace_all)
        above = row(self.text, self.whole_words, self.regular, self.sides, self.talks)
        below = row(self.new, self.case, self.one, self.every, self.state)
        below.setStretch(0, 1)
        below.setStretch(below.count() - 1, 1)
        column(above, below, self.list, on=self, margin=2)
        self.setFocusProxy(self.text)
        self.setTabOrder(self.text, self.new)
        self.text.returnPressed.connect(self.next)
        self.new.returnPressed.connect(self.replace)
        self.list.clicked.connect(self._visit)
        for changed in (self.regular.toggled, self.whole_words.toggled):
            changed.connect(lambda: self.search())
        for box in (self.case, self.sides, self.talks):
            box.activated.connect(lambda: self.search())
        session.project_changed.connect(self._forget)

    def search(self, line: int | None = 0) -> None:
        """Search afresh, and go to the hit on that line, if one is given."""
        if self.worker.busy:  # an expression may take for ever
            self.worker.cancel()
        self._asked, self.hits = self._question(), []
        self.list.show_lines(0, self._cells)
        self.state.clear()

        def show(found: tuple[list[Hit], int]) -> None:
            self.hits, count = found
            self.list.show_lines(len(self.hits), self._cells, line)
            cut = tr("Hits: {count}; the first {shown} are shown", count=count, shown=len(self.hits))
            self.state.setText(cut if count > len(self.hits) else tr("Hits: {count}", count=count))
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
            self.list.select(0 if self.list.line is None else (self.list.line + step) % len(self.hits))
            self._visit()

    def replace(self) -> None:
        """Replace the current hit, unless it is to be left alone, and go to the next."""
        if self._asked != self._question() or (line := self.list.line) is None:
            self.search()
            return
        with self._session.guarded():
            hit, query = self.hits[line], self._question()[0]
            self._visit()
            if self._session.editor is None or self._session.editor.version != hit.talk:
                return
            if self._operations.edit(lambda editor: search.replace_one(editor, hit, query, self.new.text())):
                now = self._session.talk.bitext.on(hit.side).sentences[hit.sentence].text
                self.search(line + 1 + len(query.spans(now)) - len(query.spans(hit.text)))
            else:
                self.next()

    def replace_all(self) -> None:
        """Show what replacing every hit would change, and do it once the user has agreed."""
        session, (query, scope) = self._session, self._question()

        def ask(plan: ReplacePlan) -> None:
            if not plan.rewordings:
                raise NothingToDo("Nothing would change. Replacing matches case, and spares notes and tags.")
            if ReplaceAllDialog(session, plan).ask():
                replacing = task(search.replace_all, session.opened.path, plan.rewordings, session.annotator())
                self._operations.run_task(replacing, Changes(talk=True, talk_list=True), then=lambda _: done(plan))

        def done(plan: ReplacePlan) -> None:
            self.search(line=None)  # the cursor stays, so that undo is in the same talk
            session.say(tr("Sentences changed: {count}.", count=len(plan.rewordings)))

        if query.text:
            with session.guarded():
                self._operations.require_all_rows()
                first = session.editor.version if session.editor else None
                planning = task(search.plan_replacement, session.opened.path, query, scope, self.new.text(), first)
                session.wait_for(session.job(planning, done=ask), worker=self.worker)  # which has read the talks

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
        query = Query(self.text.text(), self.regular.isChecked(), self.case.currentData(), self.whole_words.isChecked())
        return query, Scope(tuple(each for each in Side if side in (None, each)), talk)

    def _cells(self, line: int) -> tuple[str, ...]:
        hit = self.hits[line]
        found = ("※ " if hit.in_note else "") + excerpt(hit.text, [hit.span])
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
