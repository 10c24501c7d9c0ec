"""Comparing alignments whose sentences were cut, joined or retyped, by position in the original units."""

from bisect import bisect_right
from collections.abc import Sequence
from itertools import count
from typing import NamedTuple

from hubalign.effort.minimum import minimum
from hubalign.effort.score import Effort, score
from hubalign.model import AlignedBitext, HubalignError, Link, Side, chain, origins

Starts = Sequence[Sequence[int]]
"""For each side, the positions at which some pieces of text start."""


class PositionedBitext:
    """A bitext with the stretch of the original that each sentence covers. Typed sentences have none."""

    def __init__(self, bitext: AlignedBitext) -> None:
        self.bitext = bitext
        self.links = list(bitext.links)
        self.spans: list[list[range]] = []
        self._rows: list[list[int]] = []
        self._text = []
        for side in Side:
            read = origins.anchored(bitext.on(side))
            positions = origins.Positions(read.units)
            held = [(row, read.sentences[k].origin) for row, link in enumerate(self.links) for k in link.on(side)]
            self.spans.append([positions.span(origin) for _, origin in held if origin])
            self._rows.append([row for row, origin in held if origin])
            self._text.append(origins.letters(read.units))  # as positions count
        self.starts = [[span.start for span in spans] for spans in self.spans]

    def covers(self, side: Side, position: int) -> bool:
        at = bisect_right(self.starts[side], position) - 1
        return at >= 0 and position in self.spans[side][at]

    def row_at(self, side: Side, position: int) -> int:
        """Text that was deleted goes with the sentence before it."""
        return self._rows[side][max(bisect_right(self.starts[side], position) - 1, 0)] if self._rows[side] else 0

    def regrouped(self, pieces: Starts) -> tuple[list[Link], list[int]]:
        """The rows as groups of these pieces, each in the row that holds its start; and which rows those are."""
        shapes = [[0, 0] for _ in self.links]
        for side in Side:
            for position in pieces[side]:
                shapes[self.row_at(side, position)][side] += 1
        rows = [row for row, shape in enumerate(shapes) if any(shape)]
        laid = zip(chain(shapes), rows, strict=True)
        return [link.judged_like(self.links[row]) for link, row in laid], rows

    def check_same(self, other: "PositionedBitext") -> None:
        for side, ours, theirs in zip(("speaker", "interpreter"), self._text, other._text, strict=True):
            if ours != theirs:
                at = next(k for k in count() if ours[k : k + 1] != theirs[k : k + 1])
                one, two = (text[max(at - 15, 0) : at + 25] for text in (ours, theirs))
                raise HubalignError(
                    f"The two come from different transcripts. The {side}'s first differ at character {at + 1}, "
                    f"spaces left out: {one!r} against {two!r}."
                )


def onto(start: AlignedBitext, now: AlignedBitext) -> tuple[list[Link], list[Link], Sequence[int]]:
    """A talk's starting rows and its rows now, both as groups of today's sentences; and which rows the latter are.

    A sentence started in the row that held its first character. One that was typed is left out of both.
    """
    if all([s.origin for s in start.on(side).sentences] == [s.origin for s in now.on(side).sentences] for side in Side):
        return list(start.links), list(now.links), range(len(now.links))
    placed = PositionedBitext(now)
    return PositionedBitext(start).regrouped(placed.starts)[0], *placed.regrouped(placed.starts)


class Difference(NamedTuple):
    ours: range
    theirs: range
    """Rows that hold the same text."""
    moves: int


class Comparison(NamedTuple):
    effort: Effort
    """From ours to theirs. Its F1 and minimum are the same in either direction."""
    differences: list[Difference]


def compare(ours: AlignedBitext, theirs: AlignedBitext) -> Comparison:
    """A sentence that one has cut counts as two in both. One that either has typed or deleted is left out."""
    both = PositionedBitext(ours), PositionedBitext(theirs)
    both[0].check_same(both[1])
    pieces = [
        sorted(p for p in {*both[0].starts[side], *both[1].starts[side]} if all(x.covers(side, p) for x in both))
        for side in Side
    ]
    (one, rows), (two, other_rows) = (each.regrouped(pieces) for each in both)
    ends = {link.below: k + 1 for k, link in enumerate(two)}
    differences, a, b = [], 0, 0
    for stop, link in enumerate(one, 1):
        if (end := ends.get(link.below)) is not None:
            if score(one[a:stop], two[b:end]).minimum if (stop - a, end - b) != (1, 1) else 0:
                spans = range(rows[a], rows[stop - 1] + 1), range(other_rows[b], other_rows[end - 1] + 1)
                differences.append(Difference(*spans, minimum(one[a:stop], two[b:end])))
            a, b = stop, end
    return Comparison(score(one, two), differences)
