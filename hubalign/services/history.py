"""A version's state, from its starting alignment and its log."""

from dataclasses import dataclass, replace
from itertools import takewhile

from hubalign import effort
from hubalign.model import AlignedBitext, Change, Link, RowState, Side, origins
from hubalign.model.edits import carry_over
from hubalign.model.rows import Rows
from hubalign.storage.log import EditKind, Entry
from hubalign.storage.versions import Summary

_WHOLESALE = EditKind.REPLACE_ALL, EditKind.TRANSCRIPT


@dataclass
class Work:
    """What the edits that stand have cost."""

    added: int = 0
    moved: int = 0
    automatic: int = 0


class History:
    """Rows and sentences, with the entries that made them and those that undo and redo would act on."""

    def __init__(self, start: AlignedBitext) -> None:
        source, target = origins.anchored(start.source), origins.anchored(start.target)
        self._start = self.imported = replace(start, source=source, target=target)
        """The talk as it was imported, with the units that it had then."""
        self.links = Rows(start.links)
        self._sentences = list(source.sentences), list(target.sentences)
        source, target = (replace(self._start.on(side), sentences=self._sentences[side]) for side in Side)
        self.bitext = replace(start, source=source, target=target, links=self.links)
        """The talk as it stands. Its links and sentences follow the edits."""
        self.summary = Summary.of(start.links)
        self.moves_left = effort.moves_left(start.links)
        self.work = Work()
        self.entries: list[Entry] = []
        self.standing: list[Entry] = []
        """The edits that have not been undone, in order."""
        self.changes: dict[str, Change] = {}
        """What each edit did, by its id."""
        self._undone: list[Entry] = []
        self._states_before: dict[str, str] = {}
        self._depths: dict[str, int] = {}
        """How many edits stood below each one."""

    @property
    def start(self) -> AlignedBitext:
        """The talk as it was imported. Its origins refer to the units that it has now, so that the two compare."""
        for side in Side:
            if self._start.on(side).units is not (units := self.bitext.on(side).units):
                imported = self.imported.on(side)
                same = list(imported.units) == list(units)
                moved = replace(imported, units=units) if same else carry_over.on_units(imported, units)
                self._start = self._start.with_side(side, moved)
        return self._start

    @property
    def confirmed(self) -> int:
        """How many rows are confirmed."""
        return self.summary.confirmed

    @property
    def head(self) -> str | None:
        """The id of the last entry."""
        return self.entries[-1].id if self.entries else None

    @property
    def author(self) -> str | None:
        """Who last worked in this version itself, if anybody has."""
        return next((entry.annotator for entry in reversed(self.entries) if not entry.shared), None)

    @property
    def to_undo(self) -> Entry | None:
        """The edit that undo would take back: the last one made here, whatever corrections have come in since."""
        own = next((entry for entry in reversed(self.standing) if not entry.shared), None)
        return own if own and own.kind != EditKind.IMPORT else None

    @property
    def to_redo(self) -> Entry | None:
        """The edit that redo would make again."""
        return self._undone[-1] if self._undone else None

    def in_the_way(self, kind: EditKind) -> list[Entry]:
        """The corrections from elsewhere that stand on top of where an undo or a redo has to act."""
        if kind is EditKind.REDO:
            return self.standing[self._depths[self._undone[-1].id] :]
        return list(takewhile(lambda entry: bool(entry.shared), reversed(self.standing)))[::-1]

    def acted_on(self, kind: str) -> Entry | None:
        """The entry that the next entry acts on, if that is an undo or a redo."""
        stack = self.standing if kind == EditKind.UNDO else self._undone if kind == EditKind.REDO else []
        return stack[-1] if stack else None

    def confirmations(self) -> list[Entry | None]:
        """For each row, the standing edit that confirmed or settled it. A row that came confirmed has none."""
        found: list[Entry | None] = [None] * len(self.imported.links)
        for entry in self.standing:
            change = self.changes[entry.id]
            rows = slice(change.row, change.row + len(change.before))
            earlier = [(link, by) for link, by in zip(change.before, found[rows], strict=True) if link.confirmed]
            if entry.kind in (EditKind.CORRECTION, EditKind.TRANSCRIPT):
                found[rows] = _carried(change, earlier)
            else:
                kept = {} if entry.kind == EditKind.SETTLE else {link.sides: by for link, by in earlier}
                found[rows] = [kept.get(link.sides, entry) if link.confirmed else None for link in change.after]
        return found

    def fits(self, change: Change) -> bool:
        """Whether the change was made for these very rows and sentences."""
        grown = [0, 0]
        for side, at, before, after in change.splices:
            if at > len(self._sentences[side]) or tuple(self._sentences[side][at : at + len(before)]) != before:
                return False
            grown[side] += len(after) - len(before)
        for sign, links in ((1, change.before), (-1, change.after)):
            for link in links:
                grown[0] += sign * len(link.source)
                grown[1] += sign * len(link.target)
        return grown == [0, 0] and self.links.holds(change.row, change.before)

    def summary_after(self, entry: Entry, change: Change) -> Summary:
        """What the log will amount to with one more entry."""
        old = self.summary
        rows = old.rows + len(change.after) - len(change.before)
        confirmed = old.confirmed + change.gained(RowState.CONFIRMED)
        accepted = old.accepted + change.gained(RowState.ACCEPTED)
        edit = self.acted_on(entry.kind) or entry
        # A correction that comes from outside is not work in this version, and leaves its status alone if it can.
        own = not edit.shared and edit.kind not in _WHOLESALE
        if entry.kind == EditKind.UNDO:
            state = self._states_before[edit.id]
        else:
            state = edit.id if own or (rows, confirmed) != (old.rows, old.confirmed) else old.state
        return Summary(
            rows, confirmed, accepted, state, old.started or own, old.settled or edit.kind == EditKind.SETTLE
        )

    def apply(self, entry: Entry, change: Change) -> None:
        """Add an entry, whose change fits."""
        before, self.summary = self.summary, self.summary_after(entry, change)
        self.links[change.row : change.row + len(change.before)] = change.after
        for side, at, old, new in change.splices:
            self._sentences[side][at : at + len(old)] = new
        if units := change.units:
            self.bitext = self.bitext.with_side(units.side, replace(self.bitext.on(units.side), units=units.after))
        self.moves_left += effort.moves_left(change.after) - effort.moves_left(change.before)
        self.entries.append(entry)
        if entry.kind == EditKind.UNDO:
            edit = self.standing.pop()
            if not edit.shared:
                self._undone.append(edit)
            elif self._undone and len(self.standing) < self._depths[self._undone[-1].id]:
                self._undone.clear()  # those edits were made on top of the correction
        elif entry.kind == EditKind.REDO:
            self.standing.append(edit := self._undone.pop())
        else:
            self.standing.append(edit := entry)
            self.changes[entry.id], self._states_before[entry.id] = change, before.state
            self._depths[entry.id] = len(self.standing) - 1
            if not entry.shared:
                self._undone.clear()
        sign = -1 if entry.kind == EditKind.UNDO else 1
        self.work.added += sign * edit.added
        self.work.moved += sign * edit.moved
        self.work.automatic += sign * edit.automatic


def _carried(change: Change, earlier: list[tuple[Link, Entry | None]]) -> list[Entry | None]:
    """Who confirmed each row that a correction leaves confirmed. The uncorrected side tells which row it was."""
    other, remaining = change.splices[0].side.other, iter(earlier)

    def confirmer(link: Link) -> Entry | None:
        facing = link.above[other], link.below[other]
        return next((by for old, by in remaining if (old.above[other], old.below[other]) == facing), None)

    return [confirmer(link) if link.confirmed else None for link in change.after]
