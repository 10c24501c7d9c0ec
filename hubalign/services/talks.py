"""The talks in a project."""

import json
import os
import sqlite3
from collections.abc import Collection, Sequence
from dataclasses import replace
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from hubalign import __version__
from hubalign.formats.alignments import bitext_json
from hubalign.model import AlignedBitext, Bitext, FileError, HubalignError, Link, Recording, Side, origins
from hubalign.model.edits import Change
from hubalign.storage import decisions, log
from hubalign.storage.decisions import Topic
from hubalign.storage.project import Project, digest, new_id, now


class Status(StrEnum):
    TO_DO = "to do"
    IN_PROGRESS = "in progress"
    CORRECTED = "corrected"
    CHECKED = "checked"
    SENT_BACK = "sent back"


class Version(NamedTuple):
    id: str
    name: str
    speech: str
    interpretation: str
    """Digests. Talks that share both are versions of each other."""
    method: str
    version: str
    rows: int
    confirmed: int
    status: str
    assignee: str

    @property
    def progress(self) -> float:
        return self.confirmed / self.rows if self.rows else 1


class NewTalk(NamedTuple):
    name: str
    bitext: AlignedBitext
    """With its starting alignment."""
    method: str
    corrected: Sequence[Link] | None = None
    files: Sequence[Path] = ()


def listed(project: Project) -> list[Version]:
    """A talk's status follows its progress until somebody sets one."""
    statuses, assignees = (decisions.values(project, topic) for topic in (Topic.STATUS, Topic.ASSIGNEE))
    found = []
    for id_, name, speech, interpretation, method, version, rows, confirmed, head in project.read(
        "SELECT talks.id, name, speech, interpretation, method, version, rows, confirmed, head "
        "FROM talks JOIN bitexts ON bitext = bitexts.id ORDER BY name"
    ):
        status = statuses.get((id_,)) or progress_status(rows, confirmed, head is not None)
        found.append(
            Version(
                id_, name, speech, interpretation, method, version, rows, confirmed, status, assignees.get((id_,), "")
            )
        )
    return found


def progress_status(rows: int, confirmed: int, edited: bool) -> Status:
    return Status.CORRECTED if confirmed == rows else Status.IN_PROGRESS if edited else Status.TO_DO


def named(project: Project, names: Sequence[str]) -> list[Version]:
    known = {talk.name: talk for talk in listed(project)}
    if unknown := [name for name in names if name not in known]:
        raise HubalignError(f"{project.path} has no talk named {unknown[0]!r}. `hubalign talks` lists them.")
    return [known[name] for name in names]


def starting_bitext(project: Project, talk: str) -> AlignedBitext:
    (text,) = project.read("SELECT json FROM bitexts JOIN talks ON bitext = bitexts.id WHERE talks.id = ?", talk)[0]
    try:
        read = bitext_json.read(text, project.path)
    except FileError as error:
        raise project.damaged() from error
    source, target = (replace(read.on(side), recording=recording(project, talk, side)) for side in Side)
    return Bitext(source, target, offset=decisions.value(project, Topic.OFFSET, (talk,), read.offset)).with_links(
        read.links or ()
    )


def recording(project: Project, talk: str, side: Side) -> Recording | None:
    """One that lies near the project is found after both have moved together."""
    stored = project.setting(f"recording {talk} {side}")
    if not stored:
        return None
    beside, (path, channel, offset) = project.path.parent / stored[0], stored[1:]
    return Recording(os.path.normpath(beside) if beside.is_file() else str(path), channel, float(offset))


def set_recording(
    db: sqlite3.Connection, project: Path, talk: str, side: Side, chosen: Recording | None, overwrite: bool = True
) -> None:
    stored = None
    if chosen:
        path, folder = Path(chosen.path).absolute(), project.absolute().parent
        beside = Path(os.path.relpath(path, folder)).as_posix() if path.drive == folder.drive else path.name
        stored = [beside, str(path), chosen.channel, chosen.offset]
    row = f"recording {talk} {side}", decisions.to_json(stored)
    db.execute(f"INSERT OR {'REPLACE' if overwrite else 'IGNORE'} INTO settings VALUES (?, ?)", row)


def source_files(project: Project) -> list[Path]:
    """What the talks were read from, which no export may replace."""
    return [Path(str(each)) for each in project.setting("source files", [])]


def digests(bitext: Bitext) -> tuple[str, str]:
    """Of each side's wording, however it is cut."""
    source, target = (
        digest([origins.without_spaces("".join(each.text for each in side.units or side.sentences))])
        for side in (bitext.source, bitext.target)
    )
    return source, target


def free_name(name: str, taken: Collection[str]) -> str:
    return next(each for k in range(1, len(taken) + 2) if (each := f"{name} ({k})" if k > 1 else name) not in taken)


def known(project: Project) -> dict[str, tuple[str, str]]:
    """Each talk's digests, by name."""
    rows = project.read("SELECT name, speech, interpretation FROM talks JOIN bitexts ON bitext = bitexts.id")
    return {name: (speech, interpretation) for name, speech, interpretation in rows}


def is_known(name: str, own: tuple[str, str], present: dict[str, tuple[str, str]]) -> bool:
    """Whether this talk is there under its name, or under the numbered name that it would have been given."""
    other = name
    for number in range(2, len(present) + 3):
        if present.get(other, own) == own:
            break
        other = f"{name} ({number})"
    return other in present


def add(project: Project, talks: Sequence[NewTalk], annotator: str) -> list[str | None]:
    """Add all or none. Gives each one's name, or None for one that the project has already, which is left alone."""
    names: list[str | None] = []
    with project.transaction() as db:
        present = known(project)
        for new in talks:
            own = digests(new.bitext)
            if is_known(new.name, own, present):
                names.append(None)
                continue
            present[name := free_name(new.name, present)] = own
            talk, head, links = new_id(), new_id() if new.corrected else None, new.corrected or new.bitext.links
            source, target = (replace(new.bitext.on(side), recording=None) for side in Side)
            stored = bitext_json.write(replace(new.bitext, source=source, target=target)).decode()
            db.execute(
                "INSERT INTO bitexts VALUES (?, ?, ?, ?, ?, ?, ?)", (talk, *own, new.method, __version__, now(), stored)
            )
            row = talk, name, talk, talk, head, len(links), sum(link.confirmed for link in links)
            db.execute("INSERT INTO talks VALUES (?, ?, ?, ?, ?, ?, ?, '[0, 0, 0]')", row)
            if head:
                change = log.encoded(Change(0, tuple(new.bitext.links), tuple(links)))
                log.append(db, [log.Entry(head, talk, None, annotator, now(), log.EditKind.IMPORT, change=change)])
            for side in Side:
                if new.bitext.on(side).recording:
                    set_recording(db, project.path, talk, side, new.bitext.on(side).recording)
            names.append(name)
        if sources := [str(path.resolve()) for new in talks for path in new.files]:
            every = json.dumps(list(dict.fromkeys([*project.setting("source files", []), *sources])))
            db.execute("INSERT OR REPLACE INTO settings VALUES ('source files', ?)", (every,))
    return names


def fork(project: Project, talk: str, name: str) -> str:
    """Another version, which starts where this one stands."""
    copy = new_id()
    with project.transaction() as db:
        db.execute(
            "INSERT INTO talks SELECT ?, ?, bitext, ?, head, rows, confirmed, place FROM talks WHERE id = ?",
            (copy, free_name(name, known(project)), copy, talk),
        )
        for side in Side:
            set_recording(db, project.path, copy, side, recording(project, talk, side))
        for topic in (Topic.OFFSET, Topic.INTERPRETER):
            if (value := decisions.value(project, topic, (talk,))) is not None:
                decisions.add(db, topic, {(copy,): value}, "")
    return copy
