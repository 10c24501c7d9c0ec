"""The connection to a project file, and the one path by which anything is written to it."""

import sqlite3
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import cache
from pathlib import Path
from types import UnionType
from typing import Any, NamedTuple, Self, TypeVar, get_args, get_type_hints

from hubalign.formats.output import APPLICATION_ID, PROJECT_ENDING, atomic_write, protect
from hubalign.model import FileError
from hubalign.storage import migrations

RecordT = TypeVar("RecordT", bound=NamedTuple)

_PATIENCE = 5  # seconds to wait for another writer
_DAMAGED = "the project is damaged or cut off, and was left as it is; File > Restore a backup may help"
_FOREIGN = "this is not a hubalign project, or its start is damaged"
_BUSY = "another program is using the project; try again when it has finished"
_UNWRITABLE = {
    sqlite3.SQLITE_FULL: "the disk is full, so nothing was stored",
    sqlite3.SQLITE_READONLY: "the project or its folder is read-only, or it has been moved, so nothing was stored",
    sqlite3.SQLITE_CANTOPEN: "the project's folder is read-only, full or gone, so nothing was stored",
    sqlite3.SQLITE_IOERR: "the disk is full or cannot be reached, so nothing was stored",
}
_UNREADABLE = {sqlite3.SQLITE_CORRUPT: _DAMAGED, sqlite3.SQLITE_NOTADB: _FOREIGN}
CAUSES = *_UNWRITABLE.values(), *_UNREADABLE.values(), _BUSY


class Unwritable(FileError):
    """The project cannot be written where it is. A copy elsewhere can."""


class Busy(FileError):
    """Another program holds the project's lock."""


def check_name(path: Path) -> None:
    """Refuse a name that is not a project's."""
    if path.suffix.lower() != PROJECT_ENDING:
        raise FileError(path, f"this is not a project: a project's name ends in {PROJECT_ENDING}")


def check_new_name(path: Path) -> None:
    """Refuse a name that is not a project's, or that a file has already."""
    check_name(path)
    if path.exists():
        raise FileError(path, "this exists already and may hold somebody's work; choose another name")


class Database:
    """A project's SQLite file in any format.

    It keeps the default rollback journal, since write-ahead logging is unsafe in network and synced folders.
    """

    def __init__(self, path: Path, in_memory: bool = False) -> None:
        """`path` names a database in memory too, in messages and for the recordings that lie beside it."""
        self.path = path
        with self._translate_errors():
            self._db = _connect(":memory:" if in_memory else path)

    def close(self) -> None:
        """Give up the file."""
        self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def read(self, query: str, *values: object) -> list[Any]:
        """The rows that a query gives."""
        with self._translate_errors():
            return self._db.execute(query, values).fetchall()

    def records(self, kind: type[RecordT], query: str, *values: object) -> list[RecordT]:
        """The rows that a query gives, as named tuples. A value of the wrong type is damage."""
        return self.as_records(kind, self.read(query, *values))

    def as_records(self, kind: type[RecordT], rows: Sequence[Sequence[Any]]) -> list[RecordT]:
        """Rows that have been read, as named tuples. A value of the wrong type is damage."""
        for column, allowed in zip(zip(*rows, strict=True), _stored_types(kind), strict=bool(rows)):
            if not allowed.issuperset(map(type, column)):
                raise self.damaged()
        return list(map(kind._make, rows))

    def write(self, statement: str, *values: object) -> int:
        """Run one statement, in a transaction of its own if none is open. Gives how many rows it changed."""
        with self.transaction():
            return self._db.execute(statement, values).rowcount

    def insert(self, table: str, records: Sequence[NamedTuple], conflict: str = "IGNORE") -> None:
        """Store records whose fields are the table's columns. By default, those that are there are left alone."""
        if records:
            columns = records[0]._fields
            marks = ", ".join("?" * len(columns))
            with self.transaction():
                self._db.executemany(
                    f"INSERT OR {conflict} INTO {table} ({', '.join(columns)}) VALUES ({marks})", records
                )

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Everything inside is on the disk when this ends, or nothing is. An inner one is part of the outer."""
        if self._db.in_transaction:
            yield
            return
        with self._translate_errors(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    @contextmanager
    def without_waiting(self) -> Iterator[None]:
        """Inside this, another program's lock raises `Busy` at once."""
        self.read("PRAGMA busy_timeout = 0")
        try:
            yield
        finally:
            self.read(f"PRAGMA busy_timeout = {round(1000 * _PATIENCE)}")

    def forget_pages(self) -> None:
        """Read the file afresh. SQLite cannot always tell that another program has overwritten it."""
        self.read("PRAGMA shrink_memory")

    @contextmanager
    def decoding(self) -> Iterator[None]:
        """For the code that decodes a stored value, and for no other: a value that makes no sense is damage."""
        try:
            yield
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
            raise self.damaged() from error

    def damaged(self) -> FileError:
        """The error for a file that holds something that hubalign would not have written."""
        return FileError(self.path, _DAMAGED)

    def verify(self) -> None:
        """Check every page of the file."""
        if self.read("PRAGMA quick_check(1)") != [("ok",)]:
            raise self.damaged()

    def stated_format(self) -> int:
        """The format version in the file's header."""
        if self.read("PRAGMA application_id")[0][0] != int.from_bytes(APPLICATION_ID):
            raise FileError(self.path, _FOREIGN)
        return int(self.read("PRAGMA user_version")[0][0])

    def checked_format(self) -> int:
        """The file's format version, once its tables are known to be that format's. It may be somebody else's."""
        version = self.stated_format()
        if version > migrations.FORMAT_VERSION:
            raise FileError(self.path, "a newer hubalign made this project; upgrade to open it")
        if version < 1:
            raise self.damaged()
        programs, columns = _layout(version)
        if set(self.read(_PROGRAMS)) != programs:
            raise FileError(self.path, "the project holds triggers or views that hubalign did not make")
        if not columns <= set(self.read(_COLUMNS)):
            raise self.damaged()
        return version

    def copy_to(self, path: Path, overwrite: bool = True, mode: int | None = None) -> None:
        """Write a consistent copy, also while others write and after the file has vanished.

        By default, whoever cannot read this project cannot read the copy.
        """
        check_name(path)
        protect([self.path], path)
        with atomic_write(path, overwrite, self.permissions if mode is None else mode) as draft:
            with self._translate_errors(path), closing(sqlite3.connect(draft)) as copy:
                copy.execute("PRAGMA journal_mode = OFF")  # a draft that is cut short is thrown away
                self._db.backup(copy, pages=2000)
            if overwrite or not path.exists():  # SQLite would apply a crashed predecessor's journal to the new file
                Path(f"{path.resolve()}-journal").unlink(missing_ok=True)

    @property
    def permissions(self) -> int:
        """The permission bits for a copy of the file: its own, and the owner's right to write."""
        return self.path.stat().st_mode & 0o666 | 0o600 if self.path.exists() else 0o600

    def _create(self) -> None:
        with self.transaction():
            self._db.execute(f"PRAGMA application_id = {int.from_bytes(APPLICATION_ID)}")
            migrations.create_tables(self._db, migrations.FORMAT_VERSION)

    def _upgrade(self) -> None:
        with self.transaction(), self.decoding():
            try:
                migrations.upgrade(self._db)
            except sqlite3.IntegrityError as error:
                raise self.damaged() from error

    def _move_to_memory(self) -> None:
        copy = _connect(":memory:")
        with self._translate_errors():
            self._db.backup(copy)
        self._db.close()
        self._db = copy

    @contextmanager
    def _translate_errors(self, written: Path | None = None) -> Iterator[None]:
        """Turn what SQLite says of the file or the disk into a message. A fault in our own SQL stays an exception."""
        try:
            yield
        except sqlite3.DatabaseError as error:
            code = getattr(error, "sqlite_errorcode", 0) & 0xFF
            if code in _UNWRITABLE:
                raise Unwritable(written or self.path, _UNWRITABLE[code]) from error
            if code == sqlite3.SQLITE_BUSY:
                raise Busy(self.path, _BUSY) from error
            if code in _UNREADABLE:
                raise FileError(self.path, _UNREADABLE[code]) from error
            if not code and isinstance(error, sqlite3.OperationalError):  # stored text that is not UTF-8
                raise self.damaged() from error
            raise


def columns_of(kind: type[NamedTuple]) -> str:
    """A record's fields, as the column list of a query."""
    return ", ".join(kind._fields)


_PROGRAMS = "SELECT sql FROM sqlite_master WHERE type IN ('trigger', 'view') OR sql LIKE '%VIRTUAL%'"
_COLUMNS = "SELECT t.name, c.name FROM sqlite_master t, pragma_table_info(t.name) c WHERE t.type = 'table'"


def _connect(target: Path | str) -> sqlite3.Connection:
    db = sqlite3.connect(target, isolation_level=None, timeout=_PATIENCE)
    db.execute("PRAGMA trusted_schema = OFF")  # the file may be somebody else's
    db.execute("PRAGMA fullfsync = ON")  # on macOS, a plain fsync leaves the data in the drive's cache
    return db


@cache
def _layout(version: int) -> tuple[set[Any], set[Any]]:
    """The triggers and the columns that a format has."""
    with closing(sqlite3.connect(":memory:")) as db:
        migrations.create_tables(db, version)
        return set(db.execute(_PROGRAMS)), set(db.execute(_COLUMNS))


@cache
def _stored_types(kind: type) -> list[set[type]]:
    """For each field of a record, the types in which SQLite may give it."""
    hints = get_type_hints(kind).values()
    options = (get_args(hint) if isinstance(hint, UnionType) else (hint,) for hint in hints)
    return [{int if each is bool else each for each in allowed} for allowed in options]
