"""One vector space for both languages, into which the seeds map each one's embeddings."""

import numpy as np
from scipy import linalg

from hubalign.lexicon.arrays import Floats, Integers, blocks, unit
from hubalign.lexicon.evidence.embeddings import EmbeddingPair, TermEmbeddings
from hubalign.lexicon.hubness import csls_penalty, mean_of_nearest

_SELF_LEARNING_ROUNDS = 2
_MAX_ANCHORS = 6000  # the commonest words, among which more seeds are sought


class SharedSpace:
    """Both languages' embeddings, mapped so that translations lie near each other."""

    def __init__(self, embeddings: EmbeddingPair, seeds: Integers) -> None:
        self.embeddings = source, target = embeddings
        indices = np.column_stack([source.index[seeds[:, 0]], target.index[seeds[:, 1]]])
        self.seed_indices: Integers = indices[(indices >= 0).all(axis=1)]
        """The seeds that have vectors, as positions in each side's embeddings."""
        self.pair_indices = self.seed_indices
        """Those seeds, and the words that turned out to be each other's nearest."""
        for _ in range(_SELF_LEARNING_ROUNDS if len(self.seed_indices) else 0):
            source_map, target_map = self._mappings()
            found = mutual_neighbours(unit(_anchors(source) @ source_map), unit(_anchors(target) @ target_map))
            self.pair_indices = np.vstack([self.seed_indices, found])
        source_map, target_map = self._mappings()
        self.vectors = unit(source.vectors @ source_map), unit(target.vectors @ target_map)
        """For each side, in the order of its embeddings."""

    def cosines(self, source: Integers, target: Integers) -> Floats:
        """The cosine of each pair of terms. It is 0 where a term has no vector."""
        source_index, target_index = self.embeddings[0].index[source], self.embeddings[1].index[target]
        embedded = np.flatnonzero((source_index >= 0) & (target_index >= 0))
        cosines = np.zeros(len(source), np.float32)
        for block in blocks(len(embedded), 10_000):
            pairs = embedded[block]
            vectors = self.vectors[0][source_index[pairs]], self.vectors[1][target_index[pairs]]
            cosines[pairs] = np.einsum("ij,ij->i", *vectors)
        return cosines

    def _mappings(self) -> tuple[Floats, Floats]:
        """Ridge CCA, with axes scaled by their correlations. A word with many translations counts less in each."""
        source, target = (side.vectors for side in self.embeddings)
        if not len(self.pair_indices):
            return np.zeros((source.shape[1], 1), np.float32), np.zeros((target.shape[1], 1), np.float32)
        source_index, target_index = self.pair_indices.T
        ambiguity = np.bincount(source_index)[source_index] * np.bincount(target_index)[target_index]
        weights = (ambiguity**-0.25).astype(np.float32)[:, None]
        source, target = source[source_index] * weights, target[target_index] * weights
        whiten_source, whiten_target = _whitening(source), _whitening(target)
        covariance = whiten_source.T @ (source.T @ target) @ whiten_target
        left, correlations, right = linalg.svd(covariance, full_matrices=False)
        kept = slice(len(correlations) // 2 + 1)
        scale = correlations[kept]
        return whiten_source @ left[:, kept] * scale, whiten_target @ right.T[:, kept] * scale


def mutual_neighbours(source: Floats, target: Floats) -> Integers:
    """The pairs of unit vectors that are each other's nearest by CSLS, as positions."""
    if not len(source) or not len(target):
        return np.zeros((0, 2), np.intp)
    target_penalty = csls_penalty(target, source) / 2
    nearest_target, nearest_source = np.zeros(len(source), np.intp), np.zeros(len(target), np.intp)
    best_score = np.full(len(target), -np.inf, np.float32)
    for block in blocks(len(source)):
        scores = source[block] @ target.T
        scores -= mean_of_nearest(scores)[:, None] / 2 + target_penalty
        nearest_target[block] = scores.argmax(axis=1)
        improved = np.flatnonzero(scores.max(axis=0) > best_score)
        best_score[improved] = scores[:, improved].max(axis=0)
        nearest_source[improved] = block.start + scores[:, improved].argmax(axis=0)
    mutual = np.flatnonzero(nearest_source[nearest_target] == np.arange(len(source)))
    return np.column_stack([mutual, nearest_target[mutual]])


def _anchors(side: TermEmbeddings) -> Floats:
    count = min(len(side.context_words), _MAX_ANCHORS, 1000 + len(side.corpus.tokens) // 250)
    return side.vectors[:count]


def _whitening(vectors: Floats) -> Floats:
    covariance = vectors.T @ vectors
    ridge = np.trace(covariance) / len(covariance) + 0.05
    covariance += ridge * np.eye(len(covariance), dtype=np.float32)
    whitening: Floats = linalg.inv(linalg.cholesky(covariance))
    return whitening
