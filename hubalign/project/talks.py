"""The talks in a project."""

from collections.abc import Sequence
from typing import NamedTuple

from hubalign import __version__
from hubalign.formats import bitext as bitext_json
from hubalign.model import Bitext, Link, Side
from hubalign.model.edits import Change
from hubalign.project import log
from hubalign.project.store import Project, digest, new_id, now


class Talk(NamedTuple):
    id: str
    name: str
    method: str
    version: str
    rows: int
    confirmed: int


class NewTalk(NamedTuple):
    name: str
    bitext: Bitext
    """With its starting alignment."""
    method: str
    corrected: Sequence[Link] | None = None


def listed(project: Project) -> list[Talk]:
    return [Talk(*row) for row in project.read(f"SELECT {', '.join(Talk._fields)} FROM talks ORDER BY name")]


def starting_bitext(project: Project, talk: str) -> Bitext:
    return bitext_json.read(project.read("SELECT json FROM bitexts WHERE talk = ?", talk)[0][0], project.path)


def add(project: Project, talks: Sequence[NewTalk], annotator: str) -> list[str | None]:
    """Add all or none. Gives each one's id, or None for one that the project has already, which is left alone."""
    ids: list[str | None] = []
    with project.transaction() as db:
        known = {name: (s, t) for name, s, t in db.execute("SELECT name, speech, interpretation FROM talks")}
        for new in talks:
            digests = tuple(digest(sentence.text for sentence in new.bitext.on(side).sentences) for side in Side)
            name, number = new.name, 1
            while name in known and known[name] != digests:
                number += 1
                name = f"{new.name} ({number})"
            if name in known:
                ids.append(None)
                continue
            known[name] = digests[0], digests[1]
            talk, head = new_id(), new_id() if new.corrected else None
            links = new.corrected or new.bitext.links or ()
            counts = len(links), sum(link.confirmed for link in links)
            db.execute(
                "INSERT INTO talks (id, name, speech, interpretation, method, version, imported, head, rows, confirmed)"
                " VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)",
                (talk, name, *digests, new.method, __version__, now(), head, *counts),
            )
            db.execute("INSERT INTO bitexts VALUES (?, ?)", (talk, bitext_json.write(new.bitext).decode()))
            if head:
                change = log.encoded(Change(0, tuple(new.bitext.links or ()), tuple(links)))
                log.append(db, log.Entry(head, talk, None, annotator, now(), log.Kind.IMPORT, change=change))
            ids.append(talk)
    return ids
