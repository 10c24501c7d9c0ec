"""A recount of a project from its raw tables, by the rules in docs/effort.md. Its counts use no code of hubalign.

`check(project)` sets the report against it. A row here is a set of (side, position in the original units).
"""

import json
import sqlite3
from collections import Counter, defaultdict
from contextlib import closing
from itertools import zip_longest

import numpy as np
import pandas as pd
import pytest
from scipy.optimize import linear_sum_assignment

from hubalign.report import read_tables
from hubalign.services import talks
from hubalign.storage.project import Project

_TRANSCRIPT = {
    "type sentence": "typed",
    "edit sentence": "edited",
    "replace all": "edited",
    "cut sentence": "cut",
    "join sentences": "joined",
    "delete sentence": "deleted",
}
_COUNTS = (
    *("added", "moved", "performed", "pending", "greedy", "minimum", "naive", "undone", "undone_commands"),
    *("transcript_edits", "automatic", "realignments", "pins", "commands", "counted", "sentences", "rows"),
    *_TRANSCRIPT.values(),
)


def check(project):
    """Assert that each talk's line of the report equals the recount. Gives the recount, by talk and column."""
    table, found = read_tables(project)["effort"], recount(project)
    lines = table[table.scope == "talk"].set_index("talk")
    assert list(lines.index) == list(found)
    for talk, counts in found.items():
        for name, said in lines.loc[talk, list(counts)].items():
            said = np.nan if pd.isna(said) else said
            assert said == pytest.approx(counts[name], nan_ok=True), f"{talk}: {name} is {said}, not {counts[name]}"
    return found


def recount(project):
    with closing(sqlite3.connect(project)) as db:
        db.row_factory = sqlite3.Row
        log = {entry["id"]: entry for entry in db.execute("SELECT * FROM log")}
        versions = db.execute(
            "SELECT v.name, head, json FROM versions v JOIN bitexts b ON bitext = b.id WHERE NOT removed ORDER BY 1"
        )
        return {name: _talk(json.loads(start), log, head) for name, head, start in versions}


def counting(project):
    """By the name of each talk: the texts, the row shapes and the confirmations of the version that counts."""
    with Project(project) as opened:  # a status is whatever the list shows; the choice is made here
        checked = {version.name for version in talks.listed(opened) if version.status == "checked"}
    with closing(sqlite3.connect(project)) as db:
        db.row_factory = sqlite3.Row
        log, versions = {entry["id"]: entry for entry in db.execute("SELECT * FROM log")}, defaultdict(list)
        query = "SELECT v.name, b.name, head, json FROM versions v JOIN bitexts b ON bitext = b.id ORDER BY 1"
        for name, talk, head, text in db.execute(query):
            start = json.loads(text)
            texts = [[sentence["text"] for sentence in start[side]] for side in ("source", "target")]
            rows = [[len(source), len(target), 0] for source, target in start["links"]]
            for change in (json.loads(entry["change"]) for entry in _line(log, head)[1]):
                rows[change["row"] : change["row"] + len(change["before"])] = change["after"]
                for side, at, old, new in change.get("splices", ()):
                    texts[side][at : at + len(old)] = [sentence["text"] for sentence in new]
            done = [row[2] == 1 for row in rows]
            versions[talk].append(((name in checked, sum(done) / len(done)), (texts, [row[:2] for row in rows], done)))
    return {talk: max(found, key=lambda each: each[0])[1] for talk, found in versions.items()}


def minimum(rows, reference):
    shared = np.array([[len(row & link) for link in reference] for row in rows] or [[0]])
    return int(shared.sum() - shared[linear_sum_assignment(shared, maximize=True)].sum())


def greedy(rows, reference):
    """The written procedure, word for word. Gives the sentences added and the sentences moved."""
    home = {sentence: index for index, link in enumerate(reference) for sentence in link}
    added = moved = 0
    while pairs := [
        (len(row ^ link), j, i)
        for i, row in enumerate(rows)
        if row not in reference
        for j, link in enumerate(reference)
        if row & link
    ]:
        _, j, i = min(pairs)
        link, extras = reference[j], rows[i] - reference[j]
        added, moved = added + len(link - rows[i]), moved + len(extras)
        rows = [row for row in (set(link) if k == i else row - link for k, row in enumerate(rows)) if row]
        for step in (1, -1):
            i = rows.index(link)
            going = {sentence for sentence in extras if (home[sentence] - j) * step > 0}
            if 0 <= i + step < len(rows) and rows[i + step] not in reference:
                rows[i + step] |= going
            elif going:
                rows.insert(i + (step > 0), going)
    return added, moved


class _Sentence:
    def __init__(self, side, origin, edits=()):
        self.side, self.place = side, origin and (side, tuple(origin[:2]))
        self.edits = set(edits)
        """Those that changed a row which held it, or which held a sentence that it was made from."""


def _line(log, head):
    """All of a version's entries, and the edits among them that stand."""
    entries, standing, undone = [], [], []
    while head:
        entries.insert(0, log[head])
        head = log[head]["parent"]
    for entry in entries:
        if entry["kind"] == "undo":
            undone += [each for each in [standing.pop()] if not each["shared"]]
        else:
            standing.append(undone.pop() if entry["kind"] == "redo" else entry)
    return entries, standing


def _talk(start, log, head):
    entries, standing = _line(log, head)
    sides = [
        [_Sentence(side, s.get("origin") if f"{name}_units" in start else (k, 0)) for k, s in enumerate(start[name])]
        for side, name in enumerate(("source", "target"))
    ]
    states = zip_longest(start["links"], start.get("confirmed", ()))
    shapes = [[len(source), len(target), confirmed] for (source, target), confirmed in states]
    first, counts, costs = _rows(shapes, sides), Counter(dict.fromkeys(_COUNTS, 0)), {}
    for entry in standing:
        cost = _replay(entry, shapes, sides)
        counts.update(cost)
        costs[entry["id"]] = cost["performed"]
    for entry in entries:
        counts["commands"] += entry["kind"] != "import corrected" and not entry["shared"]
        if entry["change"] and entry["id"] not in costs and not entry["shared"]:
            counts.update(undone=entry["added"] + entry["moved"], undone_commands=1)
    rows = _rows(shapes, sides)
    done = [shape[2] == 1 for shape in shapes]
    reached = {edit for row, confirmed in zip(rows, done, strict=True) if confirmed for s in row for edit in s.edits}
    pending = 0 if all(done) else sum(costs[edit] for edit in costs.keys() - reached)
    counts.update(rows=len(rows), counted=sum(done), pending=pending)
    return dict(counts) | _needed(first, rows, done)


def _rows(shapes, sides, start=(0, 0)):
    source, target = (iter(sentences[at:]) for sentences, at in zip(sides, start, strict=True))
    return [{*(next(source) for _ in range(a)), *(next(target) for _ in range(b))} for a, b, *_ in shapes]


def _replay(entry, shapes, sides):
    """Make the change, and price it from what it did rather than from the log's own figures where that can be done."""
    change, kind, cost = json.loads(entry["change"]), entry["kind"], Counter()
    before = _rows(change["before"], sides, change["start"] or (0, 0))
    for side, at, old, new in change.get("splices", ()):
        edits = {edit for sentence in sides[side][at : at + len(old)] for edit in sentence.edits}
        sides[side][at : at + len(old)] = [_Sentence(side, each.get("origin"), edits) for each in new]
        if name := _TRANSCRIPT.get("cut sentence" if kind == "settle" else kind):
            cost.update(dict.fromkeys((name, "transcript_edits"), abs(len(new) - len(old)) or 1))
    after = _rows(change["after"], sides, change["start"] or (0, 0))
    shapes[change["row"] : change["row"] + len(before)] = change["after"]
    for sentence in set().union(*after):
        sentence.edits.add(entry["id"])
    moves = entry["moved"] if "splices" in change else minimum(before, after)
    if kind == "realign":
        cost.update(automatic=moves, realignments=1, pins=entry["pins"])
    elif kind in ("add missing sentence", "merge"):
        cost.update(added=moves, performed=moves)
    elif kind == "move sentence":  # what was carried along counts, though the rest of the row might have gone instead
        assert entry["moved"] >= moves
        cost.update(moved=entry["moved"], performed=entry["moved"])
    elif kind != "import corrected" and not entry["shared"]:
        cost.update(moved=moves, performed=moves)
    return cost


def _needed(first, rows, done):
    """From the first rows to the confirmed ones, in today's sentences."""
    rows = [{sentence.place for sentence in row if sentence.place} for row in rows]
    known = [row for row, confirmed in zip(rows, done, strict=True) if confirmed and row]
    places = sorted(set().union(*rows))
    began = sorted((s.place, number) for number, row in enumerate(first) for s in row if s.place)
    home = {place: [number for at, number in began if at <= place][-1] for place in places}
    start = list(filter(None, ({place for place in places if home[place] == k} for k in range(len(first)))))
    naive = [set(pair) - {None} for pair in zip_longest(*([p for p in places if p[0] == side] for side in (0, 1)))]

    def goal(given):
        links, gap = [], set()
        for row in (*rows, None):
            if row is None or row in known:
                links += [*(each & gap for each in given), row]
                gap = set()
            else:
                gap |= row
        return list(filter(None, links))

    found = {
        "sentences": sum(map(len, known)),
        "greedy": sum(greedy(start, goal(start))),
        "minimum": minimum(start, goal(start)),
        "naive": sum(greedy(naive, goal(naive))),
    }
    for ending, one_sided in (("", False), ("_all", True)):
        wanted = _links(known, one_sided)
        proposed = {link for link in _links(start, one_sided) if any(link & row for row in known)}
        for name, whole in (
            ("precision", len(proposed)),
            ("recall", len(wanted)),
            ("f1", len([*proposed, *wanted]) / 2),
        ):
            found[name + ending] = len(proposed & wanted) / whole if whole else np.nan
    return found


def _links(rows, one_sided):
    links = {frozenset(row) for row in rows if len({side for side, _ in row}) == 2}
    return links | {frozenset([place]) for row in rows if one_sided and frozenset(row) not in links for place in row}
