import textwrap

import pytest
from hypothesis import given
from hypothesis import strategies as st

from hubalign.model import Unit, origins
from hubalign.text.cutting import UnitKind, sentences


def timed(cues, language):
    found = sentences([Unit(str(k), *cue) for k, cue in enumerate(cues)], UnitKind.FRAGMENTS, language)
    return [(sentence.text, sentence.start, sentence.end) for sentence in found]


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
        ("en", "See No. 7 of Lee et al. (2003). |It took approx. 20 days from Jan. 5. |Acme Inc. Asia paid."),
        ("en", "No. |I work at Acme Inc. |They are in the U.S. |We met the U.K. Minister. |J. A. Smith came."),
        ("en", "it was late. |we left. |nobody came. |so what"),
        ("pl", "Było to w 1990 r. w Gdańsku. |Mam 5 tys. książek. |To dużo."),
        ("it", "L ' ho visto ieri . |Era tardi . |Non c ' era nessuno . |Fine ."),
        ("fr", "Il pleut. |• • Nous rentrons. |Il dit : « Non. » |• Tant pis."),
        ("de", "„Warum?“, fragte er. |Sie sagte: „Es regnet.“ |Gut."),
        ("de", "Er rief <Süd> zu uns. |Wir gingen. |Es war {fast} Nacht."),
        ("zh", "今天下雨。|我们不去了！|好吗？"),
        ("und", "It rains. |はい。|Fine."),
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
    assert timed([("はい。いえ。", 0, 6)], "ja") == [("はい。", 0, 3), ("いえ。", 3, 6)]


@given(
    st.lists(
        st.lists(
            st.sampled_from([*'aZ .?。「」語\n　"', "(F ", ")", "<laugh>", "Mr.", "ます", "(笑)"]), max_size=12
        ).map("".join),
        max_size=8,
    ),
    st.sampled_from([UnitKind.LINES, UnitKind.FRAGMENTS, UnitKind.SENTENCES]),
    st.sampled_from(["ja", "en", "fr"]),
    st.booleans(),
)
def test_no_character_is_lost_or_invented(texts, kind, language, timed):
    spans = [(k * k, k * k + 1) for k in range(len(texts))] if timed else None
    assert origins.without_spaces("".join(cut(texts, language, kind, spans))) == origins.without_spaces("".join(texts))


def test_cues_that_end_politely_are_sentences_though_few_have_stops():
    cues = [
        ("蜂を飼っています", 0, 2),
        ("巣箱は", 2, 3),
        ("三つです", 3, 4),
        ("小さいです", 4, 5),
        ("が丈夫ですよ。", 5, 7),
    ]
    assert timed(cues, "ja") == [
        ("蜂を飼っています", 0, 2),
        ("巣箱は三つです", 2, 4),
        ("小さいですが丈夫ですよ。", 4, 7),
    ]


@pytest.mark.parametrize(
    "text",
    [
        "始めます|これはですね蜂の巣ですけれども空でした|よく見てください|いいですか|かなり重いですね|ますます増えます",
        "行きますと言いました|雨ですから待ちます|ですから遅れた|そして着きません|(Q 無理です)|以上です",
    ],
)
def test_unpunctuated_japanese_is_cut_after_its_predicates(text):
    assert cut([text.replace("|", "")], "ja", UnitKind.FRAGMENTS, [(0, 30)]) == text.split("|")


def test_casual_japanese_is_cut_at_pauses_despite_a_polite_greeting():
    texts = ["おはようございます", *["昨日は山へ行って蜂の巣を見た"] * 12]
    assert cut(texts, "ja", UnitKind.FRAGMENTS, [(3 * k, 3 * k + 2) for k in range(13)]) == texts


@pytest.mark.parametrize("caption", ["(Applause)", "[Music]", "(Laughter) (Applause ends)", "♪♪"])
def test_a_caption_in_its_own_cue_is_its_own_sentence(caption):
    cues = [("Thank you.", 0, 1), (caption, 1, 11), ("So we began.", 11, 13)]
    assert timed(cues, "en") == cues


def test_a_caption_at_the_end_of_a_cue_does_not_start_the_next_sentence():
    assert timed([("Thanks. (Applause)", 0, 9), ("We began.", 20, 22)], "en")[-1] == ("We began.", 20, 22)


@pytest.mark.parametrize("inside", ["(Laughter)", "(F uh)"])
def test_a_sentence_runs_on_past_a_sound_inside_it(inside):
    cues = [("Yes. And then,", 0, 1), (inside, 1, 2), ("we left.", 2, 3)]
    assert timed(cues, "en")[-1][0] == f"And then, {inside} we left."


@pytest.mark.parametrize(
    "greeting", ["皆さんこんにちは", "こんばんは皆さん", "はじめまして", "どうもありがとう", "おはようございます"]
)
def test_a_greeting_without_a_stop_is_a_sentence(greeting):
    cues = [(greeting, 0, 2), ("私は田中です", 2, 4), ("毎朝こんにちはと言います", 4, 6)]
    assert timed(cues, "ja") == cues
