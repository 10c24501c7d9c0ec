"""What an alignment has to respect: cuts that must be made, and sentences that must share a row."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hubalign.align.arrays import Floats, ints
from hubalign.align.search.band import Band
from hubalign.align.search.lattice import Lattice

Point = tuple[int, int]


@dataclass(frozen=True)
class Constraints:
    cuts: Sequence[Point] = ()
    pins: Sequence[Point] = ()
    """Each is a source sentence and a target sentence."""

    def within(self, first: Point, last: Point) -> "Constraints":
        """Those between two cuts, numbered from the first."""
        cuts, pins = (
            [
                (i - first[0], j - first[1])
                for i, j in points
                if first[0] <= i <= last[0] - end and first[1] <= j <= last[1] - end
            ]
            for points, end in ((self.cuts, 0), (self.pins, 1))
        )
        return Constraints(cuts, pins)

    def steer(self, i: Floats, j: Floats) -> tuple[Floats, Floats]:
        """Lead a path through the cuts and pins, dropping its points that disagree with them."""
        points = sorted([*self.cuts, *((s + step, t + step) for s, t in self.pins for step in (0, 1))])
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
        low, high = band.low.copy(), band.high.copy()
        # A cut is the corner between two blocks that touch; a pin, between two that do not.
        corners = [(a - 1, b, a + 1, b) for a, b in self.cuts] + [(s, t, s + 1, t + 1) for s, t in self.pins]
        for above, most, below, least in corners:
            if above >= 0:
                high[above] = min(high[above], most)
            if below < len(low):
                low[below] = max(low[below], least)
        return Band(np.maximum.accumulate(low), ints(np.minimum.accumulate(high[::-1])[::-1]))

    def prune(self, lattice: Lattice) -> Lattice:
        """Drop the links that jump over a cut."""
        if not self.cuts:
            return lattice
        fixed, position = np.sort(np.sum(self.cuts, axis=1)), lattice.i + lattice.j
        passed, before = np.searchsorted(fixed, position, "right"), np.searchsorted(fixed, position)
        kept = passed[lattice.upper] >= before[lattice.lower]
        return Lattice(lattice.i, lattice.j, lattice.upper[kept], lattice.lower[kept])


FREE = Constraints()
