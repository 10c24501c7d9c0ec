"""What an edit does to a talk. Every change can be reversed."""

from collections.abc import Sequence
from typing import NamedTuple

from hubalign.model.link import Link, RowState, Side
from hubalign.model.sentence import Sentence, Unit


class Splice(NamedTuple):
    """On one side, the sentences `before`, which start at index `at`, give way to `after`."""

    side: Side
    at: int
    before: tuple[Sentence, ...]
    after: tuple[Sentence, ...]


class NewUnits(NamedTuple):
    """One side's units give way to those of a corrected file."""

    side: Side
    before: Sequence[Unit]
    after: Sequence[Unit]


class Change(NamedTuple):
    """The rows `before`, which start at index `row`, give way to `after`.

    Both hold the same sentences, unless there are splices. No splice moves the sentences of another.
    """

    row: int
    before: tuple[Link, ...]
    after: tuple[Link, ...]
    splices: tuple[Splice, ...] = ()
    units: NewUnits | None = None

    def gained(self, state: RowState) -> int:
        """How many more rows are in that state afterwards."""
        return [link.state for link in self.after].count(state) - [link.state for link in self.before].count(state)

    def reversed(self) -> "Change":
        """The change that takes this one back."""
        splices = tuple(Splice(side, at, after, before) for side, at, before, after in self.splices)
        units = self.units and NewUnits(self.units.side, self.units.after, self.units.before)
        return Change(self.row, self.after, self.before, splices, units)
