"""The methods of the hub paper, by Shigeto, Shimbo and Matsumoto: a word is a vector with a place for each seed pair.

Candidates' vectors are never held whole. They come a few seed words at a time, and only sums over them are kept.
"""

from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import Executor
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, hstack

from hubalign.lexicon import contexts
from hubalign.lexicon.arrays import (
    HERE,
    Numbers,
    Sparse,
    Values,
    blocks,
    nearest_mean,
    overlaps,
    places,
    product,
    scaled_rows,
    sparse,
    unit,
)
from hubalign.lexicon.corpus import Corpus
from hubalign.lexicon.ranking import DEPTH, Ranking
from hubalign.lexicon.terms import Role

WINDOW = 4
LEAST = 10  # occurrences of a candidate
NEIGHBOURS, ROUNDS = (50, 100, 200, 300), (1, 5, 10)
USUAL = 100, 5  # neighbours and rounds, where there are no development pairs to choose by
_ENOUGH_NOUNS = 200  # a text with fewer that are seen LEAST times offers its commonest
_MOST_SEEDS = 10_000  # the commonest are kept, which bounds memory
_RIVALS = 2000  # the commonest source words, among which CSLS looks for a candidate's nearest
_ASKED, _COLUMNS = 2048, 512  # at a time


class Words:
    """One language's words by their contexts."""

    def __init__(self, corpus: Corpus, wanted: Numbers, executor: Executor = HERE) -> None:
        """`wanted` terms get a vector however rare they are."""
        self.corpus = corpus
        self.candidates = max(corpus.common_nouns(LEAST), corpus.common_nouns(1)[:_ENOUGH_NOUNS], key=len)
        self.terms = np.append(self.candidates, np.setdiff1d(wanted, self.candidates))
        self.place = places(self.terms, len(corpus))
        self.contexts = scaled_rows(contexts.positive_pmi(self._counts(executor))[:-1])
        """The words to the left, then those to the right."""

    def cosines(self, rows: Numbers | slice, terms: Numbers) -> Values:
        return overlaps(self.contexts[rows], self.contexts[self.place[terms]].T.tocsr())

    def labels(self, seeds: Numbers, chosen: Numbers, neighbours: int, rounds: Sequence[int]) -> Iterator[Values]:
        """After each number of rounds: for all terms, the weight of one pair of each chosen seed word."""
        fixed, pairs = np.unique(self.place[seeds], return_counts=True)
        held = (fixed[:, None] == self.place[chosen]) / pairs[:, None].astype(np.float32)
        labels = np.full((len(self.terms), len(chosen)), 1 / len(seeds), np.float32)
        labels[fixed] = held
        nearest, weights = self._graph.targets[:, :neighbours], self._graph.scores[:, :neighbours]
        free = np.setdiff1d(np.flatnonzero(weights.any(axis=1)), fixed)
        shares = weights[free] / weights[free].sum(axis=1, keepdims=True)
        first = np.arange(len(free) + 1) * nearest.shape[1]
        graph = csr_array((shares.ravel(), nearest[free].ravel(), first), shape=(len(free), len(labels)))
        for done in range(1, max(rounds) + 1):
            labels[free] = product(graph, labels)
            if done in rounds:
                yield labels

    @cached_property
    def _graph(self) -> Ranking:
        """Each term's most similar terms, and its cosines to them."""
        everything, parts = self.contexts.T.tocsr(), []
        for block in blocks(len(self.terms)):
            cosines = overlaps(self.contexts[block], everything)
            np.fill_diagonal(cosines[:, block], 0)
            parts.append(Ranking.of(self.terms[block], np.arange(len(self.terms)), cosines, max(NEIGHBOURS)))
        return Ranking.joined(parts)

    def _counts(self, executor: Executor) -> Sparse:
        """The last row sums all other words, for the totals that PMI needs."""
        corpus = self.corpus
        token = corpus.has(Role.TOKEN)
        # A term that is never a token, such as an English phrase, has the tokens around it as its contexts.
        counted = token | ((self.place >= 0) & (corpus.count(Role.TOKEN) == 0))[corpus.term]
        starts, start = corpus.start[token], corpus.start[counted]
        first, stop = (np.searchsorted(starts, each) for each in (start, start + corpus.size[counted]))
        kinds, columns = np.unique(corpus.term[token], return_inverse=True)
        rows = np.where(self.place >= 0, self.place, len(self.terms))[corpus.term[counted]]
        real = stop > first
        shape = len(self.terms) + 1, len(kinds)
        stream = contexts.Stream(
            columns, corpus.sentence_of(token), rows[real], first[real], (stop - first)[real], shape
        )
        windows = [{sign * distance: 1 for distance in range(1, WINDOW + 1)} for sign in (-1, 1)]
        return csr_array(hstack(contexts.count(stream, windows, executor)))


class _Sums(NamedTuple):
    products: Values
    """Of some source vectors with each candidate's."""
    squares: Values
    """Each candidate's length, squared."""

    def cosines(self, rows: slice) -> Values:
        """For source vectors of unit length."""
        cosines: Values = self.products[rows] / np.sqrt(np.maximum(self.squares, 1e-24))
        return cosines


class Paper:
    def __init__(self, source: Words, target: Words, seeds: Numbers) -> None:
        """`seeds` has a row for each pair of terms."""
        self.source, self.target = source, target
        rarer = np.minimum(source.corpus.counts[seeds[:, 0]], target.corpus.counts[seeds[:, 1]])
        self.seeds = seeds[np.sort(np.argsort(-rarer, kind="stable")[:_MOST_SEEDS])]
        self._ours, self._our_column = np.unique(self.seeds[:, 0], return_inverse=True)
        self._theirs, self._their_column, self._repeats = np.unique(
            self.seeds[:, 1], return_inverse=True, return_counts=True
        )
        self._candidates = slice(len(target.candidates))

    def rank(self, terms: Numbers, depth: int, method: str, development: Numbers) -> Ranking:
        """`development` has pairs of terms, or no rows."""
        if method == "lp":
            neighbours, rounds = self.tuned(development) if len(development) else USUAL
            parts = [
                self.propagated(terms[block], depth, neighbours, [rounds])[0] for block in blocks(len(terms), _ASKED)
            ]
        else:
            parts = [
                self.compared(terms[block], depth, [method], development[:, 0])[method]
                for block in blocks(len(terms), _ASKED)
            ]
        return Ranking.joined(parts)

    def compared(self, terms: Numbers, depth: int, methods: Sequence[str], central: Numbers) -> dict[str, Ranking]:
        """By `cos`, `centering`, `unscaled` or `csls`. The centroid is that of the `central` words, or of all."""
        ours = self._vectors(terms)
        scaled, raw = self._centroids(np.unique(central) if len(central) else self.source.candidates)
        rivals = unit(self._vectors(self.source.candidates[: _RIVALS * ("csls" in methods)]))
        theirs = (self.target.cosines(self._candidates, self._theirs[block]) for block in self._column_blocks())
        sums = self._sums(np.vstack([unit(ours), rivals, scaled, raw]), theirs)
        asked, lengths = slice(len(terms)), np.linalg.norm(ours, axis=1, keepdims=True)
        found = {}
        for method in methods:
            if method == "unscaled":
                scores = _centered(ours, raw, sums.products[asked] * lengths, sums.products[-1], sums.squares)
            else:
                scores = sums.cosines(asked)
            if method == "centering":
                scores = _centered(unit(ours), scaled, scores, sums.cosines(slice(-2, -1))[0], np.sign(sums.squares))
            elif method == "csls":
                nearest = sums.cosines(slice(len(terms), -2))
                scores = 2 * scores - nearest_mean(nearest.T) - nearest_mean(scores)[:, None]
            found[method] = Ranking.of(terms, self.target.candidates, scores, depth)
        return found

    def propagated(self, terms: Numbers, depth: int, neighbours: int, rounds: Sequence[int]) -> list[Ranking]:
        """Label propagation, after Tamura, Watanabe and Sumita, for each number of rounds."""
        ours = np.empty((len(rounds), len(terms), len(self._ours)), np.float32)
        for block in blocks(len(self._ours), _COLUMNS):
            for k, labels in enumerate(self.source.labels(self.seeds[:, 0], self._ours[block], neighbours, rounds)):
                ours[k, :, block] = labels[self.source.place[terms]]
        folded = [self._folded(unit(each[:, self._our_column])) for each in ours]
        sums = [self._nothing(len(terms)) for _ in rounds]
        for block in self._column_blocks():
            for k, labels in enumerate(self.target.labels(self.seeds[:, 1], self._theirs[block], neighbours, rounds)):
                self._add(sums[k], folded[k], labels[self._candidates], block)
        return [Ranking.of(terms, self.target.candidates, each.cosines(slice(None)), depth) for each in sums]

    def tuned(self, development: Numbers) -> tuple[int, int]:
        """The neighbours and rounds that give these pairs the highest MAP."""
        return self.tried(np.unique(development[:, 0])[:_ASKED], development)[0]

    def tried(self, terms: Numbers, development: Numbers) -> tuple[tuple[int, int], Ranking]:
        """That setting, and its ranking for some terms, which include the development words."""
        settings = (
            ((neighbours, rounds), ranking)
            for neighbours in NEIGHBOURS
            for rounds, ranking in zip(ROUNDS, self.propagated(terms, DEPTH, neighbours, ROUNDS), strict=True)
        )
        return max(settings, key=lambda each: each[1].mean_precision(development))

    def _vectors(self, terms: Numbers) -> Values:
        return self.source.cosines(self.source.place[terms], self._ours)[:, self._our_column]

    def _centroids(self, terms: Numbers) -> Values:
        """Of the scaled vectors, and of the vectors as they are."""
        totals = np.zeros((2, len(self.seeds)), np.float32)
        for block in blocks(len(terms), _ASKED):
            vectors = self._vectors(terms[block])
            totals += np.array([unit(vectors).sum(axis=0), vectors.sum(axis=0)])
        return totals / np.float32(max(len(terms), 1))

    def _column_blocks(self) -> Iterator[slice]:
        return blocks(len(self._theirs), _COLUMNS)

    def _folded(self, ours: Values) -> Values:
        """Pairs that share their target word have equal columns on that side, so ours can be added up first."""
        count = len(self.seeds)
        return product(sparse(self._their_column, np.arange(count), (len(self._theirs), count)), ours.T).T

    def _nothing(self, rows: int) -> _Sums:
        count = len(self.target.candidates)
        return _Sums(np.zeros((rows, count), np.float32), np.zeros(count, np.float32))

    def _sums(self, ours: Values, theirs: Iterable[Values]) -> _Sums:
        sums, folded = self._nothing(len(ours)), self._folded(ours)
        for block, columns in zip(self._column_blocks(), theirs, strict=True):
            self._add(sums, folded, columns, block)
        return sums

    def _add(self, sums: _Sums, folded: Values, columns: Values, block: slice) -> None:
        for rows in blocks(len(folded), _COLUMNS):
            sums.products[rows] += folded[rows, block] @ columns.T
        sums.squares[:] += (columns * columns) @ self._repeats[block].astype(np.float32)


def _centered(ours: Values, centroid: Values, products: Values, with_centroid: Values, squares: Values) -> Values:
    """The cosine of x - c and y - c, from x, c, x·y, c·y and y·y. A word that is like no seed is like nothing."""
    moved = ours - centroid
    lengths = np.sqrt(np.maximum(squares - 2 * with_centroid + centroid @ centroid, 1e-12))
    cosines: Values = (products - with_centroid - (moved @ centroid)[:, None]) / lengths
    cosines /= np.maximum(np.linalg.norm(moved, axis=1, keepdims=True), 1e-6)
    cosines[:, squares == 0] = -1
    return np.clip(cosines, -1, 1)
