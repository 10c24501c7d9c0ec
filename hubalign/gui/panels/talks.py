"""The project's talks, with how far each has come and who has it."""

from PySide6.QtCore import Qt

from hubalign.gui.dialogs.picker import Picker
from hubalign.gui.session import Session
from hubalign.gui.translation import tr
from hubalign.gui.widgets import TextList
from hubalign.services import talks
from hubalign.services.talks import Status, Version

_MARKS: dict[str, str] = {Status.CORRECTED: "✓", Status.CHECKED: "✓✓", Status.SENT_BACK: "↩"}


def status_text(talk: Version) -> str:
    """A talk's status and assignee, as one text."""
    return " · ".join(filter(None, (tr(talk.status), talk.assignee)))


class TalkList(TextList):
    """Lists the project's talks. Selecting one opens it. Among a talk's versions, a star marks the one that counts."""

    def __init__(self, session: Session) -> None:
        super().__init__(tr("Talks"), ("", "", ""))
        self._session = session
        self._ids: list[str] = []
        self._following = False
        self._versions: dict[str, list[str]] = {}
        """The ids of each talk's versions."""
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.size_column(1, "Abcde")
        self.size_column(2, "00%")
        self.selectionModel().currentChanged.connect(self._open)
        session.talks_changed.connect(self._fill)
        session.talk_changed.connect(self._follow)
        session.edited.connect(self._show_count)

    def pick(self) -> None:
        """Ask for a talk by name, and open it."""
        lines = [(talk.name, status_text(talk)) for talk in self._session.talks.values()]
        if (line := Picker(self, tr("Go to a talk"), lines).pick()) is not None:
            self._session.visit(self._ids[line])

    def _open(self) -> None:
        if self.line is not None and not self._following:
            self._session.visit(self._ids[self.line])

    def _cells(self, line: int) -> tuple[str, ...]:
        talk = self._session.talks[self._ids[line]]
        done = _MARKS.get(talk.status) or (f"{int(100 * talk.progress)}%" if talk.confirmed else "")
        versions = [self._session.talks[each] for each in self._versions[talk.talk]]
        if len(versions) == 1:
            return talk.name, talk.assignee, done, tr(talk.status)
        if talk in talks.counting(versions):
            remark = tr("This version counts for progress, exports and measures.")
            return f"★ {talk.name}", talk.assignee, done, tr(talk.status), remark
        return talk.name, talk.assignee, done, tr(talk.status), tr("Another version of this talk counts.")

    def _fill(self) -> None:
        self._ids = list(self._session.talks)
        groups = talks.by_talk(self._session.talks.values())
        self._versions = {group[0].talk: [version.id for version in group] for group in groups}
        self.show_lines(len(self._ids), self._cells, None)
        self.setColumnHidden(1, not any(talk.assignee for talk in self._session.talks.values()))
        self._follow()

    def _follow(self) -> None:
        if self._session.editor and self._session.editor.version in self._session.talks:
            self._following = True
            self.select(self._ids.index(self._session.editor.version))
            self._following = False

    def _show_count(self) -> None:
        if len(self._versions) < len(self._ids):  # the star may have gone to another version
            self.viewport().update()
        else:
            self.update(self.currentIndex().siblingAtColumn(2))
