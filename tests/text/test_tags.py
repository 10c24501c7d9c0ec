from itertools import pairwise

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hubalign.text import tags


@pytest.mark.parametrize(
    ("text", "plain"),
    [
        ("(F uh) Good (D mo) morning<SB>", "Good morning"),
        ("I saw (X a (F um) bird) bees", "I saw bees"),
        ("two (W hibes;hives) of (A twenty;20)", "two hives of 20"),
        ("she said (Q it is (L sweet))", "she said it is sweet"),
        ("ho<C> ney <noise> is go<H>od", "honey is good"),
        ("(F えー){巣箱|すばこ|すがこ}です(P)", "巣箱です"),
        ("Thank you. (Applause)", "Thank you."),
        ("bees (and wasps) sting; 1 < 2 > 0", "bees (and wasps) sting; 1 < 2 > 0"),
        ("(A man comes in)", "(A man comes in)"),
        ("(Q left open", "left open"),
    ],
)
def test_tags_resolve_to_what_the_speaker_meant(text, plain):
    assert tags.plain(text) == plain


@given(st.lists(st.sampled_from(["(F ", "(W ", "(", ")", "{", "}", "|", ";", "<H>", "<", ">", "a", " ", "蜂", "?"])))
def test_spans_are_ordered_and_masking_keeps_offsets(pieces):
    text = "".join(pieces)
    edges = [edge for span in tags.tag_spans(text) for edge in span]
    assert all(a < b for a, b in pairwise(edges))
    assert len(tags.replaced(text, "_")) == len(text)


def test_a_cut_inside_a_tag_moves_to_the_nearer_edge_of_the_outermost():
    text = "a (X b (F c) d) e (f g)"
    assert [at for at in range(len(text) + 1) if tags.is_inside_tag(text, at)] == list(range(3, 15))
    assert [tags.nearest_cut(text, at) for at in (1, 4, 8, 11, 20)] == [1, 2, 2, 15, 20]
