"""Bringing a project in an older format up to date, apart from opening it, since that can take long."""

from pathlib import Path

from hubalign.model import FileError, Progress, no_progress
from hubalign.storage.database import Database, check_name
from hubalign.storage.migrations import FORMAT_VERSION
from hubalign.storage.project import Project


def is_needed(path: Path) -> bool:
    """Whether the file is a project in an older format. What is wrong with any other file shows when it is opened."""
    try:
        check_name(path)
        if not path.is_file():
            return False
        with Database(path) as database:
            return database.checked_format() < FORMAT_VERSION
    except (OSError, FileError):
        return False


def upgrade(path: Path, progress: Progress = no_progress) -> None:
    """Back the project up and migrate it. One that cannot be written stays as it is."""
    progress("Updating the project for this version of hubalign", 0)
    Project(path).close()
