"""All the counts for one pair of alignments. They add up over talks."""

from collections.abc import Sequence
from dataclasses import dataclass

from hubalign.effort.greedy import greedy
from hubalign.effort.minimum import minimum
from hubalign.model import Link, chain


@dataclass(frozen=True)
class Matches:
    """Links that two alignments have exactly alike."""

    right: int = 0
    proposed: int = 0
    wanted: int = 0

    def __add__(self, other: "Matches") -> "Matches":
        return Matches(self.right + other.right, self.proposed + other.proposed, self.wanted + other.wanted)

    @property
    def precision(self) -> float:
        """The share of the proposed links that are right."""
        return self._share(self.right, self.proposed)

    @property
    def recall(self) -> float:
        """The share of the reference's links that were proposed."""
        return self._share(self.right, self.wanted)

    @property
    def f1(self) -> float:
        """The harmonic mean of precision and recall."""
        return self._share(2 * self.right, self.proposed + self.wanted)

    def _share(self, part: int, whole: int) -> float:
        # Two alignments that both have no links to compare agree.
        return part / whole if whole else float(self.proposed == self.wanted)


@dataclass(frozen=True)
class Effort:
    """The work from one alignment to another: the greedy edits, the minimum, and the links that match."""

    added: int = 0
    moved: int = 0
    minimum: int = 0
    matches: Matches = Matches()
    """Among two-sided links."""

    def __add__(self, other: "Effort") -> "Effort":
        return Effort(
            self.added + other.added,
            self.moved + other.moved,
            self.minimum + other.minimum,
            self.matches + other.matches,
        )

    @property
    def greedy(self) -> int:
        """The greedy count."""
        return self.added + self.moved

    def figures(self) -> dict[str, float]:
        """The counts and shares, by the names that `hubalign effort` prints."""
        return {
            "added": self.added,
            "moved": self.moved,
            "greedy": self.greedy,
            "minimum": self.minimum,
            "precision": self.matches.precision,
            "recall": self.matches.recall,
            "f1": self.matches.f1,
        }


def effort(rows: Sequence[Link], reference: Sequence[Link]) -> Effort:
    """The work from rows as they stood on screen: the measure to set an annotator's edits against."""
    edits = greedy(rows, reference)
    return Effort(edits.added, edits.moved, minimum(rows, reference), matches(rows, reference))


def score(alignment: Sequence[Link], reference: Sequence[Link]) -> Effort:
    """The work that an aligner leaves. How it groups omissions and additions makes no difference."""
    return effort(one_sided_apart(alignment), one_sided_apart(reference))


def matches(links: Sequence[Link], reference: Sequence[Link], one_sided: bool = False) -> Matches:
    """Compare the two-sided links and, if asked, each omitted or added sentence too."""
    ours, theirs = (
        {link.sides for link in one_sided_apart(each) if one_sided or link.two_sided} for each in (links, reference)
    )
    return Matches(len(ours & theirs), len(ours), len(theirs))


def one_sided_apart(links: Sequence[Link]) -> list[Link]:
    """Give each omitted or added sentence a row of its own."""
    rows = []
    for link in links:
        if link.two_sided:
            rows.append(link)
        else:
            shape = (1, 0) if link.source else (0, 1)
            rows += chain([shape] * sum(link.shape), *link.above)
    return rows
