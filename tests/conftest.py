import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest
from hypothesis import settings

from hubalign.cli import main
from hubalign.formats import read_pair
from hubalign.services.files.imports import DEMO, DEMO_FILES, import_talks

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
os.environ["HUBALIGN_DATA"] = (
    _DATA := tempfile.TemporaryDirectory()
).name  # so that backups stay out of the user's folder
settings.register_profile("quick", derandomize=True, deadline=None, max_examples=150, database=None)
settings.load_profile("quick")


@pytest.fixture
def shared():
    folder = Path(__file__).parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("the shared data is absent")
    return folder


@pytest.fixture(scope="session")
def demo():
    """The demo talk, not aligned."""
    return read_pair(*DEMO_FILES)


@pytest.fixture(scope="session")
def _demo_project(tmp_path_factory):
    path = tmp_path_factory.mktemp("demo") / "demo.hubalign"
    import_talks(path, DEMO)
    return path


@pytest.fixture
def demo_project(_demo_project, tmp_path):
    return Path(shutil.copy(_demo_project, tmp_path))


@pytest.fixture
def run(capsys):
    """Run a command in this process. Gives its status, standard output and standard error."""

    def run(*arguments):
        status = main([str(each) for each in arguments])
        return (status, *capsys.readouterr())

    return run


@pytest.fixture
def python():
    """Run Python in a process of its own."""

    def python(*arguments):
        return subprocess.run([sys.executable, *map(str, arguments)], capture_output=True, encoding="utf-8")

    return python
