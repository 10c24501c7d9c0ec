"""The append-only edit log."""

import json
from collections.abc import Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from hubalign.formats.alignments import bitext_json
from hubalign.model import Change, FileError, Link, RowState, Side, Splice
from hubalign.model.change import NewUnits
from hubalign.storage.database import Database, columns_of

_STATES = {state.value: state for state in RowState}


class EditKind(StrEnum):
    """What an entry of the log did. The values are stored, and shown to the user."""

    ADD = "add missing sentence"
    MOVE = "move sentence"
    DRAG = "drag"
    MERGE = "merge"
    SPLIT = "split"
    SWAP = "swap"
    CONFIRM = "confirm"
    UNCONFIRM = "unconfirm"
    ACCEPT = "accept"
    ALTERNATIVE = "alternative"
    SETTLE = "settle"
    REALIGN = "realign"
    EDIT = "edit sentence"
    REPLACE_ALL = "replace all"
    CUT = "cut sentence"
    JOIN = "join sentences"
    TYPE = "type sentence"
    DELETE = "delete sentence"
    TRANSCRIPT = "replace transcript"
    CORRECTION = "correction from another talk"
    LABEL = "label"
    NOTE = "note"
    WORD_LINK = "word link"
    IMPORT = "import corrected"
    UNDO = "undo"
    REDO = "redo"


class Entry(NamedTuple):
    """One command in the log. `format_2.sql` explains the fields."""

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
    correction: str | None = None
    shared: bool = False
    """Whether it only passes on a correction that was made elsewhere. Then it is nobody's work."""


def append(project: Database, entries: Sequence[Entry]) -> None:
    """Store the entries that are not there yet."""
    project.insert("log", entries)


def line(project: Database, head: str | None, after: str | None = None) -> list[Entry]:
    """The entries that lead to `head`, oldest first: all of them, or only those after the given one."""
    columns = columns_of(Entry)
    found = project.records(
        Entry,
        "WITH RECURSIVE ancestors (ancestor) AS (VALUES (?) "
        "UNION SELECT parent FROM log JOIN ancestors ON id = ancestor WHERE id IS NOT ?) "
        f"SELECT {columns} FROM ancestors JOIN log ON id = ancestor",
        head,
        after,
    )
    entries, path = {entry.id: entry for entry in found}, []
    while head is not None and head != after:
        if head not in entries:
            raise FileError(project.path, "the project is damaged: its log has a gap")
        path.append(entries.pop(head))
        head = path[-1].parent
    return path[::-1]


def has(project: Database, entry: str) -> bool:
    """Whether the log holds the entry with that id."""
    return bool(project.read("SELECT 1 FROM log WHERE id = ?", entry))


def newest(project: Database) -> str | None:
    """The id of the entry that was stored last."""
    return next((id_ for (id_,) in project.read("SELECT id FROM log ORDER BY rowid DESC LIMIT 1")), None)


def to_json(change: Change) -> str:
    """A change as it is stored. A row is [source count, target count, state, confidence]."""
    stored: dict[str, object] = {
        "row": change.row,
        "start": next((rows[0].above for rows in (change.before, change.after) if rows), ()),
        "before": [[*link.shape, link.state, link.confidence] for link in change.before],
        "after": [[*link.shape, link.state, link.confidence] for link in change.after],
    }
    if change.splices:
        stored["splices"] = [
            [side, at, list(map(bitext_json.sentence_object, before)), list(map(bitext_json.sentence_object, after))]
            for side, at, before, after in change.splices
        ]
    if units := change.units:
        stored["units"] = [units.side, bitext_json.objects(units.before), bitext_json.objects(units.after)]
    return json.dumps(stored, separators=(",", ":"), ensure_ascii=False)


def from_json(project: Database, text: str | None) -> Change:
    """A stored change."""
    with project.decoding():
        stored = json.loads(text or "")
        splices = tuple(
            Splice(Side(side), _index(at), tuple(map(bitext_json.sentence, old)), tuple(map(bitext_json.sentence, new)))
            for side, at, old, new in stored.get("splices", ())
        )
        units = None
        if "units" in stored:
            side, old, new = stored["units"]
            units = NewUnits(Side(side), list(map(bitext_json.unit, old)), list(map(bitext_json.unit, new)))
        start = stored["start"] or (0, 0)
        return Change(
            _index(stored["row"]), _links(stored["before"], *start), _links(stored["after"], *start), splices, units
        )


def _links(rows: list[Any], source: int, target: int) -> tuple[Link, ...]:
    links = []
    for sources, targets, state, confidence in rows:
        if min(sources, targets) < 0 or not (sources or targets):
            raise ValueError("a row holds no sentence")
        held = range(source, source := source + sources), range(target, target := target + targets)
        links.append(Link(*held, _STATES[state], bitext_json.probability(confidence)))
    return tuple(links)


def _index(value: Any) -> int:
    if type(value) is not int or value < 0:
        raise ValueError("this is not an index")
    return value
