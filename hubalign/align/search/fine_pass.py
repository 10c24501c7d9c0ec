"""The second pass, which weighs links of any size between the cuts that the first left open."""

from dataclasses import replace

import numpy as np

from hubalign.align.arrays import Floats, ints
from hubalign.align.features import clock, word_alignment
from hubalign.align.features.link_features import LinkEvidence
from hubalign.align.link_scores import link_scores
from hubalign.align.search import band
from hubalign.align.search.constraints import Constraints
from hubalign.align.search.draft import Draft
from hubalign.align.search.lattice import Lattice, allowances, connect, expected_moves
from hubalign.align.talk import Pass, TalkProfile
from hubalign.align.weights import Weights

_ANY_LINKS = allowances(10, 14, [99, 99, 99, 16, 14, 12, 10, 8, 7, 6, 5, 4, 3])
_FEW_WORDS = 0.5  # sure word pairs for each row, below which the rows' own times help to set the clock


def second_pass(talk: TalkProfile, first: Draft, timed: bool, weights: Weights) -> Pass:
    evidence, lattice = search(talk, first, timed)
    return decode(evidence, lattice, link_scores(weights[talk.network(stage(evidence))], evidence, lattice))


def stage(evidence: LinkEvidence) -> str:
    return "lexical" if evidence.clock is None else "timed"


def search(talk: TalkProfile, first: Draft, timed: bool) -> tuple[LinkEvidence, Lattice]:
    source, target, (i, j) = talk.source, talk.target, first.path
    assert talk.translations is not None
    area = band.around(i, j, 3)
    pairs = word_alignment.candidates(source, target, talk.translations, area)
    nearness = talk.nearness(pairs, *first.middles, 1.0)
    mass = word_alignment.masses(source, target, pairs, nearness)
    evidence, lattice = (
        talk.evidence(i, j),
        talk.constraints.prune(connect(first.open[0], first.open[1], first.doubt, _ANY_LINKS)),
    )
    if timed and (spoken := clock.filled(source)) and (heard := clock.filled(target)):
        said, rendered = spoken.of_items(source)[pairs.source], heard.of_items(target)[pairs.target]
        if turns := _turns(spoken, heard, first, lattice):
            evidence, lattice = replace(evidence, in_turns=True), turns.prune(lattice)
        elif fitted := _clock(spoken, heard, said[mass > 0.5], rendered[mass > 0.5], first):
            delay = fitted.target.of_items(target)[pairs.target] - said
            scale = np.where(delay < 0, 1.2, 1.8) * max(fitted.spread, 1)
            mass = word_alignment.masses(source, target, pairs, 2 * np.sqrt(nearness) * np.exp(-np.abs(delay) / scale))
            evidence = replace(evidence, clock=fitted)
    evidence = replace(evidence, partners=word_alignment.by_side(source, target, pairs, mass))
    return replace(evidence, style=_style(evidence, first)), lattice


def decode(evidence: LinkEvidence, lattice: Lattice, scores: Floats) -> Pass:
    """Choose the path with the fewest expected moves."""
    posteriors = lattice.posteriors(scores)
    likely = ints(np.union1d(np.flatnonzero(posteriors > 0.004), lattice.best_path(scores)))
    spans = lattice.spans(likely)
    gain = np.full(len(scores), -np.inf, dtype=np.float32)
    gain[likely] = -expected_moves(spans, spans, posteriors[likely])
    return Pass(evidence, lattice, posteriors, lattice.best_path(gain))


def _clock(spoken: clock.Times, heard: clock.Times, said: Floats, rendered: Floats, first: Draft) -> clock.Clock | None:
    if len(said) < _FEW_WORDS * len(first.sure) + 4:
        spans = first.spans
        a, b, c, d = spans[:, (spans[0] < spans[1]) & (spans[2] < spans[3])]
        said = np.concatenate([said, spoken.start[a], spoken.end[b - 1]])
        rendered = np.concatenate([rendered, heard.start[c], heard.end[d - 1]])
    return clock.fit(spoken, heard, said, rendered)


def _turns(spoken: clock.Times, heard: clock.Times, first: Draft, lattice: Lattice) -> Constraints | None:
    """In consecutive interpreting a row ends where the speaker goes on again, if the words bear that out."""
    cuts = clock.turns(spoken, heard)
    if not cuts:
        return None
    on_path = set(zip(*(at.tolist() for at in first.path), strict=True))
    if sum(cut in on_path for cut in cuts) < 0.4 * len(cuts):
        return None
    return Constraints(lattice.passable(cuts))


def _style(evidence: LinkEvidence, first: Draft) -> dict[str, float]:
    """How closely the whole follows its source, which tells a translation from an interpretation."""
    (i, j), (source, target) = first.path, evidence.sides
    both = (np.diff(i) > 0) & (np.diff(j) > 0)
    lengths = np.diff(source.edges[i])[both] * evidence.ratio, np.diff(target.edges[j])[both]
    gaps = np.abs(lengths[1] - lengths[0]) / np.sqrt(lengths[0] + lengths[1])
    single = (np.diff(i)[both] == 1) & (np.diff(j)[both] == 1)
    return {
        "gap": 8 * (gaps.sum() + 0.6) / (len(gaps) + 3),
        "one_to_one": 3 * (single.sum() + 2) / (len(single) + 3),
        "coverage": 4 * evidence.coverage,
    }
