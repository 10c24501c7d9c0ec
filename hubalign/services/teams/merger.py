"""Merging the projects that come back. No work is overwritten, and merging twice changes nothing."""

from bisect import bisect_left
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from hubalign.model import FileError, Progress, Side, no_progress
from hubalign.model.edits.amendment import amend
from hubalign.services import corrections
from hubalign.services.lexicon import word_pairs
from hubalign.services.open_version import OpenVersion
from hubalign.services.talk_changes import Replaced, restore
from hubalign.services.teams import copies, manager
from hubalign.storage import activity, decisions, lexicon, log, settings, versions
from hubalign.storage import corrections as stored_corrections
from hubalign.storage.decisions import Topic
from hubalign.storage.log import EditKind, Entry
from hubalign.storage.project import Project
from hubalign.storage.stamps import new_id
from hubalign.storage.versions import StoredVersion, VersionRecord

_REPEATABLE = EditKind.EDIT, EditKind.REPLACE_ALL, EditKind.TRANSCRIPT


class MergeResult(NamedTuple):
    """What a merge did, by the names of the talks."""

    added: list[str]
    updated: list[str]
    versions: list[str]
    """Talks that were kept beside another version of themselves."""
    conflicts: int
    """How many the project has now."""
    corrected: Sequence[str] = ()
    """Talks that took over a correction to their transcript."""
    notes: Sequence[str] = ()
    """What replaced transcripts did to them."""


def merge(project: Path, others: Sequence[Path], progress: Progress = no_progress) -> MergeResult:
    """Merge all of the files into the project, or none. They are only read, in whatever format they are."""

    def opened() -> Iterator[Project]:
        for number, path in enumerate(others):
            progress(f"Merging {path.name}", number / len(others))
            with Project(path, read_only=True) as theirs:
                if path.samefile(project):
                    raise FileError(path, "this is the project that is being merged into")
                yield theirs

    with Project(project) as ours:
        return merge_projects(ours, opened())


def merge_projects(ours: Project, others: Iterable[Project], own_copies: bool = False) -> MergeResult:
    """As `merge`, for projects that are open. `own_copies` of this project give all of their decisions."""
    with ours.transaction():
        ours.verify()
        merger = _Merger(ours)
        for theirs in others:
            _check(theirs)
            merger.take(theirs, own_copies)
        return merger.finish()


def _check(project: Project) -> None:
    """Blame a damaged file now, while it can still be named."""
    project.verify()
    decisions.conflicts(project)
    word_pairs.verdicts(project)
    activity.check_times(project)


class _Line:
    """A version's entries, and after each of them the work of its own that stands."""

    def __init__(self, entries: Sequence[Entry]) -> None:
        self.entries = entries
        self.work_after: dict[str | None, str | None] = {None: None}
        """By entry: the last standing edit that was made in this version, which tells all those before it too."""
        standing: list[Entry] = []
        undone: list[Entry] = []
        work: list[str | None] = [None]
        for entry in entries:
            if entry.kind == EditKind.UNDO:
                if not (edit := standing.pop()).shared:
                    undone.append(edit)
                work.pop()
            else:
                standing.append(edit := undone.pop() if entry.kind == EditKind.REDO else entry)
                work.append(work[-1] if edit.shared else edit.id)
            self.work_after[entry.id] = work[-1]
        self.head = entries[-1].id if entries else None
        self._own = [entry for entry in standing if not entry.shared]
        ids: list[str | None] = [None, *(entry.id for entry in self._own)]
        self._count_up_to = {id_: count for count, id_ in enumerate(ids)}

    def fork(self, other: "_Line") -> str | None:
        """The last entry that both have."""
        shared = bisect_left(self.entries, True, key=lambda entry: entry.id not in other.work_after)
        return self.entries[shared - 1].id if shared else None

    def work_since(self, fork: str | None) -> list[Entry] | None:
        """The edits of its own that stand and came after the fork, or None if it has undone some from before."""
        count = self._count_up_to.get(self.work_after[fork])
        return None if count is None else self._own[count:]


class _Merger:
    def __init__(self, project: Project) -> None:
        self._ours = project
        self._added: list[str] = []
        self._updated: list[str] = []
        self._versions: list[str] = []
        self._lines: dict[str, _Line] = {}
        self._speeches: dict[str, None] = {}
        self._made_again: dict[tuple[str, str], Entry] = {}

    def take(self, theirs: Project, own_copy: bool) -> None:
        ours, copied, placed = self._ours, copies.Copied(), []
        for stored in versions.every(theirs):
            if not stored.record.removed:
                placed.append((stored, self._place(OpenVersion(theirs, stored.record.id))))
                if stored.swapped:  # its talk has another speech now, even if nothing was edited
                    copies.copy_talk(theirs, stored, ours)
                copied.note(stored, versions.by_id(ours, placed[-1][1]))
        copies.copy_shared(theirs, ours, copied, every_topic=own_copy)
        for stored, own in placed:
            taken = versions.by_id(ours, own)  # read again, since a decision may have swapped its sides
            copies.copy_recordings(theirs, stored, ours, taken, override=False)
            self._speeches[taken.speech] = None
        stretches = (each for each in activity.stretches(theirs) if each.version in copied.versions)
        activity.add(ours, [each._replace(version=copied.versions[each.version]) for each in stretches])
        for text in lexicon.texts(theirs):
            lexicon.add_texts(ours, [lexicon.ExtraText(text.name, text.language, lexicon.sentences(theirs, text.id))])
        settings.add_source_files(ours, settings.source_files(theirs))

    def finish(self) -> MergeResult:
        effects = [
            effect
            for speech in self._speeches
            for effect in corrections.catch_up(self._ours, speech, as_work=self._made_again)
        ]
        new = {*self._added, *self._versions}
        updated = [name for name in dict.fromkeys(self._updated) if name not in new]
        notes = tuple(note for each in effects if each.carried for note in Replaced.of(each.name, each.carried).notes())
        corrected = list(dict.fromkeys(effect.name for effect in effects))
        return MergeResult(self._added, updated, self._versions, len(manager.conflicts(self._ours)), corrected, notes)

    def _place(self, theirs: OpenVersion) -> str:
        """The id of our version that has all of their work, once this has made sure that there is one."""
        given, line = theirs.stored.record, _Line(theirs.entries)
        same = versions.of_lineage(self._ours, given.bitext, given.lineage)
        lines = {own.record.id: self._line(own.record) for own in same}
        if ahead := [own for own, ours in lines.items() if line.head in ours.work_after]:
            return ahead[0]
        behind = [own for own in same if lines[own.record.id].head in line.work_after]
        forks = {own: line.fork(ours) for own, ours in lines.items()}
        if not behind and (
            idle := [own for own, fork in forks.items() if line.work_after[fork] == line.work_after[line.head]]
        ):
            return idle[0]  # all that they have done since, they have undone
        for own in behind or same:
            if behind or self._can_give_way(own, forks[own.record.id], theirs):
                return self._update(own.record, theirs, line)
        new = self._add(theirs, same)
        self._lines[new] = line
        for id_, ours in lines.items():
            # Handing a talk out twice named the second person for it, but this version is somebody else's work.
            author = next((entry.annotator for entry in reversed(ours.entries) if not entry.shared), "")
            assignee = decisions.value(theirs.project, Topic.ASSIGNEE, (given.id,), "")
            if author != assignee == decisions.value(self._ours, Topic.ASSIGNEE, (id_,)):
                decisions.record(self._ours, Topic.ASSIGNEE, {(id_,): author}, "")
        return new

    def _line(self, own: VersionRecord) -> _Line:
        if own.id not in self._lines:
            entries = log.line(self._ours, own.head)
            with self._ours.decoding():
                self._lines[own.id] = _Line(entries)
        return self._lines[own.id]

    def _can_give_way(self, own: StoredVersion, fork: str | None, theirs: OpenVersion) -> bool:
        """Whether ours has no work since the fork but corrections to its transcripts, which can be made again."""
        work = self._lines[own.record.id].work_since(fork)
        if work is None or not all(entry.correction and entry.kind in _REPEATABLE for entry in work):
            return False
        if work and own.swapped != theirs.stored.swapped:
            return False
        known = stored_corrections.of_speech(self._ours, own.speech) + stored_corrections.of_speech(
            theirs.project, theirs.stored.speech
        )
        missed = {
            each.id: (each, wanted)
            for each, wanted in corrections.missed(theirs, sorted(known, key=lambda each: each.order))
        }
        changes = OpenVersion(self._ours, own.record.id).changes if work else {}
        for entry in work:
            if entry.correction not in missed:
                return False
            correction, wanted = missed[entry.correction]
            if entry.kind == EditKind.TRANSCRIPT:
                if not corrections.replaces(correction, theirs):
                    return False
                continue
            splices, again = changes[entry.id].splices, amend(theirs.bitext, wanted)
            only_wording = all(
                side is Side.SOURCE and old.with_text(new.text).spans == new.spans
                for side, _, (old,), (new,) in splices
            )
            if not (only_wording and again and len(again.splices) == len(splices)):
                return False
        self._made_again |= {(own.record.id, entry.correction or ""): entry for entry in work}
        return True

    def _update(self, own: VersionRecord, theirs: OpenVersion, line: _Line) -> str:
        self._store(theirs, own.id, own.name, own.removed)
        self._lines[own.id] = line
        self._updated += restore(self._ours, own.id) if own.removed else [own.name]
        return own.id

    def _add(self, theirs: OpenVersion, same: Sequence[StoredVersion]) -> str:
        ours, given = self._ours, theirs.stored.record
        id_ = new_id() if versions.has(ours, given.id) else given.id
        is_version = any(not each.record.removed for each in versions.of_talk(ours, given.talk))
        name = next((each.record.name for each in same if each.record.id == given.id), given.name)
        if is_version and theirs.author and versions.is_taken(ours, name):
            name = f"{name} ({theirs.author})"
        name = copies.free_name(ours, given._replace(id=id_, name=name))
        self._store(theirs, id_, name, removed=False)
        for each in same[:1]:
            copies.copy_recordings(ours, each, ours, versions.by_id(ours, id_), override=True)
        (self._versions if is_version else self._added).append(name)
        return id_

    def _store(self, theirs: OpenVersion, id_: str, name: str, removed: bool) -> None:
        copies.copy_talk(theirs.project, theirs.stored, self._ours)
        log.append(self._ours, theirs.entries)
        record = theirs.stored.record._replace(id=id_, name=name, removed=removed, **theirs.summary._asdict())
        versions.put(self._ours, record)
