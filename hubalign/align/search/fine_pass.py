"""The second pass, which weighs links of any size between the cuts that the first left open."""

from dataclasses import replace
from typing import NamedTuple

import numpy as np

from hubalign.align.arrays import Floats
from hubalign.align.features import word_alignment
from hubalign.align.features.link_features import LinkEvidence
from hubalign.align.features.word_alignment import ItemPairs
from hubalign.align.link_scores import link_scores
from hubalign.align.search import band
from hubalign.align.search.constraints import Constraints
from hubalign.align.search.decoding import Decoding, decode
from hubalign.align.search.draft import Draft
from hubalign.align.search.lattice import Lattice, connect, surprisal_limits
from hubalign.align.talk_profile import TalkProfile
from hubalign.align.timing.analysis import Timing, analyse
from hubalign.align.timing.clock import SharedClock
from hubalign.align.weights import Weights

_ANY_LINKS = surprisal_limits(10, 14, [99, 99, 99, 16, 14, 12, 10, 8, 7, 6, 5, 4, 3])
_MARGIN = 3  # sentences on each side of the draft, within which a word's partner is sought


class FineSearch(NamedTuple):
    """The links that the second pass weighs, and what it weighs them by."""

    network_name: str
    evidence: LinkEvidence
    lattice: Lattice
    timing: Timing


def run(talk: TalkProfile, draft: Draft, weights: Weights, use_times: bool) -> tuple[Decoding, Timing]:
    """The final rows, and what the times were found to say."""
    network_name, evidence, lattice, timing = search(talk, draft, use_times)
    return decode(lattice, link_scores(weights[network_name], evidence, lattice)), timing


def search(talk: TalkProfile, draft: Draft, use_times: bool) -> FineSearch:
    """Lay out the lattice and gather the evidence."""
    source, target, (i, j) = talk.source, talk.target, draft.path
    assert talk.translations is not None
    pairs = word_alignment.candidates(source, target, talk.translations, band.around(i, j, _MARGIN))
    nearness = talk.nearness(pairs, *draft.middles, 1.0)
    mass = word_alignment.masses(source, target, pairs, nearness)
    open_i, open_j = draft.open_cuts
    lattice = talk.constraints.prune(connect(open_i, open_j, draft.surprisal, _ANY_LINKS))

    timing = Timing((source, target))
    if use_times:
        timing = analyse((source, target), (pairs.source[mass > 0.5], pairs.target[mass > 0.5]), draft)
    if timing.turns:
        lattice = Constraints(lattice.passable(timing.turns)).prune(lattice)
    if timing.clock:
        mass = word_alignment.masses(source, target, pairs, 2 * np.sqrt(nearness) * _timeliness(pairs, timing.clock))

    partners = word_alignment.by_side(source, target, pairs, mass)
    evidence = replace(talk.evidence(i, j), sides=timing.sides, clock=timing.clock, partners=partners)
    evidence = replace(evidence, style=_style(evidence, draft))
    return FineSearch(talk.network_name("timed" if timing.clock else "lexical"), evidence, lattice, timing)


def _timeliness(pairs: ItemPairs, clock: SharedClock) -> Floats:
    """How near each pair's delay is to the usual one, from 0 to 1. Being late is likelier than being early."""
    delay = clock.target.of_items(pairs.target) - clock.source.of_items(pairs.source)
    scale = np.where(delay < 0, 1.2, 1.8) * max(clock.spread, 1)
    timeliness: Floats = np.exp(-np.abs(delay) / scale)
    return timeliness


def _style(evidence: LinkEvidence, draft: Draft) -> dict[str, float]:
    """How closely the whole follows its source, which tells a translation from an interpretation."""
    (i, j), (source, target) = draft.path, evidence.sides
    two_sided = (np.diff(i) > 0) & (np.diff(j) > 0)
    expected, actual = np.diff(source.edges[i])[two_sided] * evidence.ratio, np.diff(target.edges[j])[two_sided]
    gaps = np.abs(actual - expected) / np.sqrt(expected + actual)
    one_to_one = (np.diff(i)[two_sided] == 1) & (np.diff(j)[two_sided] == 1)
    return {
        "gap": 8 * (gaps.sum() + 0.6) / (len(gaps) + 3),
        "one_to_one": 3 * (one_to_one.sum() + 2) / (len(one_to_one) + 3),
        "coverage": 4 * evidence.coverage,
    }
