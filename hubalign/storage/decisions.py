"""Decisions other than edits. Each names those that it replaces, so a merge can tell a change from a conflict."""

import json
import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import Any, NamedTuple

from hubalign.storage.project import Project, new_id, now

Subject = tuple[str, ...]


class Topic(StrEnum):
    PAIR = "pair"
    LABEL = "label"
    STATUS = "status"
    ASSIGNEE = "assignee"
    OFFSET = "offset"
    INTERPRETER = "interpreter"


OF_TALKS = Topic.STATUS, Topic.ASSIGNEE, Topic.OFFSET, Topic.INTERPRETER
"""Their subject is a talk's id."""


class Decision(NamedTuple):
    id: str
    value: Any
    annotator: str
    time: str


def record(project: Project, topic: Topic, values: Mapping[Subject, object], annotator: str) -> None:
    with project.transaction() as db:
        add(db, topic, values, annotator)


def add(db: sqlite3.Connection, topic: Topic, values: Mapping[Subject, object], annotator: str) -> None:
    for subject, value in values.items():
        earlier = db.execute("SELECT * FROM decisions WHERE kind = ? AND subject = ?", (topic, to_json(subject)))
        replaced = [each.id for each in _standing(earlier).get(tuple(subject), ())]
        row = new_id(), topic, to_json(subject), to_json(value), to_json(replaced), annotator, now()
        db.execute("INSERT INTO decisions VALUES (?, ?, ?, ?, ?, ?, ?)", row)


def values(project: Project, topic: Topic) -> dict[Subject, Any]:
    """Of decisions that conflict, the one that this project had first holds until somebody settles it."""
    return {subject: each[0].value for subject, each in _of(project, topic).items()}


def value(project: Project, topic: Topic, subject: Subject, default: Any = None) -> Any:
    rows = project.read(
        "SELECT * FROM decisions WHERE kind = ? AND subject = ? ORDER BY rowid", topic, to_json(subject)
    )
    with project.explained():
        return _standing(rows)[subject][0].value if rows else default


def conflicts(project: Project) -> dict[tuple[Topic, Subject], list[Decision]]:
    return {
        (topic, subject): each
        for topic in Topic
        for subject, each in _of(project, topic).items()
        if any(other.value != each[0].value for other in each)
    }


def to_json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _of(project: Project, topic: Topic) -> dict[Subject, list[Decision]]:
    with project.explained():
        return _standing(project.read("SELECT * FROM decisions WHERE kind = ? ORDER BY rowid", topic))


def _standing(rows: Iterable[Any]) -> dict[Subject, list[Decision]]:
    found: dict[Subject, list[Decision]] = defaultdict(list)
    rows = list(rows)
    replaced = {(row[2], earlier) for row in rows if row[4] != "[]" for earlier in json.loads(row[4])}
    for id_, _, subject, chosen, _, annotator, time in rows:
        if (subject, id_) not in replaced:
            found[tuple(json.loads(subject))].append(Decision(id_, json.loads(chosen), annotator, time))
    return found
