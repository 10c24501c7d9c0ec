"""Signs of work, from which active time is counted."""

from collections.abc import Sequence
from datetime import datetime
from enum import StrEnum
from typing import NamedTuple

from hubalign.storage.database import Database, columns_of
from hubalign.storage.decisions import Topic
from hubalign.storage.log import EditKind
from hubalign.storage.stamps import new_id, now


class ActivityKind(StrEnum):
    """What somebody was doing."""

    LISTENING = "listening"
    READING = "reading"
    """Moving the cursor, scrolling or typing."""
    COMMAND = "command"
    PAIR = "pair"


class Sign(NamedTuple):
    """A moment or a stretch of somebody's work."""

    id: str
    version: str
    """Empty for a command, which its id places, and for a decision on a word pair."""
    annotator: str
    time: str
    """When it ended."""
    seconds: float
    kind: str


def record(
    project: Database, version: str, annotator: str, kind: ActivityKind, seconds: float, until: str | None = None
) -> None:
    """Store a stretch of listening or reading, which ends now or at `until`."""
    add(project, [Sign(new_id(), version, annotator, until or now(), seconds, kind)])


def add(project: Database, stretches: Sequence[Sign]) -> None:
    """Store the stretches that are not there yet."""
    project.insert("activity", stretches)


def stretches(project: Database) -> list[Sign]:
    """The stored stretches of listening and reading."""
    return project.records(Sign, f"SELECT {columns_of(Sign)} FROM activity")


def signs(project: Database) -> list[Sign]:
    """All that shows somebody at work: stretches, commands and decisions on word pairs. Their times are valid."""
    found = stretches(project) + project.records(
        Sign,
        "SELECT id, '', annotator, time, 0.0, ? FROM log WHERE kind != ? AND NOT shared "
        "UNION ALL SELECT id, '', annotator, time, 0.0, ? FROM decisions WHERE topic = ?",
        ActivityKind.COMMAND,
        EditKind.IMPORT,
        ActivityKind.PAIR,
        Topic.PAIR,
    )
    check_times(project)
    return found


def check_times(project: Database) -> None:
    """Check that every stored time is one."""
    tables = "log", "decisions", "activity", "corrections"
    times = project.read(" UNION ALL ".join(f"SELECT time FROM {table}" for table in tables))
    with project.decoding():
        for (time,) in times:
            datetime.fromisoformat(time)
