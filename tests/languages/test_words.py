import pytest

from hubalign.languages import DICTIONARIES, numbers, sounds
from hubalign.languages.dictionaries import meanings
from hubalign.languages.words import words


@pytest.mark.parametrize(
    ("text", "value"),
    [
        ("千九百九十九", 1999),
        ("一九九九", 1999),
        ("nineteen ninety-nine", 1999),
        ("３万５千", 35000),
        ("2.5 million", 2_500_000),
        ("1,200", 1200),
        ("several", None),
    ],
)
def test_number_words_have_their_value(text, value):
    assert numbers.value(text, "en" if text.isascii() else "ja") == value


@pytest.mark.parametrize(
    ("katakana", "english"), [("システム", "system"), ("コンピューター", "computer"), ("テーブル", "table")]
)
def test_a_loanword_sounds_like_its_english(katakana, english):
    assert sounds.skeleton(katakana) == sounds.skeleton(english)


def test_names_are_romanised_without_long_vowels():
    assert [sounds.romanised(name) for name in ("トウキョウ", "サッポロ", "シンジュク")] == [
        "tokyo",
        "sapporo",
        "shinjuku",
    ]


def test_inflected_words_meet_through_the_dictionary():
    japanese = [meanings.of_word(words(text, "ja")[0], "ja", "en") for text in ("走った", "病院")]
    english = [meanings.of_word(word, "en", "ja") for word in words("ran hospitals", "en")]
    assert (meanings.agreement(japanese, english).toarray() > 0.5).tolist() == [[True, False], [False, True]]
    assert "library" in [gloss.text for gloss in DICTIONARIES[0].glosses("図書館")]


def test_a_very_long_sentence_keeps_every_character():
    text = "養蜂の話です。" * 10_000
    assert "".join(word.text for word in words(text, "ja")) == text
