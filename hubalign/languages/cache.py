"""Look-up tables that are slow to make, kept on disk so that a run reads only the entries that it needs."""

import os
import sqlite3
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

import platformdirs

from hubalign.model import FileError, Progress, no_progress

V = TypeVar("V", str, bytes)


def cache_folder() -> Path:
    return Path(os.environ.get("HUBALIGN_CACHE") or platformdirs.user_cache_dir("hubalign", False)).absolute()


class Table(Mapping[str, V]):
    def __init__(self, name: str, build: Callable[[], Mapping[str, V]]) -> None:
        """The name ends in a number, which must change with what `build` gives."""
        self._name = name
        self._build: Callable[[], Mapping[str, V]] = build

    def prepare(self, progress: Progress = no_progress, share: float = 0) -> Path:
        """Build the table unless it is there."""
        folder = cache_folder()
        path = folder / f"{self._name}.sqlite"
        if not path.exists():
            progress("Preparing the dictionaries (first run only)", share)
            try:
                self._write(path)
            except (OSError, sqlite3.Error) as error:
                cause = f"the dictionary cannot be stored here ({error}); set HUBALIGN_CACHE to another folder"
                raise FileError(folder, cause) from error
        return path

    def get(self, key: str, default: Any = None) -> Any:
        row = self._db.execute("SELECT value FROM entries WHERE key = ?", (key,)).fetchone()
        return default if row is None else row[0]

    def __getitem__(self, key: str) -> V:
        value: V | None = self.get(key)
        if value is None:
            raise KeyError(key)
        return value

    def __iter__(self) -> Iterator[str]:
        return (key for (key,) in self._db.execute("SELECT key FROM entries"))

    def __len__(self) -> int:
        return int(self._db.execute("SELECT count(*) FROM entries").fetchone()[0])

    def __bool__(self) -> bool:
        return True

    @cached_property
    def _db(self) -> sqlite3.Connection:
        return open_unchanging(self.prepare())

    def _write(self, path: Path) -> None:
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder, path.name)
            with closing(sqlite3.connect(draft)) as db, db:
                db.execute("CREATE TABLE entries (key TEXT PRIMARY KEY, value) WITHOUT ROWID")
                db.executemany("INSERT INTO entries VALUES (?, ?)", sorted(self._build().items()))
            if not path.exists():  # another process may have got there first, and have it open
                draft.replace(path)


def open_unchanging(path: Path) -> sqlite3.Connection:
    # SQLite refuses a host in a URI, so a Windows share is spelt file:////host/share.
    uri = path.as_uri().replace("file://", "file:////" if path.drive.startswith("\\\\") else "file://", 1)
    db = sqlite3.connect(f"{uri}?immutable=1", uri=True, check_same_thread=False)
    db.execute("PRAGMA mmap_size = 67108864")
    return db
