"""Aligning part of a talk again, around what the annotator has settled."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice

from hubalign.align.knowledge import Knowledge
from hubalign.align.search import coarse_pass, fine_pass
from hubalign.align.search.constraints import Constraints, Pin
from hubalign.align.search.decoding import Decoding
from hubalign.align.search.lattice import Cut
from hubalign.align.talk_profile import TalkProfile
from hubalign.effort import one_sided_apart
from hubalign.model import AlignedBitext, Alternative, HubalignError, Link, Side, chain
from hubalign.model.edits import row_edits
from hubalign.model.excerpt import CONTEXT, Excerpt

_REACH = 3  # rows on each side that an alternative may change
_PATHS = 300  # the likeliest paths, from which alternatives are summed

Replacement = tuple[range, tuple[tuple[int, int], ...]]
"""Some rows, and the shapes of the links that would take their place."""


def realign(
    bitext: AlignedBitext, rows: range | None = None, pins: Sequence[Pin] = (), knowledge: Knowledge | None = None
) -> list[Link]:
    """The talk's links with `rows`, by default all, aligned again. Confirmed rows never change.

    Each pin is a source sentence and a target sentence that must share a row.
    """
    links = list(bitext.links)
    rows = range(len(links)) if rows is None else rows
    for pin in pins:
        first, last = sorted(row_edits.row_of(links, side, pin[side]) for side in Side)
        if first < last and any(links[row].confirmed or row not in rows for row in range(first, last + 1)):
            raise HubalignError("A confirmed row stands between those two sentences. Unconfirm it first.")
    excerpt = Excerpt.around(bitext, rows, CONTEXT)
    decoding = _decode(excerpt, rows, pins, knowledge)
    if decoding is None:
        return links
    locked = _locked(excerpt, rows)
    taken = {link.position + offset for link in locked for offset in range(sum(link.shape))}
    fresh = [link for link in decoding.links() if link.position not in taken]
    merged = excerpt.placed(sorted([*locked, *fresh], key=lambda link: link.position))
    return [*links[: excerpt.rows.start], *merged, *links[excerpt.rows.stop :]]


def alternatives(
    bitext: AlignedBitext, row: int, count: int = 4, knowledge: Knowledge | None = None
) -> list[Alternative]:
    """The likeliest other ways to align a row, each with as few of its neighbours as it needs."""
    links = bitext.links
    if links[row].confirmed:
        return []
    offered, seen = [], set()
    probabilities = _replacements(bitext, row, knowledge)
    for (rows, shapes), probability in sorted(probabilities.items(), key=lambda item: -item[1]):
        replacement = tuple(chain(shapes, *links[rows.start].above))
        # The order of omissions among additions makes no difference.
        present = {link.sides for link in one_sided_apart(links[rows.start : rows.stop])}
        new = frozenset(link.sides for link in replacement) - present
        if new and new not in seen:
            seen.add(new)
            offered.append(Alternative(rows, replacement, round(probability, 3)))
    return offered[:count]


def _replacements(bitext: AlignedBitext, row: int, knowledge: Knowledge | None) -> dict[Replacement, float]:
    """What the likeliest paths make of a row, from the nearest cut above it that they keep to the nearest below."""
    free = _unconfirmed_around(bitext.links, row)
    excerpt = Excerpt.around(bitext, free, CONTEXT)
    decoding = _decode(excerpt, free, (), knowledge)
    if decoding is None:
        return {}
    present = excerpt.bitext.links[free.start - excerpt.rows.start : free.stop - excerpt.rows.start]
    row_below: dict[Cut, int] = {link.above: number for number, link in zip(free, present, strict=True)}
    row_below[present[-1].below] = free.stop
    probabilities: dict[Replacement, float] = defaultdict(float)
    for probability, path in islice(decoding.likeliest_paths(present[0].above, present[-1].below), _PATHS):
        other = decoding.links(path)
        first = max(index for index, link in enumerate(other) if row_below.get(link.above, free.stop) <= row)
        last = min(index for index, link in enumerate(other) if row_below.get(link.below, free.start) > row)
        rows = range(row_below[other[first].above], row_below[other[last].below])
        probabilities[rows, tuple(link.shape for link in other[first : last + 1])] += probability
    return probabilities


def _unconfirmed_around(links: Sequence[Link], row: int) -> range:
    start, stop = row, row + 1
    while start > max(row - _REACH, 0) and not links[start - 1].confirmed:
        start -= 1
    while stop < min(row + _REACH + 1, len(links)) and not links[stop].confirmed:
        stop += 1
    return range(start, stop)


def _locked(excerpt: Excerpt, free: range) -> list[Link]:
    """The rows that must stay, numbered as in the excerpt."""
    numbered = zip(excerpt.rows, excerpt.bitext.links, strict=True)
    return [link for row, link in numbered if link.confirmed or row not in free]


def _decode(excerpt: Excerpt, free: range, pins: Sequence[Pin], knowledge: Knowledge | None) -> Decoding | None:
    """Both passes over the excerpt, or None if it has an empty side."""
    bitext, knowledge = excerpt.bitext, knowledge or Knowledge()
    if not (bitext.source.sentences and bitext.target.sentences):
        return None
    cuts = sorted({cut for link in _locked(excerpt, free) for cut in (link.above, link.below)})
    first_source, first_target = excerpt.start
    constraints = Constraints(cuts, [(source - first_source, target - first_target) for source, target in pins])
    talk = replace(TalkProfile.of(bitext, knowledge.glossary), constraints=constraints)
    try:
        talk, draft = coarse_pass.run(talk, knowledge.weights)
        decoding, _ = fine_pass.run(talk, draft, knowledge.weights, use_times=True)
    except ValueError as error:
        if not pins:
            raise
        raise HubalignError("No alignment can put each of those pairs of sentences in one row.") from error
    return decoding
