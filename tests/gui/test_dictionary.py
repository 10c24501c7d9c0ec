from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hubalign.gui.commands.dictionary import DictionaryDialog
from hubalign.languages import DICTIONARIES
from tests.builders import numbered, project_with
from tests.gui.driver import click
from tests.languages.test_installation import XML, _no_dictionary, served  # noqa: F401

JMDICT = DICTIONARIES[0]


def test_a_missing_dictionary_is_named_once_and_then_fetched_from_the_menu(start, tmp_path, served, monkeypatch):  # noqa: F811
    monkeypatch.setattr(JMDICT, "url", f"{served}/JMdict_e")
    path = project_with(tmp_path / "p.hubalign", talk=numbered([(1, 1)]))
    user = start(path, dictionary_notice=True)

    def decline(dialog):
        assert "not installed" in dialog.text.text()
        QTest.keyClick(dialog, Qt.Key.Key_Return)
        assert not dialog.result()

    with user.answering(DictionaryDialog, decline):
        pass
    user.window.close()
    user = start(path, dictionary_notice=True)
    user.qtbot.wait(500)
    assert QApplication.activeModalWidget() is None

    with user.warned() as texts, user.answering(DictionaryDialog, lambda dialog: click(dialog.ok)):
        user.command("dictionary")
    assert "download failed" in texts[0] and not JMDICT.installed
    (tmp_path / "JMdict_e").write_bytes(XML)
    with user.warned() as texts, user.answering(DictionaryDialog, lambda dialog: click(dialog.ok)):
        user.command("dictionary")
    assert "JMdict 2026-03-04 is in use" in texts[0] and JMDICT.installed
