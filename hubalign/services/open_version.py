"""One version of a talk, read from its project, and the storing of further entries."""

from dataclasses import replace

from hubalign.formats.input import gc_paused
from hubalign.model import AlignedBitext, Change, FileError, Side
from hubalign.model.mirror import mirrored, mirrored_change
from hubalign.services import metadata
from hubalign.services.history import History
from hubalign.storage import decisions, log, recordings, versions
from hubalign.storage.decisions import Topic
from hubalign.storage.log import EditKind, Entry
from hubalign.storage.project import Project
from hubalign.storage.stamps import new_id, now
from hubalign.storage.versions import StoredVersion

STEPS = EditKind.UNDO, EditKind.REDO


class Outdated(FileError):
    """The talk has to be opened again."""

    @classmethod
    def of(cls, project: Project) -> "Outdated":
        """The error for an edit that came too late."""
        return Outdated(project.path, "another window or command has changed this talk, so this edit was not made")


class OpenVersion(History):
    """A version with its log replayed. Its sides are as the user sees them, also where they have been swapped."""

    def __init__(self, project: Project, version: str, until: str | None = None) -> None:
        """With `until`, an ISO time in UTC, the version is as it stood then, for reading."""
        self.project, self.version = project, version
        self.stored = versions.by_id(project, version)
        with gc_paused():
            super().__init__(_starting_bitext(project, self.stored))
            for entry in log.line(project, self.stored.record.head):
                if until and entry.time >= until:
                    break
                change = self.change_of(entry)
                if change is None or not self.fits(change):
                    raise project.damaged()
                self.apply(entry, change)

    @property
    def name(self) -> str:
        """The name under which the version is listed."""
        return self.stored.record.name

    def new_entry(self, kind: EditKind, annotator: str, change: Change | None = None) -> Entry:
        """The next entry, with no counts yet. An undo or a redo needs no change."""
        entry = Entry(new_id(), self.stored.record.bitext, self.head, annotator, now(), kind)
        if change is not None:
            return entry._replace(change=log.to_json(mirrored_change(change) if self.stored.swapped else change))
        acted_on = self.to_undo if kind is EditKind.UNDO else self.to_redo
        assert acted_on is not None
        return entry._replace(refers=acted_on.id)

    def change_of(self, entry: Entry) -> Change | None:
        """What the next entry does, as it will be read back, so that reopening gives this very state."""
        if entry.kind in STEPS:
            return self.step(entry.kind)
        change = log.from_json(self.project, entry.change)
        return mirrored_change(change) if self.stored.swapped else change

    def store(self, entry: Entry) -> Change:
        """Write the next entry, and give its change. The caller applies that once its transaction has ended."""
        change = self.change_of(entry)
        if change is None or not self.fits(change):
            raise ValueError("the change is not for these rows")
        with self.project.transaction():
            log.append(self.project, [entry])
            if not versions.advance(
                self.project, self.version, entry.parent, entry.id, self.summary_after(entry, change)
            ):
                raise Outdated.of(self.project)
        self.project.edited.add(self.version)
        return change


def _starting_bitext(project: Project, stored: StoredVersion) -> AlignedBitext:
    start = versions.start(project, stored.record.bitext)
    start = replace(start, offset=decisions.value(project, Topic.OFFSET, (stored.record.talk,), start.offset))
    if stored.swapped:
        start = mirrored(start)
    for side in Side:
        recording = recordings.first(project, recordings.slots(stored, side))
        start = start.with_side(side, replace(start.on(side), recording=recording))
    return replace(start, metadata=metadata.of_talk(project, stored.record.talk, stored.speech))
