"""Array types, and operations on ragged arrays."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int32]
Floats = NDArray[np.floating[Any]]


def ints(values: Any) -> Ints:
    """The values in the one integer type that is used throughout, so that each loop is compiled once."""
    return np.ascontiguousarray(values, dtype=np.int32)


def sums(owners: NDArray[np.integer[Any]], values: Floats, count: int = 0) -> Floats:
    """The total of each owner's values."""
    return np.bincount(owners, values, count).astype(float, copy=False)


def offsets(owners: Ints, count: int) -> Ints:
    """Where each owner's entries start in a list that is sorted by owner, and where the last one's stop."""
    return ints(np.concatenate([[0], np.cumsum(np.bincount(owners, minlength=count))]))


def runs(starts: NDArray[np.integer[Any]], sizes: NDArray[np.integer[Any]]) -> tuple[Ints, Ints]:
    """Ranges laid end to end: which range each member is from, and the member."""
    owner = np.repeat(np.arange(len(sizes), dtype=np.int32), sizes)
    return owner, ints(np.arange(len(owner)) + (starts - np.cumsum(sizes) + sizes)[owner])
