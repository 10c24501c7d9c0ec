"""The link scorer: a network with one hidden layer, over the features of a link and of its two cuts."""

import os
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from hubalign.align.arrays import Floats, Ints
from hubalign.align.features.link_features import Features, LinkEvidence
from hubalign.align.search.lattice import Lattice

_BLOCK = 1 << 14  # links at a time, which bounds memory and stays in the processor's cache
_THREADS = 4  # for a long text; the loops and the products release the GIL


def table(features: Features, names: Sequence[str]) -> Floats:
    """A row for each link or cut."""
    count = len(next(iter(features.values())))  # an ablation may leave no names
    return np.array([features[name] for name in names], dtype=np.float32).reshape(len(names), count).T


@dataclass(frozen=True)
class Network:
    link_features: Sequence[str]
    cut_features: Sequence[str]
    link: Floats
    upper: Floats
    lower: Floats
    """Features by hidden units. The last two serve the cut above the link and the cut below it."""
    bias: Floats
    output: Floats

    def reads_like(self, other: "Network") -> bool:
        return [list(self.link_features), list(self.cut_features)] == [
            list(other.link_features),
            list(other.cut_features),
        ]

    def hidden(self, links: Floats, cuts: Floats, upper: Ints, lower: Ints) -> Floats:
        units: Floats = links @ self.link
        units += (cuts @ self.upper + self.bias)[upper]
        units += (cuts @ self.lower)[lower]
        return np.maximum(units, 0, out=units)

    def scores(self, evidence: LinkEvidence, lattice: Lattice) -> Floats:
        def of_block(block: slice) -> Floats:
            upper, lower = lattice.upper[block], lattice.lower[block]
            near = slice(upper.min(), lower[-1] + 1)
            links = table(evidence.of_links(lattice.spans(block)), self.link_features)
            cuts = table(evidence.of_cuts(lattice.i[near], lattice.j[near]), self.cut_features)
            return self.hidden(links, cuts, upper - near.start, lower - near.start) @ self.output

        blocks = [slice(start, start + _BLOCK) for start in range(0, len(lattice.upper), _BLOCK)]
        if len(blocks) <= _THREADS:
            return np.concatenate(list(map(of_block, blocks)), dtype=np.float32)
        with threadpool_limits(1), ThreadPoolExecutor(min(_THREADS, os.cpu_count() or 1)) as threads:
            return np.concatenate(list(threads.map(of_block, blocks)), dtype=np.float32)
