"""What the table shows: its rows, the cursor and the selection."""

from PySide6.QtWidgets import QTableView

from hubalign.gui.table.model import RowsModel
from hubalign.gui.table.selection import Selection
from hubalign.model import Link, Side
from hubalign.storage.versions import Cursor


class RowsViewBase(QTableView):
    """The table's state, which painting and dragging read. `view.RowsView` changes it."""

    def __init__(self) -> None:
        super().__init__(showGrid=False)
        self.rows = RowsModel(self)
        self.cursor_at = Cursor()
        """Where the cursor is. Qt has taken the name `cursor` for the mouse pointer."""
        self.anchor: Cursor | None = None
        """Where the selection began, if there is one."""
        self.selection = Selection()
        self.picked: tuple[Side, int] | None = None
        """The first sentence of a pin, until the second is picked."""

    @property
    def link(self) -> Link:
        """The cursor's row."""
        return self.rows.links[self.cursor_at.row]

    @property
    def sentence(self) -> int | None:
        """The sentence under the cursor, unless the row is empty on that side."""
        held = self.link.on(self.cursor_at.side)
        return held[self.cursor_at.line] if held else None
