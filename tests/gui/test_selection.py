import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from hubalign.model import Side
from hubalign.storage.versions import Cursor

START = [(1, 1), (2, 2), (1, 1), (1, 1)]


@pytest.mark.parametrize(
    ("keys", "shapes"),
    [
        ("Shift+Down W", [(3, 1), (0, 2), (1, 1), (1, 1)]),
        ("Down Shift+Down S", [(1, 1), (1, 2), (0, 1), (3, 1)]),
        ("Down Shift+Down Shift+W", [(1, 1), (3, 0), (0, 2), (0, 1), (1, 1)]),
        ("Shift+End M", [(1, 1), (4, 4)]),
        ("Shift+Down Shift+Down Del", [(1, 1), (0, 2), (0, 1), (1, 1)]),
        ("Shift+Down Shift+Down Shift+C", [(1, 1), (1, 2), (0, 1), (1, 1)]),
        ("Shift+End Esc M", [(1, 1), (2, 2), (1, 1), (1, 1)]),
    ],
)
def test_an_edit_acts_on_the_selection(rows, keys, shapes):
    user = rows(*START)
    user.press("Down", *keys.split())
    assert user.shapes == shapes


@pytest.mark.parametrize(
    ("keys", "confirmed"),
    [
        ("Down Shift+Down Shift+Down Return", "0110"),
        ("End Up Ctrl+Return", "1110"),
        ("Ctrl+A Return Shift+Return", "1110"),
    ],
)
def test_several_rows_are_confirmed_at_once(rows, keys, confirmed):
    user = rows(*START)
    user.press(*keys.split())
    assert "".join(str(int(link.confirmed)) for link in user.links) == confirmed


def test_a_selection_made_with_the_mouse_is_dragged_whole(rows):
    user = rows(*START)
    for line, held in ((0, Qt.KeyboardModifier.NoModifier), (1, Qt.KeyboardModifier.ShiftModifier)):
        point = user.sentence_centre(Cursor(1, Side.TARGET, line))
        QTest.mouseClick(user.view.viewport(), Qt.MouseButton.LeftButton, held, point)
    user.drag(Cursor(1, Side.TARGET, 1), user.sentence_centre(Cursor(2, Side.TARGET)))
    assert user.shapes == [(1, 1), (2, 0), (1, 3), (1, 1)]


def test_a_click_on_its_number_selects_a_row_which_copies_as_a_line(rows):
    user = rows(*START)
    QTest.mouseClick(user.view.viewport(), Qt.MouseButton.LeftButton, pos=QPoint(10, 10))
    user.press("Ctrl+C")
    assert QApplication.clipboard().text() == f"{user.texts(Side.SOURCE)[0]}\t{user.texts(Side.TARGET)[0]}"


def test_a_filter_shows_only_its_rows_and_commands_spare_the_hidden(rows):
    user = rows((1, 1), (1, 0), (1, 1), (1, 0), (1, 0))
    user.press("End")
    with user.picking("not speech"):
        user.press("T")
    user.filter_by("status", "Om")
    assert user.view.rows.shown == [1, 3]
    user.press("Ctrl+A", "Return")
    assert [link.confirmed for link in user.links] == [False, True, False, True, False]
    user.press("Ctrl+Shift+L")
    assert list(user.view.rows.shown) == [0, 1, 2, 3, 4]


def test_doubtful_rows_are_jumped_to_and_filtered(start, demo_project):
    user = start(demo_project)
    doubtful = [row for row, link in enumerate(user.links) if link.confidence < 0.7]
    visited = []
    for _ in doubtful:
        user.press("F")
        visited.append(user.cursor.row)
    assert doubtful and sorted(visited) == doubtful
    user.filter_by("confidence", "Confidence below 7")
    assert user.view.rows.shown == doubtful
