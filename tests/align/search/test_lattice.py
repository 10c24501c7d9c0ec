from itertools import product

import numpy as np
import pytest

from hubalign import effort
from hubalign.align.arrays import ints
from hubalign.align.search.lattice import as_spans, connect, expected_moves, surprisal_limits
from hubalign.model import chain
from tests.align.lattices import every_path, full_lattice, path_probabilities, random_scores


@pytest.mark.parametrize("seed", range(3))
def test_two_cuts_are_linked_when_their_surprisal_is_within_the_limit_for_that_size(seed):
    random = np.random.default_rng(seed)
    cuts = [cut for cut in product(range(7), range(8)) if random.random() < 0.7]
    surprisal = dict(zip(cuts, random.uniform(0, 4, len(cuts)), strict=True))
    by_size = [8, 6, 4, 3]
    lattice = connect(*ints(np.transpose(cuts)), np.array([*surprisal.values()]), surprisal_limits(2, 3, by_size))
    shapes = {(1, 0), (0, 1), *product((1, 2), (1, 2, 3))}
    expected = [
        [above[0], below[0], above[1], below[1]]
        for below, above in product(cuts, cuts)
        if (shape := (below[0] - above[0], below[1] - above[1])) in shapes
        and surprisal[above] + surprisal[below] <= by_size[min(sum(shape), 4) - 1]
    ]
    assert lattice.spans().T.tolist() == expected


@pytest.mark.parametrize(("seed", "spread"), [(0, 1), (1, 1), (2, 5), (3, 300)])
def test_marginals_and_the_best_path_agree_with_listing_every_path(seed, spread):
    lattice = full_lattice(3, 4)
    scores, paths = random_scores(lattice, seed, spread), every_path(lattice)
    probabilities = path_probabilities(paths, scores)
    of_links, of_cuts = np.zeros(len(scores)), np.zeros(len(lattice.i))
    for path, probability in zip(paths, probabilities, strict=True):
        of_links[path] += probability
        of_cuts[[0, *lattice.lower[path]]] += probability
    posteriors = lattice.posteriors(scores)
    assert posteriors == pytest.approx(of_links, abs=1e-5)
    assert lattice.cut_posteriors(posteriors) == pytest.approx(of_cuts, abs=1e-5)
    assert lattice.best_path(scores).tolist() == paths[probabilities.argmax()]


def test_of_cuts_that_cross_the_most_that_fit_one_path_are_passable():
    assert full_lattice(4, 4).passable([(1, 1), (1, 3), (2, 2), (3, 2)]) == [(1, 1), (2, 2), (3, 2)]


@pytest.mark.parametrize(
    ("found", "reference"),
    [([(1, 1), (2, 1)], [(1, 1), (2, 1)]), ([(2, 2)], [(1, 1), (1, 1)]), ([(1, 0), (0, 1)], [(1, 1)])],
    ids=["right", "merged", "split"],
)
def test_expected_moves_against_a_certain_reference_are_the_true_count(found, reference):
    found, reference = chain(found), chain(reference)
    moves = expected_moves(as_spans(found), as_spans(reference), np.ones(len(reference)))
    assert moves.sum() == pytest.approx(effort.minimum(found, reference))
