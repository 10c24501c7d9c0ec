"""An open project, in the current format."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Self

from hubalign.formats.output import PROJECT_ENDING
from hubalign.model import FileError
from hubalign.model.errors import translate_os_errors
from hubalign.storage import backups
from hubalign.storage.database import Busy, Database, Unwritable, check_name
from hubalign.storage.migrations import FORMAT_VERSION
from hubalign.storage.stamps import new_id

ENDING = PROJECT_ENDING


class Project(Database):
    """A project file. One in an older format is backed up and migrated when it is opened."""

    def __init__(self, path: Path | str, create: bool = False, read_only: bool = False) -> None:
        """With `read_only` the file stays as it is, and an older format is migrated in memory."""
        path = Path(path)
        check_name(path)
        # Only SQLite may open the file: on POSIX, closing any other handle drops this process's locks on it.
        with translate_os_errors(path):
            if create and not path.exists():
                with self.in_memory(path) as empty:
                    empty.copy_to(path, overwrite=False, mode=0o666)
            if not path.stat().st_size:
                raise FileError(path, "the file is empty")
            if path.is_dir() or not os.access(path, os.R_OK):
                raise FileError(path, "this is a folder, or permission to read it is denied")
        super().__init__(path)
        self.edited: set[str] = set()
        """The versions that have been edited through this connection."""
        try:
            if self.checked_format() < FORMAT_VERSION:
                self._migrate(in_place=not read_only)
            if read_only:
                self.read("PRAGMA query_only = ON")
        except BaseException:
            self.close()
            raise

    @classmethod
    def in_memory(cls, path: Path) -> Self:
        """A new, empty project that is meant for `path`, but is not written there until it is copied."""
        project = cls.__new__(cls)
        Database.__init__(project, path, in_memory=True)
        project.edited = set()
        project._create()
        project.write("INSERT INTO project (id) VALUES (?)", new_id())
        return project

    def _migrate(self, in_place: bool) -> None:
        """A file that cannot be written, or cannot be backed up first, can still be read."""
        self.verify()
        if in_place and os.access(self.path, os.W_OK) and self._backed_up():
            with suppress(Unwritable):
                self._upgrade()
                with suppress(Unwritable, Busy):
                    self.read("VACUUM")
                return
        self._move_to_memory()
        self._upgrade()
        self.read("PRAGMA query_only = ON")

    def _backed_up(self) -> bool:
        try:
            backups.keep_before_migrating(self)
        except Busy:
            raise
        except FileError:
            return False
        return True
