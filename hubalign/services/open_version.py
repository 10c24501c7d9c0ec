"""One version of a talk, read from its project, and the storing of further entries."""

from collections.abc import Sequence
from dataclasses import replace

from hubalign.formats.input import gc_paused
from hubalign.model import AlignedBitext, Change, FileError, Side
from hubalign.model.edits.mirror import mirrored, mirrored_change
from hubalign.services import metadata
from hubalign.services.history import History
from hubalign.storage import decisions, log, recordings, versions
from hubalign.storage.decisions import Topic
from hubalign.storage.log import EditKind, Entry
from hubalign.storage.project import Project
from hubalign.storage.stamps import new_id, now
from hubalign.storage.versions import StoredVersion, Summary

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
                self.replay(entry)

    @property
    def name(self) -> str:
        """The name under which the version is listed."""
        return self.stored.record.name

    def new_entry(self, kind: EditKind, annotator: str, change: Change | None = None) -> Entry:
        """The next entry, with no counts yet. An undo or a redo needs no change."""
        entry = Entry(new_id(), self.stored.record.bitext, self.head, annotator, now(), kind)
        if change is not None:
            return entry._replace(change=log.to_json(mirrored_change(change) if self.stored.swapped else change))
        acted_on = self.acted_on(kind)
        assert acted_on is not None
        return entry._replace(refers=acted_on.id)

    def _change_of(self, entry: Entry) -> Change | None:
        """What the next entry does, as it will be read back, so that reopening gives this very state."""
        if entry.kind in STEPS:
            if (edit := self.acted_on(entry.kind)) is None:
                return None
            return self.changes[edit.id].reversed() if entry.kind == EditKind.UNDO else self.changes[edit.id]
        change = log.from_json(self.project, entry.change)
        return mirrored_change(change) if self.stored.swapped else change

    def checked_change(self, entry: Entry) -> Change:
        """What a new entry does. One that was not made for the version as it stands is a fault in the program."""
        change = self._change_of(entry)
        if change is None or not self.fits(change):
            raise ValueError("the change is not for these rows")
        return change

    def replay(self, entry: Entry) -> None:
        """Apply the next entry, without storing it."""
        change = self._change_of(entry)
        if change is None or not self.fits(change):
            raise self.project.damaged()
        self.apply(entry, change)

    def write(self, entries: Sequence[Entry], summary: Summary) -> None:
        """Store the next entries, which lead to that summary. The caller applies them."""
        with self.project.transaction():
            log.append(self.project, entries)
            if not versions.advance(self.project, self.version, self.head, entries[-1].id, summary):
                raise Outdated.of(self.project)
        self.project.edited.add(self.version)

    def store(self, entry: Entry) -> None:
        """Store the next entry and apply it. If the caller's transaction then fails, open the version again."""
        change = self.checked_change(entry)
        self.write([entry], self.summary_after(entry, change))
        self.apply(entry, change)


def _starting_bitext(project: Project, stored: StoredVersion) -> AlignedBitext:
    start = versions.start(project, stored.record.bitext)
    start = replace(start, offset=decisions.value(project, Topic.OFFSET, (stored.record.talk,), start.offset))
    if stored.swapped:
        start = mirrored(start)
    for side in Side:
        recording = recordings.first(project, recordings.slots(stored, side))
        start = start.with_side(side, replace(start.on(side), recording=recording))
    return replace(start, metadata=metadata.of_talk(project, stored.record.talk, stored.speech))
