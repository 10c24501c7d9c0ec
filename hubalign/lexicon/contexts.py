"""Counting the words around terms, and weighing the counts."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from hubalign.jit import compiled
from hubalign.jobs.parallel import ordered_map
from hubalign.lexicon.arrays import HERE, Numbers, Sparse, Values, blocks, entries, sparse

Window = dict[int, int]
"""The weight of a word at each distance, which is negative to the left. Whole numbers add up alike in any order."""

_JOB = 1_500_000  # occurrences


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
    for counts in ordered_map(executor if len(stream.rows) > _JOB else HERE, _count, _jobs(stream, windows), ahead=8):
        totals = [total + each if total.nnz else each for total, each in zip(totals, counts, strict=True)]
    return totals


def positive_pmi(counts: Sparse, smoothing: float = 1) -> Sparse:
    """In place, since these are the largest arrays. Smoothing below 1 keeps rare contexts from counting too much."""
    share = counts.sum(axis=0).astype(float) ** smoothing
    counts.data /= np.repeat(counts.sum(axis=1), np.diff(counts.indptr))
    counts.data /= (share / max(share.sum(), 1)).astype(np.float32)[counts.indices]
    np.log(np.maximum(counts.data, 1, out=counts.data), out=counts.data)
    counts.eliminate_zeros()
    return counts


def _jobs(stream: Stream, windows: Sequence[Window]) -> Iterator[tuple[Stream, Sequence[Window]]]:
    reach = max(abs(distance) for window in windows for distance in window)
    for block in blocks(len(stream.rows), _JOB):
        start, size = stream.start[block], stream.size[block]
        near = slice(max(int(start[0]) - reach, 0), int((start + size).max()) + reach)
        columns, sentence = stream.columns[near], stream.sentence[near]
        yield Stream(columns, sentence, stream.rows[block], start - near.start, size, stream.shape), windows


def _count(job: tuple[Stream, Sequence[Window]]) -> list[Sparse]:
    stream, windows = job
    first, occurrences, _ = entries(
        sparse(stream.rows, np.arange(len(stream.rows)), (stream.shape[0], len(stream.rows)))
    )
    text = np.column_stack([stream.columns, stream.sentence]).astype(np.int32)
    spans = np.column_stack([stream.start, stream.start + stream.size - 1]).astype(np.int32)[occurrences]
    return [
        csr_array(_around(text, first, spans, np.array(list(window.items())), stream.shape[1]), shape=stream.shape)
        for window in windows
    ]


@compiled
def _around(
    text: Numbers, first: Numbers, spans: Numbers, window: Numbers, width: int
) -> tuple[Values, Numbers, Numbers]:
    """`text` has each token's context and sentence; `spans` each occurrence's first and last token, term by term."""
    columns, counts = np.empty(len(spans) * len(window), np.int32), np.empty(len(spans) * len(window), np.float32)
    starts, totals, used = np.zeros(len(first), np.int32), np.zeros(width, np.float32), 0
    for term in range(len(first) - 1):
        for occurrence in range(first[term], first[term + 1]):
            left, right = spans[occurrence, 0], spans[occurrence, 1]
            for step in range(len(window)):
                at = window[step, 0] + (right if window[step, 0] > 0 else left)
                if 0 <= at < len(text) and text[at, 1] == text[left, 1] and text[at, 0] >= 0:
                    columns[used] = text[at, 0]
                    used += totals[text[at, 0]] == 0
                    totals[text[at, 0]] += window[step, 1]
        for entry in range(starts[term], used):
            counts[entry], totals[columns[entry]] = totals[columns[entry]], 0
        starts[term + 1] = used
    return counts[:used].copy(), columns[:used].copy(), starts
