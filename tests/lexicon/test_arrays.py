"""The compiled array operations, against numpy's own."""

import numpy as np
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.sparse import csr_array

from hubalign.lexicon.arrays import sparse_times_dense, sparse_times_sparse, top_columns

SMALL = st.integers(-3, 3).map(float)


@given(arrays("f", st.tuples(st.integers(0, 3), st.integers(0, 60)), elements=SMALL), st.integers(1, 50))
def test_top_gives_the_highest_scores_in_order(scores, count):
    best = top_columns(scores, count)
    assert np.take_along_axis(scores, best, axis=1).tolist() == (-np.sort(-scores))[:, :count].tolist()
    assert np.diff(np.sort(best)).all()


@given(arrays("f", (4, 11), elements=SMALL), arrays("f", (11, 3), elements=SMALL))
def test_the_sparse_products_are_the_dense_one(left, right):
    assert (sparse_times_dense(csr_array(left), right) == left @ right).all()
    assert (sparse_times_sparse(csr_array(left), csr_array(right)) == left @ right).all()
