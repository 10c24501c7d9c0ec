"""Ranked candidates, and the hub paper's measures of them."""

from typing import NamedTuple

import numpy as np

from hubalign.lexicon.arrays import Mask, Numbers, Values, pair_keys, top

TOPS = 1, 5, 10, 20, 30
DEPTH = 1000  # a translation further down adds less than 0.1 points to MAP


class Ranking(NamedTuple):
    terms: Numbers
    targets: Numbers
    """For each source term, its candidates, best first."""
    scores: Values

    @classmethod
    def of(cls, terms: Numbers, candidates: Numbers, scores: Values, depth: int) -> "Ranking":
        """The candidates are the same for all terms, or have a row for each."""
        best = top(scores, depth)
        return cls(
            terms, np.take_along_axis(np.atleast_2d(candidates), best, axis=1), np.take_along_axis(scores, best, axis=1)
        )

    @classmethod
    def joined(cls, parts: list["Ranking"]) -> "Ranking":
        return cls(*map(np.concatenate, zip(*parts, strict=True)))

    def only(self, terms: Numbers) -> "Ranking":
        kept = np.isin(self.terms, terms)
        return Ranking(self.terms[kept], self.targets[kept], self.scores[kept])

    def hits(self, pairs: Numbers) -> Mask:
        return among(self.terms[:, None], self.targets, pairs)

    def mean_precision(self, pairs: Numbers, ignored: Numbers | None = None) -> float:
        """MAP in percent, over the source words of `pairs`. Candidates that make an `ignored` pair take no place."""
        words, counts = np.unique(pairs[:, 0], return_counts=True)
        ours = self.only(words)
        hits = ours.hits(pairs)
        places = np.cumsum(np.ones_like(hits) if ignored is None else ~ours.hits(ignored), axis=1)
        precision = (hits * hits.cumsum(axis=1) / np.maximum(places, 1)).sum(axis=1)
        return float(100 * (precision / counts[np.searchsorted(words, ours.terms)]).sum() / max(len(words), 1))

    def found_within(self, pairs: Numbers, places: int) -> float:
        """The percentage of source words that have a translation among their first candidates."""
        return float(100 * self.hits(pairs)[:, :places].any(axis=1).sum() / max(len(np.unique(pairs[:, 0])), 1))

    def n10(self, candidates: Numbers) -> Numbers:
        """For each candidate, the number of top-10 lists that it is in."""
        listed = self.targets[:, :10].ravel()
        return np.bincount(listed[listed >= 0], minlength=candidates.max(initial=0) + 1)[candidates]


def skewness(counts: Numbers) -> float:
    spread = counts.std()
    return float(((counts - counts.mean()) ** 3).mean() / spread**3) if spread else 0.0


def among(source: Numbers, target: Numbers, pairs: Numbers) -> Mask:
    """Whether each source term and target term make one of the pairs."""
    return np.isin(pair_keys(source, target), pair_keys(pairs[:, 0], pairs[:, 1]))
