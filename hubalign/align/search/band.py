"""Where to search: a band of cuts around a chain of rare words that the two sides share."""

from dataclasses import dataclass

import numpy as np

from hubalign.align.arrays import Floats, Ints, ints, offsets, runs, sums
from hubalign.align.features.profile import SideProfile
from hubalign.align.features.translations import Translations
from hubalign.jit import compiled

_ANCHORS_PER_SENTENCE = 40  # candidates, which keeps the search linear
_SPARSEST = 25  # sentences for each anchor, beyond which a chain is no guide
_MOST_PARTED = 7.0  # word pairs
_WIDEST = 5  # times the margin, where anchors are far apart


@dataclass(frozen=True)
class Band:
    """The area that is searched: for each i, the cuts (i, j) with low[i] <= j <= high[i]. Neither bound ever falls."""

    low: Ints
    high: Ints

    def cuts(self) -> tuple[Ints, Ints]:
        """The i and the j of every cut, in order."""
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


def narrowed(band: Band, sources: Ints, targets: Ints, mass: Floats) -> Band:
    """Leave out the cuts that part many more word pairs than the best one in their row does.

    Each pair is given by its source sentence, its target sentence and its probability, in order of the first.
    """
    low, high = _narrowed(band.low, band.high, offsets(sources, len(band.low)), targets, mass)
    low[0], high[-1] = 0, band.high[-1]
    low = np.minimum.accumulate(low[::-1])[::-1]
    return Band(ints(low), ints(np.maximum.accumulate(np.maximum(high, np.append(low[1:], 0)))))


@compiled
def _narrowed(low: Ints, high: Ints, first: Ints, targets: Ints, mass: Floats) -> tuple[Ints, Ints]:
    # Moving a cut past a target sentence parts its pairs with sources below the cut, and joins those above.
    step, parted = np.zeros(high[-1] + 1), np.zeros(high[-1] + 1)
    for pair in range(len(targets)):
        step[targets[pair]] += mass[pair]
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
            step[targets[pair]] -= 2 * mass[pair]
    return start, stop


def guide(source: SideProfile, target: SideProfile, translations: Translations) -> tuple[Floats, Floats]:
    """A first path, as fractional cuts: the heaviest chain of sentence pairs that share rare words."""
    sources, targets, weight = _anchors(source, target, translations)
    chain = _heaviest_chain(targets, weight, len(target))
    if len(chain):  # chance matches fill every gap in the chain, but they are the light ones
        chain = chain[weight[chain] >= 0.5 * np.median(weight[chain])]
    if len(chain) < min(len(source), len(target)) / _SPARSEST:
        chain = chain[:0]
    i = np.concatenate([[0], sources[chain] + 0.5, [len(source)]])
    j = np.concatenate([[0], targets[chain] + 0.5, [len(target)]])
    return i, j


def _anchors(source: SideProfile, target: SideProfile, translations: Translations) -> tuple[Ints, Ints, Floats]:
    """The pairs of sentences that share rare words, and their weights, by rising source and then falling target."""
    # How often the two types of each translation occur. Every two occurrences make an anchor.
    source_counts = np.bincount(source.type, minlength=len(source.meanings))[translations.source]
    target_counts = np.bincount(target.type, minlength=len(target.meanings))[translations.target]
    sizes = source_counts * target_counts
    rarest = np.argsort(sizes / translations.strength**2, kind="stable")
    rarest = rarest[np.cumsum(sizes[rarest]) <= _ANCHORS_PER_SENTENCE * (len(source) + len(target))]
    owner, nth = runs(np.zeros_like(rarest), sizes[rarest])
    pair = rarest[owner]
    sources = _occurrence(source, translations.source[pair], nth // target_counts[pair])
    targets = _occurrence(target, translations.target[pair], nth % target_counts[pair])
    rarity = translations.strength[pair] / np.sqrt(np.maximum(source_counts[pair], target_counts[pair]))

    last = len(target) - 1
    keys, anchor = np.unique(sources.astype(np.int64) * len(target) + (last - targets), return_inverse=True)
    sources, targets = ints(keys // len(target)), ints(last - keys % len(target))
    return sources, targets, sums(anchor, rarity) / (source.length[sources] + target.length[targets] + 1)


def _occurrence(side: SideProfile, types: Ints, nth: Ints) -> Ints:
    """The sentence in which each type occurs for the nth time."""
    by_type = side.sentence[np.argsort(side.type, kind="stable")]
    return ints(by_type[offsets(side.type, len(side.meanings))[types] + nth])


@compiled
def _heaviest_chain(target_of: Ints, weight: Floats, targets: int) -> Ints:
    """The anchors of the heaviest chain. In their order, a chain that rises on the target side rises on both.

    A Fenwick tree holds the best chain that ends before each target sentence.
    """
    best, last = np.zeros(targets + 2), np.full(targets + 2, -1, dtype=np.int32)
    previous = np.empty(len(target_of), dtype=np.int32)
    top, end = 0.0, -1
    for anchor in range(len(target_of)):
        total, previous[anchor], node = 0.0, -1, target_of[anchor]
        while node > 0:
            if best[node] > total:
                total, previous[anchor] = best[node], last[node]
            node -= node & -node
        total += weight[anchor]
        node = target_of[anchor] + 1
        while node <= targets:
            if total > best[node]:
                best[node], last[node] = total, anchor
            node += node & -node
        if total > top:
            top, end = total, anchor
    chain, count = np.empty(targets, dtype=np.int32), 0
    while end >= 0:
        chain[count] = end
        count, end = count + 1, previous[end]
    return chain[:count][::-1].copy()
