"""Rotating copies of a project. They lie in the user's data folder, so that the project stays one file."""

import json
import os
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from datetime import datetime
from pathlib import Path

import platformdirs

from hubalign.formats.output import PROJECT_ENDING, make_folder, write_bytes
from hubalign.model import FileError, Progress, no_progress
from hubalign.model.errors import translate_os_errors
from hubalign.storage.database import Database
from hubalign.storage.stamps import digest

_LATEST, _DAYS = 4, 7  # the newest copies are kept, and the last one of each of so many days with work
_SMALL = 5  # megabytes; between the backups that commands make of a larger project lies a second for each megabyte
_OWNER = "project.json"  # says which project a folder's backups are of, and where that lay
_OLD_FORMAT = " format "  # in the name of a copy that was made before migrating, which is never rotated out


def data_folder() -> Path:
    """Where backups and the demo are kept."""
    return Path(os.environ.get("HUBALIGN_DATA") or platformdirs.user_data_path("hubalign", False))


def folder_for(project: Path, data: Path) -> Path:
    """Where a project's backups go. It goes by the path, since a damaged project cannot be asked who it is."""
    return data / "backups" / f"{project.stem[:60]}-{digest([ascii(str(project.resolve()))])[:8]}"


def listed(project: Path, data: Path) -> list[Path]:
    """A project's backups, newest first, with those made before it was renamed or moved."""
    folders = {folder_for(project, data), *_former_folders(project, data)}
    return sorted((copy for folder in folders for copy in _copies(folder)), key=lambda copy: copy.name, reverse=True)


def back_up(project: Path, data: Path, progress: Progress = no_progress) -> None:
    """Make a backup, unless nothing has changed. A damaged project gets none: it would push out the good ones."""
    progress("Backing up", 0)
    folder = folder_for(project, data)
    with translate_os_errors(project):
        changed = project.stat().st_mtime
    with translate_os_errors(folder), Database(project) as opened:
        earlier = _rotating(folder)
        if earlier and abs(earlier[0].stat().st_mtime - changed) < 1e-3:
            return
        opened.checked_format()
        opened.verify()
        os.utime(_copy(opened, folder), (changed, changed))  # which state it is, whatever a shared disk's clock says
        copies = _rotating(folder)
        daily = list({copy.name[:10]: copy for copy in reversed(copies)}.values())
        for copy in set(copies[_LATEST:]) - set(daily[-_DAYS:]):
            copy.unlink(missing_ok=True)


@contextmanager
def around(project: Path) -> Iterator[list[FileError]]:
    """Back a project up before and after some work changes it. Gives a list that takes any failure to do so."""
    failures: list[FileError] = []

    def attempt() -> None:
        try:
            if project.is_file() and project.suffix.lower() == PROJECT_ENDING and _is_due(project):
                back_up(project, data_folder())
        except FileError as error:
            failures[:] = [error]

    attempt()
    try:
        yield failures
    finally:
        attempt()


def keep_before_migrating(opened: Database) -> None:
    """Keep a copy in the old format, which the release that wrote it can still open."""
    folder = folder_for(opened.path, data_folder())
    with translate_os_errors(folder):
        _copy(opened, folder, f"{_OLD_FORMAT}{opened.checked_format()}")


def save_copy(project: Path, copy: Path, progress: Progress = no_progress) -> Path:
    """Copy a project as it is. This also restores a backup, as a new project, so that nothing is replaced."""
    progress("Copying", 0)
    with translate_os_errors(project):
        project.stat()
    with Database(project) as opened:
        opened.checked_format()
        opened.copy_to(copy)
    return copy


def _is_due(project: Path) -> bool:
    """A script may change a large project a thousand times, and must not copy it each time."""
    megabytes, earlier = project.stat().st_size / 2**20, _rotating(folder_for(project, data_folder()))
    return megabytes < _SMALL or not earlier or abs(time.time() - earlier[0].stat().st_ctime) > megabytes


def _copy(opened: Database, folder: Path, remark: str = "") -> Path:
    """Only the user can read a backup, whoever can read the project."""
    make_folder(folder)
    for private in (folder.parent, folder):
        with suppress(OSError):  # not every disk knows of permissions
            private.chmod(0o700)
    for draft in folder.glob(".*.part"):  # of a backup that was cut short
        with suppress(OSError):
            if draft.stat().st_mtime < time.time() - 3600:
                draft.unlink()
    copy = folder / f"{datetime.now():%Y-%m-%d %H.%M.%S.%f}{remark}{PROJECT_ENDING}"
    opened.copy_to(copy, mode=0o600)
    write_bytes(folder / _OWNER, json.dumps({"id": project_id(opened), "path": str(opened.path.resolve())}).encode())
    return copy


def project_id(opened: Database) -> str:
    """The id of a project in any format. Its copies share it."""
    if opened.checked_format() == 1:
        found = opened.read("SELECT trim(json, '\"') FROM settings WHERE name = 'id'")
    else:
        found = opened.read("SELECT id FROM project")
    if not found:
        raise opened.damaged()
    return str(found[0][0])


def _copies(folder: Path) -> list[Path]:
    return sorted(folder.glob(f"[0-9]*{PROJECT_ENDING}"), reverse=True)


def _rotating(folder: Path) -> list[Path]:
    return [copy for copy in _copies(folder) if _OLD_FORMAT not in copy.name]


def _former_folders(project: Path, data: Path) -> Iterator[Path]:
    """Those of this very project, under a path where it no longer is."""
    if not project.is_file():
        return
    with suppress(FileError), Database(project) as opened:
        own = project_id(opened)
        for note in (data / "backups").glob(f"*/{_OWNER}"):
            with suppress(OSError, ValueError, KeyError):
                owner = json.loads(note.read_bytes())
                if owner["id"] == own and not Path(owner["path"]).exists():
                    yield note.parent
