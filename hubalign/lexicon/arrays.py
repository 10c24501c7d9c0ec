"""Array types, and the operations on dense and sparse matrices that the other modules share."""

from collections.abc import Iterator
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array

from hubalign.jit import compiled, compiled_fastmath
from hubalign.jobs.parallel import InlineExecutor

Integers = NDArray[np.signedinteger[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
Sparse: TypeAlias = "csr_array[Any]"
Features = dict[str, Any]
"""By name, an array with a value for each pair of terms."""

IN_PROCESS = InlineExecutor()
NO_TERMS: Integers = np.zeros(0, np.intp)
_BLOCK_SIZE = 256  # terms that are compared with all others at a time
_FEW_SCORES = 32  # so many are quicker to keep in order than to partition
_COLUMNS_AT_ONCE = 128  # so many stay in the processor's cache while they are multiplied


class CsrParts(NamedTuple):
    """The arrays of a sparse matrix, always in the same types, so that a function of them is compiled once."""

    indptr: Integers
    indices: Integers
    data: Floats


def csr_parts(matrix: Sparse) -> CsrParts:
    """A sparse matrix as compiled functions take it."""
    return CsrParts(
        np.asarray(matrix.indptr, np.int64), np.asarray(matrix.indices, np.int32), np.asarray(matrix.data, np.float32)
    )


def blocks(count: int, size: int = _BLOCK_SIZE) -> Iterator[slice]:
    """Consecutive slices of at most `size` items, which together cover `count`."""
    return (slice(start, min(start + size, count)) for start in range(0, count, size))


def unit(vectors: Floats) -> Floats:
    """The rows scaled to unit length. A row of zeros stays as it is."""
    lengths = np.sqrt(np.einsum("ij,ij->i", vectors, vectors))
    scaled: Floats = vectors / np.maximum(lengths[:, None], 1e-12)
    return scaled


def sparse(rows: Integers, columns: Integers, shape: tuple[int, int], values: Floats | None = None) -> Sparse:
    """A sparse matrix from its entries, which are 1 unless `values` are given. Repeated entries add up."""
    data = np.ones(len(rows), np.float32) if values is None else values.astype(np.float32)
    return csr_array((data, (rows.astype(np.int32), columns.astype(np.int32))), shape=shape)


def entry_rows(matrix: Sparse) -> Integers:
    """The row of each stored entry."""
    return np.repeat(np.arange(matrix.shape[0], dtype=np.int32), np.diff(matrix.indptr))


def columns_in_row(matrix: Sparse, row: int) -> Integers:
    """The columns in which a row has entries."""
    return matrix.indices[matrix.indptr[row] : matrix.indptr[row + 1]]


def with_values(matrix: Sparse, values: Floats) -> Sparse:
    """A matrix with entries in the same places, and these values."""
    return csr_array((values.astype(np.float32), matrix.indices, matrix.indptr), shape=matrix.shape)


def unit_sparse(matrix: Sparse) -> Sparse:
    """The rows of a sparse matrix, scaled to unit length."""
    lengths = with_values(matrix, matrix.data**2).sum(axis=1) ** 0.5
    return with_values(matrix, matrix.data / np.repeat(np.maximum(lengths, 1e-12), np.diff(matrix.indptr)))


def positions(chosen: Integers, count: int) -> Integers:
    """For each number below `count`, its position among the chosen, or -1."""
    found = np.full(count, -1, np.int32)
    found[chosen] = np.arange(len(chosen))
    return found


def pair_keys(first: Integers, second: Integers) -> Integers:
    """One number for each pair, which sorts as the pairs do."""
    return (first.astype(np.int64) << 32) + second


def is_pair(source: Integers, target: Integers, pairs: Integers) -> Mask:
    """Whether each source term and target term make one of the pairs."""
    return np.isin(pair_keys(source, target), pair_keys(pairs[:, 0], pairs[:, 1]))


def top_columns(scores: Floats, count: int) -> Integers:
    """The columns of each row's `count` highest scores, best first."""
    if count >= scores.shape[1]:
        return np.argsort(-scores, axis=1, kind="stable")
    if count <= _FEW_SCORES and scores.dtype == np.float32:
        return _top_by_insertion(np.ascontiguousarray(scores), count)
    unordered = [np.argpartition(-scores[block], count, axis=1)[:, :count] for block in blocks(max(len(scores), 1))]
    best = np.sort(np.vstack(unordered), axis=1)
    order = top_columns(np.take_along_axis(scores, best, axis=1), count)
    return np.take_along_axis(best, order, axis=1)


@compiled
def _top_by_insertion(scores: Floats, count: int) -> Integers:
    """Few scores beat the weakest of those kept so far, so most cost one comparison."""
    found = np.empty((len(scores), count), np.intp)
    kept_scores = np.empty(count, np.float32)
    for row in range(len(scores)):
        row_scores, kept_columns = scores[row], found[row]
        for column in range(len(row_scores)):
            if column < count or row_scores[column] > kept_scores[-1]:
                slot = min(column, count - 1)
                while slot and kept_scores[slot - 1] < row_scores[column]:
                    kept_scores[slot], kept_columns[slot] = kept_scores[slot - 1], kept_columns[slot - 1]
                    slot -= 1
                kept_scores[slot], kept_columns[slot] = row_scores[column], column
    return found


def sparse_times_dense(matrix: Sparse, dense: Floats) -> Floats:
    """`matrix @ dense`, with the vector instructions that scipy's own product leaves unused."""
    result = np.empty((matrix.shape[0], dense.shape[1]), np.float32)
    parts = csr_parts(matrix)
    for block in blocks(dense.shape[1], _COLUMNS_AT_ONCE):
        result[:, block] = _sparse_times_dense(*parts, np.ascontiguousarray(dense[:, block], np.float32))
    return result


@compiled_fastmath
def _sparse_times_dense(indptr: Integers, indices: Integers, data: Floats, dense: Floats) -> Floats:
    result = np.zeros((len(indptr) - 1, dense.shape[1]), np.float32)
    for row in range(len(indptr) - 1):
        total = result[row]
        rest = indptr[row] + (indptr[row + 1] - indptr[row]) // 4 * 4
        for entry in range(indptr[row], rest, 4):  # four at a time, which spares three passes over the total
            row0, row1 = dense[indices[entry]], dense[indices[entry + 1]]
            row2, row3 = dense[indices[entry + 2]], dense[indices[entry + 3]]
            value0, value1, value2, value3 = data[entry], data[entry + 1], data[entry + 2], data[entry + 3]
            for column in range(len(total)):
                total[column] += (
                    value0 * row0[column] + value1 * row1[column] + value2 * row2[column] + value3 * row3[column]
                )
        for entry in range(rest, indptr[row + 1]):
            value, dense_row = data[entry], dense[indices[entry]]
            for column in range(len(total)):
                total[column] += value * dense_row[column]
    return result


def sparse_times_sparse(left: Sparse, right: Sparse) -> Floats:
    """`left @ right` as a dense array, without the sparse one on the way."""
    result = np.zeros((left.shape[0], right.shape[1]), np.float32)
    _add_sparse_product(*csr_parts(left), *csr_parts(right), result)
    return result


@compiled_fastmath
def _add_sparse_product(
    left_indptr: Integers,
    left_indices: Integers,
    left_data: Floats,
    right_indptr: Integers,
    right_indices: Integers,
    right_data: Floats,
    result: Floats,
) -> None:
    for row in range(len(left_indptr) - 1):
        total = result[row]
        for entry in range(left_indptr[row], left_indptr[row + 1]):
            value, right_row = left_data[entry], left_indices[entry]
            start, stop = right_indptr[right_row], right_indptr[right_row + 1]
            columns, weights = right_indices[start:stop], right_data[start:stop]
            for index in range(len(columns)):
                # An unsigned index spares the test for a negative one.
                total[np.uint32(columns[index])] += value * weights[index]
