"""Evidence from text that is not aligned: contexts, and what the seeds say of similar words and of pieces of words.

A piece is what related words share, such as a Chinese character or their first letters. A term's relatives share a
piece with it. They, and the known translations of its pieces, stand in for a term that is too rare to speak for itself.
"""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hubalign.languages import get_language
from hubalign.lexicon.arrays import (
    Features,
    Floats,
    Integers,
    Sparse,
    blocks,
    sparse,
    sparse_times_dense,
    top_columns,
    unit,
    unit_sparse,
    with_values,
)
from hubalign.lexicon.evidence.compound_parts import rough_coverage
from hubalign.lexicon.evidence.embeddings import TermEmbeddings
from hubalign.lexicon.evidence.forms import FormEvidence
from hubalign.lexicon.evidence.shared_space import SharedSpace
from hubalign.lexicon.evidence.term_pairs import TermPairs
from hubalign.lexicon.hubness import csls_penalty

_SHORTLIST_SIZE = 200  # candidates that are weighed for a term
_TERMS_AT_ONCE = 128  # each has some twenty scores for every candidate
_CSLS_SOURCE_TERMS = 4000  # the commonest, which show how near a candidate is to words in general
_LEADERS = 10


class ContextShortlist(NamedTuple):
    """The likeliest candidates of some source terms."""

    terms: Integers
    ranked: Integers
    """Terms by ranks: the candidates in rough order."""
    pairs: TermPairs
    """Each term with the first of those, the same number for all."""


class _TermViews(NamedTuple):
    """Terms of one language, each seen in several ways. Every matrix has a row for each term."""

    own: Floats
    """Its embedding."""
    shared: Floats
    """Where it lies in the shared space."""
    by_relatives: Floats
    """Where its relatives lie."""
    by_pieces: Floats
    """Where the translations of its relatives lie."""
    pieces: Sparse
    seeds: Sparse
    """Its translations among the seeds."""
    pairs: Sparse
    """Its translations among the seeds and the pairs that the space found."""


class ComparableEvidence:
    """Finds a term's candidates among all of the target's, and their features."""

    def __init__(self, space: SharedSpace, forms: FormEvidence) -> None:
        self._space, self._forms = space, forms
        source, target = space.embeddings
        self._source, piece_translations = _views(space, 0)
        all_targets, _ = _views(space, 1)
        self._candidates = target.candidates
        self._target = _TermViews._make(view[target.index[self._candidates]] for view in all_targets)
        self._piece_bridge = unit_sparse(piece_translations @ all_targets.pieces)
        """Source pieces by the target pieces of their translations."""
        common = source.index[source.candidates[:_CSLS_SOURCE_TERMS]]
        self._csls_penalty = csls_penalty(self._target.shared, self._source.shared[common])

    def shortlists(self, terms: Integers, depth: int = 0) -> Iterator[ContextShortlist]:
        """The shortlists for a block of terms at a time. At least `depth` candidates are ranked, if there are."""
        for block in blocks(len(terms), _TERMS_AT_ONCE):
            yield self._shortlist(terms[block], depth)

    def _shortlist(self, terms: Integers, depth: int) -> ContextShortlist:
        forms, candidates = self._forms, self._candidates
        scores = self._scores(self._space.embeddings[0].index[terms])
        by_spelling = np.maximum(forms.spelling.similarities(terms, candidates) - 0.65, 0)
        by_parts = rough_coverage(forms.agreement, forms.corpora, terms, candidates)
        ranked = top_columns(scores["overall"] + 15 * by_spelling + 4 * by_parts, max(depth, _SHORTLIST_SIZE))
        listed = ranked[:, :_SHORTLIST_SIZE]
        features: Features = {}
        for name, matrix in scores.items():
            values = np.take_along_axis(matrix, listed, axis=1)
            features[name] = values.ravel()
            features[f"{name} behind"] = (values.max(axis=1, keepdims=True) - values).ravel()
        source, target = np.repeat(terms, listed.shape[1]), candidates[listed.ravel()]
        features["place"] = np.tile(np.log1p(np.arange(listed.shape[1])), len(terms))
        features["csls penalty"] = self._csls_penalty[listed.ravel()]
        features["seeds"] = np.full(len(source), np.log1p(len(self._space.seed_indices)))
        pairs = TermPairs(source, target, features | forms.features(source, target))
        return ContextShortlist(terms, candidates[ranked], pairs)

    def _scores(self, asked: Integers) -> dict[str, Floats]:
        """By name, the source terms at these positions by all candidates."""
        source, target = self._source, self._target
        shared = source.shared[asked]
        similar = source.own[asked] @ source.own.T
        related = _dot_products(source.pieces[asked], source.pieces)
        themselves = np.arange(len(asked)), asked
        similar[themselves] = related[themselves] = 0
        scores = {
            "contexts": shared @ target.shared.T - self._csls_penalty / 2,
            "target relatives": shared @ target.by_relatives.T,
            "target pieces": shared @ target.by_pieces.T,
            "source relatives": source.by_relatives[asked] @ target.shared.T,
            "source pieces": source.by_pieces[asked] @ target.shared.T,
            "pieces": _dot_products(source.pieces[asked] @ self._piece_bridge, target.pieces),
            # How like the source term the candidate's known translations are.
            "similar seeds": sparse_times_dense(target.seeds, similar.T).T,
            "most similar pair": np.cbrt(sparse_times_dense(target.pairs, (similar * similar * similar).T).T),
            "related pairs": sparse_times_dense(target.pairs, related.T).T,
        }
        overall = _z_scores(
            _z_scores(scores["contexts"])
            + 0.2 * _z_scores(scores["target pieces"])
            + 2 * (scores["most similar pair"] + scores["related pairs"] + scores["pieces"])
        )
        # A word's translations resemble each other, so the leading candidates vouch for their like.
        leaders = _leader_weights(overall)
        scores["leaders"] = unit(sparse_times_dense(leaders, target.own)) @ target.own.T
        scores["leaders' pieces"] = _dot_products(unit_sparse(leaders @ target.pieces), target.pieces)
        scores["overall"] = overall + 2 * scores["leaders' pieces"]
        return scores


def _views(space: SharedSpace, side: int) -> tuple[_TermViews, Sparse]:
    """The views of a side's terms, and for each piece the translations of the terms that have it."""
    other = 1 - side
    embeddings = space.embeddings[side]

    def translations(indices: Integers) -> Sparse:
        shape = len(embeddings.terms), len(space.embeddings[other].terms)
        return unit_sparse(sparse(indices[:, side], indices[:, other], shape))

    pairs, pieces = translations(space.pair_indices), _pieces(embeddings)
    terms_by_piece = pieces.T.tocsr()
    piece_translations = unit_sparse(terms_by_piece @ pairs)

    def through_pieces(by_piece: Sparse, vectors: Floats) -> Floats:
        return unit(sparse_times_dense(pieces, unit(sparse_times_dense(by_piece, vectors))))

    views = _TermViews(
        own=embeddings.vectors,
        shared=space.vectors[side],
        by_relatives=through_pieces(terms_by_piece, space.vectors[side]),
        by_pieces=through_pieces(piece_translations, space.vectors[other]),
        pieces=pieces,
        seeds=translations(space.seed_indices),
        pairs=pairs,
    )
    return views, piece_translations


def _pieces(embeddings: TermEmbeddings) -> Sparse:
    """Terms by pieces, weighed by rarity."""
    corpus, language = embeddings.corpus, get_language(embeddings.corpus.language)
    piece_numbers: dict[str, int] = {}
    rows, columns = [], []
    for row, numbers in enumerate(corpus.word_numbers(embeddings.terms).tolist()):
        bases = (corpus.words[number].base for number in numbers if number >= 0)
        for piece in dict.fromkeys(piece for base in bases for piece in language.word_pieces(base)):
            rows.append(row)
            columns.append(piece_numbers.setdefault(piece, len(piece_numbers)))
    pieces = sparse(np.array(rows), np.array(columns), (len(embeddings.terms), len(piece_numbers)))
    rarity = np.log1p(pieces.shape[0] / pieces.sum(axis=0))
    return unit_sparse(with_values(pieces, rarity[pieces.indices]))


def _dot_products(few: Sparse, many: Sparse) -> Floats:
    """`few @ many.T`, as a dense array."""
    return sparse_times_dense(many, few.T.toarray()).T


def _z_scores(scores: Floats) -> Floats:
    standard: Floats = (scores - scores.mean(axis=1, keepdims=True)) / (scores.std(axis=1, keepdims=True) + 1e-6)
    return standard


def _leader_weights(scores: Floats) -> Sparse:
    """A softmax over each row's highest scores, in which the best weighs 1."""
    leaders = top_columns(scores, _LEADERS)
    leading = np.take_along_axis(scores, leaders, axis=1)
    weights = np.exp(leading - leading[:, :1])
    rows = np.repeat(np.arange(len(scores)), leaders.shape[1])
    return sparse(rows, leaders.ravel(), (len(scores), scores.shape[1]), weights.ravel())
