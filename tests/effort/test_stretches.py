from hypothesis import given
from hypothesis import strategies as st

from hubalign.effort import Matches, minimum, stretches
from hubalign.model import chain
from tests.strategies import alignment_pairs


def test_a_row_is_judged_once_a_sentence_on_either_side_is_in_a_known_row():
    rows, reference = chain([(1, 1)] * 4), chain([(1, 1), (2, 1), (1, 2)])
    found = stretches.by_shape(rows, reference[:2])
    assert (found["1:1"], found["2:1"], found["1:2"]) == (Matches(1, 3, 1), Matches(0, 0, 1), Matches())


@given(alignment_pairs(most=12), st.randoms())
def test_filling_the_gaps_keeps_the_known_rows_and_costs_no_more_than_the_whole_reference(pair, random):
    rows, reference = pair
    known = [link for link in reference if random.random() < 0.5]
    goal = stretches.completed(rows, known)
    assert set(known) <= set(goal) and goal == chain(link.shape for link in goal)
    assert minimum(rows, goal) <= minimum(rows, reference)
