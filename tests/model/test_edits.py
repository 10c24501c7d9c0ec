from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hubalign.model import RowState, Side, chain
from hubalign.model.edits import row_edits
from hubalign.model.edits.row_edits import Direction, NothingToDo
from tests.strategies import alignments, is_valid, shapes

SOURCE, TARGET, UP, DOWN = Side.SOURCE, Side.TARGET, Direction.UP, Direction.DOWN


def apply(change, links):
    links[change.row : change.row + len(change.before)] = change.after


@pytest.mark.parametrize(
    ("before", "edit", "arguments", "after"),
    [
        ([(1, 1), (2, 1)], row_edits.add_missing, (0, SOURCE, DOWN), [(2, 1), (1, 1)]),
        ([(1, 2), (1, 1)], row_edits.add_missing, (1, TARGET, UP), [(1, 1), (1, 2)]),
        ([(1, 1), (1, 0), (0, 1)], row_edits.add_missing, (0, TARGET, DOWN), [(1, 2), (1, 0)]),
        ([(3, 1), (1, 1)], row_edits.move, (SOURCE, 1, DOWN), [(1, 1), (3, 1)]),
        ([(1, 1), (1, 3)], row_edits.move, (TARGET, 2, UP), [(1, 3), (1, 1)]),
        ([(2, 1), (1, 1)], row_edits.move, (SOURCE, 1, DOWN, True), [(1, 1), (1, 0), (1, 1)]),
        ([(1, 2)], row_edits.move, (TARGET, 0, UP), [(0, 1), (1, 1)]),
        ([(1, 1), (1, 1), (1, 1)], row_edits.drag, (TARGET, 0, 2), [(1, 0), (1, 0), (1, 3)]),
        ([(1, 1), (1, 1), (1, 1)], row_edits.drag, (SOURCE, 2, 1, True), [(1, 1), (2, 0), (0, 1), (0, 1)]),
        ([(1, 1), (2, 0)], row_edits.merge, (range(2),), [(3, 1)]),
        ([(2, 3)], row_edits.split, (0, 1, 2), [(1, 2), (1, 1)]),
        ([(1, 1), (2, 0), (0, 1)], row_edits.swap, (2,), [(1, 1), (0, 1), (2, 0)]),
    ],
)
def test_edit_gives_the_expected_rows(before, edit, arguments, after):
    links = chain(before)
    apply(edit(links, *arguments), links)
    assert shapes(links) == after


@pytest.mark.parametrize(
    ("edit", "arguments"),
    [
        (row_edits.add_missing, (0, SOURCE, UP)),
        (row_edits.add_missing, (0, TARGET, DOWN)),
        (row_edits.move, (SOURCE, 1, DOWN)),
        (row_edits.merge, (range(1, 3),)),
        (row_edits.split, (1, 1, 0)),
        (row_edits.swap, (1,)),
        (row_edits.confirm, (range(1), False)),
    ],
)
def test_an_edit_without_effect_is_refused(edit, arguments):
    with pytest.raises(NothingToDo):
        edit(chain([(1, 1), (1, 0)]), *arguments)


def test_only_rows_whose_sentences_change_lose_their_confirmation():
    links = [link._replace(state=RowState.CONFIRMED, confidence=0.9) for link in chain([(1, 1), (1, 0), (1, 2)])]
    apply(row_edits.add_missing(links, 0, TARGET, DOWN), links)
    assert [(link.confirmed, link.confidence) for link in links] == [(False, None), (True, 0.9), (False, None)]


@given(alignments(6, 6), st.sampled_from(Side), st.integers(0, 5), st.integers(0, 12), st.booleans())
def test_any_drag_keeps_the_alignment_valid_and_reverses_exactly(links, side, sentence, row, new_row):
    original = list(links)
    with suppress(NothingToDo):
        change = row_edits.drag(links, side, sentence, row % (len(links) + new_row), new_row)
        apply(change, links)
        assert is_valid(links, 6, 6)
        apply(change.reversed(), links)
    assert links == original
    assert is_valid(links, 6, 6)
