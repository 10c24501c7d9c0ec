"""Entries of the append-only edit log."""

import json
import sqlite3
from collections.abc import Sequence
from enum import StrEnum
from typing import NamedTuple

from hubalign.model import FileError, Link, Side, chain
from hubalign.model.edits import Change
from hubalign.project.store import Project


class Kind(StrEnum):
    ADD = "add missing sentence"
    MOVE = "move sentence"
    DRAG = "drag"
    MERGE = "merge"
    SPLIT = "split"
    SWAP = "swap"
    CONFIRM = "confirm"
    UNCONFIRM = "unconfirm"
    REALIGN = "realign"
    IMPORT = "import corrected"
    UNDO = "undo"
    REDO = "redo"


class Place(NamedTuple):
    """The cursor."""

    row: int = 0
    side: Side = Side.SOURCE
    line: int = 0
    """Which of the row's sentences on that side."""


class Entry(NamedTuple):
    id: str
    talk: str
    parent: str | None
    annotator: str
    time: str
    kind: str
    added: int = 0
    moved: int = 0
    automatic: int = 0
    refers: str | None = None
    change: str | None = None

    def decoded(self) -> Change:
        stored = json.loads(self.change or "")

        def links(rows: list[list[int]]) -> tuple[Link, ...]:
            laid = chain((row[:2] for row in rows), *stored["start"])
            return tuple(Link(*link[:2], bool(row[2]), row[3]) for link, row in zip(laid, rows, strict=True))

        return Change(stored["row"], links(stored["before"]), links(stored["after"]))


def encoded(change: Change) -> str:
    """A row is [source count, target count, confirmed, confidence]; `start` numbers the first sentences."""
    before, after = ([[*link.shape, link.confirmed, link.confidence] for link in rows] for rows in change[1:])
    start = [change.before[0].on(side).start for side in Side]
    return json.dumps({"row": change.row, "start": start, "before": before, "after": after}, separators=(",", ":"))


def append(db: sqlite3.Connection, entry: Entry) -> None:
    db.execute(f"INSERT INTO log VALUES ({', '.join('?' * len(entry))})", entry)


def history(project: Project, talk: str, head: str | None) -> Sequence[Entry]:
    """The entries that lead to `head`, oldest first."""
    entries = {row[0]: Entry(*row) for row in project.read("SELECT * FROM log WHERE talk = ?", talk)}
    line = []
    while head is not None:
        if head not in entries:
            raise FileError(project.path, "the project is damaged: its log has a gap")
        line.append(entries.pop(head))
        head = line[-1].parent
    return line[::-1]
