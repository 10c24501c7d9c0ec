"""The method `best`: whatever evidence is at hand, weighed into a probability."""

from functools import cached_property

import numpy as np
from scipy.special import expit

from hubalign.lexicon.arrays import Floats, Integers, blocks, pair_keys, top_columns
from hubalign.lexicon.corpus.parallel import ParallelRows
from hubalign.lexicon.evidence.comparable import ComparableEvidence
from hubalign.lexicon.evidence.embeddings import EmbeddingPair
from hubalign.lexicon.evidence.forms import FormEvidence
from hubalign.lexicon.evidence.rows import RowEvidence
from hubalign.lexicon.evidence.shared_space import SharedSpace
from hubalign.lexicon.networks import builtin_networks
from hubalign.lexicon.ranking import Ranking
from hubalign.lexicon.seeds import SeedLexicon
from hubalign.model import Progress, no_progress

# Words of aligned rows that are compared. The dictionary explains even one that occurs once; sound alone is not worth
# that time.
_MAX_WORDS_WITH_DICTIONARY, _MAX_WORDS_BY_SOUND = 50_000, 4000
_REMAP_SHARE = 0.05  # so many of the seeds must change before the shared space is mapped again


class Extractor:
    """Ranks translations by all the evidence in two corpora. Each step is kept until what it rests on changes."""

    def __init__(self, embeddings: EmbeddingPair, seed_lexicon: SeedLexicon, rows: ParallelRows | None = None) -> None:
        self.embeddings, self.corpora = embeddings, (embeddings[0].corpus, embeddings[1].corpus)
        self._seed_lexicon, self._rows = seed_lexicon, rows
        if rows is None:
            words = [side.context_words for side in embeddings]
        else:
            limit = _MAX_WORDS_WITH_DICTIONARY if seed_lexicon.use_dictionary else _MAX_WORDS_BY_SOUND
            words = [corpus.common_words(1, limit) for corpus in self.corpora]
        self._forms = FormEvidence(self.corpora, seed_lexicon, words)
        self.has_dictionary = seed_lexicon.has_dictionary(self.corpora)
        self._dictionary_pairs = seed_lexicon.dictionary_pairs(self.corpora, [side.terms for side in embeddings])
        self.given_pairs = seed_lexicon.given_pairs(self.corpora)
        self._row_evidence: RowEvidence | None = None
        self._comparable_evidence: ComparableEvidence | None = None
        self._map_space()

    @property
    def seeds(self) -> Integers:
        """The given pairs and the dictionary's."""
        return np.unique(np.vstack([self.given_pairs, self._dictionary_pairs]), axis=0)

    @cached_property
    def headwords(self) -> Integers:
        """The source words that the dictionary has, whether or not the text has their translations."""
        source = self.corpora[0]
        words = np.flatnonzero((source.sizes == 1) & (source.free_counts > 0)).tolist() if self.has_dictionary else []
        listed = [word for word in words if self._seed_lexicon.glosses(source.text(word), source.language)]
        return np.array(listed, np.intp)

    @property
    def comparable_evidence(self) -> ComparableEvidence:
        """What the two texts say, taken as not aligned."""
        if self._comparable_evidence is None:
            self._comparable_evidence = ComparableEvidence(self.space, self._forms)
        return self._comparable_evidence

    @property
    def row_evidence(self) -> RowEvidence:
        """What the rows say. The extractor must have been given some."""
        if self._row_evidence is None:
            assert self._rows is not None
            self._row_evidence = RowEvidence(self._forms, self.space, self._rows)
        return self._row_evidence

    def set_rows(self, rows: ParallelRows) -> None:
        """Replace the rows."""
        self._rows, self._row_evidence = rows, None

    def set_given_pairs(self, pairs: Integers) -> bool:
        """Replace the given pairs. They count in the rows at once; gives whether the space was mapped again too."""
        self.given_pairs = pairs
        self._forms.set_given_pairs(pairs)
        changed = np.setxor1d(pair_keys(*pairs.T), pair_keys(*self._mapped_by.T))
        if len(changed) > _REMAP_SHARE * len(self.space.seed_indices):
            self._map_space()
            return True
        if self._row_evidence is not None:
            self._row_evidence.relink()
        return False

    def rank(
        self, terms: Integers, depth: int, has_unaligned_text: bool = True, progress: Progress = no_progress
    ) -> Ranking:
        """The best candidates of each term. Without unaligned text, contexts only fill ranks that rows leave empty."""
        ranking = self._by_contexts(terms, depth, progress) if has_unaligned_text else self._by_cosine(terms, depth)
        return ranking if self._rows is None else self._merged_with_rows(ranking, depth)

    def _map_space(self) -> None:
        self._mapped_by = self.given_pairs
        self.space = SharedSpace(self.embeddings, self.seeds)
        self._row_evidence = self._comparable_evidence = None

    def _by_contexts(self, terms: Integers, depth: int, progress: Progress) -> Ranking:
        ranked_blocks, odds_blocks, done = [], [], 0
        progress("Comparing contexts", 0)
        for shortlist in self.comparable_evidence.shortlists(terms, depth):
            log_odds = builtin_networks()["contexts"].scores(shortlist.pairs.features)
            odds_blocks.append(log_odds.reshape(len(shortlist.terms), -1))
            ranked_blocks.append(shortlist.ranked)
            done += len(shortlist.terms)
            progress("Ranking the candidates", done / len(terms))
        ranked, log_odds = np.vstack(ranked_blocks), np.vstack(odds_blocks)
        scores = after_competition(ranked[:, : log_odds.shape[1]], log_odds)
        return Ranking.of(terms, ranked, _with_tail(scores, ranked.shape[1]), depth)

    def _by_cosine(self, terms: Integers, depth: int) -> Ranking:
        source, target = self.embeddings
        asked = self.space.vectors[0][source.index[terms]]
        candidates = self.space.vectors[1][target.index[target.candidates]]
        best = np.vstack([top_columns(asked[block] @ candidates.T, depth) for block in blocks(len(terms))])
        return Ranking(terms, target.candidates[best], _with_tail(np.zeros((len(best), 0)), best.shape[1]))

    def _merged_with_rows(self, by_contexts: Ranking, depth: int) -> Ranking:
        """Contexts speak for what the rows leave unexplained."""
        by_rows: dict[int, dict[int, float]] = {term: {} for term in by_contexts.terms.tolist()}
        for pairs in self.row_evidence.shortlists(by_contexts.terms):
            probabilities = builtin_networks()["rows"].probabilities(pairs.features).tolist()
            for term, candidate, score in zip(pairs.source.tolist(), pairs.target.tolist(), probabilities, strict=True):
                by_rows[term][candidate] = score
        targets, merged = np.full((len(by_rows), depth), -1), np.zeros((len(by_rows), depth))
        for index, scores in enumerate(by_rows.values()):
            unexplained = (1 - max(scores.values(), default=0)) ** 2
            further = zip(by_contexts.targets[index].tolist(), by_contexts.scores[index].tolist(), strict=True)
            for candidate, score in further:
                scores[candidate] = 1 - (1 - scores.get(candidate, 0)) * (1 - unexplained * score)
            best = sorted(scores, key=scores.__getitem__, reverse=True)[:depth]
            targets[index, : len(best)] = best
            merged[index, : len(best)] = [scores[candidate] for candidate in best]
        return Ranking(by_contexts.terms, targets, merged)


def after_competition(targets: Integers, log_odds: Floats) -> Floats:
    """The probabilities of terms' candidates, where a weak guess is weakened further if other terms want it too."""
    probabilities = expit(log_odds.astype(float))
    wanted_by_others = np.maximum(np.bincount(targets.ravel(), probabilities.ravel())[targets] - probabilities, 0)
    demand = np.log1p(min(10, 10_000 / len(log_odds)) * wanted_by_others)
    weakness = (1 - probabilities) ** 4
    # The usual demand goes unpunished, which keeps the scores calibrated.
    usual_demand = np.average(demand, weights=probabilities * weakness + 1e-12)
    scores: Floats = expit(log_odds - (demand - usual_demand) * weakness)
    return scores


def _with_tail(scores: Floats, width: int) -> Floats:
    """Scores for `width` candidates. Those too weak to be weighed keep their order, below all that were."""
    lowest = scores.min(axis=1, keepdims=True, initial=1e-4)
    return np.hstack([scores, lowest / np.arange(2, 2 + width - scores.shape[1])])
