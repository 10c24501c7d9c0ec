"""Each project format's tables, and the steps from one format to the next.

To change the format, add `format_N.sql` with all of its tables and a module `to_format_N`, and list it in `_steps`.
A released format's files never change.
"""

import sqlite3
from collections.abc import Callable, Iterator
from pathlib import Path

FORMAT_VERSION = 2


def create_tables(db: sqlite3.Connection, version: int) -> None:
    """Make a format's tables, inside the caller's transaction."""
    for statement in _statements(Path(__file__).with_name(f"format_{version}.sql").read_text(encoding="utf-8")):
        db.execute(statement)
    db.execute(f"PRAGMA user_version = {version}")


def upgrade(db: sqlite3.Connection) -> None:
    """Bring a project to the current format, inside the caller's transaction."""
    (found,) = db.execute("PRAGMA user_version").fetchone()
    for version in range(found + 1, FORMAT_VERSION + 1):
        _steps()[version](db)


def _steps() -> dict[int, Callable[[sqlite3.Connection], None]]:
    from hubalign.storage.migrations import to_format_2

    return {2: to_format_2.migrate}


def _statements(script: str) -> Iterator[str]:
    """`executescript` would commit the transaction first."""
    statement = ""
    for line in script.splitlines(keepends=True):
        statement += line
        if sqlite3.complete_statement(statement):
            yield statement
            statement = ""
