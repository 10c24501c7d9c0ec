"""The labels that a project offers."""

from hubalign.model import Bitext, Side
from hubalign.model.labels import LABELS
from hubalign.storage import decisions
from hubalign.storage.decisions import Topic
from hubalign.storage.project import Project


def offered(project: Project, bitext: Bitext) -> list[str]:
    """The built-in labels, the project's own, and any that came with this talk."""
    own = [name for (name,), kept in decisions.values(project, Topic.LABEL).items() if kept]
    used = (label for side in Side for sentence in bitext.on(side).sentences for label in sentence.labels)
    return list(dict.fromkeys([*LABELS, *own, *used]))


def add(project: Project, label: str, annotator: str) -> None:
    """Offer a label in all of the project's talks."""
    decisions.record(project, Topic.LABEL, {(label,): True}, annotator)
