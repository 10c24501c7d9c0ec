import os
import shutil
import sqlite3
import tempfile
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from benchmarks import kills
from hubalign.model import FileError
from hubalign.services import talks
from hubalign.services.editor import Editor
from hubalign.services.open_version import Outdated
from hubalign.storage import backups, database, migrations
from hubalign.storage.database import Unwritable
from hubalign.storage.project import Project
from tests.builders import numbered, project_with

posix = pytest.mark.skipif(os.name != "posix", reason="the fault is set up with POSIX calls")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "my 作業").mkdir()
    return project_with(tmp_path / "my 作業" / "p #1%.hubalign", talk=numbered([(1, 1)] * 200))


def editor_of(project):
    return Editor(project, talks.listed(project)[0].id)


def confirmed(path):
    with Project(path) as project:
        return [row for row, link in enumerate(editor_of(project).links) if link.confirmed]


def confirm(path, row):
    with Project(path) as project:
        editor_of(project).confirm(range(row, row + 1))


def altered(path, script):
    with closing(sqlite3.connect(path)) as db:
        db.executescript(script)


@contextmanager
def full_disk():
    import resource

    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


@contextmanager
def read_only(folder):
    """Permissions do not bind root, so the test acts as nobody."""
    user = os.geteuid()
    folder.chmod(0o555)
    os.seteuid(user or 65534)
    try:
        yield
    finally:
        os.seteuid(user)
        folder.chmod(0o755)


@contextmanager
def vanished(path):
    path.unlink()
    yield


@contextmanager
def replaced_by_a_sync_program(path):
    Path(shutil.copy(path, path.with_suffix(".new"))).replace(path)
    yield


def test_a_killed_process_loses_nothing_that_it_had_shown(tmp_path):
    counts = kills.kill_repeatedly(tmp_path, 9)
    assert [counts[f"kills during {kind}"] for kind in kills.WORK] == [3, 3, 3]


@posix
@pytest.mark.parametrize(
    ("fault", "cause"),
    [
        (lambda path: full_disk(), "full"),
        (lambda path: read_only(path.parent), "read-only"),
        (vanished, "moved"),
        (replaced_by_a_sync_program, "moved"),
    ],
)
def test_an_edit_that_cannot_be_stored_is_not_shown_and_the_work_can_be_saved_elsewhere(path, tmp_path, fault, cause):
    with tempfile.TemporaryDirectory() as folder, Project(here := Path(shutil.copy(path, folder))) as project:
        editor = editor_of(project)
        editor.confirm(range(1))
        with fault(here), pytest.raises(Unwritable, match=f"{cause}.*nothing was stored"):
            editor.confirm(range(1, 2))
        assert editor.confirmed == len(editor.entries) == 1 and not editor.links[1].confirmed
        project.copy_to(tmp_path / "elsewhere.hubalign")
    assert confirmed(tmp_path / "elsewhere.hubalign") == [0]


@posix
def test_editing_goes_on_once_the_disk_has_room(path):
    with Project(path) as project:
        editor = editor_of(project)
        with full_disk(), pytest.raises(Unwritable):
            editor.confirm(range(1))
        editor.confirm(range(1, 2))
    assert confirmed(path) == [1]


@posix
@pytest.mark.parametrize("name", ["old.tmx", "old.hubalign"])
def test_a_full_disk_leaves_no_half_of_an_export_or_a_copy(path, run, name):
    (output := path.with_name(name)).write_text("The last one.")
    with full_disk():
        if output.suffix == ".tmx":
            assert run("export", path, "-o", output)[0] == 1
        else:
            with pytest.raises(Unwritable, match=name):
                backups.save_copy(path, output)
    assert output.read_text() == "The last one." and set(path.parent.iterdir()) == {path, output}


def test_a_second_window_cannot_overwrite_the_first(path):
    with Project(path) as one, Project(path) as two:
        first, second = editor_of(one), editor_of(two)
        first.confirm(range(1))
        with pytest.raises(Outdated):
            second.confirm(range(1, 2))
        assert second.confirmed == 0 and len(two.read("SELECT * FROM log")) == 1
        editor_of(two).confirm(range(2, 3))
    assert confirmed(path) == [0, 2]


def test_a_writer_that_waits_in_vain_is_told_why(path, monkeypatch):
    monkeypatch.setattr(database, "_PATIENCE", 0.01)
    with Project(path) as one, one.transaction(), pytest.raises(FileError, match="another program is using"):
        confirm(path, 0)
    confirm(path, 0)


def test_opening_a_project_again_keeps_the_lock_that_this_process_holds(path, python):
    script = "import sqlite3, sys; sqlite3.connect(sys.argv[1], timeout=0).execute('BEGIN IMMEDIATE')"
    with Project(path) as one, one.transaction():
        Project(path).close()
        assert "locked" in python("-c", script, path).stderr


def crash_in_mid_write(path, python):
    script = """import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1])
db.execute("PRAGMA cache_size = 1")
db.execute("UPDATE bitexts SET json = json || randomblob(300000)")
os._exit(1)"""
    before = path.read_bytes()
    python("-c", script, path)
    assert Path(f"{path}-journal").exists() and path.read_bytes() != before


def test_a_crash_leaves_no_lock_and_the_project_is_one_file_again(path, python):
    crash_in_mid_write(path, python)
    confirm(path, 0)
    assert confirmed(path) == [0] and list(path.parent.iterdir()) == [path]


def test_the_journal_of_a_crashed_project_does_not_damage_one_that_takes_its_name(path, python, tmp_path):
    other = project_with(tmp_path / "other.hubalign", another=numbered([(2, 1)]))
    crash_in_mid_write(path, python)
    backups.save_copy(other, path)
    with Project(path) as project:
        project.verify()
        assert [link.shape for link in editor_of(project).links] == [(2, 1)]


def _overwrite(path, at, length):
    with path.open("r+b") as file:
        file.seek(at)
        file.write(b"\xa5" * length)


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda path: os.truncate(path, path.stat().st_size // 2), "damaged"),
        (lambda path: os.truncate(path, 0), "empty"),
        (lambda path: _overwrite(path, 0, 50), "damaged"),
        (lambda path: _overwrite(path, 4096, 40_000), "damaged"),
        (lambda path: altered(path, "UPDATE bitexts SET json = substr(json, 1, 900)"), "damaged"),
        (lambda path: altered(path, "UPDATE versions SET head = 'gone'"), "damaged"),
        (lambda path: altered(path, "DROP TABLE decisions"), "damaged"),
        (lambda path: altered(path, "INSERT INTO decisions VALUES (1, 'status', '[', 1, '[]', '', '')"), "damaged"),
        (lambda path: altered(path, f"PRAGMA user_version = {migrations.FORMAT_VERSION + 1}"), "newer"),
        (
            lambda path: altered(path, "CREATE TRIGGER t AFTER INSERT ON log BEGIN DELETE FROM versions; END"),
            "triggers",
        ),
    ],
)
def test_a_damaged_newer_or_tampered_project_is_named_and_left_untouched(path, run, tmp_path, harm, cause):
    harm(path)
    before = path.read_bytes()
    status, _, error = run("export", path, "-o", tmp_path / "out.json")
    assert status == 1 and str(path) in error and cause in error.replace(str(path), "")
    assert path.read_bytes() == before and list(path.parent.iterdir()) == [path]


def test_nothing_is_imported_into_a_damaged_project(path, run, tmp_path):
    assert run("export", path, "-o", tmp_path / "another.json")[0] == 0
    _overwrite(path, path.stat().st_size - 3 * 4096, 4096)  # a page that an import does not read
    before = path.read_bytes()
    status, _, error = run("import", path, tmp_path / "another.json")
    assert status == 1 and "is damaged" in error and path.read_bytes() == before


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
    _overwrite(path, path.stat().st_size - 3 * 4096, 4096)
    os.utime(path, (1e9, 1e9))
    with pytest.raises(FileError, match="is damaged"):
        backups.back_up(path, tmp_path)
    assert backups.listed(path, tmp_path) == kept
