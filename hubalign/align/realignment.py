"""Aligning part of a talk again, around what the annotator has settled."""

import heapq
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import islice

import numpy as np

from hubalign.align.aligner import prepared
from hubalign.align.arrays import Ints, ints
from hubalign.align.knowledge import Knowledge
from hubalign.align.search import coarse_pass, fine_pass
from hubalign.align.search.constraints import Constraints, Point
from hubalign.align.talk import Pass
from hubalign.effort import one_sided_apart
from hubalign.model import AlignedBitext, Alternative, HubalignError, Link, Side, chain, edits
from hubalign.model.excerpt import CONTEXT, Excerpt

_REACH = 3  # rows on each side that an alternative may change
_PATHS = 300  # the likeliest paths, from which alternatives are summed


def realign(
    bitext: AlignedBitext, rows: range | None = None, pins: Sequence[Point] = (), knowledge: Knowledge | None = None
) -> list[Link]:
    """The talk's links with `rows`, by default all, aligned again. Confirmed rows never change.

    Each pin is a source sentence and a target sentence that must share a row.
    """
    links = list(bitext.links)
    rows = range(len(links)) if rows is None else rows
    for pin in pins:
        first, last = sorted(edits.row_of(links, side, pin[side]) for side in Side)
        if first < last and any(links[row].confirmed or row not in rows for row in range(first, last + 1)):
            raise HubalignError("A confirmed row stands between those two sentences. Unconfirm it first.")
    part = Excerpt.around(bitext, rows, CONTEXT)
    found, locked = _search(part, rows, pins, knowledge)
    if found is None:
        return links
    taken = {link.position + k for link in locked for k in range(sum(link.shape))}
    fresh = [link for link in found.links() if link.position not in taken]
    merged = part.placed(sorted([*locked, *fresh], key=lambda link: link.position))
    return [*links[: part.rows.start], *merged, *links[part.rows.stop :]]


def alternatives(
    bitext: AlignedBitext, row: int, count: int = 4, knowledge: Knowledge | None = None
) -> list[Alternative]:
    """The likeliest other ways to align a row, each with as few of its neighbours as it needs."""
    links = bitext.links
    if links[row].confirmed:
        return []
    first, stop = row, row + 1
    while first > max(row - _REACH, 0) and not links[first - 1].confirmed:
        first -= 1
    while stop < min(row + _REACH + 1, len(links)) and not links[stop].confirmed:
        stop += 1
    part = Excerpt.around(bitext, range(first, stop), CONTEXT)
    found, _ = _search(part, range(first, stop), (), knowledge)
    if found is None:
        return []
    now = (part.bitext.links)[first - part.rows.start : stop - part.rows.start]
    cuts = {cut: first + k for k, cut in enumerate([now[0].above, *(link.below for link in now)])}
    chances: dict[tuple[int, int, tuple[tuple[int, int], ...]], float] = defaultdict(float)
    for chance, path in islice(_paths(found, now[0].above, now[-1].below), _PATHS):
        other = found.links(path)
        top = max(k for k, link in enumerate(other) if cuts.get(link.above, stop) <= row)
        end = min(k for k, link in enumerate(other) if cuts.get(link.below, first) > row)
        chances[cuts[other[top].above], cuts[other[end].below], tuple(link.shape for link in other[top : end + 1])] += (
            chance
        )
    offered, seen = [], set()
    for (top, end, shapes), chance in sorted(chances.items(), key=lambda item: -item[1]):
        rows = tuple(chain(shapes, *links[top].above))
        # The order of omissions among additions makes no difference.
        new = frozenset(link.sides for link in rows) - {link.sides for link in one_sided_apart(links[top:end])}
        if new and new not in seen:
            seen.add(new)
            offered.append(Alternative(range(top, end), rows, round(chance, 3)))
    return offered[:count]


def _search(
    part: Excerpt, rows: range, pins: Sequence[Point], knowledge: Knowledge | None
) -> tuple[Pass | None, list[Link]]:
    """Also gives the rows that must stay, numbered as in the excerpt."""
    bitext, knowledge = part.bitext, knowledge or Knowledge()
    locked = [link for row, link in zip(part.rows, bitext.links, strict=True) if link.confirmed or row not in rows]
    if not (bitext.source.sentences and bitext.target.sentences):
        return None, locked
    cuts = sorted({cut for link in locked for cut in (link.above, link.below)})
    constraints = Constraints(cuts, [(i - part.start[0], j - part.start[1]) for i, j in pins])
    talk = replace(prepared(bitext, "timed", knowledge), constraints=constraints)
    try:
        return fine_pass.second_pass(*coarse_pass.first_pass(talk, knowledge.weights), True, knowledge.weights), locked
    except ValueError as error:
        if not pins:
            raise
        raise HubalignError("No alignment can put each of those pairs of sentences in one row.") from error


def _paths(found: Pass, above: Point, below: Point) -> Iterator[tuple[float, Ints]]:
    """Between two cuts that every path passes, likeliest first. They are walked from the lower end."""
    lattice, posteriors = found.lattice, found.posteriors
    start, end = (int(np.flatnonzero((lattice.i == i) & (lattice.j == j))[0]) for i, j in (above, below))
    through = lattice.cut_posteriors(posteriors)
    queue: list[tuple[float, int, tuple[int, ...]]] = [(-1.0, end, ())]
    while queue:
        chance, cut, path = heapq.heappop(queue)
        if cut == start:
            yield -chance, ints(path)
            continue
        for link in range(*np.searchsorted(lattice.lower, [cut, cut + 1])):
            if (onward := chance * float(posteriors[link] / through[cut])) < -1e-5:
                heapq.heappush(queue, (onward, int(lattice.upper[link]), (link, *path)))
