import pytest
from hypothesis import given
from hypothesis import strategies as st

from hubalign.model import Sentence
from hubalign.text import tags
from hubalign.text.wording import readable


@pytest.mark.parametrize(
    ("language", "text", "wording"),
    [
        ("en", "So, (F uh), we left (F um) .", "So, we left."),
        ("en", "(F Uh), yes, (F um).", "yes."),
        ("ja", "私は、(F えー)、行きます。", "私は、行きます。"),
        ("en", "is it near?) he asked", "is it near? he asked"),
        ("ja", "この部屋を 用意する)) と 言う", "この部屋を用意すると言う"),
        ("en", "1) bees (and wasps) :)", "1) bees (and wasps) :)"),
        ("ja", "82 単語の USB cable (F え) です", "82単語のUSB cableです"),
        ("en", "it works<SB> we left,<SB>why?<SB>", "it works. we left. why?"),
        ("en", "(Q is it?)<SB> ho<C> ney", "is it? honey"),
        ("ja", "行きます<SB> 次です<SB>", "行きます。次です。"),
        ("en", "(F uh)<SB>", ""),
        ("fr", "Quoi ? Non, , merci", "Quoi ? Non, , merci"),
    ],
)
def test_tags_leave_nothing_behind(language, text, wording):
    assert readable(text, language) == wording


def test_sentences_are_joined_as_their_language_does():
    assert readable([Sentence("你好。"), Sentence("(Applause)"), Sentence("谢谢。")], "zh") == "你好。谢谢。"
    assert readable([Sentence("one<SB>"), Sentence("two<SB>")], "en") == "one. two."


@given(st.lists(st.sampled_from(["(F a)", "(Q ", ")", "<SB>", "b", "蜂", " ", ",", "、", "."])).map("".join))
def test_no_letter_of_the_wording_is_lost(text):
    assert tags.LETTER.findall(readable(text, "ja")) == tags.LETTER.findall(tags.plain(text))
