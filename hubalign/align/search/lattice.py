"""The lattice of candidate links, and sums and best paths over it.

A cut (i, j) is a place between rows: i source and j target sentences lie above it. A link runs from one
cut to a later one, and an alignment is a path from the first cut to the last. Spans are an array with a column
for each link, and rows for the source start, source stop, target start and target stop.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from hubalign.align.arrays import Floats, Ints, ints, offsets, sums
from hubalign.jit import compiled
from hubalign.model import Link

Cut = tuple[int, int]

_SLACK = 8  # sentences by which a reference link may lie to one side of a link that it overlaps


@dataclass(frozen=True)
class Lattice:
    """Cuts, and the links between them. A path is an array of links."""

    i: Ints
    j: Ints
    """The cuts, in order."""
    upper: Ints
    lower: Ints
    """For each link, the cuts above and below it. Links are in order of the lower."""

    def spans(self, links: slice | Ints = slice(None)) -> Ints:
        """The spans of some links, by default all."""
        upper, lower = self.upper[links], self.lower[links]
        return np.stack([self.i[upper], self.i[lower], self.j[upper], self.j[lower]])

    def index_of(self, cut: Cut) -> int:
        """The place of a cut among the lattice's."""
        i, j = cut
        return int(np.flatnonzero((self.i == i) & (self.j == j))[0])

    def posteriors(self, scores: Floats) -> Floats:
        """Each link's probability, where a path's is proportional to the exponential of its total score."""
        return _posteriors(self.upper, self.lower, scores.astype(np.float32, copy=False), len(self.i))

    def cut_posteriors(self, posteriors: Floats) -> Floats:
        """Each cut's probability, from those of the links."""
        through = sums(self.lower, posteriors, len(self.i))
        through[0] = 1
        return through

    def best_path(self, scores: Floats) -> Ints:
        """The path with the highest total score. Raises ValueError if there is none."""
        return _best_path(self.upper, self.lower, scores.astype(np.float32, copy=False), len(self.i))

    def passable(self, cuts: Sequence[Cut]) -> list[Cut]:
        """Those of the cuts that lie on the path which passes through most of them."""
        wanted = set(cuts)
        counts = np.array([cut in wanted for cut in zip(self.i.tolist(), self.j.tolist(), strict=True)], dtype=float)
        passed = self.lower[self.best_path(counts[self.lower])]
        return [(int(self.i[cut]), int(self.j[cut])) for cut in passed if counts[cut]]


def as_links(spans: Ints, confidence: Floats) -> list[Link]:
    """The rows that have these spans and confidences."""
    rows = zip(*spans.tolist(), confidence.clip(0, 1).tolist(), strict=True)
    return [
        Link(range(source_start, source_stop), range(target_start, target_stop), confidence=round(probability, 3))
        for source_start, source_stop, target_start, target_stop, probability in rows
    ]


def as_spans(links: Sequence[Link]) -> Ints:
    """The spans of some rows."""
    return ints([(link.source.start, link.source.stop, link.target.start, link.target.stop) for link in links]).T


def surprisal_limits(most_sources: int, most_targets: int, by_size: Sequence[float]) -> Floats:
    """A table for `connect`, from the limits for links of 1, 2, 3 and more sentences. The last serves all larger."""
    sources, targets = np.ogrid[: most_sources + 1, : most_targets + 1]
    table: Floats = np.take(by_size, sources + targets - 1, mode="clip").astype(float)
    table[0, 0] = table[0, 2:] = table[2:, 0] = -1  # each omitted or added sentence has a row of its own
    return table


def connect(i: Ints, j: Ints, surprisal: Floats, limits: Floats) -> Lattice:
    """The lattice over some cuts. Two are linked if their surprisals add up to at most the limit for that shape."""
    first = offsets(i, i[-1] + 1)
    counts = np.zeros(len(i), dtype=np.int32)
    upper = np.empty(0, dtype=np.int32)
    _connect(i, j, first, surprisal, limits, counts, upper)
    upper = np.empty(counts.sum(), dtype=np.int32)
    _connect(i, j, first, surprisal, limits, counts, upper)
    return Lattice(i, j, upper, np.repeat(ints(np.arange(len(i))), counts))


@compiled
def _connect(i: Ints, j: Ints, first: Ints, surprisal: Floats, limits: Floats, counts: Ints, upper: Ints) -> None:
    """Count each cut's links from above, and list them too if `upper` has room."""
    found = 0
    for cut in range(len(i)):
        counts[cut] = 0
        for row in range(max(0, i[cut] - limits.shape[0] + 1), i[cut] + 1):
            other = first[row] + np.searchsorted(j[first[row] : first[row + 1]], j[cut] - limits.shape[1] + 1)
            while other < first[row + 1] and j[other] <= j[cut]:
                if surprisal[other] + surprisal[cut] <= limits[i[cut] - row, j[cut] - j[other]]:
                    if len(upper):
                        upper[found] = other
                    found += 1
                    counts[cut] += 1
                other += 1


@compiled
def _log_add(one: float, other: float) -> float:
    high, low = max(one, other), min(one, other)
    return high if low < high - 20 else high + np.log1p(np.exp(low - high))


@compiled
def _posteriors(upper: Ints, lower: Ints, scores: Floats, cuts: int) -> Floats:
    forward, backward = np.full(cuts, -1e30), np.full(cuts, -1e30)
    forward[0] = backward[-1] = 0
    for link in range(len(scores)):
        forward[lower[link]] = _log_add(forward[lower[link]], forward[upper[link]] + scores[link])
    result = np.zeros(len(scores), dtype=np.float32)
    for link in range(len(scores) - 1, -1, -1):
        onward = backward[lower[link]] + scores[link]
        backward[upper[link]] = _log_add(backward[upper[link]], onward)
        log_posterior = forward[upper[link]] + onward - forward[-1]
        if log_posterior > -40:
            result[link] = np.exp(log_posterior)
    return result


@compiled
def _best_path(upper: Ints, lower: Ints, scores: Floats, cuts: int) -> Ints:
    best, last = np.full(cuts, -np.inf), np.zeros(cuts, dtype=np.int32)
    best[0] = 0
    for link in range(len(scores)):
        if best[upper[link]] + scores[link] > best[lower[link]]:
            best[lower[link]], last[lower[link]] = best[upper[link]] + scores[link], link
    if best[-1] == -np.inf:
        raise ValueError("no path crosses the lattice")
    path, count, cut = np.empty(cuts, dtype=np.int32), 0, cuts - 1
    while cut:
        path[count] = last[cut]
        count, cut = count + 1, upper[last[cut]]
    return path[:count][::-1].copy()


def expected_moves(spans: Ints, references: Ints, probability: Floats) -> Floats:
    """What each link adds to the moves that a path leaves, against references of the given probability.

    The exact count needs a matching of whole alignments. Here a link keeps overlap² / (the larger size)
    of its sentences against each reference link, which is exact for most merges and splits.
    """
    order = np.argsort(references[0] + references[2], kind="stable")
    return _expected_moves(ints(spans), ints(references[:, order]), probability[order].astype(np.float32))


@compiled
def _expected_moves(spans: Ints, references: Ints, probability: Floats) -> Floats:
    position = references[0] + references[2]
    sizes = references[1] + references[3] - position
    moves = np.empty(spans.shape[1], dtype=np.float32)
    reach = sizes.max() + _SLACK
    for link in range(len(moves)):
        source_start, source_stop = spans[0, link], spans[1, link]
        target_start, target_stop = spans[2, link], spans[3, link]
        size, kept = source_stop - source_start + target_stop - target_start, 0.0
        other = np.searchsorted(position, source_start + target_start - reach)
        while other < len(position) and position[other] < source_stop + target_stop + _SLACK:
            shared = max(0, min(source_stop, references[1, other]) - max(source_start, references[0, other]))
            shared += max(0, min(target_stop, references[3, other]) - max(target_start, references[2, other]))
            if shared:
                kept += probability[other] * shared * shared / max(size, sizes[other])
            other += 1
        moves[link] = size - kept
    return moves
