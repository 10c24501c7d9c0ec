"""Active time, from each annotator's commands, listening and lexicon decisions across the whole project."""

from collections import defaultdict
from dataclasses import dataclass, field
from datetime import datetime

from hubalign.report.period import Period
from hubalign.storage import activity as stored
from hubalign.storage.activity import ActivityKind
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
    for id_, version, annotator, time, seconds, kind in stored.signs(project):
        end = datetime.fromisoformat(time).timestamp()
        events.append((end - seconds, end, annotator, time, kind, version or id_))
    reached: dict[str, float] = defaultdict(float)
    for start, end, annotator, time, source, key in sorted(events):
        last = reached[annotator]
        seconds = max(end - last, 0) if start - last <= IDLE else end - start
        reached[annotator] = max(last, end)
        if time not in period:
            continue
        if source == ActivityKind.COMMAND:
            activity.commands[key] = seconds
        elif source == ActivityKind.LISTENING:
            activity.listening[key][annotator] += seconds
        elif source == ActivityKind.PAIR:
            activity.lexicon[annotator] += seconds
    return activity
