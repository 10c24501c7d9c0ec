"""Where to search: a band of cuts around a chain of rare words that the two sides share."""

from dataclasses import dataclass

import numpy as np

from hubalign.align.arrays import Floats, Ints, ints, offsets, runs, sums
from hubalign.align.features.profile import SideProfile
from hubalign.align.features.translations import Translations
from hubalign.jit import compiled

_ANCHORS_PER_SENTENCE = 40  # candidates, which keeps the search linear
_MOST_PARTED = 7.0  # word pairs
_WIDEST = 5  # times the margin, where anchors are far apart


@dataclass(frozen=True)
class Band:
    """For each i, the cuts (i, j) with low[i] <= j <= high[i]. Neither bound ever falls."""

    low: Ints
    high: Ints

    def cuts(self) -> tuple[Ints, Ints]:
        return runs(self.low, self.high - self.low + 1)

    def touches(self, i: Ints, j: Ints) -> Ints:
        """Which of these cuts lie on an edge of the band, other than the text's own."""
        return ints(np.flatnonzero(((j <= self.low[i]) & (j > 0)) | ((j >= self.high[i]) & (j < self.high[-1]))))


def around(i: Floats | Ints, j: Floats | Ints, margin: int) -> Band:
    """The band around a path from the first cut to the last."""
    rows, near = np.arange(i[-1] + 1), max(margin // 2, 1)
    low = np.interp(rows - near - 1e-6, i, j) - margin
    high = np.interp(rows + near, i, j) + margin
    # Between distant points the path may wander, so the band takes in the box that they span.
    box_low = j[np.maximum(np.searchsorted(i, rows) - 1, 0)]
    box_high = j[np.minimum(np.searchsorted(i, rows, "right"), len(j) - 1)]
    low, high = np.clip(box_low, low - _WIDEST * margin, low), np.clip(box_high, high, high + _WIDEST * margin)
    low, high = np.minimum.accumulate(low[::-1])[::-1], np.maximum.accumulate(high)
    return Band(ints(np.clip(np.floor(low), 0, j[-1])), ints(np.clip(np.ceil(high), 0, j[-1])))


def narrowed(band: Band, s: Ints, t: Ints, mass: Floats) -> Band:
    """Leave out the cuts that part many more word pairs than the best one in their row does.

    The pairs join sentences `s` and `t`, and come in order of `s`.
    """
    low, high = _narrowed(band.low, band.high, offsets(s, len(band.low)), t, mass)
    low[0], high[-1] = 0, band.high[-1]
    low = np.minimum.accumulate(low[::-1])[::-1]
    return Band(ints(low), ints(np.maximum.accumulate(np.maximum(high, np.append(low[1:], 0)))))


@compiled
def _narrowed(low: Ints, high: Ints, first: Ints, t: Ints, mass: Floats) -> tuple[Ints, Ints]:
    # Moving a cut past a target sentence parts its pairs with sources below the cut, and joins those above.
    step, parted = np.zeros(high[-1] + 1), np.zeros(high[-1] + 1)
    for pair in range(len(t)):
        step[t[pair]] += mass[pair]
    start, stop = low.copy(), high.copy()
    for i in range(len(low)):
        parted[low[i]] = least = 0.0
        for j in range(low[i], high[i]):
            parted[j + 1] = parted[j] + step[j]
            least = min(least, parted[j + 1])
        while parted[start[i]] > least + _MOST_PARTED:
            start[i] += 1
        while parted[stop[i]] > least + _MOST_PARTED:
            stop[i] -= 1
        for pair in range(first[i], first[i + 1]):
            step[t[pair]] -= 2 * mass[pair]
    return start, stop


def guide(source: SideProfile, target: SideProfile, translations: Translations) -> tuple[Floats, Floats]:
    """A first path, as fractional cuts: the heaviest chain of sentence pairs that share rare words."""
    counts = [np.bincount(side.type, minlength=len(side.meanings)) for side in (source, target)]
    u, v, strength = translations.source, translations.target, translations.strength
    sizes = counts[0][u] * counts[1][v]
    order = np.argsort(sizes / strength**2, kind="stable")
    order = order[np.cumsum(sizes[order]) <= _ANCHORS_PER_SENTENCE * (len(source) + len(target))]
    which, nth = runs(np.zeros_like(order), sizes[order])
    pair = order[which]
    s = _occurrence(source, u[pair], nth // counts[1][v[pair]])
    t = _occurrence(target, v[pair], nth % counts[1][v[pair]])
    keys, where = np.unique(s.astype(np.int64) * len(target) + (len(target) - 1 - t), return_inverse=True)
    weight = sums(where, strength[pair] / np.sqrt(np.maximum(counts[0][u[pair]], counts[1][v[pair]])))
    s, t = keys // len(target), len(target) - 1 - keys % len(target)
    weight = weight / (source.length[s] + target.length[t] + 1)
    chain = _heaviest_chain(ints(t), weight, len(target))
    # Chance matches fill every gap in the chain, but they are the light ones.
    chain = chain[weight[chain] >= 0.5 * np.median(weight[chain])] if len(chain) else chain
    if len(chain) < min(len(source), len(target)) / 25:
        chain = chain[:0]
    return np.concatenate([[0], s[chain] + 0.5, [len(source)]]), np.concatenate([[0], t[chain] + 0.5, [len(target)]])


def _occurrence(side: SideProfile, types: Ints, nth: Ints) -> Ints:
    by_type = side.sentence[np.argsort(side.type, kind="stable")]
    return ints(by_type[offsets(side.type, len(side.meanings))[types] + nth])


@compiled
def _heaviest_chain(t: Ints, weight: Floats, targets: int) -> Ints:
    """Points come by rising s and then falling t, so a chain of rising t rises in both. A Fenwick tree holds
    the best chain that ends before each t."""
    best, last = np.zeros(targets + 2), np.full(targets + 2, -1, dtype=np.int32)
    previous = np.empty(len(t), dtype=np.int32)
    top, end = 0.0, -1
    for point in range(len(t)):
        total, previous[point], node = 0.0, -1, t[point]
        while node > 0:
            if best[node] > total:
                total, previous[point] = best[node], last[node]
            node -= node & -node
        total += weight[point]
        node = t[point] + 1
        while node <= targets:
            if total > best[node]:
                best[node], last[node] = total, point
            node += node & -node
        if total > top:
            top, end = total, point
    chain, count = np.empty(targets, dtype=np.int32), 0
    while end >= 0:
        chain[count] = end
        count, end = count + 1, previous[end]
    return chain[:count][::-1].copy()
