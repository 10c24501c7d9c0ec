"""A correction of the speaker's transcript reaches every talk of the speech, also across hand-outs."""

from dataclasses import replace

import pytest

import hubalign
from hubalign.model import Recording, Sentence, Side, chain
from hubalign.model.edits.row_edits import NothingToDo
from hubalign.model.word_links import TextRange, judged_links
from hubalign.services import recordings, teams
from hubalign.services.corrections import ChangesConfirmedRows
from hubalign.storage import corrections
from hubalign.storage.decisions import Topic
from tests import recount
from tests.builders import bitext, handed, listed, opened, project_with, rendition, retype
from tests.strategies import shapes

SOURCE = Side.SOURCE


@pytest.fixture
def office(tmp_path):
    return project_with(tmp_path / "office.hubalign", a=rendition("A"), b=rendition("B"))


def source(path, name):
    return [sentence.text for sentence in hubalign.open_project(path).talk(name).source.sentences]


def conflicts(path):
    with opened(path, "a") as editor:
        return [[(each.value, each.annotator) for each in found.choices] for found in teams.conflicts(editor.project)]


def test_a_retyped_sentence_is_corrected_in_the_other_talk_and_counts_once(office):
    with opened(office, "b", "Ben") as other:
        other.confirm(range(6))
        other.label_words(SOURCE, TextRange(1, 4, 7), "error")
        teams.decide(other.project, [other.version], {Topic.STATUS: "checked"}, "Chie")
    with opened(office, "a", "Aiko") as editor:
        editor.label([(SOURCE, 1)], "omitted")
        retype(editor, SOURCE, 1, "ええ、これは、第1文です。")
    (sentence,) = hubalign.open_project(office).talk("b").source.sentences[1:2]
    assert sentence.text == "ええ、これは、第1文です。" and sentence.labels == ("error",)
    assert sentence.text[sentence.spans[0].start : sentence.spans[0].stop] == "第1文"
    assert (listed(office)["b"].confirmed, listed(office)["b"].status) == (6, "checked")
    assert [(each["edited"], each["commands"]) for each in recount.check(office).values()] == [(1, 2), (0, 2)]


def test_it_does_not_mark_an_unopened_talk_as_begun_and_undo_takes_it_back_everywhere(office):
    before = source(office, "b")
    with opened(office, "a") as editor:
        editor.cut(SOURCE, 2, 4)
        assert source(office, "b") == source(office, "a") != before and listed(office)["b"].status == "to do"
        editor.undo()
        assert source(office, "b") == before
        editor.redo()
        with opened(office, "b") as other:
            other.merge(range(2))
        editor.undo()
    assert source(office, "b") == before and listed(office)["b"].rows == 5


def test_a_cut_or_a_join_in_another_talks_confirmed_rows_asks_first(office):
    with opened(office, "b", "Ben") as other:
        other.confirm(range(6))
    with opened(office, "a", "Aiko") as editor:
        with pytest.raises(ChangesConfirmedRows, match="confirmed rows in b"):
            editor.cut(SOURCE, 0, 4)
        asked = []
        editor.ask = lambda effects: asked.extend(effects)
        with pytest.raises(NothingToDo):
            editor.join(SOURCE, range(2, 4))
        assert [(each.name, each.regrouped, each.unconfirmed) for each in asked] == [("b", 2, 2)] and not editor.entries
        editor.ask = lambda _: True
        editor.cut(SOURCE, 0, 4)
        editor.join(SOURCE, range(3, 5))
        assert listed(office)["b"].confirmed == 4
        editor.undo()
    with opened(office, "b") as other:
        assert shapes(other.links) == [(2, 1)] + [(1, 1)] * 5 and other.confirmed == 6
        assert {entry.annotator for entry in other.confirmations()} == {"Ben"}


def test_a_typed_sentence_gets_a_row_of_its_own_there_and_a_deleted_one_goes(office):
    with opened(office, "a") as editor:
        editor.insert(SOURCE, 1, 1, Sentence("抜けていた文です。"))
        editor.delete(SOURCE, range(5, 6))
    assert source(office, "b") == source(office, "a")
    assert shapes(hubalign.open_project(office).talk("b").links) == [
        (1, 1),
        (1, 1),
        (1, 0),
        (1, 1),
        (1, 1),
        (0, 1),
        (1, 1),
    ]


def test_a_talk_imported_later_joins_the_speech_despite_a_comma_and_gets_its_corrections(office):
    with opened(office, "a") as editor:
        retype(editor, SOURCE, 0, "直した文です。")
    late = rendition("C")
    late.source.sentences[4] = late.source.sentences[4].with_text("これは第4文です。")
    project_with(office, c=late, other=replace(late, source=replace(late.source, sentences=[Sentence("別の話。")] * 6)))
    speeches = [each.speech for each in listed(office).values()]
    assert speeches[0] == speeches[1] == speeches[2] != speeches[3]
    assert source(office, "c")[::4] == ["直した文です。", "これは第4文です。"] and conflicts(office) == []


def test_the_speakers_recording_is_attached_once(office):
    with opened(office, "a") as editor:
        recordings.attach(editor.project, editor.version, [Recording("/floor.wav", track=1), Recording("/a.wav")])
    talk = hubalign.open_project(handed(office, "Ben", "b")).talk("b")
    assert (talk.source.recording, talk.target.recording) == (Recording("/floor.wav", track=1), None)


@pytest.mark.parametrize("where", ["a", "b"])
def test_corrections_cross_a_hand_out_both_ways_and_make_no_side_version(office, where):
    ben = handed(office, "Ben", "b")
    with opened(office, where, "Chie") as editor:
        retype(editor, SOURCE, 0, "事務所で直した文です。")
    with opened(ben, "b", "Ben") as editor:
        retype(editor, SOURCE, 3, "ベンが直した文です。")
        editor.confirm(range(6))
    assert teams.merge(office, [ben])[:5] == ([], ["b"], [], 0, ["a", "b"])
    assert source(office, "a") == source(office, "b") and source(office, "a")[::3] == [
        "事務所で直した文です。",
        "ベンが直した文です。",
    ]
    assert listed(office)["b"].status == "corrected"
    assert sum(each["edited"] for each in recount.check(office).values()) == 2
    assert teams.merge(office, [ben])[:5] == ([], [], [], 0, [])


@pytest.mark.parametrize(("keep", "wording"), [("Aiko", "愛子の文です。"), ("Ben", "ベンの文です。")])
def test_two_different_corrections_of_one_sentence_are_a_conflict_to_settle(office, run, keep, wording):
    files = [handed(office, "Aiko", "a"), handed(office, "Ben", "b")]
    for path, name, text in zip(files, "ab", ("愛子の文です。", "ベンの文です。"), strict=True):
        with opened(path, name, path.stem) as editor:
            retype(editor, SOURCE, 2, text)
            retype(editor, SOURCE, 4, "二人とも同じです。")
    assert teams.merge(office, files).conflicts == 1
    assert conflicts(office) == [[("愛子の文です。", "Aiko"), ("ベンの文です。", "Ben")]]
    assert run("conflicts", office, "--keep", keep)[0] == 0
    with opened(files[0], "a", "Aiko") as editor:
        editor.confirm(range(6))
    assert teams.merge(office, files)[2:4] == ([], 0)
    assert source(office, "a") == source(office, "b") and source(office, "a")[2] == wording


def test_a_join_that_comes_back_waits_if_it_would_unconfirm_rows(office):
    aiko = handed(office, "Aiko", "a")
    with opened(aiko, "a", "Aiko") as editor:
        editor.join(SOURCE, range(2))
    with opened(office, "b", "Ben") as editor:
        editor.confirm(range(6))
    assert teams.merge(office, [aiko]).conflicts == 1 and listed(office)["b"].confirmed == 6
    with opened(office, "a") as editor:
        teams.side_with(editor.project, "Ben", "Chie")
    assert len(source(office, "a")) == 6 and listed(office)["b"].confirmed == 6 and conflicts(office) == []


def test_two_annotators_of_one_talk_share_wording_but_keep_their_own_cuts(office):
    files = [handed(office, name, "a") for name in ("Aiko", "Ben")]
    with opened(files[0], "a", "Aiko") as editor:
        editor.cut(SOURCE, 5, 4)
    with opened(files[1], "a", "Ben") as editor:
        retype(editor, SOURCE, 0, "直した文です。")
    assert teams.merge(office, files).conflicts == 0
    assert [(len(source(office, name)), source(office, name)[0]) for name in listed(office)] == [
        (count, "直した文です。") for count in (7, 6, 7)
    ]


def test_a_word_link_follows_its_words_through_a_cut_made_in_another_talk(office):
    with opened(office, "b") as editor:
        editor.link_words(TextRange(0, 4, 7), TextRange(0, 7, 17))
    with opened(office, "a") as editor:
        editor.cut(SOURCE, 0, 4)
    with opened(office, "b") as editor:
        (link,) = judged_links(editor.bitext)
        assert (link.source, link.target, link.rejected) == ([(1, 0, 3)], [(0, 7, 17)], False)
        editor.unlink_words(link.group)
        assert judged_links(editor.bitext) == []


def test_accepted_rows_are_never_counted_or_exported_as_confirmed(office, run):
    with opened(office, "a") as editor:
        editor.confirm(range(1))
        editor.accept(range(6))
    talk = listed(office)["a"]
    assert (talk.confirmed, talk.accepted, talk.status, recount.check(office)["a"]["counted"]) == (
        1,
        5,
        "in progress",
        1,
    )
    run("export", office, "--talk", "a", "--confirmed", "-o", office.with_name("a.json"))
    assert shapes(hubalign.read(office.with_name("a.json")).links) == shapes(chain([(1, 1)]))


def test_a_correction_that_lost_does_not_come_back_whatever_the_clocks_say(office, monkeypatch):
    original, ben = source(office, "a")[2], handed(office, "Ben", "b")
    with opened(ben, "b", "Ben") as editor:
        retype(editor, SOURCE, 2, "ベンの文です。")
    with opened(office, "a", "Aiko") as editor:
        retype(editor, SOURCE, 2, "愛子の文です。")
    teams.merge(office, [ben])
    monkeypatch.setattr(corrections, "now", lambda: "2001-01-01T00:00:00.000+00:00")
    with opened(office, "a", "Aiko") as editor:
        teams.side_with(editor.project, "Aiko", "Aiko")
        retype(editor, SOURCE, 2, original)
    teams.merge(office, [ben])
    assert source(office, "a")[2] == source(office, "b")[2] == original


def test_a_correction_finds_the_right_one_of_two_equal_sentences(tmp_path):
    links, said = chain([(1, 1)] * 3), ["はい。", "始めます。", "はい。"]
    path = project_with(tmp_path / "p.hubalign", **{name: bitext(said, [name, "Go.", "Yes."], links) for name in "ab"})
    with opened(path, "a") as editor:
        retype(editor, SOURCE, 0, "ええ。")
    assert source(path, "b") == ["ええ。", "始めます。", "はい。"]


def test_undo_and_redo_act_on_ones_own_edits_and_leave_a_colleagues_correction_alone(office):
    with opened(office, "b", "Ben") as editor:
        editor.merge(range(2, 4))
        retype(editor, Side.TARGET, 5, "The end.")
    with opened(office, "a", "Aiko") as editor:
        editor.cut(SOURCE, 0, 4)
    with opened(office, "b", "Ben") as editor:
        done = shapes(editor.links)
        assert editor.undo().splices[0].after[0].text == "B says sentence 5."
        change = editor.undo()
        assert (change.row, shapes(change.after), change.splices) == (2, [(1, 1)] * 2, ()) and editor.to_undo is None
        assert source(office, "b") == source(office, "a") and len(source(office, "a")) == 7
        editor.redo()
        editor.redo()
        assert shapes(editor.links) == done and editor.bitext.target.sentences[5].text == "The end."
    assert [(each["added"], each["cut"], each["commands"]) for each in recount.check(office).values()] == [
        (0, 1, 1),
        (2, 0, 6),
    ]


def test_an_edit_whose_sentence_a_colleague_has_corrected_again_is_not_undone(office):
    for name, text in (("a", "一度目です。"), ("b", "二度目です。")):
        with opened(office, name) as editor:
            retype(editor, SOURCE, 0, text)
    with opened(office, "a") as editor, pytest.raises(NothingToDo, match="corrected in another talk"):
        editor.undo()
    assert source(office, "a")[0] == source(office, "b")[0] == "二度目です。"


def test_new_wording_and_new_times_for_one_sentence_combine(office):
    aiko = handed(office, "Aiko", "a")
    with opened(aiko, "a", "Aiko") as editor:
        retype(editor, SOURCE, 2, "直した文です。")
    with opened(office, "b", "Chie") as editor:
        editor.rewrite({(SOURCE, 2): editor.bitext.source.sentences[2].with_times(8.5, 11)})
    assert teams.merge(office, [aiko]).conflicts == 0
    assert [hubalign.open_project(office).talk(name).source.sentences[2][:2] for name in "ab"] == [
        ("直した文です。", 8.5)
    ] * 2
