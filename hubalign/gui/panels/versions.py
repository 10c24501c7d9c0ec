"""Another alignment of the talk set against this one: stepping through the differences, and settling them."""

from html import escape

from PySide6.QtCore import Qt

from hubalign.effort import positions
from hubalign.effort.positions import Difference
from hubalign.gui import prompts
from hubalign.gui.operations import Operations
from hubalign.gui.panels.cursor_panel import CursorPanel, small_table
from hubalign.gui.session import Changes, Session
from hubalign.gui.table.view import RowsView
from hubalign.gui.translation import tr, tr_noop
from hubalign.gui.widgets import HtmlView, column, combo_box, faint, plain_label, row
from hubalign.model import AlignedBitext, Change
from hubalign.model.edits.row_edits import NothingToDo
from hubalign.services import talks, teams


class VersionsPanel(CursorPanel):
    """Compares the open talk with another alignment of it."""

    def __init__(self, session: Session, view: RowsView, operations: Operations) -> None:
        super().__init__(session, view)
        self._operations = operations
        self.differences: list[Difference] = []
        self._others: dict[str, AlignedBitext] = {}
        self._compared: object = None
        self.other, self.summary = combo_box(tr("Compare with"), ()), plain_label()
        self.other.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.summary.setMinimumWidth(1)
        self.page, self.buttons = HtmlView(tr("The other alignment's rows")), row()
        self.buttons.addWidget(self.other)
        self.buttons.addStretch(1)
        column(self.buttons, self.page, self.summary, on=self, margin=2)
        self.other.activated.connect(lambda: self.refresh_timer.start())
        session.talk_changed.connect(self._forget)
        session.talks_changed.connect(self._forget)

    def refresh(self) -> None:
        """Compare again if either has changed, and show the other's rows at the cursor."""
        editor = self.session.talk
        if not self._others:
            last = self.other.currentData()
            self._others.update(teams.alignments(editor.project, editor.version))
            self.other.clear()
            for number, name in enumerate(self._others):
                self.other.addItem(name if number else tr(name), name)
            self.other.setCurrentIndex(max(self.other.findData(last), min(len(self._others) - 1, 1)))
        if (state := (editor.version, editor.head, self.other.currentData())) != self._compared:
            self._compared, (effort, differences) = state, positions.compare(editor.bitext, self._theirs)
            self.differences = teams.unsettled(editor, differences)
            text = tr_noop("Differences left: {count} · moves apart: {moves}")
            self.summary.setText(tr(text, count=len(self.differences), moves=effort.minimum))
        if here := self._here():
            title = tr("{name} has these rows instead:", name=self.other.currentText())
            links = self._theirs.links[here.theirs.start : here.theirs.stop]
            self.page.show_html(faint(escape(title), self.palette()) + small_table(self._theirs, links, self.page, 3))
        else:
            self.page.show_hint(tr("No difference is left in this row."))

    def step(self, step: int) -> None:
        """Select the next difference or, with a negative step, the one before."""
        with self.session.reading():
            self.refresh()
        if not self.differences:
            raise NothingToDo("No difference is left.")
        rows = self.view.selection.rows
        if step > 0:
            ahead = [each for each in self.differences if each.ours.start > rows.start]
            self._select((ahead or self.differences)[0])
        else:
            behind = [each for each in self.differences if each.ours.stop < rows.stop]
            self._select((behind or self.differences)[-1])

    def next_other(self) -> None:
        """Compare with the next alignment."""
        with self.session.reading():
            self.refresh()
        self.other.setCurrentIndex((self.other.currentIndex() + 1) % self.other.count())
        self.refresh()

    def settle(self, take_theirs: bool) -> None:
        """Settle the difference at the cursor with our rows or with theirs.

        Somebody else's version is never changed by it: the first decision starts a new one.
        """
        if self.in_sight:
            self.refresh()
        if not (self.in_sight and (here := self._here())):
            raise NothingToDo("No difference is left in this row.")
        editor, theirs = self.session.editing(), self._theirs
        if editor.author not in (None, editor.annotator):
            name = f"{self.session.talks[editor.version].name} ({editor.annotator})"
            question = tr(
                "This is somebody else's version, so it is kept. Your decisions go into a new one, {name}.", name=name
            )
            if not prompts.tell(self, question, offer=tr("Start the new version")):
                return

            def fork() -> Changes:
                return Changes(talk=True, talk_list=True, go_to=talks.fork(editor.project, editor.version, name))

            if not self._operations.run(fork) or self.session.talk.version == editor.version:
                return
        self._operations.edit(lambda editor: teams.settle(editor, theirs, here, take_theirs), then=self._go_on)

    def _go_on(self, change: Change) -> None:
        self.view.go(change.row + len(change.after) - 1, self.view.cursor_at.side)
        self.refresh()
        if self.differences:
            self.step(1)
        else:
            self.session.say(tr("No difference is left."))

    @property
    def _theirs(self) -> AlignedBitext:
        return self._others[self.other.currentData()]

    def _forget(self) -> None:
        self._others.clear()
        self._compared = None

    def _here(self) -> Difference | None:
        return next((each for each in self.differences if self.view.cursor_at.row in each.ours), None)

    def _select(self, difference: Difference) -> None:
        self.view.select_rows(difference.ours[0], difference.ours[-1])
        self.refresh()
