"""Reading a project into the report's tables. Only one talk's versions are in memory at a time."""

import base64
import json
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import pandas as pd

from hubalign import __version__
from hubalign.languages import DICTIONARIES
from hubalign.model import Progress, no_progress
from hubalign.report import activity, frames
from hubalign.report.columns import TABLES, TableLine
from hubalign.report.counts import ratio
from hubalign.report.effort_tables import Confirmation, EffortTables
from hubalign.report.interpreting_tables import InterpretingTables, MeasuredTalk
from hubalign.report.ledger import Ledger
from hubalign.report.period import Period
from hubalign.services import talks
from hubalign.services.lexicon import word_pairs
from hubalign.services.open_version import OpenVersion
from hubalign.services.talks import Version
from hubalign.services.teams.differences import Agreement, agreements_among
from hubalign.storage import settings
from hubalign.storage.project import Project
from hubalign.storage.stamps import digest, now


@dataclass(frozen=True)
class Report:
    """A project's tables, with the settings that they were counted under."""

    project: str
    period: Period
    idle_seconds: float
    signature: str
    tables: dict[str, pd.DataFrame]
    confirmations: Sequence[Confirmation]
    """In the order of their times."""

    def lines(self, table: str, scope: str | None = None) -> list[TableLine]:
        """A table's lines, or those of one scope, as plain values with None for what is unknown."""
        frame = self.tables[table]
        frame = frame[frame["scope"] == scope] if scope else frame
        return [dict(zip(TABLES[table], line, strict=True)) for line in frames.values(frame)]


def build(
    project: Project, period: Period, idle_seconds: float | None = None, progress: Progress = no_progress
) -> Report:
    """Count the project's work within the period."""
    listed, idle_seconds = talks.listed(project), activity.idle_limit(project, idle_seconds)
    timesheet = activity.timesheet(project, period, idle_seconds)
    effort, measured, agreement = EffortTables(period, timesheet), [], list[TableLine]()
    groups = talks.by_talk(listed)
    for number, group in enumerate(groups):
        progress("Counting", number / len(groups))
        if not (opened := _opened(project, group, period)):
            continue
        counting = _counting(opened)
        ledgers = {version: Ledger(each, timesheet.commands) for version, each in opened.items()}
        effort.add_talk(ledgers, counting)
        if counting.confirmed:
            bitext, rows = opened[counting].bitext, ledgers[counting].in_period(period).confirmations
            talk_name = next((each.name for each in group if each.id == counting.bitext), counting.name)
            measured.append(MeasuredTalk.of(counting, talk_name, bitext, [bitext.links[row] for row in rows]))
        agreement += map(_agreement_line, agreements_among(opened))
    interpreting = InterpretingTables(measured)
    lines = {
        "effort": effort.effort(),
        "shapes": effort.shapes(),
        "places": effort.places(),
        "days": effort.days(),
        "agreement": iter(agreement),
        "interpreting": interpreting.interpreting(),
        "lag": interpreting.lag(),
        "labels": interpreting.labels(),
    }
    return Report(
        project=project.path.stem,
        period=period,
        idle_seconds=idle_seconds,
        signature=_signature(project, listed, period, idle_seconds),
        tables={name: frames.typed(lines[name], columns) for name, columns in TABLES.items()},
        confirmations=sorted(effort.confirmations),
    )


def _opened(project: Project, versions: Sequence[Version], period: Period) -> dict[Version, OpenVersion]:
    """Those of the versions that were there at the end of the period, each listed and read as it stood then."""
    found = {}
    for version in versions:
        opened = OpenVersion(project, version.id, until=period.stop)
        if period.stop is None or opened.entries or opened.stored.imported < period.stop:
            then = opened.summary
            found[version._replace(rows=then.rows, confirmed=then.confirmed, settled=then.settled)] = opened
    return found


def _counting(opened: Mapping[Version, OpenVersion]) -> Version:
    """The version that counted then. A status describes today's state, so it holds for no older one."""
    as_they_stood = [
        version if each.summary.state == each.stored.record.state else version._replace(status="")
        for version, each in opened.items()
    ]
    (chosen,) = talks.counting(as_they_stood)
    return next(version for version in opened if version.id == chosen.id)


def _agreement_line(agreement: Agreement) -> TableLine:
    effort, differences = agreement.comparison
    line: TableLine = {
        "talk": agreement.one.name,
        "progress": agreement.one.progress,
        "other": agreement.other.name,
        "other_progress": agreement.other.progress,
        "compared": agreement.rows,
        "other_compared": agreement.other_rows,
        "inherited": agreement.inherited,
        "link_f1": ratio(2 * effort.matches.right, effort.matches.proposed + effort.matches.wanted),
    }
    if agreement.rows:
        line |= {"moves": effort.minimum, "differences": len(differences)}
    return line


def _signature(project: Project, listed: Sequence[Version], period: Period, idle_seconds: float) -> str:
    own = settings.weights(project)
    dictionaries = ", ".join(dictionary.title for dictionary in DICTIONARIES)
    parts = {
        "method": ", ".join(sorted({f"{each.method} ({each.program_version})" for each in listed})) or "none",
        "weights now": f"trained ({digest([json.dumps(base64.b64encode(own).decode())])[:8]})" if own else "built-in",
        "dictionary": f"{dictionaries} + {len(word_pairs.glossary(project))} accepted pairs",
        "idle": f"{idle_seconds:g} s",
        "dates": period,
        "made": f"{now()[:16]} UTC",
    }
    return " | ".join([f"hubalign {__version__}", *(f"{name}: {value}" for name, value in parts.items())])
