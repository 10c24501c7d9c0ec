"""One vector space for both languages: contexts are reduced in each, and the seeds turn one onto the other."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor

import numpy as np
from scipy import linalg

from hubalign.lexicon import contexts
from hubalign.lexicon.arrays import (
    HERE,
    Numbers,
    Sparse,
    Values,
    blocks,
    centered,
    crowding,
    nearest_mean,
    places,
    product,
    unit,
)
from hubalign.lexicon.corpus import Corpus, commonest

_WINDOWS = [{d: reach + 1 - abs(d) for d in range(-reach, reach + 1) if d} for reach in (3, 10)]
_WEIGHTS = 0.7, 1  # of the windows
_MOST_CONTEXTS, _ROUGH_CONTEXTS = 12_000, 500
_ANCHORS = 6000  # the commonest words, among which more seeds are sought
_ROUNDS = 2


class Vectors:
    """One language's terms by their contexts."""

    def __init__(self, corpus: Corpus, wanted: Numbers, executor: Executor = HERE, rough: bool = False) -> None:
        """`wanted` terms get a vector however rare they are. `rough` ones are quick, and enough beside many rows."""
        self.corpus = corpus
        self.words = commonest(
            corpus.counts * (corpus.sizes == 1), max(corpus.often // 2, 2), _ROUGH_CONTEXTS if rough else _MOST_CONTEXTS
        )
        """The contexts, which are also the first terms."""
        self.candidates = corpus.candidates()
        self.terms = np.append(self.words, np.setdiff1d(np.append(self.candidates, wanted), self.words))
        self.place = places(self.terms, len(corpus))
        counted = self.place[corpus.term] >= 0
        stream = contexts.Stream(
            places(self.words, len(corpus))[corpus.stream],
            np.repeat(np.arange(corpus.sentences, dtype=np.int32), np.diff(corpus.first)),
            self.place[corpus.term[counted]],
            corpus.start[counted],
            corpus.size[counted],
            (len(self.terms), len(self.words)),
        )
        weighted = [contexts.positive_pmi(each, 0.75) for each in contexts.count(stream, _WINDOWS, executor)]
        dimensions = int(np.clip(0.045 * len(corpus.tokens) ** 0.6, 16, 32 if rough else 300))
        reduced = map(centered, _reduced(weighted, dimensions))
        self.own = unit(np.hstack([weight * each for weight, each in zip(_WEIGHTS, reduced, strict=True)]))


class Space:
    def __init__(self, source: Vectors, target: Vectors, seeds: Numbers) -> None:
        """`seeds` has a row for each pair of terms."""
        self.sides = source, target
        seeds = np.column_stack([side.place[seeds[:, k]] for k, side in enumerate(self.sides)])
        self.seeds: Numbers = seeds[(seeds >= 0).all(axis=1)]
        """As places among each side's terms, as are the pairs below."""
        self.pairs = self.seeds
        """The seeds, and the words that turned out to be each other's nearest."""
        for _ in range(_ROUNDS if len(self.seeds) else 0):
            anchors = [
                side.own[: min(len(side.words), _ANCHORS, 1000 + len(side.corpus.tokens) // 250)] for side in self.sides
            ]
            found = _mutual(*(unit(each @ turn) for each, turn in zip(anchors, self._turns(), strict=True)))
            self.pairs = np.vstack([self.seeds, found])
        self.shared = [unit(side.own @ turn) for side, turn in zip(self.sides, self._turns(), strict=True)]

    def cosines(self, source: Numbers, target: Numbers) -> Values:
        """For pairs of terms. It is 0 for a term that has no vector."""
        one, two = (
            np.append(side.place, -1).take(terms, mode="clip")
            for side, terms in zip(self.sides, (source, target), strict=True)
        )
        found, both = np.zeros(len(one), np.float32), np.flatnonzero((one >= 0) & (two >= 0))
        for block in blocks(len(both), 10_000):
            at = both[block]
            found[at] = np.einsum("ij,ij->i", self.shared[0][one[at]], self.shared[1][two[at]])
        return found

    def _turns(self) -> list[Values]:
        """Ridge CCA, with axes scaled by their correlations. A word with many translations counts less in each."""
        if not len(self.pairs):
            return [np.zeros((side.own.shape[1], 1), np.float32) for side in self.sides]
        one, two = self.pairs.T
        weights = ((np.bincount(one)[one] * np.bincount(two)[two]) ** -0.25).astype(np.float32)[:, None]
        x, y = self.sides[0].own[one] * weights, self.sides[1].own[two] * weights
        whiten = []
        for each in (x, y):
            covariance = each.T @ each
            covariance += (np.trace(covariance) / len(covariance) + 0.05) * np.eye(len(covariance), dtype="f")
            whiten.append(linalg.inv(linalg.cholesky(covariance)))
        left, correlations, right = linalg.svd(whiten[0].T @ (x.T @ y) @ whiten[1], full_matrices=False)
        kept = slice(len(correlations) // 2 + 1)
        scale = correlations[kept]
        return [whiten[0] @ left[:, kept] * scale, whiten[1] @ right.T[:, kept] * scale]


def _reduced(matrices: Sequence[Sparse], dimensions: int) -> Iterator[Values]:
    """U√S of a randomised SVD of each. The axes are those of the single words, which are the first rows.

    The matrices are much alike, so each starts from the axes of the one before.
    """
    rows, count = matrices[0].shape
    basis = np.random.default_rng(0).standard_normal((count, min(dimensions + dimensions // 4, count)), np.float32)
    for number, matrix in enumerate(matrices):
        words = matrix[:count]
        if not words.nnz:
            yield np.zeros((rows, 1), np.float32)
            continue
        turned = words.T.tocsr()
        for _ in range(1 if number else 2):
            basis = linalg.qr(product(turned, product(words, basis)), mode="economic", check_finite=False)[0]
        projected = product(matrix, basis)
        squares, axes = linalg.eigh(projected[:count].T @ projected[:count])
        squares = np.maximum(squares[-dimensions:], 1e-4 * squares[-1])
        yield projected @ (axes[:, -dimensions:] * squares**-0.25)


def _mutual(source: Values, target: Values) -> Numbers:
    """The pairs that are each other's nearest by CSLS."""
    if not len(source) or not len(target):
        return np.zeros((0, 2), np.intp)
    crowd, forward = crowding(target, source) / 2, []
    best, backward = np.full(len(target), -np.inf, np.float32), np.zeros(len(target), np.intp)
    for block in blocks(len(source)):
        scores = source[block] @ target.T
        scores -= nearest_mean(scores)[:, None] / 2 + crowd
        forward.append(scores.argmax(axis=1))
        better = np.flatnonzero(scores.max(axis=0) > best)
        best[better], backward[better] = scores[:, better].max(axis=0), block.start + scores[:, better].argmax(axis=0)
    nearest = np.concatenate(forward), backward
    mutual = np.flatnonzero(nearest[1][nearest[0]] == np.arange(len(source)))
    return np.column_stack([mutual, nearest[0][mutual]])
