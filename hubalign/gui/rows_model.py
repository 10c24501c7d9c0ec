"""A talk's rows, as Qt's table sees them."""

from typing import Any

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QObject, QPersistentModelIndex, Qt

from hubalign.model import Bitext, Side, Transcript
from hubalign.model.edits import Change
from hubalign.model.rows import Rows

Index = QModelIndex | QPersistentModelIndex
DOUBTFUL = 0.6  # confidence below which a row is marked

_LANGUAGES = {"ja": " · Japanese", "en": " · English", "und": ""}


class RowsModel(QAbstractTableModel):
    """Column 0 is the row's status, and the sides follow."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.bitext = Bitext(Transcript("und", ()), Transcript("und", ()))
        self.links = Rows()

    def show(self, bitext: Bitext) -> None:
        self.beginResetModel()
        self.bitext, self.links = bitext, Rows(bitext.links or ())
        self.endResetModel()

    def apply(self, change: Change) -> None:
        old, new = change.row + len(change.before), change.row + len(change.after)
        if new > old:
            self.beginInsertRows(QModelIndex(), old, new - 1)
            change.apply(self.links)
            self.endInsertRows()
        elif new < old:
            self.beginRemoveRows(QModelIndex(), new, old - 1)
            change.apply(self.links)
            self.endRemoveRows()
        else:
            change.apply(self.links)
        self.dataChanged.emit(self.index(change.row, 0), self.index(new - 1, 2))

    def rowCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 0 if parent.isValid() else len(self.links)

    def columnCount(self, parent: Index = QModelIndex()) -> int:  # noqa: B008
        return 3

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        """The delegate paints from the links, so this serves screen readers and tool tips."""
        link = self.links[index.row()]
        if index.column() == 0 and role in (Qt.ItemDataRole.ToolTipRole, Qt.ItemDataRole.AccessibleTextRole):
            if link.confirmed or link.confidence is None:
                return "Confirmed" if link.confirmed else "Not confirmed"
            return f"The aligner is {link.confidence:.0%} sure of this row"
        if index.column() and role == Qt.ItemDataRole.AccessibleTextRole:
            return "\n".join(sentence.text for sentence in self.bitext.sentences(link, Side(index.column() - 1)))
        return None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        if orientation != Qt.Orientation.Horizontal or role != Qt.ItemDataRole.DisplayRole:
            return None
        if section == 0:
            return "Row"
        language = self.bitext.on(Side(section - 1)).language
        return ("Speaker", "Interpreter")[section - 1] + _LANGUAGES.get(language, f" · {language}")
