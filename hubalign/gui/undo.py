"""The order of undo and redo, across a talk's log and the decisions that are stored beside it."""

from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime, timedelta

from hubalign.gui.session import Changes
from hubalign.storage.log import Entry


@dataclass(frozen=True, eq=False)
class UndoStep:
    """A decision that can be taken back."""

    name: str
    undo: Callable[[], Changes]
    redo: Callable[[], Changes]
    talk: str | None
    """The talk that must be open for it to be undone, or None if it is a decision for the whole project."""
    on_word_pairs: bool = False


class UndoHistory:
    """The decisions since the project was opened. Its methods give None where the log's entry has its turn first."""

    def __init__(self) -> None:
        self._done: list[UndoStep] = []
        self._undone: list[UndoStep] = []
        self._times: dict[UndoStep | str, datetime] = {}
        """When each decision, or the entry with that id, was last done or undone here."""
        self._latest = datetime.now(UTC)
        self._decided: datetime | None = None
        """When the last new decision was made."""

    def clear(self) -> None:
        """Forget everything, as another project opens."""
        self._done, self._undone, self._times = [], [], {}
        self._decided = None

    def add(self, step: UndoStep) -> None:
        """Note a new decision. Nothing that was undone before it can be redone."""
        self._undone.clear()
        self._done.append(step)
        self._stamp(step)
        self._decided = self._latest

    def edited(self, entry: Entry | None) -> None:
        """Note a new edit. No decision that was undone before it can be redone."""
        self._undone.clear()
        if entry:
            self._stamp(entry.id)

    def can_redo(self, entry: Entry) -> bool:
        """Whether no decision has been made since the entry was undone."""
        return self._decided is None or self._times.get(entry.id, self._decided) > self._decided

    def to_undo(self, talk: str | None, entry: Entry | None) -> UndoStep | None:
        """The last decision on that talk or for the whole project, if it was made after the entry."""
        return self._last(self._done, talk, entry)

    def last_on_word_pairs(self) -> UndoStep | None:
        """The last decision on word pairs, whatever has been done since."""
        return next((step for step in reversed(self._done) if step.on_word_pairs), None)

    def to_redo(self, talk: str | None, entry: Entry | None) -> UndoStep | None:
        """The last such decision to be undone, if it was undone after the entry."""
        return self._last(self._undone, talk, entry)

    def undid(self, what: UndoStep | Entry | None) -> None:
        """Note that a decision or an entry has been taken back."""
        self._move(what, self._done, self._undone)

    def redid(self, what: UndoStep | Entry | None) -> None:
        """Note that a decision or an entry has been done again."""
        self._move(what, self._undone, self._done)

    def _last(self, steps: list[UndoStep], talk: str | None, entry: Entry | None) -> UndoStep | None:
        step = next((step for step in reversed(steps) if step.talk in (None, talk)), None)
        if step is None or entry is None:
            return step
        entry_time = self._times.get(entry.id) or datetime.fromisoformat(entry.time)
        from_a_fast_clock = entry.id not in self._times and entry_time > datetime.now(UTC)
        return step if from_a_fast_clock or self._times[step] >= entry_time else None

    def _move(self, what: UndoStep | Entry | None, origin: list[UndoStep], goal: list[UndoStep]) -> None:
        if isinstance(what, UndoStep):
            origin.remove(what)
            goal.append(what)
            self._stamp(what)
        elif what:
            self._stamp(what.id)

    def _stamp(self, key: UndoStep | str) -> None:
        # Some systems' clocks tick more slowly than a held key repeats.
        self._times[key] = self._latest = max(datetime.now(UTC), self._latest + timedelta(microseconds=1))
