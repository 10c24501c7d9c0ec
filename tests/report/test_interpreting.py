from dataclasses import replace

import pandas as pd
import pytest

from hubalign.model import RowState, Sentence, Side, chain
from hubalign.report import read_tables
from tests.builders import bitext, opened, project_with
from tests.report.tables import finish, lines

SOURCE = [
    Sentence("おはようございます。", 0, 2),
    Sentence("(拍手)", 3, 4),
    Sentence("えーと、さて。", 5, 6).with_labels(["summary"]),
    Sentence("蜂を飼っています。", 10, 14),
    Sentence("屋上です。", 20, 22),
]
TARGET = [
    Sentence("(F uh) Good morning.", 2, 5, "IA01"),
    Sentence("Um, we keep bees.", 13, 16, "IA01"),
    Sentence("Many of them.", 16, 19, "IA01"),
    Sentence("On the (X floor) roof.", 27, 30, "IA01"),
    Sentence("Microphone test.", 40, 41, "IA01").with_labels(["not speech"]),
]
LINKS = [link._replace(state=RowState.CONFIRMED) for link in chain([(1, 1), (2, 0), (1, 2), (1, 1), (0, 1)])]
TALK = bitext(SOURCE, TARGET, LINKS)


def pooled(path):
    return lines(path, "interpreter", "interpreting")


def test_applause_is_no_omission_in_the_default_columns(tmp_path):
    path = project_with(tmp_path / "p.hubalign", talk=TALK)
    (line,) = pooled(path)
    assert (line.interpreter, line.omissions, line.sources, line.omitted, line.omitted_speech) == (
        "IA01",
        1,
        4,
        0.25,
        0.25,
    )
    assert (line.additions, line.inserted, line.inserted_speech) == (0, 0, 0)
    assert (line.omitted_all, line.inserted_all, line.shape_omitted, line.shape_added) == (2 / 5, 1 / 5, 1 / 4, 0)
    labels = read_tables(path)["labels"].set_index("label")
    assert (labels.omitted["summary"], labels.targets["not speech"], labels.inserted["not speech"]) == (1 / 4, 1, 0)


def test_speech_rate_and_fillers_are_taken_over_the_time_of_speech(tmp_path):
    (line,) = pooled(project_with(tmp_path / "p.hubalign", talk=TALK))
    assert (line.speech_rate, line.rate_unit, line.fillers_a_minute) == (11 * 60 / 12, "words", 2 * 60 / 12)


@pytest.mark.parametrize(
    ("language", "text", "rate", "unit", "fillers"),
    [
        ("ja", "(F えー)あのー蜂です。", 3, "characters", 2),
        ("de", "Er kommt äh um drei.", 4, "words", 1),
        ("it", "Ehm, le api.", 2, "words", 1),
        ("zh", "我们养蜜蜂。", 5, "characters", 0),
        ("xx", "Um er bzz.", None, None, None),
    ],
)
def test_each_language_is_measured_by_its_own_rules_or_not_at_all(tmp_path, language, text, rate, unit, fillers):
    talk = bitext(["Bees."], [Sentence(text, 0, 60)], LINKS[:1], ("en", language))
    (line,) = pooled(project_with(tmp_path / "p.hubalign", talk=talk))
    found = [None if pd.isna(each) else each for each in (line.speech_rate, line.rate_unit, line.fillers_a_minute)]
    assert (line.interpreter, found) == ("talk", [rate, unit, fillers])


@pytest.fixture
def one_row(tmp_path):
    talk = bitext(["一つ、二つです。", "三つです。"], ["One.", "Well."], chain([(2, 2)]))
    return project_with(tmp_path / "p.hubalign", talk=talk)


def test_a_sentence_that_is_omitted_inside_a_larger_row_counts(one_row):
    with opened(one_row, "talk") as editor:
        editor.label([(Side.SOURCE, 1)], "omitted")
        finish(editor)
    (line,) = pooled(one_row)
    assert (line.omitted, line.inserted, line.shape_omitted) == (0.5, 0, 0)


def test_omitted_on_part_of_a_sentence_is_a_label_but_no_omission(one_row):
    with opened(one_row, "talk") as editor:
        editor.label([(Side.SOURCE, 1)], "omitted")
        editor.join(Side.SOURCE, range(2))
        finish(editor)
    (label,) = read_tables(one_row)["labels"].itertuples()
    assert (pooled(one_row)[0].omissions, label.sources, label.omissions) == (0, 1, 0)


def test_a_label_that_cuts_have_parted_counts_once_also_across_rows(one_row):
    with opened(one_row, "talk") as editor:
        editor.label([(Side.SOURCE, 0)], "omitted")
        editor.cut(Side.SOURCE, 0, 3)
        editor.cut(Side.SOURCE, 1, 2)
        editor.split(0, 1, 1)
        finish(editor)
    (label,) = read_tables(one_row)["labels"].itertuples()
    assert (label.sources, label.omissions) == (1, 1)


def test_two_labels_stay_two_when_their_sentences_are_joined(one_row):
    with opened(one_row, "talk") as editor:
        editor.label([(Side.TARGET, 0), (Side.TARGET, 1)], "error")
        editor.join(Side.TARGET, range(2))
        finish(editor)
    assert list(read_tables(one_row)["labels"].targets) == [2]


def test_talks_are_pooled_by_interpreter_but_never_across_clocks(tmp_path):
    others = [bitext([Sentence(text, 0, 2), *SOURCE[1:]], TARGET, LINKS) for text in ("こんにちは。", "こんばんは。")]
    path = project_with(tmp_path / "p.hubalign", a=TALK, b=others[0], c=replace(others[1], offset=0), again=TALK)
    assert [(line.clock, line.talks) for line in pooled(path)] == [("absolute", 1), ("relative", 2)]


def test_only_confirmed_rows_are_measured(tmp_path):
    path = project_with(tmp_path / "p.hubalign", talk=TALK)
    with opened(path, "talk") as editor:
        editor.confirm(range(1, 5), False)
    assert [(line.links, line.omitted) for line in pooled(path)] == [(1, 0)]
