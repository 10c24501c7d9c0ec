import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hubalign import effort
from hubalign.align import align, alternatives, realign
from hubalign.model import HubalignError, RowState, Side, chain
from hubalign.model.edits import row_edits
from hubalign.model.excerpt import Excerpt
from tests.demo import REFERENCE
from tests.strategies import alignments, is_valid


def test_realigning_mends_a_naive_alignment_only_where_asked(demo):
    top = Excerpt.around(demo.with_links(REFERENCE), range(20)).bitext
    naive = align(top, "naive").links
    links = realign(demo.with_links([*naive, *REFERENCE[20:]]), range(len(naive)))
    assert effort.score(links, REFERENCE).minimum <= 2
    assert links[-len(REFERENCE[20:]) :] == REFERENCE[20:]


@settings(max_examples=25)
@given(data=st.data())
def test_confirmed_rows_never_change_however_wrong(demo, data):
    top = Excerpt.around(demo.with_links(REFERENCE), range(14)).bitext
    sizes = len(top.source.sentences), len(top.target.sentences)
    links = [
        link._replace(state=RowState(data.draw(st.booleans()))) for link in data.draw(alignments(*sizes, longest=7))
    ]
    found = realign(top.with_links(links))
    assert is_valid(found, *sizes)
    assert [link for link in found if link.confirmed] == [link for link in links if link.confirmed]


@pytest.mark.parametrize("pin", [(10, 11), (10, 30), (70, 3), (0, 70)])
def test_pinned_sentences_share_a_row(demo, pin):
    links = realign(demo.with_links(REFERENCE), pins=[pin])
    assert is_valid(links, 78, 71)
    assert row_edits.row_of(links, Side.SOURCE, pin[0]) == row_edits.row_of(links, Side.TARGET, pin[1])


def test_a_pin_across_a_confirmed_row_is_refused(demo):
    links = [link._replace(state=RowState(row == 15)) for row, link in enumerate(REFERENCE)]
    with pytest.raises(HubalignError, match="confirmed row stands between"):
        realign(demo.with_links(links), pins=[(10, 30)])


def test_the_first_alternative_to_a_wrong_row_is_the_right_one(demo):
    shapes = [link.shape for link in REFERENCE]
    shapes[7:9] = [(2, 1), (0, 1)]
    offered = alternatives(demo.with_links(chain(shapes)), 7)
    assert offered[0].rows == range(7, 9) and list(offered[0].links) == REFERENCE[7:9]
    chances = [each.probability for each in offered]
    assert chances == sorted(chances, reverse=True) and chances[0] > 0.5 and sum(chances) <= 1.001


def test_expected_moves_fall_as_rows_are_confirmed(demo):
    links = align(demo).links
    assert 0 < effort.moves_left(links[:30]) < effort.moves_left(links) < 15
    assert effort.moves_left(link._replace(state=RowState.CONFIRMED) for link in links) == 0
