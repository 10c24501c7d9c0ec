"""Which word types of the two sides may translate each other: from what they mean, and from the talk itself."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from hubalign.align.arrays import Floats, Ints, ints, runs
from hubalign.align.features.profile import SideProfile
from hubalign.languages.dictionaries import meanings

_WEAKEST = 0.04


@dataclass(frozen=True)
class Translations:
    """Pairs of types, in order of the source type, each with a strength up to 1."""

    source: Ints
    target: Ints
    strength: Floats

    @classmethod
    def of(cls, matrix: "csr_array[np.float64]") -> "Translations":
        """The pairs in a matrix of source types by target types, without the weakest."""
        matrix.sort_indices()
        pairs = matrix.tocoo()
        kept = pairs.data >= _WEAKEST
        return cls(ints(pairs.row[kept]), ints(pairs.col[kept]), pairs.data[kept])


def from_meanings(source: SideProfile, target: SideProfile) -> Translations:
    """The pairs that agree in the dictionary, in spelling or in sound."""
    return Translations.of(meanings.agreement(source.meanings, target.meanings))


def learnt(known: Translations, source: SideProfile, target: SideProfile, spans: Ints, belief: Floats) -> Translations:
    """Add the pairs that keep meeting in the given rows, each row counting as much as it is believed."""
    source_start, source_stop, target_start, target_stop = spans
    both = (source_stop > source_start) & (target_stop > target_start)
    belief = belief[both]
    present = [
        _presence(source, source_start[both], source_stop[both]),
        _presence(target, target_start[both], target_stop[both]),
    ]
    totals = [each.T @ belief for each in present]
    # A type that occurs in one row only would pair with everything in that row.
    present = [csr_array(each.multiply(np.bincount(each.indices, minlength=each.shape[1]) > 1)) for each in present]
    for each in present:
        each.eliminate_zeros()
    together = (present[0].T @ csr_array(present[1].multiply(belief[:, None]))).tocoo()
    kept = together.data > 1
    ours, theirs, count = together.row[kept], together.col[kept], together.data[kept]
    chance = totals[0][ours] * totals[1][theirs] / max(belief.sum(), 1)
    dice = 2 * (count - 1 - chance) / (totals[0][ours] + totals[1][theirs] - 2 * chance + 1)
    best = [np.zeros(len(side.meanings)) for side in (source, target)]
    np.maximum.at(best[0], ours, dice)
    np.maximum.at(best[1], theirs, dice)
    kept = (dice > 0.15) & (dice >= 0.75 * np.maximum(best[0][ours], best[1][theirs]))
    shape = len(source.meanings), len(target.meanings)
    new = csr_array((dice[kept], (ours[kept], theirs[kept])), shape=shape)
    return Translations.of(
        csr_array((known.strength, (known.source, known.target)), shape=shape).maximum(new).astype(float)
    )


def _presence(side: SideProfile, starts: Ints, stops: Ints) -> "csr_array[np.float64]":
    """Rows by types: 1 where the row holds the type."""
    rows, items = runs(side.first_item[starts], side.first_item[stops] - side.first_item[starts])
    matrix = csr_array((np.ones(len(rows)), (rows, side.type[items])), shape=(len(starts), len(side.meanings)))
    matrix.data[:] = 1
    return matrix
