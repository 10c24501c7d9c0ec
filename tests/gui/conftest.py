import multiprocessing

import pytest

from hubalign.gui.look import theme
from tests.builders import numbered, project_with
from tests.gui.driver import Driver


@pytest.fixture(scope="session", autouse=True)
def _theme(qapp):
    theme.install(qapp)


@pytest.fixture
def start(qtbot, tmp_path):
    """Opens a window as the program does. Windows of one test share their settings."""
    drivers = []

    def start(project=None, **options):
        drivers.append(Driver(qtbot, tmp_path, project, **options))
        return drivers[-1]

    yield start
    for driver in drivers:
        driver.window.close()
    assert not multiprocessing.active_children()


@pytest.fixture
def rows(start, tmp_path):
    """A window on a talk with rows of the given shapes."""
    return lambda *shapes: start(project_with(tmp_path / "p.hubalign", talk=numbered(shapes)))
