"""Which words of aligned rows are partners: two directions of IBM Model 1 that are made to agree."""

from typing import NamedTuple

import numpy as np

from hubalign.jit import compiled
from hubalign.lexicon.arrays import Numbers, Sparse, Values, entries, pair_keys, row_numbers, with_values

_ROUNDS = 5
_MANY_ROWS = 10_000  # with these the counts alone are a good start, and fewer rounds do
_UNLINKED = 0.003  # the odds that a word has no partner
_KNOWN = 0.5  # what being a known pair adds to the odds


class Links(NamedTuple):
    """Each is source words by target words."""

    forward: Sparse
    """The share of the source word's occurrences that are linked to the target word."""
    backward: Sparse
    when_met: Sparse
    """The share of their meetings in which they are linked."""


def link(source: Sparse, target: Sparse, weights: Values, known: Sparse) -> Links:
    """The first two are rows by words. Words compete for partners, so that one which is explained is not free."""
    holders = source.T.tocsr()
    # Turning a matrix sorts its entries, and faster than sorting does.
    met = (target.T.tocsr() @ with_values(source, weights[row_numbers(source)])).T.tocsr()
    rows = row_numbers(met)
    ours, theirs = (source.T @ weights)[rows], (target.T @ weights)[met.indices]
    prior = np.zeros(met.nnz, np.float32)
    there = known.multiply(met.sign()).tocoo()
    prior[np.searchsorted(pair_keys(rows, met.indices), pair_keys(there.row, there.col))] = _KNOWN * there.data**2
    layout = *entries(holders)[:2], *entries(target)[:2], *entries(met)[:2]
    linked = met.data * met.data / (ours + theirs)
    for _ in range(_ROUNDS if len(weights) < _MANY_ROWS else _ROUNDS - 2):
        # A rare word would take every partner that is left, so its odds are held back.
        forward, backward = (np.asarray(linked / (total + 2) + prior, np.float32) for total in (ours, theirs))
        linked = _expected(*layout, np.asarray(weights, np.float32), forward, backward, target.shape[1])
    return Links(*(with_values(met, np.sqrt(linked / (total + 0.2))) for total in (ours, theirs, met.data)))


@compiled
def _expected(
    row_first: Numbers,
    rows: Numbers,
    word_first: Numbers,
    words: Numbers,
    pair_first: Numbers,
    partners: Numbers,
    weights: Values,
    forward: Values,
    backward: Values,
    width: int,
) -> Values:
    """The expected links of each pair of words. It goes by source word, and so needs no table of token pairs."""
    linked, entry = np.zeros(len(partners), np.float32), np.zeros(width, np.int64)
    offered = np.full(len(words), _UNLINKED, np.float32)
    for counting in (False, True):
        for word in range(len(row_first) - 1):
            for pair in range(pair_first[word], pair_first[word + 1]):
                entry[partners[pair]] = pair
            for row in rows[row_first[word] : row_first[word + 1]]:
                if weights[row] == 0:
                    continue
                total = _UNLINKED
                for token in range(word_first[row], word_first[row + 1]):
                    if counting:
                        total += backward[entry[words[token]]]
                    else:
                        offered[token] += forward[entry[words[token]]]
                for token in range(word_first[row], word_first[row + 1] if counting else 0):
                    pair = entry[words[token]]
                    linked[pair] += weights[row] * np.sqrt(forward[pair] / offered[token] * backward[pair] / total)
    return linked
