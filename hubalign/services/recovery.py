"""Noticing that an older copy has taken the place of an open project, and bringing the work back into it."""

import os
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from hubalign.formats.output import make_folder
from hubalign.model import FileError
from hubalign.services import talks
from hubalign.services.teams import copies, merger
from hubalign.services.teams.merger import MergeResult
from hubalign.storage import backups, decisions, log, settings, versions
from hubalign.storage.database import Busy, Database
from hubalign.storage.migrations import FORMAT_VERSION
from hubalign.storage.project import Project
from hubalign.storage.versions import Head, StoredVersion


class ProjectReplaced(FileError):
    """The open project's file is no longer the one that was worked on, so nothing was done."""


class Recovered(NamedTuple):
    """Where the work went."""

    path: Path
    merged: MergeResult | None
    """None if the file that is there now could not take it, so that it became a project of its own."""


class WorkKeeper:
    """A copy in memory of the work since a project was opened, in case a sync program puts an older file back."""

    def __init__(self, project: Project) -> None:
        self._project, self._copy = project, Project.in_memory(project.path)
        self._id, self._file = settings.read(project).id, project.path.stat()
        self._checked: tuple[int, int, int] | None = None
        """The file's times and size when it was last found to hold everything."""
        heads = versions.heads(project)
        self._seen = {head.version: head for head in heads}
        """Each version as it was last seen."""
        self._copied: dict[str, str | None] = {}
        """The head of each version that has been copied."""
        self._decision_count = decisions.count(project)
        # Entries, imports and decisions are only ever added, so the last of each vouches for those before it.
        self._last_entry = log.newest(project)
        self._last_import = heads[-1].version if heads else None
        last = decisions.every(project, skip=max(self._decision_count - 1, 0))
        self._last_decision = last[-1].id if last else None
        self._has_work = False

    def remember(self, every_talk: bool = False) -> None:
        """Copy what has been stored since the last call. Call it after every edit or decision.

        `every_talk` also finds what was stored through other connections, such as a worker's.
        """
        project, self._checked = self._project, None
        stored = versions.every(project) if every_talk else [versions.by_id(project, each) for each in project.edited]
        for each in stored:
            record, seen = each.record, self._seen.get(each.record.id)
            changed = seen != Head(record.id, record.name, record.head, record.removed)
            if changed or (each.swapped and record.id not in self._copied):
                self._copy_version(each)
        project.edited.clear()
        if new := decisions.every(project, skip=self._decision_count):
            decisions.add(self._copy, new)
            self._decision_count += len(new)
            self._last_decision, self._has_work = new[-1].id, True

    def is_lost(self, closing: bool = False) -> bool:
        """Whether the file at the project's path is now another one, or lacks something that it held.

        It never waits for a lock. A file that is missing or unreadable may be on its way, and counts only on `closing`.
        """
        try:
            found = self._project.path.stat()
            if not os.path.samestat(found, self._file):
                with Database(self._project.path) as other, other.without_waiting():
                    other.checked_format()
                return True
            state = found.st_mtime_ns, found.st_ctime_ns, found.st_size
            if state != self._checked and not self._holds_everything():
                return True
        except Busy:
            return closing and not self._is_same_file()
        except (OSError, FileError):
            return closing and self._has_work
        self._checked = state
        return False

    def recover(self, data: Path) -> Recovered:
        """Merge the work into the file that is there now, so that both lines are kept. Open the project again after it.

        The work comes from the replaced file where that can still be read, from memory, and from the newest backup.
        """
        path = self._project.path
        with ExitStack() as stack:
            kept = [self._copy]
            if not self._is_same_file():
                with suppress(FileError):
                    self._project.verify()
                    kept.insert(0, self._project)
            for backup in backups.listed(path, data)[:1]:
                with suppress(FileError):
                    opened = stack.enter_context(Project(backup, read_only=True))
                    opened.verify()
                    opened.path = path  # its recordings lie beside the project
                    if settings.read(opened).id == self._id:
                        kept.append(opened)
            with suppress(FileError), Project(path) as present:
                if settings.read(present).id == self._id:
                    with present.transaction():
                        self._list_as_seen(present)
                        merged = merger.merge_projects(present, kept, own_copies=True)
                        self._list_as_seen(present)  # work that is merged into a removed talk restores it
                    with suppress(FileError):  # a sync program that does it again must not find the work unguarded
                        backups.back_up(path, data)
                    return Recovered(path, merged)
            return Recovered(self._save_apart(kept, data), None)

    def close(self) -> None:
        """Drop the copy."""
        self._copy.close()

    def _copy_version(self, stored: StoredVersion) -> None:
        project, copy, record = self._project, self._copy, stored.record
        entries = log.line(project, record.head, after=self._copied.get(record.id))
        with copy.transaction():
            if record.id not in self._copied or not entries:
                copies.copy_talk(project, stored, copy)
            log.append(copy, entries)
            versions.put(copy, record._replace(name=copies.free_name(copy, record), removed=False))
            if any(entry.correction for entry in entries):
                copies.copy_corrections(project, copy, stored.speech, stored.speech, [record.talk])
        if record.id not in self._seen:
            self._last_import = record.id
        self._seen[record.id], self._copied[record.id] = (
            Head(record.id, record.name, record.head, record.removed),
            record.head,
        )
        self._has_work = True

    def _list_as_seen(self, present: Project) -> None:
        """Names and removals are not in the log, so merging does not bring them."""
        for head in versions.heads(present):
            seen = self._seen.get(head.version)
            if seen and (seen.name, seen.removed) != (head.name, head.removed):
                record = versions.by_id(present, head.version).record._replace(name=seen.name, removed=seen.removed)
                versions.put(present, record._replace(name=copies.free_name(present, record)))

    def _is_same_file(self) -> bool:
        with suppress(OSError):
            return os.path.samestat(self._project.path.stat(), self._file)
        return False

    def _holds_everything(self) -> bool:
        project = self._project
        with project.without_waiting():
            project.forget_pages()
            return (
                project.stated_format() == FORMAT_VERSION
                and settings.read(project).id == self._id
                and all(log.has(project, entry) for entry in (self._last_entry, *self._copied.values()) if entry)
                and (not self._last_import or versions.has(project, self._last_import))
                and (not self._last_decision or decisions.has(project, self._last_decision))
            )

    def _save_apart(self, kept: Sequence[Project], data: Path) -> Path:
        """As a new project beside the old one or, if that folder cannot be written, in the data folder."""

        def save(folder: Path) -> Path:
            place = folder / self._project.path.name
            name = talks.free_name(f"{place.stem} recovered", lambda stem: place.with_stem(stem).exists())
            rescue.copy_to(place.with_stem(name), overwrite=False)
            return place.with_stem(name)

        with Project.in_memory(self._project.path) as rescue:
            merger.merge_projects(rescue, kept, own_copies=True)
            with suppress(FileError):
                return save(self._project.path.parent)
            make_folder(data)
            return save(data)
