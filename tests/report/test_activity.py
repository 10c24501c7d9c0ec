from datetime import date

import pandas as pd
import pytest

from hubalign.model import WordPair
from hubalign.services.lexicon import word_pairs
from hubalign.storage import activity, settings
from hubalign.storage.activity import ActivityKind
from tests.builders import numbered, opened, project_with
from tests.report.tables import lines


@pytest.fixture
def path(tmp_path, clock):
    return project_with(tmp_path / "p.hubalign", talk=numbered([(1, 1)] * 6), other=numbered([(1, 1)] * 7))


def confirm_after(editor, clock, *gaps):
    for gap in gaps:
        clock.wait(gap)
        editor.confirm(range(editor.confirmed, editor.confirmed + 1))


def read(editor, clock, seconds):
    clock.wait(seconds)
    activity.record(editor.project, editor.version, editor.annotator, ActivityKind.READING, seconds)


def test_a_long_gap_counts_up_to_the_limit_and_the_rest_is_shown(path, clock):
    with opened(path, "talk", "Aiko") as editor:
        confirm_after(editor, clock, 0, 60, 120, 150, 600)
    for line in (lines(path)[1], *lines(path, "annotator"), *lines(path, "project")):
        assert (line.active_minutes, line.idle_minutes, line.long_gaps) == (7, 8.5, 2)
        assert line.rows_an_hour == 5 * 60 / 7
    assert lines(path)[1].hours_left == pytest.approx(7 / 5 / 60)


def test_a_night_is_not_shown_as_time_left_out(path, clock):
    with opened(path, "talk", "Aiko") as editor:
        confirm_after(editor, clock, 0, 20 * 3600)
    (line,) = lines(path, "project")
    assert (line.active_minutes, line.idle_minutes, line.long_gaps) == (2, 0, 0)


def test_the_limit_is_the_one_given_or_else_the_projects(path, clock, tmp_path, run):
    with opened(path, "talk", "Aiko") as editor:
        confirm_after(editor, clock, 0, 600)
        settings.set_idle_seconds(editor.project, 300)
    minutes = [lines(path, "project", idle_seconds=given)[0].active_minutes for given in (None, 900, 0)]
    assert minutes == [5, 10, 0]
    for option, seconds in (([], 300), (["--idle", "90"], 90)):
        assert run("report", path, "-o", tmp_path / "r.csv", *option)[0] == 0
        line = pd.read_csv(tmp_path / "r.csv").iloc[-1]
        assert line.active_minutes == seconds / 60 and f"idle: {seconds} s" in line.signature


@pytest.mark.parametrize("limit", ["-1", "nan", "inf"])
def test_a_limit_that_is_no_time_is_refused(path, tmp_path, run, limit):
    status, _, message = run("report", path, "-o", tmp_path / "r.csv", f"--idle={limit}")
    assert status == 1 and "idle limit" in message


def test_reading_is_work_for_the_talk_that_was_read(path, clock):
    with opened(path, "other", "Aiko") as editor:
        read(editor, clock, 600)
    with opened(path, "talk", "Aiko") as editor:
        confirm_after(editor, clock, 60)
    assert [(line.talk, line.annotator, line.active_minutes) for line in lines(path)] == [
        ("other", "Aiko", 10),
        ("talk", "Aiko", 1),
    ]


def test_commands_and_listening_during_a_stretch_of_reading_add_no_time(path, clock):
    with opened(path, "talk", "Aiko") as editor:
        confirm_after(editor, clock, 200, 200)
        clock.wait(80)
        activity.record(editor.project, editor.version, "Aiko", ActivityKind.LISTENING, 60)
        clock.wait(120)
        activity.record(editor.project, editor.version, "Aiko", ActivityKind.READING, 600)
    (line,) = lines(path, "annotator")
    assert (line.active_minutes, line.listening_minutes, line.idle_minutes) == (10, 1, 0)


def test_two_people_who_work_at_once_each_have_their_time(path, clock):
    with opened(path, "talk", "Aiko") as aiko, opened(path, "other", "Ben") as ben:
        for _ in range(3):
            confirm_after(aiko, clock, 30)
            confirm_after(ben, clock, 30)
    assert [line.active_minutes for line in (*lines(path, "annotator"), *lines(path, "project"))] == [2, 2, 4]


def test_the_time_before_a_decision_on_word_pairs_is_apart(path, clock):
    pairs = WordPair("ja", "蜂", "en", "bee"), WordPair("ja", "巣", "en", "hive")
    with opened(path, "talk", "Aiko") as editor:
        confirm_after(editor, clock, 0)
        clock.wait(180)
        word_pairs.decide(editor.project, dict.fromkeys(pairs, "accepted"), "Aiko")
        confirm_after(editor, clock, 30)
    (line,) = lines(path, "annotator")
    assert (line.active_minutes, line.lexicon_minutes, line.idle_minutes) == (0.5, 2, 1)


def test_a_range_of_dates_takes_only_its_own_reading_and_lexicon_time(path, clock):
    with opened(path, "talk", "Aiko") as editor:
        read(editor, clock, 600)
        clock.wait(60)
        word_pairs.decide(editor.project, {WordPair("ja", "蜂", "en", "bee"): "accepted"}, "Aiko")
        clock.wait(days=1)
        read(editor, clock, 300)
    (line,) = lines(path, "project", since=date(2026, 4, 2), idle_seconds=0)
    assert line.active_minutes == 5 and lines(path, "project", since=date(2026, 4, 2))[0].lexicon_minutes == 0


def test_keys_that_review_word_pairs_are_lexicon_time_though_the_window_notes_them_as_reading(path, clock):
    with opened(path, "talk", "Aiko") as editor:
        confirm_after(editor, clock, 30)
        for word in "ab":
            clock.wait(15)
            word_pairs.decide(editor.project, {WordPair("ja", word, "en", word): word_pairs.Verdict.ACCEPTED}, "Aiko")
        clock.wait(60)
        activity.record(editor.project, editor.version, "Aiko", ActivityKind.READING, 120)
    (line,) = lines(path, "annotator")
    assert (line.active_minutes, line.lexicon_minutes) == (1.5, 0.5)
