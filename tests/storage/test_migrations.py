"""Projects of format 1. Release 0.1.0 wrote them, and what it read from them is in the JSON files beside them."""

import base64
import json
import os
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

import hubalign
from hubalign.model import FileError, Recording, Side
from hubalign.services import labels, talks, teams
from hubalign.services.editor import Editor
from hubalign.storage import activity, backups, lexicon, migrations, settings
from hubalign.storage.database import Unwritable
from hubalign.storage.project import Project
from tests import recount
from tests.builders import listed, opened

FIXTURES = Path(__file__).with_name("format-1")


@pytest.fixture
def folder(tmp_path):
    return Path(shutil.copytree(FIXTURES, tmp_path / "old"))


def format_of(path):
    with closing(sqlite3.connect(path)) as db:
        return db.execute("PRAGMA user_version").fetchone()[0]


def state(bitext):
    sides = [
        [[s.text, s.start, s.end, s.origin and list(s.origin), sorted(s.labels), s.note] for s in side.sentences]
        for side in (bitext.source, bitext.target)
    ]
    return [*sides, [[*link.shape, link.confirmed, link.confidence] for link in bitext.links]]


def check(path, which):
    expected = json.loads(path.with_name("expected.json").read_bytes())[which]
    project = hubalign.open_project(path)
    effort = project.report()["effort"].query("scope == 'talk'").set_index("talk")
    assert project.talks().name.tolist() == list(expected)
    for talk in project.talks().itertuples():
        with opened(path, talk.name) as editor:
            assert expected[talk.name] == {
                "status": talk.status,
                "assignee": talk.assignee,
                "state": state(editor.bitext),
                "entries": [entry.id for entry in editor.entries],
                "standing": [entry.id for entry in editor.standing],
                "redo": editor.to_redo and editor.to_redo.id,
                "counts": {name: effort.loc[talk.name, name] for name in expected[talk.name]["counts"]},
            }
            for side in Side:
                ids = [sentence.id for sentence in editor.bitext.on(side).sentences]
                assert all(ids) and len(set(ids)) == len(ids)
    recount.check(path)


def test_talks_rows_log_and_counts_are_as_they_were_though_renditions_edited_the_source_differently(folder):
    check(folder / "office.hubalign", "office")
    listed = hubalign.open_project(folder / "office.hubalign").talks()
    assert listed.speech.nunique() == 1 and format_of(folder / "office.hubalign") == migrations.FORMAT_VERSION


def test_everything_beside_the_rows_is_there(folder):
    with opened(folder / "office.hubalign", "first") as first, opened(folder / "office.hubalign", "second") as second:
        project = first.project
        assert first.bitext.source.recording == Recording("/sound/first.wav", 0, 2.0)
        assert first.bitext.target.recording == Recording("/sound/first.wav", 1, 2.0)
        assert (second.bitext.source.recording, second.bitext.target.recording) == (
            Recording("/sound/second.wav", 0),
            None,
        )
        assert (first.bitext.offset, first.bitext.metadata.talk) == (1.5, {"interpreter": "IA01"})
        assert [(each.version, each.seconds) for each in activity.stretches(project)] == [(first.version, 12.5)]
        assert [lexicon.sentences(project, text.id) for text in lexicon.texts(project)] == [("One line.", "Another.")]
        assert "literal" in labels.offered(project, first.bitext)
        assert settings.read(project).last_version == first.version
        times = [(each.start_estimated, each.end_estimated) for each in first.start.source.sentences[:3]]
        assert times == [(False, True), (True, False), (False, False)]


def test_every_kind_of_edit_is_there_and_can_be_undone(folder):
    project = hubalign.open_project(folder / "bees.hubalign")
    assert state(project.talk("bees")) == state(hubalign.read(folder / "bees.json"))
    assert project.talks().name.tolist() == ["bees", "bees (Ben)"] and project.glossary().second.tolist() == ["hive"]
    with opened(folder / "bees.hubalign", "bees") as editor:
        assert len(editor.standing) > 15
        while editor.to_undo:
            editor.undo()
        assert state(editor.bitext) == state(editor.start)


@pytest.mark.parametrize("opened_by_its_annotator", [False, True])
def test_an_old_hand_out_merges_into_the_migrated_project_and_is_only_read(folder, opened_by_its_annotator):
    office, hand_out = folder / "office.hubalign", folder / "hand-out.hubalign"
    Project(office).close()
    if opened_by_its_annotator:
        Project(hand_out).close()
    sent = hand_out.read_bytes()
    assert teams.merge(office, [hand_out])[:5] == ([], ["second", "third"], [], 0, [])
    check(office, "merged")
    assert hand_out.read_bytes() == sent and teams.merge(office, [hand_out])[:5] == ([], [], [], 0, [])


def test_a_backup_in_the_old_format_is_made_first_and_never_rotated_out(folder):
    path = folder / "office.hubalign"
    Project(path).close()
    for second in range(6):
        os.utime(path, (second, second))
        backups.back_up(path, backups.data_folder())
    *newer, oldest = backups.listed(path, backups.data_folder())
    assert len(newer) == 4 and format_of(oldest) == 1
    check(backups.save_copy(oldest, folder / "restored.hubalign"), "office")
    assert format_of(oldest) == 1


def test_without_a_backup_it_is_only_read(folder, monkeypatch):
    monkeypatch.setenv("HUBALIGN_DATA", str(folder / "expected.json"))  # no folder can be made there
    check_before = (folder / "office.hubalign").read_bytes()
    with Project(folder / "office.hubalign") as project, pytest.raises(Unwritable):
        Editor(project, talks.named(project, ["third"])[0].id).confirm(range(1))
    assert (folder / "office.hubalign").read_bytes() == check_before


def test_a_kill_in_mid_migration_leaves_the_old_project_whole(folder, python):
    script = """import os, sys
from hubalign.storage.migrations import to_format_2
from hubalign.storage.project import Project
def die(db, versions):
    db.execute("PRAGMA cache_size = 1")
    db.execute("UPDATE bitexts SET json = json || randomblob(100000)")
    os._exit(9)
to_format_2._settings = die
Project(sys.argv[1])"""
    path = folder / "office.hubalign"
    assert python("-c", script, path).returncode == 9
    assert Path(f"{path}-journal").exists() and path.read_bytes() != (FIXTURES / path.name).read_bytes()
    check(path, "office")


@pytest.mark.parametrize(
    "damage", ["UPDATE talks SET head = 'gone'", "UPDATE bitexts SET json = '[]'", "DROP TABLE texts"]
)
def test_a_damaged_old_project_is_named_and_left_as_it_is(folder, damage):
    path = folder / "office.hubalign"
    with closing(sqlite3.connect(path)) as db:
        db.executescript(damage)
    before = path.read_bytes()
    with pytest.raises(FileError, match="damaged"):
        Project(path)
    assert path.read_bytes() == before


def test_a_migrated_project_has_the_tables_of_a_new_one(folder):
    query = "SELECT type, name, sql FROM sqlite_master ORDER BY 1, 2"
    with Project(folder / "bees.hubalign") as old, Project(folder / "new.hubalign", create=True) as new:
        assert old.read(query) == new.read(query)


def test_trained_weights_and_the_names_of_source_files_are_kept(folder):
    with closing(sqlite3.connect(folder / "office.hubalign")) as db, db:
        stored = {"weights": base64.b64encode(b"\0weights").decode(), "source files": ["/talks/first.eaf"]}
        db.executemany("INSERT INTO settings VALUES (?, ?)", [(name, json.dumps(x)) for name, x in stored.items()])
    with Project(folder / "office.hubalign") as project:
        assert (settings.weights(project), settings.source_files(project)) == (b"\0weights", [Path("/talks/first.eaf")])


def test_checked_does_not_pass_to_the_work_in_an_old_hand_out(folder):
    for name in ("office.hubalign", "hand-out.hubalign"):
        with closing(sqlite3.connect(folder / name)) as db, db:
            db.execute(
                "INSERT INTO decisions SELECT 'before handing out', 'status', json_array(id), '\"checked\"', '[]', "
                "'Chie', '2026-04-01T12:00:00.000+00:00' FROM talks WHERE name = 'second'"
            )
    assert listed(folder / "office.hubalign")["second"].status == "checked"
    teams.merge(folder / "office.hubalign", [folder / "hand-out.hubalign"])
    assert listed(folder / "office.hubalign")["second"].status != "checked"


def test_a_talk_whose_sentences_have_origins_but_no_units_opens(folder):
    with closing(sqlite3.connect(folder / "office.hubalign")) as db, db:
        db.execute(
            "UPDATE bitexts SET json = json_set(json_remove(json, '$.source_units'), '$.source[0].origin', "
            "json('[40, 0, 41, 3]')) WHERE id = (SELECT bitext FROM talks WHERE name = 'done')"
        )
    assert hubalign.open_project(folder / "office.hubalign").talk("done").source.sentences[0].text == "第0文です。"
