import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hubalign.model import Unit, origins
from hubalign.text.cutting import UnitKind, sentences


def cut(texts, language, kind=UnitKind.LINES, spans=None):
    units = [Unit(str(k), text, *(spans[k] if spans else ())) for k, text in enumerate(texts)]
    return [sentence.text for sentence in sentences(units, kind, language)]


@pytest.mark.parametrize(
    ("language", "text"),
    [
        ("ja", "はい。|本当？|すごい！|半角｡|終わり"),
        ("ja", "彼は「行く。必ず行く。」と言った。|「はい。」|次は3.5倍です。"),
        ("en", 'Dr. Lee paid 3.5 dollars, e.g. today. |"Why?" he asked. |So did I. |J. Smith left.'),
        ("de", "Das ist z. B. gut. |Dr. Meier kam. |Warum?"),
    ],
)
def test_running_text_is_cut_at_sentence_ends(language, text):
    assert cut([text.replace("|", "")], language) == [part.strip() for part in text.split("|")]


@pytest.mark.parametrize("side", ["source", "target"])
def test_hard_wrapped_text_gives_the_same_sentences(demo, side):
    read = getattr(demo, side)
    said = [
        s.text
        for s in read.sentences
        if s.text[-1] in "。." and not set(s.text) & set("(<{ " if side == "source" else "(<{")
    ]
    lines = textwrap.wrap(("" if side == "source" else " ").join(said), 40, break_on_hyphens=False)
    assert cut(lines, read.language) == said


def test_speech_without_punctuation_is_cut_at_pauses():
    spans = [(0, 1), (1.1, 2), (3.5, 4), (4.7, 6)]
    assert cut(["so we went", "up there", "we saw the", "bees"], "en", UnitKind.FRAGMENTS, spans) == [
        "so we went up there",
        "we saw the bees",
    ]
    assert cut(["始めます", "今日は", "蜂の話"], "ja", UnitKind.FRAGMENTS, [(0, 1), (1.2, 2), (2.7, 3)]) == [
        "始めます",
        "今日は蜂の話",
    ]


def test_marked_speech_ends_at_its_tags_and_a_cut_inside_a_unit_is_timed():
    assert cut(["(F uh) one.", "two<SB>", "<cough>", "three<SB>"], "en", UnitKind.MARKED) == [
        "(F uh) one. two<SB>",
        "three<SB>",
    ]
    assert [s[1:3] for s in sentences([Unit("1", "はい。いえ。", 0, 6)], UnitKind.FRAGMENTS, "ja")] == [(0, 3), (3, 6)]


@given(
    st.lists(
        st.lists(st.sampled_from([*'aZ .?。「」語\n　"', "(F ", ")", "<laugh>", "Mr."]), max_size=12).map("".join),
        max_size=8,
    ),
    st.sampled_from([UnitKind.LINES, UnitKind.FRAGMENTS, UnitKind.SENTENCES]),
    st.sampled_from(["ja", "en", "fr"]),
    st.booleans(),
)
def test_no_character_is_lost_or_invented(texts, kind, language, timed):
    spans = [(k * k, k * k + 1) for k in range(len(texts))] if timed else None
    assert origins.without_spaces("".join(cut(texts, language, kind, spans))) == origins.without_spaces("".join(texts))
