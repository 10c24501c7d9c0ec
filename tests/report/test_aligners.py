import json

import pandas as pd
import pytest

from hubalign.effort import Effort, Matches, score
from hubalign.formats import write_bitext
from hubalign.model import FileError, RowState, Side, chain
from hubalign.report import aligners, compare_aligners
from hubalign.services import comparison, teams
from hubalign.storage.decisions import Topic
from tests.builders import bitext, numbered, opened, project_with
from tests.demo import REFERENCE

RIGHT, WRONG = numbered([(1, 1), (2, 1), (1, 2)]), numbered([(1, 1)] * 4)
LADDER = "0 0 0.5\n1 1 0.5\n2 2 0.5\n3 3 0.5\n4 4 0\n"


def written(folder, ending=".json", **talks):
    folder.mkdir(exist_ok=True)
    for name, talk in talks.items():
        write_bitext(talk, folder / (name + ending))
    return folder


@pytest.mark.parametrize("ending", [".json", ".tmx", ".tsv", ".xlsx", ".eaf", ".xml"])
def test_folders_in_any_aligned_format_are_paired_by_name(tmp_path, ending):
    found = comparison.compare(
        written(tmp_path / "a", ending, x=WRONG, y=RIGHT), written(tmp_path / "b", x=RIGHT, y=RIGHT)
    )
    assert found == score(WRONG.links, RIGHT.links) + score(RIGHT.links, RIGHT.links)


def test_a_ladder_numbers_the_other_files_sentences_or_its_own_texts(tmp_path, run):
    ladder, right = tmp_path / "x.ladder", written(tmp_path, x=RIGHT) / "x.json"
    ladder.write_text(LADDER)
    assert comparison.compare(ladder, right) == score(WRONG.links, RIGHT.links)
    assert comparison.compare(right, ladder) == score(RIGHT.links, WRONG.links)
    texts = [tmp_path / f"{side}.txt" for side in Side]
    for side in Side:
        texts[side].write_text("\n".join(s.text for s in RIGHT.on(side).sentences), encoding="utf-8")
    assert json.loads(run("effort", ladder, right, "--json", "--texts", *texts)[1])["minimum"] == 2


def test_a_missing_file_and_another_transcript_are_named(tmp_path):
    ours, theirs = written(tmp_path / "a", x=WRONG), written(tmp_path / "b", x=RIGHT, y=RIGHT)
    with pytest.raises(FileError, match=r"no counterpart of .*y\.json"):
        comparison.compare(ours, theirs)
    written(ours, y=bitext(["第0文でした。"], ["No."], chain([(1, 1)])))
    with pytest.raises(FileError, match=r"y\.json.*different transcripts.*character 5"):
        comparison.compare(ours, theirs)


def test_a_tool_that_was_given_the_corrected_wording_is_still_compared(tmp_path):
    with opened(path := project_with(tmp_path / "p.hubalign", x=RIGHT), "x") as editor:
        editor.rewrite({(Side.TARGET, 0): editor.bitext.target.sentences[0]._replace(text="Reworded.")})
        editor.confirm(range(3))
        source, target = ([s.text for s in editor.bitext.on(side).sentences] for side in Side)
    joined = bitext([source[0], "".join(source[1:])], [target[0], " ".join(target[1:])], chain([(1, 1)] * 2))
    found = comparison.scores(comparison.references(path), {"tool": written(tmp_path / "t", x=joined)}, ["naive"])
    assert found["tool"][0].minimum == 3


def test_the_table_has_each_method_and_each_other_tool(tmp_path, demo, run):
    corrected = demo.with_links([link._replace(state=RowState.CONFIRMED) for link in REFERENCE])
    path = project_with(tmp_path / "p.hubalign", bees=corrected, unfinished=WRONG)
    header, *lines = compare_aligners(path, {"=tool": written(tmp_path / "t", bees=corrected)})
    table = pd.DataFrame(lines, columns=header).set_index("Aligner")
    assert list(table.index) == ["naive", "length", "lexical", "timed", "=tool"]
    assert list(table["% of naive"][::4]) == ["100.0", "0.0"] and float(table["% of naive"]["timed"]) < 20
    assert run("compare", path, f"mine={tmp_path / 't'}", "--method", "length", "-o", tmp_path / "c.csv")[0] == 0
    assert list(pd.read_csv(tmp_path / "c.csv").greedy) == [int(table.Greedy[name]) for name in ("naive", "length")] + [
        0
    ]
    with pytest.raises(FileError, match="no file for the talk 'bees'"):
        compare_aligners(path, {"tool": written(tmp_path / "u", wasps=RIGHT)})
    with pytest.raises(FileError, match="no talk is corrected"):
        compare_aligners(project_with(tmp_path / "q.hubalign", x=WRONG))


def test_intervals_are_paired_over_talks():
    """Talks differ widely, but one aligner always leaves half of naive's work, and another one edit more."""
    sizes = 10, 40, 200, 30, 90, 400
    rules = {"naive": lambda n: n, "half": lambda n: n // 2, "worse": lambda n: n // 2 + 1}
    scores = {name: [Effort(rule(n), 0, 5, Matches(5, n, n)) for n in sizes] for name, rule in rules.items()}
    table = aligners.table(scores).set_index("aligner")
    assert list(table.loc["half", ["of_naive_low", "of_naive_high", "above_minimum"]]) == [0.5, 0.5, 5]
    assert list(table.loc["worse", ["excess_low", "excess", "excess_high"]]) == [6, 6, 6]
    assert table.f1_low["half"] < table.f1["half"] == 30 / sum(sizes) < table.f1_high["half"]


def test_the_table_replaces_no_file_in_a_folder_that_it_compares(tmp_path, run):
    corrected, tool = written(tmp_path / "a", ".csv", x=RIGHT), written(tmp_path / "b", ".csv", x=WRONG)
    for folder in (corrected, tool):
        before = (folder / "x.csv").read_bytes()
        status, _, message = run("compare", corrected, tool, "--method", "naive", "-o", folder / "x.csv")
        assert status == 1 and "would be overwritten" in message and (folder / "x.csv").read_bytes() == before


def test_accepted_rows_are_no_reference_whatever_the_status(tmp_path):
    with opened(path := project_with(tmp_path / "p.hubalign", x=RIGHT), "x") as editor:
        editor.accept(range(3))
        teams.decide(editor.project, [editor.version], {Topic.STATUS: "corrected"}, "Manager")
    with pytest.raises(FileError, match="no talk is corrected"):
        comparison.references(path)
