"""Measuring hubs and keeping them down. A hub is a candidate that is near to many unrelated words."""

import numpy as np

from hubalign.lexicon.arrays import Floats, Integers, blocks, top_columns, unit

_CSLS_NEIGHBOURS = 10


def centered(vectors: Floats) -> Floats:
    """The vectors scaled to unit length, less their centroid, and scaled again.

    A hub lies near the centroid. Seen from there, no word has that advantage.
    """
    vectors = unit(vectors)
    centroid = vectors.sum(axis=0) / max(len(vectors), 1)
    return unit(vectors - centroid)


def mean_of_nearest(cosines: Floats) -> Floats:
    """The mean of each row's 10 highest cosines."""
    nearest = np.take_along_axis(cosines, top_columns(cosines, _CSLS_NEIGHBOURS), axis=1)
    means: Floats = nearest.sum(axis=1) / np.clip(cosines.shape[1], 1, _CSLS_NEIGHBOURS)
    return means.astype(np.float32)


def csls_penalty(vectors: Floats, others: Floats) -> Floats:
    """Each unit vector's mean cosine to its nearest others, which CSLS takes off its scores. A hub's is high."""
    penalties = np.zeros(len(vectors), np.float32)
    for block in blocks(len(vectors)):
        penalties[block] = mean_of_nearest(vectors[block] @ others.T)
    return penalties


def skewness(counts: Integers) -> float:
    """The third standardised moment. That of the N10 counts is the paper's measure of hubness."""
    deviation = counts.std()
    return float(((counts - counts.mean()) ** 3).mean() / deviation**3) if deviation else 0.0
