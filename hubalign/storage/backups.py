"""Rotating copies of a project. They lie in the user's data folder, so that the project stays one file."""

import os
import time
from contextlib import suppress
from datetime import datetime
from pathlib import Path

import platformdirs

from hubalign.formats.output import make_folder
from hubalign.model import Progress, no_progress
from hubalign.model.errors import translate_os_errors
from hubalign.storage.project import ENDING, Project, digest

_LATEST, _DAYS = 4, 7  # the newest copies are kept, and the last one of each of so many days with work


def data_folder() -> Path:
    return platformdirs.user_data_path("hubalign", False)


def folder_for(project: Path, data: Path) -> Path:
    """It goes by the path, since a damaged project cannot be asked who it is."""
    return data / "backups" / f"{project.stem[:60]}-{digest([ascii(str(project.resolve()))])[:8]}"


def listed(project: Path, data: Path) -> list[Path]:
    """Newest first. Each is named after its local time."""
    return sorted(folder_for(project, data).glob(f"[0-9]*{ENDING}"), reverse=True)


def back_up(project: Path, data: Path, progress: Progress = no_progress) -> None:
    """Nothing is copied if nothing has changed, nor if the project is damaged: that would push out the good copies."""
    progress("Backing up", 0)
    folder, earlier = folder_for(project, data), listed(project, data)
    with Project(project) as opened, translate_os_errors(folder):
        changed = project.stat().st_mtime
        if earlier and abs(earlier[0].stat().st_mtime - changed) < 1e-3:
            return
        opened.verify()
        make_folder(folder)
        for draft in folder.glob(".*.part"):  # of a backup that was cut short
            with suppress(OSError):
                if draft.stat().st_mtime < time.time() - 3600:
                    draft.unlink()
        opened.copy_to(newest := folder / f"{datetime.now():%Y-%m-%d %H.%M.%S}{ENDING}")
        os.utime(newest, (changed, changed))  # which state this is, whatever the clock of a shared disk says
        copies = listed(project, data)
        daily = list({copy.name[:10]: copy for copy in reversed(copies)}.values())
        for copy in set(copies[_LATEST:]) - set(daily[-_DAYS:]):
            copy.unlink(missing_ok=True)


def save_copy(project: Path, copy: Path, progress: Progress = no_progress) -> Path:
    """This also restores a backup, as a new project, so that whatever it replaces is still there."""
    progress("Copying", 0)
    with Project(project) as opened:
        opened.copy_to(copy)
    return copy
