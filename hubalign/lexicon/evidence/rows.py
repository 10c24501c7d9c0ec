"""Evidence from aligned rows: which terms stand together, and whether their words are linked there."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array, diags_array

from hubalign.lexicon.arrays import Features, Floats, Integers, Mask, Sparse, blocks, entry_rows, sparse, with_values
from hubalign.lexicon.corpus.monolingual import Corpus
from hubalign.lexicon.corpus.occurrences import TermRole
from hubalign.lexicon.corpus.parallel import ParallelRows
from hubalign.lexicon.evidence.compound_parts import coverage
from hubalign.lexicon.evidence.forms import FormEvidence
from hubalign.lexicon.evidence.shared_space import SharedSpace
from hubalign.lexicon.evidence.term_pairs import TermPairs
from hubalign.lexicon.evidence.word_links import link_words

_SHORTLIST_SIZE = 12  # candidates that are weighed for a term
_TERMS_AT_ONCE = 2048
_MAX_ROW_LENGTH = 300  # words on a side; a longer row pairs everything with everything and says nothing
_COMPARED_WITH_LEADER = "rough", "dice", "together", "of source", "forward target mean", "linked source least"


class RowEvidence:
    """Finds a term's candidates among the nouns of its rows, and their features."""

    def __init__(self, forms: FormEvidence, space: SharedSpace, rows: ParallelRows) -> None:
        self._forms, self._space = forms, space
        source, target = forms.corpora
        usable = diags_array((np.maximum(*rows.lengths(forms.corpora)) <= _MAX_ROW_LENGTH).astype(np.float32))
        source_rows, target_rows = csr_array(usable @ rows.source), csr_array(usable @ rows.target)
        self._weights = np.asarray(rows.weights, np.float32)
        # Several interpreters render one sentence. Their rows are separate witnesses, but one occasion.
        renditions = np.maximum(_mean_renditions(source_rows), _mean_renditions(target_rows))
        self._occasion_weights = (1 / np.maximum(renditions, 1)).astype(np.float32)

        self.rows_by_source = _terms_in_rows(source, source_rows, source.occurrence_size > 0).T.tocsr()
        """Source terms by rows."""
        self.targets_by_row = _terms_in_rows(target, target_rows, target.has_role(TermRole.NOUN))
        """Rows by the target terms that are nouns there."""
        self.source_totals = self.rows_by_source @ self._weights
        """The weight of each source term's rows."""
        self._target_totals = self.targets_by_row.T @ self._weights
        self._rows_by_whole_source = _terms_in_rows(source, source_rows, source.has_role(TermRole.WHOLE)).T.tocsr()
        self._whole_targets_by_row = _terms_in_rows(target, target_rows, target.has_role(TermRole.WHOLE))
        self._source_words = _terms_in_rows(source, source_rows, source.occurrence_size == 1)
        self._target_words = _terms_in_rows(target, target_rows, target.occurrence_size == 1)
        self.relink()

    def relink(self) -> None:
        """Link the rows' words again, with the pairs that are known now."""
        self._links = link_words(self._source_words, self._target_words, self._weights, self._forms.agreement)

    def shortlists(self, terms: Integers) -> Iterator[TermPairs]:
        """Each term with its likeliest candidates, a block of terms at a time. A term that is in no row has none."""
        for block in blocks(len(terms), _TERMS_AT_ONCE):
            together = _shared_rows(self.rows_by_source[terms[block]], self.targets_by_row, self._weights)
            if together.nnz:
                yield self._shortlist(terms[block], together)

    def _shortlist(self, terms: Integers, together: Sparse) -> TermPairs:
        """`together` is these terms by all target terms."""
        corpora, links = self._forms.corpora, self._links
        term_index = entry_rows(together)
        source, target = terms[term_index], together.indices
        dice = 2 * together.data / (self.source_totals[source] + self._target_totals[target])
        linked = coverage("linked", links.when_together, corpora, source, target)
        rough = np.sqrt(dice) * (0.02 + linked["linked source mean"] * linked["linked target mean"])
        order = np.argsort(term_index - rough / 2.0, kind="stable")  # by term, and within a term the likeliest first
        rank = np.arange(len(order)) - together.indptr[term_index]
        kept, rank = order[rank < _SHORTLIST_SIZE], rank[rank < _SHORTLIST_SIZE]

        term_index, source, target, shared = term_index[kept], source[kept], target[kept], together.data[kept]
        as_wholes = _shared_rows(self._rows_by_whole_source[terms], self._whole_targets_by_row, self._weights)
        occasions = _shared_rows(self.rows_by_source[terms], self.targets_by_row, self._occasion_weights)
        features: Features = {
            "rough": rough[kept],
            "dice": dice[kept],
            "together": np.log(shared),
            "occasions": np.log(np.asarray(occasions[term_index, target])),
            "both whole": np.asarray(as_wholes[term_index, target]) / shared,
            "of source": shared / self.source_totals[source],
            "of target": shared / self._target_totals[target],
            "similarity": self._space.cosines(source, target),
            **{name: values[kept] for name, values in linked.items()},
            **coverage("forward", links.forward, corpora, source, target),
            **coverage("backward", links.backward, corpora, source, target),
        }
        features |= _rank_features(features, rank)
        return TermPairs(source, target, features | self._forms.features(source, target))


def _rank_features(features: Features, rank: Integers) -> Features:
    """How each pair stands against the leading pair of its term, and that one against the runner-up."""
    leader = np.arange(len(rank)) - rank
    found = {f"{name} behind": features[name][leader] - features[name] for name in _COMPARED_WITH_LEADER}
    runner_up = np.minimum(leader + 1, len(rank) - 1)
    runner_up_score = np.where(rank[runner_up] == 1, features["rough"][runner_up], 0)
    return found | {"lead": 1 - runner_up_score / features["rough"][leader], "place": np.log1p(rank)}


def _mean_renditions(sentences_by_row: Sparse) -> Floats:
    """For each row, the number of rows that its sentences are in, on average."""
    means: Floats = sentences_by_row @ sentences_by_row.sum(axis=0) / np.maximum(sentences_by_row.sum(axis=1), 1)
    return means


def _shared_rows(rows_by_source: Sparse, targets_by_row: Sparse, weights: Floats) -> Sparse:
    """Source terms by target terms: the weight of the rows that have both."""
    shared: Sparse = with_values(rows_by_source, weights[rows_by_source.indices]) @ targets_by_row
    shared.sort_indices()
    return shared


def _terms_in_rows(corpus: Corpus, sentences_by_row: Sparse, occurrences: Mask) -> Sparse:
    """Rows by terms: 1 where a row has one of these occurrences of the term."""
    shape = corpus.sentence_count, len(corpus)
    counts = sentences_by_row @ sparse(corpus.sentence_of(occurrences), corpus.occurrence_term[occurrences], shape)
    return with_values(counts, np.ones(counts.nnz))
