from datetime import date

import pandas as pd
import pytest

from hubalign.model import HubalignError, RowState, Sentence, Side, chain
from hubalign.model.edits.row_edits import Direction
from hubalign.model.word_links import TextRange
from hubalign.report import read_log, read_tables
from hubalign.services import talks
from hubalign.storage.project import Project
from tests import recount
from tests.builders import numbered, opened, project_with
from tests.report.tables import finish, lines


@pytest.fixture
def path(tmp_path, clock):
    return project_with(tmp_path / "p.hubalign", talk=numbered([(1, 1), (1, 2), (2, 1), *[(1, 1)] * 3]))


def test_each_kind_of_work_is_counted_apart(path):
    with opened(path, "talk", "Aiko") as editor:
        editor.add_missing(0, Side.TARGET, Direction.DOWN)
        editor.move(Side.SOURCE, 3, Direction.DOWN)
        editor.merge(range(4, 6))
        editor.undo()
        editor.take_realignment(range(4, 6), chain([(2, 1), (0, 1)], 5, 5), pins=2)
        editor.insert(Side.TARGET, 0, 0, Sentence("Hello."))
        finish(editor)
    (line,) = lines(path)
    assert (line.added, line.moved, line.performed, line.undone, line.undone_commands) == (1, 1, 2, 2, 1)
    assert (line.automatic, line.realignments, line.pins, line.typed, line.commands) == (1, 1, 2, 1, 7)
    assert (line.minimum, line.sentences, line.basis) == (3, 14, "whole talk")
    assert line.edits_per_100 == pytest.approx(100 * 2 / 14)
    assert (line.performed_of_naive, line.greedy_of_naive) == (2 / line.naive, line.greedy / line.naive)
    recount.check(path)


@pytest.mark.parametrize(
    ("edit", "column", "sentences"),
    [
        (lambda e: e.cut(Side.TARGET, 0, 4), "cut", 15),
        (lambda e: e.join(Side.TARGET, range(1, 3)), "joined", 13),
        (lambda e: e.insert(Side.SOURCE, 2, 1, Sentence("はい。")), "typed", 14),
        (lambda e: e.delete(Side.SOURCE, range(2, 3)), "deleted", 13),
        (lambda e: e.rewrite({(Side.SOURCE, 0): e.bitext.source.sentences[0]._replace(text="違う")}), "edited", 14),
    ],
)
def test_a_transcript_edit_is_not_held_against_the_aligner(path, edit, column, sentences):
    with opened(path, "talk") as editor:
        edit(editor)
        finish(editor)
    (line,) = lines(path)
    assert (getattr(line, column), line.transcript_edits, line.sentences) == (1, 1, sentences)
    assert (line.performed, line.greedy, line.minimum, line.f1) == (0, 0, 0, 1)


def test_a_half_finished_talk_counts_its_confirmed_stretches(path):
    with opened(path, "talk") as editor:
        editor.merge(range(4, 6))
        editor.add_missing(0, Side.TARGET, Direction.DOWN)
        editor.confirm(range(2))
    (line,) = lines(path)
    assert (line.basis, line.progress, line.sentences) == ("confirmed stretches", 2 / 5, 5)
    assert (line.performed, line.pending, line.minimum, line.f1, line.edits_per_100) == (3, 2, 1, 0, 20)
    shapes = read_tables(path)["shapes"].set_index("shape")
    assert list(shapes.loc["1:2", ["links", "proposed", "missed", "wrong"]]) == [1, 1, 1, 1]


def test_dates_and_annotators_divide_the_work(path, clock):
    with opened(path, "talk", "Aiko") as editor:
        editor.add_missing(0, Side.TARGET, Direction.DOWN)
        editor.confirm(range(2))
    clock.wait(days=2)
    project_with(path, later=numbered([(1, 1)]))
    with opened(path, "talk", "Ben") as editor:
        editor.merge(range(4, 6))
        finish(editor)
    people = [(x.annotator, x.performed, x.minimum, x.counted) for x in lines(path, "annotator")]
    assert people == [("Aiko", 1, 1, 2), ("Ben", 2, 2, 3)]
    (early,), (_, late) = lines(path, until=date(2026, 4, 2)), lines(path, since=date(2026, 4, 3))
    assert (early.annotator, early.performed, early.minimum, early.confirmed, early.rows) == ("Aiko", 1, 1, 2, 6)
    assert (late.annotator, late.performed, late.minimum, late.confirmed, late.rows) == ("Ben", 2, 2, 5, 5)
    assert read_tables(path)["days"].to_numpy().tolist() == [["2026-04-01", "Aiko", 2], ["2026-04-03", "Ben", 3]]
    with pytest.raises(HubalignError, match="before it starts"):
        lines(path, since=date(2026, 4, 3), until=date(2026, 4, 2))


def test_finished_work_that_was_imported_has_effort_but_no_rates(tmp_path):
    finished = [link._replace(state=RowState.CONFIRMED) for link in chain([(2, 2)])]
    with Project(path := tmp_path / "p.hubalign", create=True) as project:
        talks.add(project, [talks.NewTalk("talk", numbered([(1, 1)] * 2), "naive", finished)], "Aiko")
    (line,) = lines(path)
    assert (line.basis, line.performed, line.minimum, line.greedy_of_naive) == ("imported", 0, 2, 1)
    assert pd.isna(line.edits_per_100) and lines(path, "annotator") == []
    recount.check(path)


def test_the_work_left_follows_confidence_and_is_unknown_without_it(tmp_path):
    talk = numbered([(1, 1)] * 3)
    sure, unsure = (talk.with_links([x._replace(confidence=p) for x in talk.links]) for p in (0.9, 0.5))
    path = project_with(tmp_path / "p.hubalign", a=sure, b=unsure, c=talk)
    a, b, c = lines(path)
    assert (a.moves_left, b.moves_left) == pytest.approx((0.38 * 0.1 * 6, 0.38 * 0.5 * 6)) and pd.isna(c.moves_left)


def test_the_projects_work_left_is_unknown_while_a_talks_is(tmp_path):
    talk = numbered([(1, 1)] * 3)
    unsure = talk.with_links([link._replace(confidence=0.5) for link in talk.links])
    path = project_with(tmp_path / "p.hubalign", a=unsure, b=numbered([(1, 1)] * 4))
    assert pd.isna(lines(path, "project")[0].moves_left)
    with opened(path, "b") as editor:
        finish(editor)
    with opened(path, "a") as editor:
        editor.confirm(range(1))
    assert lines(path, "project")[0].moves_left == pytest.approx(0.38 * 0.5 * 4)


def test_accepted_rows_are_not_confirmed(path):
    with opened(path, "talk") as editor:
        editor.accept(range(6))
        editor.confirm(range(1))
    (line,) = lines(path, "project")
    assert (line.confirmed, line.accepted, line.counted, line.progress, line.sentences) == (1, 5, 1, 1 / 6, 2)
    assert list(read_tables(path)["interpreting"].links) == [1, 1]


def test_annotation_has_its_own_columns_and_costs_no_moves(path):
    words = TextRange(0, 0, 2)
    with opened(path, "talk") as editor:
        editor.label([(Side.SOURCE, 0), (Side.SOURCE, 1)], "summary")
        editor.label_words(Side.TARGET, words, "error")
        editor.note_words(Side.TARGET, words, "Check this.")
        editor.link_words(words, words)
        editor.link_words(words, TextRange(0, 5, 7), rejected=True)
        editor.link_words(words, TextRange(1, 5, 7))
        editor.undo()
    (line,) = lines(path)
    assert (line.label_edits, line.note_edits, line.word_link_edits, line.undone_commands) == (3, 1, 2, 1)
    assert (line.performed, line.transcript_edits) == (0, 0)


def test_edits_are_placed_by_tenths_of_the_talk(tmp_path):
    path = project_with(tmp_path / "p.hubalign", talk=numbered([(1, 1)] * 40))
    with opened(path, "talk") as editor:
        editor.merge(range(37, 39))
        editor.move(Side.SOURCE, 5, Direction.DOWN)
    places = read_tables(path)["places"]
    assert (list(places.added), list(places.moved)) == ([0] * 9 + [2], [0, 1] + [0] * 8)


def test_the_log_loads_as_a_frame(path, clock):
    assert read_log(path).empty
    with opened(path, "talk", "Aiko") as editor:
        editor.merge(range(1, 3))
        editor.undo()
        finish(editor)
    log = read_log(path)
    assert log[["kind", "row", "added", "undone"]].to_numpy().tolist() == [
        ["merge", 2, 3, True],
        ["undo", 2, 0, False],
        ["confirm", 1, 0, False],
    ]
    assert (log.time == clock.time).all() and log.refers[1] == log.id[0]
