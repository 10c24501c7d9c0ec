"""Entries of the append-only edit log."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from enum import StrEnum
from typing import NamedTuple

from hubalign.formats.alignments import bitext_json
from hubalign.model import FileError, Link, RowState, Side, chain
from hubalign.model.edits import Change, Splice
from hubalign.storage.project import Project


class EditKind(StrEnum):
    ADD = "add missing sentence"
    MOVE = "move sentence"
    DRAG = "drag"
    MERGE = "merge"
    SPLIT = "split"
    SWAP = "swap"
    CONFIRM = "confirm"
    UNCONFIRM = "unconfirm"
    ALTERNATIVE = "alternative"
    SETTLE = "settle"
    REALIGN = "realign"
    EDIT = "edit sentence"
    CUT = "cut sentence"
    JOIN = "join sentences"
    TYPE = "type sentence"
    DELETE = "delete sentence"
    LABEL = "label"
    NOTE = "note"
    IMPORT = "import corrected"
    UNDO = "undo"
    REDO = "redo"


class Cursor(NamedTuple):
    """The cursor."""

    row: int = 0
    side: Side = Side.SOURCE
    line: int = 0
    """Which of the row's sentences on that side."""


class Entry(NamedTuple):
    id: str
    bitext: str
    parent: str | None
    annotator: str
    time: str
    kind: str
    added: int = 0
    moved: int = 0
    automatic: int = 0
    pins: int = 0
    sentences: int = 0
    refers: str | None = None
    change: str | None = None

    def decoded(self) -> Change:
        stored = json.loads(self.change or "")

        def links(rows: list[list[int]]) -> tuple[Link, ...]:
            laid = chain((row[:2] for row in rows), *stored["start"])
            return tuple(Link(*link.sides, RowState(row[2]), row[3]) for link, row in zip(laid, rows, strict=True))

        splices = tuple(
            Splice(Side(side), at, tuple(map(bitext_json.sentence, before)), tuple(map(bitext_json.sentence, after)))
            for side, at, before, after in stored.get("splices", ())
        )
        return Change(stored["row"], links(stored["before"]), links(stored["after"]), splices)


def encoded(change: Change) -> str:
    """A row is [source count, target count, confirmed, confidence]; `start` numbers the first sentences."""
    before, after = ([[*x.shape, x.state, x.confidence] for x in rows] for rows in (change.before, change.after))
    stored: dict[str, object] = {
        "row": change.row,
        "start": change.before[0].above if before else (),
        "before": before,
        "after": after,
    }
    if change.splices:
        stored["splices"] = [
            [*each[:2], *(list(map(bitext_json.sentence_object, x)) for x in (each.before, each.after))]
            for each in change.splices
        ]
    return json.dumps(stored, separators=(",", ":"), ensure_ascii=False)


def append(db: sqlite3.Connection, entries: Iterable[Entry]) -> None:
    db.executemany(f"INSERT OR IGNORE INTO log VALUES ({', '.join('?' * len(Entry._fields))})", entries)


def history(project: Project, bitext: str, head: str | None) -> Sequence[Entry]:
    """The entries that lead to `head`, oldest first."""
    entries = {row[0]: Entry(*row) for row in project.read("SELECT * FROM log WHERE bitext = ?", bitext)}
    line = []
    while head is not None:
        if head not in entries:
            raise FileError(project.path, "the project is damaged: its log has a gap")
        line.append(entries.pop(head))
        head = line[-1].parent
    return line[::-1]
