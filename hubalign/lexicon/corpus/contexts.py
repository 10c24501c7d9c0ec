"""Counting the words around terms, and weighing the counts."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from hubalign.jit import compiled
from hubalign.jobs.parallel import ordered_map
from hubalign.lexicon.arrays import IN_PROCESS, NO_TERMS, Floats, Integers, Sparse, blocks, csr_parts, sparse

ContextWindow = dict[int, int]
"""The weight of a word at each distance, which is negative to the left. Whole numbers add up alike in any order."""

_JOB_OCCURRENCES = 1_500_000


class ContextText(NamedTuple):
    """A text whose contexts are to be counted into a matrix. Occurrences are in order of start."""

    token_column: Integers
    """The context that each token is, or -1."""
    token_sentence: Integers
    occurrence_row: Integers
    """The row that each occurrence of a term is counted in."""
    occurrence_start: Integers
    occurrence_size: Integers
    shape: tuple[int, int]


def count_contexts(
    text: ContextText, windows: Sequence[ContextWindow], executor: Executor = IN_PROCESS
) -> list[Sparse]:
    """For each window, the counts of terms by contexts. No window crosses the end of a sentence."""
    if len(text.occurrence_row) <= _JOB_OCCURRENCES:
        executor = IN_PROCESS
    totals = [sparse(NO_TERMS, NO_TERMS, text.shape) for _ in windows]
    for counts in ordered_map(executor, _count_job, _jobs(text, windows), ahead=8):
        totals = [total + more if total.nnz else more for total, more in zip(totals, counts, strict=True)]
    return totals


def positive_pmi(counts: Sparse, smoothing: float = 1) -> Sparse:
    """Turn counts into positive pointwise mutual information: in place, since these are the largest arrays.

    Smoothing below 1 keeps rare contexts from counting too much.
    """
    context_totals = counts.sum(axis=0).astype(float) ** smoothing
    context_shares = (context_totals / max(context_totals.sum(), 1)).astype(np.float32)
    counts.data /= np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
    counts.data /= context_shares[counts.indices]
    np.maximum(counts.data, 1, out=counts.data)
    np.log(counts.data, out=counts.data)
    counts.eliminate_zeros()
    return counts


def _jobs(text: ContextText, windows: Sequence[ContextWindow]) -> Iterator[tuple[ContextText, Sequence[ContextWindow]]]:
    """Each has some of the occurrences, and the tokens within their reach."""
    reach = max(abs(distance) for window in windows for distance in window)
    for block in blocks(len(text.occurrence_row), _JOB_OCCURRENCES):
        start, size = text.occurrence_start[block], text.occurrence_size[block]
        near = slice(max(int(start[0]) - reach, 0), int((start + size).max()) + reach)
        part = text._replace(
            token_column=text.token_column[near],
            token_sentence=text.token_sentence[near],
            occurrence_row=text.occurrence_row[block],
            occurrence_start=start - near.start,
            occurrence_size=size,
        )
        yield part, windows


def _count_job(job: tuple[ContextText, Sequence[ContextWindow]]) -> list[Sparse]:
    text, windows = job
    (row_count, column_count), occurrence_count = text.shape, len(text.occurrence_row)
    by_row = csr_parts(sparse(text.occurrence_row, np.arange(occurrence_count), (row_count, occurrence_count)))
    tokens = np.column_stack([text.token_column, text.token_sentence]).astype(np.int32)
    last_token = text.occurrence_start + text.occurrence_size - 1
    spans = np.column_stack([text.occurrence_start, last_token]).astype(np.int32)[by_row.indices]
    matrices = []
    for window in windows:
        counted = _count_window(tokens, by_row.indptr, spans, np.array(list(window.items())), column_count)
        matrices.append(csr_array(counted, shape=text.shape))
    return matrices


@compiled
def _count_window(
    tokens: Integers, row_starts: Integers, spans: Integers, window: Integers, column_count: int
) -> tuple[Floats, Integers, Integers]:
    """The data, indices and indptr of the counts.

    `tokens` has each one's column and sentence, `spans` each occurrence's first and last token, row by row, and
    `window` each distance and its weight.
    """
    capacity = len(spans) * len(window)
    columns, counts = np.empty(capacity, np.int32), np.empty(capacity, np.float32)
    indptr, row_totals = np.zeros(len(row_starts), np.int32), np.zeros(column_count, np.float32)
    used = 0
    for row in range(len(row_starts) - 1):
        for occurrence in range(row_starts[row], row_starts[row + 1]):
            first, last = spans[occurrence, 0], spans[occurrence, 1]
            for step in range(len(window)):
                distance = window[step, 0]
                token = distance + (last if distance > 0 else first)
                if 0 <= token < len(tokens) and tokens[token, 1] == tokens[first, 1] and tokens[token, 0] >= 0:
                    column = tokens[token, 0]
                    columns[used] = column
                    used += row_totals[column] == 0  # it stays only if it is new to the row; a branch costs more
                    row_totals[column] += window[step, 1]
        for entry in range(indptr[row], used):
            counts[entry] = row_totals[columns[entry]]
            row_totals[columns[entry]] = 0
        indptr[row + 1] = used
    return counts[:used].copy(), columns[:used].copy(), indptr
