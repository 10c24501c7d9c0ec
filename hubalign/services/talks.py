"""The talks in a project: listing their versions, choosing the one that counts, and adding talks."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from enum import StrEnum
from fnmatch import fnmatchcase
from itertools import count
from pathlib import Path
from typing import NamedTuple

from hubalign import __version__
from hubalign.formats.alignments import bitext_json
from hubalign.model import AlignedBitext, Bitext, Change, HubalignError, Link, Metadata, Side, Transcript, origins
from hubalign.model.edits.mirror import mirrored
from hubalign.model.sentence_ids import with_ids
from hubalign.services import corrections, metadata
from hubalign.services.open_version import OpenVersion
from hubalign.storage import decisions, recordings, settings, speeches, versions
from hubalign.storage.decisions import Subject, Topic
from hubalign.storage.log import EditKind
from hubalign.storage.project import Project
from hubalign.storage.stamps import digest, new_id, now
from hubalign.storage.versions import BitextRecord, StoredVersion, Summary, TalkRecord, VersionRecord

_ALIKE = 0.9  # the share of its letters that a corrected file has in common with the one of the same name, at least


class Status(StrEnum):
    """How far a version has come."""

    TO_DO = "to do"
    IN_PROGRESS = "in progress"
    CORRECTED = "corrected"
    CHECKED = "checked"
    SENT_BACK = "sent back"


class Version(NamedTuple):
    """One line of work on a talk, as it is listed. Most talks have only one."""

    id: str
    name: str
    talk: str
    speech: str
    """The ids of its talk, and of the speech that the talk renders."""
    bitext: str
    """The id of the import that it comes from, which is also the id of that import's first version."""
    head: str | None
    swapped: bool
    method: str
    program_version: str
    rows: int
    confirmed: int
    accepted: int
    settled: bool
    status: str
    assignee: str
    interpreter: str

    @property
    def progress(self) -> float:
        """The share of its rows that are confirmed."""
        return self.confirmed / self.rows if self.rows else 1


class NewTalk(NamedTuple):
    """A talk that is ready to be added to a project."""

    name: str
    bitext: AlignedBitext
    """With its starting alignment."""
    method: str
    corrected: Sequence[Link] | None = None
    files: Sequence[Path] = ()

    @property
    def as_read(self) -> Bitext:
        """The talk as its files had it, without the rows that the aligner has supplied."""
        if self.corrected:
            return self.bitext.with_links(self.corrected)
        return self.bitext if self.method == "imported" else self.bitext.without_links()


def listed(project: Project, removed: bool = False) -> list[Version]:
    """Every version in the order of the names, or else those that have been removed."""
    decided = {topic: decisions.values(project, topic) for topic in (Topic.STATUS, Topic.ASSIGNEE, Topic.INTERPRETER)}
    stored = (each for each in versions.every(project) if bool(each.record.removed) == removed)
    return [_version(each, lambda topic, subject: decided[topic].get(subject, "")) for each in stored]


def by_id(project: Project, version: str) -> Version:
    """One version as it is listed now."""
    return _version(
        versions.by_id(project, version), lambda topic, subject: decisions.value(project, topic, subject, "")
    )


def named(project: Project, names: Sequence[str], removed: bool = False) -> list[Version]:
    """The versions with these names."""
    known = {version.name: version for version in listed(project, removed)}
    if unknown := [name for name in names if name not in known]:
        kind, command = ("removed talk", "talks --removed") if removed else ("talk", "talks")
        raise HubalignError(f"{project.path} has no {kind} named {unknown[0]!r}. `hubalign {command}` lists them.")
    return [known[name] for name in names]


def matching(project: Project, patterns: Sequence[str], removed: bool = False) -> list[Version]:
    """The versions that these names or patterns fit. A talk's own name is never taken for a pattern."""
    known, names = dict.fromkeys(version.name for version in listed(project, removed)), []
    for pattern in patterns:
        fitting = [] if pattern in known else [name for name in known if fnmatchcase(name, pattern)]
        names += fitting or [pattern]
    return named(project, list(dict.fromkeys(names)), removed)


def by_talk(listing: Iterable[Version]) -> list[list[Version]]:
    """The versions of each talk, together."""
    groups = defaultdict(list)
    for version in listing:
        groups[version.talk].append(version)
    return list(groups.values())


def counting(listing: Iterable[Version]) -> list[Version]:
    """The version of each talk that counts, for progress, exports, measures, training and the lexicon alike.

    It is a checked one, else the one with the largest share of confirmed rows, and among those one that was settled.
    """
    return [
        max(group, key=lambda version: (version.status == Status.CHECKED, version.progress, version.settled))
        for group in by_talk(listing)
    ]


def free_name(name: str, is_taken: Callable[[str], bool]) -> str:
    """The name or, if that is taken, the name with the first free number."""
    candidates = (f"{name} ({number})" if number > 1 else name for number in count(1))
    return next(each for each in candidates if not is_taken(each))


def wording(side: Transcript) -> str:
    """A transcript's letters, however it is cut or spaced."""
    return origins.without_spaces("".join(each.text for each in side.units or side.sentences))


def speech_of(project: Project, source: Transcript) -> str:
    """The id of the speech that this is a transcript of. It is stored if it is new."""
    letters = wording(source)
    id_ = digest([letters])
    if versions.has_speech(project, id_):
        return id_
    if known := next(
        (each for each in speeches.resembling(project, letters) if versions.has_speech(project, each)), None
    ):
        return known
    id_ = new_id() if speeches.by_id(project, id_) else id_  # a removed speech keeps its corrections to itself
    speeches.put(project, id_, letters)
    return id_


class Earlier(NamedTuple):
    """A version that a file was imported as before."""

    id: str
    name: str
    changed: tuple[Side, ...]
    """The sides on which the file has been corrected since."""
    swapped: bool = False
    """Whether the files' sides are the other way round in the version."""
    removed: bool = False


def imported_before(project: Project, name: str, bitext: Bitext) -> Earlier | None:
    """The version of this name that these files are, or else one that they are but for corrections to their text.

    A file with other rows is another line of work, and so is no version that the project has.
    """
    from rapidfuzz.distance import Indel

    close = None
    for stored in versions.called(project, name):
        version = OpenVersion(project, stored.record.id)
        for swapped in (False, True) if stored.swapped else (False,):
            states = [mirrored(each) if swapped else each for each in (version.imported, version.bitext)]
            changed = tuple(
                side for side in Side if not any(_is_read_as(bitext.on(side), each.on(side)) for each in states)
            )
            if stored.record.removed:  # files that are now cut or sided otherwise are a fresh start
                if not changed and all(_texts(bitext.on(side)) == _texts(states[0].on(side)) for side in Side):
                    close = close or Earlier(version.version, version.name, (), removed=True)
            elif not _has_rows(version, bitext, swapped):
                continue
            elif not changed:
                return Earlier(version.version, version.name, ())
            elif all(
                Indel.normalized_similarity(wording(states[1].on(x)), wording(bitext.on(x)), score_cutoff=_ALIKE)
                for x in changed
            ):
                close = Earlier(version.version, version.name, changed, swapped)
    return close


def _is_read_as(file: Transcript, own: Transcript) -> bool:
    """Whether a file has a side's units or, as an exported table does, its sentences."""
    if corrections.fingerprint(origins.anchored(file)) == corrections.fingerprint(own):
        return True
    return [(each.text, each.start, each.end) for each in file.sentences] == [
        (each.text, each.start, each.end) for each in own.sentences
    ]


def _texts(side: Transcript) -> list[str]:
    return [sentence.text for sentence in side.sentences]


def _has_rows(version: OpenVersion, file: Bitext, swapped: bool) -> bool:
    """Whether a file has no rows, or those that the version was imported with or has now."""
    if not isinstance(file, AlignedBitext):
        return True
    finished = [version.changes[entry.id].after for entry in version.entries[:1] if entry.kind == EditKind.IMPORT]
    shapes = [link.shape[::-1] if swapped else link.shape for link in file.links]
    return any(shapes == [link.shape for link in rows] for rows in (version.imported.links, version.links, *finished))


def add(project: Project, talks: Sequence[NewTalk], annotator: str) -> list[str | None]:
    """Add all or none. Gives each one's name, or None for one that the project has already, which is left alone."""
    names: list[str | None] = []
    with project.transaction():
        for new in talks:
            earlier = imported_before(project, new.name, new.as_read)
            names.append(None if earlier and not earlier.changed else _add(project, new, annotator))
        settings.add_source_files(project, [path for new in talks for path in new.files])
    return names


def fork(project: Project, version: str, name: str) -> str:
    """Start another version where this one stands. Gives its id."""
    id_ = new_id()
    with project.transaction():
        stored = versions.by_id(project, version)
        name = free_name(name, lambda each: versions.is_taken(project, each))
        versions.put(project, stored.record._replace(id=id_, name=name, lineage=id_))
        for side in Side:
            if own := recordings.first(project, recordings.slots(stored, side)):
                recordings.offer(project, versions.by_id(project, id_), side, own)
    return id_


def _version(stored: StoredVersion, decided: Callable[[Topic, Subject], str]) -> Version:
    """A status follows the progress until somebody sets one, and again once the work has gone on."""
    record = stored.record
    progress = Status.IN_PROGRESS if record.started else Status.TO_DO
    progress = Status.CORRECTED if record.confirmed == record.rows else progress
    return Version(
        id=record.id,
        name=record.name,
        talk=record.talk,
        speech=stored.speech,
        bitext=record.bitext,
        head=record.head,
        swapped=stored.swapped,
        method=stored.method,
        program_version=stored.program_version,
        rows=record.rows,
        confirmed=record.confirmed,
        accepted=record.accepted,
        settled=bool(record.settled),
        status=decided(Topic.STATUS, (record.lineage, record.state)) or progress,
        assignee=decided(Topic.ASSIGNEE, (record.id,)),
        interpreter=decided(Topic.INTERPRETER, (record.talk,)),
    )


def _add(project: Project, new: NewTalk, annotator: str) -> str:
    id_, name = new_id(), free_name(new.name, lambda each: versions.is_taken(project, each))
    talk = _talk_of(project, new.bitext)
    source, target = (replace(with_ids(new.bitext.on(side)), recording=None) for side in Side)
    start = replace(new.bitext, source=source, target=target, metadata=Metadata())
    versions.add_bitext(
        project, BitextRecord(id_, new.name, new.method, __version__, now(), bitext_json.write(start).decode())
    )
    versions.put(project, VersionRecord(id_, name, talk.id, id_, id_, None, *Summary.of(start.links)))
    if new.corrected:
        version = OpenVersion(project, id_)
        version.store(
            version.new_entry(EditKind.IMPORT, annotator, Change(0, tuple(start.links), tuple(new.corrected)))
        )
    for side in Side:
        if recording := new.bitext.on(side).recording:
            recordings.offer(project, versions.by_id(project, id_), side, recording)
    metadata.offer(project, talk.id, talk.speech, new.bitext.metadata, annotator)
    corrections.catch_up(project, talk.speech, only=id_)
    return name


def _talk_of(project: Project, bitext: Bitext) -> TalkRecord:
    """The same transcripts are the same talk, also in another project. One that is removed or swapped is not joined."""
    id_ = digest([digest([wording(bitext.on(side))]) for side in Side])
    if known := versions.talk(project, id_):
        if any(not (each.record.removed or each.swapped) for each in versions.of_talk(project, id_)):
            return known
        id_ = new_id()
    talk = TalkRecord(id_, speech_of(project, bitext.source))
    versions.add_talk(project, talk)
    return talk
