import shutil

from hubalign.gui.dialogs.handout import HandOutDialog
from hubalign.gui.dialogs.reports import AlignersDialog, ReportDialog
from hubalign.model import WordPair
from hubalign.services import talks
from hubalign.services.editor import Editor
from hubalign.services.lexicon import word_pairs
from hubalign.services.lexicon.word_pairs import Verdict
from hubalign.storage.project import Project
from tests.gui.driver import click, enter

PAIR = WordPair.of("ja", "文", "en", "sentence")


def correct_as(path, name, rows, verdict):
    with Project(path) as project:
        editor = Editor(project, talks.listed(project)[0].id, name)
        editor.merge(rows)
        word_pairs.decide(project, {PAIR: verdict}, name)


def test_a_talk_is_handed_out_twice_merged_and_settled_by_a_third(rows, tmp_path):
    user, one = rows(*[(1, 1)] * 6), tmp_path / "one.hubalign"
    with user.choosing(one), user.answering(HandOutDialog, lambda dialog: enter(dialog.assignee, "B")):
        user.command("hand_out")
    user.settle()
    assert [talk.assignee for talk in user.session.talks.values()] == ["B"]
    two = shutil.copy(one, tmp_path / "two.hubalign")
    correct_as(one, "B", range(2), Verdict.ACCEPTED)
    correct_as(two, "C", range(4, 6), Verdict.REJECTED)
    with user.warned(), user.choosing(one):
        user.command("merge")
    with user.picking("rejected"), user.warned(take_offer=True) as texts, user.choosing(two):
        user.command("merge")
    assert "conflict: 1" in texts[0] and user.workspace.lexicon.review.verdicts == {PAIR: Verdict.REJECTED}

    user.press("End", "]")
    assert user.view.selection.rows == range(1) and "Differences left: 2" in user.workspace.versions.summary.text()
    with user.warned(take_offer=True):
        user.press("9")
    user.press("0")
    assert user.shapes == [(2, 2), (1, 1), (1, 1), (2, 2)] and not user.workspace.versions.differences
    assert [(talk.name, talk.rows) for talk in talks.listed(user.session.project)] == [
        ("talk", 5),
        ("talk (Annotator A)", 4),
        ("talk (C)", 5),
    ]
    with user.picking("checked"):
        user.command("status")
    assert user.session.talks[user.session.editor.version].status == "checked"


def test_the_report_and_the_comparison_of_aligners_show_in_the_window(start, demo_project):
    user = start(demo_project)
    user.press("Ctrl+A", "Return")

    def read_report(dialog):
        user.until(lambda: "Annotator A" in dialog.page.toPlainText())
        assert dialog.page.images
        dialog.dates[1].setDate(dialog.dates[1].date().addDays(-2))
        dialog.limits[1].click()
        user.until(lambda: not dialog.worker.busy)
        assert f"to {dialog.dates[1].text()}" in dialog.page.toPlainText()
        dialog.reject()

    def read_table(dialog):
        user.until(lambda: dialog.lines)
        assert {"naive", "timed"} <= {line[0] for line in dialog.lines}
        click(dialog.copy)
        dialog.reject()

    with user.answering(ReportDialog, read_report):
        user.press("Ctrl+E")
    with user.answering(AlignersDialog, read_table):
        user.command("aligners")
