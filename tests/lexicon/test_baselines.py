"""The paper's methods, against cases worked out on paper and against dense matrices."""

from math import log

import numpy as np
import pytest

from hubalign.lexicon.arrays import NO_TERMS
from hubalign.lexicon.baselines import ranker
from hubalign.lexicon.baselines.context_vectors import ContextVectors
from hubalign.lexicon.baselines.ranker import BaselineRanker
from hubalign.lexicon.corpus.monolingual import Corpus
from tests.lexicon import invented


def unit(rows):
    return rows / np.linalg.norm(rows, axis=-1, keepdims=True)


def textbook_cosines(text, words):
    counts = np.zeros((len(words), 2, len(words)))
    for sentence in text:
        numbers = [words.index(word) for word in sentence.split()]
        for i, word in enumerate(numbers):
            for j, other in enumerate(numbers):
                counts[word, int(j > i), other] += 0 < abs(i - j) <= 4
    counts = counts.reshape(len(words), -1)
    with np.errstate(all="ignore"):
        pmi = np.log(counts * counts.sum() / counts.sum(1, keepdims=True) / counts.sum(0))
    vectors = unit(np.where(pmi > 0, pmi, 0))
    return vectors @ vectors.T


def textbook_labels(cosines, seed_words, neighbours, rounds):
    graph = cosines - np.eye(len(cosines))
    graph[graph < np.sort(graph, axis=1)[:, -neighbours, None]] = 0
    own = (np.arange(len(graph))[:, None] == seed_words).astype(float)
    fixed = own.any(axis=1)
    labels = np.where(fixed[:, None], own, 1)
    labels /= labels.sum(axis=1, keepdims=True)
    for _ in range(rounds):
        labels = np.where(fixed[:, None], labels, graph @ labels / graph.sum(axis=1, keepdims=True))
    return labels


@pytest.fixture(params=["forward", "backward"])
def case(request, monkeypatch):
    """Some words have two seed pairs, and the blocks are small enough for there to be several."""
    monkeypatch.setattr(ranker, "_SEEDS_AT_ONCE", 7)
    monkeypatch.setattr(ranker, "_TERMS_AT_ONCE", 9)
    texts, pairs = invented.texts(40, 400)
    seeds = np.array([(k, k) for k in range(20)] + [(0, 1), (2, 1), (3, 21)])
    if request.param == "backward":
        texts, pairs, seeds = texts[::-1], [pair[::-1] for pair in pairs], seeds[:, ::-1]
    corpora, words = invented.corpora(texts), list(zip(*pairs, strict=True))
    terms = [corpus.find(each) for corpus, each in zip(corpora, words, strict=True)]
    ours = BaselineRanker(
        *(ContextVectors(each) for each in corpora), np.column_stack([terms[k][seeds[:, k]] for k in (0, 1)])
    )
    return ours, terms, seeds, [textbook_cosines(*each) for each in zip(texts, words, strict=True)]


def in_word_order(ranking, targets):
    assert (np.diff(ranking.scores) <= 0).all()
    by_term = zip(ranking.targets, ranking.scores, strict=True)
    return np.array([[scores[found == target][0] for target in targets] for found, scores in by_term])


@pytest.mark.parametrize("method", ["cos", "centering", "unscaled"])
@pytest.mark.parametrize("central", [slice(0), slice(22, 30)])
def test_cosines_are_those_of_the_dense_computation(case, method, central):
    ours, terms, seeds, cosines = case
    x, y = (cosines[k][:, seeds[:, k]] for k in (0, 1))
    x, y = (x, y) if method == "unscaled" else (unit(x), unit(y))
    centroid = 0 if method == "cos" else (x[central] if len(x[central]) else x).mean(axis=0)
    ranking = ours.rank(terms[0], 40, method, np.column_stack(terms)[central])
    assert in_word_order(ranking, terms[1]) == pytest.approx(unit(x - centroid) @ unit(y - centroid).T, abs=2e-4)


def test_csls_is_that_of_the_dense_computation(case):
    ours, terms, seeds, cosines = case
    plain = unit(cosines[0][:, seeds[:, 0]]) @ unit(cosines[1][:, seeds[:, 1]]).T
    expected = 2 * plain - np.sort(plain, 0)[-10:].mean(0) - np.sort(plain, 1)[:, -10:].mean(1, keepdims=True)
    ranking = ours.by_cosine(terms[0], 40, ["csls"], NO_TERMS)["csls"]
    assert in_word_order(ranking, terms[1]) == pytest.approx(expected, abs=1e-4)


@pytest.mark.parametrize("neighbours", [3, 8])
def test_label_propagation_is_that_of_the_dense_computation(case, neighbours):
    ours, terms, seeds, cosines = case
    for rounds, ranking in ours.by_propagation(terms[0], 40, neighbours, (1, 5)).items():
        x, y = (unit(textbook_labels(cosines[k], seeds[:, k], neighbours, rounds)) for k in (0, 1))
        assert in_word_order(ranking, terms[1]) == pytest.approx(x @ y.T, abs=1e-4)


def test_the_development_pairs_choose_the_neighbours_and_rounds(case, monkeypatch):
    monkeypatch.setattr(ranker, "NEIGHBOUR_CHOICES", (2, 6, 30))
    ours, terms, *_ = case
    pairs = np.column_stack(terms)[22:31]
    scores = {
        (m, t): ours.by_propagation(pairs[:, 0], 40, m, [t])[t].mean_average_precision(pairs)
        for m in (2, 6, 30)
        for t in (1, 5, 10)
    }
    assert scores[ours.best_setting(pairs)] == pytest.approx(max(scores.values())) != min(scores.values())


def test_a_worked_case_of_contexts():
    """Six counts. `a` has x and y to its right, `b` has x; x is there twice, y once."""
    corpus = Corpus.of("xx", ["a x", "a y", "b x"])
    words, (a, b, x) = ContextVectors(corpus), corpus.find(["a", "b", "x"])
    with_x, with_y = log(1 * 6 / (2 * 2)), log(1 * 6 / (2 * 1))
    expected = [1, with_x / (with_x**2 + with_y**2) ** 0.5, 0]
    assert words.cosines(np.array([a]), np.array([a, b, x]))[0] == pytest.approx(expected)


def test_left_and_right_are_different_contexts_and_the_window_is_four_words():
    corpus = Corpus.of("xx", ["a x", "x b", "c p q r x", "d s t u v x", "e f g h i j k l m n o"])
    words, terms = ContextVectors(corpus), corpus.find(list("abcd"))
    assert (words.cosines(terms[:1], terms)[0] > 0).tolist() == [True, False, True, False]
