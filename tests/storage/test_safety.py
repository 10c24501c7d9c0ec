import os
import shutil
import sqlite3
import subprocess
import sys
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
from hubalign.storage.database import Busy, Unwritable
from hubalign.storage.project import Project
from tests.builders import numbered, project_with
from tests.storage.faults import overwrite, posix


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


@pytest.mark.parametrize(
    ("harm", "cause"),
    [
        (lambda path: os.truncate(path, path.stat().st_size // 2), "damaged"),
        (lambda path: os.truncate(path, 0), "empty"),
        (lambda path: overwrite(path, 0, 50), "damaged"),
        (lambda path: overwrite(path, 4096, 40_000), "damaged"),
        (lambda path: altered(path, "UPDATE bitexts SET json = substr(json, 1, 900)"), "damaged"),
        (lambda path: altered(path, "UPDATE versions SET head = 'gone'"), "damaged"),
        (lambda path: altered(path, "UPDATE versions SET rows = 'many'"), "damaged"),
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
    overwrite(path, path.stat().st_size - 3 * 4096, 4096)  # a page that an import does not read
    before = path.read_bytes()
    status, _, error = run("import", path, tmp_path / "another.json")
    assert status == 1 and "is damaged" in error and path.read_bytes() == before


def test_a_fault_in_the_program_does_not_call_a_healthy_project_damaged(path):
    with Project(path) as project:
        for fault, raised in ((lambda: {}["key"], KeyError), (lambda: project.read("SELECT nothing"), sqlite3.Error)):
            with pytest.raises(raised), project.transaction():
                editor_of(project).confirm(range(1))
                fault()
    assert confirmed(path) == []


def test_commits_are_flushed_through_the_drives_cache(path):
    with Project(path) as project:
        assert project.read("PRAGMA fullfsync") == [(1,)]


def test_storing_the_cursor_does_not_wait_for_another_writer(path, monkeypatch):
    monkeypatch.setattr(database, "_PATIENCE", 3600)
    with Project(path) as one, Project(path) as two:
        editor = editor_of(two)
        with one.transaction(), pytest.raises(Busy):
            editor.save_cursor()
        assert two.read("PRAGMA busy_timeout") == [(3_600_000,)]


def test_a_hand_out_that_is_cut_short_leaves_its_text_nowhere(path, tmp_path, python, monkeypatch):
    script = """import os, sys
from pathlib import Path
from hubalign.services import teams
path = Path(sys.argv[1])
teams.hand_out(path, sys.argv[2:] * 2, path.with_stem("out"), "Ben", "", lambda _, share: share and os._exit(9))"""
    monkeypatch.setenv("TMPDIR", str(tmp_path))
    with Project(path) as project:
        assert python("-c", script, path, editor_of(project).version).returncode == 9
    holding = [each for each in tmp_path.rglob("*") if each.is_file() and b"This is sentence" in each.read_bytes()]
    assert holding == [path]


@posix
def test_no_output_replaces_a_protected_file_or_a_project_under_another_name(path, run):
    (protected := path.with_name("protected.json")).write_text("Mine.")
    protected.chmod(0o444)
    other = project_with(path.with_stem("other"), talk=numbered([(1, 1)]))
    (linked := path.with_name("linked.json")).symlink_to(other)
    renamed = Path(shutil.copy(other, path.with_name("renamed.json")))
    for output, cause in ((protected, "write-protected"), (linked, "project"), (renamed, "is a project")):
        before = output.read_bytes()
        status, _, said = run("export", path, "-o", output)
        assert status == 1 and cause in said and output.read_bytes() == before


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="there is no device that is always full")
def test_a_full_disk_on_standard_output_gives_a_message(path):
    with Path("/dev/full").open("w") as full:
        command = [sys.executable, "-m", "hubalign", "talks", path]
        ended = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, encoding="utf-8")
    assert (ended.returncode, ended.stderr.count("\n")) == (1, 1) and "the disk is full" in ended.stderr
