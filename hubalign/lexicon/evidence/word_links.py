"""Which words of aligned rows translate each other: two directions of IBM Model 1 that are made to agree."""

from typing import NamedTuple

import numpy as np

from hubalign.jit import compiled
from hubalign.lexicon.arrays import CsrParts, Floats, Integers, Sparse, csr_parts, entry_rows, pair_keys, with_values

_ROUNDS, _ROUNDS_WITH_MANY_ROWS = 5, 3
_MANY_ROWS = 10_000  # with these the counts alone are a good start
_UNLINKED_ODDS = 0.003  # that a word has no partner
_KNOWN_ODDS = 0.5  # what being a known pair adds


class LinkShares(NamedTuple):
    """Source words by target words: how often they are linked, as the square root of a share."""

    forward: Sparse
    """Of the source word's rows."""
    backward: Sparse
    """Of the target word's rows."""
    when_together: Sparse
    """Of the rows that have both."""


def link_words(source: Sparse, target: Sparse, weights: Floats, known: Sparse) -> LinkShares:
    """Link the words of rows. They compete for partners, so a word that is explained is not free for another.

    `source` and `target` are rows by words, `weights` is for each row, and `known` is source words by target words.
    """
    weighted_source = with_values(source, weights[entry_rows(source)])
    together = (target.T.tocsr() @ weighted_source).T.tocsr()  # transposing sorts the entries faster than sorting does
    # From here on, an array has an item for each pair of words that share a row.
    source_word, target_word = entry_rows(together), together.indices
    source_total, target_total = (source.T @ weights)[source_word], (target.T @ weights)[target_word]
    known_here = known.multiply(together.sign()).tocoo()
    known_pairs = np.searchsorted(pair_keys(source_word, target_word), pair_keys(known_here.row, known_here.col))
    prior = np.zeros(together.nnz, np.float32)
    prior[known_pairs] = _KNOWN_ODDS * known_here.data**2

    matrices = csr_parts(source.T.tocsr()), csr_parts(target), csr_parts(together)
    links = together.data * together.data / (source_total + target_total)
    for _ in range(_ROUNDS if len(weights) < _MANY_ROWS else _ROUNDS_WITH_MANY_ROWS):
        # A rare word would take every partner that is left, so its odds are held back.
        forward = np.asarray(links / (source_total + 2) + prior, np.float32)
        backward = np.asarray(links / (target_total + 2) + prior, np.float32)
        links = _expected_links(*matrices, np.asarray(weights, np.float32), forward, backward, target.shape[1])

    def share_of(total: Floats) -> Sparse:
        return with_values(together, np.sqrt(links / (total + 0.2)))

    return LinkShares(share_of(source_total), share_of(target_total), share_of(together.data))


@compiled
def _expected_links(
    rows_by_source: CsrParts,
    targets_by_row: CsrParts,
    pairs: CsrParts,
    weights: Floats,
    forward: Floats,
    backward: Floats,
    target_count: int,
) -> Floats:
    """The expected links of each pair of words. It goes by source word, and so needs no table of token pairs.

    The first pass sums the odds that each target token is offered. The second shares each token out by those sums.
    """
    row_starts, rows, _ = rows_by_source
    token_starts, target_words, _ = targets_by_row
    pair_starts, partners, _ = pairs
    links = np.zeros(len(partners), np.float32)
    pair_with: Integers = np.zeros(target_count, np.int64)  # for each target word, its pair with this source word
    offered = np.full(len(target_words), _UNLINKED_ODDS, np.float32)
    for first_pass in (True, False):
        for source_word in range(len(row_starts) - 1):
            for pair in range(pair_starts[source_word], pair_starts[source_word + 1]):
                pair_with[partners[pair]] = pair
            for row in rows[row_starts[source_word] : row_starts[source_word + 1]]:
                if weights[row] == 0:
                    continue
                start, stop = token_starts[row], token_starts[row + 1]
                if first_pass:
                    for token in range(start, stop):
                        offered[token] += forward[pair_with[target_words[token]]]
                    continue
                total = _UNLINKED_ODDS
                for token in range(start, stop):
                    total += backward[pair_with[target_words[token]]]
                for token in range(start, stop):
                    pair = pair_with[target_words[token]]
                    links[pair] += weights[row] * np.sqrt(forward[pair] / offered[token] * backward[pair] / total)
    return links
