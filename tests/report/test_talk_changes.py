"""A talk's counts when its transcript is replaced, its sides are swapped, or a correction reaches it."""

from dataclasses import replace
from pathlib import Path

import pytest

from hubalign.model import Sentence, Side
from hubalign.model.edits.row_edits import Direction
from hubalign.report import read_log, read_tables
from hubalign.services import talk_changes
from tests.builders import opened, project_with, rendition, retype
from tests.report.tables import finish, lines

ROW_COUNTS = (
    "performed",
    "pending",
    "greedy",
    "minimum",
    "naive",
    "counted",
    "sentences",
    "f1",
    "basis",
    "edits_per_100",
)


@pytest.fixture
def path(tmp_path, clock):
    """Two talks of one speech. Each has a merge in its three confirmed rows, and one pending below them."""
    path = project_with(tmp_path / "p.hubalign", a=rendition("A"), b=rendition("B"))
    for name, annotator in (("a", "Aiko"), ("b", "Ben")):
        with opened(path, name, annotator) as editor:
            editor.merge(range(4, 6))
            editor.merge(range(2))
            editor.confirm(range(3))
    return path


def row_counts(path):
    return [[getattr(line, name) for name in ROW_COUNTS] for line in lines(path)]


def people(path, *columns):
    return [(line.annotator, *(getattr(line, name) for name in columns)) for line in lines(path, "annotator")]


@pytest.mark.parametrize("side", list(Side))
def test_a_replaced_transcript_keeps_the_counts_and_is_one_persons_work(path, side):
    before, old = row_counts(path), rendition("A").on(side)
    assert before[0][:4] == [4, 2, 2, 2]
    retimed = [each.with_times(each.start + 1, each.end + 1) for each in old.sentences]
    retimed[-1] = retimed[-1].with_text("Well, " + retimed[-1].text)
    with opened(path, "a", "Manager") as editor:
        talk_changes.take_transcript(editor, side, replace(old, sentences=retimed), [Path("corrected.srt")])
    assert row_counts(path) == before
    assert [line.replaced for line in lines(path)] == [1, 0]
    assert people(path, "counted", "commands") == [("Aiko", 3, 3), ("Ben", 3, 3), ("Manager", 0, 1)]


def test_a_sentence_that_only_the_corrected_file_has_is_not_held_against_the_aligner(path):
    old = rendition("A").target
    longer = replace(old, sentences=[*old.sentences, Sentence("Thank you.", 30, 31)])
    with opened(path, "a", "Aiko") as editor:
        talk_changes.take_transcript(editor, Side.TARGET, longer, [Path("corrected.srt")])
        finish(editor)
    line = lines(path)[0]
    assert (line.performed, line.minimum, line.basis) == (4, 4, "whole talk")


def test_swapping_the_sides_keeps_the_effort_and_turns_omissions_into_additions(path):
    with opened(path, "a", "Aiko") as editor:
        editor.move(Side.SOURCE, 1, Direction.DOWN, new_row=True)
        editor.confirm(range(2))
        editor.set_offset(0)
    before, (line, _) = row_counts(path), lines(path, "talk", "interpreting")
    assert (line.language, line.omissions, line.additions, line.start_median) == ("en", 1, 0, 2)
    with opened(path, "a") as editor:
        talk_changes.swap_sides(editor.project, editor.version)
    line, _ = lines(path, "talk", "interpreting")
    assert (line.language, line.omissions, line.additions, line.start_median) == ("ja", 0, 1, -2)
    assert row_counts(path) == before


def test_a_correction_is_work_only_where_it_was_made(path, clock):
    before = row_counts(path)
    with opened(path, "a", "Aiko") as editor:
        clock.wait(60)
        retype(editor, Side.SOURCE, 2, "これは第2文です。")
        editor.ask = lambda _: True
        editor.cut(Side.SOURCE, 3, 4)
        editor.undo()
    a, b = lines(path)
    assert (a.edited, a.undone_commands, a.commands, a.active_minutes) == (1, 1, 6, 1)
    assert (b.edited, b.undone_commands, b.commands, b.active_minutes, b.annotator) == (0, 0, 3, 0, "Ben")
    assert row_counts(path)[1] == before[1] and lines(path, "project")[0].edited == 1
    log = read_log(path)
    assert log[log.shared][["talk", "kind"]].to_numpy().tolist() == [
        ["b", "correction from another talk"],
        ["b", "correction from another talk"],
        ["b", "undo"],
    ]


def test_a_cut_from_another_talk_leaves_rows_with_whoever_confirmed_them(path):
    with opened(path, "a", "Aiko") as editor:
        editor.ask = lambda _: True
        editor.cut(Side.SOURCE, 2, 4)
    _, b = lines(path)
    assert (b.cut, b.counted, b.sentences, b.minimum, b.pending, b.basis) == (0, 3, 9, 2, 2, "confirmed stretches")
    assert read_tables(path)["days"].set_index("annotator").counted["Ben"] == 3


def test_a_removed_talk_is_in_no_count(path):
    with opened(path, "b") as editor:
        talk_changes.remove(editor.project, editor.version)
    assert people(path, "performed") == [("Aiko", 4)] and lines(path, "project")[0].rows == 4
