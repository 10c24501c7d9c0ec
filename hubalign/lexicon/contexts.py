"""Counting the words around terms, and weighing the counts."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from hubalign.lexicon.arrays import HERE, Numbers, Sparse, blocks, row_numbers, sparse, with_values
from hubalign.model.parallel import in_order

Window = dict[int, int]
"""The weight of a word at each distance, which is negative to the left. Whole numbers add up alike in any order."""

_JOB = 400_000  # occurrences


class Stream(NamedTuple):
    columns: Numbers
    """The context that each token is, or -1."""
    sentence: Numbers
    """For each token."""
    rows: Numbers
    start: Numbers
    size: Numbers
    """These three are for each occurrence of a counted term, in order of start."""
    shape: tuple[int, int]


def count(stream: Stream, windows: Sequence[Window], executor: Executor = HERE) -> list[Sparse]:
    """For each window, terms by contexts. No window crosses the end of a sentence."""
    totals = [sparse(stream.rows[:0], stream.rows[:0], stream.shape) for _ in windows]
    for counts in in_order(executor, _count, _jobs(stream, windows)):
        totals = [total + each for total, each in zip(totals, counts, strict=True)]
    return totals


def positive_pmi(counts: Sparse, smoothing: float = 1) -> Sparse:
    """Smoothing below 1 keeps rare contexts from counting for too much."""
    share = counts.sum(axis=0).astype(float) ** smoothing
    share = (share / max(share.sum(), 1)).astype(np.float32)
    pmi = np.log(counts.data / (counts.sum(axis=1)[row_numbers(counts)] * share[counts.indices]))
    weighted = with_values(counts, np.maximum(pmi, 0)).copy()
    weighted.eliminate_zeros()
    return weighted


def _jobs(stream: Stream, windows: Sequence[Window]) -> Iterator[tuple[Stream, Sequence[Window]]]:
    reach = max(abs(distance) for window in windows for distance in window)
    for block in blocks(len(stream.rows), _JOB):
        start, size = stream.start[block], stream.size[block]
        near = slice(max(int(start[0]) - reach, 0), int((start + size).max()) + reach)
        columns, sentence = stream.columns[near], stream.sentence[near]
        yield Stream(columns, sentence, stream.rows[block], start - near.start, size, stream.shape), windows


def _count(job: tuple[Stream, Sequence[Window]]) -> list[Sparse]:
    stream, windows = job
    number, counts = len(stream.rows), []
    terms = sparse(stream.rows, np.arange(number), (stream.shape[0], number))
    for window in windows:
        distances = np.array(list(window), np.int32)
        at = stream.start[:, None] + distances + (distances > 0) * (stream.size[:, None] - 1)
        columns = stream.columns.take(at, mode="clip")
        real = (columns >= 0) & (at >= 0) & (at < len(stream.columns))
        real &= stream.sentence.take(at, mode="clip") == stream.sentence[stream.start][:, None]
        weights = np.broadcast_to(np.array(list(window.values()), np.float32), at.shape)[real]
        first = np.append(0, np.cumsum(real.sum(axis=1))).astype(np.int32)
        counts.append(terms @ csr_array((weights, columns[real], first), shape=(number, stream.shape[1])))
    return counts
