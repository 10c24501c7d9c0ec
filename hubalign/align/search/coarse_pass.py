"""The first pass, which searches a wide band with small links."""

from dataclasses import replace

import numpy as np

from hubalign.align.arrays import Floats, Ints, ints
from hubalign.align.features import translations, word_alignment
from hubalign.align.features.link_features import LinkEvidence
from hubalign.align.link_scores import link_scores
from hubalign.align.search import band
from hubalign.align.search.constraints import FREE
from hubalign.align.search.draft import Draft
from hubalign.align.search.lattice import Lattice, allowances, connect
from hubalign.align.talk import TalkProfile
from hubalign.align.weights import Weights

MARGIN = 4  # sentences on each side of the guide
_WIDEST = 32  # the margin doubles up to this, wherever the best path meets the band's edge or is lost
_LOST = 0.25  # the mean probability of six rows running
_SMALL_LINKS = allowances(4, 4, [0, 0, 0, 0, 0, -1])
_FEW_PARTNERS = 0.12  # of the words: below this there is in effect no dictionary, so the talk must teach one


def first_pass(talk: TalkProfile, weights: Weights) -> tuple[TalkProfile, Draft]:
    """Also gives the talk with the word pairs that the pass found."""
    draft = widening(talk, weights)
    if talk.translations is None:
        return talk, draft
    if draft.coverage < _FEW_PARTNERS:
        draft = widening(_taught(talk, draft), weights)
    return _taught(talk, draft), draft


def guide(talk: TalkProfile) -> tuple[Floats, Floats]:
    if talk.translations is not None:
        return talk.constraints.steer(*band.guide(talk.source, talk.target, talk.translations))
    return talk.constraints.steer(np.array([0.0, len(talk.source)]), np.array([0.0, len(talk.target)]))


def search(talk: TalkProfile, i: Floats, j: Floats, margin: int = MARGIN) -> tuple[LinkEvidence, Lattice, band.Band]:
    area = band.around(i, j, margin)
    evidence, searched = talk.evidence(i, j), talk.constraints.clip(area)
    if talk.translations is not None:
        pairs = word_alignment.candidates(talk.source, talk.target, talk.translations, area)
        mass = word_alignment.masses(talk.source, talk.target, pairs, talk.nearness(pairs, i, j, margin / 2))
        evidence = replace(evidence, partners=word_alignment.by_side(talk.source, talk.target, pairs, mass))
        if talk.constraints == FREE:
            searched = band.narrowed(area, talk.source.sentence[pairs.source], talk.target.sentence[pairs.target], mass)
    cuts = searched.cuts()
    return evidence, talk.constraints.prune(connect(*cuts, np.zeros(len(cuts[0])), _SMALL_LINKS)), area


def widening(talk: TalkProfile, weights: Weights, margin: int = MARGIN) -> Draft:
    evidence, lattice, area = search(talk, *guide(talk), margin)
    draft = Draft.of(evidence, lattice, link_scores(weights[talk.network("rough")], evidence, lattice))
    (i, j), parts = draft.path, []
    lost = np.flatnonzero(np.convolve(draft.sure - _LOST, np.ones(6), "valid")[: max(len(i) - 6, 0)] < 0) + 3
    cramped = ints(np.union1d(area.touches(i, j), lost))
    for first, last in _stretches(cramped, 4 * margin, len(i) - 1) if margin < _WIDEST else ():
        above, below = (int(i[first]), int(j[first])), (int(i[last]), int(j[last]))
        if above[0] < below[0] and above[1] < below[1]:
            part = talk.take(ints(range(above[0], below[0])), ints(range(above[1], below[1])))
            part = replace(part, constraints=talk.constraints.within(above, below))
            parts.append((first, last, widening(part, weights, 2 * margin)))
    return draft.spliced(parts)


def _stretches(places: Ints, reach: int, last: int) -> list[tuple[int, int]]:
    groups = np.split(places, np.flatnonzero(np.diff(places) > 2 * reach) + 1)
    return [(max(int(group[0]) - reach, 0), min(int(group[-1]) + reach, last)) for group in groups if len(group)]


def _taught(talk: TalkProfile, draft: Draft) -> TalkProfile:
    assert talk.translations is not None
    learnt = translations.learnt(talk.translations, talk.source, talk.target, draft.spans, 0.5 + 0.5 * draft.sure)
    return replace(talk, translations=learnt)
