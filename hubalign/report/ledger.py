"""Counting one version's work, or any part of it."""

import math
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

from hubalign import effort
from hubalign.effort import positions, stretches
from hubalign.model import Side, Splice
from hubalign.model.link import in_order
from hubalign.report.counts import Completion, EditCounts, Pace, RowCounts, ShapeMatches, TimeSpent, WorkDone
from hubalign.report.period import Period
from hubalign.services.open_version import OpenVersion
from hubalign.storage.log import EditKind, Entry


class Contribution(NamedTuple):
    """Some of the work in one version."""

    entries: list[Entry]
    """Neither an import nor a correction that is only passed on, since those are nobody's work."""
    confirmations: dict[int, Entry]
    """The entry that confirmed each row, by the row's index."""

    def made_by(self, annotator: str) -> "Contribution":
        """One person's part of it. Rows that were imported as confirmed are nobody's."""
        return Contribution(
            [entry for entry in self.entries if entry.annotator == annotator],
            {
                row: entry
                for row, entry in self.confirmations.items()
                if entry.annotator == annotator and entry.kind != EditKind.IMPORT
            },
        )


class Ledger:
    """A version that has been read once, and can be counted again and again."""

    def __init__(self, version: OpenVersion, command_times: Mapping[str, TimeSpent]) -> None:
        self.version, self._command_times = version, command_times
        self._entries = [entry for entry in version.entries if entry.kind != EditKind.IMPORT and not entry.shared]
        self._confirmations = _confirmations(version)
        self.imported = any(entry.kind == EditKind.IMPORT for entry in self._confirmations.values())
        """Whether it came as finished work, so that the log lacks the edits that were made."""
        self._standing = {entry.id for entry in version.standing}
        self._pending = _pending(version)
        self._start, self._now = positions.on_current_sentences(version.start, version.bitext)
        self._naive = in_order(*self._now.links[-1].below) if self._now.links else []
        self._row_counts: dict[frozenset[int], RowCounts] = {}

    def in_period(self, period: Period) -> Contribution:
        """The version's work within the period."""
        return Contribution(
            [entry for entry in self._entries if entry.time in period],
            {row: entry for row, entry in self._confirmations.items() if entry.time in period},
        )

    def completion(self) -> Completion:
        """How far the version has come. The moves left are unknown if its rows never had a confidence."""
        summary = self.version.summary
        if summary.confirmed == summary.rows:
            moves_left = 0.0
        elif any(link.confidence is not None for link in (*self.version.start.links, *self.version.links)):
            moves_left = max(self.version.moves_left, 0)
        else:
            moves_left = math.nan
        return Completion(summary.rows, summary.confirmed, summary.accepted, moves_left)

    def count(self, work: Contribution, reading_and_listening: Iterable[TimeSpent]) -> WorkDone:
        """Count some work, with the time of these stretches added to that of its commands."""
        edits, time = EditCounts(), TimeSpent()
        for entry in work.entries:
            self._count_entry(entry, edits)
            if spent := self._command_times.get(entry.id):
                time.add(spent)
        for spent in reading_and_listening:
            time.add(spent)
        rows = frozenset(work.confirmations)
        if rows not in self._row_counts:  # one person has usually confirmed them all, and is counted next
            self._row_counts[rows] = self._count_rows(rows)
        confirmed = self._row_counts[rows]
        pace = Pace(confirmed.rows, confirmed.sentences, confirmed.naive, edits.performed - edits.pending, time.active)
        return WorkDone(edits, time, confirmed, Pace() if self.imported else pace)

    def _count_entry(self, entry: Entry, counts: EditCounts) -> None:
        counts.commands += 1
        if entry.id not in self._standing:
            if entry.refers is None:  # an undo or a redo is no edit of its own
                counts.undone += entry.added + entry.moved
                counts.undone_commands += 1
            return
        counts.added += entry.added
        counts.moved += entry.moved
        if entry.id in self._pending:
            counts.pending += entry.added + entry.moved
        match entry.kind:
            case EditKind.REALIGN:
                counts.realignments += 1
                counts.automatic += entry.automatic
                counts.pins += entry.pins
            case EditKind.TYPE:
                counts.typed += entry.sentences
            case EditKind.EDIT | EditKind.REPLACE_ALL:
                counts.edited += entry.sentences
            case EditKind.CUT | EditKind.SETTLE:
                counts.cut += entry.sentences
            case EditKind.JOIN:
                counts.joined += entry.sentences
            case EditKind.DELETE:
                counts.deleted += entry.sentences
            case EditKind.TRANSCRIPT:
                counts.replaced += 1
            case EditKind.LABEL:
                counts.label_edits += entry.sentences
            case EditKind.NOTE:
                counts.note_edits += entry.sentences
            case EditKind.WORD_LINK:
                counts.word_link_edits += 1

    def _count_rows(self, rows: frozenset[int]) -> RowCounts:
        # A row that came confirmed is its own starting alignment, so it says nothing of any aligner.
        judged = {row for row in rows if self._confirmations[row].id != self.version.stored.record.bitext}
        known = [link for link, row in zip(self._now.links, self._now.rows, strict=True) if row in judged]
        if not known:
            return RowCounts(len(rows))
        start = self._start.links
        goal = stretches.completed(start, known)
        return RowCounts(
            rows=len(rows),
            sentences=sum(sum(link.shape) for link in known),
            greedy=effort.greedy(start, goal).total,
            minimum=effort.minimum(start, goal),
            naive=effort.greedy(self._naive, stretches.completed(self._naive, known)).total,
            matches=ShapeMatches(stretches.by_shape(start, known)),
        )


def _confirmations(version: OpenVersion) -> dict[int, Entry]:
    """A row that came confirmed has no entry, so one is made up that stands for the import."""
    bitext = version.stored.record.bitext
    arrival = Entry(
        id=bitext, bitext=bitext, parent=None, annotator="", time=version.stored.imported, kind=EditKind.IMPORT
    )
    rows = enumerate(zip(version.links, version.confirmations(), strict=True))
    return {row: entry or arrival for row, (link, entry) in rows if link.confirmed}


def _pending(version: OpenVersion) -> set[str]:
    """The standing edits whose rows held no sentence that is now in a confirmed row. The log is read backwards."""
    if version.confirmed == len(version.links):
        return set()
    links, pending = list(version.links), set()
    confirmed = [[link.confirmed for link in links for _ in link.on(side)] for side in Side]
    for entry in reversed(version.standing):
        change = version.changes[entry.id]
        if change.after:
            top, bottom = change.after[0].above, change.after[-1].below
            if not any(any(confirmed[side][top[side] : bottom[side]]) for side in Side):
                pending.add(entry.id)
        for splice in change.splices:
            made = slice(splice.at, splice.at + len(splice.after))
            flags = confirmed[splice.side]
            flags[made] = _confirmed_before(splice, flags[made], whole_transcript=change.units is not None)
    return pending


def _confirmed_before(splice: Splice, after: Sequence[bool], whole_transcript: bool) -> list[bool]:
    """For each sentence that a splice took away, whether what became of it is confirmed."""
    if not whole_transcript:
        return [any(after)] * len(splice.before)
    by_id = {sentence.id: confirmed for sentence, confirmed in zip(splice.after, after, strict=True)}
    return [by_id.get(sentence.id, False) for sentence in splice.before]
