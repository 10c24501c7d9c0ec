import pytest
from hypothesis import given
from hypothesis import strategies as st

from hubalign.model import HubalignError
from hubalign.text import tags, wording
from hubalign.text.folding import Query, Substitution
from hubalign.text.term_finder import TermFinder


@pytest.mark.parametrize(
    ("query", "text", "new", "result"),
    [
        (Query("データ"), "生ﾃﾞｰﾀとデータ", "値", "生値と値"),
        (Query("ａｉ", match_case=False), "AI と ＡＩ", r"\1", r"\1 と \1"),
        (Query("a.c"), "abc a.c", "x", "abc x"),
        (Query("（笑）", True), "笑う(笑)", "", "笑う"),
        (Query(r"(\d+)(?P<unit>個)", True), "２０個", r"\g<unit>\1", "個２０"),
        (Query("x*", True), "axb", "-", "a-b"),
        (Query("."), "待って…", "。", "待って。"),
    ],
)
def test_search_is_blind_to_width(query, text, new, result):
    assert query.replaced(text, new) == result


def test_a_missing_group_is_named():
    with pytest.raises(HubalignError, match="no group 2"):
        Query("(a)", True).replaced("a", r"\2")


@given(st.text("aＡｶﾞガ㍉ …"), st.text("aカガミ.", min_size=1, max_size=2))
def test_hits_lie_in_order_inside_the_text(text, wanted):
    edges = [edge for span in Query(wanted).spans(text) for edge in span]
    assert edges == sorted(edges) and all(0 <= edge <= len(text) for edge in edges)


def test_terms_are_spotted_in_any_form():
    finder = TermFinder(["colony", "fly", "queen bee", "蜂", "巣箱", "bee"])
    assert set(finder.found("Colonies, flies, a queen-bee, beetles, 巣 箱")) == {
        "colony",
        "fly",
        "queen bee",
        "bee",
        "巣箱",
    }


def test_find_is_blind_to_case_and_replace_is_not():
    text = "Let us discuss the US"
    assert len(Query("US").spans(text)) == 3
    assert Query("US", match_case=True).spans(text) == [(19, 21)]
    assert Query("US").substitutions(text, "U.S.") == [Substitution((19, 21), "US", "U.S.")]
    assert Query("US", match_case=False, whole_words=True).replaced(text, "X") == "Let X discuss the X"
    assert Query("US").replaced(text, "me", only=4) == "Let me discuss the US"


@pytest.mark.parametrize(
    ("query", "text", "hits"),
    [
        (Query("USB cable"), "a (A u s b;USB) cable", ["USB) cable"]),
        (Query("82単語"), "約 82 単語です", ["82 単語"]),
        (Query("so, we"), "so, (F uh), we", ["so, (F uh), we"]),
        (Query("good"), "go<H>od (F good)", ["go<H>od", "good"]),
        (Query("go", whole_words=True), "go<H>od to go", ["go"]),
        (Query("単語", whole_words=True), "82単語です", ["単語"]),
        (Query("(?i)a|ab", regular=True, whole_words=True), "ab abc", ["ab"]),
    ],
)
def test_hits_in_the_wording_are_placed_in_the_written_text(query, text, hits):
    assert [text[start:stop] for start, stop in query.spans(text)] == hits


@pytest.mark.parametrize(
    ("old", "text", "new", "result"),
    [
        ("USB cable", "(A u s b;USB) cable", "USB lead", "(A u s b;USB) lead"),
        ("82単語", "82 単語", "83単語", "83 単語"),
        ("F", "F (F uh) <SB>", "G", "G (F uh) <SB>"),
        ("a", "a <laugh>", "the", "the <laugh>"),
        (";", "(W teh;the); so", ",", "(W teh;the), so"),
        ("uh", "(F uh)", "u)h", "(F uh)"),
        ("uh", "(F uh)", "um", "(F um)"),
        ("(F uh) ", "(F uh) yes", "", "yes"),
        ("(F ", "(F th) the", "(D ", "(D th) the"),
    ],
)
def test_replace_leaves_tags_whole(old, text, new, result):
    assert Query(old).replaced(text, new) == result


@given(
    st.lists(st.sampled_from(["(F ab)", "(W a;b)", "{a|b|c}", "<H>", "(Q a (F b))", "a", "b", " "])).map("".join),
    st.text("abFH ", min_size=1, max_size=3),
    st.text("xy ", max_size=3),
)
def test_replacing_letters_keeps_every_tag(text, old, new):
    assert len(tags.find_tags(Query(old).replaced(text, new))) == len(tags.find_tags(text))


@given(st.lists(st.sampled_from([*"abc ,.日本、)", "(F a)", "<H>", "<C> ", "(W a;b,c)", "{a|b}"])), st.data())
def test_any_stretch_of_the_wording_is_found(pieces, data):
    text = "".join(["b", *pieces])
    shown = tags.without(text, wording.hidden_spans(text, close_pauses=True))
    start = data.draw(st.integers(0, len(shown) - 1))
    assert Query(shown[start : data.draw(st.integers(start + 1, len(shown)))]).spans(text)


def test_a_long_query_is_found_across_a_tag():
    half = "the bees fly home " * 5
    assert Query(half + half.strip()).spans(f"{half}(F uh) {half}") == [(0, 186)]


@pytest.mark.parametrize("expression", [r"\bgood\b", "goods?", "goodx*", "goodx{0,1}", "bad|good", "g.od", "^good$"])
def test_an_expression_is_found_across_a_tag(expression):
    assert Query(expression, regular=True).spans("go<H>od") == [(0, 7)]
