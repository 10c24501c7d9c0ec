"""What a project holds once: its settings, its trained weights, and the files that it was made from."""

from collections.abc import Iterable
from pathlib import Path
from typing import NamedTuple

from hubalign.storage.database import Database, columns_of


class Settings(NamedTuple):
    """The small values in the table `project`."""

    id: str
    last_version: str | None
    idle_seconds: float | None


class _Weights(NamedTuple):
    weights: bytes | None


class _SourceFile(NamedTuple):
    path: str


def read(project: Database) -> Settings:
    """The project's settings."""
    if found := project.records(Settings, f"SELECT {columns_of(Settings)} FROM project"):
        return found[0]
    raise project.damaged()


def set_last_version(project: Database, version: str) -> None:
    """Note which version to reopen."""
    project.write("UPDATE project SET last_version = ?", version)


def set_idle_seconds(project: Database, seconds: float | None) -> None:
    """Set how much of a gap between signs of work counts, or with None go back to the default."""
    project.write("UPDATE project SET idle_seconds = ?", seconds)


def weights(project: Database) -> bytes | None:
    """The aligner's weights, if it has been trained on this project."""
    return next((each.weights for each in project.records(_Weights, "SELECT weights FROM project")), None)


def set_weights(project: Database, data: bytes | None) -> None:
    """Store the aligner's weights."""
    project.write("UPDATE project SET weights = ?", data)


def source_files(project: Database) -> list[Path]:
    """The files that were read into the project, which no output may replace."""
    return [Path(each.path) for each in project.records(_SourceFile, "SELECT path FROM source_files")]


def add_source_files(project: Database, paths: Iterable[Path]) -> None:
    """Note that these files were read into the project."""
    names = (str(path.resolve()) for path in paths)
    # A name that is not valid Unicode cannot be stored, nor be typed as an output's.
    project.insert(
        "source_files", [_SourceFile(name) for name in names if name.encode(errors="replace").decode() == name]
    )
