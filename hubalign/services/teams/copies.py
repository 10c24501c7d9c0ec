"""Copying from one project into another. Only values are copied, and none that is there already is changed."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from pathlib import Path

from hubalign.model import Side
from hubalign.services import talks
from hubalign.services.editor import Editor
from hubalign.storage import decisions, log
from hubalign.storage.project import Project


def copy_talk(giver: Editor, db: sqlite3.Connection, talk: str, name: str) -> None:
    """Store the talk under this id, or bring the one that has it up to date. Only its line of the log goes along."""
    bitext, lineage = giver.project.read("SELECT bitext, lineage FROM talks WHERE id = ?", giver.talk)[0]
    stored = giver.project.read("SELECT * FROM bitexts WHERE id = ?", bitext)
    db.executemany("INSERT OR IGNORE INTO bitexts VALUES (?, ?, ?, ?, ?, ?, ?)", stored)
    log.append(db, giver.entries)
    db.execute(
        "INSERT INTO talks VALUES (?, ?, ?, ?, ?, ?, ?, ?) ON CONFLICT (id) DO UPDATE SET "
        "head = excluded.head, rows = excluded.rows, confirmed = excluded.confirmed, place = excluded.place",
        (talk, name, bitext, lineage, giver.head, len(giver.links), giver.confirmed, json.dumps(giver.place)),
    )


def copy_recordings(giver: Project, given: str, db: sqlite3.Connection, taker: Path, talk: str) -> None:
    """Where the recordings lie, unless the taker has made its own choice."""
    for side in Side:
        if found := talks.recording(giver, given, side):
            talks.set_recording(db, taker, talk, side, found, overwrite=False)


def copy_decisions(giver: Project, db: sqlite3.Connection, places: Mapping[str, str]) -> None:
    """Those on word pairs and labels, and those on the talks that `places` gives an id in the other project."""
    subjects = {decisions.to_json([theirs]): decisions.to_json([ours]) for theirs, ours in places.items()}
    rows: list[Sequence[object]] = []
    for id_, topic, subject, *rest in giver.read("SELECT * FROM decisions ORDER BY rowid"):
        if topic not in decisions.OF_TALKS:
            rows.append((id_, topic, subject, *rest))
        elif subject in subjects:
            rows.append((id_, topic, subjects[subject], *rest))
    db.executemany("INSERT OR IGNORE INTO decisions VALUES (?, ?, ?, ?, ?, ?, ?)", rows)
