"""The two passes. A rough one searches a wide band with small links; a fine one weighs all that it left open."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from hubalign.align import band, clock, partners, translations
from hubalign.align.arrays import Floats, Ints, ints
from hubalign.align.constraints import FREE, Constraints
from hubalign.align.features import Evidence
from hubalign.align.lattice import Lattice, connect, expected_moves
from hubalign.align.network import Network
from hubalign.align.profile import Profile, profile
from hubalign.align.translations import Translations
from hubalign.model import Bitext, Link, WordPair

_MARGINS = (4, 8, 16, 32)  # sentences on each side of the path; the band widens where the best path meets its edge


def _allowance(sources: int, targets: int, by_size: Sequence[float]) -> Floats:
    a, b = np.ogrid[: sources + 1, : targets + 1]
    table: Floats = np.take(by_size, a + b - 1, mode="clip").astype(float)
    table[0, 0] = table[0, 2:] = table[2:, 0] = -1  # each omitted or added sentence has a row of its own
    return table


_SMALL_LINKS = _allowance(4, 4, [0, 0, 0, 0, 0, -1])
_ANY_LINKS = _allowance(8, 14, [99, 99, 99, 16, 14, 12, 10, 8, 7, 6, 5, 4, 3])
_MOST_DOUBT = 9.0  # a cut is left out of the fine pass if the rough one gives it less than e to the minus this


@dataclass(frozen=True)
class Talk:
    source: Profile
    target: Profile
    translations: Translations | None
    constraints: Constraints = FREE

    @classmethod
    def of(
        cls,
        bitext: Bitext,
        glossary: Sequence[WordPair] = (),
        read_words: bool = True,
        constraints: Constraints = FREE,
    ) -> "Talk":
        source = profile(bitext.source, bitext.target.language, glossary, read_words)
        target = profile(bitext.target, bitext.source.language, glossary, read_words)
        return cls(source, target, translations.from_meanings(source, target) if read_words else None, constraints)


@dataclass(frozen=True)
class Pass:
    evidence: Evidence
    lattice: Lattice
    posteriors: Floats
    path: Ints

    @property
    def cuts(self) -> tuple[Ints, Ints]:
        on_path = np.concatenate([[0], self.lattice.lower[self.path]])
        return self.lattice.i[on_path], self.lattice.j[on_path]

    def links(self, source: int = 0, target: int = 0) -> list[Link]:
        """The path's rows, with sentences numbered from those given."""
        spans = (self.lattice.spans(self.path).T + np.repeat([source, target], 2)).tolist()
        sure = self.posteriors[self.path].clip(0, 1).tolist()
        return [Link(range(a, b), range(c, d), False, round(p, 3)) for (a, b, c, d), p in zip(spans, sure, strict=True)]


def rough_search(talk: Talk, i: Floats, j: Floats, margin: Ints) -> tuple[Evidence, Lattice, band.Band]:
    area = band.around(i, j, margin)
    cuts = talk.constraints.clip(area).cuts()
    evidence = Evidence((talk.source, talk.target), _ratio(talk, i, j))
    if talk.translations is not None:
        pairs = partners.candidates(talk.source, talk.target, talk.translations, area)
        mass = partners.masses(talk.source, talk.target, pairs, _nearness(talk, pairs, i, j, 2.0))
        evidence = replace(evidence, partners=partners.by_side(talk.source, talk.target, pairs, mass))
    return evidence, talk.constraints.prune(connect(*cuts, np.zeros(len(cuts[0])), _SMALL_LINKS)), area


def first_guide(talk: Talk) -> tuple[Floats, Floats]:
    if talk.translations is not None:
        return talk.constraints.steer(*band.guide(talk.source, talk.target, talk.translations))
    return talk.constraints.steer(np.array([0.0, len(talk.source)]), np.array([0.0, len(talk.target)]))


def rough(talk: Talk, network: Network, guide: tuple[Floats, Floats] | None = None) -> Pass:
    i, j = guide or first_guide(talk)
    margin = np.full(len(talk.source) + 1, _MARGINS[0], dtype=np.int32)
    for wider in (*_MARGINS[1:], 0):
        evidence, lattice, area = rough_search(talk, i, j, margin)
        scores = network.scores(evidence, lattice)
        found = Pass(evidence, lattice, lattice.posteriors(scores), lattice.best_path(scores))
        touched = area.touches(*found.cuts)
        if not len(touched) or not wider:
            break
        margin[np.clip(np.add.outer(touched, np.arange(-wider, wider + 1)), 0, len(talk.source))] = wider
    return found


def taught(talk: Talk, first: Pass) -> Talk:
    assert talk.translations is not None
    spans, belief = first.lattice.spans(first.path), 0.5 + 0.5 * first.posteriors[first.path]
    return replace(talk, translations=translations.learnt(talk.translations, talk.source, talk.target, spans, belief))


def fine_search(talk: Talk, first: Pass, timed: bool) -> tuple[Evidence, Lattice]:
    source, target = talk.source, talk.target
    assert talk.translations is not None
    i, j = first.cuts
    doubt = -np.log(np.clip(first.lattice.cut_posteriors(first.posteriors), 1e-30, 1))
    doubt[first.lattice.lower[first.path]] = np.minimum(doubt[first.lattice.lower[first.path]], 1)
    kept = doubt <= _MOST_DOUBT
    lattice = talk.constraints.prune(connect(first.lattice.i[kept], first.lattice.j[kept], doubt[kept], _ANY_LINKS))

    area = band.around(i, j, np.full(len(source) + 1, 3, dtype=np.int32))
    pairs = partners.candidates(source, target, talk.translations, area)
    middles = _middles(i, j)
    nearness = _nearness(talk, pairs, *middles, 1.0)
    mass = partners.masses(source, target, pairs, nearness)
    times = (clock.filled(source), clock.filled(target)) if timed else (None, None)
    fitted = None
    if times[0] is not None and times[1] is not None:
        said, rendered = times[0].of_items(source)[pairs.source], times[1].of_items(target)[pairs.target]
        fitted = clock.fit(times[0], times[1], said[mass > 0.5], rendered[mass > 0.5])
        if fitted is not None:
            delay = fitted.target.of_items(target)[pairs.target] - said
            scale = np.where(delay < 0, 1.2, 1.8) * max(fitted.spread, 1)
            mass = partners.masses(source, target, pairs, 2 * np.sqrt(nearness) * np.exp(-np.abs(delay) / scale))
    ratio = _ratio(talk, i, j)
    both = (np.diff(i) > 0) & (np.diff(j) > 0)
    lengths = np.diff(source.edges[i])[both] * ratio, np.diff(target.edges[j])[both]
    gaps = np.abs(lengths[1] - lengths[0]) / np.sqrt(lengths[0] + lengths[1])
    style = ((gaps.sum() + 0.6) / (len(gaps) + 3) * 5,)
    return Evidence((source, target), ratio, partners.by_side(source, target, pairs, mass), fitted, style), lattice


def decode(evidence: Evidence, lattice: Lattice, scores: Floats) -> Pass:
    """Choose the path with the fewest expected moves."""
    posteriors = lattice.posteriors(scores)
    likely = ints(np.union1d(np.flatnonzero(posteriors > 0.004), lattice.best_path(scores)))
    spans = lattice.spans(likely)
    gain = np.full(len(scores), -np.inf, dtype=np.float32)
    gain[likely] = -expected_moves(spans, spans, posteriors[likely])
    return Pass(evidence, lattice, posteriors, lattice.best_path(gain))


def _middles(i: Ints, j: Ints) -> tuple[Floats, Floats]:
    return np.concatenate([[0], (i[1:] + i[:-1]) / 2, i[-1:]]), np.concatenate([[0], (j[1:] + j[:-1]) / 2, j[-1:]])


def _lengths(talk: Talk, i: Floats | Ints, j: Floats | Ints) -> tuple[Floats, Floats]:
    """The length of each side's text above some cuts."""
    source, target = (np.interp(at, np.arange(len(s) + 1), s.edges) for at, s in ((i, talk.source), (j, talk.target)))
    return source, target


def _ratio(talk: Talk, i: Floats | Ints, j: Floats | Ints) -> float:
    """Measured over short stretches, so that a long omission does not skew it."""
    source, target = _lengths(talk, i, j)
    step = min(6, len(i) - 1)
    return float(np.median((target[step:] - target[:-step] + 1e-3) / (source[step:] - source[:-step] + 1e-3)))


def _nearness(talk: Talk, pairs: partners.Candidates, i: Floats, j: Floats, scale: float) -> Floats:
    """How near each pair of items lies to a path, where `scale` is in mean sentences."""
    source, target = _lengths(talk, i, j)
    x, y = talk.source.position, talk.target.position
    distance = np.abs(np.interp(x, source, target)[pairs.source] - y[pairs.target])
    distance += np.abs(np.interp(y, target, source)[pairs.target] - x[pairs.source])
    return np.exp(-distance / (2 * scale))
