"""What the first pass hands on: its best rows, and the cuts that it leaves open."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np

from hubalign.align.arrays import Floats, Ints, ints
from hubalign.align.features.link_features import LinkEvidence
from hubalign.align.search.lattice import Cut, Lattice, as_links
from hubalign.model import Link

_MOST_SURPRISAL = 9.0  # of a cut that stays open


@dataclass(frozen=True)
class Draft:
    """The result of the first pass. Arrays of cuts have two rows, for i and j."""

    path: Ints
    """The cuts on the best path."""
    confidence: Floats
    """The probability of each link on that path."""
    open_cuts: Ints
    """The cuts that are likely enough for the second pass to consider."""
    surprisal: Floats
    """For each open cut, minus the logarithm of its probability."""
    coverage: float
    """The share of the words that have a partner."""
    score: float
    """The best path's total score."""

    @classmethod
    def of(cls, evidence: LinkEvidence, lattice: Lattice, scores: Floats) -> "Draft":
        """The draft from a scored lattice."""
        posteriors, best = lattice.posteriors(scores), lattice.best_path(scores)
        cuts = np.stack([lattice.i, lattice.j])
        on_path = np.concatenate([[0], lattice.lower[best]])
        surprisal = -np.log(np.clip(lattice.cut_posteriors(posteriors), 1e-30, 1))
        surprisal[on_path] = np.minimum(surprisal[on_path], 1)
        kept = surprisal <= _MOST_SURPRISAL
        return cls(
            path=ints(cuts[:, on_path]),
            confidence=posteriors[best],
            open_cuts=ints(cuts[:, kept]),
            surprisal=surprisal[kept],
            coverage=evidence.coverage if evidence.partners else 0,
            score=scores[best].sum(),
        )

    @property
    def rows(self) -> int:
        """The number of links on the best path."""
        return len(self.confidence)

    @property
    def spans(self) -> Ints:
        """The spans of the links on the best path."""
        i, j = self.path
        return np.stack([i[:-1], i[1:], j[:-1], j[1:]])

    @property
    def middles(self) -> tuple[Floats, Floats]:
        """A path through the middle of each row, as fractional cuts."""
        i, j = (np.concatenate([[0], (places[1:] + places[:-1]) / 2, places[-1:]]) for places in self.path)
        return i, j

    def cut_above(self, row: int) -> Cut:
        """The cut above a row of the best path."""
        return int(self.path[0, row]), int(self.path[1, row])

    def links(self) -> list[Link]:
        """The rows of the best path."""
        return as_links(self.spans, self.confidence)

    def patched(self, patches: Sequence["DraftPatch"]) -> "Draft":
        """This draft with some stretches replaced. The patches come in order, and do not overlap."""
        parts, done = [], 0
        for rows, draft in patches:
            corner = self.path[:, [rows.start]]
            # Its first and last cuts come with the stretches on either side.
            inner = replace(
                draft,
                path=draft.path[:, 1:-1] + corner,
                open_cuts=draft.open_cuts[:, 1:-1] + corner,
                surprisal=draft.surprisal[1:-1],
            )
            parts += [self._stretch(done, rows.start), inner]
            done = rows.stop
        parts.append(self._stretch(done, self.rows))
        return replace(
            self,
            path=ints(np.hstack([part.path for part in parts])),
            confidence=np.hstack([part.confidence for part in parts]),
            open_cuts=ints(np.hstack([part.open_cuts for part in parts])),
            surprisal=np.hstack([part.surprisal for part in parts]),
        )

    def _stretch(self, start: int, stop: int) -> "Draft":
        """Some rows and the open cuts among them, numbered as in the whole."""
        (first_i, first_j), (last_i, last_j) = self.cut_above(start), self.cut_above(stop)
        near = slice(*np.searchsorted(self.open_cuts[0], [first_i, last_i + 1]))
        inside = (self.open_cuts[1, near] >= first_j) & (self.open_cuts[1, near] <= last_j)
        return replace(
            self,
            path=self.path[:, start : stop + 1],
            confidence=self.confidence[start:stop],
            open_cuts=self.open_cuts[:, near][:, inside],
            surprisal=self.surprisal[near][inside],
        )


class DraftPatch(NamedTuple):
    """Some rows of a draft, and a better draft of their sentences alone."""

    rows: range
    draft: Draft
