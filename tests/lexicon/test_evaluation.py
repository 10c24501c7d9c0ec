"""The measures and the splits of the hub paper's experiment."""

import numpy as np
import pytest

from hubalign.lexicon import evaluation
from hubalign.lexicon.hubness import skewness
from hubalign.lexicon.ranking import Ranking


def test_a_worked_case_of_the_measures():
    ranking = Ranking(np.array([0, 1]), np.array([[5, 6, 7], [5, 7, 8]]), np.zeros((2, 3)))
    pairs = np.array([[0, 5], [0, 7], [1, 7], [1, 9], [2, 5]])
    assert ranking.mean_average_precision(pairs) == pytest.approx(100 * ((1 + 2 / 3) / 2 + (1 / 2) / 2 + 0) / 3)
    assert [ranking.top_k_accuracy(pairs, k) for k in (1, 2)] == pytest.approx([100 / 3, 200 / 3])
    assert evaluation.unseen_map(ranking, pairs[:2], np.array([[3, 5]])) == 50
    assert ranking.n10(np.arange(5, 10)).tolist() == [2, 1, 2, 1, 0]
    assert skewness(np.array([0, 0, 0, 4])) == pytest.approx(2 / 3**0.5)


def test_a_split_keeps_each_source_word_in_one_part():
    pairs = np.array([(word, target) for word in range(50) for target in (word, word + 1)])
    few, many = (evaluation.split_pairs(pairs, share, 1) for share in (20, 60))
    words = [set(part[:, 0]) for part in many]
    assert [len(each) for each in words] == [30, 10, 10] and len(set.union(*words)) == 50
    assert len(few.seeds) == 20 and set(few.seeds[:, 0]) < words[0] and (few.test == many.test).all()
    assert set(evaluation.split_pairs(pairs, 60, 2).test[:, 0]) != words[2]
