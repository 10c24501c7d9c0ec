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
class ItemPairs:
    """Pairs of a source item and a target item, in order of the source item."""

    source: Ints
    target: Ints
    strength: Floats


class Partners(NamedTuple):
    """The candidate pairs as one side sees them."""

    first: Ints
    """Where each item's partners start."""
    sentence: Ints
    """The sentence that each partner is in."""
    strength: Floats
    """How well each partner translates the item, up to 1."""
    mass: Floats
    """The probability that this is the item's partner."""


def candidates(source: SideProfile, target: SideProfile, translations: Translations, band: Band) -> ItemPairs:
    """The pairs of items within the band whose types may translate each other."""
    first = offsets(translations.source, len(source.meanings))
    starts, stops = target.first_item[band.low[:-1]], target.first_item[band.high[1:]]
    sources, targets, strength = _candidates(
        source.type,
        starts[source.sentence],
        stops[source.sentence],
        target.type,
        first,
        translations.target,
        translations.strength,
        np.zeros(len(target.meanings)),
    )
    return ItemPairs(sources, targets, strength)


@compiled
def _candidates(
    source_types: Ints,
    starts: Ints,
    stops: Ints,
    target_types: Ints,
    first: Ints,
    partner: Ints,
    strength: Floats,
    marks: Floats,
) -> tuple[Ints, Ints, Floats]:
    """`marks` is all zeros. It holds the strength of each target type for the item in hand."""
    size, count = 4 * len(source_types) + _MOST_PARTNERS, 0
    sources, targets = np.empty(size, np.int32), np.empty(size, np.int32)
    strengths = np.empty(size, np.float32)
    for item in range(len(source_types)):
        entries = range(first[source_types[item]], first[source_types[item] + 1])
        if not len(entries):
            continue
        if count + _MOST_PARTNERS > len(sources):
            sources, targets = np.concatenate((sources, sources)), np.concatenate((targets, targets))
            strengths = np.concatenate((strengths, strengths))
        for entry in entries:
            marks[partner[entry]] = strength[entry]
        # From the middle of the band outwards, so that the farthest partners are the ones left out.
        middle, limit = (starts[item] + stops[item]) // 2, count + _MOST_PARTNERS
        for step in range(stops[item] - starts[item]):
            other = middle + (step // 2 if step % 2 == 0 else -(step + 1) // 2)
            if starts[item] <= other < stops[item] and marks[target_types[other]] > 0:
                sources[count], targets[count], strengths[count] = item, other, marks[target_types[other]]
                count += 1
                if count == limit:
                    break
        for entry in entries:
            marks[partner[entry]] = 0
    return sources[:count].copy(), targets[:count].copy(), strengths[:count].copy()


def masses(source: SideProfile, target: SideProfile, pairs: ItemPairs, nearness: Floats) -> Floats:
    """The probability of each pair, by belief propagation: they compete, since an item has one partner at most."""
    sources, targets = pairs.source, pairs.target
    source_weight, target_weight = source.weight[source.type[sources]], target.weight[target.type[targets]]
    odds = 40 * pairs.strength**1.5 * nearness * source_weight * target_weight
    free = np.ones(len(sources))
    for _ in range(4):
        offer = odds * free
        offer = odds / (1 + np.bincount(sources, offer)[sources] - offer)
        free = 1 / (1 + np.bincount(targets, offer)[targets] - offer)
    return (offer * free / (1 + offer * free)).astype(np.float32)


def by_side(source: SideProfile, target: SideProfile, pairs: ItemPairs, mass: Floats) -> tuple[Partners, Partners]:
    """The partners of the source's items, and those of the target's."""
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
