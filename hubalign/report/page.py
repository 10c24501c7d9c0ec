"""The report as a page: which tables and figures it shows, and in what order."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import jinja2

from hubalign import RESOURCES
from hubalign.model.link import SHAPES
from hubalign.report import figures
from hubalign.report.activity import IDLE
from hubalign.report.builder import Report
from hubalign.report.columns import ACCURACY, COLUMNS, TABLES, Line
from hubalign.report.figures import MOST_BARS, MOST_LINES, Drawing

_APART = "undone", "typed", "edited", "cut", "joined", "deleted", "automatic", "realignments", "pins", "commands"
_PACE = "counted", "active_minutes", "listening_minutes", "edits_per_100", "rows_an_hour"
_LEFT = ["rows", "confirmed", "progress", "moves_left", "hours_left"]


class Section(NamedTuple):
    title: str
    text: str
    columns: list[str]
    lines: list[Line]
    drawings: tuple[tuple[Drawing, str], ...] = ()
    """Each with its caption."""


def whole(report: Report) -> str:
    """One file that needs no other."""
    return _page(report, "svg")[0]


def plain(report: Report) -> tuple[str, dict[str, bytes]]:
    return _page(report, "png")


def _page(report: Report, kind: str) -> tuple[str, dict[str, bytes]]:
    parts = _parts(report)
    sections = [section for part in parts.values() for section in part]
    drawn = {drawing: figures.rendered(drawing, report, kind) for each in sections for drawing, _ in each.drawings}
    pictures = {drawing.__name__: data for drawing, data in drawn.items() if data}
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(RESOURCES), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["cell"] = _cell
    shown = {name for section in sections for name in section.columns}
    text = environment.get_template("report.html").render(
        report=report,
        total=report.lines("effort", "project")[0],
        bases=report.tables["effort"]["basis"].value_counts().to_dict(),
        parts=parts,
        pictures=pictures,
        inline=kind == "svg",
        columns=COLUMNS,
        explained=[column for name, column in COLUMNS.items() if name in shown and column.meaning],
    )
    return text, pictures


def _parts(report: Report) -> dict[str, list[Section]]:
    """The totals come first, since there can be a thousand talks."""
    total = [line | {"talk": "All talks", "annotator": "Everyone"} for line in report.lines("effort", "project")]
    edits = ["added", "moved", "performed", *["pending"] * bool(total[0]["pending"]), "greedy", "minimum", "naive"]
    edits += ["performed_of_naive", "greedy_of_naive"]
    parts = {
        "The project": _project(report, total, edits),
        "The interpreters": _interpreting(report),
        "Talk by talk": _talks(report.lines("effort", "talk"), edits),
    }
    return {title: shown for title, sections in parts.items() if (shown := [each for each in sections if each.lines])}


def _project(report: Report, total: list[Line], edits: list[str]) -> Iterator[Section]:
    people = [line | {"annotator": line["annotator"] or "(no name)"} for line in report.lines("effort", "annotator")]
    by_talk = figures.effort_by_talk, f"Effort by talk, for the costliest talks, up to {MOST_BARS}."
    places = figures.places, "Where in a talk the edits fall, by tenths of its sentences."
    text = "A row belongs to whoever confirmed it, and an edit to whoever made it."
    yield Section("Effort", text, ["annotator", *edits], people + total, (by_talk, places))
    people += total if people[1:] else []
    yield Section("Counted apart", "", ["annotator", *_APART], people)
    text = (
        f"The time between an annotator's commands is active unless it is longer than {IDLE} seconds. Listening is "
        "work. The time before a decision on a word pair is counted apart."
    )
    yield Section("Time", text, ["annotator", *_PACE, "lexicon_minutes"], people)
    yield Section("Progress", "", _LEFT, total, ((figures.progress, "Rows confirmed over time."),))
    judged = total if total[0]["counted"] else []
    yield Section("The starting alignment", "Against confirmed rows, in percent.", ["counted", *ACCURACY], judged)
    text = "Each omitted or added sentence is a link of its own. Shares are in percent."
    shapes = [line for line in report.lines("shapes") if line["links"] or line["proposed"]]
    yield Section("Its errors by link shape", text, TABLES["shapes"], shapes)
    text = "Versions are compared by position in the transcripts. Rows that neither annotator has reached agree too."
    yield Section("Agreement between versions", text, TABLES["agreement"], report.lines("agreement"))


def _talks(talks: list[Line], edits: list[str]) -> Iterator[Section]:
    yield Section("Effort", "", ["talk", "basis", *edits], talks)
    yield Section("Counted apart", "", ["talk", *_APART], [line for line in talks if line["commands"]])
    yield Section("Time", "", ["talk", "annotator", *_PACE], [line for line in talks if line["active_minutes"]])
    yield Section("Progress", "", ["talk", "assignee", "status", *_LEFT], talks)
    judged = [line for line in talks if line["counted"]]
    yield Section("The starting alignment", "In percent.", ["talk", "method", "counted", *ACCURACY], judged)


def _interpreting(report: Report) -> Iterator[Section]:
    lines = report.lines("interpreting", "interpreter")
    rates = ["omitted", "omitted_speech", "inserted", "inserted_speech", "speech_rate", "rate_unit", "fillers_a_minute"]
    text = "From confirmed rows. Of a talk's versions, only a checked one or else the most complete counts."
    yield Section("Omissions, additions and delivery", text, ["interpreter", "talks", "links", *rates], lines)
    spread = [f"{edge}_{name}" for edge in ("start", "end") for name in ("mean", "sd", "q1", "median", "q3")]
    text = (
        "In seconds. A lag is absolute only where both sides share a clock or its offset has been set. Otherwise it "
        "is relative to the talk's median start lag, because text cannot tell an offset from a lag."
    )
    drawings = (
        (figures.lag_spread, f"Medians, quartiles, and 10th to 90th percentiles, for up to {MOST_BARS} interpreters."),
        (figures.lag_course, f"Median start lag in each tenth of a talk, for up to {MOST_LINES} interpreters."),
    )
    yield Section("Lag", text, ["interpreter", "clock", "lags", *spread], [x for x in lines if x["lags"]], drawings)
    yield Section("Link shapes", "In percent of rows.", ["interpreter", *(f"shape_{each}" for each in SHAPES)], lines)
    yield Section("Labels", "Sentences that have each label.", TABLES["labels"], report.lines("labels"))


def _cell(line: Line, name: str) -> Any:
    value, kind = line[name], COLUMNS[name].kind
    if kind == "text" or value is None:
        return value or ("" if kind == "text" else "–")
    return f"{value:,}" if kind == "count" else f"{100 * value if kind == 'share' else value:z,.1f}"
