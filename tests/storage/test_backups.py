"""Backups: when they are made, which are kept, and who can read them."""

import os
import shutil

import pytest

import hubalign
from hubalign.model import FileError
from hubalign.storage import backups, lexicon
from hubalign.storage.project import Project
from tests.builders import handed, listed, numbered, opened, project_with
from tests.storage.faults import overwrite, posix


@pytest.fixture
def path(tmp_path):
    return project_with(tmp_path / "p.hubalign", talk=numbered([(1, 1)] * 200))


def confirm(path, row):
    with opened(path, "talk") as editor:
        editor.confirm(range(row, row + 1))


def confirmed(path):
    return [row for row, link in enumerate(hubalign.open_project(path).talk("talk").links) if link.confirmed]


def test_a_backup_is_made_only_after_a_change_and_restores_that_state(path, tmp_path):
    confirm(path, 0)
    backups.back_up(path, tmp_path)
    (first,) = backups.listed(path, tmp_path)
    first = first.rename(first.with_stem("2001-01-01 00.00.00"))
    backups.back_up(path, tmp_path)
    assert backups.listed(path, tmp_path) == [first]
    confirm(path, 1)
    os.utime(path, (1e9, 1e9))  # as on a server whose clock is behind
    backups.back_up(path, tmp_path)
    restored = (backups.save_copy(each, tmp_path / "r.hubalign") for each in backups.listed(path, tmp_path))
    assert [confirmed(each) for each in restored] == [[0, 1], [0]]


def test_backups_keep_the_latest_and_one_a_day_and_a_damaged_project_pushes_none_out(path, tmp_path):
    (folder := backups.folder_for(path, tmp_path)).mkdir(parents=True)
    for name in (f"2001-01-0{day} 0{hour}.00.00" for day in range(1, 10) for hour in (1, 2)):
        os.utime(shutil.copy(path, folder / f"{name}.hubalign"), (0, 0))
    backups.back_up(path, tmp_path)
    kept = backups.listed(path, tmp_path)
    assert [each.name[9:13] for each in kept[1:]] == ["9 02", "9 01", "8 02", "7 02", "6 02", "5 02", "4 02"]
    overwrite(path, path.stat().st_size - 3 * 4096, 4096)
    os.utime(path, (1e9, 1e9))
    with pytest.raises(FileError, match="is damaged"):
        backups.back_up(path, tmp_path)
    assert backups.listed(path, tmp_path) == kept


def test_a_command_that_changes_a_project_leaves_a_backup_from_before_and_after(path, run):
    run("talks", path)
    assert backups.listed(path, backups.data_folder()) == []
    run("rename", path, "talk", "bees")
    hubalign.open_project(path).rename("bees", "wasps")
    assert [list(listed(each)) for each in backups.listed(path, backups.data_folder())] == [
        ["wasps"],
        ["bees"],
        ["talk"],
    ]


def test_a_renamed_project_keeps_its_backups_and_a_copy_does_not_take_them(path, tmp_path):
    backups.back_up(path, tmp_path)
    made = backups.listed(path, tmp_path)
    assert backups.listed(backups.save_copy(path, path.with_stem("copy")), tmp_path) == []
    assert backups.listed(path.rename(path.with_stem("renamed")), tmp_path) == made != []


@posix
def test_nobody_else_can_read_a_backup_or_a_hand_out_of_a_private_project(path, tmp_path):
    path.chmod(0o600)
    backups.back_up(path, tmp_path)
    (backup,) = backups.listed(path, tmp_path)
    copies = backup, backup.parent, handed(path, "Ben", "talk"), backups.save_copy(path, path.with_stem("copy"))
    assert [each.stat().st_mode & 0o077 for each in copies] == [0] * 4


def test_a_large_project_is_not_copied_again_by_each_of_many_calls(path):
    with Project(path) as project:
        lexicon.add_texts(project, [lexicon.ExtraText("long.txt", "en", ["bee " * 5_000_000])])
    for number in range(3):
        hubalign.open_project(path).set_fields("talk", {"take": number})
    assert len(backups.listed(path, backups.data_folder())) == 1
