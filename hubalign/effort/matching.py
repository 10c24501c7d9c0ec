"""The heaviest matching in a bipartite graph."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order, maximum_bipartite_matching

Ints = NDArray[np.int64]


def heaviest(edges: Sequence[tuple[int, int, int]]) -> int:
    """Its weight, from (left, right, weight) edges, by the decomposition of Kao, Lam, Sung and Ting (2001).

    The heaviest edges are peeled off a layer at a time, and each layer is an unweighted matching.
    The usual assignment solvers take quadratic time on these long, thin graphs.
    """
    total, (left, right, weight) = 0, np.array(edges, dtype=np.int64).T
    while weight.size:
        top = weight == weight.max()
        step = int(weight.max() - weight[~top].max(initial=0))
        in_left, in_right = _vertex_cover(left[top], right[top])
        total += step * (len(in_left) + len(in_right))
        weight = weight - step * (np.isin(left, in_left).astype(np.int64) + np.isin(right, in_right))
        left, right, weight = left[weight > 0], right[weight > 0], weight[weight > 0]
    return total


def _vertex_cover(left: Ints, right: Ints) -> tuple[Ints, Ints]:
    """The fewest vertices that touch every edge, by König's construction from a largest matching."""
    lefts, left = np.unique(left, return_inverse=True)
    rights, right = np.unique(right, return_inverse=True)
    n, m = len(lefts), len(rights)
    partner = maximum_bipartite_matching(_graph(left, right, (n, m)), perm_type="column")
    matched, free = np.flatnonzero(partner >= 0), np.flatnonzero(partner < 0)
    root = n + m  # an extra vertex that leads to every unmatched one on the left
    tails = np.concatenate([left, n + partner[matched], np.full(len(free), root)])
    heads = np.concatenate([n + right, matched, free])
    reached = np.zeros(root + 1, dtype=bool)
    reached[breadth_first_order(_graph(tails, heads, (root + 1, root + 1)), root, return_predecessors=False)] = True
    return lefts[~reached[:n]], rights[reached[n:root]]


def _graph(tails: Ints, heads: Ints, shape: tuple[int, int]) -> "csr_array[np.float64]":
    return csr_array((np.ones(len(tails)), (tails.astype(np.int32), heads.astype(np.int32))), shape=shape)
