import numpy as np
import pytest

from hubalign.align.arrays import ints
from hubalign.align.search.lattice import allowances, connect


@pytest.mark.parametrize("seed", range(3))
def test_posteriors_and_the_best_path_agree_with_listing_every_path(seed):
    i, j = (ints(each.ravel()) for each in np.mgrid[:4, :4])
    lattice = connect(i, j, np.zeros(len(i)), allowances(2, 2, [0]))
    scores = np.random.default_rng(seed).normal(size=len(lattice.upper)).astype(np.float32)

    def paths(cut):
        if cut == 0:
            return [[]]
        return [[*path, link] for link in np.flatnonzero(lattice.lower == cut) for path in paths(lattice.upper[link])]

    every = paths(len(i) - 1)
    weights = np.exp([scores[path].sum() for path in every])
    expected = [sum(w for w, path in zip(weights, every, strict=True) if link in path) for link in range(len(scores))]
    assert lattice.posteriors(scores) == pytest.approx(expected / weights.sum(), abs=1e-5)
    assert lattice.best_path(scores).tolist() == every[weights.argmax()]
