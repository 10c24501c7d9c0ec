"""Correcting one talk. Each edit is committed to the log before the rows change."""

import json
from collections.abc import Sequence
from dataclasses import dataclass, replace

from hubalign import effort
from hubalign.model import Bitext, FileError, Link, Side, edits
from hubalign.model.edits import Change, Direction, NothingToDo
from hubalign.project import log, talks
from hubalign.project.log import Entry, Kind, Place
from hubalign.project.store import Project, new_id, now


@dataclass
class Work:
    """What the edits that stand have cost, and those that were undone."""

    added: int = 0
    moved: int = 0
    automatic: int = 0
    undone: int = 0

    @property
    def performed(self) -> int:
        return self.added + self.moved

    def count(self, entry: Entry, step: int) -> None:
        self.added += step * entry.added
        self.moved += step * entry.moved
        self.automatic += step * entry.automatic


class Editor:
    def __init__(self, project: Project, talk: str, annotator: str = "") -> None:
        self.project, self.talk, self.annotator = project, talk, annotator
        self.start = talks.starting_bitext(project, talk)
        self.links: list[Link] = list(self.start.links or ())
        self.confirmed = sum(link.confirmed for link in self.links)
        self.entries: list[Entry] = []
        self.work = Work()
        self.work_by_annotator: dict[str, Work] = {}
        self._done: list[Entry] = []
        self._undone: list[Entry] = []
        head, place = project.read("SELECT head, place FROM talks WHERE id = ?", talk)[0]
        try:
            for entry in log.history(project, talk, head):
                self._apply(entry, self._change_of(entry))
            row, side, line = json.loads(place)
            self.place = Place(row, Side(side), line)
        except (ValueError, LookupError, TypeError) as error:
            raise FileError(project.path, "the project is damaged: its log does not fit its talks") from error

    @property
    def bitext(self) -> Bitext:
        """With the rows as they are now."""
        return replace(self.start, links=self.links)

    @property
    def to_undo(self) -> Entry | None:
        return self._done[-1] if self._done else None

    @property
    def to_redo(self) -> Entry | None:
        return self._undone[-1] if self._undone else None

    def add_missing(self, row: int, side: Side, direction: Direction) -> Change:
        return self._edit(Kind.ADD, edits.add_missing(self.links, row, side, direction), added=1)

    def move(self, side: Side, sentence: int, direction: Direction, new_row: bool = False) -> Change:
        count = edits.carried(self.links[edits.row_of(self.links, side, sentence)], side, sentence, direction)
        return self._edit(Kind.MOVE, edits.move(self.links, side, sentence, direction, new_row), moved=count)

    def drag(self, side: Side, sentence: int, row: int, new_row: bool = False) -> Change:
        change = edits.drag(self.links, side, sentence, row, new_row)
        return self._edit(Kind.DRAG, change, moved=_cost(change))

    def merge(self, row: int, direction: Direction) -> Change:
        change = edits.merge(self.links, row, direction)
        return self._edit(Kind.MERGE, change, added=_cost(change))

    def split(self, row: int, sources: int, targets: int) -> Change:
        change = edits.split(self.links, row, sources, targets)
        return self._edit(Kind.SPLIT, change, moved=_cost(change))

    def swap(self, row: int) -> Change:
        return self._edit(Kind.SWAP, edits.swap(self.links, row))

    def confirm(self, row: int, confirmed: bool = True) -> Change:
        return self._edit(Kind.CONFIRM if confirmed else Kind.UNCONFIRM, edits.confirm(self.links, row, confirmed))

    def take_realignment(self, links: Sequence[Link]) -> Change:
        change = edits.replace(self.links, links)
        return self._edit(Kind.REALIGN, change, automatic=_cost(change))

    def undo(self) -> Change:
        return self._step(Kind.UNDO, self.to_undo)

    def redo(self) -> Change:
        return self._step(Kind.REDO, self.to_redo)

    def save_place(self) -> None:
        """Store the cursor, and that this is the talk to reopen."""
        with self.project.transaction() as db:
            db.execute("UPDATE talks SET place = ? WHERE id = ?", (json.dumps(self.place), self.talk))
            db.execute("INSERT OR REPLACE INTO settings VALUES ('talk', ?)", (json.dumps(self.talk),))

    def _step(self, kind: Kind, edit: Entry | None) -> Change:
        if edit is None:
            raise NothingToDo(f"There is nothing to {kind}.")
        entry = self._entry(kind)._replace(refers=edit.id)
        return self._commit(entry, self._change_of(entry))

    def _edit(self, kind: Kind, change: Change, added: int = 0, moved: int = 0, automatic: int = 0) -> Change:
        entry = self._entry(kind)._replace(added=added, moved=moved, automatic=automatic, change=log.encoded(change))
        return self._commit(entry, change)

    def _entry(self, kind: Kind) -> Entry:
        return Entry(new_id(), self.talk, self.entries[-1].id if self.entries else None, self.annotator, now(), kind)

    def _commit(self, entry: Entry, change: Change) -> Change:
        rows, confirmed = len(self.links) + len(change.after) - len(change.before), self.confirmed + _confirms(change)
        with self.project.transaction() as db:
            log.append(db, entry)
            if not db.execute(
                "UPDATE talks SET head = ?, rows = ?, confirmed = ?, place = ? WHERE id = ? AND head IS ?",
                (entry.id, rows, confirmed, json.dumps(self.place), self.talk, entry.parent),
            ).rowcount:
                raise FileError(self.project.path, "another window has changed this talk; open the project again")
        self._apply(entry, change)
        return change

    def _change_of(self, entry: Entry) -> Change:
        if entry.kind == Kind.UNDO:
            return self._done[-1].decoded().reversed()
        return (self._undone[-1] if entry.kind == Kind.REDO else entry).decoded()

    def _apply(self, entry: Entry, change: Change) -> None:
        if tuple(self.links[change.row : change.row + len(change.before)]) != change.before:
            raise ValueError("the change is not for these rows")
        change.apply(self.links)
        self.confirmed += _confirms(change)
        self.entries.append(entry)
        if entry.kind == Kind.UNDO:
            self._undone.append(self._done.pop())
            self._count(self._undone[-1], -1, undone=1)
        elif entry.kind == Kind.REDO:
            self._done.append(self._undone.pop())
            self._count(self._done[-1], 1, undone=-1)
        elif entry.kind != Kind.IMPORT:
            self._done.append(entry)
            self._undone.clear()
            self._count(entry, 1)

    def _count(self, edit: Entry, step: int, undone: int = 0) -> None:
        for work in (self.work, self.work_by_annotator.setdefault(edit.annotator, Work())):
            work.count(edit, step)
            work.undone += undone * (edit.added + edit.moved)


def _cost(change: Change) -> int:
    return effort.minimum(change.before, change.after)


def _confirms(change: Change) -> int:
    return sum(link.confirmed for link in change.after) - sum(link.confirmed for link in change.before)
