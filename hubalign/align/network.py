"""The link scorer: a network with one hidden layer, over the features of a link and of its two cuts."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hubalign.align.arrays import Floats, Ints
from hubalign.align.features import Evidence, Features
from hubalign.align.lattice import Lattice

_BLOCK = 1 << 14  # links at a time, which bounds memory and stays in the processor's cache


def table(features: Features, names: Sequence[str]) -> Floats:
    """A row for each link or cut."""
    return np.array([features[name] for name in names], dtype=np.float32).T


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

    def scores(self, evidence: Evidence, lattice: Lattice) -> Floats:
        scores = np.empty(len(lattice.upper), dtype=np.float32)
        for start in range(0, len(scores), _BLOCK):
            block = slice(start, start + _BLOCK)
            upper, lower = lattice.upper[block], lattice.lower[block]
            near = slice(upper.min(), lower[-1] + 1)
            links = table(evidence.of_links(lattice.spans(block)), self.link_features)
            cuts = table(evidence.of_cuts(lattice.i[near], lattice.j[near]), self.cut_features)
            scores[block] = self.hidden(links, cuts, upper - near.start, lower - near.start) @ self.output
        return scores
