"""Weighing the counts of contexts."""

from math import log

import numpy as np
import pytest
from scipy.sparse import csr_array

from hubalign.lexicon.corpus.contexts import positive_pmi


@pytest.mark.parametrize(("smoothing", "shares"), [(1, (0.9, 0.1)), (0.5, (0.75, 0.25))])
def test_a_context_weighs_by_how_far_it_exceeds_chance(smoothing, shares):
    counts = csr_array(np.array([[8, 0], [1, 1]], np.float32))
    expected = [[log(1 / shares[0]), 0], [0, log(0.5 / shares[1])]]
    assert positive_pmi(counts, smoothing).toarray() == pytest.approx(np.array(expected), abs=1e-6)
