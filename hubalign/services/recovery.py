"""Noticing that an older copy has taken the place of an open project, and bringing the work back into it."""

import os
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import NamedTuple

from hubalign.model import FileError
from hubalign.services import talks
from hubalign.services.teams import copies, merger
from hubalign.services.teams.merger import MergeResult
from hubalign.storage import backups, decisions, log, settings, versions
from hubalign.storage.database import Busy
from hubalign.storage.project import Project


class Recovered(NamedTuple):
    """Where the work went: merged into the file that is there now, or else into a project of its own."""

    merged: MergeResult | None
    saved_as: Path | None


class WorkKeeper:
    """A copy in memory of the work done through one connection, against a sync program that puts an older file back."""

    def __init__(self, project: Project) -> None:
        self._project, self._copy = project, Project.in_memory(project.path)
        self._id, self._file = settings.read(project).id, project.path.stat()
        self._heads: dict[str, str | None] = {}
        self._decisions = max(decisions.count(project) - 1, 0)
        # What the file must go on holding: the last entry and the last decision that each call has seen.
        self._entries, self._decision = {"": log.newest(project)}, ""
        self.remember()

    def remember(self) -> None:
        """Copy what has been stored since the last call. Call it after every edit or decision."""
        project, copy = self._project, self._copy
        while project.edited:
            stored = versions.by_id(project, project.edited.pop())
            id_, head = stored.record.id, stored.record.head
            if id_ not in self._heads:
                copies.copy_talk(project, stored, copy)
            log.append(copy, log.line(project, head, after=self._heads.get(id_)))
            versions.put(copy, stored.record._replace(name=copies.free_name(copy, stored.record)))
            copies.copy_corrections(project, copy, stored.speech, stored.speech, [stored.record.talk])
            self._heads[id_] = self._entries[id_] = head
        if new := decisions.every(project, skip=self._decisions):
            decisions.add(copy, new)
            self._decisions, self._decision = decisions.count(project), new[-1].id

    def is_lost(self) -> bool:
        """Whether the file at the project's path is now another one, or lacks something that it held.

        It never waits for a lock. While the file is missing or half written, the answer is no.
        """
        try:
            found = self._project.path.stat()
            if not os.path.samestat(found, self._file):
                return True
            if (found.st_mtime_ns, found.st_size) == (self._file.st_mtime_ns, self._file.st_size):
                return False
            with self._project.without_waiting():
                self._project.forget_pages()
                held = all(log.has(self._project, entry) for entry in self._entries.values() if entry)
                held = held and (not self._decision or decisions.has(self._project, self._decision))
                held = held and settings.read(self._project).id == self._id
        except (OSError, FileError):
            return False
        if held:
            self._file = found
        return not held

    def recover(self, data: Path) -> Recovered:
        """Merge the work into the file that is there now, so that both lines are kept. Open the project again after it.

        The work comes from the replaced file where that can still be read, from memory, and from the newest backup.
        """
        path = self._project.path
        with ExitStack() as stack:
            kept = [self._copy]
            if not (path.exists() and os.path.samestat(path.stat(), self._file)):
                with suppress(FileError):
                    self._project.verify()
                    kept.insert(0, self._project)
            for backup in backups.listed(path, data)[:1]:
                with suppress(FileError):
                    opened = stack.enter_context(Project(backup, read_only=True))
                    opened.path = path  # its recordings lie beside the project
                    kept += [opened] if settings.read(opened).id == self._id else []
            try:
                with Project(path) as present:
                    if settings.read(present).id == self._id:
                        return Recovered(merger.merge_projects(present, kept, own_copies=True), None)
            except Busy:
                raise
            except FileError:
                pass  # the file is damaged, so the work cannot go there
            name = talks.free_name(f"{path.stem} recovered", lambda stem: path.with_stem(stem).exists())
            with Project.in_memory(path) as rescue:
                merger.merge_projects(rescue, kept, own_copies=True)
                rescue.copy_to(path.with_stem(name), overwrite=False)
            return Recovered(None, path.with_stem(name))

    def close(self) -> None:
        """Drop the copy."""
        self._copy.close()
