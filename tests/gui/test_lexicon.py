import os
import signal

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from hubalign.gui.dialogs.pair import PairDialog
from hubalign.model import Suggestion, WordPair, chain
from hubalign.model.word_pair import ExtractionResult, QueueNotice, TranslatableText, UsageExample
from hubalign.services.lexicon import word_pairs
from hubalign.services.lexicon.word_pairs import Verdict
from tests.builders import bitext, project_with
from tests.gui.driver import click, enter

HIVE, BEE, ROOF, HONEY = (
    WordPair.of("ja", a, "en", b) for a, b in (("巣箱", "hive"), ("蜂", "bee"), ("屋上", "roof"), ("蜜", "honey"))
)


def arrive(user, *found, message=None):
    example = UsageExample("巣箱と蜂", "<b>hives</b> and bees", user.session.editor.version, 0)
    suggestions = [Suggestion(pair, 0.9, (), (example,)) for pair in found]
    user.workspace.lexicon.extraction.found.emit(ExtractionResult(suggestions, message), False)


@pytest.fixture
def user(start, tmp_path):
    talk = bitext(["屋上です。", "巣箱と蜂です。"], ["A roof.", "Hives and bees."], chain([(1, 1)] * 2))
    user = start(project_with(tmp_path / "p.hubalign", talk=talk))
    arrive(user, HIVE, BEE, ROOF)
    return user


def test_the_first_list_follows_the_row(user):
    assert user.workspace.lexicon.shown == [ROOF]
    user.press("Down", "Y")  # too soon to have seen the new row's pairs
    assert not word_pairs.verdicts(user.session.project) and user.workspace.lexicon.shown == [HIVE, BEE]
    assert "<b>hives</b>" in user.workspace.lexicon.details.toPlainText()


def test_one_key_decides_and_each_decision_can_be_taken_back(user):
    user.press("L", "H", "V", "N", "Y")
    assert word_pairs.verdicts(user.session.project) == {
        BEE: Verdict.VARIANT,
        ROOF: Verdict.REJECTED,
        HIVE: Verdict.ACCEPTED,
    }
    assert user.view.cells.typesetter.terms.spans("Hives and bees.") == [(0, 5)]
    arrive(user, ROOF, HONEY)
    assert user.workspace.lexicon.shown == [HONEY]
    user.press("Shift+Y", "L", "L", "H")
    assert word_pairs.verdicts(user.session.project) == {BEE: Verdict.VARIANT}


def test_new_results_do_not_reshuffle_the_list(user):
    user.press("L", "J")
    arrive(user, HONEY, ROOF, HIVE)
    assert user.workspace.lexicon.shown == [HIVE, BEE, ROOF, HONEY] and user.workspace.lexicon.current == BEE


def test_a_key_goes_to_the_example_although_its_row_has_moved(user):
    user.press("L", "G")
    assert user.cursor.row == 1


def test_a_pair_is_edited_or_made_from_selected_text_and_exported(user, tmp_path):
    with user.answering(PairDialog, lambda dialog: enter(dialog.terms[1], "rooftop")):
        user.press("Shift+G")

    def select(dialog):
        for text, length in zip(dialog.texts, (2, 4), strict=True):
            for _ in range(length):
                QTest.keyClick(text, Qt.Key.Key_Right, Qt.KeyboardModifier.ShiftModifier)
        click(dialog.ok)

    with user.answering(PairDialog, select):
        user.press("Down", "Shift+P")
    with user.choosing(tmp_path / "terms.tsv"):
        user.command("export_glossary")
    assert sorted((tmp_path / "terms.tsv").read_text("utf-8-sig").splitlines()[-2:]) == ["屋上\trooftop", "巣箱\tHive"]
    (tmp_path / "more.csv").write_text("蜜,honey\n", encoding="utf-8")
    with user.choosing(tmp_path / "more.csv"):
        user.command("import_glossary")
    user.settle()
    assert user.workspace.lexicon.review.verdicts[HONEY] is Verdict.ACCEPTED


def test_an_empty_list_says_what_is_needed(start, rows):
    user = rows((1, 1))
    arrive(user, message=TranslatableText(QueueNotice.TEXT, {"words": 7}))
    assert "too little text: 7 words" in user.workspace.lexicon.details.toPlainText()


def test_a_killed_extractor_is_reported_and_starts_again(start, demo_project):
    user = start(demo_project, extract=True)
    bar = user.workspace.lexicon.extraction
    user.until(lambda: bar.worker.pid)
    with user.warned() as texts:
        os.kill(bar.worker.pid, signal.SIGTERM)
    assert "ended unexpectedly" in texts[0]
    user.press("L")
    click(bar.button)
    user.until(lambda: user.workspace.lexicon.shown and not bar.worker.busy)
    best = user.workspace.lexicon.shown
    user.command("method")
    user.until(lambda: not bar.worker.busy)
    assert user.workspace.lexicon.shown != best
