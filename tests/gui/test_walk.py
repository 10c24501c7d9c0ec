"""The main job from end to end: import, correct, review a pair, reopen, report."""

import pandas as pd

from hubalign import effort
from hubalign.gui.dialogs.import_talks import ImportDialog
from hubalign.gui.dialogs.reports import ReportDialog
from hubalign.services.files.imports import DEMO_FILES
from tests.demo import REFERENCE
from tests.gui.driver import click, enter, fill


def walk(start, folder, files, method, reference_for, look=lambda window, step: None):
    user = start(name="")

    def choose_files(dialog):
        fill(dialog.one.paths[0], files[0])
        fill(dialog.one.paths[1], files[1])
        user.until(dialog.ok.isEnabled)
        dialog.method.setCurrentIndex(dialog.method.findData(method))
        enter(dialog.project, folder / "通訳 corpus.hubalign")

    with user.typing("Annotator B"), user.answering(ImportDialog, choose_files):
        user.press("Ctrl+I")
    look(user.window, "aligned")
    aligned, reference = list(user.links), reference_for(user.session.editor.bitext)
    added, moved = user.correct(reference)
    assert [link.sides for link in user.links] == [link.sides for link in reference]
    assert f"added {added}  ·  moved {moved}  ·  {len(reference)} of {len(reference)} rows confirmed" in user.status

    user.press("L")
    user.until(lambda: len(user.workspace.lexicon.shown) > 2)
    accepted, rejected = user.workspace.lexicon.shown[:2]
    look(user.window, "corrected")
    user.press("Y", "N", "Up", "Up", "Up")
    cursor = user.cursor
    user.window.close()

    user = start(name="", extract=True)
    user.press("Return")  # the latest project
    assert user.cursor == cursor
    user.press("Ctrl+Z")
    assert not user.links[-1].confirmed
    user.press("Ctrl+Y", "L")
    user.until(lambda: user.workspace.lexicon.shown)
    assert {accepted, rejected}.isdisjoint(user.workspace.lexicon.shown)
    user.press("L")
    assert user.workspace.lexicon.shown == [accepted]

    def export(dialog):
        with user.choosing(folder / "effort.csv"):
            click(dialog.export)
        user.settle()
        dialog.reject()

    with user.answering(ReportDialog, export):
        user.press("Ctrl+E")
    look(user.window, "reopened")
    talk = pd.read_csv(folder / "effort.csv").iloc[0]
    assert (talk.annotator, talk.added, talk.moved, talk.performed) == ("Annotator B", added, moved, added + moved)
    assert talk.minimum == effort.minimum(aligned, reference) <= talk.performed
    return talk, accepted


def test_a_talk_goes_from_two_transcripts_to_a_report(start, tmp_path):
    # Lengths alone leave plenty to correct.
    talk, _ = walk(start, tmp_path, DEMO_FILES, "length", lambda _: REFERENCE)
    assert talk.added > 0 and talk.moved > 0


def test_the_demo_opens_aligned_with_suggestions(start):
    user = start()
    user.window.commands["demo"].trigger()
    user.until(lambda: user.session.editor)
    assert effort.score(user.links, REFERENCE).minimum <= 10
    user.press("L")
    user.until(lambda: user.workspace.lexicon.shown)
    assert ("屋上養蜂", "rooftop beekeeping") in [(pair.first, pair.second) for pair in user.workspace.lexicon.shown]
