"""What holds for every edit: the filter, the order of undo, and the views that are refreshed."""

import random

import pytest
from PySide6.QtCore import QPoint

from hubalign.gui.corrections import OtherTalksDialog
from hubalign.gui.dialogs.sound import OffsetDialog
from hubalign.gui.session import Changes
from hubalign.model import RowState, Side, Suggestion, WordPair, chain
from hubalign.model.link import in_order
from hubalign.model.word_pair import ExtractionResult
from hubalign.services.editor import Editor
from hubalign.services.lexicon import word_pairs
from hubalign.services.lexicon.word_pairs import Verdict
from hubalign.storage.versions import Cursor
from tests.builders import numbered, project_with
from tests.demo import REFERENCE
from tests.gui.driver import click, enter

HIDES = "filter hides"
PAIRS = [WordPair.of("ja", f"語{number}", "en", f"word {number}") for number in range(40)]


@pytest.fixture
def filtered(start, tmp_path):
    """A window that hides the confirmed rows, whose numbers are given."""

    def filtered(talk, confirmed, **options):
        links = [
            link._replace(state=RowState.CONFIRMED) if row in confirmed else link for row, link in enumerate(talk.links)
        ]
        user = start(project_with(tmp_path / "p.hubalign", talk=talk.with_links(links)), **options)
        user.filter_by("status", "Not confirmed")
        return user

    return filtered


def content(user, row):
    """A row as the annotator would read it, whatever its number."""
    link, bitext = user.links[row], user.view.rows.bitext
    return *(tuple(bitext.sentences(link, side)) for side in Side), link.state, link.confidence


def hidden(user):
    return [content(user, row) for row in range(len(user.links)) if not user.view.rows.shows(row)]


def survive(rows, user):
    now = iter([content(user, row) for row in range(len(user.links))])
    return all(row in now for row in rows)


@pytest.mark.parametrize(
    "keys", ["M", "A", "S", "Shift+C", "Shift+Down Del", "Shift+Down M", "Down Q", "P Right Down P"]
)
def test_an_edit_that_would_reach_a_hidden_row_is_refused(filtered, keys):
    user = filtered(numbered([(1, 1)] * 4), {1})
    user.press(*keys.split())
    assert HIDES in user.message and not user.session.editor.entries


def test_an_omission_is_not_swapped_with_a_hidden_addition(filtered):
    user = filtered(numbered([(1, 0), (0, 1), (1, 1)]), {1})
    user.press("B")
    assert HIDES in user.message and user.shapes == [(1, 0), (0, 1), (1, 1)]


def test_an_edit_may_pass_over_a_hidden_row_that_it_leaves_as_it_is(filtered):
    user = filtered(numbered([(1, 1), (0, 1), (2, 1)]), {1})
    user.press("A")
    assert user.shapes == [(2, 1), (0, 1), (1, 1)] and user.links[1].confirmed


def test_confirming_up_to_here_and_labelling_take_the_visible_rows(rows):
    user = rows((1, 1), (1, 0), (1, 1), (1, 0))
    user.filter_by("status", "Omissions")
    user.press("Home", "Shift+End", "O", "End", "Ctrl+Return")
    assert [link.confirmed for link in user.links] == [False, True, False, True]
    assert [each.labels for each in user.view.rows.bitext.source.sentences] == [(), ("omitted",), (), ("omitted",)]


def test_undo_brings_the_rows_that_it_changes_into_view(rows):
    user = rows(*[(1, 1)] * 4)
    user.press("Down", "Down", "Ctrl+Return")
    user.filter_by("status", "Not confirmed")
    user.press("Ctrl+Z")
    assert list(user.view.rows.shown) == [0, 1, 2, 3] and not any(link.confirmed for link in user.links)


_EDITS = "Q A W S Shift+W Shift+S M Shift+M D B Return Ctrl+Return Shift+Return Del Shift+C O drag label"
_MOVES = "Up Down Down Down Left Right Shift+Down Shift+Down Shift+Up Shift+Right Ctrl+A Home Esc"


@pytest.mark.parametrize(("seed", "status"), [(0, "Not confirmed"), (1, "Confirmed"), (2, "Omissions")])
def test_no_random_edit_changes_a_hidden_row(filtered, seed, status):
    chance = random.Random(seed)
    shapes = chance.choices([(1, 1), (2, 1), (1, 0), (1, 0), (1, 2), (0, 1)], k=40)
    user = filtered(numbered(shapes), set(chance.sample(range(40), 18)))
    user.filter_by("status", status)
    refused = 0
    for number, key in enumerate(chance.choices(f"{_EDITS} {_MOVES} {_MOVES}".split(), k=250)):
        if number % 25 == 0:
            user.workspace.filter.apply()  # which hides edited rows again
        before = hidden(user)
        if key == "drag":
            user.drag(user.cursor, QPoint(200, chance.randrange(user.view.viewport().height())))
        elif key == "label":
            with user.picking("summary"):
                user.press("Shift+T")
        else:
            user.press(key)
        assert survive(before, user), (number, key)
        refused += HIDES in user.message
    assert refused and len(user.session.editor.entries) > 15


def test_realigning_works_around_hidden_rows(start, demo, tmp_path):
    naive = in_order(*REFERENCE[-1].below)
    links = [link._replace(confidence=0.99 if row in (5, 30) else 0.1) for row, link in enumerate(naive)]
    user = start(project_with(tmp_path / "p.hubalign", talk=demo.with_links(links)))
    user.filter_by("confidence", "Confidence below 7")
    before = hidden(user)
    user.press("Ctrl+R")
    user.settle()
    assert "Realigned" in user.message and len(before) == 2 and survive(before, user)


def test_an_alternative_that_takes_in_a_hidden_row_is_refused(start, demo, tmp_path):
    links = chain([(1, 0), (0, 1), *(link.shape for link in REFERENCE[1:])])
    user = start(project_with(tmp_path / "p.hubalign", talk=demo.with_links(links)), aligner=True)
    user.filter_by("status", "Omissions")
    user.until(lambda: user.workspace.alternatives.offered)
    user.press("1")
    assert HIDES in user.message and list(user.links) == links


def test_replace_all_waits_until_every_row_shows(filtered):
    user = filtered(numbered([(1, 1)] * 2), {1})
    panel = user.workspace.find_panel
    user.press("Ctrl+F")
    enter(panel.text, "sentence")
    user.until(lambda: panel.hits)
    click(panel.every)
    assert HIDES in user.message and not user.session.worker.busy


@pytest.fixture
def reviewer(rows):
    user = rows(*[(1, 1)] * 40)
    suggestions = [Suggestion(pair, 0.9, (), ()) for pair in PAIRS]
    user.workspace.lexicon.extraction.found.emit(ExtractionResult(suggestions), False)
    user.press("L")
    return user


def stored(user):
    editor = Editor(user.session.project, user.session.editor.version)
    return list(editor.links), word_pairs.verdicts(user.session.project), editor.bitext.offset


@pytest.mark.parametrize("seed", range(2))
def test_undo_and_redo_walk_through_edits_and_word_pairs_in_order(reviewer, seed):
    user, chance = reviewer, random.Random(seed)
    past, future = [stored(user)], []
    for key in chance.choices(["Return", "M", "Y", "N", "Ctrl+Z", "Ctrl+Z", "Ctrl+Z", "Ctrl+Y", "Ctrl+Y"], k=80):
        user.press(key)
        if key == "Ctrl+Z":
            if len(past) > 1:
                future.append(past.pop())
        elif key == "Ctrl+Y":
            if future:
                past.append(future.pop())
        elif stored(user) != past[-1]:
            past.append(stored(user))
            future.clear()
        assert stored(user) == past[-1], key


def test_the_last_decision_is_taken_back_past_later_edits_and_redone(reviewer):
    reviewer.press("Y", "Return", "Shift+Y")
    assert not word_pairs.verdicts(reviewer.session.project) and reviewer.links[0].confirmed
    assert reviewer.workspace.lexicon.current == PAIRS[0]
    reviewer.press("Ctrl+Y")
    assert word_pairs.verdicts(reviewer.session.project) == {PAIRS[0]: Verdict.ACCEPTED}


def test_an_offset_a_status_and_a_glossary_are_undone_like_edits(reviewer, tmp_path):
    user = reviewer
    (tmp_path / "terms.csv").write_text("蜜,honey\n", encoding="utf-8")
    user.press("Return")
    before = stored(user)
    with user.answering(OffsetDialog, lambda dialog: click(dialog.ok)):
        user.command("offset")
    with user.picking("checked"):
        user.command("status")
    with user.choosing(tmp_path / "terms.csv"):
        user.command("import_glossary")
    user.settle()
    after = stored(user)
    user.press("Ctrl+Z", "Ctrl+Z", "Ctrl+Z")
    assert stored(user) == before != after and [talk.status for talk in user.session.talks.values()] == ["in progress"]
    user.press("Ctrl+Y", "Ctrl+Y", "Ctrl+Y")
    assert stored(user) == after and [talk.status for talk in user.session.talks.values()] == ["checked"]


def test_correcting_the_speaker_refreshes_the_other_talks_counts(start, tmp_path):
    user = start(project_with(tmp_path / "p.hubalign", one=numbered([(1, 1)] * 3), two=numbered([(2, 1), (1, 1)])))
    other = list(user.session.talks)[1]
    Editor(user.session.project, other, "B").confirm(range(1))
    with user.answering(OtherTalksDialog, lambda dialog: click(dialog.ok)):
        user.press("Shift+C")
    assert user.session.talks[other].confirmed == 1


def test_an_operation_that_replaces_the_talk_reloads_it_at_the_same_place(rows):
    user = rows(*[(1, 1)] * 4)
    user.press("Down", "Right")

    def replace_talk():
        Editor(user.session.project, user.session.editor.version, "B").merge(range(2, 4))
        return Changes(talk=True, talk_list=True)

    assert user.workspace.operations.run(replace_talk)
    assert user.shapes == [(1, 1), (1, 1), (2, 2)] and user.cursor == Cursor(1, Side.TARGET)
    assert "0 of 3 rows" in user.status
