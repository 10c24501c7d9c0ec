"""The steps of linking the words of one text."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hubalign.model import Progress, no_progress
from hubalign.network import Floats, Network
from hubalign.words import results
from hubalign.words.arrays import logistic
from hubalign.words.context_features import CandidatePairs, Shortlist
from hubalign.words.counts import LinkStatistics, PairCounts, StemPairs
from hubalign.words.decisions import Decisions, TermVotes
from hubalign.words.free_words import ScoredPairs, crossing_features, crossing_grids, free_runs
from hubalign.words.grid import WordGrid
from hubalign.words.knowledge import PairKnowledge, builtin_knowledge
from hubalign.words.lexical_features import LexicalEvidence, NamedFeatures
from hubalign.words.links import RELIABLE, UnansweredStretch, WordAlignment
from hubalign.words.parallel_words import ParallelWords
from hubalign.words.weights import Sources, WordWeights

_LIKELY = 0.5
_LEAST_STRETCH = 0.85
_UNSEEN_LANGUAGES = 1.0  # log odds; the networks were fitted on other languages, and without their function words
_DOING = "Linking words"


class FirstOpinion(NamedTuple):
    """What is kept of a grid until the whole text has been counted."""

    shortlist: Shortlist
    log_odds: Floats


class ScoredText(NamedTuple):
    """The pairs within rows that have any chance, and the counts that they were scored with."""

    pairs: ScoredPairs
    met: PairCounts


class TextLinker:
    """Scores the pairs of words of some talks in one pair of languages."""

    def __init__(
        self,
        text: ParallelWords,
        sources: Sources,
        weights: WordWeights,
        votes: TermVotes,
        knowledge: PairKnowledge | None = None,
    ) -> None:
        """`knowledge` takes the place of the built-in one."""
        self.text, self.sources, self.weights = text, sources, weights
        if sources is not Sources.NONE:
            knowledge = knowledge or builtin_knowledge(*text.languages)
        self.evidence = LexicalEvidence(text, knowledge, sources is Sources.DICTIONARY)
        self._decisions = Decisions(text, votes, whole_terms=sources is Sources.NONE)

    def meetings(self, least: float = 1.5) -> PairCounts:
        """The counts of `LinkStatistics.met`. By default without single meetings, which teach no other row."""
        grids = (grid for grid, _ in self.text.blocks())
        return PairCounts.total(StemPairs(grid, grid.slots).meetings() for grid in grids).above(least)

    def learn(self, met: PairCounts, progress: Progress = no_progress) -> tuple[LinkStatistics, list[FirstOpinion]]:
        """Count how often words are linked, by the opinion that each row gives alone."""
        opinions = []

        def counts() -> Iterator[PairCounts]:
            for grid, pieces in self.text.blocks():
                progress(_DOING, 0.1 + 0.6 * pieces.start / len(self.text.piece_row))
                candidates, opinion = self._first_opinion(grid, met)
                opinions.append(opinion)
                yield candidates.stems.links(logistic(opinion.log_odds))

        return LinkStatistics(met, PairCounts.total(counts()).above(0.02)), opinions

    def learn_and_score(self, progress: Progress = no_progress) -> tuple[LinkStatistics, ScoredText]:
        """What the text teaches, and its pairs as scored with that."""
        statistics, opinions = self.learn(self.meetings(), progress)
        parts = []
        for (grid, pieces), opinion in zip(self.text.blocks(), opinions, strict=True):
            progress(_DOING, 0.7 + 0.3 * pieces.start / len(self.text.piece_row))
            candidates = CandidatePairs(self.text, grid, opinion.shortlist)
            parts.append(self._final_opinion(candidates, opinion.log_odds, statistics))
        return statistics, ScoredText(ScoredPairs.joined(parts), statistics.met)

    def score(self, statistics: LinkStatistics) -> ScoredText:
        """The pairs as scored with what was learnt before."""
        parts = []
        for grid, _ in self.text.blocks():
            candidates, opinion = self._first_opinion(grid, statistics.met)
            parts.append(self._final_opinion(candidates, opinion.log_odds, statistics))
        return ScoredText(ScoredPairs.joined(parts), statistics.met)

    def crossing_candidates(self, scored: ScoredText) -> Iterator[tuple[ScoredPairs, NamedFeatures]]:
        """Free words of neighbouring rows that are alike, with the features that the crossing network reads."""
        linked = self._decisions.as_linked(scored.pairs.strongest(self.text))
        for crossing in crossing_grids(self.text, linked):
            log_odds = self._lexical_odds(crossing.grid, self.evidence.features(crossing.grid, scored.met))
            pairs, features = crossing_features(crossing, log_odds, linked)
            first, second = crossing.grid.words(pairs)
            yield ScoredPairs(first, second, logistic(log_odds[pairs])), features

    def alignments(self, scored: ScoredText) -> list[WordAlignment]:
        """For each talk, what is worth showing. The links that people have made are not among it."""
        found = [WordAlignment([], []) for _ in self.text.talks]
        pairs = scored.pairs
        shown = pairs.only(pairs.probability >= (RELIABLE if self.sources is Sources.NONE else _LIKELY))
        if self.sources is Sources.DICTIONARY and self.weights.crossing and self.weights.stretch:
            crossing = self._crossing(scored, self.weights.crossing)
            shown = ScoredPairs.joined([shown, crossing.only(crossing.probability >= RELIABLE)])
            for talk, stretch in self._stretches(ScoredPairs.joined([pairs, crossing]), self.weights.stretch):
                found[talk].stretches.append(stretch)
        proposed = shown.only(~self._decisions.is_taken((shown.first, shown.second)))
        for talk, link in results.word_links(self.text, proposed):
            found[talk].links.append(link)
        return found

    def _lexical_odds(self, grid: WordGrid, features: NamedFeatures) -> Floats:
        return self._decisions.sway(grid, self.weights.links[self.sources].lexical.scores(features))

    def _first_opinion(self, grid: WordGrid, met: PairCounts) -> tuple[CandidatePairs, FirstOpinion]:
        features = self.evidence.features(grid, met)
        shortlist = Shortlist.of(grid, self._decisions.vouched(grid, features), self._lexical_odds(grid, features))
        candidates = CandidatePairs(self.text, grid, shortlist)
        log_odds = self.weights.links[self.sources].context.scores(candidates.features(shortlist.log_odds))
        return candidates, FirstOpinion(shortlist, self._decisions.enforce(candidates.words, log_odds))

    def _final_opinion(self, candidates: CandidatePairs, log_odds: Floats, statistics: LinkStatistics) -> ScoredPairs:
        features = candidates.features(log_odds) | candidates.taught(statistics, logistic(log_odds))
        final = self.weights.links[self.sources].final.scores(features)
        if self.sources is Sources.NONE:
            final -= _UNSEEN_LANGUAGES
        pairs = ScoredPairs(
            *candidates.words, logistic(self._decisions.uphold(candidates.words, final, candidates.repeated))
        )
        return pairs.only(pairs.probability > 0.01)

    def _crossing(self, scored: ScoredText, network: Network) -> ScoredPairs:
        parts = self.crossing_candidates(scored)
        return ScoredPairs.joined([pairs._replace(probability=network.probabilities(each)) for pairs, each in parts])

    def _stretches(self, pairs: ScoredPairs, network: Network) -> Iterator[tuple[int, UnansweredStretch]]:
        linked = self._decisions.as_linked(pairs.strongest(self.text))
        for side in (0, 1):
            runs = free_runs(self.text, side, pairs, linked)
            probability = network.probabilities(runs.features)
            kept = np.flatnonzero(probability >= _LEAST_STRETCH)
            yield from results.stretches(self.text, side, runs.start[kept], runs.stop[kept], probability[kept])
