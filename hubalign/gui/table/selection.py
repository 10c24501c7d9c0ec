"""What lies between the cursor and the place where a selection began."""

from collections.abc import Sequence
from typing import NamedTuple

from hubalign.model import Link, Side
from hubalign.storage.versions import Cursor


class Selection(NamedTuple):
    """The selected rows, and the selected sentences of each side."""

    rows: range = range(0)
    source: range = range(0)
    target: range = range(0)

    @classmethod
    def between(cls, links: Sequence[Link], one: Cursor, other: Cursor) -> "Selection":
        """What two cursors enclose.

        Two places on one side select sentences. On different sides, they select whole rows.
        """
        (top, _, first), (bottom, _, last) = sorted((one, other), key=lambda cursor: (cursor.row, cursor.line))
        rows, above, below = range(top, bottom + 1), links[top].above, links[bottom].below
        if one.side != other.side:
            return cls(rows, range(above[0], below[0]), range(above[1], below[1]))
        held = range(above[one.side] + first, min(links[bottom].above[one.side] + last + 1, below[one.side]))
        return cls(rows, target=held) if one.side else cls(rows, source=held)

    def on(self, side: Side) -> range:
        """The selected sentences of that side."""
        return self.target if side else self.source
