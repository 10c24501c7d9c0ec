"""From format 1, in which a "talk" was one version, and speeches and talks were only digests.

Every id that this makes follows from the data. So a project and its hand-outs, migrated apart, still merge.
It works on the stored JSON and not on the model, which later releases are free to change.
"""

import base64
import json
import re
import sqlite3
from collections.abc import Iterable
from typing import Any, NamedTuple

from hubalign.model import Unit
from hubalign.model.origins import time_at, without_spaces
from hubalign.model.sentence_ids import first_ids, new_id
from hubalign.storage.migrations import create_tables
from hubalign.storage.stamps import digest

Json = dict[str, Any]
_OLD_TABLES = "bitexts", "talks", "log", "decisions", "listening", "texts", "settings"
_SIDES = "source", "target"
_OPENING = 200  # letters


class _Version(NamedTuple):
    speech: str
    talk: str
    lineage: str
    state: str


def migrate(db: sqlite3.Connection) -> None:
    """Turn the tables of format 1 into those of format 2."""
    for statement in ("TRIGGER log_keeps_values", "TRIGGER log_keeps_entries", "INDEX IF EXISTS decisions_by_subject"):
        db.execute(f"DROP {statement}")
    for table in _OLD_TABLES:
        db.execute(f"ALTER TABLE {table} RENAME TO old_{table}")
    db.execute("CREATE INDEX old_talks_by_bitext ON old_talks (bitext)")
    create_tables(db, 2)
    versions: dict[str, _Version] = {}
    for (bitext,) in db.execute("SELECT id FROM old_bitexts ORDER BY rowid").fetchall():
        versions |= _bitext(db, bitext)
    _decisions(db, versions)
    _settings(db, versions)
    db.execute(
        "INSERT INTO activity (id, version, annotator, time, seconds, kind) "
        "SELECT id, talk, annotator, time, seconds, 'listening' FROM old_listening"
    )
    db.execute("INSERT INTO texts (id, name, language, lines) SELECT id, name, language, lines FROM old_texts")
    for table in _OLD_TABLES:
        db.execute(f"DROP TABLE old_{table}")


def _bitext(db: sqlite3.Connection, bitext: str) -> dict[str, _Version]:
    """Migrate one imported bitext, with its versions and its log."""
    speech, interpretation, text = db.execute(
        "SELECT speech, interpretation, json FROM old_bitexts WHERE id = ?", (bitext,)
    ).fetchone()
    talk, start = digest([speech, interpretation]), json.loads(text)
    units = [[_unit(each) for each in start.get(f"{side}_units") or start[side]] for side in _SIDES]
    ids = [first_ids([sentence["text"] for sentence in start[side]]) for side in _SIDES]
    for side, name in enumerate(_SIDES):
        # A side without units has its sentences for units, whatever origins they came with.
        start[name] = _sentences(start[name], ids[side], units[side] if start.get(f"{name}_units") else [])
    wording = without_spaces("".join(unit.text for unit in units[0]))
    db.execute(
        "INSERT OR IGNORE INTO speeches (id, letters, opening, wording) VALUES (?, ?, ?, ?)",
        (speech, len(wording), wording[:_OPENING], wording),
    )
    db.execute("INSERT OR IGNORE INTO talks (id, speech) VALUES (?, ?)", (talk, speech))
    listed = db.execute(
        "SELECT id, name, lineage, head, rows, confirmed, place FROM old_talks WHERE bitext = ? ORDER BY rowid",
        (bitext,),
    ).fetchall()
    db.execute(
        "INSERT INTO bitexts (id, name, method, program_version, imported, json) "
        "SELECT id, ?, method, version, imported, ? FROM old_bitexts WHERE id = ?",
        (re.sub(r" \(\d+\)$", "", listed[0][1]) if listed else "", _to_json(start), bitext),
    )
    db.execute("DELETE FROM old_bitexts WHERE id = ?", (bitext,))  # so that the file need not hold both
    log = {
        id_: (parent, kind, change)
        for id_, parent, kind, change in db.execute(
            "SELECT id, parent, kind, change FROM old_log WHERE bitext = ?", (bitext,)
        )
    }
    versions = {}
    for id_, name, lineage, head, rows, confirmed, place in listed:
        line, unseen = [], dict(log)
        entry = head
        while entry is not None:
            parent, kind, change = unseen.pop(entry)
            line.append((entry, kind, change))
            entry = parent
        state = _line(db, line[::-1], [list(each) for each in ids], units)
        settled = any(kind == "settle" for _, kind, _ in line)
        db.execute(
            "INSERT INTO versions (id, name, talk, bitext, lineage, head, rows, confirmed, accepted, state, started, "
            "settled, cursor_row, cursor_side, cursor_line) VALUES (?, ?, ?, ?, ?, ?, ?, ?, 0, ?, ?, ?, ?, ?, ?)",
            (id_, name, talk, bitext, lineage, head, rows, confirmed, state, bool(line), settled, *json.loads(place)),
        )
        versions[id_] = _Version(speech, talk, lineage, state)
    return versions


def _line(db: sqlite3.Connection, line: Iterable[Any], ids: list[list[str]], units: list[list[Unit]]) -> str:
    """Replay a version's log on its sentence ids, and store the entries with them. Gives the last edit that stands."""
    standing: list[tuple[str, list[Any]]] = []
    undone: list[tuple[str, list[Any]]] = []
    for entry, kind, text in line:
        if kind == "undo":
            undone.append(standing.pop())
            for side, at, before, after in undone[-1][1]:
                ids[side][at : at + len(after)] = before
        elif kind == "redo":
            standing.append(undone.pop())
            for side, at, before, after in standing[-1][1]:
                ids[side][at : at + len(before)] = after
        else:
            change, spliced = json.loads(text), []
            for splice in change.get("splices", ()):
                side, at, old, new = splice
                before = ids[side][at : at + len(old)]
                after = (before + [new_id(f"{entry} {side} {k}") for k in range(len(new))])[: len(new)]
                ids[side][at : at + len(old)] = after
                splice[2:] = _sentences(old, before, units[side]), _sentences(new, after, units[side])
                spliced.append((side, at, before, after))
            standing.append((entry, spliced))
            text = _to_json(change) if spliced else text
        db.execute(
            "INSERT OR IGNORE INTO log (id, bitext, parent, annotator, time, kind, added, moved, automatic, pins, "
            "sentences, refers, change, shared) SELECT id, bitext, parent, annotator, time, kind, added, moved, "
            "automatic, pins, sentences, refers, ?, 0 FROM old_log WHERE id = ?",
            (text, entry),
        )
    return standing[-1][0] if standing else ""


def _unit(stored: Json) -> Unit:
    return Unit("", stored["text"], stored.get("start"), stored.get("end"))


def _sentences(stored: list[Json], ids: list[str], units: list[Unit]) -> list[Json]:
    """With their ids. A time is estimated if it is the one that interpolating inside its unit gives."""
    sentences = []
    for sentence, id_ in zip(stored, ids, strict=True):
        estimated = []
        if units and (origin := sentence.get("origin")):
            first, start, last, stop = units[origin[0]], origin[1], units[origin[2]], origin[3]
            if first.text[:start].strip() and sentence.get("start", "") == time_at(first, start):
                estimated.append("start")
            if last.text[stop:].strip() and sentence.get("end", "") == time_at(last, stop):
                estimated.append("end")
        sentences.append(sentence | {"id": id_} | ({"estimated": estimated} if estimated else {}))
    return sentences


def _decisions(db: sqlite3.Connection, versions: dict[str, _Version]) -> None:
    """A status goes to the version as it stands now. Interpreter and offset go to the talk."""
    query = "SELECT id, kind, subject, value, replaces, annotator, time FROM old_decisions ORDER BY rowid"
    for id_, topic, subject, *rest in db.execute(query).fetchall():
        if topic in ("status", "offset", "interpreter"):
            version = versions[json.loads(subject)[0]]
            subject = json.dumps([version.lineage, version.state] if topic == "status" else [version.talk])
        db.execute(
            "INSERT OR IGNORE INTO decisions (id, topic, subject, value, replaces, annotator, time) "
            "VALUES (?, ?, ?, ?, ?, ?, ?)",
            (id_, topic, subject, *rest),
        )


def _settings(db: sqlite3.Connection, versions: dict[str, _Version]) -> None:
    settings = {name: json.loads(text) for name, text in db.execute("SELECT name, json FROM old_settings")}
    weights = settings.get("weights")
    db.execute(
        "INSERT INTO project (id, last_version, weights) VALUES (?, ?, ?)",
        (settings["id"], settings.get("talk"), base64.b64decode(weights) if weights else None),
    )
    db.executemany("INSERT OR IGNORE INTO source_files (path) VALUES (?)", zip(settings.get("source files", ())))
    db.executemany("INSERT INTO suggestions (json) VALUES (?)", zip(map(_to_json, settings.get("suggestions", ()))))
    # Each recording goes to the widest owner that has none yet, so that every version keeps the one that it had.
    owned: dict[tuple[str, int], Any] = {}
    for id_, version in versions.items():
        for side, owners in enumerate(([version.speech, version.talk, id_], [version.talk, id_])):
            if recording := settings.get(f"recording {id_} {side}"):
                shared = next((owner for owner in owners[::-1] if (owner, side) in owned), None)
                if shared is None:
                    owned[owners[0], side] = recording
                elif owned[shared, side] != recording:
                    owned[id_, side] = recording
    db.executemany(
        "INSERT INTO recordings (owner, side, relative_path, path, channel, clock_offset, track) "
        "VALUES (?, ?, ?, ?, ?, ?, 0)",
        [(*owner, *recording) for owner, recording in owned.items()],
    )


def _to_json(value: object) -> str:
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)
