"""What an edit does to a talk. Every change can be reversed."""

from collections.abc import Sequence
from typing import NamedTuple

from hubalign.model.link import Link, RowState, Side
from hubalign.model.sentence import Sentence, Unit
from hubalign.model.transcript import AlignedBitext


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


def between(before: AlignedBitext, after: AlignedBitext) -> Change:
    """One change that turns a state of a talk into another. It spans only what differs."""
    splices = []
    for side in Side:
        old, new = before.on(side).sentences, after.on(side).sentences
        head, tail = _same_ends(old, new)
        if head < max(len(old), len(new)):
            splices.append(Splice(side, head, tuple(old[head : len(old) - tail]), tuple(new[head : len(new) - tail])))
    old_rows, new_rows = list(before.links), list(after.links)
    head, tail = _same_ends(
        *([(link.shape, link.state, link.confidence) for link in rows] for rows in (old_rows, new_rows))
    )
    rows = tuple(old_rows[head : len(old_rows) - tail]), tuple(new_rows[head : len(new_rows) - tail])
    return Change(head if any(rows) else 0, *rows, tuple(splices))


def _same_ends(old: Sequence[object], new: Sequence[object]) -> tuple[int, int]:
    """How many items at the start, and then at the end, are the same in both."""
    most = min(len(old), len(new))
    head = next((at for at in range(most) if old[at] != new[at]), most)
    return head, next((back for back in range(most - head) if old[-1 - back] != new[-1 - back]), most - head)
