"""The edit log as a table."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from hubalign.model import Progress, no_progress
from hubalign.services import talks
from hubalign.services.editor import Editor
from hubalign.storage.project import Project

if TYPE_CHECKING:
    import pandas as pd

_FIELDS = (
    "time",
    "annotator",
    "kind",
    "added",
    "moved",
    "automatic",
    "pins",
    "sentences",
    "id",
    "parent",
    "refers",
    "change",
)
HEADER = "talk", "row", "undone", *_FIELDS


def lines(project: Project, progress: Progress = no_progress) -> Iterator[tuple[object, ...]]:
    """An entry that versions share is listed under the first of them. Rows are numbered from 1, as they were then."""
    listed, seen = talks.listed(project), set[str]()
    for number, talk in enumerate(listed):
        progress("Reading the log", number / len(listed))
        editor = Editor(project, talk.id)
        undone = editor.changes.keys() - {entry.id for entry in editor.standing}
        for entry in editor.entries:
            if entry.id not in seen:
                seen.add(entry.id)
                if (change := editor.changes.get(entry.refers or entry.id)) is None:
                    raise project.damaged()
                row = change.row + 1
                yield talk.name, row, entry.id in undone, *(getattr(entry, name) for name in _FIELDS)


def frame(project: Project, progress: Progress = no_progress) -> "pd.DataFrame":
    import pandas as pd

    table = pd.DataFrame(lines(project, progress), columns=HEADER)
    return table.assign(time=pd.to_datetime(table["time"], utc=True, format="ISO8601"))
