from dataclasses import replace

import pytest

import hubalign
from hubalign.model import Side
from hubalign.services import talks
from hubalign.services.editor import Editor
from hubalign.services.files.imports import DEMO_FILES
from hubalign.storage.project import Project
from tests.builders import numbered, project_with
from tests.formats.samples import eaf, saved


def test_importing_the_package_is_light_and_reading_needs_no_numeric_library(python):
    script = f"""import sys, hubalign
assert "hubalign.api" not in sys.modules
hubalign.read(*{[str(path) for path in DEMO_FILES]!r})
print(sys.modules.keys() & {{"numpy", "pandas", "PySide6"}})"""
    assert python("-c", script).stdout == "set()\n"


def test_rows_keep_omissions_and_additions():
    rows = hubalign.rows(replace(numbered([(2, 1), (1, 0), (0, 1)]), offset=0))
    assert rows.source.tolist() == ["第0文です。第1文です。", "第2文です。", ""]
    assert rows.loc[0, ["lag", "source_start", "source_end"]].tolist() == [2, 0, 7]
    assert rows.target_start.isna().tolist() == [False, True, False]


def test_a_talk_without_links_says_what_to_do(demo):
    for function in (hubalign.rows, hubalign.suggest, lambda talk: hubalign.count_effort(talk, talk)):
        with pytest.raises(hubalign.HubalignError, match="Align it first"):
            function(demo)


def test_a_method_that_could_not_be_used_is_a_warning(demo):
    untimed = replace(demo.source, sentences=[s._replace(start=None, end=None) for s in demo.source.sentences])
    with pytest.warns(UserWarning, match="times were not used"):
        hubalign.aligned(replace(demo, source=untimed), "timed")


def test_one_tier_may_be_named_without_a_list(tmp_path):
    path = saved(tmp_path, "a.eaf", eaf(one=[("One.", 0, 2)], two=[("Two.", 0, 2)], three=[("Three.", 0, 2)]))
    talk = hubalign.read(path, source_tiers="three", target_tiers=["one"])
    assert [talk.on(side).sentences[0].text for side in Side] == ["Three.", "One."]


def test_a_project_gives_a_talk_as_it_stands_and_as_it_started(tmp_path):
    project = hubalign.open_project(project_with(tmp_path / "p.hubalign", talk=numbered([(1, 1)] * 3)))
    with Project(project.path) as opened:
        Editor(opened, talks.listed(opened)[0].id).merge(range(2))
    assert hubalign.count_effort(project.talk("talk", corrected=False), project.talk("talk"))["minimum"] == 2
    assert project.talks().loc[0, ["status", "rows"]].tolist() == ["in progress", 2]
    assert project.glossary().empty
