"""Centering and CSLS, on vectors with a planted hub."""

import numpy as np
import pytest

from hubalign.lexicon.arrays import unit
from hubalign.lexicon.evidence.shared_space import mutual_neighbours
from hubalign.lexicon.hubness import centered, csls_penalty

WORDS = 30


@pytest.fixture
def vectors():
    """Source words and their translations lean one common way. The last target, the hub, points just that way."""
    own, noise = np.eye(WORDS, 2 * WORDS + 1), np.eye(WORDS, 2 * WORDS + 1, WORDS)
    common = np.eye(1, 2 * WORDS + 1, 2 * WORDS)
    source = unit(common + 0.5 * own).astype(np.float32)
    target = unit(np.vstack([common + 0.5 * own + 0.7 * noise, common])).astype(np.float32)
    assert ((source @ target.T).argmax(axis=1) == WORDS).all()
    return source, target


def test_centering_puts_each_translation_before_the_hub(vectors):
    source, target = map(centered, vectors)
    assert (source @ target.T).argmax(axis=1).tolist() == list(range(WORDS))


def test_the_csls_penalty_is_the_mean_cosine_to_the_ten_nearest():
    words, others = unit(np.random.default_rng(0).normal(size=(340, 5))).astype(np.float32).reshape(2, 170, 5)
    assert csls_penalty(words, others) == pytest.approx(np.sort(words @ others.T)[:, -10:].mean(axis=1), abs=1e-6)


def test_mutual_neighbours_pass_over_the_hub(vectors):
    assert mutual_neighbours(*vectors).tolist() == [[word, word] for word in range(WORDS)]
