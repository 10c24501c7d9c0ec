"""A short vector for each term of one language: the positive PMI of its contexts, reduced by SVD and centered."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor

import numpy as np
from scipy import linalg

from hubalign.lexicon.arrays import IN_PROCESS, NO_TERMS, Floats, Integers, Sparse, positions, sparse_times_dense, unit
from hubalign.lexicon.corpus.contexts import ContextText, ContextWindow, count_contexts, positive_pmi
from hubalign.lexicon.corpus.monolingual import Corpora, Corpus
from hubalign.lexicon.hubness import centered

_WINDOW_WEIGHTS = {3: 0.7, 10: 1}  # by how many words a window reaches to each side
_CONTEXT_SMOOTHING = 0.75
_MAX_CONTEXTS, _MAX_ROUGH_CONTEXTS = 12_000, 500
_MIN_DIMENSIONS, _MAX_DIMENSIONS, _MAX_ROUGH_DIMENSIONS = 16, 300, 32


class TermEmbeddings:
    """The vectors of a corpus's common words and candidates."""

    def __init__(
        self, corpus: Corpus, wanted: Integers = NO_TERMS, executor: Executor = IN_PROCESS, rough: bool = False
    ) -> None:
        """`wanted` terms get a vector however rare they are. `rough` ones are quick, and enough beside many rows."""
        self.corpus = corpus
        self.context_words = corpus.common_words(
            max(corpus.min_count // 2, 2), _MAX_ROUGH_CONTEXTS if rough else _MAX_CONTEXTS
        )
        self.candidates = corpus.candidates()
        others = np.setdiff1d(np.append(self.candidates, wanted), self.context_words)
        self.terms = np.append(self.context_words, others)
        """The terms that have a vector. The context words come first, commonest first."""
        self.index = positions(self.terms, len(corpus))
        """For each term of the corpus, its position in `terms` and `vectors`, or -1."""
        counts = count_contexts(self._context_text(), [_tapering(reach) for reach in _WINDOW_WEIGHTS], executor)
        weighted = [positive_pmi(matrix, _CONTEXT_SMOOTHING) for matrix in counts]
        limit = _MAX_ROUGH_DIMENSIONS if rough else _MAX_DIMENSIONS
        dimensions = int(np.clip(0.045 * len(corpus.tokens) ** 0.6, _MIN_DIMENSIONS, limit))
        by_window = zip(_WINDOW_WEIGHTS.values(), _reduced(weighted, dimensions), strict=True)
        self.vectors = unit(np.hstack([weight * centered(vectors) for weight, vectors in by_window]))

    def _context_text(self) -> ContextText:
        corpus = self.corpus
        counted = self.index[corpus.occurrence_term] >= 0
        return ContextText(
            token_column=positions(self.context_words, len(corpus))[corpus.token_term],
            token_sentence=np.repeat(np.arange(corpus.sentence_count, dtype=np.int32), corpus.sentence_lengths),
            occurrence_row=self.index[corpus.occurrence_term[counted]],
            occurrence_start=corpus.occurrence_start[counted],
            occurrence_size=corpus.occurrence_size[counted],
            shape=(len(self.terms), len(self.context_words)),
        )


EmbeddingPair = tuple[TermEmbeddings, TermEmbeddings]
"""The source's and the target's."""


def embed_both(
    corpora: Corpora,
    source_wanted: Integers = NO_TERMS,
    target_wanted: Integers = NO_TERMS,
    executor: Executor = IN_PROCESS,
    rough: bool = False,
) -> EmbeddingPair:
    """The embeddings of both corpora."""
    source = TermEmbeddings(corpora[0], source_wanted, executor, rough)
    return source, TermEmbeddings(corpora[1], target_wanted, executor, rough)


def _tapering(reach: int) -> ContextWindow:
    """A window in which the nearest word weighs most, and the furthest 1."""
    return {distance: reach + 1 - abs(distance) for distance in range(-reach, reach + 1) if distance}


def _reduced(matrices: Sequence[Sparse], dimensions: int) -> Iterator[Floats]:
    """U√S of a randomised SVD of each matrix. The axes are those of the context words, which are the first rows.

    The matrices are much alike, so each starts from the axes of the one before.
    """
    term_count, word_count = matrices[0].shape
    oversampled = min(dimensions + dimensions // 4, word_count)
    basis = np.random.default_rng(0).standard_normal((word_count, oversampled), np.float32)
    for number, matrix in enumerate(matrices):
        words = matrix[:word_count]
        if not words.nnz:
            yield np.zeros((term_count, 1), np.float32)
            continue
        transposed = words.T.tocsr()
        for _ in range(2 if number == 0 else 1):
            stretched = sparse_times_dense(transposed, sparse_times_dense(words, basis))
            basis = linalg.qr(stretched, mode="economic", check_finite=False)[0]
        projected = sparse_times_dense(matrix, basis)
        eigenvalues, axes = linalg.eigh(projected[:word_count].T @ projected[:word_count])
        eigenvalues = np.maximum(eigenvalues[-dimensions:], 1e-4 * eigenvalues[-1])
        yield projected @ (axes[:, -dimensions:] * eigenvalues**-0.25)
