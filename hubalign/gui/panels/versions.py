"""Another alignment of the talk set against this one: stepping through the differences, and settling them."""

from html import escape

from PySide6.QtCore import Qt

from hubalign.effort import positions
from hubalign.effort.positions import Difference
from hubalign.gui.desk import Desk
from hubalign.gui.dialogs import common
from hubalign.gui.panels.following import Following, small_table
from hubalign.gui.table.view import RowsView
from hubalign.gui.translating import later, tr
from hubalign.gui.widgets import Page, choices, column, faint, plain_label, row
from hubalign.model import AlignedBitext
from hubalign.model.edits import NothingToDo
from hubalign.services import talks, teams


class Versions(Following):
    def __init__(self, desk: Desk, view: RowsView) -> None:
        super().__init__(desk, view)
        self.differences: list[Difference] = []
        self._others: dict[str, AlignedBitext] = {}
        self._compared: object = None
        self.other, self.summary = choices(tr("Compare with"), ()), plain_label()
        self.other.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.summary.setMinimumWidth(1)
        self.page, self.buttons = Page(tr("The other alignment's rows")), row()
        self.buttons.addWidget(self.other)
        self.buttons.addStretch(1)
        column(self.buttons, self.page, self.summary, on=self, margin=2)
        self.other.activated.connect(lambda: self.soon.start())
        desk.talk_changed.connect(self._others.clear)

    def refresh(self) -> None:
        editor = self.desk.talk
        if not self._others:
            last = self.other.currentData()
            self._others.update(teams.alignments(editor.project, editor.talk))
            self.other.clear()
            for number, name in enumerate(self._others):
                self.other.addItem(name if number else tr(name), name)
            self.other.setCurrentIndex(max(self.other.findData(last), min(len(self._others) - 1, 1)))
        if (state := (editor.talk, editor.head, self.other.currentData())) != self._compared:
            self._compared, effort = state, positions.compare(editor.bitext, self._theirs).effort
            self.differences = teams.unsettled(editor, self._theirs)
            text = later("Differences left: {count} · link F1 {f1} · moves apart: {moves}")
            self.summary.setText(
                tr(text, count=len(self.differences), f1=f"{effort.matches.f1:.3f}", moves=effort.minimum)
            )
        if here := self._here():
            title = tr("{name} has these rows instead:", name=self.other.currentText())
            links = self._theirs.links[here.theirs.start : here.theirs.stop]
            self.page.show_html(faint(escape(title), self.palette()) + small_table(self._theirs, links, self.page, 3))
        else:
            self.page.show_hint(tr("No difference is left in this row."))

    def step(self, step: int) -> None:
        self.refresh()
        if not self.differences:
            raise NothingToDo("No difference is left.")
        rows = self.view.selection.rows
        ahead = [
            x for x in self.differences[::step] if (x.ours.start > rows.start if step > 0 else x.ours.stop < rows.stop)
        ]
        self._select((ahead or self.differences[::step])[0])

    def next_other(self) -> None:
        self.refresh()
        self.other.setCurrentIndex((self.other.currentIndex() + 1) % self.other.count())
        self.refresh()

    def settle(self, take_theirs: bool) -> None:
        """Somebody else's version is never changed by it: the first decision starts a new one."""
        if self.in_sight:
            self.refresh()
        if not (self.in_sight and (here := self._here())):
            raise NothingToDo("No difference is left in this row.")
        editor, theirs = self.desk.editing(), self._theirs
        if editor.entries and editor.entries[-1].annotator != editor.annotator:
            name = f"{self.desk.talks[editor.talk].name} ({editor.annotator})"
            question = tr(
                "This is somebody else's version, so it is kept. Your decisions go into a new one, {name}.", name=name
            )
            if not common.tell(self, question, offer=tr("Start the new version")):
                return
            fork = talks.fork(editor.project, editor.talk, name)
            self.desk.list_talks()
            self.desk.open_talk(fork)
        self.desk.edited.emit(change := teams.settle(self.desk.editing(), theirs, here, take_theirs))
        self.view.go(change.row + len(change.after) - 1, self.view.place.side)
        self.refresh()
        self.step(1) if self.differences else self.desk.say(tr("No difference is left."))

    @property
    def _theirs(self) -> AlignedBitext:
        return self._others[self.other.currentData()]

    def _here(self) -> Difference | None:
        return next((each for each in self.differences if self.view.place.row in each.ours), None)

    def _select(self, difference: Difference) -> None:
        self.view.select_rows(difference.ours[0], difference.ours[-1])
        self.refresh()
