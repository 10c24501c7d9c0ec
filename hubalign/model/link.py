"""Links: the rows of an alignment."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple


class Side(IntEnum):
    """The speaker's side of a talk, or the interpreter's."""

    SOURCE = 0
    TARGET = 1

    @property
    def other(self) -> "Side":
        """The facing side."""
        return Side(1 - self)


class RowState(IntEnum):
    """How far a row has been checked. The values are stored in projects."""

    UNCHECKED = 0
    CONFIRMED = 1
    """A person has read it."""
    ACCEPTED = 2
    """A rule has passed it, and nobody has read it. No count or export takes this for confirmed."""


SHAPES = "1:1", "1:2", "2:1", "2:2", "1:3+", "3+:1", "larger", "omitted", "added"


class Link(NamedTuple):
    """Consecutive source sentences and the consecutive target sentences that render them.

    An empty side still starts where its next sentence would be.
    """

    source: range
    target: range
    state: RowState = RowState.UNCHECKED
    confidence: float | None = None
    """The aligner's probability that the row is right. A row that a person made has none."""

    @property
    def confirmed(self) -> bool:
        """Whether a person has read the row and found it right."""
        return self.state is RowState.CONFIRMED

    @property
    def sides(self) -> tuple[range, range]:
        """The sentences that the row holds, by which two rows are the same row."""
        return self.source, self.target

    def judged_like(self, other: "Link") -> "Link":
        """This row with the state and the confidence of another."""
        return Link(self.source, self.target, other.state, other.confidence)

    def on(self, side: Side) -> range:
        """The row's sentences on that side."""
        return self.target if side else self.source

    @property
    def shape(self) -> tuple[int, int]:
        """How many source and target sentences the row holds."""
        return len(self.source), len(self.target)

    @property
    def shape_name(self) -> str:
        """The name of the row's shape, one of `SHAPES`."""
        if not self.two_sided:
            return "omitted" if self.source else "added"
        name = ":".join(str(count) if count < 3 else "3+" for count in self.shape)
        return name if name in SHAPES else "larger"

    @property
    def two_sided(self) -> bool:
        """Whether the row is neither an omission nor an addition."""
        return bool(self.source and self.target)

    @property
    def position(self) -> int:
        """The number of sentences above the row. It orders rows, and edits elsewhere leave it alone."""
        return self.source.start + self.target.start

    @property
    def above(self) -> tuple[int, int]:
        """The cut above the row: how many source and target sentences come before it."""
        return self.source.start, self.target.start

    @property
    def below(self) -> tuple[int, int]:
        """The cut below the row."""
        return self.source.stop, self.target.stop

    def members(self, sides: Iterable[Side] = Side) -> list[tuple[Side, int]]:
        """The side and the index of each sentence in the row."""
        return [(side, index) for side in sides for index in self.on(side)]

    def shifted(self, sources: int, targets: int) -> "Link":
        """The row with so many more sentences above it."""
        source, target = self.source, self.target
        moved = (
            range(source.start + sources, source.stop + sources),
            range(target.start + targets, target.stop + targets),
        )
        return Link(*moved, self.state, self.confidence)


class Alternative(NamedTuple):
    """Another way to align some rows."""

    rows: range
    links: tuple[Link, ...]
    probability: float


def in_order(sources: int, targets: int) -> list[Link]:
    """Rows that go one to one, with what is left over omitted or added."""
    return chain([(1, 1)] * min(sources, targets) + [(1, 0)] * (sources - targets) + [(0, 1)] * (targets - sources))


def chain(shapes: Iterable[Iterable[int]], source: int = 0, target: int = 0) -> list[Link]:
    """Lay rows of the given (source count, target count) end to end, leaving out empty ones."""
    links = []
    for sources, targets in shapes:
        if sources or targets:
            links.append(Link(range(source, source + sources), range(target, target + targets)))
            source, target = source + sources, target + targets
    return links
