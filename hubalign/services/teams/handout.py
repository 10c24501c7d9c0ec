"""Handing out talks as a project of their own."""

from collections.abc import Sequence
from pathlib import Path
from tempfile import TemporaryDirectory

from hubalign.model import FileError, HubalignError, Progress, no_progress
from hubalign.services.editor import Editor
from hubalign.services.teams import copies
from hubalign.storage import decisions
from hubalign.storage.decisions import Topic
from hubalign.storage.project import Project, check_new_name, placing


def hand_out(
    project: Path, talks: Sequence[str], output: Path, assignee: str, annotator: str, progress: Progress = no_progress
) -> None:
    """Write the talks with these ids to a new project, and note in both who has them."""
    check_new_name(output)
    if not talks:
        raise HubalignError("Choose at least one talk to hand out.")
    # The assignment is rolled back unless the file is written.
    with Project(project) as ours, TemporaryDirectory() as folder, ours.transaction() as own:
        names = dict(ours.read("SELECT id, name FROM talks"))
        if not names.keys() >= set(talks):
            raise FileError(project, "a talk that was chosen is not in this project")
        if assignee:
            decisions.add(own, Topic.ASSIGNEE, {(talk,): assignee for talk in talks}, annotator)
        draft = Path(folder, output.name)
        with Project(draft, create=True) as theirs, theirs.transaction() as db:
            for number, talk in enumerate(talks):
                progress("Copying the talks", number / len(talks))
                copies.copy_talk(Editor(ours, talk), db, talk, names[talk])
                copies.copy_recordings(ours, talk, db, output, talk)
            copies.copy_decisions(ours, db, {talk: talk for talk in talks})
            db.executemany(
                "INSERT INTO settings VALUES (?, ?)", ours.read("SELECT * FROM settings WHERE name = 'weights'")
            )
        with placing(output, overwrite=False) as file:
            file.write_bytes(draft.read_bytes())
