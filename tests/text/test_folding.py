import pytest
from hypothesis import given
from hypothesis import strategies as st

from hubalign.model import HubalignError
from hubalign.text.folding import Query
from hubalign.text.term_finder import TermFinder


@pytest.mark.parametrize(
    ("query", "text", "new", "result"),
    [
        (Query("データ"), "生ﾃﾞｰﾀとデータ", "値", "生値と値"),
        (Query("ａｉ"), "AI と ＡＩ", r"\1", r"\1 と \1"),
        (Query("a.c"), "abc a.c", "x", "abc x"),
        (Query("（笑）", True), "笑う(笑)", "", "笑う"),
        (Query(r"(\d+)(?P<unit>個)", True), "２０個", r"\g<unit>\1", "個２０"),
        (Query("x*", True), "axb", "-", "a-b"),
        (Query("."), "待って…", "。", "待って。"),
    ],
)
def test_search_is_blind_to_width_and_case(query, text, new, result):
    assert query.replaced(text, new) == result


def test_a_missing_group_is_named():
    with pytest.raises(HubalignError, match="no group 2"):
        Query("(a)", True).replaced("a", r"\2")


@given(st.text("aＡｶﾞガ㍉ …"), st.text("aカガミ.", min_size=1, max_size=2))
def test_hits_lie_in_order_inside_the_text(text, wanted):
    edges = [edge for span in Query(wanted).spans(text) for edge in span]
    assert edges == sorted(edges) and all(0 <= edge <= len(text) for edge in edges)


def test_terms_are_spotted_in_any_form():
    spotter = TermFinder(["colony", "fly", "queen bee", "蜂", "巣箱", "bee"])
    assert set(spotter.found("Colonies, flies, a queen-bee, beetles, 巣 箱")) == {
        "colony",
        "fly",
        "queen bee",
        "bee",
        "巣箱",
    }
