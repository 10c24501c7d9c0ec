"""A soft word alignment: for each item, the items nearby on the other side that may be its partner."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from hubalign.align.arrays import Floats, Ints, ints, offsets
from hubalign.align.features.profile import SideProfile
from hubalign.align.features.translations import Translations
from hubalign.align.search.band import Band
from hubalign.jit import compiled

_MOST_PARTNERS = 24  # for one item, which bounds the work on text that repeats itself


@dataclass(frozen=True)
class Candidates:
    """Pairs of a source item and a target item, in order of the source item."""

    source: Ints
    target: Ints
    strength: Floats


class Partners(NamedTuple):
    """The candidates as one side sees them."""

    first: Ints
    """Where each item's partners start."""
    sentence: Ints
    """For each partner, as are the rest."""
    strength: Floats
    mass: Floats
    """The probability that this is the item's partner."""


def candidates(source: SideProfile, target: SideProfile, translations: Translations, band: Band) -> Candidates:
    first = offsets(translations.source, len(source.meanings))
    starts, stops = target.first_item[band.low[:-1]], target.first_item[band.high[1:]]
    x, y, strength = _candidates(
        source.type,
        starts[source.sentence],
        stops[source.sentence],
        target.type,
        first,
        translations.target,
        translations.strength,
        np.zeros(len(target.meanings)),
    )
    return Candidates(x, y, strength)


@compiled
def _candidates(
    types: Ints, starts: Ints, stops: Ints, others: Ints, first: Ints, partner: Ints, strength: Floats, marks: Floats
) -> tuple[Ints, Ints, Floats]:
    size, count = 4 * len(types) + _MOST_PARTNERS, 0
    x, y, found = np.empty(size, np.int32), np.empty(size, np.int32), np.empty(size, np.float32)
    for item in range(len(types)):
        entries = range(first[types[item]], first[types[item] + 1])
        if not len(entries):
            continue
        if count + _MOST_PARTNERS > len(x):
            x, y, found = np.concatenate((x, x)), np.concatenate((y, y)), np.concatenate((found, found))
        for entry in entries:
            marks[partner[entry]] = strength[entry]
        # From the middle of the band outwards, so that the farthest partners are the ones left out.
        middle, limit = (starts[item] + stops[item]) // 2, count + _MOST_PARTNERS
        for step in range(stops[item] - starts[item]):
            other = middle + (step // 2 if step % 2 == 0 else -(step + 1) // 2)
            if starts[item] <= other < stops[item] and marks[others[other]] > 0:
                x[count], y[count], found[count] = item, other, marks[others[other]]
                count += 1
                if count == limit:
                    break
        for entry in entries:
            marks[partner[entry]] = 0
    return x[:count].copy(), y[:count].copy(), found[:count].copy()


def masses(source: SideProfile, target: SideProfile, pairs: Candidates, nearness: Floats) -> Floats:
    """Let the candidates compete, since an item has one partner at most. This is belief propagation."""
    x, y = pairs.source, pairs.target
    odds = 40 * pairs.strength**1.5 * nearness * source.weight[source.type[x]] * target.weight[target.type[y]]
    free = np.ones(len(x))
    for _ in range(4):
        offer = odds * free
        offer = odds / (1 + np.bincount(x, offer)[x] - offer)
        free = 1 / (1 + np.bincount(y, offer)[y] - offer)
    return (offer * free / (1 + offer * free)).astype(np.float32)


def by_side(source: SideProfile, target: SideProfile, pairs: Candidates, mass: Floats) -> tuple[Partners, Partners]:
    order = np.argsort(pairs.target, kind="stable")
    return (
        Partners(offsets(pairs.source, len(source.type)), target.sentence[pairs.target], pairs.strength, mass),
        Partners(
            offsets(pairs.target, len(target.type)),
            ints(source.sentence[pairs.source[order]]),
            pairs.strength[order],
            mass[order],
        ),
    )
