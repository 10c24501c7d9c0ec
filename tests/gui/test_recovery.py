import shutil
from pathlib import Path

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from hubalign.formats import read_bitext
from hubalign.gui.dialogs.export import ExportDialog
from hubalign.gui.dialogs.reports import ReportDialog
from hubalign.gui.dialogs.sentence import SentenceDialog
from hubalign.gui.progress import ProgressDialog
from hubalign.services import upgrade
from hubalign.storage import activity, backups, settings
from tests.builders import listed, opened, project_with, rendition
from tests.gui.driver import click
from tests.overwriting import EACH_WAY, in_place, locked


@pytest.fixture
def path(tmp_path):
    return project_with(tmp_path / "p.hubalign", a=rendition("A"), b=rendition("B"))


@pytest.fixture
def older(path):
    return shutil.copy2(path, path.with_stem("older"))


@pytest.fixture
def user(start, path, older):
    """Has confirmed two rows since the older copy was made."""
    user = start(path)
    user.press("Return", "Return")
    return user


def confirmed(path):
    return {name: talk.confirmed for name, talk in listed(path).items()}


@EACH_WAY
def test_an_older_copy_is_noticed_unasked_and_the_annotator_stays_in_their_own_work(user, path, older, put_over):
    with opened(older, "a", "Ben") as other:
        other.confirm(range(3, 6))
    with user.warned() as texts:
        put_over(older, path)
    assert "both are kept" in texts[0] and "a (Annotator A)" in texts[0]
    assert user.session.editor.name == "a (Annotator A)" and user.cursor.row == 2
    user.press("Return")
    assert confirmed(path) == {"a": 3, "a (Annotator A)": 3, "b": 0}


@EACH_WAY
@pytest.mark.parametrize("key", ["Return", "Ctrl+Z", "Ctrl+W", "Ctrl+Q"])
def test_an_older_copy_is_noticed_before_an_edit_and_on_closing(user, path, older, put_over, key):
    user.workspace.recovery_commands.watch_timer.stop()
    put_over(older, path)
    with user.warned():
        user.press(key)
    assert confirmed(path) == {"a": 2, "b": 0}
    assert (user.session.project is None) == (key in ("Ctrl+W", "Ctrl+Q"))


def test_no_export_is_made_from_an_older_copy_that_arrives_behind_the_dialog(user, path, older, tmp_path):
    def export(dialog):
        dialog.format.setCurrentIndex(dialog.format.findData("json"))
        click(dialog.ok)

    def overwrite_and_export(dialog):
        in_place(older, path)
        export(dialog)

    with user.warned(), user.choosing(tmp_path / "out"), user.answering(ExportDialog, overwrite_and_export):
        user.press("Ctrl+Shift+E")
    assert not (tmp_path / "out.json").exists()
    with user.choosing(tmp_path / "out"), user.answering(ExportDialog, export):
        user.press("Ctrl+Shift+E")
    user.settle()
    assert sum(link.confirmed for link in read_bitext(tmp_path / "out.json").links) == 2


@pytest.mark.parametrize("key", ["Ctrl+W", "Ctrl+Q"])
def test_closing_makes_a_backup(user, path, key):
    user.press(key)
    assert confirmed(backups.listed(path, user.session.data)[0]) == {"a": 2, "b": 0}


@pytest.mark.parametrize("kind", ["IMMEDIATE", "EXCLUSIVE"])
def test_reading_never_waits_for_another_writer(user, path, kind):
    """Every statement is watched: one that meets the lock must have been run with no patience."""
    waited = []

    def watch(statement):
        nonlocal patient
        if "busy_timeout" in statement:
            patient = not statement.endswith(" 0")
        elif patient and (kind == "EXCLUSIVE" or statement.startswith("BEGIN")):
            waited.append(statement)

    patient = True
    user.press("Ctrl+7")
    user.session.project._db.set_trace_callback(watch)
    with locked(path, kind):
        user.press("Down", "End", "Home", "F", "U", "]", "Ctrl+L", "Esc", "Ctrl+C")
        user.session.activity.end()
        for timer in (user.session.save_cursor_timer, user.session.activity_timer):
            timer.timeout.emit()
        user.workspace.recovery_commands.watch_timer.timeout.emit()
        user.view.setFocus()
        user.press("Ctrl+PgDown")
        user.qtbot.wait(150)
        assert waited == []
    user.until(lambda: user.session.editor.name == "b")


def test_moving_scrolling_and_typing_are_signs_of_work_but_reading_the_report_is_not(start, path):
    user = start(path)

    def stored():
        user.session.store_activity()
        return [(each.annotator, each.kind) for each in activity.stretches(user.session.project)]

    def type_and_cancel(dialog):
        before = stored()
        QTest.keyClicks(dialog.text, "ab")
        assert len(stored()) == len(before) + 1
        dialog.reject()

    def read(dialog):
        before = stored()
        QTest.keyClick(dialog.page, Qt.Key.Key_Down)
        assert stored() == before
        dialog.idle.setFocus()
        dialog.idle.selectAll()
        QTest.keyClicks(dialog.idle, "300\r")
        dialog.reject()

    assert stored() == []
    user.press("Down", "Down", "Right")
    assert stored() == [("Annotator A", "reading")]
    QTest.wheelEvent(user.window.windowHandle(), user.window.rect().center(), QPoint(0, -120))
    assert len(stored()) == 2
    with user.answering(SentenceDialog, type_and_cancel):
        user.press("E")
    with user.answering(ReportDialog, read):
        user.press("Ctrl+E")
    assert settings.read(user.session.project).idle_seconds == 300


def test_a_project_in_the_old_format_is_migrated_behind_a_progress_dialog(start, tmp_path):
    old = Path(shutil.copy(Path(__file__).parents[1] / "storage" / "format-1" / "bees.hubalign", tmp_path))
    user = start(old)
    assert user.session.project is None and user.window.findChild(ProgressDialog).isVisible()
    user.until(lambda: user.session.editor)
    assert not upgrade.is_needed(old)
