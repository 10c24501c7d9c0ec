"""The project's talks, with how far each has come and who has it."""

from PySide6.QtCore import Qt

from hubalign.gui.desk import Desk
from hubalign.gui.dialogs.picker import Picker
from hubalign.gui.translating import tr
from hubalign.gui.widgets import Listing
from hubalign.services.talks import Status, Version, progress_status

_MARKS: dict[str, str] = {Status.CORRECTED: "✓", Status.CHECKED: "✓✓", Status.SENT_BACK: "↩"}


def standing(talk: Version) -> str:
    return " · ".join(filter(None, (tr(talk.status), talk.assignee)))


class TalkList(Listing):
    def __init__(self, desk: Desk) -> None:
        super().__init__(tr("Talks"), ("", "", ""))
        self._desk = desk
        self._ids: list[str] = []
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.size_column(1, "Abcde")
        self.size_column(2, "00%")
        self.selectionModel().currentChanged.connect(self._open)
        desk.talks_changed.connect(self._fill)
        desk.talk_changed.connect(self._follow)
        desk.edited.connect(self._count)

    def pick(self) -> None:
        lines = [(talk.name, standing(talk)) for talk in self._desk.talks.values()]
        if (line := Picker(self, tr("Go to a talk"), lines).pick()) is not None:
            self._desk.open_talk(self._ids[line])

    def _open(self) -> None:
        if self.line is not None:
            self._desk.visit(self._ids[self.line])

    def _cells(self, line: int) -> tuple[str, ...]:
        talk = self._desk.talks[self._ids[line]]
        done = _MARKS.get(talk.status) or (f"{int(100 * talk.progress)}%" if talk.confirmed else "")
        return talk.name, talk.assignee, done, tr(talk.status)

    def _fill(self) -> None:
        self._ids = list(self._desk.talks)
        self.show_lines(len(self._ids), self._cells, None)
        self.setColumnHidden(1, not any(talk.assignee for talk in self._desk.talks.values()))
        self._follow()

    def _follow(self) -> None:
        if self._desk.editor and self._desk.editor.talk in self._desk.talks:
            self.select(self._ids.index(self._desk.editor.talk))

    def _count(self) -> None:
        editor = self._desk.talk
        old, rows = self._desk.talks[editor.talk], len(editor.links)
        followed = old.status in [progress_status(old.rows, old.confirmed, edited) for edited in (False, True)]
        status = progress_status(rows, editor.confirmed, True) if followed else old.status
        self._desk.talks[editor.talk] = old._replace(rows=rows, confirmed=editor.confirmed, status=status)
        self.update(self.currentIndex().siblingAtColumn(2))
