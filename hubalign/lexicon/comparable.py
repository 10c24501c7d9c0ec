"""Evidence from text that is not aligned: contexts, and what the seeds say of similar words and of pieces of words."""

from collections.abc import Iterator
from itertools import count

import numpy as np

from hubalign.languages import get_language
from hubalign.lexicon import spelling
from hubalign.lexicon.arrays import (
    Features,
    Numbers,
    Sparse,
    Values,
    blocks,
    crowding,
    product,
    scaled_rows,
    sparse,
    top,
    unit,
    with_values,
)
from hubalign.lexicon.forms import Forms
from hubalign.lexicon.space import Space, Vectors

SHORTLIST = 200  # candidates that are weighed for a term
_ASKED = 128  # terms at a time; each has some twenty scores for every candidate
_RIVALS = 4000  # the commonest source terms, which show what a candidate is like to words in general


class _Side:
    """One language's terms, each seen in several ways that the other language can be compared with."""

    def __init__(self, space: Space, side: int) -> None:
        vectors, other = space.sides[side], space.sides[1 - side]
        shape = len(vectors.terms), len(other.terms)
        self.own, self.shared = vectors.own, space.shared[side]
        seeds, pairs = (sparse(each[:, side], each[:, 1 - side], shape) for each in (space.seeds, space.pairs))
        self.seeds, self.pairs = scaled_rows(seeds), scaled_rows(pairs)
        self.pieces = _pieces(vectors)
        holders = self.pieces.T.tocsr()
        self.piece_pairs = scaled_rows(holders @ self.pairs)
        """For each piece, the translations of the terms that have it."""
        self.by_relatives = unit(product(self.pieces, unit(product(holders, self.shared))))
        """Where the terms that share a piece with each term lie."""
        self.by_pieces = unit(product(self.pieces, unit(product(self.piece_pairs, space.shared[1 - side]))))
        """Where their translations lie."""


class Comparable:
    def __init__(self, space: Space, forms: Forms) -> None:
        self._space, self._forms = space, forms
        source, target = space.sides
        ours, theirs = _Side(space, 0), _Side(space, 1)
        self._ours = ours
        self.candidates = target.candidates
        at = target.place[self.candidates]
        self._views = {name: getattr(theirs, name)[at] for name in ("shared", "own", "by_relatives", "by_pieces")}
        self._pieces, self._seeds, self._pairs = theirs.pieces[at], theirs.seeds[at], theirs.pairs[at]
        self._piece_bridge = scaled_rows(ours.piece_pairs @ theirs.pieces)
        rivals = source.place[source.candidates[:_RIVALS]]
        self._crowding = crowding(self._views["shared"], ours.shared[rivals])

    def shortlists(self, terms: Numbers, depth: int = 0) -> Iterator[tuple[Numbers, Numbers, Features]]:
        """In blocks: terms, the likeliest candidates of each, and the features of each term's first SHORTLIST."""
        source = self._space.sides[0]
        for block in blocks(len(terms), _ASKED):
            asked = terms[block]
            scores = self._scores(source.place[asked])
            alike = spelling.soundalikes(*self._forms.spellings, asked, self.candidates)
            rough = scores["overall"] + 15 * np.maximum(alike - 0.65, 0) + 4 * self._parts(asked)
            ranked = top(rough, max(depth, SHORTLIST))
            best = ranked[:, :SHORTLIST]
            features: Features = {}
            for name, each in scores.items():
                chosen = np.take_along_axis(each, best, axis=1)
                features[name] = chosen.ravel()
                features[f"{name} behind"] = (chosen.max(axis=1, keepdims=True) - chosen).ravel()
            one, two = np.repeat(asked, best.shape[1]), self.candidates[best.ravel()]
            features["place"] = np.tile(np.log1p(np.arange(best.shape[1])), len(asked))
            features["crowding"] = self._crowding[best.ravel()]
            features["seeds"] = np.full(len(one), np.log1p(len(self._space.seeds)))
            yield asked, self.candidates[ranked], features | self._forms.features(one, two)

    def _scores(self, at: Numbers) -> dict[str, Values]:
        """Each is some source terms by all candidates.

        A term's relatives share a piece with it. They and its pieces' known translations stand in for a rare term.
        """
        ours, views = self._ours, self._views
        shared, like = ours.shared[at], ours.own[at] @ ours.own.T
        relatives = _times(ours.pieces[at], ours.pieces)
        like[np.arange(len(at)), at] = relatives[np.arange(len(at)), at] = 0
        scores = {
            "contexts": shared @ views["shared"].T - self._crowding / 2,
            "its relatives": shared @ views["by_relatives"].T,
            "its pieces": shared @ views["by_pieces"].T,
            "our relatives": ours.by_relatives[at] @ views["shared"].T,
            "our pieces": ours.by_pieces[at] @ views["shared"].T,
            "pieces": _times(ours.pieces[at] @ self._piece_bridge, self._pieces),
            "its seeds": product(self._seeds, like.T).T,
            "its nearest pair": np.cbrt(product(self._pairs, (like * like * like).T).T),
            "its pairs' pieces": product(self._pairs, relatives.T).T,
        }
        overall = _standard(
            _standard(scores["contexts"])
            + 0.2 * _standard(scores["its pieces"])
            + 2 * (scores["its nearest pair"] + scores["its pairs' pieces"] + scores["pieces"])
        )
        # A word's translations resemble each other, so the leaders vouch for their like.
        leaders = _strongest(overall, 10, 1)
        scores["leaders"] = unit(product(leaders, views["own"])) @ views["own"].T
        scores["leaders' pieces"] = _times(scaled_rows(leaders @ self._pieces), self._pieces)
        scores["overall"] = overall + 2 * scores["leaders' pieces"]
        return scores

    def _parts(self, terms: Numbers) -> Values:
        """Roughly, the share of two terms' words that are known to agree."""
        ours, theirs = (
            scaled_rows(sparse(np.nonzero(parts >= 0)[0], parts[parts >= 0], (len(parts), len(corpus))))
            for corpus, chosen in zip(self._forms.corpora, (terms, self.candidates), strict=True)
            for parts in [corpus.parts(chosen)]
        )
        shares: Values = (ours @ self._forms.agreement @ theirs.T).toarray()
        return np.minimum(shares, 1) ** 2


def _times(few: Sparse, many: Sparse) -> Values:
    return product(many, few.T.toarray()).T


def _standard(scores: Values) -> Values:
    standard: Values = (scores - scores.mean(axis=1, keepdims=True)) / (scores.std(axis=1, keepdims=True) + 1e-6)
    return standard


def _strongest(scores: Values, most: int, sharpness: float) -> Sparse:
    """A softmax over each row's highest scores."""
    best = top(scores, most)
    chosen = np.take_along_axis(scores, best, axis=1)
    weights = np.exp(sharpness * (chosen - chosen[:, :1]))
    return sparse(np.indices(best.shape)[0].ravel(), best.ravel(), (len(scores), scores.shape[1]), weights.ravel())


def _pieces(vectors: Vectors) -> Sparse:
    """Terms by pieces, weighed by rarity."""
    corpus, numbers, fresh = vectors.corpus, dict[str, int](), count()
    language, rows, columns = get_language(corpus.language), [], []
    for row, parts in enumerate(corpus.parts(vectors.terms, corpus.tokens).tolist()):
        pieces = []
        for base in (corpus.words[part].base for part in parts if part >= 0):
            pieces += language.word_pieces(base)
        for piece in dict.fromkeys(pieces):
            rows.append(row)
            columns.append(numbers[piece] if piece in numbers else numbers.setdefault(piece, next(fresh)))
    held = sparse(np.array(rows), np.array(columns), (len(vectors.terms), len(numbers)))
    return scaled_rows(with_values(held, np.log1p(held.shape[0] / held.sum(axis=0))[held.indices]))
