import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest

from hubalign.model import Side
from hubalign.services.editor import Editor
from hubalign.storage.project import Project
from hubalign.storage.versions import Cursor

START = [(1, 1), (2, 2), (1, 1)]


@pytest.mark.parametrize(
    ("keys", "shapes", "added", "moved"),
    [
        ("Q", [(0, 1), (3, 2), (1, 1)], 1, 0),
        ("A", [(1, 1), (3, 2), (0, 1)], 1, 0),
        ("Right Q", [(1, 0), (2, 3), (1, 1)], 1, 0),
        ("Right A", [(1, 1), (2, 3), (1, 0)], 1, 0),
        ("W", [(2, 1), (1, 2), (1, 1)], 0, 1),
        ("S", [(1, 1), (0, 2), (3, 1)], 0, 2),
        ("Right W", [(1, 2), (2, 1), (1, 1)], 0, 1),
        ("Right Down S", [(1, 1), (2, 1), (1, 2)], 0, 1),
        ("Shift+W", [(1, 1), (1, 0), (1, 2), (1, 1)], 0, 1),
        ("Down Shift+S", [(1, 1), (1, 2), (1, 0), (1, 1)], 0, 1),
        ("M", [(1, 1), (3, 3)], 2, 0),
        ("Shift+M", [(3, 3), (1, 1)], 2, 0),
        ("D", [(1, 1)] * 4, 0, 2),
    ],
)
def test_each_key_makes_its_edit_counts_it_and_can_be_undone(rows, keys, shapes, added, moved):
    user = rows(*START)
    user.press("Down", *keys.split())
    assert user.shapes == shapes
    assert f"added {added}  ·  moved {moved}" in user.status
    user.press("Ctrl+Z")
    assert user.shapes == START and "added 0  ·  moved 0" in user.status
    user.press("Ctrl+Shift+Z")
    assert user.shapes == shapes


def test_the_menu_makes_the_same_edit(rows):
    user = rows(*START)
    menu = user.window.menus["&Row"]
    menu.popup(QPoint())
    QTest.mouseClick(
        menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(user.window.commands["add_below"]).center()
    )
    assert user.shapes == [(2, 1), (1, 2), (1, 1)]


@pytest.mark.parametrize(
    ("cursor", "row", "shapes"),
    [
        (Cursor(1, Side.SOURCE, 0), 0, [(2, 1), (1, 2), (1, 1)]),
        (Cursor(1, Side.TARGET, 1), 2, [(1, 1), (2, 1), (1, 2)]),
        (Cursor(0, Side.TARGET, 0), 2, [(1, 0), (2, 0), (1, 4)]),
    ],
)
def test_a_sentence_is_dragged_to_another_row(rows, cursor, row, shapes):
    user = rows(*START)
    user.drag(cursor, user.sentence_centre(Cursor(row, cursor.side)))
    assert user.shapes == shapes


def test_a_drop_between_rows_makes_a_new_one(rows):
    user = rows(*START)
    user.drag(Cursor(1, Side.SOURCE, 1), QPoint(200, user.view.rowViewportPosition(2)))
    assert user.shapes == [(1, 1), (1, 2), (1, 0), (1, 1)]


def test_an_edit_that_cannot_be_made_says_why(rows):
    user = rows(*START)
    user.press("Q")
    assert (user.shapes, user.message) == (START, "There is no sentence above to add.")


def test_an_edit_is_in_the_file_before_it_is_on_screen(rows):
    user, stored = rows(*START), []

    def look():
        with Project(user.session.project.path) as project:
            editor = Editor(project, user.session.editor.version)
            stored.append((editor.links[0].shape, editor.entries[-1].annotator))

    user.view.rows.rowsRemoved.connect(look)
    user.press("M")
    assert stored == [((3, 3), "Annotator A")]


def test_an_edit_that_cannot_be_stored_is_not_shown(rows):
    user = rows(*START)
    with Project(user.session.project.path) as project:
        Editor(project, user.session.editor.version, "Annotator B").merge(range(1, 3))
    with user.warned() as texts:
        user.press("A")
    assert user.shapes == [(1, 1), (3, 3)] and "p.hubalign" in texts[0]


def test_the_extractor_runs_in_another_process_and_can_be_cancelled(start, demo_project):
    user = start(demo_project, extract=True)
    extraction = user.workspace.lexicon.extraction
    user.until(lambda: extraction.worker.busy and extraction.worker.pid)
    user.press("Return")
    assert user.links[0].confirmed
    QTest.mouseClick(extraction.button, Qt.MouseButton.LeftButton)
    assert not extraction.worker.busy and extraction.worker.pid is None
