import json

import pytest
from hypothesis import given

from hubalign.effort import effort, greedy, matches, minimum, score
from hubalign.model import chain
from tests import recount
from tests.strategies import alignment_pairs


def as_sets(links):
    return [{("s", i) for i in link.source} | {("t", j) for j in link.target} for link in links]


def fewest_moves_by_search(rows, reference):
    """Breadth-first search over every way of putting one sentence in any row, new or old."""
    start, goal = (frozenset(map(frozenset, as_sets(links))) for links in (rows, reference))
    level, seen, moves = {start}, {start}, 0
    while goal not in level:
        level = {
            frozenset(filter(None, (state - {giver, taker}) | {giver - {sentence}, taker | {sentence}}))
            for state in level
            for giver in state
            for sentence in giver
            for taker in (state - {giver}) | {frozenset()}
        } - seen
        seen |= level
        moves += 1
    return moves


def test_counts_agree_with_the_worked_cases(shared):
    cases = json.loads((shared / "effort_cases.json").read_text(encoding="utf-8"))
    assert cases
    for case in cases:
        found = score(*(chain(map(len, link) for link in case[key]) for key in ("alignment", "reference"))).figures()
        for name in ("added", "moved", "greedy", "minimum"):
            assert found[name] == case[name], case["name"]


@given(alignment_pairs(most=3))
def test_minimum_equals_brute_force(pair):
    assert minimum(*pair) == fewest_moves_by_search(*pair)


@given(alignment_pairs(most=40, longest=9))
def test_minimum_equals_a_dense_assignment(pair):
    assert minimum(*pair) == recount.minimum(*map(as_sets, pair))


@given(alignment_pairs(most=30, longest=9))
def test_greedy_follows_the_written_procedure_and_never_beats_the_minimum(pair):
    assert greedy(*pair) == recount.greedy(*map(as_sets, pair))
    assert sum(greedy(*pair)) >= minimum(*pair)


def test_a_long_text_in_one_row_is_counted_exactly():
    n = 20_000
    found = score(chain([(n, n)]), chain([(1, 1)] * n))
    assert (found.added, found.moved, found.minimum) == (0, n * (n - 1), 2 * n - 2)


def test_grouping_omissions_costs_an_annotator_but_not_an_aligner():
    grouped, apart = chain([(1, 1), (2, 0)]), chain([(1, 1), (1, 0), (1, 0)])
    assert (score(grouped, apart).minimum, effort(grouped, apart).minimum) == (0, 1)


def test_an_omission_and_an_addition_have_no_order():
    assert effort(chain([(1, 0), (0, 1)]), chain([(0, 1), (1, 0)])).greedy == 0


def test_precision_and_recall_count_exact_links():
    found, reference = chain([(1, 1), (2, 2), (1, 0)]), chain([(1, 1), (1, 1), (1, 1), (1, 0)])
    two_sided, everything = matches(found, reference), matches(found, reference, one_sided=True)
    assert (two_sided.precision, two_sided.recall, two_sided.f1) == (1 / 2, 1 / 3, 2 / 5)
    assert (everything.precision, everything.recall) == (2 / 3, 2 / 4)


def test_alignments_of_different_texts_are_refused():
    with pytest.raises(ValueError, match="2 and 1 source"):
        minimum(chain([(2, 1)]), chain([(1, 1)]))
