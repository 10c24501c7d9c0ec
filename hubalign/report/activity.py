"""Active time, from each annotator's commands, listening and lexicon decisions across the whole project."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from hubalign.report.period import Period
from hubalign.storage.decisions import Topic
from hubalign.storage.log import EditKind
from hubalign.storage.project import Project

IDLE = 120  # seconds; a longer gap is a break, and none of it counts


@dataclass
class Activity:
    """In seconds. No moment of an annotator's time counts twice."""

    commands: dict[str, float] = field(default_factory=dict)
    """The time that led up to each entry of the log, by its id."""
    listening: dict[str, dict[str, float]] = field(default_factory=lambda: defaultdict(lambda: defaultdict(float)))
    """By talk and annotator."""
    lexicon: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    """By annotator."""


def measure(project: Project, period: Period) -> Activity:
    events, activity = [], Activity()
    with project.explained():
        for annotator, time, seconds, source, key in project.read(
            "SELECT annotator, time, 0, 'log', id FROM log WHERE kind != ? "
            "UNION ALL SELECT annotator, time, seconds, 'listening', talk FROM listening "
            "UNION ALL SELECT annotator, time, 0, 'pair', '' FROM decisions WHERE kind = ?",
            EditKind.IMPORT,
            Topic.PAIR,
        ):
            end = datetime.fromisoformat(time).timestamp()
            events.append((end - seconds, end, annotator, time, source, key))
    reached: dict[str, float] = defaultdict(float)
    for start, end, annotator, time, source, key in sorted(events):
        last = reached[annotator]
        seconds = max(end - last, 0) if start - last <= IDLE else end - start
        reached[annotator] = max(last, end)
        if time not in period:
            continue
        if source == "log":
            activity.commands[key] = seconds
        elif source == "listening":
            activity.listening[key][annotator] += seconds
        else:
            activity.lexicon[annotator] += seconds
    return activity
