import pytest

from hubalign.model.word_pair import Suggestion, WordPair, spans


@pytest.mark.parametrize(
    ("term", "text", "found"),
    [
        ("hive sensor", "Hive-sensors and a hive   sensor.", ["Hive-sensors", "hive   sensor"]),
        ("colony", "Two colonies, one colony, no colonist", ["colonies", "colony"]),
        ("bee", "It has been a honeybee", []),
        ("屋上養蜂", "今日は屋上   養蜂について", ["屋上   養蜂"]),
        ("GPS", "これはGPSです", ["GPS"]),
        ("café", "cafés and cafétéria", ["cafés"]),
        ("C++", "in C++ only", ["C++"]),
        ("", "anything", []),
    ],
)
def test_a_term_is_found_in_its_usual_forms(term, text, found):
    assert [text[start:stop] for start, stop in spans(text, term)] == found


def test_a_suggestion_finds_the_irregular_forms_that_it_keeps():
    suggestion = Suggestion(WordPair("ja", "野鼠", "en", "field mouse"), 1, (), (), ((), ("field mice",)))
    assert suggestion.spans("en", "two field mice") == [(4, 14)]
    assert suggestion.spans("ja", "二匹の野鼠") == [(3, 5)]
