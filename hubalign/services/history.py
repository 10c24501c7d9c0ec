"""A talk's state, from its starting alignment and its log."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from hubalign import effort
from hubalign.model import AlignedBitext, Side, origins
from hubalign.model.edits import Change
from hubalign.model.rows import Rows
from hubalign.storage.log import EditKind, Entry


@dataclass
class Work:
    """What the edits that stand have cost."""

    added: int = 0
    moved: int = 0
    automatic: int = 0


class History:
    def __init__(self, start: AlignedBitext, entries: Iterable[Entry] = ()) -> None:
        source, target = origins.anchored(start.source), origins.anchored(start.target)
        self.start = replace(start, source=source, target=target)
        self.links = Rows(start.links)
        self._sentences = list(source.sentences), list(target.sentences)
        source, target = (replace(self.start.on(side), sentences=self._sentences[side]) for side in Side)
        self.bitext = replace(start, source=source, target=target, links=self.links)
        """It follows the edits."""
        self.confirmed = sum(link.confirmed for link in start.links)
        self.moves_left = effort.moves_left(start.links)
        self.work = Work()
        self.entries: list[Entry] = []
        self.standing: list[Entry] = []
        """The edits that have not been undone, in order."""
        self.changes: dict[str, Change] = {}
        """What each edit did, by its id."""
        self._undone: list[Entry] = []
        for entry in entries:
            self.apply(entry, self.change_of(entry))

    @property
    def head(self) -> str | None:
        return self.entries[-1].id if self.entries else None

    @property
    def to_undo(self) -> Entry | None:
        return self.standing[-1] if self.standing and self.standing[-1].kind != EditKind.IMPORT else None

    @property
    def to_redo(self) -> Entry | None:
        return self._undone[-1] if self._undone else None

    def change_of(self, entry: Entry) -> Change:
        if entry.kind == EditKind.UNDO:
            return self.changes[self.standing[-1].id].reversed()
        return self.changes[self._undone[-1].id] if entry.kind == EditKind.REDO else entry.decoded()

    def confirmations(self) -> list[Entry | None]:
        """For each row, the standing edit that confirmed or settled it. A row that came confirmed has none."""
        found: list[Entry | None] = [None] * len(self.start.links)
        for entry in self.standing:
            row, before, after, _ = self.changes[entry.id]
            held = zip(before, found[row : row + len(before)], strict=True)
            kept = {} if entry.kind == EditKind.SETTLE else {link.sides: by for link, by in held if link.confirmed}
            found[row : row + len(before)] = [kept.get(link.sides, entry) if link.confirmed else None for link in after]
        return found

    def check(self, change: Change) -> None:
        fits = tuple(self.links[change.row : change.row + len(change.before)]) == change.before
        for side, index, before, _ in change.splices:
            fits &= tuple(self._sentences[side][index : index + len(before)]) == before
        for side in Side:
            rows = sum(
                len(link.on(side)) * sign for sign, links in ((1, change.after), (-1, change.before)) for link in links
            )
            fits &= rows == sum(len(each.after) - len(each.before) for each in change.splices if each.side == side)
        if not fits:
            raise ValueError("the change is not for these rows")

    def apply(self, entry: Entry, change: Change) -> None:
        self.check(change)
        change.apply(self.links)
        for side, index, before, after in change.splices:
            self._sentences[side][index : index + len(before)] = after
        self.confirmed += change.confirms
        self.moves_left += effort.moves_left(change.after) - effort.moves_left(change.before)
        self.entries.append(entry)
        if entry.kind == EditKind.UNDO:
            self._undone.append(edit := self.standing.pop())
        elif entry.kind == EditKind.REDO:
            self.standing.append(edit := self._undone.pop())
        else:
            self.standing.append(edit := entry)
            self.changes[entry.id] = change
            self._undone.clear()
        step = -1 if entry.kind == EditKind.UNDO else 1
        self.work.added += step * edit.added
        self.work.moved += step * edit.moved
        self.work.automatic += step * edit.automatic
