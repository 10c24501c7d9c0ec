"""The method `best`: whatever evidence is at hand, weighed into a probability."""

from concurrent.futures import Executor
from functools import cached_property

import numpy as np
from scipy.special import expit

from hubalign.lexicon.arrays import HERE, Numbers, Values, blocks, top
from hubalign.lexicon.comparable import Comparable
from hubalign.lexicon.corpus import commonest
from hubalign.lexicon.forms import Forms
from hubalign.lexicon.known import Corpora, Known
from hubalign.lexicon.ranking import Ranking
from hubalign.lexicon.rows import Aligned, Rows
from hubalign.lexicon.scorer import scorers
from hubalign.lexicon.space import Space, Vectors
from hubalign.model import Progress, no_progress

Sides = tuple[Vectors, Vectors]
_MOST_LOOKED_UP, _MOST_SOUNDED = 50_000, 4000  # words
_GROWTH = 0.05  # the share of the seeds that must change before the space is turned again


def vectors(corpora: Corpora, wanted: tuple[Numbers, Numbers], executor: Executor = HERE, rough: bool = False) -> Sides:
    return Vectors(corpora[0], wanted[0], executor, rough), Vectors(corpora[1], wanted[1], executor, rough)


class Extractor:
    """Each step is kept until what it rests on changes."""

    def __init__(self, sides: Sides, known: Known, aligned: Aligned | None = None) -> None:
        self.sides, self.corpora = sides, (sides[0].corpus, sides[1].corpus)
        # In aligned rows the dictionary explains even a word that occurs once. Sound alone is not worth that time.
        most = _MOST_LOOKED_UP if known.builtin else _MOST_SOUNDED
        words = [commonest(s.corpus.counts * (s.corpus.sizes == 1), 1, most) if aligned else s.words for s in sides]
        self.forms = Forms(self.corpora, known, words)
        self._known = known
        self.has_dictionary = known.reads_dictionary(self.corpora)
        self._listed = known.listed(self.corpora, [side.terms for side in sides])
        self.given, self.aligned = known.given(self.corpora), aligned
        self._turn()

    @property
    def seeds(self) -> Numbers:
        return np.unique(np.vstack([self.given, self._listed]), axis=0)

    @cached_property
    def headwords(self) -> Numbers:
        """The source words that the dictionary has, whether or not the text has their translations."""
        source = self.corpora[0]
        words = np.flatnonzero((source.sizes == 1) & (source.frees > 0) & self.has_dictionary)
        listed = [word for word in words.tolist() if self._known.glosses(source.text(word), source.language)]
        return np.array(listed, np.intp)

    @cached_property
    def comparable(self) -> Comparable:
        return Comparable(self.space, self.forms)

    @cached_property
    def rows(self) -> Rows:
        assert self.aligned is not None
        return Rows(self.forms, self.space, self.aligned)

    def realign(self, aligned: Aligned) -> None:
        self.aligned = aligned
        vars(self).pop("rows", None)

    def learn(self, given: Numbers) -> bool:
        """Replace the given pairs. They count in the rows at once; gives whether the space was turned for them too."""
        self.given = given
        self.forms.learn(given)
        changed = {*map(tuple, given.tolist())} ^ {*map(tuple, self._turned_by.tolist())}
        if len(changed) > _GROWTH * len(self.space.seeds):
            self._turn()
            return True
        if "rows" in vars(self):
            self.rows.relink()
        return False

    def rank(self, terms: Numbers, depth: int, unaligned: bool = True, progress: Progress = no_progress) -> Ranking:
        """Without `unaligned` text, contexts only fill the places that the rows leave empty."""
        ranking = self._by_contexts(terms, depth, progress) if unaligned else self._by_cosine(terms, depth)
        return self._with_rows(ranking, depth) if self.aligned else ranking

    def _turn(self) -> None:
        self._turned_by = self.given
        self.space = Space(*self.sides, self.seeds)
        for step in ("rows", "comparable"):
            vars(self).pop(step, None)

    def _by_contexts(self, terms: Numbers, depth: int, progress: Progress) -> Ranking:
        parts = []
        progress("Comparing contexts", 0)
        for asked, targets, features in self.comparable.shortlists(terms, depth):
            parts.append(Ranking(asked, targets, scorers()["contexts"].scores(features).reshape(len(asked), -1)))
            progress("Ranking the candidates", sum(len(part.terms) for part in parts) / len(terms))
        _, targets, odds = Ranking.joined(parts)
        scores = _contested(targets[:, : odds.shape[1]], odds)
        return Ranking.of(terms, targets, _with_tail(scores, targets.shape[1]), depth)

    def _by_cosine(self, terms: Numbers, depth: int) -> Ranking:
        source, target = self.sides
        ours, theirs = self.space.shared[0][source.place[terms]], self.space.shared[1][target.place[target.candidates]]
        best = np.vstack([top(ours[block] @ theirs.T, depth) for block in blocks(len(terms))])
        return Ranking(terms, target.candidates[best], _with_tail(np.zeros((len(best), 0)), best.shape[1]))

    def _with_rows(self, ranking: Ranking, depth: int) -> Ranking:
        """Contexts speak for what the rows leave unexplained. A place that nothing fills has the candidate -1."""
        found: dict[int, dict[int, float]] = {term: {} for term in ranking.terms.tolist()}
        for one, two, features in self.rows.shortlists(ranking.terms):
            scores = scorers()["rows"].probabilities(features).tolist()
            for term, candidate, score in zip(one.tolist(), two.tolist(), scores, strict=True):
                found[term][candidate] = score
        targets, merged = np.full((len(found), depth), -1), np.zeros((len(found), depth))
        for k, met in enumerate(found.values()):
            left = (1 - max(met.values(), default=0)) ** 2
            for candidate, score in zip(ranking.targets[k].tolist(), ranking.scores[k].tolist(), strict=True):
                met[candidate] = 1 - (1 - met.get(candidate, 0)) * (1 - left * score)
            best = sorted(met, key=met.__getitem__, reverse=True)[:depth]
            targets[k, : len(best)], merged[k, : len(best)] = best, [met[each] for each in best]
        return Ranking(ranking.terms, targets, merged)


def _contested(targets: Numbers, odds: Values) -> Values:
    """The words that are asked together compete: a weak guess is weakened further if others want its candidate."""
    chances = expit(odds.astype(float))
    wanted = np.maximum(np.bincount(targets.ravel(), chances.ravel())[targets] - chances, 0)
    weak, demand = (1 - chances) ** 4, np.log1p(min(10, 10_000 / len(odds)) * wanted)
    usual = np.average(demand, weights=chances * weak + 1e-12)  # is left unpunished, which keeps the scores calibrated
    scores: Values = expit(odds - (demand - usual) * weak)
    return scores


def _with_tail(scores: Values, width: int) -> Values:
    """Candidates too weak to be weighed keep their order, below all that were."""
    least = scores.min(axis=1, keepdims=True, initial=1e-4)
    return np.hstack([scores, least / np.arange(2, 2 + width - scores.shape[1])])
