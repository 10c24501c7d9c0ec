"""The counts of effort. They add up over talks and people, and ratios are taken only afterwards."""

from dataclasses import dataclass, field
from typing import Self

from hubalign.effort import Matches
from hubalign.model.link import SHAPES


class Tally:
    """A dataclass whose fields are all numbers or tallies, so that one can be added to another."""

    def add(self, other: Self) -> None:
        """Add the other's counts to these, field by field."""
        for name, count in vars(other).items():
            if isinstance(count, Tally):
                getattr(self, name).add(count)
            elif count:
                setattr(self, name, getattr(self, name) + count)


def ratio(part: float, whole: float) -> float | None:
    """The quotient, or None where there is nothing to divide by."""
    return part / whole if whole else None


@dataclass
class TimeSpent(Tally):
    """Somebody's time, in seconds."""

    active: float = 0
    listening: float = 0
    """A part of `active`."""
    left_out: float = 0
    """What the long gaps had beyond the idle limit."""
    long_gaps: int = 0


@dataclass
class EditCounts(Tally):
    """What some entries of the log did. Each field is the column of that name, which `columns` explains."""

    added: int = 0
    moved: int = 0
    pending: int = 0
    undone: int = 0
    undone_commands: int = 0
    typed: int = 0
    edited: int = 0
    cut: int = 0
    joined: int = 0
    deleted: int = 0
    replaced: int = 0
    label_edits: int = 0
    note_edits: int = 0
    word_link_edits: int = 0
    automatic: int = 0
    realignments: int = 0
    pins: int = 0
    commands: int = 0

    @property
    def performed(self) -> int:
        """The sentences that a person added to rows or moved."""
        return self.added + self.moved

    @property
    def transcript_edits(self) -> int:
        """The sentences typed, edited or deleted, and the cuts and joins."""
        return self.typed + self.edited + self.cut + self.joined + self.deleted


class ShapeMatches(Tally):
    """How the starting alignment matches the confirmed rows, for each shape of link."""

    def __init__(self, by_shape: dict[str, Matches] | None = None) -> None:
        self.by_shape = by_shape or dict.fromkeys(SHAPES, Matches())

    def add(self, other: Self) -> None:
        """Add the other's matches to these, shape by shape."""
        self.by_shape = {shape: self.by_shape[shape] + other.by_shape[shape] for shape in SHAPES}

    def total(self, one_sided: bool) -> Matches:
        """The matches among two-sided links and, if asked, among omitted and added sentences too."""
        shapes = [shape for shape in SHAPES if one_sided or shape not in ("omitted", "added")]
        return sum((self.by_shape[shape] for shape in shapes), Matches())


@dataclass
class RowCounts(Tally):
    """Some confirmed rows, and the edits that lead to them from the starting alignment."""

    rows: int = 0
    sentences: int = 0
    greedy: int = 0
    minimum: int = 0
    naive: int = 0
    matches: ShapeMatches = field(default_factory=ShapeMatches)


@dataclass
class Pace(Tally):
    """What the rates are taken from: confirmed rows whose edits are in the log, with those edits and their time."""

    rows: int = 0
    sentences: int = 0
    naive: int = 0
    performed: int = 0
    seconds: float = 0

    @property
    def rows_an_hour(self) -> float | None:
        """The rows confirmed in an active hour, once there is a minute to go by."""
        return 3600 * self.rows / self.seconds if self.seconds >= 60 else None


@dataclass
class WorkDone(Tally):
    """All that is counted of one person's work, one version's or a project's."""

    edits: EditCounts = field(default_factory=EditCounts)
    time: TimeSpent = field(default_factory=TimeSpent)
    confirmed: RowCounts = field(default_factory=RowCounts)
    pace: Pace = field(default_factory=Pace)


@dataclass
class Completion(Tally):
    """How far some talks have come."""

    rows: int = 0
    confirmed: int = 0
    accepted: int = 0
    moves_left: float = 0
    """NaN where it is unknown, which a sum then is too."""
