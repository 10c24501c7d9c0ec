"""Aligning part of a talk again, around what the annotator has settled."""

from collections.abc import Sequence

from hubalign.align.aligner import search
from hubalign.align.constraints import Constraints, Point
from hubalign.align.weights import Weights
from hubalign.model import Bitext, HubalignError, Link, Side, Transcript, WordPair, edits
from hubalign.model.methods import default_method

_CONTEXT = 40  # rows on each side of the stretch, read for the word pairs and the lag that they show


def realign(
    bitext: Bitext,
    rows: range | None = None,
    pins: Sequence[Point] = (),
    glossary: Sequence[WordPair] = (),
    weights: Weights | None = None,
) -> list[Link]:
    """The talk's links with `rows`, by default all, aligned again. Confirmed rows never change.

    Each pin is a source sentence and a target sentence that must share a row.
    """
    links = list(bitext.links or ())
    rows = range(len(links)) if rows is None else rows
    first, stop = max(rows.start - _CONTEXT, 0), min(rows.stop + _CONTEXT, len(links))
    locked = [links[row] for row in range(first, stop) if links[row].confirmed or row not in rows]
    s, t = links[first].source.start, links[first].target.start
    held = [range(links[first].on(side).start, links[stop - 1].on(side).stop) for side in Side]
    if not all(held):
        return links
    for pin in pins:
        ends = sorted(edits.row_of(links, side, pin[side]) for side in Side)
        between = range(ends[0], ends[1] + 1)
        if len(between) > 1 and any(links[row].confirmed or row not in rows for row in between):
            raise HubalignError("A confirmed row stands between those two sentences. Unconfirm it first.")
    source, target = (
        Transcript(bitext.on(side).language, bitext.on(side).sentences[held[side].start : held[side].stop])
        for side in Side
    )
    part = Bitext(source, target)
    cuts = {(link.source.start - s, link.target.start - t) for link in locked}
    cuts |= {(link.source.stop - s, link.target.stop - t) for link in locked}
    constraints = Constraints(sorted(cuts), [(i - s, j - t) for i, j in pins])
    try:
        found, _ = search(part, default_method(part), glossary, weights, constraints)
    except ValueError as error:
        raise HubalignError("No alignment can put each of those pairs of sentences in one row.") from error
    taken = {link.position + k for link in locked for k in range(sum(link.shape))}
    fresh = [link for link in found.links(s, t) if link.position not in taken]
    return [*links[:first], *sorted([*locked, *fresh], key=lambda link: link.position), *links[stop:]]
