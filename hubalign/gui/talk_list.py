"""The project's talks, with how far each is confirmed."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHeaderView, QTreeWidget, QTreeWidgetItem

from hubalign.project.talks import Talk


class TalkList(QTreeWidget):
    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._items: dict[str, QTreeWidgetItem] = {}
        self.setAccessibleName("Talks")
        self.setHeaderLabels(["Talks", "Done"])
        self.setRootIsDecorated(False)
        self.setUniformRowHeights(True)
        self.setTextElideMode(Qt.TextElideMode.ElideMiddle)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.header().setStretchLastSection(False)
        self.header().setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        self.setColumnWidth(1, self.fontMetrics().horizontalAdvance("Done") + 16)
        self.currentItemChanged.connect(self._announce)

    @property
    def current_name(self) -> str:
        return str(self.currentIndex().siblingAtColumn(0).data())

    def show_talks(self, talks: Sequence[Talk], current: str | None) -> None:
        self.clear()
        self._items = {talk.id: QTreeWidgetItem([talk.name]) for talk in talks}
        for talk in talks:
            self._items[talk.id].setData(0, Qt.ItemDataRole.UserRole, talk.id)
            self.show_progress(talk.id, talk.confirmed, talk.rows)
        self.addTopLevelItems(list(self._items.values()))
        if talks:
            self.setCurrentItem(self._items.get(current or "", self._items[talks[0].id]))

    def show_progress(self, talk: str, confirmed: int, rows: int) -> None:
        self._items[talk].setText(1, "✓" if confirmed == rows else f"{100 * confirmed // rows}%" if confirmed else "")

    def step(self, step: int) -> None:
        if item := self.topLevelItem(self.currentIndex().row() + step):
            self.setCurrentItem(item)

    def _announce(self, item: QTreeWidgetItem | None) -> None:
        if item is not None:
            self.chosen.emit(item.data(0, Qt.ItemDataRole.UserRole))
