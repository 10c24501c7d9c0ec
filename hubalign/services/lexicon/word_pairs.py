"""A project's decisions on word pairs."""

from collections.abc import Mapping
from enum import StrEnum

from hubalign.model import WordPair
from hubalign.storage import decisions
from hubalign.storage.decisions import Topic
from hubalign.storage.project import Project


class Verdict(StrEnum):
    """What somebody has said of a word pair."""

    ACCEPTED = "accepted"
    VARIANT = "variant"
    """A mishearing or a slip. It helps the aligner but stays out of the glossary."""
    REJECTED = "rejected"
    OPEN = "open"


def decide(project: Project, chosen: Mapping[WordPair, Verdict], annotator: str) -> None:
    """Store these verdicts."""
    decisions.record(project, Topic.PAIR, {tuple(pair): verdict for pair, verdict in chosen.items()}, annotator)


def verdicts(project: Project) -> dict[WordPair, Verdict]:
    """The pairs that have been decided."""
    stored = decisions.values(project, Topic.PAIR)
    with project.decoding():
        return {WordPair(*pair): Verdict(verdict) for pair, verdict in stored.items() if verdict != Verdict.OPEN}


def glossary(project: Project) -> list[WordPair]:
    """The accepted pairs."""
    return [pair for pair, verdict in verdicts(project).items() if verdict is Verdict.ACCEPTED]


def for_aligning(project: Project) -> list[WordPair]:
    """The accepted pairs and the variants."""
    return [pair for pair, verdict in verdicts(project).items() if verdict is not Verdict.REJECTED]
