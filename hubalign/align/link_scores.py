"""Scoring the links of a lattice. A network reads the features of a link and of the cuts above and below it."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from threadpoolctl import threadpool_limits

from hubalign.align.arrays import Floats
from hubalign.align.features.link_features import LinkEvidence
from hubalign.align.search.lattice import Lattice
from hubalign.network import Network

_LINK, _UPPER, _LOWER = "link:", "upper:", "lower:"
_BLOCK = 1 << 14  # links at a time, which bounds memory and stays in the processor's cache
_THREADS = 4  # for a long text; the loops and the products release the GIL


def input_names(link_features: Sequence[str], cut_features: Sequence[str]) -> list[str]:
    """The names of a network's inputs: the link's features, then the upper cut's, then the lower cut's."""
    parts = (_LINK, link_features), (_UPPER, cut_features), (_LOWER, cut_features)
    return [prefix + name for prefix, names in parts for name in names]


def link_scores(network: Network, evidence: LinkEvidence, lattice: Lattice) -> Floats:
    """The score of each link of the lattice."""

    def of_block(block: slice) -> Floats:
        upper, lower = lattice.upper[block], lattice.lower[block]
        near = slice(upper.min(), lower[-1] + 1)
        cut_features = evidence.of_cuts(lattice.i[near], lattice.j[near])
        sums = network.weighted_sums(evidence.of_links(lattice.spans(block)), _LINK)
        sums += network.weighted_sums(cut_features, _UPPER)[upper - near.start]
        sums += network.weighted_sums(cut_features, _LOWER)[lower - near.start]
        return network.scores_from_sums(sums)

    blocks = [slice(start, start + _BLOCK) for start in range(0, len(lattice.upper), _BLOCK)]
    if len(blocks) <= _THREADS:
        return np.concatenate(list(map(of_block, blocks)), dtype=np.float32)
    with threadpool_limits(1), ThreadPoolExecutor(min(_THREADS, os.cpu_count() or 1)) as threads:
        return np.concatenate(list(threads.map(of_block, blocks)), dtype=np.float32)
