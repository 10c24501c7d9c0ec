"""Active time, from each annotator's commands, reading, listening and lexicon decisions across the whole project."""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import datetime
from typing import NamedTuple

from hubalign.model import HubalignError
from hubalign.report.counts import TimeSpent
from hubalign.report.period import Period
from hubalign.storage import activity, settings
from hubalign.storage.activity import ActivityKind, Sign
from hubalign.storage.project import Project

DEFAULT_IDLE_SECONDS = 120
_NIGHT = 8 * 3600  # seconds; a longer gap lies between working days, and would swamp the time shown as left out


@dataclass
class Timesheet:
    """Where the annotators' time went. No moment of anybody's time counts twice."""

    commands: dict[str, TimeSpent] = field(default_factory=dict)
    """The time that led up to each entry of the log, by its id."""
    stretches: dict[str, dict[str, TimeSpent]] = field(
        default_factory=lambda: defaultdict(lambda: defaultdict(TimeSpent))
    )
    """Reading and listening with the time that led up to them, by version and annotator."""
    lexicon: dict[str, TimeSpent] = field(default_factory=lambda: defaultdict(TimeSpent))
    """The time that led up to decisions on word pairs, by annotator."""


def idle_limit(project: Project, given: float | None) -> float:
    """The seconds of a gap that count as work: those given, else the project's own, else the default."""
    limit = settings.read(project).idle_seconds if given is None else given
    if limit is None:
        return DEFAULT_IDLE_SECONDS
    if not 0 <= limit < math.inf:
        raise HubalignError(f"The idle limit must be a number of seconds, 0 or more, and not {limit:g}.")
    return limit


def timesheet(project: Project, period: Period, idle_seconds: float) -> Timesheet:
    """The time of the signs of work that ended within the period."""
    by_annotator = defaultdict(list)
    for sign in activity.signs(project):
        end = datetime.fromisoformat(sign.time).timestamp()
        by_annotator[sign.annotator].append(_TimedSign(end - sign.seconds, end, sign))
    sheet = Timesheet()
    for annotator, signs in by_annotator.items():
        for sign, spent in _time_of_each(sorted(_parted_at_decisions(signs, idle_seconds)), idle_seconds):
            if sign.time not in period:
                continue
            if sign.kind == ActivityKind.COMMAND:
                sheet.commands[sign.id] = spent
            elif sign.kind == ActivityKind.PAIR:
                sheet.lexicon[annotator].add(spent)
            else:
                sheet.stretches[sign.version][annotator].add(spent)
    return sheet


class _TimedSign(NamedTuple):
    start: float
    end: float
    sign: Sign


def _parted_at_decisions(signs: Sequence[_TimedSign], idle_seconds: float) -> Iterator[_TimedSign]:
    """The signs, with the time that leads up to a decision on a word pair taken out of any stretch of reading.

    The window cannot tell the keys that review word pairs from those that read rows.
    """
    moments = sorted(each for each in signs if each.sign.kind in (ActivityKind.COMMAND, ActivityKind.PAIR))
    for each in signs:
        start, end, sign = each
        if sign.kind != ActivityKind.READING:
            yield each
            continue
        # A decision is stored a moment after the key that made it, which may be the stretch's last.
        first, stop = (bisect_left(moments, time, key=lambda moment: moment.end) for time in (start, end + 1))
        reached = start
        for moment in moments[first:stop]:
            if moment.sign.kind == ActivityKind.PAIR and moment.end - reached <= idle_seconds:
                if reached > start:
                    yield _TimedSign(start, min(reached, end), sign)
                start = moment.end
            reached = moment.end
        if start < end or start == each.start:
            yield _TimedSign(start, end, sign)


def _time_of_each(signs: Iterable[_TimedSign], idle_seconds: float) -> Iterator[tuple[Sign, TimeSpent]]:
    """For one person's signs in order: the gap before each up to the limit, and what of it no earlier one covers."""
    worked_until, heard_until = None, -math.inf
    for start, end, sign in signs:
        if worked_until is None:
            worked_until = start
        gap = max(start - worked_until, 0)
        spent = TimeSpent(active=min(gap, idle_seconds) + max(end - max(start, worked_until), 0))
        if idle_seconds < gap <= _NIGHT:
            spent.left_out, spent.long_gaps = gap - idle_seconds, 1
        if sign.kind == ActivityKind.LISTENING:
            spent.listening = max(end - max(start, heard_until), 0)
            heard_until = max(heard_until, end)
        worked_until = max(worked_until, end)
        yield sign, spent
