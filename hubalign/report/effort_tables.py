"""The tables of correction effort: for each version, each annotator and the project, and by shape, place and day."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterator, Mapping
from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from hubalign.effort import Matches
from hubalign.model import AlignedBitext, Side
from hubalign.report.activity import Timesheet
from hubalign.report.columns import PARTS, TableLine
from hubalign.report.counts import Completion, EditCounts, RowCounts, TimeSpent, WorkDone, ratio
from hubalign.report.ledger import Contribution, Ledger
from hubalign.report.period import Period
from hubalign.services.open_version import OpenVersion
from hubalign.services.talks import Version
from hubalign.storage.log import EditKind


class Confirmation(NamedTuple):
    """When a row was confirmed, and by whom."""

    time: str
    annotator: str
    counting: bool
    """Whether the row is in the version of its talk that counts."""


class EffortTables:
    """Gathers effort a talk at a time.

    Work counts in whichever version it was done, and once where versions share the start of their log. Progress and
    the judgement of the starting alignment describe the corpus, so they come from the versions that count.
    """

    def __init__(self, period: Period, timesheet: Timesheet) -> None:
        self._period, self._timesheet = period, timesheet
        self._version_lines: list[tuple[TableLine, Completion]] = []
        self._all_work = WorkDone()
        self._annotators = defaultdict(WorkDone, {name: WorkDone() for name in timesheet.lexicon})
        self._in_other_versions = 0
        self._corpus_rows, self._corpus_completion = RowCounts(), Completion()
        self._places = [EditCounts() for _ in range(PARTS)]
        self.confirmations: list[Confirmation] = []

    def add_talk(self, ledgers: Mapping[Version, Ledger], counting: Version) -> None:
        """Count all versions of a talk."""
        seen = _SeenWork()
        for version in sorted(ledgers, key=lambda version: version != counting):
            ledger = ledgers[version]
            own = ledger.in_period(self._period)
            new = seen.new_part(own, ledger.version.bitext) if len(ledgers) > 1 else own
            self._add_version(version, ledger, own, new, version == counting)

    def _add_version(
        self, version: Version, ledger: Ledger, own: Contribution, new: Contribution, counting: bool
    ) -> None:
        """Its own line has all of its work, and the totals what no version before it has."""
        stretches = self._timesheet.stretches.get(version.id, {})
        annotators = dict.fromkeys([*(entry.annotator for entry in own.entries), *stretches])
        work, completion = ledger.count(own, stretches.values()), ledger.completion()
        if counting:
            self._all_work.add(work)
            self._corpus_rows.add(work.confirmed)
            self._corpus_completion.add(completion)
        else:
            self._all_work.add(further := ledger.count(new, stretches.values()))
            self._in_other_versions += further.edits.performed
        for name in annotators:
            self._annotators[name].add(ledger.count(new.made_by(name), [stretches.get(name, TimeSpent())]))
        line = {
            "scope": "talk",
            "talk": version.name,
            "annotator": ", ".join(filter(None, annotators)),
            "assignee": version.assignee,
            "status": str(version.status),
            "method": version.method,
            "basis": _basis(ledger, work.confirmed.rows),
            "counting": "yes" if counting else "no",
            **_work_columns(work),
        }
        self._version_lines.append((line, completion))
        self._count_places(ledger.version, {entry.id for entry in new.entries})
        self.confirmations += [
            Confirmation(entry.time, entry.annotator, counting)
            for entry in new.confirmations.values()
            if entry.kind != EditKind.IMPORT
        ]

    def effort(self) -> Iterator[TableLine]:
        """The lines of the table `effort`."""
        pace, lexicon = self._all_work.pace.rows_an_hour, self._timesheet.lexicon
        for line, completion in sorted(self._version_lines, key=lambda each: each[0]["talk"]):
            yield line | _progress_columns(completion, pace)
        all_lexicon = TimeSpent()
        for name, work in sorted(self._annotators.items()):
            own_lexicon = lexicon.get(name, TimeSpent())
            all_lexicon.add(own_lexicon)
            yield {"scope": "annotator", "annotator": name, **_work_columns(work, own_lexicon)}
        yield {
            "scope": "project",
            **_work_columns(replace(self._all_work, confirmed=self._corpus_rows), all_lexicon),
            **_progress_columns(self._corpus_completion, pace),
            "in_other_versions": self._in_other_versions,
        }

    def shapes(self) -> Iterator[TableLine]:
        """The lines of the table `shapes`."""
        for shape, matches in self._corpus_rows.matches.by_shape.items():
            yield {
                "shape": shape,
                "links": matches.wanted,
                "proposed": matches.proposed,
                "right": matches.right,
                "missed": matches.wanted - matches.right,
                "wrong": matches.proposed - matches.right,
                **_accuracy_columns(matches),
            }

    def places(self) -> Iterator[TableLine]:
        """The lines of the table `places`."""
        for part, edits in enumerate(self._places):
            yield {"from_share": part / PARTS, "added": edits.added, "moved": edits.moved, "automatic": edits.automatic}

    def days(self) -> Iterator[TableLine]:
        """The lines of the table `days`."""
        rows = Counter(
            (datetime.fromisoformat(each.time).astimezone().date(), each.annotator) for each in self.confirmations
        )
        for (day, annotator), count in sorted(rows.items()):
            yield {"day": str(day), "annotator": annotator, "counted": count}

    def _count_places(self, version: OpenVersion, entries: Container[str]) -> None:
        sentences = len(version.start.source.sentences) + len(version.start.target.sentences)
        for entry in version.standing:
            change = version.changes[entry.id]
            if change.before and entry.id in entries:
                middle = (change.before[0].position + sum(change.before[-1].below)) / 2
                place = self._places[min(int(PARTS * middle / sentences), PARTS - 1)]
                place.added += entry.added
                place.moved += entry.moved
                place.automatic += entry.automatic
            sentences += sum(len(each.after) - len(each.before) for each in change.splices)


class _SeenWork:
    """The work in those versions of a talk that have been counted."""

    def __init__(self) -> None:
        self._entries: set[str] = set()
        self._confirmations: set[tuple[str, Side, str]] = set()

    def new_part(self, work: Contribution, bitext: AlignedBitext) -> Contribution:
        """What has not been seen before. One entry confirms many rows, and each version may have kept other ones."""
        entries = [entry for entry in work.entries if entry.id not in self._entries]
        self._entries.update(entry.id for entry in entries)
        confirmations = {}
        for row, entry in work.confirmations.items():
            side, first = bitext.links[row].members()[0]
            key = entry.id, side, bitext.on(side).sentences[first].id
            if key not in self._confirmations:
                self._confirmations.add(key)
                confirmations[row] = entry
        return Contribution(entries, confirmations)


def _basis(ledger: Ledger, counted: int) -> str:
    if not counted:
        return "nothing confirmed"
    if ledger.imported:
        return "imported"
    return "whole talk" if counted == len(ledger.version.links) else "confirmed stretches"


def _work_columns(work: WorkDone, lexicon: TimeSpent | None = None) -> TableLine:
    edits, time, confirmed, pace = work.edits, work.time, work.confirmed, work.pace
    line = {
        **vars(edits),
        "performed": edits.performed,
        "transcript_edits": edits.transcript_edits,
        "counted": confirmed.rows,
        "sentences": confirmed.sentences,
        "greedy": confirmed.greedy,
        "minimum": confirmed.minimum,
        "naive": confirmed.naive,
        "greedy_of_naive": ratio(confirmed.greedy, confirmed.naive),
        "performed_of_naive": ratio(pace.performed, pace.naive),
        "edits_per_100": ratio(100 * pace.performed, pace.sentences),
        "rows_an_hour": pace.rows_an_hour,
        "active_minutes": time.active / 60,
        "listening_minutes": time.listening / 60,
        "idle_minutes": time.left_out / 60,
        "long_gaps": time.long_gaps,
        **_accuracy_columns(confirmed.matches.total(one_sided=False)),
        **_accuracy_columns(confirmed.matches.total(one_sided=True), "_all"),
    }
    if lexicon is not None:
        line["lexicon_minutes"] = lexicon.active / 60
        line["idle_minutes"] += lexicon.left_out / 60
        line["long_gaps"] += lexicon.long_gaps
    return line


def _accuracy_columns(matches: Matches, ending: str = "") -> TableLine:
    return {
        f"precision{ending}": ratio(matches.right, matches.proposed),
        f"recall{ending}": ratio(matches.right, matches.wanted),
        f"f1{ending}": ratio(2 * matches.right, matches.proposed + matches.wanted),
    }


def _progress_columns(completion: Completion, rows_an_hour: float | None) -> TableLine:
    left = completion.rows - completion.confirmed
    return {
        **vars(completion),
        "progress": ratio(completion.confirmed, completion.rows),
        "hours_left": ratio(left, rows_an_hour or 0) if left else 0,
    }
