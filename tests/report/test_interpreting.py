from dataclasses import replace

import pytest

from hubalign.model import RowState, Sentence, Side, chain
from hubalign.report import read_tables
from tests.builders import bitext, opened, project_with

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
    return list(read_tables(path)["interpreting"].query("scope == 'interpreter'").itertuples())


def test_rates_are_given_with_and_without_non_speech(tmp_path):
    path = project_with(tmp_path / "p.hubalign", talk=TALK)
    (line,) = pooled(path)
    assert (line.interpreter, line.omitted, line.omitted_speech) == ("IA01", 2 / 5, 1 / 4)
    assert (line.inserted, line.inserted_speech, line.shape_omitted) == (1 / 5, 0, 1 / 5)
    assert (line.speech_rate, line.rate_unit, line.fillers_a_minute) == (11 * 60 / 12, "words", 2 * 60 / 12)
    labels = read_tables(path)["labels"].set_index("label")
    assert (labels.omitted["summary"], labels.inserted["not speech"]) == (1 / 5, 1 / 5)


def test_a_sentence_that_is_omitted_inside_a_larger_row_counts(tmp_path):
    talk = bitext(["一です。", "二です。"], ["One.", "Well."], [chain([(2, 2)])[0]._replace(state=RowState.CONFIRMED)])
    path = project_with(tmp_path / "p.hubalign", talk=talk)
    with opened(path, "talk") as editor:
        editor.label([(Side.SOURCE, 1)], "omitted")
    (line,) = pooled(path)
    assert (line.omitted, line.omitted_speech, line.inserted, line.shape_omitted) == (0.5, 0.5, 0, 0)


def test_a_lag_is_absolute_only_once_the_offset_is_known(tmp_path):
    path = project_with(tmp_path / "p.hubalign", talk=TALK)
    (line,) = pooled(path)
    assert (line.clock, line.start_median, line.start_mean, line.end_median) == ("relative", 0, 1, 2)
    with opened(path, "talk") as editor:
        editor.set_offset(1)
    (line,) = pooled(path)
    assert (line.clock, line.start_median, line.end_median) == ("absolute", 2, 4)
    assert line.start_sd == pytest.approx(7**0.5)
    assert read_tables(path)["lag"][["from_share", "start_median"]].to_numpy().tolist() == [[0, 1], [0.6, 2], [0.8, 6]]


def test_talks_are_pooled_by_interpreter_but_never_across_clocks(tmp_path):
    others = [bitext([Sentence(text, 0, 2), *SOURCE[1:]], TARGET, LINKS) for text in ("こんにちは。", "こんばんは。")]
    path = project_with(tmp_path / "p.hubalign", a=TALK, b=others[0], c=replace(others[1], offset=0), again=TALK)
    assert [(line.clock, line.talks) for line in pooled(path)] == [("absolute", 1), ("relative", 2)]


def test_only_confirmed_rows_are_measured(tmp_path):
    path = project_with(tmp_path / "p.hubalign", talk=TALK)
    with opened(path, "talk") as editor:
        editor.confirm(range(1, 5), False)
    assert [(line.links, line.omitted) for line in pooled(path)] == [(1, 0)]


def test_japanese_is_measured_in_characters(tmp_path):
    talk = bitext(["Bees."], [Sentence("(F えー)あのー蜂です。", 0, 2)], LINKS[:1], ("en", "ja"))
    (line,) = pooled(project_with(tmp_path / "p.hubalign", talk=talk))
    assert (line.interpreter, line.speech_rate, line.rate_unit, line.fillers_a_minute) == ("talk", 90, "characters", 60)
