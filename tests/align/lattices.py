"""Small lattices, and every path through them."""

import numpy as np

from hubalign.align.arrays import ints
from hubalign.align.search.lattice import connect, surprisal_limits


def full_lattice(sources, targets, largest=2):
    i, j = (ints(places.ravel()) for places in np.mgrid[: sources + 1, : targets + 1])
    return connect(i, j, np.zeros(len(i)), surprisal_limits(largest, largest, [0]))


def random_scores(lattice, seed, spread=1.0):
    return np.random.default_rng(seed).normal(0, spread, len(lattice.upper)).astype(np.float32)


def every_path(lattice, cut=None):
    cut = len(lattice.i) - 1 if cut is None else cut
    if cut == 0:
        return [[]]
    last_links = np.flatnonzero(lattice.lower == cut).tolist()
    return [[*path, link] for link in last_links for path in every_path(lattice, lattice.upper[link])]


def path_probabilities(paths, scores):
    totals = np.array([scores[path].astype(float).sum() for path in paths])
    weights = np.exp(totals - totals.max())
    return weights / weights.sum()


def sentence_sets(lattice, path):
    """For each link of a path, its sentences as (side, index)."""
    return [
        frozenset({(0, index) for index in range(*span[:2])} | {(1, index) for index in range(*span[2:])})
        for span in lattice.spans(ints(path)).T.tolist()
    ]


def approximate_moves(rows, reference):
    """The count that the decoder minimises, straight from its definition."""
    kept = sum(len(row & other) ** 2 / max(len(row), len(other)) for row in rows for other in reference)
    return sum(map(len, rows)) - kept
