"""The project file, and the one path by which anything is written to it."""

import hashlib
import json
import os
import sqlite3
import uuid
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager
from datetime import UTC, datetime
from functools import cache
from pathlib import Path
from typing import Any, Self

from hubalign.formats.output import PROJECT_ENDING, atomic_write, protect
from hubalign.model import FileError
from hubalign.model.errors import translate_os_errors

ENDING = PROJECT_ENDING
FORMAT_VERSION = 1
_APPLICATION_ID = int.from_bytes(b"HUBA")
_PATIENCE = 5  # seconds to wait for another writer
_PROGRAMS = "SELECT sql FROM sqlite_master WHERE type IN ('trigger', 'view') OR sql LIKE '%VIRTUAL%'"
_DAMAGED = "the project is damaged or cut off, and was left as it is; File > Restore a backup may help"
_FOREIGN = "this is not a hubalign project, or its start is damaged"
_UNWRITABLE = {
    sqlite3.SQLITE_FULL: "the disk is full, so nothing was stored",
    sqlite3.SQLITE_READONLY: "the project or its folder is read-only, or it has been moved, so nothing was stored",
    sqlite3.SQLITE_CANTOPEN: "the project's folder is read-only, full or gone, so nothing was stored",
    sqlite3.SQLITE_IOERR: "the disk is full or cannot be reached, so nothing was stored",
}
_CAUSES = {
    sqlite3.SQLITE_BUSY: "another program is using the project; try again when it has finished",
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_NOTADB: _FOREIGN,
}
CAUSES = *_UNWRITABLE.values(), *_CAUSES.values()


class Unwritable(FileError):
    """The project cannot be written where it is. A copy elsewhere can."""


def new_id() -> str:
    """Unique across projects, because copies get merged."""
    return uuid.uuid4().hex


def now() -> str:
    return datetime.now(UTC).isoformat(timespec="milliseconds")


def digest(texts: Iterable[str]) -> str:
    return hashlib.sha256("\n".join(texts).encode()).hexdigest()[:32]


def check_name(path: Path) -> None:
    if path.suffix.lower() != ENDING:
        raise FileError(path, f"this is not a project: a project's name ends in {ENDING}")


def check_new_name(path: Path) -> None:
    check_name(path)
    if path.exists():
        raise FileError(path, "this exists already and may hold somebody's work; choose another name")


@contextmanager
def placing(path: Path, overwrite: bool = True) -> Iterator[Path]:
    """As `atomic_write`, for a project. SQLite would apply a crashed predecessor's journal to the new file."""
    check_name(path)
    with atomic_write(path, overwrite) as draft:
        yield draft
        if overwrite or not path.exists():
            Path(f"{path.resolve()}-journal").unlink(missing_ok=True)


class Project:
    """SQLite's default rollback journal is kept: write-ahead logging is unsafe in network and synced folders."""

    def __init__(self, path: Path | str, create: bool = False) -> None:
        self.path = Path(path)
        check_name(self.path)
        # Only SQLite may open the file: on POSIX, closing any other handle drops this process's locks on it.
        with translate_os_errors(self.path):
            if create and not self.path.exists():
                with placing(self.path, overwrite=False) as draft:
                    draft.write_bytes(_empty_project())
            if not self.path.stat().st_size:
                raise FileError(self.path, "the file is empty")
            if self.path.is_dir() or not os.access(self.path, os.R_OK):
                raise FileError(self.path, "this is a folder, or permission to read it is denied")
        with self.explained():
            self._db = sqlite3.connect(self.path, isolation_level=None, timeout=_PATIENCE)
        try:
            self.read("PRAGMA trusted_schema = OFF")  # the file may be somebody else's
            if self.read("PRAGMA application_id")[0][0] != _APPLICATION_ID:
                raise FileError(self.path, _FOREIGN)
            if self.read("PRAGMA user_version")[0][0] > FORMAT_VERSION:
                raise FileError(self.path, "a newer hubalign made this project; upgrade to open it")
            if set(self.read(_PROGRAMS)) != _own_programs():
                raise FileError(self.path, "the project holds triggers or views that hubalign did not make")
        except FileError:
            self.close()
            raise

    def close(self) -> None:
        self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def read(self, query: str, *values: object) -> list[Any]:
        with self.explained():
            return self._db.execute(query, values).fetchall()

    @contextmanager
    def transaction(self) -> Iterator[sqlite3.Connection]:
        """Everything inside is on the disk when this ends, or nothing is."""
        with self.explained(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield self._db

    def setting(self, name: str, default: Any = None) -> Any:
        found = self.read("SELECT json FROM settings WHERE name = ?", name)
        with self.explained():
            return json.loads(found[0][0]) if found else default

    def set_setting(self, name: str, value: object) -> None:
        with self.transaction() as db:
            db.execute("INSERT OR REPLACE INTO settings VALUES (?, ?)", (name, json.dumps(value, ensure_ascii=False)))

    def copy_to(self, path: Path) -> None:
        """A consistent copy, also while others write and after the file has vanished."""
        protect([self.path], path)
        with placing(path) as draft, self.explained(path), closing(sqlite3.connect(draft)) as copy:
            copy.execute("PRAGMA journal_mode = OFF")  # a draft that is cut short is thrown away
            self._db.backup(copy, pages=2000)

    def verify(self) -> None:
        if self.read("PRAGMA quick_check(1)") != [("ok",)]:
            raise self.damaged()

    def damaged(self) -> FileError:
        return FileError(self.path, _DAMAGED)

    @contextmanager
    def explained(self, path: Path | None = None) -> Iterator[None]:
        """Turn what SQLite says, and stored values that make no sense, into a message that names the file."""
        try:
            yield
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in _UNWRITABLE:
                raise Unwritable(path or self.path, _UNWRITABLE[code]) from error
            raise FileError(self.path, _CAUSES.get(code, f"the project is damaged ({error})")) from error
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise self.damaged() from error


def _schema() -> sqlite3.Connection:
    db = sqlite3.connect(":memory:")
    db.executescript(Path(__file__).with_name("schema.sql").read_text(encoding="utf-8"))
    return db


@cache
def _own_programs() -> set[Any]:
    with closing(_schema()) as db:
        return set(db.execute(_PROGRAMS))


def _empty_project() -> bytes:
    with closing(_schema()) as db:
        db.execute(f"PRAGMA application_id = {_APPLICATION_ID}")
        db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
        db.execute("INSERT INTO settings VALUES ('id', ?)", (json.dumps(new_id()),))
        db.commit()
        return db.serialize()
