"""Free fields on talks, speeches and interpreters. Each value is a decision, so it merges like any other."""

from collections.abc import Mapping
from enum import StrEnum

from hubalign.model import Metadata
from hubalign.model.transcript import FieldValue
from hubalign.storage import decisions
from hubalign.storage.decisions import Topic
from hubalign.storage.project import Project

INTERPRETER = "interpreter"
"""The field of a talk that names its interpreter, whose own fields the talk then has too."""


class Owner(StrEnum):
    """What a field can belong to."""

    TALK = "talk"
    SPEECH = "speech"
    INTERPRETER = "interpreter"


def of_talk(project: Project, talk: str, speech: str) -> Metadata:
    """The fields of a talk, of its speech and of its interpreter."""
    name = decisions.value(project, Topic.INTERPRETER, (talk,))
    own = fields(project, Owner.TALK, talk) | ({INTERPRETER: name} if name else {})
    return Metadata(
        own, fields(project, Owner.SPEECH, speech), fields(project, Owner.INTERPRETER, name) if name else {}
    )


def fields(project: Project, owner: Owner, key: str) -> dict[str, FieldValue]:
    """The fields of the talk or the speech with that id, or of the interpreter with that name."""
    found = decisions.values(project, Topic.FIELD, (owner, key))
    return {field: value for (_, _, field), value in found.items() if value is not None}


def set_fields(
    project: Project, owner: Owner, key: str, values: Mapping[str, FieldValue | None], annotator: str = ""
) -> None:
    """Set some fields, and leave the others alone. None removes a field."""
    values = dict(values)
    with project.transaction():
        if owner is Owner.TALK and INTERPRETER in values:
            name = str(values.pop(INTERPRETER) or "")
            if name != decisions.value(project, Topic.INTERPRETER, (key,), ""):
                decisions.record(project, Topic.INTERPRETER, {(key,): name}, annotator)
        present = fields(project, owner, key) if values else {}
        changed = {field: value for field, value in values.items() if present.get(field) != value}
        decisions.record(
            project, Topic.FIELD, {(owner, key, field): value for field, value in changed.items()}, annotator
        )


def offer(project: Project, talk: str, speech: str, given: Metadata, annotator: str) -> None:
    """Take the fields that came with an imported talk, where the project has no value of its own."""
    name = str(given.talk.get(INTERPRETER) or "")
    # With nobody named, the interpreter's fields can only be kept as the talk's.
    own = given.talk if name else {**given.interpreter, **given.talk}
    owners = [
        (Owner.TALK, talk, own),
        (Owner.SPEECH, speech, given.speech),
        (Owner.INTERPRETER, name, given.interpreter),
    ]
    for owner, key, values in owners:
        if key and values:
            present = of_talk(project, talk, speech).talk if owner is Owner.TALK else fields(project, owner, key)
            set_fields(
                project, owner, key, {field: values[field] for field in values if field not in present}, annotator
            )
