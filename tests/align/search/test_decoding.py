import numpy as np
import pytest

from hubalign.align.search.decoding import decode
from tests.align.lattices import (
    approximate_moves,
    every_path,
    full_lattice,
    path_probabilities,
    random_scores,
    sentence_sets,
)

LATTICE = full_lattice(3, 2)
PATHS = every_path(LATTICE)
ROWS = [sentence_sets(LATTICE, path) for path in PATHS]


def test_the_chosen_path_has_the_fewest_expected_moves_of_all():
    moves = np.array([[approximate_moves(rows, reference) for reference in ROWS] for rows in ROWS])
    likeliest_is_worse = 0
    for seed in range(30):
        scores = random_scores(LATTICE, seed)
        probabilities = path_probabilities(PATHS, scores)
        expected = moves @ probabilities
        chosen = PATHS.index(decode(LATTICE, scores).path.tolist())
        assert expected[chosen] == pytest.approx(expected.min(), abs=0.01)  # very unlikely links are left out
        likeliest_is_worse += expected[probabilities.argmax()] > expected.min() + 0.1
    assert likeliest_is_worse >= 5


@pytest.mark.parametrize("seed", range(3))
def test_confidence_is_the_probability_that_those_sentences_make_a_row(seed):
    scores = random_scores(LATTICE, seed)
    probabilities, decoding = path_probabilities(PATHS, scores), decode(LATTICE, scores)
    for path, rows in zip(PATHS, ROWS, strict=True):
        expected = [probabilities[[row in others for others in ROWS]].sum() for row in rows]
        assert [link.confidence for link in decoding.links(np.array(path))] == pytest.approx(expected, abs=1e-3)


def test_paths_are_listed_likeliest_first_with_their_probabilities():
    scores = random_scores(LATTICE, 0, 0.5)
    expected = sorted(zip(path_probabilities(PATHS, scores), PATHS, strict=True), reverse=True)
    listed = list(decode(LATTICE, scores).likeliest_paths((0, 0), (3, 2)))
    assert [path.tolist() for _, path in listed] == [path for _, path in expected]
    assert [probability for probability, _ in listed] == pytest.approx([each for each, _ in expected], rel=1e-4)
