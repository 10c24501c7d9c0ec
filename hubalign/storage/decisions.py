"""Decisions other than edits. Each names those that it replaces, so a merge can tell a change from a conflict."""

import json
from collections import defaultdict
from collections.abc import Mapping, Sequence
from enum import StrEnum
from typing import Any, NamedTuple

from hubalign.storage.database import Database, columns_of
from hubalign.storage.stamps import new_id, now

Subject = tuple[str, ...]


class Topic(StrEnum):
    """What a decision is about. Each has its own kind of subject."""

    PAIR = "pair"
    """The subject is the word pair."""
    LABEL = "label"
    """The subject is the name of a label that the project offers."""
    STATUS = "status"
    """The subject is a version's lineage and state, so a status holds only for the work that it described."""
    ASSIGNEE = "assignee"
    """The subject is a version's id."""
    OFFSET = "offset"
    INTERPRETER = "interpreter"
    SWAPPED = "sides swapped"
    """The subject of these three is a talk's id."""
    FIELD = "metadata"
    """The subject is talk, speech or interpreter, then that one's id or name, then the field."""


class Decision(NamedTuple):
    """What somebody has decided."""

    id: str
    value: Any
    annotator: str
    time: str


class DecisionRecord(NamedTuple):
    """A row of the table `decisions`."""

    id: str
    topic: str
    subject: str
    value: str
    replaces: str
    annotator: str
    time: str


def record(project: Database, topic: Topic, values: Mapping[Subject, object], annotator: str) -> None:
    """Decide these subjects, in place of whatever has been decided of them."""
    with project.transaction():
        for subject, chosen in values.items():
            replaced = [each.id for each in _standing(project, topic, subject).get(tuple(subject), ())]
            stored = to_json(subject), to_json(chosen), to_json(replaced)
            project.insert("decisions", [DecisionRecord(new_id(), topic, *stored, annotator, now())])


def values(project: Database, topic: Topic, within: Subject = ()) -> dict[Subject, Any]:
    """What holds for each subject, or for each that starts with `within`.

    Of decisions that conflict, the one that this project had first holds until somebody settles it.
    """
    return {subject: each[0].value for subject, each in _standing(project, topic, within).items()}


def value(project: Database, topic: Topic, subject: Subject, default: Any = None) -> Any:
    """What holds for one subject."""
    return values(project, topic, subject).get(tuple(subject), default)


def conflicts(project: Database) -> dict[tuple[Topic, Subject], list[Decision]]:
    """The decisions that differ, none of which was made in sight of the others."""
    return {
        (topic, subject): each
        for topic in Topic
        for subject, each in _standing(project, topic).items()
        if any(other.value != each[0].value for other in each)
    }


def every(project: Database, skip: int = 0) -> list[DecisionRecord]:
    """All stored decisions in the order in which they came, or those after the first `skip`."""
    query = f"SELECT {columns_of(DecisionRecord)} FROM decisions WHERE rowid > ? ORDER BY rowid"
    return project.records(DecisionRecord, query, skip)


def count(project: Database) -> int:
    """How many decisions are stored."""
    return int(project.read("SELECT coalesce(max(rowid), 0) FROM decisions")[0][0])


def has(project: Database, decision: str) -> bool:
    """Whether a decision with that id is stored."""
    return bool(project.read("SELECT 1 FROM decisions WHERE id = ?", decision))


def add(project: Database, records: Sequence[DecisionRecord]) -> None:
    """Store decisions that were made in another project."""
    project.insert("decisions", records)


def subject_of(project: Database, stored: DecisionRecord) -> Subject:
    """A stored decision's subject."""
    with project.decoding():
        subject = json.loads(stored.subject)
        if not (isinstance(subject, list) and all(isinstance(part, str) for part in subject)):
            raise ValueError("a subject is a list of names")
        if len(subject) != _SUBJECT_LENGTHS.get(stored.topic, 1):
            raise ValueError("the subject is not one of this topic")
        return tuple(subject)


def to_json(value: object) -> str:
    """A subject or a value as it is stored."""
    return json.dumps(value, ensure_ascii=False)


_SUBJECT_LENGTHS: dict[str, int] = {Topic.PAIR: 4, Topic.STATUS: 2, Topic.FIELD: 3}
_VALUE_TYPES: dict[Topic, tuple[type, ...]] = {
    Topic.LABEL: (bool,),
    Topic.SWAPPED: (bool,),
    Topic.OFFSET: (int, float, type(None)),
    Topic.FIELD: (str, int, float, type(None)),
}


def _standing(project: Database, topic: Topic, within: Subject = ()) -> dict[Subject, list[Decision]]:
    """For each subject that starts with `within`, the decisions that none has replaced."""
    start = to_json(within).removesuffix("]") if within else ""
    rows = project.records(
        DecisionRecord,
        f"SELECT {columns_of(DecisionRecord)} FROM decisions "
        "WHERE topic = ? AND subject >= ? AND subject < ? ORDER BY rowid",
        topic,
        start,
        start + "\U0010ffff",
    )
    found: dict[Subject, list[Decision]] = defaultdict(list)
    with project.decoding():
        replaced = {
            (row.subject, earlier) for row in rows if row.replaces != "[]" for earlier in json.loads(row.replaces)
        }
        for row in rows:
            if (row.subject, row.id) not in replaced:
                chosen = json.loads(row.value)
                if not isinstance(chosen, _VALUE_TYPES.get(topic, str)):
                    raise ValueError("the value is not one of this topic")
                found[subject_of(project, row)].append(Decision(row.id, chosen, row.annotator, row.time))
    return found
