"""A manager's decisions: on talks, and between decisions or corrections that a merge has brought into conflict."""

from collections.abc import Collection, Iterator, Mapping
from typing import NamedTuple

from hubalign.model import HubalignError, WordPair
from hubalign.services.metadata import Owner
from hubalign.services.talks import Status
from hubalign.services.teams import source_conflicts
from hubalign.storage import decisions, versions
from hubalign.storage.decisions import Decision, Subject, Topic
from hubalign.storage.project import Project
from hubalign.storage.versions import StoredVersion

SOURCE_TEXT = "speaker's text"
"""The topic of a conflict between corrections. Each choice has the id of a version that reads so."""


class Conflict(NamedTuple):
    """Choices that differ, none of which was made in sight of the others."""

    topic: str
    subject: Subject
    about: str
    """The talk's name, the word pair or the label."""
    choices: list[Decision]
    """Of decisions, the first holds until the conflict is settled, which any later decision on its subject does."""


def decide(project: Project, chosen: Collection[str], values: Mapping[Topic, object], annotator: str) -> None:
    """Set the status or assignee of these versions, or the interpreter or offset of their talks.

    An empty status follows the progress.
    """
    if values.get(Topic.STATUS, "") not in ("", *Status):
        raise HubalignError(f"There is no status {values[Topic.STATUS]!r}. The statuses are {', '.join(Status)}.")
    with project.transaction():
        stored = [versions.by_id(project, version) for version in chosen]
        for topic, value in values.items():
            negated = -value if topic is Topic.OFFSET and isinstance(value, int | float) and value else value
            decided = {_subject(topic, each): negated if each.swapped else value for each in stored}
            decisions.record(project, topic, decided, annotator)


def decided(project: Project, version: str, topic: Topic) -> str:
    """The status, assignee or interpreter that has been set for a version. It is empty if none has."""
    return str(decisions.value(project, topic, _subject(topic, versions.by_id(project, version)), ""))


def conflicts(project: Project) -> list[Conflict]:
    """Everything in the project that is waiting to be settled."""
    return [*_between_decisions(project), *_between_corrections(project)]


def resolve(project: Project, conflict: Conflict, choice: Decision, annotator: str) -> None:
    """Settle a conflict with one of its choices."""
    if conflict.topic == SOURCE_TEXT:
        speech, sentence = conflict.subject
        source_conflicts.settle(project, speech, sentence, choice.id, annotator)
    else:
        decisions.record(project, Topic(conflict.topic), {conflict.subject: choice.value}, annotator)


def side_with(project: Project, name: str, annotator: str) -> int:
    """Settle each conflict in which `name` had a say, their way. Gives how many those were."""
    settled = 0
    with project.transaction():
        for conflict in conflicts(project):
            if theirs := [choice for choice in conflict.choices if choice.annotator == name]:
                resolve(project, conflict, max(theirs, key=lambda choice: choice.time), annotator)
                settled += 1
    return settled


def _subject(topic: Topic, version: StoredVersion) -> Subject:
    record = version.record
    if topic is Topic.STATUS:
        return record.lineage, record.state
    return (record.id,) if topic is Topic.ASSIGNEE else (record.talk,)


def _between_decisions(project: Project) -> Iterator[Conflict]:
    """Those on a removed talk, or on a status of work that has gone on since, no longer matter."""
    found = decisions.conflicts(project)
    names: dict[Subject, str] = {}
    for version in reversed(versions.every(project)) if found else ():
        if not version.record.removed:
            keys = (_subject(topic, version) for topic in (Topic.STATUS, Topic.ASSIGNEE, Topic.OFFSET))
            names |= dict.fromkeys([*keys, (version.speech,)], version.record.name)
    for (topic, subject), choices in found.items():
        about = names.get(subject)
        if topic is Topic.PAIR:
            about = "{0.first} = {0.second}".format(WordPair(*subject))
        elif topic is Topic.LABEL:
            about = subject[0]
        elif topic is Topic.FIELD:
            owner, key, field = subject
            name = key if owner == Owner.INTERPRETER else names.get((key,))
            about = name and f"{name}: {field}"
        if about:
            yield Conflict(topic, subject, about, choices)


def _between_corrections(project: Project) -> Iterator[Conflict]:
    for speech, sentence, readings in source_conflicts.conflicts(project):
        choices: dict[str, Decision] = {}
        for reading in readings:
            choices.setdefault(
                reading.text, Decision(reading.version.version, reading.text, reading.annotator, reading.time)
            )
        about = ", ".join(reading.version.name for reading in readings)
        yield Conflict(SOURCE_TEXT, (speech, sentence), about, list(choices.values()))
