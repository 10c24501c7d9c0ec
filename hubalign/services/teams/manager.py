"""A manager's decisions: on talks, and between decisions that a merge has brought into conflict."""

from collections.abc import Collection, Mapping, Sequence
from fnmatch import fnmatchcase
from typing import NamedTuple

from hubalign.model import HubalignError, WordPair
from hubalign.services import talks
from hubalign.services.talks import Status, Version
from hubalign.storage import decisions
from hubalign.storage.decisions import Decision, Subject, Topic
from hubalign.storage.project import Project


class Conflict(NamedTuple):
    topic: Topic
    subject: Subject
    about: str
    """The talk's name, the word pair or the label."""
    choices: list[Decision]
    """The first holds until the conflict is settled, which any later decision on its subject does."""


def matching(project: Project, patterns: Sequence[str]) -> list[Version]:
    """A talk's own name is never taken for a pattern."""
    known = [talk.name for talk in talks.listed(project)]
    found = ([x] if x in known else [name for name in known if fnmatchcase(name, x)] or [x] for x in patterns)
    return talks.named(project, list(dict.fromkeys(name for names in found for name in names)))


def decide(project: Project, chosen: Collection[str], values: Mapping[Topic, object], annotator: str) -> None:
    """Set the status, assignee, interpreter or offset of the talks with these ids. An empty status follows progress."""
    if values.get(Topic.STATUS, "") not in ("", *Status):
        raise HubalignError(f"There is no status {values[Topic.STATUS]!r}. The statuses are {', '.join(Status)}.")
    with project.transaction() as db:
        for topic, value in values.items():
            decisions.add(db, topic, {(talk,): value for talk in chosen}, annotator)


def conflicts(project: Project) -> list[Conflict]:
    names: dict[str, str] = dict(project.read("SELECT id, name FROM talks"))

    def about(topic: Topic, subject: Subject) -> str:
        if topic is Topic.PAIR:
            return "{0.first} = {0.second}".format(WordPair(*subject))
        return names.get(subject[0], subject[0])

    return [
        Conflict(topic, subject, about(topic, subject), choices)
        for (topic, subject), choices in decisions.conflicts(project).items()
    ]


def side_with(project: Project, name: str, annotator: str) -> int:
    """Settle each conflict in which `name` had a say, their way. Gives how many those were."""
    with project.transaction() as db:
        kept = {
            (x.topic, x.subject): choice.value
            for x in conflicts(project)
            for choice in x.choices
            if choice.annotator == name
        }
        for (topic, subject), value in kept.items():
            decisions.add(db, topic, {subject: value}, annotator)
    return len(kept)
