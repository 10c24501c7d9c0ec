import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hubalign.gui.corrections import OtherTalksDialog
from hubalign.gui.dialogs.conflict import ConflictDialog
from hubalign.gui.dialogs.import_talks import ImportDialog
from hubalign.gui.dialogs.replace_transcript import ReplaceTranscriptDialog
from hubalign.gui.dialogs.sentence import SentenceDialog
from hubalign.model import Side
from tests.builders import handed, listed, opened, project_with, rendition, retype
from tests.gui.driver import click, enter, fill


@pytest.fixture
def path(tmp_path):
    return project_with(tmp_path / "p.hubalign", a=rendition("A"), b=rendition("B"), c=rendition("C"))


def shown(user):
    lines = user.workspace.talk_list.lines
    return [lines.cells(line)[0] for line in range(lines.count)]


def test_a_talk_is_renamed_from_the_lists_menu_and_undo_gives_its_name_back(start, path):
    user = start(path)
    user.workspace.talk_list.customContextMenuRequested.emit(user.workspace.talk_list.rect().center())
    menu = QApplication.activePopupWidget()
    with user.typing("z"):
        QTest.mouseClick(menu, Qt.LeftButton, pos=menu.actionGeometry(user.window.commands["rename"]).center())
    assert shown(user) == ["b", "c", "z"] and user.workspace.talk_list.line == 2
    with user.warned() as texts, user.typing("b"):
        user.command("rename")
    assert "already" in texts[0]
    user.press("Ctrl+Z")
    assert shown(user) == ["a", "b", "c"]


def test_swapping_the_sides_keeps_the_work_and_takes_its_turn_in_undo(start, path):
    user = start(path)
    user.press("Return")
    user.command("swap_sides")
    assert user.texts(Side.SOURCE)[0] == "A says sentence 0." and user.links[0].confirmed
    user.press("Ctrl+Z")
    assert user.texts(Side.TARGET)[0] == "A says sentence 0." and user.links[0].confirmed
    user.press("Ctrl+Z")
    assert not user.links[0].confirmed


def test_a_removed_talk_comes_back_by_undo_or_from_the_menu(start, path):
    user = start(path)
    user.press("Ctrl+PgDown", "Return")
    user.command("remove_talk")
    assert shown(user) == ["a", "c"] and user.session.editor.name == "c"
    user.press("Shift+Y")  # which takes back word pairs only
    assert shown(user) == ["a", "c"]
    user.press("Ctrl+Z")
    assert user.session.editor.name == "b" and user.links[0].confirmed
    for _ in range(3):
        user.command("remove_talk")
    assert shown(user) == [] and user.session.editor is None
    user.press("Ctrl+Z")
    assert shown(user) == ["a"]
    with user.picking("b"):
        user.command("restore_talk")
    assert shown(user) == ["a", "b"] and user.session.editor.name == "b"


def test_a_corrected_file_replaces_a_transcript_and_the_losses_are_named(start, path, tmp_path):
    with opened(path, "a", "Ann") as editor:
        editor.confirm(range(6))
        editor.label([(Side.TARGET, 5)], "unclear")
    corrected = tmp_path / "a.txt"
    corrected.write_text("\n".join(f"A says sentence {number}." for number in range(5)))
    user = start(path)
    with user.warned() as texts, user.answering(ReplaceTranscriptDialog, lambda box: enter(box.paths[1], corrected)):
        user.command("replace_transcript")
    assert "confirmed again: 6" in texts[0] and "'unclear' is lost" in texts[0]
    assert user.shapes[-1] == (1, 0) and user.links[0].confirmed
    user.press("Ctrl+Z")
    assert user.shapes[-1] == (1, 1) and user.links[-1].confirmed


def test_importing_a_corrected_file_offers_to_replace(start, tmp_path):
    user, source, target = start(), tmp_path / "talk_ja.txt", tmp_path / "talk_en.txt"
    source.write_text("おはようございます。\n今日は蜂の話をします。", encoding="utf-8")
    target.write_text("Good morning to you all.\nToday I will talk about beas.")

    def answer(dialog):
        fill(dialog.one.paths[0], source)
        fill(dialog.one.paths[1], target)
        dialog.method.setCurrentIndex(dialog.method.findData("naive"))
        user.until(dialog.ok.isEnabled)
        click(dialog.ok)

    with user.answering(ImportDialog, answer):
        user.press("Ctrl+I")
    user.until(lambda: user.session.editor)
    user.press("Return")
    target.write_text("Good morning to you all.\nToday I will talk about bees.")
    with user.warned(take_offer=True) as texts, user.answering(ImportDialog, answer):
        user.press("Ctrl+I")
    assert "files have changed" in texts[0]
    with user.warned():
        pass
    assert user.texts(Side.TARGET)[-1].endswith("bees.") and user.links[0].confirmed and len(shown(user)) == 1


def test_changing_other_talks_confirmed_rows_is_asked_once_unless_a_confirmation_is_lost(start, path):
    with opened(path, "b", "Ben") as editor:
        editor.confirm(range(6))
    user, asked = start(path), []

    def cutting():
        def cut(dialog):
            for key in (*[Qt.Key.Key_Right] * 4, Qt.Key.Key_Return):
                QTest.keyClick(dialog.text, key)

        return user.answering(SentenceDialog, cut)

    def answering(key):
        def answer(dialog):
            asked.append(dialog.text.text())
            QTest.keyClick(dialog, key)

        return user.answering(OtherTalksDialog, answer)

    with answering(Qt.Key.Key_Return), cutting():
        user.press("C")
    assert "b: rows that keep their words and stay confirmed: 1" in asked[0] and "c:" not in asked[0]
    assert user.message == "Also changed in: b, c"
    user.press("End")
    with cutting():
        user.press("C")
    assert user.shapes[-1] == (2, 1) and listed(path)["b"].confirmed == 6
    user.view.go(2, Side.SOURCE)
    with answering(Qt.Key.Key_Escape):
        user.press("Shift+C")
    assert "must be confirmed again: 2" in asked[1] and len(user.texts(Side.SOURCE)) == 8
    user.press("Ctrl+Z")
    assert "Also changed in: b, c" in user.message


def test_two_corrections_of_one_sentence_are_settled_after_a_merge(start, path):
    theirs = handed(path, "Ben", "b")
    with opened(theirs, "b", "Ben") as editor:
        retype(editor, Side.SOURCE, 0, "<b>Ben's</b> {wording}")
        retype(editor, Side.SOURCE, 1, "Only Ben's.")
    with opened(path, "a", "Ann") as editor:
        retype(editor, Side.SOURCE, 0, "Ann's wording")
    user = start(path)

    def choose(dialog):
        assert "<b>Ben's</b> {wording}" in dialog.wordings.toPlainText()
        enter(dialog.search, "Ben's")

    with user.answering(ConflictDialog, choose), user.warned(take_offer=True) as texts, user.choosing(theirs):
        user.command("merge")
    assert "Took over corrections to a transcript: a" in texts[0]
    assert user.texts(Side.SOURCE)[:2] == ["<b>Ben's</b> {wording}", "Only Ben's."]


def test_a_star_follows_the_version_that_counts(start, path):
    with opened(handed(path, "Ben", "a"), "a", "Ben") as editor:
        editor.confirm(range(2))
    user = start(path)
    user.press("Return")
    with user.warned(), user.choosing(path.with_stem("Ben")):
        user.command("merge")
    assert shown(user) == ["a", "★ a (Ben)", "b", "c"]
    user.press("Return", "Return")
    assert shown(user) == ["★ a", "a (Ben)", "b", "c"]
