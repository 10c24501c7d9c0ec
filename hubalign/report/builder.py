"""Reading a project into the report's tables. Only one talk is in memory at a time."""

import base64
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import pandas as pd

from hubalign import __version__
from hubalign.languages import dictionary
from hubalign.model import Progress, no_progress
from hubalign.report import activity, frames
from hubalign.report.columns import TABLES, Line
from hubalign.report.effort_counts import Ledger
from hubalign.report.efforts import Efforts
from hubalign.report.measures import Interpreting
from hubalign.report.period import Period
from hubalign.services import talks, teams, word_pairs
from hubalign.services.editor import Editor
from hubalign.storage import settings
from hubalign.storage.project import Project
from hubalign.storage.stamps import digest, now


@dataclass(frozen=True)
class Report:
    project: str
    period: Period
    signature: str
    tables: dict[str, pd.DataFrame]
    confirmations: Sequence[tuple[str, str]]
    """When each counted row was confirmed, and by whom."""

    def lines(self, table: str, scope: str | None = None) -> list[Line]:
        """As plain values, with None for what is unknown."""
        frame = self.tables[table]
        frame = frame[frame["scope"] == scope] if scope else frame
        return [dict(zip(TABLES[table], line, strict=True)) for line in frames.values(frame)]


def build(project: Project, period: Period, progress: Progress = no_progress) -> Report:
    listed, spent = talks.listed(project), activity.measure(project, period)
    efforts, interpreting = Efforts(period, spent), Interpreting()
    counting = set(talks.counting(listed))
    for number, talk in enumerate(listed):
        progress("Counting", number / len(listed))
        ledger = Ledger(Editor(project, talk.id, until=period.stop), spent.commands)
        if period.stop and ledger.arrived >= period.stop and not ledger.editor.entries:
            continue
        efforts.add(talk, ledger)
        if talk in counting:
            rows = ledger.confirmed(lambda entry: entry.time in period)
            interpreting.add(talk.name, talk.interpreter, ledger.editor.bitext, rows)
    lines = {
        "effort": efforts.lines(),
        "shapes": efforts.shapes(),
        "places": efforts.places(),
        "days": efforts.days(),
        "agreement": _agreement(project, period),
        "interpreting": interpreting.lines(),
        "lag": interpreting.course(),
        "labels": interpreting.labels(),
    }
    tables = {name: frames.typed(lines[name], columns) for name, columns in TABLES.items()}
    return Report(project.path.stem, period, _signature(project, listed, period), tables, sorted(efforts.confirmations))


def _agreement(project: Project, period: Period) -> Iterator[Line]:
    for one, other, (effort, differences) in teams.agreements(project, period.stop):
        yield {
            "talk": one.name,
            "progress": one.progress,
            "other": other.name,
            "other_progress": other.progress,
            "link_f1": effort.matches.f1,
            "moves": effort.minimum,
            "differences": len(differences),
        }


def _signature(project: Project, listed: Sequence[talks.Version], period: Period) -> str:
    own = settings.weights(project)
    parts = {
        "method": ", ".join(sorted({f"{talk.method} ({talk.program_version})" for talk in listed})) or "none",
        "weights now": f"trained ({digest([json.dumps(base64.b64encode(own).decode())])[:8]})" if own else "built-in",
        "dictionary": f"{dictionary.NAME} + {len(word_pairs.glossary(project))} accepted pairs",
        "idle": f"{activity.IDLE} s",
        "dates": period,
        "made": f"{now()[:16]} UTC",
    }
    return " | ".join([f"hubalign {__version__}", *(f"{name}: {value}" for name, value in parts.items())])
