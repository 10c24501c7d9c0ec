"""The tables `talks`, `versions` and `bitexts`: talks, their lines of work, and what those start from."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from hubalign.formats.alignments import bitext_json
from hubalign.model import AlignedBitext, FileError, Link, RowState, Side
from hubalign.storage import decisions
from hubalign.storage.database import Database, columns_of
from hubalign.storage.decisions import Topic


class TalkRecord(NamedTuple):
    """A row of the table `talks`."""

    id: str
    speech: str
    swapped_speech: str | None = None


class BitextRecord(NamedTuple):
    """A row of the table `bitexts`."""

    id: str
    name: str
    method: str
    program_version: str
    imported: str
    json: str


class Summary(NamedTuple):
    """What a version's log amounts to. It is stored, so that listing talks needs no replay."""

    rows: int
    confirmed: int
    accepted: int
    state: str = ""
    """The last edit that stands, which a status describes."""
    started: bool = False
    """Whether anybody has worked in this version itself."""
    settled: bool = False
    """Whether it holds decisions between other versions."""

    @classmethod
    def of(cls, links: Sequence[Link]) -> "Summary":
        """The summary of these rows, before any edit."""
        states = [link.state for link in links]
        return cls(len(states), states.count(RowState.CONFIRMED), states.count(RowState.ACCEPTED))


class Cursor(NamedTuple):
    """Where the annotator is in a talk."""

    row: int = 0
    side: Side = Side.SOURCE
    line: int = 0
    """Which of the row's sentences on that side."""


class VersionRecord(NamedTuple):
    """A row of the table `versions`."""

    id: str
    name: str
    talk: str
    bitext: str
    lineage: str
    head: str | None
    rows: int
    confirmed: int
    accepted: int
    state: str
    started: bool
    settled: bool
    removed: bool = False
    cursor_row: int = 0
    cursor_side: int = 0
    cursor_line: int = 0


class StoredVersion(NamedTuple):
    """A version, with what its talk and its bitext say of it."""

    record: VersionRecord
    speech: str
    swapped: bool
    method: str
    program_version: str
    imported: str


class Head(NamedTuple):
    """How a version is listed, and where its log ends."""

    version: str
    name: str
    entry: str | None
    removed: bool


class _Joined(NamedTuple):
    speech: str
    swapped_speech: str | None
    method: str
    program_version: str
    imported: str


_FROM = "FROM versions v JOIN talks t ON v.talk = t.id JOIN bitexts b ON v.bitext = b.id"


def every(project: Database) -> list[StoredVersion]:
    """All versions, removed ones too, in the order of their names."""
    return _select(project, "1")


def heads(project: Database) -> list[Head]:
    """The head of every version, in the order in which the versions came."""
    return project.records(Head, "SELECT id, name, head, removed FROM versions ORDER BY rowid")


def by_id(project: Database, version: str) -> StoredVersion:
    """The version with that id."""
    if found := _select(project, "v.id = ?", version):
        return found[0]
    raise FileError(project.path, "the project no longer has this talk")


def of_talk(project: Database, talk: str) -> list[StoredVersion]:
    """The talk's versions, removed ones too."""
    return _select(project, "v.talk = ?", talk)


def of_speech(project: Database, speech: str) -> list[StoredVersion]:
    """The versions of all talks of the speech, without removed ones."""
    found = _select(project, "NOT removed AND (t.speech = ?1 OR t.swapped_speech = ?1)", speech)
    return [each for each in found if each.speech == speech]


def called(project: Database, name: str) -> list[StoredVersion]:
    """The versions that have this name or were imported under it, removed ones too."""
    found = _select(project, "v.name = ?", name) + _select(project, "b.name = ?", name)
    return list(dict.fromkeys(found))


def of_lineage(project: Database, bitext: str, lineage: str) -> list[StoredVersion]:
    """The versions that come from one by handing out and merging, removed ones too, in the order in which they came."""
    return _select(project, "v.bitext = ? AND v.lineage = ?", bitext, lineage, order="v.rowid")


def has(project: Database, version: str) -> bool:
    """Whether there is a version with that id."""
    return bool(project.read("SELECT 1 FROM versions WHERE id = ?", version))


def has_speech(project: Database, speech: str) -> bool:
    """Whether a talk that is not removed renders the speech."""
    query = f"SELECT 1 {_FROM} WHERE NOT removed AND (t.speech = ?1 OR t.swapped_speech = ?1) LIMIT 1"
    return bool(project.read(query, speech))


def is_taken(project: Database, name: str, but: str = "") -> bool:
    """Whether a version that is not removed has this name, other than the one with the id `but`."""
    return bool(project.read("SELECT 1 FROM versions WHERE NOT removed AND name = ? AND id != ?", name, but))


def talk(project: Database, id_: str) -> TalkRecord | None:
    """The talk with that id, if there is one."""
    return next(
        iter(project.records(TalkRecord, f"SELECT {columns_of(TalkRecord)} FROM talks WHERE id = ?", id_)), None
    )


def bitext(project: Database, id_: str) -> BitextRecord:
    """The stored bitext with that id."""
    return project.records(BitextRecord, f"SELECT {columns_of(BitextRecord)} FROM bitexts WHERE id = ?", id_)[0]


def start(project: Database, id_: str) -> AlignedBitext:
    """The bitext with that id, decoded."""
    text = bitext(project, id_).json
    try:
        read = bitext_json.read(text, project.path)
    except FileError as error:
        raise project.damaged() from error
    if not isinstance(read, AlignedBitext):
        raise project.damaged()
    return read


def cursor(project: Database, record: VersionRecord) -> Cursor:
    """Where the annotator last was in the version."""
    with project.decoding():
        return Cursor(record.cursor_row, Side(record.cursor_side), record.cursor_line)


def add_talk(project: Database, record: TalkRecord) -> None:
    """Store a talk, or only the speech that it has when swapped, if it is there already."""
    project.insert("talks", [record])
    project.write(
        "UPDATE talks SET swapped_speech = ? WHERE id = ? AND swapped_speech IS NULL", record.swapped_speech, record.id
    )


def add_bitext(project: Database, record: BitextRecord) -> None:
    """Store a bitext, unless it is there already."""
    project.insert("bitexts", [record])


def put(project: Database, record: VersionRecord) -> None:
    """Store a version, or overwrite the one with its id."""
    settings = ", ".join(f"{name} = ?" for name in record._fields)
    if not project.write(f"UPDATE versions SET {settings} WHERE id = ?", *record, record.id):
        project.insert("versions", [record], "ABORT")


def advance(project: Database, version: str, parent: str | None, head: str, summary: Summary) -> bool:
    """Move a version's head on from `parent`. Gives False if somebody else has moved it."""
    settings = ", ".join(f"{name} = ?" for name in summary._fields)
    return bool(
        project.write(
            f"UPDATE versions SET head = ?, {settings} WHERE id = ? AND head IS ?", head, *summary, version, parent
        )
    )


def set_cursor(project: Database, version: str, at: Cursor) -> None:
    """Store where the annotator is."""
    project.write("UPDATE versions SET cursor_row = ?, cursor_side = ?, cursor_line = ? WHERE id = ?", *at, version)


def _select(project: Database, condition: str, *values: object, order: str = "v.name") -> list[StoredVersion]:
    own = ", ".join(f"v.{name}" for name in VersionRecord._fields)
    joined = "t.speech, t.swapped_speech, b.method, b.program_version, b.imported"
    rows = project.read(f"SELECT {own}, {joined} {_FROM} WHERE {condition} ORDER BY {order}", *values)
    width = len(VersionRecord._fields)
    records = project.as_records(VersionRecord, [row[:width] for row in rows])
    return list(map(partial(_stored, project), records, project.as_records(_Joined, [row[width:] for row in rows])))


def _stored(project: Database, record: VersionRecord, more: _Joined) -> StoredVersion:
    swapped = more.swapped_speech is not None and bool(decisions.value(project, Topic.SWAPPED, (record.talk,)))
    speech = more.swapped_speech if swapped and more.swapped_speech else more.speech
    return StoredVersion(record, speech, swapped, more.method, more.program_version, more.imported)
