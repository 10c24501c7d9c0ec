"""Every kind of edit and every panel, after which the process has loaded no numeric library.

`test_window.py` runs this in a process of its own, which is why its name keeps it from being collected.
"""

import sys
import wave

from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from hubalign.gui.dialogs.export import ExportDialog
from hubalign.gui.dialogs.import_talks import ImportDialog
from hubalign.gui.dialogs.pair import PairDialog
from hubalign.gui.dialogs.replace_all import ReplaceAllDialog
from hubalign.gui.dialogs.replace_transcript import ReplaceTranscriptDialog
from hubalign.gui.dialogs.reports import ReportDialog
from hubalign.gui.dialogs.sentence import SentenceDialog
from hubalign.gui.dialogs.sound import OffsetDialog, RecordingsDialog
from hubalign.model import Side
from hubalign.services.files.imports import DEMO_FILES
from hubalign.storage.log import EditKind
from hubalign.storage.versions import Cursor
from tests.gui.driver import Driver, click, enter, fill


def tour(qtbot, folder):
    user = Driver(qtbot, folder, aligner=True)
    workspace = user.workspace

    def choose_files(dialog):
        for side in Side:
            fill(dialog.one.paths[side], DEMO_FILES[side])
        dialog.method.setCurrentIndex(dialog.method.findData("naive"))
        user.until(dialog.ok.isEnabled)
        enter(dialog.project, folder / "p.hubalign")

    def type_text(dialog):
        QTest.keyClicks(dialog.text, "Well then.")
        QTest.keyClick(dialog.text, Qt.Key.Key_Return)

    def cut(dialog):
        for key in (Qt.Key.Key_Right, Qt.Key.Key_Right, Qt.Key.Key_Return):
            QTest.keyClick(dialog.text, key)

    def make_pair(dialog):
        fill(dialog.terms[0], "蜂")
        enter(dialog.terms[1], "bee")

    def read_report(dialog):
        user.until(lambda: dialog.page.images)
        dialog.reject()

    with user.answering(ImportDialog, choose_files):
        user.press("Ctrl+I")
    user.until(lambda: user.session.editor)
    workspace.lexicon.extraction.stop()
    user.press("Ctrl+R")
    user.settle()
    user.press("Home", "M", "M")
    user.until(lambda: workspace.alternatives.offered)
    user.press("1", "Home", "P", "Right", "Down", "Down", "P")
    user.settle()
    user.press("Home", "Left", "M", "D", "A", "Shift+S", "Ctrl+Z", "Ctrl+Y", "Right", "Shift+S", "B", "Home", "Return")
    user.press("Up", "Shift+Return", "Left", "Home", "M", "M", "O", "Shift+C", "End", "Del", "Home")
    user.drag(Cursor(0, Side.SOURCE), user.sentence_centre(Cursor(1, Side.SOURCE)))
    for key, answer in (("I", type_text), ("E", type_text), ("C", cut)):
        with user.answering(SentenceDialog, answer):
            user.press(key)
    with user.typing("a note"):
        user.press("Shift+E")
    with user.answering(PairDialog, make_pair):
        user.press("Shift+P")
    with user.answering(OffsetDialog, lambda dialog: click(dialog.ok)):
        user.command("offset")
    with user.answering(RecordingsDialog, lambda dialog: enter(dialog.paths[0], folder / "talk.wav")):
        user.command("recordings")
    user.until(lambda: workspace.timeline.tracks[0].peaks)
    user.press("]", "0", "Ctrl+F")
    enter(workspace.find_panel.text, "bee")
    user.until(lambda: workspace.find_panel.hits)
    enter(workspace.find_panel.new, "wasp")
    with user.answering(ReplaceAllDialog, lambda dialog: click(dialog.ok)):
        click(workspace.find_panel.every)
    user.settle()
    corrected = folder / "corrected.tsv"
    corrected.write_text(DEMO_FILES[1].read_text(encoding="utf-8").replace("library", "museum"), encoding="utf-8")
    with user.warned(), user.answering(ReplaceTranscriptDialog, lambda dialog: enter(dialog.paths[1], corrected)):
        user.command("replace_transcript")
    for command in ("swap_sides", "undo", "remove_talk", "undo"):
        user.command(command)
    user.view.setFocus()
    user.filter_by("status", "Omissions")
    user.press("Ctrl+Shift+L", "L", "L", "L", "L", "L")
    user.command("extract")
    user.until(lambda: workspace.lexicon.shown)
    user.press("Y")
    workspace.lexicon.extraction.stop()
    with user.choosing(folder / "out"), user.warned(), user.answering(ExportDialog, choose_lines):
        user.press("Ctrl+Shift+E")
    with user.choosing(folder / "terms.tsv"):
        user.command("export_glossary")
    with user.answering(ReportDialog, read_report):
        user.press("Ctrl+E")
    kinds = {entry.kind for entry in user.session.editor.entries}
    user.window.close()
    return kinds


def choose_lines(dialog):
    dialog.format.setCurrentIndex(dialog.format.findData("lines"))
    click(dialog.ok)


def test_tour(qtbot, tmp_path):
    with wave.open(str(tmp_path / "talk.wav"), "wb") as sound:
        sound.setparams((1, 2, 8000, 0, "NONE", ""))
        sound.writeframes(bytes(range(256)) * 100)
    kinds = tour(qtbot, tmp_path)
    assert not {"numpy", "scipy"} & set(sys.modules)
    # The window has no command of its own for these.
    assert set(EditKind) - kinds <= {EditKind.IMPORT, EditKind.CORRECTION, EditKind.ACCEPT, EditKind.WORD_LINK}
