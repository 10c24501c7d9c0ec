"""Merging the projects that come back. Nothing is overwritten, and merging twice changes nothing."""

import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from datetime import datetime
from pathlib import Path
from typing import NamedTuple

from hubalign.model import FileError, Progress, no_progress
from hubalign.services import talks, word_pairs
from hubalign.services.editor import Editor
from hubalign.services.teams import copies
from hubalign.storage import decisions, log
from hubalign.storage.decisions import Topic
from hubalign.storage.project import Project, new_id


class MergeResult(NamedTuple):
    added: list[str]
    updated: list[str]
    versions: list[str]
    """Talks that were kept beside another version of themselves."""
    conflicts: int
    """How many the project has now."""


def merge(project: Path, others: Sequence[Path], progress: Progress = no_progress) -> MergeResult:
    """All of the files are merged, or none."""
    with Project(project) as ours, ours.transaction() as db:
        ours.verify()
        merger = _Merger(ours, db, progress)
        for number, path in enumerate(others):
            with Project(path) as theirs:
                if path.samefile(project):
                    raise FileError(path, "this is the project that is being merged into")
                _check(theirs)
                merger.take(theirs, number, len(others))
        updated = [name for name in dict.fromkeys(merger.updated) if name not in {*merger.added, *merger.versions}]
        return MergeResult(merger.added, updated, merger.versions, len(decisions.conflicts(ours)))


def _check(project: Project) -> None:
    """Blame a damaged file now, while it can still be named. A view would be a query of the sender's own."""
    if project.read("SELECT 1 FROM sqlite_schema WHERE type = 'view' OR sql LIKE 'CREATE VIRTUAL%'"):
        raise FileError(project.path, "another program has changed this project's tables, so it was not merged")
    project.verify()
    with project.explained():
        decisions.conflicts(project)
        word_pairs.verdicts(project)
        for (time,) in project.read(
            "SELECT time FROM log UNION SELECT time FROM decisions UNION SELECT time FROM listening"
        ):
            datetime.fromisoformat(time)


class _Merger:
    def __init__(self, project: Project, db: sqlite3.Connection, progress: Progress) -> None:
        self._ours, self._db, self._progress = project, db, progress
        self.added: list[str] = []
        self.updated: list[str] = []
        self.versions: list[str] = []
        self._names: dict[str, str] = dict(project.read("SELECT id, name FROM talks"))
        self._taken = set(self._names.values())
        self._transcripts = set(talks.known(project).values())
        self._copies: dict[tuple[str, str], list[str]] = defaultdict(list)
        for talk, bitext, lineage in project.read("SELECT id, bitext, lineage FROM talks ORDER BY rowid"):
            self._copies[bitext, lineage].append(talk)

    def take(self, theirs: Project, number: int, files: int) -> None:
        listed, places = talks.listed(theirs), dict[str, str]()
        for talk in listed:
            self._progress(f"Merging {theirs.path.name}", (number + len(places) / len(listed)) / files)
            places[talk.id] = self._place(Editor(theirs, talk.id), talk)
            copies.copy_recordings(theirs, talk.id, self._db, self._ours.path, places[talk.id])
        copies.copy_decisions(theirs, self._db, places)
        heard = theirs.read("SELECT * FROM listening WHERE typeof(seconds) = 'real'")
        self._db.executemany(
            "INSERT OR IGNORE INTO listening VALUES (?, ?, ?, ?, ?)",
            [(id_, places[talk], *rest) for id_, talk, *rest in heard if talk in places],
        )

    def _place(self, theirs: Editor, talk: talks.Version) -> str:
        """The id of our version that has all of their work, once this has made sure that there is one."""
        bitext, lineage = theirs.project.read("SELECT bitext, lineage FROM talks WHERE id = ?", talk.id)[0]
        line = [entry.id for entry in theirs.entries]
        histories = {}
        for own in self._copies[bitext, lineage]:
            (head,) = self._ours.read("SELECT head FROM talks WHERE id = ?", own)[0]
            histories[own] = log.history(self._ours, bitext, head)
        lines = {own: [entry.id for entry in history] for own, history in histories.items()}
        if ahead := [own for own, ours in lines.items() if ours[: len(line)] == line]:
            return ahead[0]
        if behind := [own for own, ours in lines.items() if line[: len(ours)] == ours]:
            copies.copy_talk(theirs, self._db, behind[0], self._names[behind[0]])
            self.updated.append(self._names[behind[0]])
            return behind[0]
        new = self._add(theirs, talk)
        self._copies[bitext, lineage].append(new)
        for own, history in histories.items():
            copies.copy_recordings(self._ours, own, self._db, self._ours.path, new)
            # Handing a talk out twice named the second person for it, but this version is somebody else's work.
            author = history[-1].annotator
            if author != talk.assignee == decisions.value(self._ours, Topic.ASSIGNEE, (own,)):
                decisions.add(self._db, Topic.ASSIGNEE, {(own,): author}, "")
        return new

    def _add(self, theirs: Editor, talk: talks.Version) -> str:
        new, name = new_id() if talk.id in self._names else talk.id, talk.name
        is_version = (talk.speech, talk.interpretation) in self._transcripts
        if name in self._taken and is_version and theirs.entries and theirs.entries[-1].annotator:
            name = f"{name} ({theirs.entries[-1].annotator})"
        self._names[new] = name = talks.free_name(name, self._taken)
        self._taken.add(name)
        self._transcripts.add((talk.speech, talk.interpretation))
        copies.copy_talk(theirs, self._db, new, name)
        (self.versions if is_version else self.added).append(name)
        return new
