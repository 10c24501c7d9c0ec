"""The report as a page: which tables and figures it shows, and in what order."""

from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

import jinja2

from hubalign import RESOURCES
from hubalign.model.link import SHAPES
from hubalign.report import figures
from hubalign.report.builder import Report
from hubalign.report.columns import TABLES, ReportColumn, TableLine
from hubalign.report.figures import MOST_BARS, MOST_LINES, Drawing

_EDITS = (
    *("added", "moved", "performed", "pending", "in_other_versions"),
    *("greedy", "minimum", "naive", "performed_of_naive", "greedy_of_naive"),
)
_APART = (
    *("undone", "typed", "edited", "cut", "joined", "deleted", "replaced"),
    *("label_edits", "note_edits", "word_link_edits", "automatic", "realignments", "pins", "commands"),
)
_TIME = "active_minutes", "listening_minutes", "idle_minutes", "long_gaps", "edits_per_100", "rows_an_hour"
_PROGRESS = "rows", "confirmed", "accepted", "progress", "moves_left", "hours_left"
_ACCURACY = "counted", "precision", "recall", "f1", "precision_all", "recall_all", "f1_all"
_SHOWN_IF_USED = {"pending", "in_other_versions", "accepted", "assignee", "centred_on", *_APART} - {"commands"}


class Section(NamedTuple):
    """Some columns and lines of a table, under a title and a text, and above some figures."""

    title: str
    text: str
    table: str
    names: Sequence[str]
    lines: list[TableLine]
    drawings: Sequence[tuple[Drawing, str]] = ()
    """Each with its caption."""

    @property
    def columns(self) -> dict[str, ReportColumn]:
        """The columns to show, by name."""
        return {
            name: TABLES[self.table][name]
            for name in self.names
            if name not in _SHOWN_IF_USED or any(line[name] for line in self.lines)
        }


def standalone(report: Report) -> str:
    """The page as one file that needs no other."""
    text, _ = _page(report, "svg")
    return text


def for_window(report: Report) -> tuple[str, dict[str, bytes]]:
    """The page in the HTML that Qt's text widgets know, and its figures by the names that it gives them."""
    return _page(report, "png")


def _page(report: Report, picture_format: Literal["svg", "png"]) -> tuple[str, dict[str, bytes]]:
    parts, pictures = _parts(report), {}
    explained: dict[ReportColumn, None] = {}
    for sections in parts.values():
        for section in sections:
            explained |= dict.fromkeys(column for column in section.columns.values() if column.meaning)
            for drawing, _ in section.drawings:
                if picture := figures.rendered(drawing, report, picture_format):
                    pictures[drawing.__name__] = picture
    environment = jinja2.Environment(
        loader=jinja2.FileSystemLoader(RESOURCES), autoescape=True, trim_blocks=True, lstrip_blocks=True
    )
    environment.filters["shown"] = _shown
    talks = report.tables["effort"].query("counting == 'yes'")
    text = environment.get_template("report.html").render(
        report=report,
        total=report.lines("effort", "project")[0],
        bases=talks["basis"].value_counts().to_dict(),
        parts=parts,
        pictures=pictures,
        inline=picture_format == "svg",
        explained=explained,
    )
    return text, pictures


def _parts(report: Report) -> dict[str, list[Section]]:
    """The totals come first, since there can be a thousand talks."""
    parts = {
        "The project": _project_sections(report),
        "The interpreters": _interpreter_sections(report),
        "Talk by talk": _talk_sections(report),
    }
    filled = {title: [section for section in sections if section.lines] for title, sections in parts.items()}
    return {title: sections for title, sections in filled.items() if sections}


def _effort_lines(report: Report, scope: str) -> list[TableLine]:
    """Where no row is counted, the edits needed are 0 by construction, so they are not shown."""
    unknown = dict.fromkeys(("greedy", "minimum", "naive"))
    return [line if line["counted"] else line | unknown for line in report.lines("effort", scope)]


def _project_sections(report: Report) -> Iterator[Section]:
    total = _effort_lines(report, "project")[0] | {"annotator": "Project"}
    people = [line | {"annotator": line["annotator"] or "(no name)"} for line in _effort_lines(report, "annotator")]
    yield Section(
        "Effort",
        "A row belongs to whoever confirmed it, and an edit to whoever made it. The project has everybody's edits, "
        "and the rows of the version of each talk that counts.",
        "effort",
        ["annotator", "counted", *_EDITS],
        [*people, total],
        [
            (figures.effort_by_talk, f"Effort by talk, for the costliest talks, up to {MOST_BARS}."),
            (figures.places, "Where in a talk the edits fall, by tenths of its sentences."),
        ],
    )
    if len(people) > 1:
        people.append(total)
    yield Section("Counted apart", "None of these is a part of performed.", "effort", ["annotator", *_APART], people)
    text = (
        "Reading, typing and listening are work. So is the gap before each sign of work, up to "
        f"{report.idle_seconds:g} seconds. The time before a decision on a word pair is counted apart."
    )
    yield Section("Time", text, "effort", ["annotator", *_TIME, "lexicon_minutes"], people)
    drawings = [(figures.progress, "Rows confirmed over time.")]
    yield Section("Progress", "Each talk is taken in the version that counts.", "effort", _PROGRESS, [total], drawings)
    if total["counted"]:
        yield Section("The starting alignment", "Against confirmed rows, in percent.", "effort", _ACCURACY, [total])
    text = "Each omitted or added sentence is a link of its own. Shares are in percent."
    shapes = [line for line in report.lines("shapes") if line["links"] or line["proposed"]]
    yield Section("Its errors by link shape", text, "shapes", list(TABLES["shapes"]), shapes)
    text = "Only stretches that both have confirmed are compared. A settled version is no annotator's, and is left out."
    names = "talk", "other", "compared", "other_compared", "inherited", "link_f1", "moves", "differences"
    yield Section("Agreement between versions", text, "agreement", names, report.lines("agreement"))


def _interpreter_sections(report: Report) -> Iterator[Section]:
    lines = report.lines("interpreting", "interpreter")
    repeated = len({line["interpreter"] for line in lines}) < len(lines)
    naming = ["interpreter", "language", "clock"] if repeated else ["interpreter"]
    text = "From the confirmed rows of the versions that count. A measure is empty if the language has no rules for it."
    names = *naming, "talks", "links", "omitted", "inserted", "speech_rate", "rate_unit", "fillers_a_minute"
    yield Section("Omissions, additions and delivery", text, "interpreting", names, lines)
    text = (
        "In seconds, between measured times. A lag is absolute where the offset between the two sides' clocks is "
        "known. Otherwise it is measured from the median start lag of the speech's renditions that share a clock. "
        "A talk that is centred on itself has no median to show."
    )
    on_clock = dict.fromkeys([*naming, "clock", "centred_on"])
    spread = "mean", "sd", "q1", "median", "q3"
    yield Section(
        "Lag at the start of a row",
        text,
        "interpreting",
        [*on_clock, "lag_talks", "lags", "estimated_lags", *(f"start_{name}" for name in spread)],
        [line for line in lines if line["lags"] or line["estimated_lags"]],
        [(figures.lag_course, f"Median start lag in each tenth of a talk, for up to {MOST_LINES} interpreters.")],
    )
    yield Section(
        "Lag at the end of a row",
        "",
        "interpreting",
        [*on_clock, "end_lags", "estimated_end_lags", *(f"end_{name}" for name in spread)],
        [line for line in lines if line["end_lags"] or line["estimated_end_lags"]],
        [
            (
                figures.lag_spread,
                f"Medians, quartiles, and 10th to 90th percentiles, for up to {MOST_BARS} interpreters.",
            )
        ],
    )
    shapes = [*naming, *(f"shape_{shape}" for shape in SHAPES)]
    yield Section("Link shapes", "In percent of the rows that hold speech.", "interpreting", shapes, lines)
    yield Section("Labels", "", "labels", list(TABLES["labels"]), report.lines("labels"))


def _talk_sections(report: Report) -> Iterator[Section]:
    lines = _effort_lines(report, "talk")
    naming = ["talk", "counting"] if any(line["counting"] == "no" for line in lines) else ["talk"]
    edited = [line for line in lines if line["commands"]]
    timed = [line for line in lines if line["active_minutes"]]
    judged = [line for line in lines if line["counted"]]
    yield Section("Effort", "", "effort", [*naming, "basis", *_EDITS], lines)
    yield Section("Counted apart", "", "effort", ["talk", *_APART], edited)
    yield Section("Time", "", "effort", ["talk", "annotator", "counted", *_TIME], timed)
    yield Section("Progress", "", "effort", [*naming, "assignee", "status", *_PROGRESS], lines)
    yield Section("The starting alignment", "In percent.", "effort", ["talk", "method", *_ACCURACY], judged)


def _shown(value: float | None, kind: str = "count") -> str:
    """A number as the page shows it."""
    if value is None:
        return "–"
    if kind == "count":
        return f"{value:,}"
    return f"{100 * value if kind == 'share' else value:z,.1f}"
