"""What the first pass hands on: its best rows, and the cuts that it leaves open."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from hubalign.align.arrays import Floats, Ints, ints
from hubalign.align.features.link_features import LinkEvidence
from hubalign.align.search.lattice import Lattice, as_links
from hubalign.model import Link

_MOST_DOUBT = 9.0


@dataclass(frozen=True)
class Draft:
    path: Ints
    """Two rows: the i and the j of each cut on the best path."""
    sure: Floats
    """The probability of each of its links."""
    open: Ints
    doubt: Floats
    """For each open cut, minus the logarithm of its probability."""
    coverage: float
    score: float

    @classmethod
    def of(cls, evidence: LinkEvidence, lattice: Lattice, scores: Floats) -> "Draft":
        posteriors, best = lattice.posteriors(scores), lattice.best_path(scores)
        cuts, on_path = np.stack([lattice.i, lattice.j]), np.concatenate([[0], lattice.lower[best]])
        doubt = -np.log(np.clip(lattice.cut_posteriors(posteriors), 1e-30, 1))
        doubt[on_path] = np.minimum(doubt[on_path], 1)
        kept, coverage = doubt <= _MOST_DOUBT, evidence.coverage if evidence.partners else 0
        return cls(
            ints(cuts[:, on_path]), posteriors[best], ints(cuts[:, kept]), doubt[kept], coverage, scores[best].sum()
        )

    @property
    def spans(self) -> Ints:
        i, j = self.path
        return np.stack([i[:-1], i[1:], j[:-1], j[1:]])

    @property
    def middles(self) -> tuple[Floats, Floats]:
        """A path through the middle of each row."""
        i, j = (np.concatenate([[0], (at[1:] + at[:-1]) / 2, at[-1:]]) for at in self.path)
        return i, j

    def links(self) -> list[Link]:
        return as_links(self.spans, self.sure)

    def spliced(self, parts: Sequence[tuple[int, int, "Draft"]]) -> "Draft":
        """With the stretch between each two cuts of the path replaced by a draft of that stretch alone."""
        path, sure, cuts, doubt = list[Ints](), list[Floats](), list[Ints](), list[Floats]()
        done, end = 0, len(self.sure)
        for first, last, part in (*parts, (end, end, None)):
            above, below = self.path[:, done : done + 1], self.path[:, first : first + 1]
            near = slice(*np.searchsorted(self.open[0], [above[0, 0], below[0, 0] + 1]))
            inside = (self.open[1, near] >= above[1]) & (self.open[1, near] <= below[1])
            path.append(self.path[:, done : first + 1])
            sure.append(self.sure[done:first])
            cuts.append(self.open[:, near][:, inside])
            doubt.append(self.doubt[near][inside])
            if part is not None:
                path.append(part.path[:, 1:-1] + below)
                sure.append(part.sure)
                cuts.append(part.open[:, 1:-1] + below)
                doubt.append(part.doubt[1:-1])
            done = last
        return replace(
            self, path=ints(np.hstack(path)), sure=np.hstack(sure), open=ints(np.hstack(cuts)), doubt=np.hstack(doubt)
        )
