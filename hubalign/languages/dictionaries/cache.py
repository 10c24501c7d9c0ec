"""Look-up tables that are slow to make, kept on disk so that a run reads only the entries that it needs."""

import os
import sqlite3
import tempfile
from collections.abc import Callable, Iterator, Mapping
from contextlib import closing, suppress
from pathlib import Path
from typing import Any, TypeVar

import platformdirs

from hubalign.model import FileError, Progress, no_progress

V = TypeVar("V", str, bytes)


def cache_folder() -> Path:
    """The folder for files that can be made again."""
    return Path(os.environ.get("HUBALIGN_CACHE") or platformdirs.user_cache_dir("hubalign", False)).absolute()


class CachedTable(Mapping[str, V]):
    """A mapping in a file of the cache folder, which is built when it is missing or damaged."""

    def __init__(self, name: str, build: Callable[[], Mapping[str, V]]) -> None:
        """The name ends in a number, which must change with what `build` gives."""
        self._name = name
        self._build: Callable[[], Mapping[str, V]] = build
        self._db: sqlite3.Connection | None = None

    def prepare(self, progress: Progress = no_progress, share: float = 0) -> Path:
        """Build the table unless it is there and whole, and give its file."""
        path = cache_folder() / f"{self._name}.sqlite"
        if not _is_whole(path):
            progress("Preparing the dictionaries (first run only)", share)
            self.store(self._build())
        return path

    def store(self, entries: Mapping[str, V], overwrite: bool = False) -> None:
        """Write the table's file. A whole one is left, unless `overwrite`: another process may have it open."""
        folder = cache_folder()
        path = folder / f"{self._name}.sqlite"
        try:
            folder.mkdir(parents=True, exist_ok=True)
            with tempfile.TemporaryDirectory(dir=folder) as drafts:
                draft = Path(drafts, path.name)
                with closing(sqlite3.connect(draft)) as db, db:
                    db.execute("CREATE TABLE entries (key TEXT PRIMARY KEY, value) WITHOUT ROWID")
                    db.executemany("INSERT INTO entries VALUES (?, ?)", sorted(entries.items()))
                if overwrite or not _is_whole(path):
                    draft.replace(path)
        except (OSError, sqlite3.Error) as error:
            cause = f"the dictionary cannot be stored here ({error}); set HUBALIGN_CACHE to another folder"
            raise FileError(folder, cause) from error

    def get(self, key: str, default: Any = None) -> Any:
        """The value for a key, or the default."""
        rows = self._select("SELECT value FROM entries WHERE key = ?", key)
        return rows[0][0] if rows else default

    def __getitem__(self, key: str) -> V:
        value: V | None = self.get(key)
        if value is None:
            raise KeyError(key)
        return value

    def __iter__(self) -> Iterator[str]:
        return (key for (key,) in self._select("SELECT key FROM entries"))

    def __len__(self) -> int:
        return int(self._select("SELECT count(*) FROM entries")[0][0])

    def __bool__(self) -> bool:
        return True

    def _select(self, query: str, *values: str) -> list[Any]:
        if self._db is None:
            self._db = open_unchanging(self.prepare())
        try:
            return self._db.execute(query, values).fetchall()
        except sqlite3.DatabaseError:  # damage inside the file shows only when that page is read
            self._db.close()
            self._db = None
            self.store(self._build(), overwrite=True)
            self._db = open_unchanging(self.prepare())
            return self._db.execute(query, values).fetchall()


def _is_whole(path: Path) -> bool:
    """Whether the file holds a table, and is as long as its header says."""
    with suppress(OSError, sqlite3.Error), closing(open_unchanging(path)) as db:
        db.execute("SELECT key FROM entries LIMIT 1").fetchall()
        (size,) = db.execute("SELECT page_count * page_size FROM pragma_page_count, pragma_page_size").fetchone()
        return bool(size == path.stat().st_size)
    return False


def open_unchanging(path: Path) -> sqlite3.Connection:
    """Open a database that nobody writes to, which needs no locks."""
    # SQLite refuses a host in a URI, so a Windows share is spelt file:////host/share.
    uri = path.as_uri().replace("file://", "file:////" if path.drive.startswith("\\\\") else "file://", 1)
    db = sqlite3.connect(f"{uri}?mode=ro&immutable=1", uri=True, check_same_thread=False)
    db.execute("PRAGMA mmap_size = 67108864")
    return db
