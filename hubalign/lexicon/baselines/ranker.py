"""Ranking by the hub paper's methods, in which a word is a vector with a dimension for each seed pair.

Candidates' vectors are never held whole. They come a few seed words at a time, and only sums over them are kept.
"""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from hubalign.lexicon.arrays import Floats, Integers, blocks, sparse, sparse_times_dense, unit
from hubalign.lexicon.baselines.context_vectors import MAX_NEIGHBOURS, ContextVectors
from hubalign.lexicon.hubness import mean_of_nearest
from hubalign.lexicon.ranking import MAP_DEPTH, Ranking


class PropagationSetting(NamedTuple):
    """The parameters of label propagation, which the paper calls m and t."""

    neighbours: int
    rounds: int


NEIGHBOUR_CHOICES, ROUND_CHOICES = (50, 100, 200, MAX_NEIGHBOURS), (1, 5, 10)
_UNTUNED = PropagationSetting(neighbours=100, rounds=5)
_MAX_SEEDS = 10_000  # the commonest are kept, which bounds memory
_CSLS_SOURCE_WORDS = 2000  # the commonest, among which CSLS looks for a candidate's nearest
_TERMS_AT_ONCE, _SEEDS_AT_ONCE = 2048, 512


class _DotProducts:
    """The dot products of some source vectors with every candidate's, summed up a block of seed words at a time."""

    def __init__(self, source_vectors: Floats, candidate_count: int, pair_counts: Integers) -> None:
        """`source_vectors` has a column for each target seed word, and `pair_counts` the number of its pairs."""
        self._source_vectors, self._pair_counts = source_vectors, pair_counts.astype(np.float32)
        self.products = np.zeros((len(source_vectors), candidate_count), np.float32)
        self.squared_lengths = np.zeros(candidate_count, np.float32)

    def add(self, seed_block: slice, candidate_columns: Floats) -> None:
        for rows in blocks(len(self.products), _SEEDS_AT_ONCE):
            self.products[rows] += self._source_vectors[rows, seed_block] @ candidate_columns.T
        self.squared_lengths += (candidate_columns * candidate_columns) @ self._pair_counts[seed_block]

    def cosines(self, rows: slice | int) -> Floats:
        """For source vectors of unit length."""
        cosines: Floats = self.products[rows] / np.sqrt(np.maximum(self.squared_lengths, 1e-24))
        return cosines


class BaselineRanker:
    """Ranks the target's common nouns for source terms, given seed pairs."""

    def __init__(self, source: ContextVectors, target: ContextVectors, seeds: Integers) -> None:
        self._source, self._target = source, target
        rarer_count = np.minimum(source.corpus.counts[seeds[:, 0]], target.corpus.counts[seeds[:, 1]])
        self._seeds = seeds[np.sort(np.argsort(-rarer_count, kind="stable")[:_MAX_SEEDS])]
        # Each side's distinct seed words, and for each pair its word among them.
        self._source_words, self._source_word_of_pair = np.unique(self._seeds[:, 0], return_inverse=True)
        self._target_words, self._target_word_of_pair = np.unique(self._seeds[:, 1], return_inverse=True)

    def rank(self, terms: Integers, depth: int, method: str, development: Integers) -> Ranking:
        """The `depth` best candidates of each term. The `development` pairs, if any, tune the method."""
        term_blocks = [terms[block] for block in blocks(len(terms), _TERMS_AT_ONCE)]
        if method == "lp":
            neighbours, rounds = self.best_setting(development) if len(development) else _UNTUNED
            parts = [self.by_propagation(block, depth, neighbours, [rounds])[rounds] for block in term_blocks]
        else:
            parts = [self.by_cosine(block, depth, [method], development[:, 0])[method] for block in term_blocks]
        return Ranking.joined(parts)

    def by_cosine(
        self, terms: Integers, depth: int, methods: Sequence[str], centroid_words: Integers
    ) -> dict[str, Ranking]:
        """A ranking for each of the methods `cos`, `centering`, `unscaled` and `csls`, from one pass over the seeds.

        With no `centroid_words`, the centroid is that of all the source's common nouns.
        """
        source, target = self._source, self._target
        vectors = self._seed_cosines(terms)
        centroid, raw_centroid = self._centroids(
            np.unique(centroid_words) if len(centroid_words) else source.candidates
        )
        common = self._seed_cosines(source.candidates[: _CSLS_SOURCE_WORDS if "csls" in methods else 0])
        sums = self._empty_sums(np.vstack([unit(vectors), unit(common), centroid, raw_centroid]))
        term_rows, common_rows, centroid_row, raw_centroid_row = slice(len(terms)), slice(len(terms), -2), -2, -1
        for block in self._target_seed_blocks():
            sums.add(block, target.cosines(target.candidates, self._target_words[block]))
        rankings = {}
        for method in methods:
            scores = sums.cosines(term_rows)
            if method == "centering":
                unit_lengths = np.sign(sums.squared_lengths)
                scores = _centered_cosines(unit(vectors), centroid, scores, sums.cosines(centroid_row), unit_lengths)
            elif method == "unscaled":
                products = sums.products[term_rows] * np.linalg.norm(vectors, axis=1, keepdims=True)
                with_centroid = sums.products[raw_centroid_row]
                scores = _centered_cosines(vectors, raw_centroid, products, with_centroid, sums.squared_lengths)
            elif method == "csls":
                scores = 2 * scores - mean_of_nearest(sums.cosines(common_rows).T) - mean_of_nearest(scores)[:, None]
            rankings[method] = Ranking.of(terms, target.candidates, scores, depth)
        return rankings

    def by_propagation(self, terms: Integers, depth: int, neighbours: int, rounds: Sequence[int]) -> dict[int, Ranking]:
        """A ranking by label propagation, after Tamura, Watanabe and Sumita, for each rising number of rounds."""
        source, target = self._source, self._target
        source_labels = np.empty((len(rounds), len(terms), len(self._source_words)), np.float32)
        for block in blocks(len(self._source_words), _SEEDS_AT_ONCE):
            stages = source.propagate(self._seeds[:, 0], self._source_words[block], neighbours, rounds)
            for stage, labels in enumerate(stages):
                source_labels[stage, :, block] = labels[source.index[terms]]
        sums = [self._empty_sums(unit(labels[:, self._source_word_of_pair])) for labels in source_labels]
        for block in self._target_seed_blocks():
            stages = target.propagate(self._seeds[:, 1], self._target_words[block], neighbours, rounds)
            for stage, labels in enumerate(stages):
                sums[stage].add(block, labels[: len(target.candidates)])
        return {
            count: Ranking.of(terms, target.candidates, stage_sums.cosines(slice(None)), depth)
            for count, stage_sums in zip(rounds, sums, strict=True)
        }

    def best_setting(self, development: Integers) -> PropagationSetting:
        """The setting of label propagation that gives these pairs the highest MAP."""
        setting, _ = self.tuned_propagation(np.unique(development[:, 0])[:_TERMS_AT_ONCE], development)
        return setting

    def tuned_propagation(self, terms: Integers, development: Integers) -> tuple[PropagationSetting, Ranking]:
        """The best setting, and its ranking for some terms, which must include the development words."""
        tried = (
            (PropagationSetting(neighbours, rounds), ranking)
            for neighbours in NEIGHBOUR_CHOICES
            for rounds, ranking in self.by_propagation(terms, MAP_DEPTH, neighbours, ROUND_CHOICES).items()
        )
        return max(tried, key=lambda trial: trial[1].mean_average_precision(development))

    def _seed_cosines(self, terms: Integers) -> Floats:
        """Source terms by seed pairs."""
        return self._source.cosines(terms, self._source_words)[:, self._source_word_of_pair]

    def _centroids(self, terms: Integers) -> Floats:
        """That of the vectors at unit length, and that of the vectors as they are."""
        totals = np.zeros((2, len(self._seeds)), np.float32)
        for block in blocks(len(terms), _TERMS_AT_ONCE):
            vectors = self._seed_cosines(terms[block])
            totals += np.array([unit(vectors).sum(axis=0), vectors.sum(axis=0)])
        return totals / np.float32(max(len(terms), 1))

    def _target_seed_blocks(self) -> Iterator[slice]:
        return blocks(len(self._target_words), _SEEDS_AT_ONCE)

    def _empty_sums(self, source_vectors: Floats) -> _DotProducts:
        """Pairs that share their target word have equal columns on that side, so the source's are added up first."""
        pair_count = len(self._seeds)
        pairs_by_word = sparse(self._target_word_of_pair, np.arange(pair_count), (len(self._target_words), pair_count))
        by_target_word = sparse_times_dense(pairs_by_word, source_vectors.T).T
        return _DotProducts(by_target_word, len(self._target.candidates), np.bincount(self._target_word_of_pair))


def _centered_cosines(
    vectors: Floats, centroid: Floats, products: Floats, with_centroid: Floats, squared_lengths: Floats
) -> Floats:
    """The cosine of x - c and y - c, from x, c, x·y, c·y and y·y. A word that is like no seed is like nothing."""
    moved = vectors - centroid
    lengths = np.sqrt(np.maximum(squared_lengths - 2 * with_centroid + centroid @ centroid, 1e-12))
    cosines: Floats = (products - with_centroid - (moved @ centroid)[:, None]) / lengths
    cosines /= np.maximum(np.linalg.norm(moved, axis=1, keepdims=True), 1e-6)
    cosines[:, squared_lengths == 0] = -1
    return np.clip(cosines, -1, 1)
