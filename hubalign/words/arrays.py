"""Small operations on arrays that hold many rows end to end."""

from collections.abc import Iterable
from typing import Any
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from hubalign.network import Floats

Ints = NDArray[np.intp]
Flags = NDArray[np.bool_]
Keys = NDArray[np.uint64]


def keys_of(stems: Iterable[str]) -> Keys:
    """A number below 2**32 for each stem, the same in every run. It is never 0, which stands for any word."""
    return np.array([crc32(stem.encode(errors="replace")) or 1 for stem in stems], dtype=np.uint64)


def starts_of(sizes: Ints) -> Ints:
    """Where each run starts when runs of these sizes lie end to end, and where the last one stops."""
    return np.concatenate(([0], np.cumsum(sizes))).astype(np.intp)


def expand(starts: NDArray[np.integer[Any]], stops: NDArray[np.integer[Any]]) -> tuple[Ints, Ints]:
    """For every number in each of some ranges: which range it is in, and the number."""
    sizes = stops - starts
    owner = np.repeat(np.arange(len(sizes)), sizes)
    return owner, np.arange(len(owner)) + (stops - np.cumsum(sizes))[owner]


def find(table: NDArray[Any], wanted: NDArray[Any]) -> Ints:
    """The place of each wanted value in a sorted table, or -1."""
    if not len(table):
        return np.full(len(wanted), -1)
    places = np.searchsorted(table, wanted)
    return np.where(table.take(places, mode="clip") == wanted, places, -1)


def take(values: NDArray[Any], places: Ints) -> NDArray[Any]:
    """The values at some places, and zero where the place is -1."""
    if not len(values):
        return np.zeros(len(places), values.dtype)
    return np.where(places < 0, values.dtype.type(0), values[places])


def sums(groups: Ints, values: NDArray[Any], size: int = 0) -> Floats:
    """The sum of the values in each group."""
    return np.bincount(groups, values, size).astype(np.float32)


def maxima(groups: Ints, values: Floats, size: int, least: float = 0) -> Floats:
    """The greatest of the values in each group."""
    best = np.full(size, least, values.dtype)
    np.maximum.at(best, groups, values)
    return best


def best_of_others(groups: Ints, values: Floats, size: int, least: float = 0) -> Floats:
    """For each value, the greatest of the others in its group."""
    best = maxima(groups, values, size, least)[groups]
    is_best = values == best
    second = maxima(groups, np.where(is_best, least, values), size, least)[groups]
    return np.where(is_best & (sums(groups, is_best, size)[groups] == 1), second, best)


def logistic(log_odds: Floats) -> Floats:
    """The probabilities with these log odds."""
    probabilities: Floats = 1 / (1 + np.exp(-np.clip(log_odds, -30, 30)))
    return probabilities


def squashed(values: NDArray[Any], half: float) -> Floats:
    """Values brought between -1 and 1, so that `half` becomes 0.5. A network then meets nothing far out of range."""
    single = values.astype(np.float32)
    return single / (np.abs(single) + np.float32(half))


def unit_length(vectors: Floats) -> Floats:
    """Each vector scaled to length 1, unless it is zero."""
    scaled: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-6)
    return scaled
