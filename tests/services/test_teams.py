import json
import shutil
import sqlite3
from contextlib import closing
from random import Random

import pytest

from hubalign.effort import positions
from hubalign.formats import ExportOptions
from hubalign.model import FileError, HubalignError, Side, WordPair
from hubalign.model.origins import without_spaces
from hubalign.report import read_tables
from hubalign.services import talks, teams
from hubalign.services.editor import Editor
from hubalign.services.files import exports
from hubalign.services.lexicon import word_pairs
from hubalign.services.lexicon.word_pairs import Verdict
from hubalign.storage import activity, lexicon
from hubalign.storage.activity import ActivityKind
from hubalign.storage.decisions import Topic
from hubalign.storage.project import Project
from tests import editing, recount
from tests.builders import bitext, handed, listed, numbered, opened, project_with
from tests.strategies import shapes

BEE = WordPair("ja", "蜂", "en", "bee")


@pytest.fixture
def office(tmp_path):
    return project_with(tmp_path / "office.hubalign", one=numbered([(1, 1)] * 6), two=numbered([(1, 1)] * 4))


def differences(ours, theirs):
    return positions.compare(ours, theirs).differences


def unsettled(ours, theirs):
    return teams.unsettled(ours, differences(ours.bitext, theirs))


def dump(path):
    with closing(sqlite3.connect(path)) as db:
        return list(db.iterdump())


def correct(path, annotator, merged):
    with opened(path, "one", annotator) as editor:
        editor.merge(merged)
        editor.confirm(range(len(editor.links)))


def decide(path, annotator, verdict):
    with Project(path) as project:
        word_pairs.decide(project, {BEE: verdict}, annotator)


def test_a_handed_out_file_holds_only_its_talks_and_the_lexicon(office):
    decide(office, "Manager", Verdict.ACCEPTED)
    path = handed(office, "Aiko", "one")
    assert [(talk.name, talk.assignee) for talk in listed(path).values()] == [("one", "Aiko")]
    assert [talk.assignee for talk in listed(office).values()] == ["Aiko", ""]
    with Project(path) as project:
        assert word_pairs.glossary(project) == [BEE]
        assert project.read("SELECT count(*) FROM bitexts") == [(1,)]


def test_handing_out_never_overwrites_and_then_assigns_nothing(office):
    office.with_stem("Aiko").write_text("work")
    with pytest.raises(FileError, match="exists already"):
        handed(office, "Aiko", "one")
    with pytest.raises(FileError, match="no such"):
        teams.hand_out(office, [listed(office)["one"].id], office.parent / "gone" / "a.hubalign", "Aiko", "")
    assert listed(office)["one"].assignee == ""


def test_work_comes_back_with_its_log_status_listening_and_lexicon(office):
    path = handed(office, "Aiko", "one", "two")
    correct(path, "Aiko", range(2))
    decide(path, "Aiko", Verdict.ACCEPTED)
    with opened(path, "one", "Aiko") as editor:
        activity.record(editor.project, editor.version, "Aiko", ActivityKind.LISTENING, 30)
        teams.decide(editor.project, [editor.version], {Topic.STATUS: "checked"}, "Aiko")
    sent = path.read_bytes()
    assert teams.merge(office, [path])[:5] == ([], ["one"], [], 0, [])
    assert path.read_bytes() == sent
    assert recount.check(office) == recount.check(path)
    assert listed(office)["one"].status == "checked"
    line = read_tables(office)["effort"].query("scope == 'annotator'").iloc[0]
    assert (line.annotator, line.added) == ("Aiko", 2)
    assert 0 < line.listening_minutes <= 0.5
    with Project(office) as project:
        assert word_pairs.glossary(project) == [BEE]


@pytest.mark.parametrize("order", [1, -1])
def test_two_peoples_versions_are_both_kept_and_merging_again_changes_nothing(office, order):
    files = {name: handed(office, name, "one") for name in ("Aiko", "Ben")}
    correct(files["Aiko"], "Aiko", range(2))
    correct(files["Ben"], "Ben", range(3, 5))
    first, second = list(files)[::order]
    assert teams.merge(office, [files[first], files[second]])[:5] == ([], ["one"], [f"one ({second})"], 0, [])
    assert [talk.assignee for talk in listed(office).values()] == [first, second, ""]
    before = dump(office)
    assert teams.merge(office, list(files.values()))[:5] == ([], [], [], 0, [])
    assert dump(office) == before
    agreement = read_tables(office)["agreement"].iloc[0]
    assert (agreement.link_f1, agreement.moves, agreement.differences) == (0.4, 4, 2)


def test_later_work_joins_its_own_version_and_an_older_file_undoes_nothing(office, tmp_path):
    aiko, ben = handed(office, "Aiko", "one"), handed(office, "Ben", "one")
    correct(aiko, "Aiko", range(2))
    correct(ben, "Ben", range(3, 5))
    older = shutil.copy(ben, tmp_path / "older.hubalign")
    teams.merge(office, [aiko, ben])
    correct(ben, "Ben", range(2))
    assert teams.merge(office, [ben]).updated == ["one (Ben)"]
    assert teams.merge(office, [older])[:5] == ([], [], [], 0, [])
    assert [talk.rows for talk in listed(office).values()] == [5, 4, 4]


def test_work_that_versions_share_is_in_the_totals_once(office):
    with opened(office, "one", "Manager") as editor:
        editor.merge(range(4, 6))
    aiko, ben = handed(office, "Aiko", "one"), handed(office, "Ben", "one")
    correct(aiko, "Aiko", range(2))
    correct(ben, "Ben", range(1, 3))
    teams.merge(office, [aiko, ben])
    assert list(read_tables(office)["effort"].added) == [4, 4, 0, 2, 2, 2, 6]


def test_a_talk_that_was_imported_twice_becomes_a_version_and_a_new_one_is_added(office, tmp_path):
    other = project_with(tmp_path / "b.hubalign", one=numbered([(2, 2)] * 3), two=numbered([(1, 1)] * 9))
    assert teams.merge(office, [other])[:5] == (["two (2)"], [], ["one (2)"], 0, [])
    assert teams.merge(office, [other])[:5] == ([], [], [], 0, [])
    with Project(office) as project:
        assert list(teams.alignments(project, listed(office)["one"].id)) == ["Automatic alignment", "one (2)"]


def test_decisions_that_conflict_are_shown_and_a_later_change_is_no_conflict(office):
    decide(office, "Manager", Verdict.VARIANT)
    aiko, ben = handed(office, "Aiko", "one"), handed(office, "Ben", "two")
    decide(aiko, "Aiko", Verdict.ACCEPTED)
    decide(ben, "Ben", Verdict.REJECTED)
    assert teams.merge(office, [aiko]).conflicts == 0
    assert teams.merge(office, [ben]).conflicts == 1
    with Project(office) as project:
        (conflict,) = teams.conflicts(project)
        assert (conflict.about, [each.annotator for each in conflict.choices]) == ("蜂 = bee", ["Aiko", "Ben"])
        assert word_pairs.verdicts(project) == {BEE: "accepted"}
        assert teams.side_with(project, "Ben", "Manager") == 1
        assert word_pairs.verdicts(project) == {BEE: "rejected"}
    assert teams.merge(office, [aiko, ben]).conflicts == 0


@pytest.mark.parametrize(
    "damage",
    [
        "UPDATE versions SET head = 'lost'",
        "UPDATE bitexts SET json = '{}'",
        "UPDATE decisions SET value = '{'",
        "UPDATE decisions SET time = 'yesterday'",
        "DROP TABLE activity",
    ],
)
def test_one_damaged_file_is_named_and_nothing_is_merged(office, damage):
    aiko, ben = handed(office, "Aiko", "one"), handed(office, "Ben", "two")
    correct(aiko, "Aiko", range(2))
    with closing(sqlite3.connect(ben)) as db:
        db.executescript(damage)
    before = dump(office)
    with pytest.raises(FileError, match=r"Ben\.hubalign"):
        teams.merge(office, [aiko, ben])
    assert dump(office) == before


def test_a_typo_or_another_cut_is_no_difference_unless_the_rows_part_there(office):
    with opened(office, "one") as ours:
        theirs = Editor(ours.project, talks.fork(ours.project, ours.version, "other"))
        ours.rewrite({(Side.TARGET, 0): ours.bitext.target.sentences[0]._replace(text="That was the first.")})
        theirs.cut(Side.TARGET, 2, len("This is"))
        assert differences(ours.bitext, theirs.bitext) == []
        theirs.drag(Side.TARGET, 3, 3)
        (difference,) = differences(ours.bitext, theirs.bitext)
        assert difference == (range(2, 4), range(2, 4), 1)
        teams.settle(ours, theirs.bitext, difference, take_theirs=True)
        assert shapes(ours.links) == shapes(theirs.links)
        assert [s.text for s in ours.bitext.target.sentences[:4:3]] == ["That was the first.", "sentence 2."]
        ours.undo()
        assert unsettled(ours, theirs.bitext) == [difference]


@pytest.mark.parametrize("seed", range(40))
def test_any_two_versions_can_be_settled_one_difference_at_a_time(office, seed):
    random, always = Random(seed), seed % 2
    with opened(office, "one") as ours:
        theirs = Editor(ours.project, talks.fork(ours.project, ours.version, "other"))
        for version in (ours.version, theirs.version) * 7:
            editor = Editor(ours.project, version)  # a retyped source sentence reaches the other version too
            editor.ask = lambda _: True
            editing.edit(editor, random, random.choice(["cut", "drag", "split", random.choice(list(editing.EDITS))]))
        ours, theirs = (Editor(ours.project, each.version) for each in (ours, theirs))
        there, back = positions.compare(ours.bitext, theirs.bitext), positions.compare(theirs.bitext, ours.bitext)
        assert (there.effort.minimum, there.effort.matches.f1) == (back.effort.minimum, back.effort.matches.f1)
        assert bool(there.differences) == bool(there.effort.minimum)
        wording = [without_spaces("".join(s.text for s in ours.bitext.on(side).sentences)) for side in Side]
        for left in range(len(there.differences), 0, -1):
            found = unsettled(ours, theirs.bitext)
            assert len(found) == left
            teams.settle(ours, theirs.bitext, random.choice(found), always or random.random() < 0.5)
        assert unsettled(ours, theirs.bitext) == []
        assert not always or positions.compare(ours.bitext, theirs.bitext).effort.minimum == 0
        assert [without_spaces("".join(s.text for s in ours.bitext.on(side).sentences)) for side in Side] == wording
    recount.check(office)


def test_the_settled_version_is_the_one_that_counts(office):
    aiko, ben = handed(office, "Aiko", "one"), handed(office, "Ben", "one")
    correct(aiko, "Aiko", range(2))
    correct(ben, "Ben", range(3, 5))
    teams.merge(office, [aiko, ben])
    with opened(office, "one (Ben)") as theirs:
        project = theirs.project
        judge = Editor(project, talks.fork(project, listed(office)["one"].id, "one (settled)"), "Chie")
        teams.settle(judge, theirs.bitext, unsettled(judge, theirs.bitext)[0], take_theirs=False)
        assert [talk.name for talk in talks.counting(talks.listed(project))] == ["one (settled)", "two"]


def test_different_transcripts_are_refused_with_the_first_difference():
    one, other = (bitext(["はい。"], ["Good day.", text], numbered([(1, 2)]).links) for text in ("A bee.", "A boar."))
    with pytest.raises(HubalignError, match=r"interpreter's first differ at character 11.*Abee.*Aboar"):
        differences(one, other)


def test_an_empty_sentence_that_one_lacks_is_named_rather_than_shifting_the_rest(tmp_path):
    one = bitext(["は", "", "い"], ["Y", "es"], numbered([(2, 1), (1, 1)]).links)
    other = bitext(["は", "い"], ["Y", "es"], numbered([(1, 1)] * 2).links)
    with pytest.raises(HubalignError, match="は∅い"):
        differences(one, other)
    assert read_tables(project_with(tmp_path / "p.hubalign", one=one, other=other))["agreement"].empty


def test_a_team_can_work_from_the_command_line(office, run):
    aiko, ben = office.with_stem("aiko"), office.with_stem("ben")
    assert run("talks", office, "o*", "--assignee", "Aiko")[1].splitlines()[1:] == ["one\tto do\tAiko\t0\t6"]
    assert run("hand-out", office, "--to", "Aiko", "-o", aiko)[0] == 0
    assert run("hand-out", office, "one", "--to", "Ben", "-o", ben)[0] == 0
    for path, name, rows, verdict in ((aiko, "Aiko", range(2), "accepted"), (ben, "Ben", range(3), "rejected")):
        correct(path, name, rows)
        decide(path, name, verdict)
    _, out, err = run("merge", office, aiko, ben)
    assert out == "one\tupdated\none (Ben)\tkept as another version\n" and "conflict: 1" in err
    assert "pair\t蜂 = bee\trejected\tBen" in run("conflicts", office)[1]
    assert len(run("conflicts", office, "--keep", "Ben")[1].splitlines()) == 1
    _, out, err = run("diff", office, "one", "one (Ben)")
    assert "1\tone\t2\t第2文です。\tThis is sentence 2." in out and "minimum moves: 2" in err
    assert "\tautomatic\t" in run("diff", office, "one")[1]
    assert "sent back" in run("talks", office, "one (Ben)", "--status", "sent back")[1]
    assert "corrected" in run("talks", office, "one (Ben)", "--status", "")[1]
    for bad, cause in ((["one", "--status", "done"], "no status"), (["ten"], "no talk"), (["--offset=0"], "Name the")):
        status, _, err = run("talks", office, *bad)
        assert status == 1 and cause in err
    assert json.loads(run("compare", office, "--method", "naive", "--json")[1])[0]["talks"] == 1


def test_checked_does_not_outlive_the_rows_that_were_checked(office):
    ben = handed(office, "Ben", "one")
    correct(ben, "Ben", range(2))
    teams.merge(office, [ben])
    with opened(office, "one") as editor:
        teams.decide(editor.project, [editor.version], {Topic.STATUS: "checked"}, "Chie")
    with opened(ben, "one", "Ben") as editor:
        editor.merge(range(2))
    teams.merge(office, [ben])
    assert listed(office)["one"].status == "in progress"


def test_a_status_stays_with_its_own_version_and_interpreter_and_offset_reach_all(office):
    aiko, ben = handed(office, "Aiko", "one"), handed(office, "Ben", "one")
    correct(aiko, "Aiko", range(2))
    with opened(ben, "one", "Ben") as editor:
        teams.decide(
            editor.project,
            [editor.version],
            {Topic.STATUS: "sent back", Topic.INTERPRETER: "IA01", Topic.OFFSET: 1.5},
            "Ben",
        )
    teams.merge(office, [aiko, ben])
    assert listed(office)["one"].status == "corrected"
    correct(ben, "Ben", range(3, 5))
    teams.merge(office, [ben])
    for name in ("one", "one (Ben)"):
        with opened(office, name) as editor:
            assert (listed(office)[name].interpreter, editor.bitext.offset) == ("IA01", 1.5)


def test_an_edit_made_and_undone_after_a_hand_out_makes_no_side_version(office):
    ben = handed(office, "Ben", "one")
    with opened(office, "one", "Manager") as editor:
        editor.merge(range(4, 6))
        editor.undo()
    correct(ben, "Ben", range(2))
    assert teams.merge(office, [ben]).updated == ["one"] and listed(office)["one"].status == "corrected"


def test_an_export_has_the_version_that_counts_under_the_talks_name(office):
    aiko, ben = handed(office, "Aiko", "one"), handed(office, "Ben", "one")
    with opened(aiko, "one", "Aiko") as editor:
        editor.confirm(range(1))
    correct(ben, "Ben", range(2))
    teams.merge(office, [aiko, ben])
    with Project(office) as project:
        ids = [[each.id for each in exports.chosen(project, [name])] for name in ("one", "one (Ben)")]
        assert ids == [[listed(office)["one (Ben)"].id]] * 2
    for all_versions, names in ((False, ["one", "two"]), (True, ["one", "one (Ben)", "two"])):
        folder = office.with_name(str(all_versions))
        exports.export_talks(office, folder, ExportOptions("json"), all_versions=all_versions)
        assert sorted(path.stem for path in folder.iterdir()) == names
        assert len(json.loads((folder / "one.json").read_bytes())["links"]) == (6 if all_versions else 5)


def test_a_copys_monolingual_text_comes_back(office):
    with Project(ben := handed(office, "Ben", "one")) as project:
        lexicon.add_texts(project, [lexicon.ExtraText("bees.txt", "en", ["Bees fly."])])
    teams.merge(office, [ben])
    with Project(office) as project:
        assert [lexicon.sentences(project, text.id) for text in lexicon.texts(project)] == [("Bees fly.",)]


def test_a_status_holds_again_when_the_edit_after_it_is_undone(office):
    with opened(office, "one") as editor:
        editor.confirm(range(6))
        teams.decide(editor.project, [editor.version], {Topic.STATUS: "checked"}, "Chie")
        editor.merge(range(2))
        assert listed(office)["one"].status == "in progress"
        editor.undo()
    assert listed(office)["one"].status == "checked"
