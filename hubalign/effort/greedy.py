"""The effort paper's procedure: fix the cheapest wrong row, again and again. docs/effort.md makes it exact.

Which sentences a row holds does not matter, only how many of each reference link. When extras move, the
smaller pile is the one copied, so that even one row holding a whole text takes near-linear time.
"""

from bisect import bisect_left, insort
from collections.abc import Sequence
from dataclasses import dataclass, field
from heapq import heappop, heappush
from typing import NamedTuple

from hubalign.effort.overlap import overlaps
from hubalign.model import Link


class GreedyEdits(NamedTuple):
    """The missing sentences that the procedure adds, and the extra ones that it moves."""

    added: int
    moved: int

    @property
    def total(self) -> int:
        """The greedy count."""
        return self.added + self.moved


@dataclass(eq=False, slots=True)
class _Pile:
    """The sentences of one wrong row."""

    counts: dict[int, int] = field(default_factory=dict)
    """How many it has of each reference link."""
    links: list[int] = field(default_factory=list)
    """The keys of `counts`, in order."""
    costs: list[tuple[int, int]] = field(default_factory=list)
    """A heap of (edits that would make the row into a link, less the row's size; the link), some outdated."""
    size: int = 0
    rank: int = 0
    """Orders piles. Those cut from one row share its rank, but never a link, so they never tie."""
    above: "_Pile | None" = None
    below: "_Pile | None" = None
    """The neighbouring rows, where there are any and they have not been fixed."""


class _GreedyCorrection:
    """The rows that are still wrong, and a queue of the cheapest fix for each."""

    def __init__(self, rows: Sequence[Link], reference: Sequence[Link]) -> None:
        self.sizes = [sum(link.shape) for link in reference]
        self.holders: list[set[_Pile]] = [set() for _ in reference]
        """For each reference link, the piles that hold some of its sentences."""
        self.queue: list[tuple[int, int, int, int, _Pile]] = []
        """A heap of (edits, link, the pile's rank, a tie-breaker, the pile), some outdated."""
        right = {link.sides for link in reference}
        piles = {rank: _Pile(rank=rank) for rank, row in enumerate(rows) if row.sides not in right}
        for (row, link), count in sorted(overlaps(rows, reference).items()):
            if row in piles:
                self._put(piles[row], link, count)
        for rank, pile in piles.items():
            _join(pile, piles.get(rank + 1))
            self._enqueue(pile)

    def run(self) -> GreedyEdits:
        """Fix every row."""
        added = moved = 0
        while self.queue:
            cost, link, rank, _, pile = heappop(self.queue)
            if cost and pile.size and pile.rank == rank and self._cheapest(pile) == (cost, link):
                added += self.sizes[link] - pile.counts[link]
                moved += pile.size - pile.counts[link]
                self._fix(pile, link)
        return GreedyEdits(added, moved)

    def _fix(self, pile: _Pile, link: int) -> None:
        """Gather the link's sentences in this row, and push the row's others up and down."""
        cut = bisect_left(pile.links, link)
        for holder in list(self.holders[link]):
            self._take(holder, link)
            if holder is not pile and holder.size:
                self._enqueue(holder)
            elif holder is not pile:
                _join(holder.above, holder.below)
        above, below, rank = pile.above, pile.below, pile.rank
        _join(above, None)
        _join(None, below)
        pile.above = pile.below = None
        part = _Pile(rank=rank)
        fewer_earlier = 2 * cut < len(pile.links)
        self._pour(pile, part, pile.links[:cut] if fewer_earlier else pile.links[cut:])
        earlier, later = (part, pile) if fewer_earlier else (pile, part)
        self._push(earlier, above)
        self._push(later, below)

    def _push(self, extras: _Pile, neighbour: _Pile | None) -> None:
        """Put extras in the neighbouring row or, if that is absent or right, leave them as a row of their own."""
        if not extras.size:
            return
        if neighbour is None or not self._cheapest(neighbour)[0]:
            self._enqueue(extras)
        elif len(extras.links) <= len(neighbour.links):
            self._pour(extras, neighbour, list(extras.links))
            self._enqueue(neighbour)
        else:
            self._pour(neighbour, extras, list(neighbour.links))
            extras.rank = neighbour.rank
            _join(neighbour.above, extras)
            _join(extras, neighbour.below)
            self._enqueue(extras)

    def _pour(self, giver: _Pile, taker: _Pile, links: list[int]) -> None:
        for link in links:
            self._put(taker, link, self._take(giver, link))

    def _put(self, pile: _Pile, link: int, count: int) -> None:
        if link not in pile.counts:
            insort(pile.links, link)
            self.holders[link].add(pile)
        pile.counts[link] = pile.counts.get(link, 0) + count
        pile.size += count
        heappush(pile.costs, (self.sizes[link] - 2 * pile.counts[link], link))

    def _take(self, pile: _Pile, link: int) -> int:
        del pile.links[bisect_left(pile.links, link)]
        self.holders[link].remove(pile)
        pile.size -= pile.counts[link]
        return pile.counts.pop(link)

    def _cheapest(self, pile: _Pile) -> tuple[int, int]:
        """The fewest edits that make the row right, and the link that it then is."""
        while True:
            cost, link = pile.costs[0]
            if link in pile.counts and cost == self.sizes[link] - 2 * pile.counts[link]:
                return cost + pile.size, link
            heappop(pile.costs)

    def _enqueue(self, pile: _Pile) -> None:
        """Queue the row's cheapest fix, unless it is right."""
        cost, link = self._cheapest(pile)
        if cost:
            heappush(self.queue, (cost, link, pile.rank, id(pile), pile))


def _join(upper: _Pile | None, lower: _Pile | None) -> None:
    if upper is not None:
        upper.below = lower
    if lower is not None:
        lower.above = upper


def greedy(rows: Sequence[Link], reference: Sequence[Link]) -> GreedyEdits:
    """The edits by which the procedure turns the rows into the reference."""
    return _GreedyCorrection(rows, reference).run()
