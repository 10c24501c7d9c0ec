import random
import subprocess
import sys
from pathlib import Path

import pytest
from PySide6.QtCore import QSettings, Qt
from PySide6.QtGui import QKeySequence
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractItemView, QComboBox, QHeaderView, QLineEdit, QTextEdit, QWidget

from hubalign.gui import translation
from hubalign.gui.actions import ACTIONS
from hubalign.gui.app import Application
from hubalign.gui.keyboard.key_sheet import KeyDialog, KeySheet
from hubalign.services.editor import Editor
from tests import recount
from tests.builders import numbered, project_with
from tests.gui.driver import click, enter


def test_no_two_actions_share_a_key():
    keys = [key.toString() for each in ACTIONS.values() if each.keys for key in QKeySequence.listFromString(each.keys)]
    assert all(keys) and len(keys) == len(set(keys))


def test_the_input_method_stays_off_in_the_table(rows):
    user = rows((1, 1), (1, 1))
    user.press("Down", "Right")
    assert user.view.hasFocus() and not user.view.testAttribute(Qt.WidgetAttribute.WA_InputMethodEnabled)


def test_a_command_is_found_by_name(rows):
    user = rows((1, 1), (1, 1))
    with user.picking("ＭＥＲＧＥ below"):
        user.press("Ctrl+K")
    assert user.shapes == [(2, 2)]


def test_keys_text_size_and_layout_are_remembered(rows, start):
    user = rows((1, 1), (1, 1))
    path, size = user.session.project.path, user.view.font().pointSizeF()

    def press_new_key(dialog):
        QTest.keyClick(dialog.key, Qt.Key.Key_A)
        assert "Add missing sentence" in dialog.remark.text()
        click(dialog.ok)

    def rebind(sheet):
        with user.answering(KeyDialog, press_new_key):
            enter(sheet.search, "merge with the row below")
        sheet.reject()

    with user.answering(KeySheet, rebind):
        user.press("F1")
    user.press("Ctrl+=", "Ctrl+5")
    user.window.close()
    user = start(path)
    user.press("M", "A")
    assert user.shapes == [(2, 2)] and user.session.editor.work.added == 2
    assert user.view.font().pointSizeF() > size and not user.workspace.timeline.isVisible()


def test_the_panels_reopen_as_wide_as_they_were(rows, start):
    def widths(user):
        user.qtbot.wait(50)
        return [each.width() for each in (user.workspace.talk_list, user.workspace.lexicon)]

    user = rows((1, 1))
    path = user.session.project.path
    user.press("Ctrl+F")
    before = widths(user)
    user.window.close()
    user.session.settings.remove("geometry")  # which would be cut down to the tests' small screen
    assert widths(start(path)) == before


def test_the_panels_below_the_table_keep_their_own_heights(rows):
    user = rows((1, 1))
    user.qtbot.wait(50)
    height = user.view.height()
    user.press("Ctrl+F")
    user.until(lambda: user.view.height() < height - 80)
    user.press("Esc", "Ctrl+6")
    user.until(lambda: user.view.height() > height - 40)


def test_it_fits_a_small_screen_and_its_controls_have_names(rows):
    user = rows((1, 1))
    user.press("Ctrl+6", "Ctrl+7", "Ctrl+L")
    size = user.window.minimumSizeHint()
    assert size.width() <= 1366 and size.height() <= 700
    for each in user.window.findChildren(QWidget):
        inner = isinstance(each, QHeaderView) or each.window() is not user.window
        if isinstance(each, QAbstractItemView | QComboBox | QLineEdit | QTextEdit) and not inner:
            assert each.accessibleName(), each


@pytest.fixture
def application(qapp, qtbot, tmp_path):
    settings = QSettings(str(tmp_path / "settings.ini"), QSettings.Format.IniFormat)
    settings.setValue("annotator", "A")
    settings.setValue("language", "en")
    settings.setValue("told/JMdict", True)
    application = Application(qapp, settings, tmp_path)
    application.window.begin(project_with(tmp_path / "p.hubalign", talk=numbered([(1, 1)] * 2)))
    yield application
    application.window.close()
    translation.install(qapp, "en")


def test_the_window_turns_japanese_and_stays_at_its_row(application, qtbot):
    old = application.window
    old.commands["confirm"].trigger()
    old.commands["japanese"].trigger()
    qtbot.waitUntil(lambda: application.window is not old)
    assert "ファイル" in application.window.menus["&File"].title() and "確定" in application.window.status.counts.text()
    assert application.window.workspace.view.cursor_at.row == 1


def test_an_unexpected_error_shows_a_plain_dialog_and_loses_nothing(rows):
    user = rows((1, 1), (1, 1))
    user.press("Return")
    with user.warned() as texts:
        user.workspace.recovery_commands.explain(ZeroDivisionError())
    assert "Every edit that you saw on screen is saved" in texts[0] and user.links[0].confirmed


def test_the_window_starts_without_numeric_libraries():
    code = "import sys, hubalign.gui.app; print({'numpy', 'pandas', 'fugashi', 'av', 'lxml'} & set(sys.modules))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True).stdout == "set()\n"


def test_no_edit_or_panel_loads_a_numeric_library():
    tour = Path(__file__).with_name("numeric_tour.py")
    command = [sys.executable, "-m", "pytest", "-q", "--noconftest", "-p", "no:cacheprovider", tour]
    result = subprocess.run(command, capture_output=True, text=True, encoding="utf-8", errors="replace")
    assert result.returncode == 0, result.stdout


_ROW_KEYS = "Q A W S Shift+W Shift+S M D D B Return Return Shift+Return Ctrl+Z Ctrl+Z Ctrl+Y"
_MOVING = "Up Down Down Left Right Shift+Down Shift+Up Shift+Right Home End F U Esc"


@pytest.mark.parametrize(("seed", "more"), [(0, ""), (1, ""), (2, "Del Shift+C O"), (3, "Del Shift+C O filter")])
def test_after_random_keys_the_screen_the_file_and_the_report_agree(rows, seed, more):
    user, chance = rows(*[(1, 1), (2, 1), (1, 0), (1, 2), (0, 1)] * 4), random.Random(seed)
    for key in chance.choices(f"{_ROW_KEYS} {_MOVING} {more}".split(), k=300):
        if key == "filter":
            user.press("Ctrl+L", chance.choice(["Up", "Down"]), "Ctrl+L")
        else:
            user.press(key)
        user.view.viewport().repaint()
        assert user.view.rows.shows(user.cursor.row) and user.view.verticalHeader().count() == len(user.view.rows.shown)
    user.press("Ctrl+Shift+L", "Ctrl+A", "Return")
    user.workspace.timeline.repaint()
    stored = Editor(user.session.project, user.session.editor.version)
    assert stored.bitext == user.view.rows.bitext
    counts = recount.check(user.session.project.path)["talk"]
    assert f"added {counts['added']}  ·  moved {counts['moved']}" in user.status
    assert more or counts["performed"] >= counts["minimum"] > 0
