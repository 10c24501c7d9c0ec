"""Array types, and the few operations that the other modules share."""

from collections.abc import Iterator
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hubalign.jit import compiled, compiled_fastmath
from hubalign.jobs.parallel import InlineExecutor

Numbers = NDArray[np.signedinteger[Any]]
Values = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
Sparse: TypeAlias = "csr_array[Any]"
Features = dict[str, Any]
"""By name, a value for each pair of terms."""

HERE = InlineExecutor()
BLOCK = 256  # terms that are compared with all others at a time
_FEW = 32  # scores that are quicker to keep in order than to partition
_COLUMNS = 128  # multiplied at a time, so that they stay in the processor's cache


def blocks(count: int, size: int = BLOCK) -> Iterator[slice]:
    return (slice(start, min(start + size, count)) for start in range(0, count, size))


def unit(vectors: Values) -> Values:
    scaled: Values = vectors / np.maximum(np.sqrt(np.einsum("ij,ij->i", vectors, vectors))[:, None], 1e-12)
    return scaled


def centered(vectors: Values) -> Values:
    """Scaled, centered and scaled again. A hub lies near the centroid; seen from there, no word has that advantage."""
    vectors = unit(vectors)
    return unit(vectors - vectors.sum(axis=0) / max(len(vectors), 1))


def sparse(rows: Numbers, columns: Numbers, shape: tuple[int, int], values: Values | None = None) -> Sparse:
    """Repeated entries add up."""
    data = np.ones(len(rows), np.float32) if values is None else values.astype(np.float32)
    return csr_array((data, (rows.astype(np.int32), columns.astype(np.int32))), shape=shape)


def row_numbers(matrix: Sparse) -> Numbers:
    """For each entry."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def with_values(matrix: Sparse, values: Values) -> Sparse:
    return csr_array((values.astype(np.float32), matrix.indices, matrix.indptr), shape=matrix.shape)


def scaled_rows(matrix: Sparse, power: int = 2) -> Sparse:
    """To unit length or, with a power of 1, to a sum of 1."""
    norms = with_values(matrix, matrix.data**power).sum(axis=1) ** (1 / power)
    return with_values(matrix, matrix.data / np.repeat(np.maximum(norms, 1e-12), np.diff(matrix.indptr)))


def places(chosen: Numbers, count: int) -> Numbers:
    """For each number below `count`, its place among the chosen, or -1."""
    found = np.full(count, -1, np.int32)
    found[chosen] = np.arange(len(chosen))
    return found


def pair_keys(one: Numbers, two: Numbers) -> Numbers:
    """One number for each pair, which sorts as the pairs do."""
    return (one.astype(np.int64) << 32) + two


def top(scores: Values, count: int) -> Numbers:
    """The columns of each row's highest scores, best first."""
    if count >= scores.shape[1]:
        return np.argsort(-scores, axis=1, kind="stable")
    if count <= _FEW and scores.dtype == np.float32:
        return _top(np.ascontiguousarray(scores), count)
    parts = [np.argpartition(-scores[block], count, axis=1)[:, :count] for block in blocks(max(len(scores), 1))]
    best = np.sort(np.vstack(parts), axis=1)
    return np.take_along_axis(best, top(np.take_along_axis(scores, best, axis=1), count), axis=1)


@compiled
def _top(scores: Values, count: int) -> Numbers:
    """Few scores beat the weakest of those kept so far, so most cost one comparison."""
    found, kept = np.empty((len(scores), count), np.intp), np.empty(count, np.float32)
    for row in range(len(scores)):
        line, best = scores[row], found[row]
        for column in range(len(line)):
            if column < count or line[column] > kept[-1]:
                at = min(column, count - 1)
                while at and kept[at - 1] < line[column]:
                    kept[at], best[at] = kept[at - 1], best[at - 1]
                    at -= 1
                kept[at], best[at] = line[column], column
    return found


def nearest_mean(scores: Values) -> Values:
    """Of each row's 10 highest scores. CSLS takes this off a hub's."""
    means: Values = np.take_along_axis(scores, top(scores, 10), axis=1).sum(axis=1) / np.clip(scores.shape[1], 1, 10)
    return means.astype(np.float32)


def crowding(vectors: Values, others: Values) -> Values:
    """Each vector's mean cosine to its nearest others."""
    means = np.zeros(len(vectors), np.float32)
    for block in blocks(len(vectors)):
        means[block] = nearest_mean(vectors[block] @ others.T)
    return means


def product(matrix: Sparse, dense: Values) -> Values:
    """`matrix @ dense`, with the vector instructions that scipy's own product leaves unused."""
    result = np.empty((matrix.shape[0], dense.shape[1]), np.float32)
    parts = entries(matrix)
    for block in blocks(dense.shape[1], _COLUMNS):
        result[:, block] = _product(*parts, np.ascontiguousarray(dense[:, block], np.float32))
    return result


@compiled_fastmath
def _product(first: Numbers, columns: Numbers, values: Values, dense: Values) -> Values:
    result = np.zeros((len(first) - 1, dense.shape[1]), np.float32)
    for row in range(len(first) - 1):
        total, rest = result[row], first[row] + (first[row + 1] - first[row]) // 4 * 4
        for k in range(first[row], rest, 4):  # four at a time, which spares three passes over the total
            a, b, c, d = dense[columns[k]], dense[columns[k + 1]], dense[columns[k + 2]], dense[columns[k + 3]]
            u, v, w, x = values[k], values[k + 1], values[k + 2], values[k + 3]
            for column in range(len(total)):
                total[column] += u * a[column] + v * b[column] + w * c[column] + x * d[column]
        for entry in range(rest, first[row + 1]):
            value, other = values[entry], dense[columns[entry]]
            for column in range(len(total)):
                total[column] += value * other[column]
    return result


def overlaps(left: Sparse, right: Sparse) -> Values:
    """`left @ right` as a dense array, without the sparse one on the way."""
    result = np.zeros((left.shape[0], right.shape[1]), np.float32)
    _overlaps(*entries(left), *entries(right), result)
    return result


def entries(matrix: Sparse) -> tuple[Numbers, Numbers, Values]:
    """Always in the same types, so that a kernel is compiled once."""
    return np.asarray(matrix.indptr, np.int64), np.asarray(matrix.indices, np.int32), np.asarray(matrix.data, "f")


@compiled_fastmath
def _overlaps(
    first: Numbers, inner: Numbers, values: Values, starts: Numbers, columns: Numbers, others: Values, result: Values
) -> None:
    for row in range(len(first) - 1):
        total = result[row]
        for entry in range(first[row], first[row + 1]):
            value, start, stop = values[entry], starts[inner[entry]], starts[inner[entry] + 1]
            where, weights = columns[start:stop], others[start:stop]
            for k in range(len(where)):
                total[np.uint32(where[k])] += value * weights[k]  # unsigned, which spares a test for wrapping
