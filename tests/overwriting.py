"""What other programs do to an open project."""

import shutil
import sqlite3
import sys
from contextlib import closing, contextmanager

import pytest


def in_place(older, path):
    shutil.copy2(older, path)


def by_rename(older, path):
    if sys.platform == "win32":
        pytest.skip("Windows keeps an open file from being replaced")
    shutil.copy2(older, path.with_suffix(".tmp")).replace(path)


EACH_WAY = pytest.mark.parametrize("put_over", [in_place, by_rename])


@contextmanager
def locked(path, kind="EXCLUSIVE"):
    """Hold the lock as another writer does. An exclusive one keeps readers out too."""
    with closing(sqlite3.connect(path, isolation_level=None)) as other:
        other.execute(f"BEGIN {kind}")
        yield
