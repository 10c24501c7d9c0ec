import shutil
from contextlib import nullcontext
from unittest.mock import patch

import pytest
from PySide6.QtCore import QMimeData, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QFileDialog

from hubalign.formats import read_bitext, registry
from hubalign.gui.dialogs.export import ExportDialog
from hubalign.gui.dialogs.import_talks import ImportDialog
from hubalign.gui.dialogs.reports import ReportDialog
from hubalign.gui.progress import ProgressDialog
from hubalign.model import Side, WordPair
from hubalign.services import talks
from hubalign.services.editor import Editor
from hubalign.services.files.imports import DEMO_FILES
from hubalign.services.lexicon import word_pairs
from hubalign.services.lexicon.word_pairs import Verdict
from hubalign.storage import backups, settings
from hubalign.storage.project import Project
from tests.builders import listed, project_with, rendition
from tests.gui.driver import click, fill


def drop(window, *paths):
    data = QMimeData()
    data.setUrls([QUrl.fromLocalFile(path) for path in paths])
    for kind in (QDragEnterEvent, QDropEvent):
        QApplication.sendEvent(window, kind(QPointF(300, 300), Qt.CopyAction, data, Qt.LeftButton, Qt.NoModifier))


def test_columns_are_previewed_and_picked(start, tmp_path):
    user, path = start(), tmp_path / "talk.csv"
    path.write_text("a,b,c\nおはようございます。,Good morning to you.,Morning to all of you.\n", encoding="utf-8")

    def answer(dialog):
        user.until(lambda: "Tick the tiers" in dialog.state.text())
        assert not dialog.ok.isEnabled()
        for side, line in ((Side.SOURCE, 0), (Side.TARGET, 2)):
            dialog.one.tiers[side].setCurrentRow(line)
            QTest.keyClick(dialog.one.tiers[side], Qt.Key.Key_Space)
        user.until(dialog.ok.isEnabled)
        assert (
            dialog.one.sentences[1].lines.cells(dialog.one.sentences[1].lines.count - 1)[1] == "Morning to all of you."
        )
        fill(dialog.one.name, "朝")
        click(dialog.ok)

    with user.answering(ImportDialog, answer):
        drop(user.window, path)
    user.until(lambda: user.session.editor)
    assert user.texts(Side.TARGET)[-1] == "Morning to all of you."
    assert [talk.name for talk in user.session.talks.values()] == ["朝"]


def test_a_bad_file_is_named_and_cannot_be_imported(start, tmp_path):
    user = start()

    def answer(dialog):
        for side in Side:
            fill(dialog.one.paths[side], DEMO_FILES[0])
        user.until(lambda: "one side only" in dialog.state.text())
        assert "speaker.tsv" in dialog.state.text() and not dialog.ok.isEnabled()
        dialog.reject()

    with user.answering(ImportDialog, answer):
        user.press("Ctrl+I")
    assert user.session.project is None


def test_a_folder_is_imported_once_the_speakers_side_and_the_pairing_are_settled(start, tmp_path):
    user, folder = start(), tmp_path / "corpus"
    folder.mkdir()
    for number in (1, 2):
        (folder / f"talk{number}_ja.txt").write_text(f"第{number}回の講演を始めます。", encoding="utf-8")
        (folder / f"talk{number}_en.txt").write_text(f"Let us now begin with lecture number {number}.")
    (folder / "talk3_en.txt").write_text("Nobody has transcribed the speaker of this one.")

    def answer(dialog):
        user.until(dialog.many.question.isVisible)
        assert not dialog.ok.isEnabled()
        QTest.keyClick(dialog.many.speaker, Qt.Key.Key_J)
        user.until(dialog.ok.isEnabled)
        assert not dialog.many.question.isVisible()
        items = [dialog.many.list.topLevelItem(line) for line in range(3)]
        assert [(x.text(1), x.text(2)) for x in items] == [
            ("talk1_ja.txt", "talk1_en.txt"),
            ("talk2_ja.txt", "talk2_en.txt"),
            ("", "talk3_en.txt"),
        ]
        items[0].setCheckState(0, Qt.CheckState.Unchecked)
        click(dialog.many.swap)
        dialog.method.setCurrentIndex(dialog.method.findData("length"))
        click(dialog.ok)

    with user.answering(ImportDialog, answer):
        drop(user.window, folder)
    user.until(lambda: user.session.editor)
    assert len(user.session.talks) == 1 and user.texts(Side.TARGET) == ["第2回の講演を始めます。"]
    assert user.session.editor.bitext.target.language == "ja"


def test_the_export_dialog_offers_every_format_and_says_what_is_left_out(rows, tmp_path):
    user = rows((2, 1), (1, 0), (1, 1))
    user.press("Return", "Return")

    def choosing(key):
        def answer(dialog):
            assert dialog.format.count() == len(registry.WRITABLE)
            dialog.format.setCurrentIndex(dialog.format.findData(key))
            dialog.confirmed.setChecked(True)
            click(dialog.ok)

        return user.answering(ExportDialog, answer)

    with user.choosing(tmp_path / "out"), choosing("eaf"):
        user.press("Ctrl+Shift+E")
    user.settle()
    assert [link.shape for link in read_bitext(tmp_path / "out.eaf").links] == [(2, 1), (1, 0)]
    with user.warned() as texts, user.choosing(tmp_path / "out"), choosing("lines"):
        user.press("Ctrl+Shift+E")
    assert "cannot hold: times" in texts[0]


@pytest.mark.skipif("sys.platform == 'win32'", reason="Windows keeps an open file from vanishing")
def test_when_the_project_vanishes_the_work_goes_on_in_a_copy(rows, tmp_path):
    user = rows((1, 1), (1, 1))
    user.press("Return")
    user.session.project.path.unlink()
    with user.choosing(tmp_path / "rescued"), user.warned(take_offer=True) as texts:
        user.press("Return")
    assert "nothing was stored" in texts[0] and user.session.project.path.name == "rescued.hubalign"
    assert [link.confirmed for link in user.links] == [True, False] and user.cursor.row == 1
    user.press("Return")
    assert user.links[1].confirmed


def test_a_damaged_project_is_left_alone_and_restored_from_its_backup(rows, tmp_path):
    user = rows((1, 1), (1, 1))
    path = user.session.project.path
    user.press("Return")
    user.workspace.recovery_commands.timer.start(0)
    user.until(lambda: backups.listed(path, user.session.data) and not user.workspace.recovery_commands.worker.busy)
    user.press("Ctrl+W")
    path.write_bytes(damaged := path.read_bytes()[:5000])
    with user.choosing(tmp_path / "restored"), user.picking(""), user.warned(take_offer=True) as texts:
        user.press("Return")
    user.until(lambda: user.session.editor)
    assert "damaged" in texts[0] and path.read_bytes() == damaged and user.links[0].confirmed


def test_long_work_is_cancelled_and_leaves_nothing(start):
    user = start()
    with user.answering(ProgressDialog, lambda dialog: QTest.keyClick(dialog, Qt.Key.Key_Escape)):
        user.command("demo")
    assert user.session.worker.pid is None and not user.session.demo.exists()


def test_a_copy_never_replaces_a_project(rows, tmp_path):
    user = rows((1, 1))
    other = shutil.copy(user.session.project.path, tmp_path / "other.hubalign")
    user.press("Return")
    before = other.read_bytes()
    with user.warned() as texts, user.choosing(other):
        user.command("copy")
    assert "exists already" in texts[0] and other.read_bytes() == before


def test_the_preview_shows_warnings_and_the_encoding_which_can_be_overridden(start, tmp_path):
    user, source, target = start(), tmp_path / "de.txt", tmp_path / "en.srt"
    source.write_text("Schöne Grüße aus München, wir fangen jetzt an.", encoding="cp1252")
    target.write_text("1\n00:00:05,000 --> 00:00:02,000\nGreetings from Munich, we will now begin.\n")

    def answer(dialog):
        fill(dialog.one.paths[0], source)
        fill(dialog.one.paths[1], target)
        for encoding, word in (("cp1251", "Schцne"), ("cp1252", "Schöne")):
            dialog.encoding.setCurrentText(encoding)
            user.until(dialog.ok.isEnabled)
            assert word in dialog.one.sentences[0].lines.cells(0)[1] and encoding in dialog.one.counts[0].text()
        assert dialog.remarks.isVisible() and "en.srt" in dialog.remarks.toPlainText()
        dialog.reject()

    with user.answering(ImportDialog, answer):
        user.press("Ctrl+I")


@pytest.mark.parametrize(("scope", "files"), [(1, ["a.json"]), (2, ["a (Ben).json", "a.json"])])
def test_all_talks_are_exported_in_the_version_that_counts_unless_all_are_asked_for(start, tmp_path, scope, files):
    path = project_with(tmp_path / "p.hubalign", a=rendition("A"))
    with Project(path) as project:
        Editor(project, talks.fork(project, listed(path)["a"].id, "a (Ben)"), "Ben").confirm(range(2))
    user = start(path)

    def answer(dialog):
        dialog.format.setCurrentIndex(dialog.format.findData("json"))
        dialog.talks.setCurrentIndex(scope)
        click(dialog.ok)

    with user.choosing(tmp_path), user.answering(ExportDialog, answer):
        user.press("Ctrl+Shift+E")
    user.settle()
    assert sorted(each.name for each in (tmp_path / "p-json").iterdir()) == files
    assert read_bitext(tmp_path / "p-json" / files[0]).links[0].confirmed


@pytest.mark.parametrize("command", ["export", "export_glossary", "report"])
def test_nothing_that_the_window_writes_replaces_an_imported_file(rows, tmp_path, command):
    user, transcript = rows((1, 1)), tmp_path / "talk.csv"
    transcript.write_text("the only copy")
    settings.add_source_files(user.session.project, [transcript])
    word_pairs.decide(user.session.project, {WordPair.of("ja", "文", "en", "sentence"): Verdict.ACCEPTED}, "A")

    def export(dialog):
        dialog.format.setCurrentIndex(dialog.format.findData("csv"))
        click(dialog.ok)

    def report(dialog):
        with user.warned():
            click(dialog.export_log)
        dialog.reject()

    answering = {
        "export": lambda: user.answering(ExportDialog, export),
        "report": lambda: user.answering(ReportDialog, report),
        "export_glossary": nullcontext,
    }
    with patch.object(QFileDialog, "exec", return_value=1), patch.object(QFileDialog, "selectedFiles") as chosen:
        chosen.return_value = [str(transcript)]
        with answering[command](), nullcontext() if command == "report" else user.warned():
            user.command(command)
    assert transcript.read_text() == "the only copy"
