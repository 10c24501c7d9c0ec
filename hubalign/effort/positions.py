"""Comparing alignments whose sentences were cut, joined or retyped, by position in the original units."""

from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import count
from typing import NamedTuple

from hubalign.effort.minimum import minimum
from hubalign.effort.score import Effort, score
from hubalign.model import AlignedBitext, HubalignError, Link, Origin, Side, chain, origins

Starts = Sequence[Sequence[int]]
"""For each side, the positions at which some pieces of text start."""


class Regrouped(NamedTuple):
    """A bitext's rows, as groups of other pieces of text than its own sentences."""

    links: list[Link]
    rows: Sequence[int]
    """Which row of the bitext each link is. A row that holds no piece has no link."""


class PositionedBitext:
    """A bitext with the stretch of the original that each sentence covers. Typed sentences have none."""

    def __init__(self, bitext: AlignedBitext) -> None:
        self.bitext = bitext
        self.links = list(bitext.links)
        self.spans: list[list[range]] = []
        self._rows: list[list[int]] = []
        self._units = []
        for side in Side:
            read = origins.anchored(bitext.on(side))
            positions = origins.Positions(read.units)
            held = [(row, read.sentences[k].origin) for row, link in enumerate(self.links) for k in link.on(side)]
            self.spans.append([positions.span(origin) for _, origin in held if origin])
            self._rows.append([row for row, origin in held if origin])
            self._units.append(read.units)
        self.starts = [[span.start for span in spans] for spans in self.spans]

    @cached_property
    def _letters(self) -> list[str]:
        """Each side's text, as positions count it."""
        return [origins.letters(units) for units in self._units]

    def covers(self, side: Side, position: int) -> bool:
        """Whether a sentence holds the position, which none does once its text has been deleted."""
        at = bisect_right(self.starts[side], position) - 1
        return at >= 0 and position in self.spans[side][at]

    def row_at(self, side: Side, position: int) -> int:
        """The row that holds the position. Text that was deleted goes with the sentence before it."""
        return self._rows[side][max(bisect_right(self.starts[side], position) - 1, 0)] if self._rows[side] else 0

    def regrouped(self, pieces: Starts) -> Regrouped:
        """The rows as groups of these pieces, each in the row that holds its start."""
        shapes = [[0, 0] for _ in self.links]
        for side in Side:
            for position in pieces[side]:
                shapes[self.row_at(side, position)][side] += 1
        rows = [row for row, shape in enumerate(shapes) if any(shape)]
        laid = zip(chain(shapes), rows, strict=True)
        return Regrouped([link.judged_like(self.links[row]) for link, row in laid], rows)

    def check_same(self, other: "PositionedBitext") -> None:
        """Refuse a bitext that comes from other transcripts, and name the first difference."""
        for side, ours, theirs in zip(("speaker", "interpreter"), self._letters, other._letters, strict=True):
            if ours != theirs:
                at = next(k for k in count() if ours[k : k + 1] != theirs[k : k + 1])
                one, two = (text[max(at - 15, 0) : at + 25] for text in (ours, theirs))
                raise HubalignError(
                    f"The two come from different transcripts. The {side}'s first differ at character {at + 1}, "
                    f"spaces left out: {one!r} against {two!r}."
                )


def on_current_sentences(start: AlignedBitext, now: AlignedBitext) -> tuple[Regrouped, Regrouped]:
    """A talk's starting rows and its rows now, both as groups of today's sentences.

    A sentence started in the row that held its first character. One that was typed is left out of both.
    """
    if all(_origins(start, side) == _origins(now, side) for side in Side):
        return Regrouped(list(start.links), range(len(start.links))), Regrouped(list(now.links), range(len(now.links)))
    placed = PositionedBitext(now)
    return PositionedBitext(start).regrouped(placed.starts), placed.regrouped(placed.starts)


def _origins(bitext: AlignedBitext, side: Side) -> list[Origin | None]:
    return [sentence.origin for sentence in bitext.on(side).sentences]


class CommonStretch(NamedTuple):
    """The text between two neighbouring cuts that both alignments make."""

    our_rows: Sequence[int]
    their_rows: Sequence[int]
    our_links: list[Link]
    their_links: list[Link]
    """Those rows, as groups of the pieces of text that both have."""


class Difference(NamedTuple):
    """Rows of two alignments that hold the same text and group it differently."""

    ours: range
    theirs: range
    moves: int


class Comparison(NamedTuple):
    """How two alignments of the same transcripts differ."""

    effort: Effort
    """From ours to theirs. Its F1 and minimum are the same in either direction."""
    differences: list[Difference]

    @classmethod
    def of(cls, stretches: Sequence[CommonStretch]) -> "Comparison":
        """The comparison of these stretches alone."""
        ours = [link for stretch in stretches for link in stretch.our_links]
        theirs = [link for stretch in stretches for link in stretch.their_links]
        return cls(score(ours, theirs), [_difference(stretch) for stretch in stretches if _differs(stretch)])


def compare(ours: AlignedBitext, theirs: AlignedBitext) -> Comparison:
    """Compare all rows of two alignments, confirmed or not."""
    return Comparison.of(list(common_stretches(PositionedBitext(ours), PositionedBitext(theirs))))


def common_stretches(ours: PositionedBitext, theirs: PositionedBitext) -> Iterator[CommonStretch]:
    """Two alignments of the same transcripts, divided wherever both end a row.

    A sentence that one has cut counts as two in both. One that either has typed or deleted is left out.
    """
    ours.check_same(theirs)
    pieces = []
    for side in Side:
        starts = sorted({*ours.starts[side], *theirs.starts[side]})
        pieces.append([start for start in starts if ours.covers(side, start) and theirs.covers(side, start)])
    our, their = ours.regrouped(pieces), theirs.regrouped(pieces)
    their_stops = {link.below: stop for stop, link in enumerate(their.links, 1)}
    our_start = their_start = 0
    for our_stop, link in enumerate(our.links, 1):
        if (their_stop := their_stops.get(link.below)) is not None:
            here, there = slice(our_start, our_stop), slice(their_start, their_stop)
            yield CommonStretch(our.rows[here], their.rows[there], our.links[here], their.links[there])
            our_start, their_start = our_stop, their_stop


def _differs(stretch: CommonStretch) -> bool:
    """Omissions and additions that are only grouped or ordered in another way do not."""
    if len(stretch.our_links) == len(stretch.their_links) == 1:
        return False
    return score(stretch.our_links, stretch.their_links).minimum > 0


def _difference(stretch: CommonStretch) -> Difference:
    return Difference(
        ours=range(stretch.our_rows[0], stretch.our_rows[-1] + 1),
        theirs=range(stretch.their_rows[0], stretch.their_rows[-1] + 1),
        moves=minimum(stretch.our_links, stretch.their_links),
    )
