"""The edit log as a table."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from hubalign.model import Progress, no_progress
from hubalign.services import talks
from hubalign.services.open_version import OpenVersion
from hubalign.storage.project import Project

if TYPE_CHECKING:
    import pandas as pd

_STORED_FIELDS = (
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
HEADER = "talk", "row", "undone", *_STORED_FIELDS, "shared"


def lines(project: Project, progress: Progress = no_progress) -> Iterator[tuple[object, ...]]:
    """The log's lines, under `HEADER`.

    An entry that several versions have is listed under the first of them. Rows are numbered from 1, as they were then.
    """
    listed, seen = talks.listed(project), set[str]()
    for number, version in enumerate(listed):
        progress("Reading the log", number / len(listed))
        opened = OpenVersion(project, version.id)
        undone = opened.changes.keys() - {entry.id for entry in opened.standing}
        for entry in opened.entries:
            if entry.id not in seen:
                seen.add(entry.id)
                if (change := opened.changes.get(entry.refers or entry.id)) is None:
                    raise project.damaged()
                stored = (getattr(entry, name) for name in _STORED_FIELDS)
                yield version.name, change.row + 1, entry.id in undone, *stored, bool(entry.shared)


def frame(project: Project, progress: Progress = no_progress) -> "pd.DataFrame":
    """The log as a DataFrame, with its times in UTC."""
    import pandas as pd

    table = pd.DataFrame(lines(project, progress), columns=HEADER)
    return table.assign(time=pd.to_datetime(table["time"], utc=True, format="ISO8601"))
