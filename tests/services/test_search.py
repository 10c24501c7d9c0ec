import pytest

from hubalign.model import Sentence, Side, chain
from hubalign.services import search, talk_changes
from hubalign.services.open_version import Outdated
from hubalign.services.search import Scope
from hubalign.storage.project import Project
from hubalign.text.folding import Query
from tests.builders import bitext, listed, opened, project_with, retype

SPEECH = ["Let us discuss the US.", "Take the (A u s b;USB) cable."]


@pytest.fixture
def path(tmp_path):
    def talk(*rendition):
        return bitext(SPEECH, rendition, chain([(1, 1)] * 2), ("en", "ja"))

    noted = Sentence("ケーブルです。").with_note("check the plug")
    return project_with(tmp_path / "p.hubalign", a=talk("82 単語です。", noted), b=talk("USの話です。", "はい。"))


def texts(path, name, side=Side.SOURCE):
    with opened(path, name) as editor:
        return [sentence.text for sentence in editor.bitext.on(side).sentences]


def replace(path, query, new, first=None):
    plan = search.plan_replacement(path, query, Scope(), new, first)
    search.replace_all(path, plan.rewordings, "Ann")
    return plan


@pytest.mark.parametrize(
    ("query", "count"),
    [(Query("USB cable"), 2), (Query("82単語"), 1), (Query("plug"), 1), (Query("us", whole_words=True), 5)],
)
def test_the_wording_and_notes_are_searched(path, query, count):
    hits, found = search.find(path, query, Scope())
    assert len(hits) == found == count


def test_replacing_matches_case_and_leaves_unopened_talks_to_do(path):
    plan = replace(path, Query("US", whole_words=True), "U.S")
    assert [each.new for each in plan.rewordings] == ["Let us discuss the U.S.", "U.Sの話です。"]
    assert texts(path, "a") == texts(path, "b") == ["Let us discuss the U.S.", SPEECH[1]]
    assert [talk.status for talk in listed(path).values()] == ["to do", "to do"]


def test_a_sentence_of_the_speakers_is_replaced_once_and_one_undo_in_the_open_talk_takes_it_back(path):
    replace(path, Query("US", whole_words=True), "US US", first=listed(path)["b"].id)
    assert texts(path, "a")[0] == texts(path, "b")[0] == "Let us discuss the US US."
    with opened(path, "b") as editor:
        editor.undo()
    assert texts(path, "a") == texts(path, "b") == SPEECH and texts(path, "b", Side.TARGET)[0] == "USの話です。"


def test_a_plan_that_is_out_of_date_changes_nothing(path):
    plan = search.plan_replacement(path, Query("です"), Scope(), "でした")
    with opened(path, "b") as editor:
        retype(editor, Side.TARGET, 0, "別の話です。")
    with pytest.raises(Outdated):
        search.replace_all(path, plan.rewordings, "Ann")
    assert texts(path, "a", Side.TARGET)[0] == "82 単語です。"


def test_a_search_follows_swapped_sides_and_removed_talks(path):
    def speakers():
        return [hit.text for hit in search.find(path, Query("です"), Scope((Side.SOURCE,)))[0]]

    assert speakers() == []
    b = listed(path)["b"].id
    with Project(path) as project:
        talk_changes.swap_sides(project, b)
        assert speakers() == ["USの話です。"]
        talk_changes.remove(project, b)
        assert speakers() == []
