"""How far the words of one term translate the words of another."""

import numpy as np

from hubalign.jit import compiled
from hubalign.lexicon.arrays import Features, Floats, Integers, Sparse, csr_parts, sparse, unit_sparse
from hubalign.lexicon.corpus.monolingual import Corpora, Corpus


def with_known_pairs(agreement: Sparse, corpora: Corpora, pairs: Integers) -> Sparse:
    """An agreement of words, in which those of each known pair agree too: the less, the more words the pair has."""
    source, target = corpora
    source_words, target_words = np.broadcast_arrays(
        source.parts(pairs[:, 0])[:, :, None], target.parts(pairs[:, 1])[:, None]
    )
    real = (source_words >= 0) & (target_words >= 0)
    strength = np.broadcast_to(real.sum(axis=(1, 2), keepdims=True) ** -0.5, real.shape)
    by_pairs = sparse(source_words[real], target_words[real], (len(source), len(target)), strength[real])
    combined: Sparse = agreement.maximum(by_pairs.minimum(1))
    return combined


def coverage(name: str, links: Sparse, corpora: Corpora, source: Integers, target: Integers) -> Features:
    """For pairs of terms, how well the words of each are linked to some word of the other: on average, and at worst.

    `links` is source words by target words. The features are `NAME source mean`, `NAME source least`, and the same
    for the target.
    """
    links.sort_indices()
    source_terms, source_rows = np.unique(source, return_inverse=True)
    target_terms, target_rows = np.unique(target, return_inverse=True)
    values = _coverage(
        *csr_parts(links), corpora[0].parts(source_terms), source_rows, corpora[1].parts(target_terms), target_rows
    )
    names = (f"{name} {side} {summary}" for side in ("source", "target") for summary in ("mean", "least"))
    return dict(zip(names, values, strict=True))


def rough_coverage(agreement: Sparse, corpora: Corpora, source: Integers, target: Integers) -> Floats:
    """Source terms by target terms: roughly, the squared share of their words that agree."""
    shares: Floats = (_word_bags(corpora[0], source) @ agreement @ _word_bags(corpora[1], target).T).toarray()
    return np.minimum(shares, 1) ** 2


def _word_bags(corpus: Corpus, terms: Integers) -> Sparse:
    parts = corpus.parts(terms)
    rows, _ = np.nonzero(parts >= 0)
    return unit_sparse(sparse(rows, parts[parts >= 0], (len(terms), len(corpus))))


@compiled
def _coverage(
    indptr: Integers,
    indices: Integers,
    strengths: Floats,
    source_parts: Integers,
    source_rows: Integers,
    target_parts: Integers,
    target_rows: Integers,
) -> Floats:
    """The four features by pairs. Each pair has a row in the parts of each side."""
    found = np.zeros((4, len(source_rows)), np.float32)
    best = np.zeros((2, source_parts.shape[1]), np.float32)  # for each side, the strongest link of each word
    sizes = np.zeros(2, np.int64)
    for pair in range(len(source_rows)):
        best[:] = 0
        for source_part in range(source_parts.shape[1]):
            source_word = source_parts[source_rows[pair], source_part]
            if source_word < 0:
                break
            for target_part in range(target_parts.shape[1]):
                target_word = target_parts[target_rows[pair], target_part]
                if target_word < 0:
                    break
                sizes[0], sizes[1] = source_part + 1, target_part + 1
                low, high = indptr[source_word], indptr[source_word + 1]
                while low < high:  # a binary search of the source word's links
                    middle = (low + high) // 2
                    low, high = (middle + 1, high) if indices[middle] < target_word else (low, middle)
                if low < indptr[source_word + 1] and indices[low] == target_word:
                    best[0, source_part] = max(best[0, source_part], strengths[low])
                    best[1, target_part] = max(best[1, target_part], strengths[low])
        for side in range(2):
            total, least = 0.0, 1.0
            for part in range(sizes[side]):
                total += best[side, part]
                least = min(least, best[side, part])
            found[2 * side, pair], found[2 * side + 1, pair] = total / sizes[side], least
    return found
