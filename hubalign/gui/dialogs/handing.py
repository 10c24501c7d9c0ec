"""Choosing talks to hand out."""

from collections.abc import Sequence

from PySide6.QtWidgets import QLineEdit, QWidget

from hubalign.gui.dialogs.common import Dialog
from hubalign.gui.translating import tr
from hubalign.gui.widgets import Listing, column, named, plain_label, row
from hubalign.services.talks import Version


class HandOutDialog(Dialog):
    def __init__(self, parent: QWidget, talks: Sequence[Version], current: int) -> None:
        super().__init__(parent, tr("Hand out talks"), tr("Hand out…"))
        self._talks = talks
        self.list = Listing(tr("Talks"), (tr("Talk"), tr("Status"), tr("Assignee")))
        self.list.setSelectionMode(Listing.SelectionMode.ExtendedSelection)
        self.list.show_lines(len(talks), lambda k: (talks[k].name, tr(talks[k].status), talks[k].assignee), current)
        self.assignee = named(QLineEdit(), tr("Assignee"))
        about = plain_label(
            tr("The selected talks go into a project file of their own. Merge it when it comes back."), wrap=True
        )
        column(about, self.list, row(plain_label(tr("Assignee")), self.assignee), self.buttons, on=self, margin=None)
        self.resize(600, 480)

    @property
    def chosen(self) -> list[str]:
        return [
            self._talks[line].id for line in sorted(index.row() for index in self.list.selectionModel().selectedRows())
        ]
