import shutil

import pytest

from hubalign.model import WordPair
from hubalign.services import talk_changes, talks
from hubalign.services.editor import Editor
from hubalign.services.lexicon import word_pairs
from hubalign.services.lexicon.word_pairs import Verdict
from hubalign.services.recovery import WorkKeeper
from hubalign.storage import backups
from hubalign.storage.project import Project
from tests.builders import listed, numbered, opened, project_with, rendition
from tests.overwriting import EACH_WAY, in_place, locked

PAIR = WordPair.of("ja", "文", "en", "sentence")


@pytest.fixture
def path(tmp_path):
    return project_with(tmp_path / "p.hubalign", a=rendition("A"), b=rendition("B"))


@pytest.fixture
def older(path):
    return shutil.copy2(path, path.with_stem("older"))


@pytest.fixture
def working(path, older):
    """An editor that has confirmed two rows of the talk `a`, and the keeper that has seen it."""
    with Project(path) as project:
        keeper = WorkKeeper(project)
        assert not keeper.is_lost()
        editor = Editor(project, talks.named(project, ["a"])[0].id, "Ann")
        editor.confirm(range(2))
        keeper.remember()
        yield editor, keeper
        keeper.close()


def confirmed(path):
    return {name: talk.confirmed for name, talk in listed(path).items()}


def test_other_writers_and_their_locks_are_no_loss(path, working):
    _, keeper = working
    with opened(path, "b", "Ben") as other:
        other.confirm(range(1))
    with locked(path):
        assert not keeper.is_lost() and not keeper.is_lost(closing=True)
    assert not keeper.is_lost()


@EACH_WAY
def test_work_and_decisions_come_back_into_an_older_copy(path, older, working, put_over, tmp_path):
    editor, keeper = working
    word_pairs.decide(editor.project, {PAIR: Verdict.ACCEPTED}, "Ann")
    keeper.remember()
    with opened(older, "b", "Ben") as other:
        other.confirm(range(3))
    put_over(older, path)
    assert keeper.is_lost()
    assert keeper.recover(tmp_path).merged.updated == ["a"]
    assert confirmed(path) == {"a": 2, "b": 3}
    with Project(path) as project:
        assert word_pairs.verdicts(project) == {PAIR: Verdict.ACCEPTED}


@EACH_WAY
def test_two_lines_of_work_in_one_talk_become_two_versions(path, older, working, put_over, tmp_path):
    with opened(older, "a", "Ben") as other:
        other.confirm(range(3, 6))
    put_over(older, path)
    assert working[1].is_lost()
    working[1].recover(tmp_path)
    assert confirmed(path) == {"a": 3, "a (Ann)": 2, "b": 0}


def test_the_very_file_that_was_opened_is_noticed_when_it_comes_back(path, older, working):
    in_place(older, path)
    assert working[1].is_lost()


def test_what_a_worker_has_stored_is_kept_too(path, older, working, tmp_path):
    _, keeper = working
    with opened(path, "b", "Ann") as worker:
        worker.confirm(range(1))
    project_with(path, c=numbered([(1, 1)]))
    keeper.remember(every_talk=True)
    in_place(older, path)
    keeper.recover(tmp_path)
    assert confirmed(path) == {"a": 2, "b": 1, "c": 0}


def test_a_renamed_talk_keeps_its_new_name(path, older, working, tmp_path):
    editor, keeper = working
    talk_changes.rename(editor.project, editor.version, "z")
    keeper.remember(every_talk=True)
    in_place(older, path)
    keeper.recover(tmp_path)
    assert confirmed(path) == {"b": 0, "z": 2}


def test_work_from_before_the_project_was_opened_comes_from_its_backup(path, older, tmp_path):
    with opened(path, "b", "Ann") as yesterday:
        yesterday.confirm(range(4))
    backups.back_up(path, tmp_path)
    with Project(path) as project:
        keeper = WorkKeeper(project)
        in_place(older, path)
        assert keeper.is_lost()
        keeper.recover(tmp_path)
        keeper.close()
    assert confirmed(path) == {"a": 0, "b": 4}


@EACH_WAY
def test_another_project_is_left_alone_and_the_work_is_saved_beside_it(path, working, put_over, tmp_path):
    put_over(project_with(tmp_path / "other.hubalign", z=numbered([(1, 1)])), path)
    assert working[1].is_lost()
    recovered = working[1].recover(tmp_path)
    assert recovered.merged is None and confirmed(recovered.path)["a"] == 2 and confirmed(path) == {"z": 0}


def test_a_half_written_file_counts_as_a_loss_only_on_closing(path, older, working, tmp_path):
    path.write_bytes(older.read_bytes()[:5000])
    assert not working[1].is_lost() and working[1].is_lost(closing=True)
    assert confirmed(working[1].recover(tmp_path).path) == {"a": 2}


@EACH_WAY
def test_a_swap_and_a_removal_come_back_too(path, older, working, put_over, tmp_path):
    editor, keeper = working
    talk_changes.remove(editor.project, editor.version)
    talk_changes.swap_sides(editor.project, listed(path)["b"].id)
    keeper.remember(every_talk=True)
    put_over(older, path)
    keeper.recover(tmp_path)
    assert [(name, talk.swapped) for name, talk in listed(path).items()] == [("b", True)]
    with Project(path) as project:
        assert [(talk.name, talk.confirmed) for talk in talks.listed(project, removed=True)] == [("a", 2)]


def test_work_survives_the_older_copy_coming_back_again_at_once(path, older, working, tmp_path):
    _, keeper = working
    again = shutil.copy2(older, path.with_stem("again"))
    in_place(older, path)
    keeper.recover(tmp_path)
    with Project(path) as project:
        keeper = WorkKeeper(project)
        in_place(again, path)
        assert keeper.is_lost()
        keeper.recover(tmp_path)
    assert confirmed(path) == {"a": 2, "b": 0}
