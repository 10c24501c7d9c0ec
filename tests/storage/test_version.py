"""A project of format version 1, with every kind of edit in its log. It is never made again."""

import shutil
from pathlib import Path

import pytest

import hubalign
from hubalign.services import talks
from hubalign.services.editor import Editor
from hubalign.storage.project import FORMAT_VERSION, Project

FIXTURE = Path(__file__).with_name("version-1.hubalign")


@pytest.fixture
def old(tmp_path):
    return Path(shutil.copy(FIXTURE, tmp_path))


def test_it_opens_with_all_that_it_held_and_reading_does_not_change_it(old):
    project = hubalign.open_project(old)
    assert project.talk("bees") == hubalign.read(FIXTURE.with_suffix(".json"))
    assert project.talks().name.tolist() == ["bees", "bees (Ben)"]
    assert project.glossary().second.tolist() == ["hive"]
    assert set(project.log().annotator) == {"Aiko"} and not project.report()["effort"].empty
    assert old.read_bytes() == FIXTURE.read_bytes()


def test_its_edits_can_be_undone(old):
    with Project(old) as project:
        editor = Editor(project, talks.listed(project)[0].id)
        assert len(editor.standing) > 15
        while editor.to_undo:
            editor.undo()
        assert (list(editor.links), editor.bitext.source) == (editor.start.links, editor.start.source)


def test_the_tables_change_only_with_the_format_version(old, tmp_path):
    query = "SELECT t.name, c.* FROM sqlite_master t, pragma_table_info(t.name) c ORDER BY 1, 2"
    with Project(old) as first, Project(tmp_path / "new.hubalign", create=True) as new:
        assert FORMAT_VERSION > 1 or new.read(query) == first.read(query)
