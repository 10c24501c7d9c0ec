"""Judging an alignment by some rows only, as in a talk that is half corrected."""

from collections import Counter
from collections.abc import Sequence

from hubalign.effort.score import Matches, one_sided_apart
from hubalign.model import Link, Side, chain
from hubalign.model.edits import row_of
from hubalign.model.link import SHAPES


def completed(rows: Sequence[Link], known: Sequence[Link]) -> list[Link]:
    """The known rows, and between them what is left of `rows`. No other way to fill the gaps takes fewer moves."""
    if not rows:
        return []
    links: list[Link] = []
    top, end = (0, 0), rows[-1].below
    for link in (*known, None):
        bottom = link.above if link else end
        if top != bottom:
            shapes: dict[int, list[int]] = {}
            for side in Side:
                for row in _holding(rows, side, range(top[side], bottom[side])):
                    held = rows[row].on(side)
                    shapes.setdefault(row, [0, 0])[side] = min(held.stop, bottom[side]) - max(held.start, top[side])
            links += chain((shapes[row] for row in sorted(shapes)), *top)
        if link:
            links.append(link)
            top = link.below
    return links


def by_shape(rows: Sequence[Link], known: Sequence[Link]) -> dict[str, Matches]:
    """A row is judged once any of its sentences is in a known row. Each omitted or added sentence is a link."""
    known = one_sided_apart(known)
    sources, targets = ({sentence for link in known for sentence in link.on(side)} for side in Side)
    judged = [x for x in one_sided_apart(rows) if not (sources.isdisjoint(x.source) and targets.isdisjoint(x.target))]
    keys = {link.sides for link in known}
    right, proposed, wanted = (
        Counter(link.shape_name for link in links) for links in ([x for x in judged if x.sides in keys], judged, known)
    )
    return {shape: Matches(right[shape], proposed[shape], wanted[shape]) for shape in SHAPES}


def _holding(rows: Sequence[Link], side: Side, sentences: range) -> range:
    return range(row_of(rows, side, sentences[0]), row_of(rows, side, sentences[-1]) + 1) if sentences else range(0)
