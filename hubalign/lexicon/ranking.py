"""Ranked candidates, and the hub paper's measures of them."""

from typing import NamedTuple

import numpy as np

from hubalign.lexicon.arrays import Floats, Integers, Mask, is_pair, top_columns

MAP_DEPTH = 1000  # a translation further down adds less than 0.1 points to MAP


class Ranking(NamedTuple):
    """The candidates of some source terms, best first."""

    terms: Integers
    targets: Integers
    """Terms by ranks: the candidate, or -1 where there is none."""
    scores: Floats
    """Terms by ranks."""

    @classmethod
    def of(cls, terms: Integers, candidates: Integers, scores: Floats, depth: int) -> "Ranking":
        """The `depth` best candidates by score. The candidates are the same for all terms, or have a row for each."""
        best = top_columns(scores, depth)
        targets = np.take_along_axis(np.atleast_2d(candidates), best, axis=1)
        return cls(terms, targets, np.take_along_axis(scores, best, axis=1))

    @classmethod
    def joined(cls, parts: list["Ranking"]) -> "Ranking":
        """One ranking with the terms of all the parts."""
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def only(self, terms: Integers) -> "Ranking":
        """The part of the ranking that is for these terms."""
        kept = np.isin(self.terms, terms)
        return Ranking(self.terms[kept], self.targets[kept], self.scores[kept])

    def hits(self, pairs: Integers) -> Mask:
        """Terms by ranks: whether the term and the candidate make one of the pairs."""
        return is_pair(self.terms[:, None], self.targets, pairs)

    def mean_average_precision(self, pairs: Integers, ignored: Integers | None = None) -> float:
        """MAP in percent, over the source words of `pairs`. Candidates that make an `ignored` pair take no rank."""
        words, translation_counts = np.unique(pairs[:, 0], return_counts=True)
        tested = self.only(words)
        hits = tested.hits(pairs)
        ranks = np.cumsum(np.ones_like(hits) if ignored is None else ~tested.hits(ignored), axis=1)
        precision_sums = (hits * hits.cumsum(axis=1) / np.maximum(ranks, 1)).sum(axis=1)
        average_precisions = precision_sums / translation_counts[np.searchsorted(words, tested.terms)]
        return float(100 * average_precisions.sum() / max(len(words), 1))

    def top_k_accuracy(self, pairs: Integers, ranks: int) -> float:
        """The percentage of the source words of `pairs` that have a translation within the first ranks."""
        found = self.hits(pairs)[:, :ranks].any(axis=1).sum()
        return float(100 * found / max(len(np.unique(pairs[:, 0])), 1))

    def n10(self, candidates: Integers) -> Integers:
        """For each candidate, the number of top-10 lists that it is in."""
        listed = self.targets[:, :10].ravel()
        return np.bincount(listed[listed >= 0], minlength=candidates.max(initial=0) + 1)[candidates]
