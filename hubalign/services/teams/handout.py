"""Handing out talks as a project of their own."""

from collections.abc import Sequence
from pathlib import Path

from hubalign.model import HubalignError, Progress, no_progress
from hubalign.services.open_version import OpenVersion
from hubalign.services.teams import copies
from hubalign.storage import decisions, log, settings, versions
from hubalign.storage.database import check_new_name
from hubalign.storage.decisions import Topic
from hubalign.storage.project import Project


def hand_out(
    project: Path, chosen: Sequence[str], output: Path, assignee: str, annotator: str, progress: Progress = no_progress
) -> None:
    """Write the versions with these ids to a new project, and note in both who has them."""
    check_new_name(output)
    if not chosen:
        raise HubalignError("Choose at least one talk to hand out.")
    # The new project is built in memory, so that cancelling leaves no text behind. Unless it is written, the
    # assignment is rolled back.
    with Project(project) as ours, Project.in_memory(output) as theirs, ours.transaction():
        if assignee:
            decisions.record(ours, Topic.ASSIGNEE, {(version,): assignee for version in chosen}, annotator)
        copied = copies.Copied()
        for number, id_ in enumerate(chosen):
            progress("Copying the talks", number / len(chosen))
            version = OpenVersion(ours, id_)
            copies.copy_talk(ours, version.stored, theirs)
            log.append(theirs, version.entries)
            versions.put(theirs, version.stored.record)
            copies.copy_recordings(ours, version.stored, theirs, version.stored, override=True)
            copied.note(version.stored, version.stored)
        copies.copy_shared(ours, theirs, copied)
        settings.set_weights(theirs, settings.weights(ours))
        theirs.copy_to(output, overwrite=False, mode=ours.permissions)
