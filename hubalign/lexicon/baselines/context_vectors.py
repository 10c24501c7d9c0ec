"""One language's words by their contexts, as the hub paper counts them, and the graph of similar words."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array, hstack

from hubalign.lexicon.arrays import (
    IN_PROCESS,
    NO_TERMS,
    Floats,
    Integers,
    Sparse,
    blocks,
    positions,
    sparse_times_dense,
    sparse_times_sparse,
    unit_sparse,
)
from hubalign.lexicon.corpus.contexts import ContextText, count_contexts, positive_pmi
from hubalign.lexicon.corpus.monolingual import Corpus
from hubalign.lexicon.corpus.occurrences import TermRole
from hubalign.lexicon.ranking import Ranking

WINDOW = 4  # words to each side
MIN_COUNT = 10  # occurrences of a candidate
MAX_NEIGHBOURS = 300  # of a word in the graph
_MIN_CANDIDATES = 200  # a text with fewer nouns that are frequent enough offers its commonest


class ContextVectors:
    """The positive PMI of each common noun with the words to its left, and then with those to its right."""

    def __init__(self, corpus: Corpus, wanted: Integers = NO_TERMS, executor: Executor = IN_PROCESS) -> None:
        """`wanted` terms get a vector however rare they are."""
        self.corpus = corpus
        self.candidates = max(corpus.common_nouns(MIN_COUNT), corpus.common_nouns(1)[:_MIN_CANDIDATES], key=len)
        self.terms = np.append(self.candidates, np.setdiff1d(wanted, self.candidates))
        """The terms that have a vector. The candidates come first."""
        self.index = positions(self.terms, len(corpus))
        """For each term of the corpus, its position in `terms`, or -1."""
        self._vectors = unit_sparse(positive_pmi(self._counts(executor))[:-1])

    def cosines(self, terms: Integers, others: Integers) -> Floats:
        """The cosines of some terms by some others."""
        return sparse_times_sparse(self._vectors[self.index[terms]], self._vectors[self.index[others]].T.tocsr())

    def propagate(
        self, seed_words: Integers, labelled: Integers, neighbours: int, rounds: Sequence[int]
    ) -> Iterator[Floats]:
        """The labels after each number of rounds, as all terms by the `labelled` seed words.

        `seed_words` has this side's word of every seed pair. The pairs of one word have equal labels, so one stands
        for all. Each array is overwritten by the next.
        """
        fixed, pair_counts = np.unique(self.index[seed_words], return_counts=True)
        labels = np.full((len(self.terms), len(labelled)), 1 / len(seed_words), np.float32)
        labels[fixed] = (fixed[:, None] == self.index[labelled]) / pair_counts[:, None].astype(np.float32)
        nearest, weights = self._graph.targets[:, :neighbours], self._graph.scores[:, :neighbours]
        free = np.setdiff1d(np.flatnonzero(weights.any(axis=1)), fixed)
        shares = weights[free] / weights[free].sum(axis=1, keepdims=True)
        indptr = np.arange(len(free) + 1) * nearest.shape[1]
        transitions = csr_array((shares.ravel(), nearest[free].ravel(), indptr), shape=(len(free), len(labels)))
        for done in range(1, max(rounds) + 1):
            labels[free] = sparse_times_dense(transitions, labels)
            if done in rounds:
                yield labels

    @cached_property
    def _graph(self) -> Ranking:
        """The positions of each term's most similar terms, and its cosines to them."""
        transposed, parts = self._vectors.T.tocsr(), []
        for block in blocks(len(self.terms)):
            cosines = sparse_times_sparse(self._vectors[block], transposed)
            np.fill_diagonal(cosines[:, block], 0)
            parts.append(Ranking.of(self.terms[block], np.arange(len(self.terms)), cosines, MAX_NEIGHBOURS))
        return Ranking.joined(parts)

    def _counts(self, executor: Executor) -> Sparse:
        """Terms by contexts. One more row sums all other words, for the totals that PMI needs."""
        corpus = self.corpus
        is_token = corpus.has_role(TermRole.TOKEN)
        # A term that is never a token, such as a phrase with spaces, has the tokens around it as its contexts.
        is_phrase = (self.index >= 0) & (corpus.counts_as(TermRole.TOKEN) == 0)
        counted = is_token | is_phrase[corpus.occurrence_term]
        token_starts, word_start = corpus.occurrence_start[is_token], corpus.occurrence_start[counted]
        start = np.searchsorted(token_starts, word_start)
        size = np.searchsorted(token_starts, word_start + corpus.occurrence_size[counted]) - start
        contexts, columns = np.unique(corpus.occurrence_term[is_token], return_inverse=True)
        rows = np.where(self.index >= 0, self.index, len(self.terms))[corpus.occurrence_term[counted]]
        text = ContextText(
            token_column=columns,
            token_sentence=corpus.sentence_of(is_token),
            occurrence_row=rows[size > 0],
            occurrence_start=start[size > 0],
            occurrence_size=size[size > 0],
            shape=(len(self.terms) + 1, len(contexts)),
        )
        left = {-distance: 1 for distance in range(1, WINDOW + 1)}
        right = dict.fromkeys(range(1, WINDOW + 1), 1)
        return csr_array(hstack(count_contexts(text, [left, right], executor)))
