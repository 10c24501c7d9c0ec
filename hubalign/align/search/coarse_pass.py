"""The first pass, which searches a wide band with small links."""

from dataclasses import replace

import numpy as np

from hubalign.align.arrays import Floats, Ints, ints
from hubalign.align.features import translations, word_alignment
from hubalign.align.features.link_features import LinkEvidence
from hubalign.align.link_scores import link_scores
from hubalign.align.search import band
from hubalign.align.search.band import Band
from hubalign.align.search.constraints import FREE
from hubalign.align.search.draft import Draft, DraftPatch
from hubalign.align.search.lattice import Lattice, connect, surprisal_limits
from hubalign.align.talk_profile import TalkProfile
from hubalign.align.weights import Weights

STAGE = "coarse"
_MARGIN = 4  # sentences on each side of the guide
_WIDEST = 32  # the margin doubles up to this, wherever the best path meets the band's edge or is lost
_LOST_ROWS, _LOST_CONFIDENCE = 6, 0.25  # the path is lost where so many rows running have less, on average
_SMALL_LINKS = surprisal_limits(4, 4, [0, 0, 0, 0, 0, -1])  # of up to five sentences
_FEW_PARTNERS = 0.12  # of the words: below this there is in effect no dictionary, so the talk must teach one


def run(talk: TalkProfile, weights: Weights) -> tuple[TalkProfile, Draft]:
    """The talk with the word pairs that this pass finds in it, and the draft of its rows."""
    draft = make_draft(talk, weights)
    if talk.translations is None:
        return talk, draft
    if draft.coverage < _FEW_PARTNERS:
        draft = make_draft(_with_learnt_pairs(talk, draft), weights)
    return _with_learnt_pairs(talk, draft), draft


def search(talk: TalkProfile, margin: int = _MARGIN) -> tuple[LinkEvidence, Lattice, Band]:
    """The evidence and the lattice for this pass, and the band around the guide in which they lie."""
    i, j = _guide(talk)
    area = band.around(i, j, margin)
    evidence, searched = talk.evidence(i, j), talk.constraints.clip(area)
    if talk.translations is not None:
        source, target = talk.source, talk.target
        pairs = word_alignment.candidates(source, target, talk.translations, area)
        mass = word_alignment.masses(source, target, pairs, talk.nearness(pairs, i, j, margin / 2))
        evidence = replace(evidence, partners=word_alignment.by_side(source, target, pairs, mass))
        if talk.constraints == FREE:
            searched = band.narrowed(area, source.sentence[pairs.source], target.sentence[pairs.target], mass)
    cut_i, cut_j = searched.cuts()
    lattice = connect(cut_i, cut_j, np.zeros(len(cut_i)), _SMALL_LINKS)
    return evidence, talk.constraints.prune(lattice), area


def make_draft(talk: TalkProfile, weights: Weights, margin: int = _MARGIN) -> Draft:
    """Search the band, and then a wider one wherever it proves too narrow."""
    evidence, lattice, area = search(talk, margin)
    draft = Draft.of(evidence, lattice, link_scores(weights[talk.network_name(STAGE)], evidence, lattice))
    if margin >= _WIDEST:
        return draft
    cramped = ints(np.union1d(area.touches(*draft.path), _lost_rows(draft)))
    patches = []
    for rows in _stretches(cramped, 4 * margin, draft.rows):
        above, below = draft.cut_above(rows.start), draft.cut_above(rows.stop)
        sources, targets = range(above[0], below[0]), range(above[1], below[1])
        if sources and targets:
            part = replace(talk.take(ints(sources), ints(targets)), constraints=talk.constraints.within(above, below))
            patches.append(DraftPatch(rows, make_draft(part, weights, 2 * margin)))
    return draft.patched(patches)


def _guide(talk: TalkProfile) -> tuple[Floats, Floats]:
    if talk.translations is not None:
        return talk.constraints.steer(*band.guide(talk.source, talk.target, talk.translations))
    return talk.constraints.steer(np.array([0.0, len(talk.source)]), np.array([0.0, len(talk.target)]))


def _lost_rows(draft: Draft) -> Ints:
    if draft.rows < _LOST_ROWS:
        return ints([])
    surplus = np.convolve(draft.confidence - _LOST_CONFIDENCE, np.ones(_LOST_ROWS), "valid")
    return ints(np.flatnonzero(surplus < 0) + _LOST_ROWS // 2)


def _stretches(places: Ints, reach: int, rows: int) -> list[range]:
    """The runs of rows that lie within reach of any of the places."""
    groups = np.split(places, np.flatnonzero(np.diff(places) > 2 * reach) + 1)
    return [range(max(int(group[0]) - reach, 0), min(int(group[-1]) + reach, rows)) for group in groups if len(group)]


def _with_learnt_pairs(talk: TalkProfile, draft: Draft) -> TalkProfile:
    assert talk.translations is not None
    belief = 0.5 + 0.5 * draft.confidence
    learnt = translations.learnt(talk.translations, talk.source, talk.target, draft.spans, belief)
    return replace(talk, translations=learnt)
