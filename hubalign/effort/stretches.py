"""Judging an alignment by some rows only, as in a talk that is half corrected."""

from collections import Counter
from collections.abc import Sequence

from hubalign.effort.score import Matches, one_sided_apart
from hubalign.model import Link, Side, chain
from hubalign.model.edits.row_edits import row_of
from hubalign.model.link import SHAPES


def completed(rows: Sequence[Link], known: Sequence[Link]) -> list[Link]:
    """The known rows, and between them what is left of `rows`. No other way to fill the gaps takes fewer moves."""
    if not rows:
        return []
    links: list[Link] = []
    top = (0, 0)
    for link in known:
        links += _between(rows, top, link.above)
        links.append(link)
        top = link.below
    return links + _between(rows, top, rows[-1].below)


def by_shape(rows: Sequence[Link], known: Sequence[Link]) -> dict[str, Matches]:
    """How the rows match the known ones, for each shape.

    A row is judged once any of its sentences is in a known row. Each omitted or added sentence is a link.
    """
    known = one_sided_apart(known)
    sources = {sentence for link in known for sentence in link.source}
    targets = {sentence for link in known for sentence in link.target}
    known_sides = {link.sides for link in known}
    right, proposed = Counter[str](), Counter[str]()
    for link in one_sided_apart(rows):
        if not (sources.isdisjoint(link.source) and targets.isdisjoint(link.target)):
            shape = link.shape_name
            proposed[shape] += 1
            right[shape] += link.sides in known_sides
    wanted = Counter(link.shape_name for link in known)
    return {shape: Matches(right[shape], proposed[shape], wanted[shape]) for shape in SHAPES}


def _between(rows: Sequence[Link], top: tuple[int, int], bottom: tuple[int, int]) -> list[Link]:
    """What the rows hold between two cuts."""
    if top == bottom:
        return []
    shapes: dict[int, list[int]] = {}
    for side in Side:
        for row in _holding(rows, side, range(top[side], bottom[side])):
            held = rows[row].on(side)
            shapes.setdefault(row, [0, 0])[side] = min(held.stop, bottom[side]) - max(held.start, top[side])
    return chain((shapes[row] for row in sorted(shapes)), *top)


def _holding(rows: Sequence[Link], side: Side, sentences: range) -> range:
    return range(row_of(rows, side, sentences[0]), row_of(rows, side, sentences[-1]) + 1) if sentences else range(0)
