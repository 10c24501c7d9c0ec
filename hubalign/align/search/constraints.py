"""What an alignment has to respect: cuts that must be made, and sentences that must share a row."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hubalign.align.arrays import Floats, ints
from hubalign.align.search.band import Band
from hubalign.align.search.lattice import Cut, Lattice

Pin = tuple[int, int]
"""A source sentence and a target sentence that must share a row."""


@dataclass(frozen=True)
class Constraints:
    """The cuts that every path must pass, and the pins that it must keep together."""

    cuts: Sequence[Cut] = ()
    pins: Sequence[Pin] = ()

    def within(self, first: Cut, last: Cut) -> "Constraints":
        """Those between two cuts, numbered from the first."""
        (first_i, first_j), (last_i, last_j) = first, last
        return Constraints(
            [(i - first_i, j - first_j) for i, j in self.cuts if first_i <= i <= last_i and first_j <= j <= last_j],
            [(i - first_i, j - first_j) for i, j in self.pins if first_i <= i < last_i and first_j <= j < last_j],
        )

    def steer(self, i: Floats, j: Floats) -> tuple[Floats, Floats]:
        """Lead a path through the cuts and pins, dropping its points that disagree with them."""
        below_pins = [(source + 1, target + 1) for source, target in self.pins]
        points = sorted([*self.cuts, *self.pins, *below_pins])
        if not points:
            return i, j
        fixed_i, fixed_j = np.array([(0, 0), *points, (i[-1], j[-1])], dtype=float).T
        fixed_j = np.maximum.accumulate(fixed_j)
        box = np.clip(np.searchsorted(fixed_i, i), 1, len(fixed_i) - 1)
        agrees = (fixed_j[box - 1] <= j) & (j <= fixed_j[box]) & (i < fixed_i[box])
        i, j = np.concatenate([i[agrees], fixed_i]), np.concatenate([j[agrees], fixed_j])
        order = np.lexsort((j, i))
        return i[order], j[order]

    def clip(self, band: Band) -> Band:
        """The band without the cuts that would cross a constraint."""
        low, high = band.low.copy(), band.high.copy()
        # A cut is the corner between two blocks that touch; a pin, between two that do not.
        corners = [((i - 1, j), (i + 1, j)) for i, j in self.cuts] + [((i, j), (i + 1, j + 1)) for i, j in self.pins]
        for (above, most), (below, least) in corners:
            if above >= 0:
                high[above] = min(high[above], most)
            if below < len(low):
                low[below] = max(low[below], least)
        return Band(np.maximum.accumulate(low), ints(np.minimum.accumulate(high[::-1])[::-1]))

    def prune(self, lattice: Lattice) -> Lattice:
        """The lattice without the links that jump over a cut."""
        if not self.cuts:
            return lattice
        fixed, position = np.sort(np.sum(self.cuts, axis=1)), lattice.i + lattice.j
        passed, before = np.searchsorted(fixed, position, "right"), np.searchsorted(fixed, position)
        kept = passed[lattice.upper] >= before[lattice.lower]
        return Lattice(lattice.i, lattice.j, lattice.upper[kept], lattice.lower[kept])


FREE = Constraints()
