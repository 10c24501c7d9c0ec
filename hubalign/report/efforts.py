"""Correction effort for each talk, each annotator and the project, gathered a talk at a time."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from datetime import datetime

from hubalign.model.link import SHAPES
from hubalign.report import effort_counts
from hubalign.report.activity import Activity
from hubalign.report.columns import COUNTS, PARTS, Line
from hubalign.report.effort_counts import Counts, Ledger
from hubalign.report.period import Period
from hubalign.services.talks import Version
from hubalign.storage.log import EditKind, Entry


class Efforts:
    """Versions of a talk can share the start of their log. Each talk's line has it, and the totals have it once."""

    def __init__(self, period: Period, activity: Activity) -> None:
        self._period, self._activity = period, activity
        self._talks: list[Line] = []
        self._total = Counts()
        self._annotators = defaultdict[str, Counts](Counts, {name: Counts() for name in activity.lexicon})
        self._seen: set[str] = set()
        self._places = [Counts() for _ in range(PARTS)]
        self.confirmations: list[tuple[str, str]] = []
        """When each counted row was confirmed, and by whom."""

    def add(self, talk: Version, ledger: Ledger) -> None:
        editor, heard = ledger.editor, self._activity.listening.get(talk.id, {})
        entries = [
            entry
            for entry in editor.entries
            if entry.time in self._period and entry.kind != EditKind.IMPORT and not entry.shared
        ]
        names = dict.fromkeys([*(entry.annotator for entry in entries), *heard])
        state = {"rows": len(editor.links), "confirmed": editor.confirmed}
        own = self._count(ledger, sum(heard.values()), lambda entry: entry.time in self._period)
        self._total.add(self._count(ledger, sum(heard.values()), self._fresh))
        self._total.add({**state, "moves_left": max(editor.moves_left, 0)})
        for name in names:
            self._annotators[name].add(self._count(ledger, heard.get(name, 0), self._made_by(name)))
        unjudged = [link.confidence for link in editor.links if not link.confirmed]
        self._talks.append(
            {"scope": "talk", "talk": talk.name, "annotator": ", ".join(filter(None, names))}
            | {"assignee": talk.assignee, "status": str(talk.status), "method": talk.method}
            | {"basis": _basis(ledger, int(own["counted"])), **state, **_figures(own)}
            | {"moves_left": None if unjudged and set(unjudged) == {None} else max(editor.moves_left, 0)}
        )
        self._note_places(ledger)
        self._seen.update(entry.id for entry in (*editor.entries, *ledger.confirmations.values()))

    def lines(self) -> Iterator[Line]:
        lexicon, total = self._activity.lexicon, _figures(self._total)
        whole = {"scope": "project", **total, "lexicon_minutes": sum(lexicon.values()) / 60}
        yield from (_with_work_left(line, total["rows_an_hour"]) for line in self._talks)
        for name, counts in sorted(self._annotators.items()):
            minutes = lexicon.get(name, 0) / 60
            yield {"scope": "annotator", "annotator": name, **_figures(counts), "lexicon_minutes": minutes}
        yield _with_work_left({"rows": 0, "confirmed": 0} | whole, total["rows_an_hour"])

    def shapes(self) -> Iterator[Line]:
        for shape in SHAPES:
            found = self._total.matches([shape])
            counts = {"links": found.wanted, "proposed": found.proposed, "right": found.right}
            errors = {"missed": found.wanted - found.right, "wrong": found.proposed - found.right}
            yield {"shape": shape, **counts, **errors, **effort_counts.shares(found)}

    def places(self) -> Iterator[Line]:
        for part, counts in enumerate(self._places):
            yield {"from_share": part / PARTS, **{name: counts[name] for name in ("added", "moved", "automatic")}}

    def days(self) -> Iterator[Line]:
        rows = Counter((str(datetime.fromisoformat(time).astimezone().date()), by) for time, by in self.confirmations)
        return ({"day": day, "annotator": name, "counted": count} for (day, name), count in sorted(rows.items()))

    def _fresh(self, entry: Entry) -> bool:
        return entry.id not in self._seen and entry.time in self._period

    def _made_by(self, name: str) -> effort_counts.Chosen:
        return lambda entry: entry.annotator == name and entry.kind != EditKind.IMPORT and self._fresh(entry)

    def _count(self, ledger: Ledger, listening: float, chosen: effort_counts.Chosen) -> Counts:
        counts = ledger.count(chosen)
        counts.add(
            {"seconds": listening, "listening": listening, "logged seconds": 0 if ledger.imported else listening}
        )
        return counts

    def _note_places(self, ledger: Ledger) -> None:
        editor = ledger.editor
        sentences = len(editor.start.source.sentences) + len(editor.start.target.sentences)
        for entry in editor.standing:
            change = editor.changes[entry.id]
            if change.before and self._fresh(entry):
                middle = (change.before[0].position + sum(change.before[-1].below)) / 2
                place = self._places[min(int(PARTS * middle / sentences), PARTS - 1)]
                place.add({"added": entry.added, "moved": entry.moved, "automatic": entry.automatic})
            sentences += sum(len(each.after) - len(each.before) for each in change.splices)
        confirming = (entry for entry in ledger.confirmations.values() if entry.kind != EditKind.IMPORT)
        self.confirmations += [(entry.time, entry.annotator) for entry in confirming if self._fresh(entry)]


def _figures(counts: Counts) -> Line:
    return dict.fromkeys(COUNTS, 0) | effort_counts.figures(counts)


def _basis(ledger: Ledger, counted: int) -> str:
    if not counted:
        return "nothing confirmed"
    return (
        "imported"
        if ledger.imported
        else "whole talk"
        if counted == len(ledger.editor.links)
        else "confirmed stretches"
    )


def _with_work_left(line: Line, pace: float | None) -> Line:
    left = line["rows"] - line["confirmed"]
    hours = left / pace if pace else None if left else 0
    return line | {"progress": line["confirmed"] / line["rows"] if line["rows"] else None, "hours_left": hours}
