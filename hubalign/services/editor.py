"""Correcting one talk. Each edit is committed to the log before the rows change."""

import json
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from hubalign import effort
from hubalign.languages import joiner
from hubalign.model import FileError, Link, Sentence, Side, edits, sentence_edits
from hubalign.model.edits import Change, Direction, NothingToDo
from hubalign.services import talks
from hubalign.services.history import History
from hubalign.storage import decisions, log
from hubalign.storage.decisions import Topic
from hubalign.storage.log import Cursor, EditKind, Entry
from hubalign.storage.project import Project, new_id, now


class Editor(History):
    def __init__(self, project: Project, talk: str, annotator: str = "", until: str | None = None) -> None:
        """With `until`, an ISO time in UTC, the talk is as it stood then, for reading."""
        self.project, self.talk, self.annotator = project, talk, annotator
        with project.explained():
            self._bitext, head, place = project.read("SELECT bitext, head, place FROM talks WHERE id = ?", talk)[0]
            entries = log.history(project, self._bitext, head)
            stop = next((k for k, entry in enumerate(entries) if until and entry.time >= until), len(entries))
            super().__init__(talks.starting_bitext(project, talk), entries[:stop])
            row, side, line = json.loads(place)
            self.place = Cursor(int(row), Side(side), int(line))

    def add_missing(self, row: int, side: Side, direction: Direction) -> Change:
        return self.edit(EditKind.ADD, edits.add_missing(self.links, row, side, direction), added=1)

    def move(self, side: Side, sentence: int, direction: Direction, new_row: bool = False) -> Change:
        count = edits.carried(self.links[edits.row_of(self.links, side, sentence)], side, sentence, direction)
        return self.edit(EditKind.MOVE, edits.move(self.links, side, sentence, direction, new_row), moved=count)

    def drag(self, side: Side, sentence: int, row: int, new_row: bool = False) -> Change:
        return self._moving(EditKind.DRAG, edits.drag(self.links, side, sentence, row, new_row))

    def merge(self, rows: range) -> Change:
        change = edits.merge(self.links, rows)
        return self.edit(EditKind.MERGE, change, added=effort.minimum(change.before, change.after))

    def split(self, row: int, sources: int, targets: int) -> Change:
        return self._moving(EditKind.SPLIT, edits.split(self.links, row, sources, targets))

    def swap(self, row: int) -> Change:
        return self.edit(EditKind.SWAP, edits.swap(self.links, row))

    def confirm(self, rows: range, confirmed: bool = True, only: Callable[[int], bool] | None = None) -> Change:
        change = edits.confirm(self.links, rows, confirmed, only)
        return self.edit(EditKind.CONFIRM if confirmed else EditKind.UNCONFIRM, change)

    def take_alternative(self, rows: range, links: Sequence[Link]) -> Change:
        return self._moving(EditKind.ALTERNATIVE, edits.replace(self.links, rows, links))

    def take_realignment(self, rows: range, links: Sequence[Link], pins: int = 0) -> Change:
        change = edits.replace(self.links, rows, links)
        return self.edit(EditKind.REALIGN, change, automatic=effort.minimum(change.before, change.after), pins=pins)

    def rewrite(self, sentences: Mapping[tuple[Side, int], Sentence], kind: EditKind = EditKind.EDIT) -> Change:
        change = sentence_edits.rewrite(self.bitext, sentences)
        return self.edit(kind, change, sentences=len(change.splices))

    def label(self, sentences: Iterable[tuple[Side, int]], label: str) -> Change:
        """Take the label off if they all have it, and otherwise put it on."""
        old = {(side, index): self.bitext.on(side).sentences[index] for side, index in sentences}
        if all(each.is_wholly(label) for each in old.values()):
            new = {key: each.without_label(label) for key, each in old.items()}
        else:
            new = {key: each.with_labels([label]) for key, each in old.items()}
        return self.rewrite(new, EditKind.LABEL)

    def cut(self, side: Side, sentence: int, offset: int) -> Change:
        return self.edit(EditKind.CUT, sentence_edits.cut(self.bitext, side, sentence, offset), sentences=1)

    def join(self, side: Side, sentences: range) -> Change:
        change = sentence_edits.join(self.bitext, side, sentences, joiner(self.bitext.on(side).language))
        return self.edit(EditKind.JOIN, change, sentences=len(change.splices[0].before) - 1)

    def insert(self, side: Side, row: int, line: int, sentence: Sentence) -> Change:
        return self.edit(EditKind.TYPE, sentence_edits.insert(self.bitext, side, row, line, sentence), sentences=1)

    def delete(self, side: Side, sentences: range) -> Change:
        return self.edit(EditKind.DELETE, sentence_edits.delete(self.bitext, side, sentences), sentences=len(sentences))

    def undo(self) -> Change:
        return self._step(EditKind.UNDO, self.to_undo)

    def redo(self) -> Change:
        return self._step(EditKind.REDO, self.to_redo)

    def edit(
        self,
        kind: EditKind,
        change: Change,
        *,
        added: int = 0,
        moved: int = 0,
        automatic: int = 0,
        pins: int = 0,
        sentences: int = 0,
    ) -> Change:
        entry = Entry(*self._stamp(), kind, added, moved, automatic, pins, sentences, None, log.encoded(change))
        return self._commit(entry)

    def set_offset(self, seconds: float | None) -> None:
        """The interpreter's clock less the speaker's, or None if that is unknown."""
        decisions.record(self.project, Topic.OFFSET, {(self.talk,): seconds}, self.annotator)
        self.bitext = replace(self.bitext, offset=seconds)

    def listened(self, seconds: float) -> None:
        with self.project.transaction() as db:
            db.execute(
                "INSERT INTO listening VALUES (?, ?, ?, ?, ?)", (new_id(), self.talk, self.annotator, now(), seconds)
            )

    def save_place(self) -> None:
        """Store the cursor, and that this is the talk to reopen."""
        with self.project.transaction() as db:
            db.execute("UPDATE talks SET place = ? WHERE id = ?", (json.dumps(self.place), self.talk))
            db.execute("INSERT OR REPLACE INTO settings VALUES ('talk', ?)", (json.dumps(self.talk),))

    def _moving(self, kind: EditKind, change: Change) -> Change:
        return self.edit(kind, change, moved=effort.minimum(change.before, change.after))

    def _step(self, kind: EditKind, edit: Entry | None) -> Change:
        if edit is None:
            raise NothingToDo("There is nothing to undo." if kind is EditKind.UNDO else "There is nothing to redo.")
        return self._commit(Entry(*self._stamp(), kind, refers=edit.id))

    def _stamp(self) -> tuple[str, str, str | None, str, str]:
        return new_id(), self._bitext, self.head, self.annotator, now()

    def _commit(self, entry: Entry) -> Change:
        change = self.change_of(entry)  # as it will be read back, so that reopening gives this very state
        self.check(change)
        rows, confirmed = len(self.links) + len(change.after) - len(change.before), self.confirmed + change.confirms
        with self.project.transaction() as db:
            log.append(db, [entry])
            if not db.execute(
                "UPDATE talks SET head = ?, rows = ?, confirmed = ?, place = ? WHERE id = ? AND head IS ?",
                (entry.id, rows, confirmed, json.dumps(self.place), self.talk, entry.parent),
            ).rowcount:
                raise Outdated(
                    self.project.path, "another window or command has changed this talk, so this edit was not made"
                )
        self.apply(entry, change)
        return change


class Outdated(FileError):
    """The talk has to be opened again."""
