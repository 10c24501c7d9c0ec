"""Renaming, swapping, removing and restoring talks, replacing their transcripts, and metadata."""

from dataclasses import replace
from random import Random

import pytest

import hubalign
from hubalign.model import FileError, HubalignError, Metadata, Recording, Sentence, Side, chain, origins
from hubalign.model.word_links import TextRange
from hubalign.services import recordings, talk_changes, talks, teams
from tests import editing, recount
from tests.builders import handed, listed, opened, project_with, rendition, retype
from tests.strategies import is_valid, shapes

SPEAKER = [
    "Bees live on the roof.",
    "We began in May.",
    "The first year was hard.",
    "All of them died.",
    "Then we tried again.",
    "Thank you.",
]
INTERPRETER = [
    "蜂は屋上にいます。",
    "五月に始めました。",
    "最初の年は大変でした。",
    "全部死にました。",
    "もう一度やりました。",
    "ありがとう。",
]


def write(path, texts, shift=0.0):
    path.write_text("".join(f"{4 * k + shift}\t{4 * k + 3 + shift}\t{text}\n" for k, text in enumerate(texts)), "utf-8")
    return path


@pytest.fixture
def office(tmp_path):
    return project_with(tmp_path / "office.hubalign", a=rendition("A"), b=rendition("B"))


@pytest.fixture
def imported(tmp_path, run):
    """Two talks of one speech, from files, with every row confirmed."""
    path, speaker = tmp_path / "p.hubalign", write(tmp_path / "speaker.tsv", SPEAKER)
    for name, texts in (("one", INTERPRETER), ("two", [f"ええ、{text}" for text in INTERPRETER])):
        assert (
            run(
                "import", path, speaker, write(tmp_path / f"{name}.tsv", texts, 2), "--name", name, "--method", "naive"
            )[0]
            == 0
        )
        with opened(path, name, "Aiko") as editor:
            editor.confirm(range(6))
    return path


def test_a_renamed_talk_takes_its_versions_along_and_its_hand_out_still_merges(office, run):
    ben = handed(office, "Ben", "a")
    with opened(office, "a") as editor:
        talks.fork(editor.project, editor.version, "a (Dai)")
    assert run("rename", office, "a", "b")[0] == 1 and run("rename", office, "a", "bees")[0] == 0
    with opened(ben, "a", "Ben") as editor:
        editor.confirm(range(6))
    assert teams.merge(office, [ben]).updated == ["bees"] and list(listed(office)) == ["b", "bees", "bees (Dai)"]
    assert list(listed(project_with(office, a=rendition("A")))) == ["b", "bees", "bees (Dai)"]


def test_a_removed_talk_is_in_no_list_or_report_and_comes_back_whole_and_corrected(office, run):
    with opened(office, "b") as editor:
        editor.confirm(range(3))
    project = hubalign.open_project(office)
    project.remove("b")
    assert list(recount.check(office)) == project.talks().name.tolist() == ["a"] and project.log().empty
    assert "b\tin progress" in run("talks", office, "--removed")[1]
    with opened(office, "a") as editor:
        retype(editor, Side.SOURCE, 0, "直した文です。")
    assert run("restore", office, "b")[0] == 0
    assert (listed(office)["b"].confirmed, project.talk("b").source.sentences[0].text) == (3, "直した文です。")


def test_importing_again_leaves_a_removed_talk_out_and_work_that_comes_back_restores_it(office):
    ben = handed(office, "Ben", "b")
    hubalign.open_project(office).remove("b")
    assert list(listed(project_with(office, b=rendition("B")))) == ["a"]
    project_with(office, b=rendition("Another"))
    with opened(ben, "b", "Ben") as editor:
        editor.confirm(range(2))
    assert teams.merge(office, [ben]).updated == ["b (2)"]
    assert [each.confirmed for each in listed(office).values()] == [0, 0, 2]


def test_swapping_sides_keeps_the_work_and_puts_the_talk_with_its_real_speech(office, run):
    right = rendition("C")
    project_with(office, c=replace(right, source=right.target, target=right.source, offset=2.0))
    ben = handed(office, "Ben", "c")
    with opened(ben, "c", "Ben") as editor:
        editor.move(Side.TARGET, 0, 1, new_row=True)
        editor.label([(Side.TARGET, 0)], "added")
    with opened(office, "c") as editor:
        recordings.attach(editor.project, editor.version, [Recording("/booth.wav"), Recording("/floor.wav")])
    assert run("swap-sides", office, "c")[0] == 0
    assert teams.merge(office, [ben]).updated == ["c"]
    project = hubalign.open_project(office)
    talk = project.talk("c")
    assert (talk.source.language, talk.offset, shapes(talk.links)[:2]) == ("ja", -2, [(0, 1), (1, 0)])
    assert talk.source.sentences[0].labels == ("omitted",) and project.talks().speech.nunique() == 1
    assert (project.talk("a").source.recording.path, talk.target.recording.path) == ("/floor.wav", "/booth.wav")
    with opened(office, "c") as editor:
        retype(editor, Side.SOURCE, 3, "直した文です。")
    assert project.talk("a").source.sentences[3].text == "直した文です。"
    project.swap_sides("c")
    talk = project.talk("c")
    assert (talk.target.sentences[3].text, talk.offset, talk.source.recording.path) == (
        "直した文です。",
        2,
        "/booth.wav",
    )


def test_fixed_times_reach_every_talk_of_the_speech_and_cost_no_confirmation(imported, run, tmp_path):
    speaker = write(tmp_path / "speaker.tsv", SPEAKER, 0.5)
    status, _, said = run("replace", imported, "one", "--source", speaker)
    assert status == 0 and "two: sentences reworded, added or left out: 0; retimed: 6" in said
    for name in ("one", "two"):
        talk = hubalign.open_project(imported).talk(name)
        assert (
            talk.source.sentences[1].start == talk.source.units[1].start == 4.5
            and listed(imported)[name].status == "corrected"
        )
    assert "nothing changed" in run("replace", imported, "two", "--source", speaker)[2]


def test_work_carries_over_where_the_text_matches_and_the_rest_is_named(imported, tmp_path):
    with opened(imported, "one", "Aiko") as editor:
        editor.label_words(Side.TARGET, TextRange(1, 0, 2), "error")
        editor.label([(Side.TARGET, 3)], "summary")
        editor.note_words(Side.TARGET, TextRange(2, 0, 4), "unclear")
        retype(editor, Side.TARGET, 5, "ありがとうございました。")
        editor.cut(Side.TARGET, 4, 4)
        editor.merge(range(1, 3))
        editor.confirm(range(5))
        before, ids = editor.bitext.with_links(list(editor.links)), [each.id for each in editor.bitext.target.sentences]
        minimum = hubalign.open_project(imported).report()["effort"].minimum[0]
    fixed = [INTERPRETER[0], "こんにちは。", "五月に飼い始めました。", INTERPRETER[2], *INTERPRETER[4:]]
    project = hubalign.open_project(imported)
    notes = project.replace_transcript("one", target=write(tmp_path / "fixed.tsv", fixed, 2))
    talk = project.talk("one")
    assert [each.text for each in talk.target.sentences] == [
        *fixed[:4],
        "もう一度",
        "やりました。",
        "ありがとうございました。",
    ]
    assert [(*link.shape, link.confirmed) for link in talk.links] == [
        (1, 1, True),
        (0, 1, False),
        (2, 2, False),
        (1, 0, False),
        (1, 2, True),
        (1, 1, True),
    ]
    assert (talk.target.sentences[2].labels, talk.target.sentences[3].note) == (("error",), "unclear")
    assert [each.id for each in talk.target.sentences[2:]] == [*ids[1:3], *ids[4:]]
    assert "rows 3, 4" in notes[1] and "the label 'summary' was not carried over" in notes[2]
    with opened(imported, "one") as editor:
        assert {entry.annotator for entry in editor.confirmations() if entry} == {"Aiko"}
        editor.undo()
        assert editor.bitext == before
    assert project.report()["effort"].minimum[0] == minimum


def test_importing_a_corrected_file_again_is_never_passed_over_in_silence(imported, tmp_path):
    project = hubalign.open_project(imported)
    project.rename("one", "speaker")
    files = tmp_path / "speaker.tsv", tmp_path / "one.tsv"
    (name,) = project.add(*files, method="naive") or ["speaker"]
    for texts, shift in ((INTERPRETER, 2.5), ([*INTERPRETER[:5], "ありがとうね。"], 2)):
        write(files[1], texts, shift)
        with pytest.raises(FileError, match=r"one\.tsv: this has changed since"):
            project.add(*files)
    with pytest.warns(UserWarning, match="left out: 1"):
        assert project.add(*files, replace=True) == []
    assert project.talk(name).target.sentences[5].text == "ありがとうね。" and project.add(*files) == []


def test_a_replaced_transcript_reaches_a_talk_that_was_handed_out(imported, tmp_path):
    ben = handed(imported, "Ben", "one")
    with opened(ben, "one", "Ben") as editor:
        editor.merge(range(4, 6))
    hubalign.open_project(imported).replace_transcript(
        "one", source=write(tmp_path / "s.tsv", ["Bees live on our roof.", *SPEAKER[1:]])
    )
    assert teams.merge(imported, [ben])[:4] == ([], ["one"], [], 0)
    talk = hubalign.open_project(imported).talk("one")
    assert (talk.source.sentences[0].text, len(talk.links)) == ("Bees live on our roof.", 5)


def test_another_talks_file_is_refused_as_a_correction(imported, tmp_path):
    with pytest.raises(FileError, match="too little in common"):
        hubalign.open_project(imported).replace_transcript("one", source=tmp_path / "one.tsv")


@pytest.mark.parametrize("seed", range(60))
def test_after_any_edits_a_replacement_keeps_the_talk_valid_and_has_all_of_the_files_new_words(office, seed):
    random = Random(seed)
    with opened(office, "a") as editor:
        editor.ask = lambda _: True
        for _ in range(seed % 8):
            editing.edit(editor, random, random.choice(list(editing.EDITS)))
        side = random.choice(list(Side))
        texts, added = [unit.text for unit in editor.bitext.on(side).units], f"Ω{'ω' * seed}"
        at = random.randrange(6)
        texts[at] = random.choice([f"{texts[at][:5]}{added[:3]}{texts[at][5:]}", f"{added[:3]}{texts[at]}", added[:3]])
        del texts[(at + 2) % 6 : (at + 2) % 6 + seed % 2]
        file = replace(editor.bitext.on(side), sentences=[Sentence(text) for text in texts], units=())
        before = editor.bitext.with_links(list(editor.links)).with_side(
            side, replace(editor.bitext.on(side), sentences=list(editor.bitext.on(side).sentences))
        )
        talk_changes.take_transcript(editor, side, file, [office])
        now = editor.bitext.on(side)
        assert is_valid(list(editor.links), *(len(editor.bitext.on(each).sentences) for each in Side))
        assert "".join(each.text for each in now.sentences).count("Ω") == 1
        assert len({each.id for each in now.sentences}) == len(now.sentences)
        held = [at for each in now.sentences if each.origin for at in origins.Positions(now.units).span(each.origin)]
        assert held == sorted(set(held))
        hubalign.open_project(office).report()
        editor.undo()
        assert editor.bitext == before


def test_metadata_comes_from_a_file_is_shared_where_it_belongs_and_goes_out_again(office, tmp_path):
    given = Metadata({"interpreter": "IA01", "take": 2}, {"topic": "bees"}, {"rank": "S"})
    hubalign.write(replace(rendition("C"), metadata=given), tmp_path / "c.json")
    project = hubalign.open_project(office)
    project.add(tmp_path / "c.json")
    assert project.talk("c").metadata == given and project.talk("a").metadata == Metadata(speech={"topic": "bees"})
    with pytest.raises(HubalignError, match="no interpreter"):
        project.set_fields("a", {"rank": "A"}, of="interpreter")
    project.set_fields("a", {"interpreter": "IA01"})
    ben = hubalign.open_project(handed(office, "Ben", "a"))
    ben.set_fields("a", {"topic": None, "place": "roof"}, of="speech")
    teams.merge(office, [ben.path])
    hubalign.write(project.talk("a"), tmp_path / "a.json")
    assert hubalign.read(tmp_path / "a.json").metadata.fields == {"place": "roof", "rank": "S", "interpreter": "IA01"}


def test_an_offset_set_on_a_swapped_talk_is_read_back_as_it_was_set(office, run):
    run("swap-sides", office, "a", "b")
    run("talks", office, "b", "--offset", "3")
    with opened(office, "a") as editor:
        editor.set_offset(3)
    assert [hubalign.open_project(office).talk(name).offset for name in "ab"] == [3, 3]


def test_a_talk_imported_later_gets_the_corrected_transcript_only_in_place_of_the_old_one(imported, run, tmp_path):
    fixed, newer = (["Bees live on our roof.", *SPEAKER[1:]], ["Bees live on our roofs.", *SPEAKER[1:]])
    project = hubalign.open_project(imported)
    project.replace_transcript("one", source=write(tmp_path / "fixed.tsv", fixed))
    for name, said, wanted in (("old", SPEAKER, fixed), ("newer", newer, newer)):
        files = write(tmp_path / f"{name}-en.tsv", said), write(tmp_path / f"{name}-ja.tsv", [*INTERPRETER, name], 2)
        run("import", imported, *files, "--name", name, "--method", "naive")
        assert [sentence.text for sentence in project.talk(name).source.sentences] == wanted
    assert project.talks().speech.nunique() == 1


def test_a_hand_out_holds_no_replaced_interpretation_of_another_talk(imported, tmp_path):
    fixed = write(tmp_path / "fixed.tsv", [*INTERPRETER[:5], "ありがとう、内緒です。"], 2)
    hubalign.open_project(imported).replace_transcript("one", target=fixed)
    assert (
        "内緒".encode() in imported.read_bytes() and "内緒".encode() not in handed(imported, "Ben", "two").read_bytes()
    )


def test_rows_that_were_corrected_in_an_export_come_back_as_another_version(imported, run, tmp_path):
    project, sheet = hubalign.open_project(imported), tmp_path / "out" / "one.tsv"
    sheet.parent.mkdir()
    before = project.talk("one")
    hubalign.write(before, sheet)
    assert project.add(sheet, replace=True) == []
    hubalign.write(before.with_links(chain([(2, 2), (4, 4)])), sheet)
    assert [project.add(sheet, corrected=True, replace=True) for _ in "ab"] == [["one (2)"], []]
    assert project.talk("one") == before and shapes(project.talk("one (2)").links) == [(2, 2), (4, 4)]


def test_a_replacement_does_not_overrule_a_correction_that_its_author_had_not_seen(imported, tmp_path):
    ben, project = handed(imported, "Ben", "two"), hubalign.open_project(imported)
    with opened(ben, "two", "Ben") as editor:
        retype(editor, Side.SOURCE, 0, "Bees live on a roof.")
    with opened(imported, "one") as editor:
        files = {Side.SOURCE: write(tmp_path / "s.tsv", ["Bees live on our roof.", *SPEAKER[1:]], 0.5)}
        talk_changes.replace_transcripts(imported, editor.version, files, "Chie")
    merged = teams.merge(imported, [ben])
    assert merged.conflicts == 1 and "keeps its correction: Bees live on a roof." in merged.notes[-1]
    assert project.talk("two").source.sentences[1].start == 4.5
    with opened(imported, "one") as editor:
        choices = [(each.value, each.annotator) for each in teams.conflicts(editor.project)[0].choices]
    assert choices == [("Bees live on our roof.", "Chie"), ("Bees live on a roof.", "Ben")]


def test_two_replacements_made_apart_both_reach_every_talk(imported, tmp_path):
    ben, project = handed(imported, "Ben", "two"), hubalign.open_project(imported)
    first, last = "Bees live on our roof.", "Thank you all."
    hubalign.open_project(ben).replace_transcript("two", source=write(tmp_path / "b.tsv", [*SPEAKER[:5], last]))
    project.replace_transcript("one", source=write(tmp_path / "s.tsv", [first, *SPEAKER[1:]]))
    assert teams.merge(imported, [ben]).conflicts == 0
    for name in ("one", "two"):
        assert [sentence.text for sentence in project.talk(name).source.sentences[::5]] == [first, last]


def test_a_swap_comes_back_from_a_hand_out_in_which_nothing_else_was_done(office):
    ben = handed(office, "Ben", "a")
    hubalign.open_project(ben).swap_sides("a")
    teams.merge(office, [ben])
    assert hubalign.open_project(office).talk("a").source.language == "en"
