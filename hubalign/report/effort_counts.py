"""What some of a talk's log amounts to. These counts add up over talks, and the ratios are taken afterwards."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from functools import cache

from hubalign import effort
from hubalign.effort import Matches, positions, stretches
from hubalign.model import Link, Side
from hubalign.model.link import SHAPES, in_order
from hubalign.services.editor import Editor
from hubalign.storage.log import EditKind, Entry

Chosen = Callable[[Entry], bool]
TRANSCRIPT_EDITS: dict[str, str] = {
    EditKind.TYPE: "typed",
    EditKind.EDIT: "edited",
    EditKind.REPLACE_ALL: "edited",
    EditKind.CUT: "cut",
    EditKind.SETTLE: "cut",
    EditKind.JOIN: "joined",
    EditKind.DELETE: "deleted",
}


class Counts(defaultdict[str, float]):
    def __init__(self) -> None:
        super().__init__(int)

    def add(self, other: Mapping[str, float]) -> None:
        for name, count in other.items():
            self[name] += count

    def ratio(self, part: str, whole: str, scale: float = 1) -> float | None:
        return scale * self[part] / self[whole] if self[whole] else None

    def matches(self, shapes: Iterable[str]) -> Matches:
        shapes = list(shapes)
        return Matches(*(int(sum(self[f"{name} {shape}"] for shape in shapes)) for name in vars(Matches())))


class Ledger:
    """One talk, read once and counted for any choice of its entries."""

    def __init__(self, editor: Editor, seconds: Mapping[str, float]) -> None:
        self.editor, self._seconds = editor, seconds
        self._standing = {entry.id for entry in editor.standing}
        self._start, self._rows, self._shown = positions.onto(editor.start, editor.bitext)
        self._naive = in_order(*self._rows[-1].below) if self._rows else []
        self._pending = _pending(editor)
        self._needed = cache(self._needed_for)
        bitext, self.arrived = editor.stored.record.bitext, editor.stored.imported
        came = Entry(bitext, bitext, None, "", self.arrived, EditKind.IMPORT)
        states = zip(editor.links, editor.confirmations(), strict=True)
        self.confirmations = {row: entry or came for row, (link, entry) in enumerate(states) if link.confirmed}
        self.imported = any(entry.kind == EditKind.IMPORT for entry in self.confirmations.values())
        """Whether it came as finished work, so that the log lacks the edits that were made."""

    def confirmed(self, chosen: Chosen) -> list[Link]:
        return [self.editor.links[row] for row, entry in self.confirmations.items() if chosen(entry)]

    def count(self, chosen: Chosen) -> Counts:
        counts = Counts()
        for entry in self.editor.entries:
            if entry.kind != EditKind.IMPORT and not entry.shared and chosen(entry):
                self._add(counts, entry)
        rows = {row for row, entry in self.confirmations.items() if chosen(entry)}
        counts.add({"counted": len(rows), **self._needed(tuple(k for k, row in enumerate(self._shown) if row in rows))})
        if not self.imported:
            counts.add({f"logged {name}": counts[name] for name in ("naive", "sentences", "counted", "seconds")})
            counts["logged performed"] = counts["performed"] - counts["pending"]
        return counts

    def _add(self, counts: Counts, entry: Entry) -> None:
        counts["commands"] += 1
        counts["seconds"] += self._seconds.get(entry.id, 0)
        if entry.id in self._standing:
            counts.add({"added": entry.added, "moved": entry.moved, "performed": entry.added + entry.moved})
            counts["pending"] += entry.added + entry.moved if entry.id in self._pending else 0
            counts.add(
                {"automatic": entry.automatic, "pins": entry.pins, "realignments": entry.kind == EditKind.REALIGN}
            )
            if name := TRANSCRIPT_EDITS.get(entry.kind):
                counts.add({name: entry.sentences, "transcript_edits": entry.sentences})
        elif entry.refers is None:
            counts.add({"undone": entry.added + entry.moved, "undone_commands": 1})

    def _needed_for(self, rows: tuple[int, ...]) -> dict[str, float]:
        known = [self._rows[row] for row in rows]
        if not known:
            return {}
        goal = stretches.completed(self._start, known)
        counts: dict[str, float] = {
            "sentences": sum(sum(link.shape) for link in known),
            "greedy": sum(effort.greedy(self._start, goal)),
            "minimum": effort.minimum(self._start, goal),
            "naive": sum(effort.greedy(self._naive, stretches.completed(self._naive, known))),
        }
        for shape, matches in stretches.by_shape(self._start, known).items():
            counts |= {f"{name} {shape}": count for name, count in vars(matches).items()}
        return counts


def _pending(editor: Editor) -> set[str]:
    """The standing edits whose rows held no sentence that is now in a confirmed row. The log is read backwards."""
    if editor.confirmed == len(editor.links):
        return set()
    links, pending = list(editor.links), set()
    confirmed = [[link.confirmed for link in links for _ in link.on(side)] for side in Side]
    for entry in reversed(editor.standing):
        rows, splices = editor.changes[entry.id].after, editor.changes[entry.id].splices
        if rows and not any(any(confirmed[side][rows[0].above[side] : rows[-1].below[side]]) for side in Side):
            pending.add(entry.id)
        for side, at, before, after in splices:
            confirmed[side][at : at + len(after)] = [any(confirmed[side][at : at + len(after)])] * len(before)
    return pending


def figures(counts: Counts) -> dict[str, float | None]:
    """The counts with their ratios. A ratio of nothing is None."""
    ratios = {
        "greedy_of_naive": counts.ratio("greedy", "naive"),
        "performed_of_naive": counts.ratio("logged performed", "logged naive"),
        "edits_per_100": counts.ratio("logged performed", "logged sentences", 100),
        "rows_an_hour": counts.ratio("logged counted", "logged seconds", 3600)
        if counts["logged seconds"] >= 60
        else None,
        "active_minutes": counts["seconds"] / 60,
        "listening_minutes": counts["listening"] / 60,
    }
    for ending, shapes in (("", SHAPES[:-2]), ("_all", SHAPES)):
        ratios |= {name + ending: share for name, share in shares(counts.matches(shapes)).items()}
    return {**counts, **ratios}


def shares(matches: Matches) -> dict[str, float | None]:
    return {
        "precision": matches.precision if matches.proposed else None,
        "recall": matches.recall if matches.wanted else None,
        "f1": matches.f1 if matches.proposed or matches.wanted else None,
    }
