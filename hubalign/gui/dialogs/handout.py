"""Choosing talks to hand out."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLineEdit, QWidget

from hubalign.gui.prompts import Dialog
from hubalign.gui.translation import tr
from hubalign.gui.widgets import TextList, column, named, plain_label, row
from hubalign.services.talks import Version


class HandOutDialog(Dialog):
    """Asks which talks to hand out, and to whom."""

    def __init__(self, parent: QWidget, talks: Sequence[Version], current: int) -> None:
        super().__init__(parent, tr("Hand out talks"), tr("Hand out…"))
        self._talks = talks
        self.list = TextList(tr("Talks"), (tr("Talk"), tr("Status"), tr("Assignee")))
        self.list.setSelectionMode(TextList.SelectionMode.ExtendedSelection)
        lines = [(talk.name, tr(talk.status), talk.assignee) for talk in talks]
        self.list.show_lines(len(lines), lines.__getitem__, current)
        self.assignee = named(QLineEdit(), tr("Assignee"))
        about = plain_label(
            tr("The selected talks go into a project file of their own. Merge it when it comes back."), wrap=True
        )
        column(about, self.list, row(plain_label(tr("Assignee")), self.assignee), self.buttons, on=self, margin=None)
        self.resize(600, 480)

    @property
    def chosen(self) -> list[str]:
        """The ids of the selected talks."""
        return [
            self._talks[line].id for line in sorted(index.row() for index in self.list.selectionModel().selectedRows())
        ]
