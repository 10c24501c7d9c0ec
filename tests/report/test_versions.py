"""Talks with several versions: which of them the totals describe, and how far they agree."""

from datetime import date

import pandas as pd
import pytest

from hubalign.effort import positions
from hubalign.model import RowState
from hubalign.report import read_tables
from hubalign.services import talks, teams
from hubalign.storage.decisions import Topic
from hubalign.storage.project import Project
from tests.builders import listed, numbered, opened, project_with
from tests.report.tables import finish, lines


@pytest.fixture
def path(tmp_path, clock):
    talk = numbered([(1, 1)] * 10)
    return project_with(tmp_path / "p.hubalign", a=talk.with_links([x._replace(confidence=0.5) for x in talk.links]))


def fork(path, name):
    with Project(path) as project:
        talks.fork(project, listed(path)["a"].id, name)


def work(path, name, annotator, confirmed, merged=None):
    with opened(path, name, annotator) as editor:
        if merged:
            editor.merge(merged)
        editor.confirm(confirmed)


def agreement(path):
    (line,) = read_tables(path)["agreement"].itertuples()
    return line


def test_the_corpus_is_described_by_the_version_that_counts_and_all_work_is_counted(path):
    fork(path, "b")
    work(path, "a", "Aiko", range(2), merged=range(3))
    work(path, "b", "Ben", range(6), merged=range(2))
    tables, (total,) = read_tables(path), lines(path, "project")
    assert [line.counting for line in lines(path)] == ["no", "yes"]
    assert (total.rows, total.confirmed, total.progress, total.counted, total.sentences) == (9, 6, 6 / 9, 6, 14)
    assert (total.minimum, total.recall, total.moves_left) == pytest.approx((2, 5 / 6, 0.38 * 0.5 * 6))
    assert (tables["shapes"].links.sum(), list(tables["interpreting"].links)) == (6, [6, 6])
    assert (total.performed, total.in_other_versions, total.edits_per_100) == (6, 4, 100 * 6 / 22)
    assert [(x.annotator, x.performed, x.counted) for x in lines(path, "annotator")] == [("Aiko", 4, 2), ("Ben", 2, 6)]
    assert list(tables["days"].counted) == [2, 6]


def test_a_report_up_to_a_date_takes_the_version_that_counted_then(path, clock):
    fork(path, "b")
    work(path, "a", "Aiko", range(4))
    clock.wait(days=2)
    work(path, "b", "Ben", range(3))
    with Project(path) as project:
        teams.decide(project, [listed(path)["b"].id], {Topic.STATUS: "checked"}, "Manager")
    assert [lines(path, "project", until=day)[0].confirmed for day in (date(2026, 4, 1), date(2026, 4, 3))] == [4, 3]


def test_agreement_takes_only_rows_that_both_have_confirmed(path):
    fork(path, "b")
    work(path, "a", "Aiko", range(6), merged=range(4, 6))
    work(path, "b", "Ben", range(3), merged=range(2))
    line = agreement(path)
    assert (line.compared, line.other_compared, line.inherited) == (4, 3, 0)
    assert (line.link_f1, line.moves, line.differences) == (2 * 2 / 7, 2, 1)


def test_with_no_row_that_both_have_confirmed_there_is_no_figure(path):
    fork(path, "b")
    work(path, "a", "Aiko", range(4))
    with opened(path, "b", "Ben") as editor:
        editor.accept(range(4))
        editor.confirm(range(4, 8))
    line = agreement(path)
    assert line.compared == 0 and pd.isna([line.link_f1, line.moves, line.differences]).all()


def test_rows_that_were_confirmed_before_the_versions_parted_are_no_agreement(path):
    work(path, "a", "Manager", range(6))
    fork(path, "b")
    work(path, "a", "Aiko", range(6, 10))
    work(path, "b", "Ben", range(9), merged=range(8, 10))
    line = agreement(path)
    assert (line.inherited, line.compared, line.other_compared, line.link_f1) == (6, 4, 3, 2 * 2 / 7)


def test_rows_that_came_confirmed_are_no_agreement(tmp_path):
    talk = numbered([(1, 1)] * 3)
    done = talk.with_links([link._replace(state=RowState.CONFIRMED) for link in talk.links])
    fork(path := project_with(tmp_path / "p.hubalign", a=done), "b")
    assert (agreement(path).inherited, agreement(path).compared) == (3, 0)


def test_inherited_rows_are_compared_once_all_of_them_have_been_read_again(path):
    work(path, "a", "Aiko", range(10))
    fork(path, "b")
    work(path, "b", "Ben", range(1), merged=range(2))
    assert (agreement(path).inherited, agreement(path).compared) == (10, 0)
    with opened(path, "b", "Ben") as editor:
        editor.confirm(range(9), False)
        finish(editor)
    line = agreement(path)
    assert (line.inherited, line.compared, line.link_f1) == (0, 10, 2 * 8 / 19)


def test_a_settled_version_counts_for_the_corpus_but_is_no_third_annotator(path):
    fork(path, "b")
    work(path, "a", "Aiko", range(10))
    work(path, "b", "Ben", range(9), merged=range(2))
    fork(path, "settled")
    with opened(path, "settled", "Manager") as ours, opened(path, "b") as theirs:
        (difference,) = positions.compare(ours.bitext, theirs.bitext).differences
        teams.settle(ours, theirs.bitext, difference, take_theirs=True)
        assert [(each.one.name, each.other.name) for each in teams.agreements(ours.project)] == [("a", "b")]
    assert (agreement(path).talk, agreement(path).other) == ("a", "b")
    assert [line.talk for line in lines(path) if line.counting == "yes"] == ["settled"]
    people = [(line.annotator, line.counted) for line in lines(path, "annotator")]
    assert people == [("Aiko", 10), ("Ben", 9), ("Manager", 1)]
