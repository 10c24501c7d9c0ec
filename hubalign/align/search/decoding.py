"""Choosing rows from a scored lattice, and saying how likely each is."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from hubalign.align.arrays import Floats, Ints, ints, sums
from hubalign.align.search.lattice import Cut, Lattice, as_links, expected_moves
from hubalign.model import Link

_UNLIKELY_LINK = 0.004  # a link less probable than this is not chosen, unless it is on the likeliest path
_UNLIKELY_PATH = 1e-5


@dataclass(frozen=True)
class Decoding:
    """A lattice with the probability of each link, and the path that was chosen through it."""

    lattice: Lattice
    posteriors: Floats
    path: Ints

    def links(self, path: Ints | None = None) -> list[Link]:
        """The rows of a path, by default the chosen one, each with its confidence."""
        path = self.path if path is None else path
        return as_links(self.lattice.spans(path), self._confidence[path])

    def likeliest_paths(self, above: Cut, below: Cut) -> Iterator[tuple[float, Ints]]:
        """The paths between two cuts that every path passes, each after its probability, likeliest first."""
        lattice = self.lattice
        first, last = lattice.index_of(above), lattice.index_of(below)
        through = lattice.cut_posteriors(self.posteriors)
        # Paths grow from the lower end. Probabilities are negated, since the heap gives the least first.
        queue: list[tuple[float, int, tuple[int, ...]]] = [(-1.0, last, ())]
        while queue:
            negated, cut, path = heapq.heappop(queue)
            if cut == first:
                yield -negated, ints(path)
                continue
            for link in range(*np.searchsorted(lattice.lower, [cut, cut + 1])):
                probability = -negated * float(self.posteriors[link] / through[cut])
                if probability > _UNLIKELY_PATH:
                    heapq.heappush(queue, (-probability, int(lattice.upper[link]), (link, *path)))

    @cached_property
    def _confidence(self) -> Floats:
        """An omission is the same row wherever it stands among additions, and the other way round."""
        source_start, source_stop, target_start, target_stop = self.lattice.spans()
        omissions, additions = target_start == target_stop, source_start == source_stop
        confidence = self.posteriors.astype(float)
        for alone, sentence in ((omissions, source_start), (additions, target_start)):
            confidence[alone] = sums(sentence[alone], confidence[alone])[sentence[alone]]
        return confidence


def decode(lattice: Lattice, scores: Floats) -> Decoding:
    """Choose the path with the fewest expected moves, which need not be the likeliest."""
    posteriors = lattice.posteriors(scores)
    likely = ints(np.union1d(np.flatnonzero(posteriors > _UNLIKELY_LINK), lattice.best_path(scores)))
    spans = lattice.spans(likely)
    gain = np.full(len(scores), -np.inf, dtype=np.float32)
    gain[likely] = -expected_moves(spans, spans, posteriors[likely])
    return Decoding(lattice, posteriors, lattice.best_path(gain))
