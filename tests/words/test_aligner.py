import pickle
import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hubalign.languages import DICTIONARIES
from hubalign.model import Sentence, Side, SpanKind, WordPair
from hubalign.model.labels import NOT_SPEECH
from hubalign.words import RELIABLE
from hubalign.words.aligner import WordAligner
from hubalign.words.parallel_words import ParallelWords
from tests.words.talks import as_text, linked, marked, talk, text

BEES = "蜜蜂は庭の花から蜜を集めます。", "Bees gather nectar from the flowers in the garden."
RAIN = "昨日は雨が降ったので、電車が遅れました。", "It rained yesterday, so the train was late."
UNKNOWN = (
    "昨日は倉庫で話しました。それに林檎もです。",
    "For a zorblat, as we said in the warehouse yesterday, nobody pays much.",
)
SCHOOL = "子供たちは学校で音楽と歴史を勉強します。", "The children study music and history at school."


def test_words_are_linked_to_their_translations_and_to_nothing_else():
    links = linked(talk(SCHOOL))
    wanted = {("子供", "children"), ("学校", "school"), ("音楽", "music"), ("歴史", "history"), ("勉強", "study")}
    assert set(links) == wanted
    assert all(RELIABLE <= link.probability < 1 for link in links.values())


def test_either_language_may_be_the_source():
    forward, backward = linked(talk(SCHOOL)), linked(talk(SCHOOL[::-1], languages=("en", "ja")))
    assert {pair[::-1] for pair in backward} == set(forward)


@pytest.mark.parametrize(
    ("source", "target", "pair"),
    [
        ("参加者は三千五百人でした。", "There were 3,500 participants.", ("三千五百", "3,500")),
        ("1999年に生まれました。", "I was born in nineteen ninety-nine.", ("1999", "nineteen ninety")),
        ("図書館で待っています。", "I am waiting in the library.", ("図書館", "library")),
        ("ブロンスキーさんが来ました。", "Bronsky has come.", ("ブロンスキー", "Bronsky")),
        ("小鳥遊さんが手紙を書きました。", "Takanashi wrote a letter.", ("小鳥遊", "Takanashi")),
        ("彼は怯えていました。", "He was terrified.", ("怯え", "terrified")),
    ],
    ids=["number", "year", "compound", "sound", "name", "synonym"],
)
def test_each_kind_of_evidence_makes_a_link(source, target, pair):
    assert pair in linked(talk((source, target)))


def test_spans_count_tags_and_pass_over_fillers():
    bitext = talk(("(F えー)𠮷田さんは(D がっ)学校に行きます。", "(F uh) Yoshida goes (X music) to sch<C> ool<SB>"))
    links = linked(bitext)
    assert ("学校", "sch<C> ool") in links
    assert not any("music" in target or "えー" in source for source, target in links)


def test_what_is_not_speech_has_no_links():
    assert linked(talk((Sentence(SCHOOL[0]).with_labels([NOT_SPEECH]), SCHOOL[1]))) == {}


def test_a_repeated_word_goes_with_the_occurrence_beside_its_neighbours():
    bitext = talk(("赤い車を売って、それから青い車を買いました。", "I sold the red car, and then I bought a blue car."))
    (found,) = WordAligner().link_talks([bitext])
    cars = [(link.source.start, link.target.start) for link in found.links if text(bitext.source, link.source) == "車"]
    assert cars == [(2, 15), (14, 45)]


def test_a_glossary_links_words_that_nothing_else_would():
    bitext = talk(UNKNOWN)
    assert ("林檎", "zorblat") not in linked(bitext)
    assert (
        linked(bitext, glossary=[WordPair.of("en", "zorblats", "ja", "林檎")])["林檎", "zorblat"].probability > RELIABLE
    )


def test_a_glossary_links_terms_of_several_words_in_any_languages():
    row = "Gestern hat der Ausschuss die Krankenversicherung geändert.", "The committee changed health insurance."
    glossary = [WordPair.of("de", "Krankenversicherung", "en", "health insurance")]
    assert set(linked(talk(row, languages=("de", "en")), glossary=glossary)) == {
        ("Krankenversicherung", "health insurance")
    }


def test_a_link_that_a_person_made_is_certain_and_keeps_its_words_from_others():
    links = linked(talk((marked(SCHOOL[0], "音楽"), marked(SCHOOL[1], "history"))))
    assert (links["音楽", "history"].probability, links["音楽", "history"].by_person) == (1, True)
    assert set(links) == {("音楽", "history"), ("子供", "children"), ("学校", "school"), ("勉強", "study")}


def test_a_person_may_link_function_words():
    assert linked(talk((marked(SCHOOL[0], "で"), marked(SCHOOL[1], "at"))))["で", "at"].by_person


def test_a_link_that_a_person_made_teaches_other_talks():
    bitext = talk(UNKNOWN)
    teacher = talk((marked("林檎が好きです。", "林檎"), marked("I like zorblats.", "zorblats")))
    assert linked(bitext, teacher)["林檎", "zorblat"].probability > RELIABLE


def test_a_rejected_link_is_gone_and_is_less_likely_elsewhere():
    rejected = talk(
        (
            marked("音楽が好きです。", "音楽", SpanKind.REJECTED_LINK),
            marked("I like music.", "music", SpanKind.REJECTED_LINK),
        )
    )
    assert set(linked(rejected)) == {("好き", "like")}
    plain = talk(("音楽が好きです。", "I like music."))
    after, before = (linked(talk(SCHOOL), other).get(("音楽", "music")) for other in (rejected, plain))
    assert after is None or after.probability < before.probability


def invented_languages(rows):
    """Two languages whose words have nothing in common but their meanings, with each row in a shuffled order."""
    chance = random.Random(0)
    spell = [["".join(chance.choices(letters, k=6)) for _ in range(60)] for letters in ("bdgaeu", "stvioy")]
    meanings = [chance.sample(range(60), 6) for _ in range(rows)]
    sentences = [[" ".join(words[k] for k in chance.sample(row, 6)) for words in spell] for row in meanings]
    return talk(*sentences, languages=("fi", "et")), set(zip(*spell, strict=True))


def test_the_projects_own_rows_teach_languages_that_have_no_dictionary():
    bitext, right = invented_languages(150)
    (found,) = WordAligner().link_talks([bitext])
    verdicts = [(text(bitext.source, x.source), text(bitext.target, x.target)) in right for x in found.links]
    assert sum(verdicts) > 0.7 * 6 * 150 and sum(verdicts) > 0.97 * len(verdicts)
    assert min(link.probability for link in found.links) >= RELIABLE
    assert linked(invented_languages(1)[0]) == {}


def test_other_languages_are_linked_by_spelling_and_numbers():
    row = "Das Parlament hat 1997 in Amsterdam getagt.", "In 1997 the Parliament met in Amsterdam."
    links = set(linked(talk(row, languages=("de", "en"))))
    assert {("Parlament", "Parliament"), ("1997", "1997"), ("Amsterdam", "Amsterdam")} <= links
    assert links - {("Parlament", "Parliament"), ("1997", "1997"), ("Amsterdam", "Amsterdam")} <= {("getagt", "met")}


def test_common_words_are_linked_while_no_dictionary_is_installed(monkeypatch):
    monkeypatch.setitem(vars(DICTIONARIES[0]), "index", None)
    assert {("子供", "children"), ("学校", "school"), ("音楽", "music")} <= set(linked(talk(SCHOOL)))


def test_without_builtin_sources_no_translation_is_known():
    assert WordAligner(builtin=False).link_talks([talk(SCHOOL)])[0].links == []


def test_words_beyond_a_wrong_cut_are_linked_across_it():
    spilt = talk(BEES, (RAIN[0] + "子供たちは学校で音楽と", RAIN[1]), ("歴史を勉強します。", SCHOOL[1]))
    links = linked(spilt)
    assert {pair for pair, link in links.items() if link.row_offset} == {
        ("子供", "children"),
        ("学校", "school"),
        ("音楽", "music"),
    }
    assert links["学校", "school"].row_offset == 1
    assert not any(link.row_offset for link in linked(talk(BEES, RAIN, SCHOOL)).values())


def test_no_link_crosses_from_one_talk_to_another():
    found = WordAligner().link_talks([talk((SCHOOL[0], None)), talk((None, SCHOOL[1]))])
    assert [each.links for each in found] == [[], []]


@pytest.mark.parametrize(("languages", "side"), [(("en", "ja"), Side.SOURCE), (("ja", "en"), Side.TARGET)])
def test_a_clause_that_nothing_answers_is_a_stretch(languages, side):
    texts = {"ja": SCHOOL[0], "en": SCHOOL[1][:-1] + ", while purple submarines circle distant volcanoes."}
    bitext = talk([texts[code] for code in languages], languages=languages)
    (found,) = WordAligner().link_talks([bitext])
    assert [(each.side, text(bitext.on(side), each.span)) for each in found.stretches] == [
        (side, "purple submarines circle distant volcanoes")
    ]
    assert WordAligner().link_talks([talk(SCHOOL, BEES, RAIN)])[0].stretches == []


def test_the_order_of_the_talks_makes_no_difference():
    talks = [talk(BEES, RAIN), talk(SCHOOL[::-1], RAIN[::-1], languages=("en", "ja")), talk(SCHOOL, BEES)]
    assert WordAligner().link_talks(talks) == WordAligner().link_talks(talks[::-1])[::-1]


def test_some_rows_alone_get_the_links_that_they_had_in_the_whole():
    bitext, _ = invented_languages(150)
    aligner = WordAligner()
    (whole,) = aligner.link_talks([bitext])
    part = pickle.loads(pickle.dumps(aligner)).link_rows(bitext, range(70, 73))
    wanted = [link for link in whole.links if link.source.sentence in range(70, 73)]
    assert wanted and [link[:2] for link in part.links] == [link[:2] for link in wanted]
    assert [x.probability for x in part.links] == pytest.approx([x.probability for x in wanted], abs=0.01)


def test_a_new_decision_teaches_without_linking_the_project_again():
    aligner = WordAligner()
    aligner.link_talks([talk(BEES, UNKNOWN)])
    edited = talk(
        (marked("林檎が好きです。", "林檎"), marked("I like zorblats.", "zorblats")), BEES, RAIN, BEES, UNKNOWN
    )
    assert ("林檎", "zorblat") not in as_text(edited, aligner.link_rows(edited, range(4, 5)).links)
    aligner.learn_decisions([edited])
    assert ("林檎", "zorblat") in as_text(edited, aligner.link_rows(edited, range(4, 5)).links)


def test_the_pairs_of_a_very_long_row_grow_linearly():
    def pairs(repeats):
        text = ParallelWords([talk((SCHOOL[0] * repeats, SCHOOL[1] * repeats))])
        return sum(len(grid) for grid, _ in text.blocks())

    assert pairs(800) <= 4.1 * pairs(200)


PIECES = [
    *SCHOOL,
    "(F え)",
    "<C> ",
    "(",
    ")",
    " ",
    "\n",
    "\0",
    "三",
    "4",
    ",",
    "𠮷",
    "İ",
    "e\u0301",
    "ー",
    "_",
    "music",
    "音楽",
]
TEXTS = st.none() | st.lists(st.sampled_from(PIECES), max_size=6).map("".join)


@settings(max_examples=60)
@given(
    st.lists(st.tuples(TEXTS, TEXTS), max_size=4),
    st.sampled_from([("ja", "en"), ("en", "ja"), ("ja", "ja"), ("zh", "de")]),
)
def test_any_text_gives_spans_that_lie_on_words(rows, languages):
    bitext = talk(*rows, languages=languages)
    (found,) = WordAligner().link_talks([bitext])
    spans = [(side, span) for link in found.links for side, span in zip(Side, link, strict=False)]
    for side, span in spans + [(each.side, each.span) for each in found.stretches]:
        held = text(bitext.on(side), span)
        assert held and held == held.strip() and len(held) == span.stop - span.start
    assert all(0.5 <= link.probability < 1 for link in found.links)
