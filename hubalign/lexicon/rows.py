"""Evidence from aligned rows: which terms meet, and whether their words are partners there."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array, diags_array

from hubalign.lexicon.arrays import Features, Mask, Numbers, Sparse, Values, blocks, row_numbers, sparse, with_values
from hubalign.lexicon.corpus import Corpus
from hubalign.lexicon.forms import Forms, coverage
from hubalign.lexicon.known import Corpora
from hubalign.lexicon.links import link
from hubalign.lexicon.space import Space
from hubalign.lexicon.terms import Role

SHORTLIST = 12  # candidates that are weighed for a term
_LONGEST_ROW = 300  # words on a side; a longer row pairs everything with everything and says nothing


class Aligned(NamedTuple):
    source: Sparse
    target: Sparse
    """Rows by the sentences of each corpus."""
    weights: Values
    """How far each row is believed."""

    @classmethod
    def line_by_line(cls, rows: int, corpora: Corpora) -> "Aligned":
        """The rows are the first sentences of each corpus."""
        source, target = (sparse(np.arange(rows), np.arange(rows), (rows, corpus.sentences)) for corpus in corpora)
        return cls(source, target, np.ones(rows, np.float32))


class Rows:
    def __init__(self, forms: Forms, space: Space, aligned: Aligned) -> None:
        self._forms, self._space = forms, space
        source, target = forms.corpora
        lengths = aligned.source @ np.diff(source.first), aligned.target @ np.diff(target.first)
        usable = np.maximum(*lengths) <= _LONGEST_ROW
        ours, theirs = (csr_array(diags_array(usable.astype("f")) @ each) for each in aligned[:2])
        self.weights = np.asarray(aligned.weights, np.float32)
        # Several interpreters render one sentence. Their rows are separate witnesses, but one occasion.
        repeats = [each @ each.sum(axis=0) / np.maximum(each.sum(axis=1), 1) for each in (ours, theirs)]
        self._occasions = (1 / np.maximum(np.maximum(*repeats), 1)).astype(np.float32)
        self._words = _held(source, ours, source.size == 1), _held(target, theirs, target.size == 1)
        self.holders = _held(source, ours, source.size > 0).T.tocsr()
        """Source terms by rows."""
        self.nouns = _held(target, theirs, target.has(Role.NOUN))
        """Rows by target terms."""
        self._whole = _held(source, ours, source.has(Role.WHOLE)).T.tocsr()
        self._other_whole = _held(target, theirs, target.has(Role.WHOLE))
        self.totals = self.holders @ self.weights, self.nouns.T @ self.weights
        self.relink()

    def relink(self) -> None:
        """Take in the pairs that are known now."""
        self._links = link(*self._words, self.weights, self._forms.agreement)

    def shortlists(self, terms: Numbers, size: int = SHORTLIST) -> Iterator[tuple[Numbers, Numbers, Features]]:
        """In blocks: pairs of a term and one of its likeliest candidates, a term's together, and their features."""
        corpora = self._forms.corpora
        for block in blocks(len(terms), 2048):
            met = _met(self.holders[terms[block]], self.nouns, self.weights)
            if not met.nnz:
                continue
            row, two, together = row_numbers(met), met.indices, met.data
            one = terms[block][row]
            dice = 2 * together / (self.totals[0][one] + self.totals[1][two])
            linked = coverage("linked", self._links.when_met, corpora, one, two)
            rough = np.sqrt(dice) * (0.02 + linked["linked source mean"] * linked["linked target mean"])
            order = np.argsort(row - rough / 2.0, kind="stable")
            place = np.arange(len(row)) - met.indptr[row]
            at, place = order[place < size], place[place < size]
            row, one, two, together = row[at], one[at], two[at], together[at]
            whole = _met(self._whole[terms[block]], self._other_whole, self.weights)
            occasions = _met(self.holders[terms[block]], self.nouns, self._occasions)
            features: Features = {
                "rough": rough[at],
                "dice": dice[at],
                "together": np.log(together),
                "occasions": np.log(np.asarray(occasions[row, two])),
                "both whole": np.asarray(whole[row, two]) / together,
                "of source": together / self.totals[0][one],
                "of target": together / self.totals[1][two],
                "similarity": self._space.cosines(one, two),
                **{name: each[at] for name, each in linked.items()},
                **coverage("forward", self._links.forward, corpora, one, two),
                **coverage("backward", self._links.backward, corpora, one, two),
            }
            leader = np.arange(len(at)) - place
            for name in ("rough", "dice", "together", "of source", "forward target mean", "linked source least"):
                features[f"{name} behind"] = features[name][leader] - features[name]
            second = np.minimum(leader + 1, len(at) - 1)
            features["lead"] = 1 - (row[second] == row) * (second > leader) * rough[at][second] / rough[at][leader]
            features["place"] = np.log1p(place)
            yield one, two, features | self._forms.features(one, two)


def _met(holders: Sparse, held: Sparse, weights: Values) -> Sparse:
    met: Sparse = with_values(holders, weights[holders.indices]) @ held
    met.sort_indices()
    return met


def _held(corpus: Corpus, rows: Sparse, occurrences: Mask) -> Sparse:
    """Rows by terms, 1 where a row has the term."""
    held = rows @ sparse(corpus.sentence_of(occurrences), corpus.term[occurrences], (corpus.sentences, len(corpus)))
    return with_values(held, np.ones(held.nnz))
