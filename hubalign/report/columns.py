"""The report's tables and what their columns mean. Files use the names, and the page shows the headings."""

from typing import Any, Literal, NamedTuple

from hubalign.model.link import SHAPES

Line = dict[str, Any]
PARTS = 10  # into which a talk is divided, to show where things happen


class ReportColumn(NamedTuple):
    heading: str
    kind: Literal["text", "count", "share", "number"]
    meaning: str = ""


_NAMING = {
    "scope": ReportColumn(
        "Scope", "text", "What the line is about. Lines of different scopes count the same work again."
    ),
    "talk": ReportColumn("Talk", "text"),
    "annotator": ReportColumn("Annotator", "text"),
    "assignee": ReportColumn("Assignee", "text"),
    "status": ReportColumn("Status", "text", "As it is today, whatever the range of dates."),
    "method": ReportColumn("Method", "text", "What made the starting alignment."),
    "basis": ReportColumn(
        "Counted on", "text", "Whole talk, confirmed stretches, nothing confirmed, or imported as finished work."
    ),
}
COUNTS = {
    "added": ReportColumn("Added", "count", "Missing sentences added, merges included."),
    "moved": ReportColumn(
        "Moved", "count", "Sentences moved: drags, splits, alternatives and settled differences included."
    ),
    "performed": ReportColumn("Performed", "count", "Added plus moved, by the edits that stand, confirmed or not."),
    "pending": ReportColumn(
        "Of which pending", "count", "Performed outside the confirmed stretches. The shares and rates leave these out."
    ),
    "greedy": ReportColumn(
        "Greedy",
        "count",
        "Edits by the procedure of Takagi et al. (2003), from the starting alignment to the confirmed rows.",
    ),
    "minimum": ReportColumn("Minimum", "count", "The fewest moves from the starting alignment to the confirmed rows."),
    "naive": ReportColumn("Naive", "count", "Greedy edits had the talk started one-to-one in order."),
    "undone": ReportColumn("Undone", "count", "Sentences added or moved by edits that were then undone."),
    "undone_commands": ReportColumn(
        "Undone commands", "count", "Commands of any kind that were undone and not redone."
    ),
    "transcript_edits": ReportColumn(
        "Transcript edits", "count", "Sentences typed, edited or deleted, and cuts and joins."
    ),
    **{name: ReportColumn(name.capitalize(), "count") for name in ("typed", "edited", "cut", "joined", "deleted")},
    "automatic": ReportColumn("Automatic", "count", "Moves made by realigning. They are no part of performed."),
    "realignments": ReportColumn("Realignments", "count"),
    "pins": ReportColumn("Pins", "count", "Pins that those realignments were given."),
    "commands": ReportColumn("Commands", "count", "Entries in the log: edits, confirmations, labels, undo and redo."),
    "counted": ReportColumn(
        "Rows counted", "count", "Rows that were confirmed within the dates, and still were at their end."
    ),
    "sentences": ReportColumn("Sentences", "count", "In the rows counted, both sides together, without typed ones."),
}
_PACE = {
    "greedy_of_naive": ReportColumn("Greedy, % of naive", "share"),
    "performed_of_naive": ReportColumn(
        "Performed, % of naive", "share", "Talks imported as finished work are left out, as in the next two."
    ),
    "edits_per_100": ReportColumn(
        "Edits per 100 sentences", "number", "Performed, for each 100 sentences in the rows counted."
    ),
    "rows_an_hour": ReportColumn(
        "Rows an hour", "number", "Rows counted for each active hour, once there is a minute to go by."
    ),
    "active_minutes": ReportColumn(
        "Active minutes", "number", "Commands and listening, without idle gaps and lexicon review."
    ),
    "listening_minutes": ReportColumn("Of which listening", "number"),
    "lexicon_minutes": ReportColumn("Lexicon minutes", "number", "The time that led up to decisions on word pairs."),
    "rows": ReportColumn("Rows", "count"),
    "confirmed": ReportColumn("Confirmed", "count"),
    "progress": ReportColumn("Progress, %", "share"),
    "moves_left": ReportColumn(
        "Moves left", "number", "Expected in the unconfirmed rows, from the aligner's confidence."
    ),
    "hours_left": ReportColumn("Hours left", "number", "Unconfirmed rows at the project's rows an hour."),
}
ACCURACY = {
    "precision": ReportColumn(
        "Precision",
        "share",
        "Of the starting alignment's two-sided links that touch a counted row, those exactly right.",
    ),
    "recall": ReportColumn(
        "Recall", "share", "Of the two-sided rows counted, those that the starting alignment had exactly."
    ),
    "f1": ReportColumn("F1", "share", "The harmonic mean of precision and recall."),
    "precision_all": ReportColumn(
        "Precision, all", "share", "With each omitted or added sentence as a link too, as in the next two."
    ),
    "recall_all": ReportColumn("Recall, all", "share"),
    "f1_all": ReportColumn("F1, all", "share"),
}
_SPREAD = {"mean": "mean", "sd": "SD", "p10": "P10", "q1": "Q1", "median": "median", "q3": "Q3", "p90": "P90"}
_INTERPRETING = {
    "interpreter": ReportColumn(
        "Interpreter", "text", "As set for the talk, else as the transcript names them, else the talk's name."
    ),
    "language": ReportColumn("Into", "text"),
    "clock": ReportColumn(
        "Lag is", "text", "Absolute where the clocks' offset is known, else relative to each talk's median start lag."
    ),
    "talks": ReportColumn("Talks", "count"),
    "links": ReportColumn("Rows", "count"),
    "sources": ReportColumn("Speaker's sentences", "count"),
    "targets": ReportColumn("Interpreter's sentences", "count"),
    "omissions": ReportColumn("Omissions", "count"),
    "additions": ReportColumn("Additions", "count"),
    "omitted": ReportColumn(
        "Omitted, %", "share", "Of all the speaker's sentences, those with no rendering, or labelled so."
    ),
    "inserted": ReportColumn(
        "Added, %", "share", "Of all the interpreter's sentences, those with no source, or labelled so."
    ),
    "omitted_speech": ReportColumn(
        "Omitted speech, %", "share", "Without sentences labelled not speech or holding only tags, as in the next."
    ),
    "inserted_speech": ReportColumn("Added speech, %", "share"),
    "speech_rate": ReportColumn(
        "Speech rate",
        "number",
        "The interpreter's words or Japanese characters a minute within sentences, without fillers and repairs.",
    ),
    "rate_unit": ReportColumn("Unit", "text"),
    "fillers_a_minute": ReportColumn(
        "Fillers a minute", "number", "(F …) tags, and untagged hesitations such as um and えー."
    ),
    "lags": ReportColumn("Timed rows", "count"),
    **{
        f"{edge}_{name}": ReportColumn(f"{edge.capitalize()} {word}", "number")
        for edge in ("start", "end")
        for name, word in _SPREAD.items()
    },
    **{f"shape_{shape}": ReportColumn(shape.capitalize(), "share") for shape in SHAPES},
}
_OTHERS = {
    "shape": ReportColumn("Shape", "text"),
    "proposed": ReportColumn("Proposed", "count"),
    "right": ReportColumn("Right", "count"),
    "missed": ReportColumn("Missed", "count", "Counted rows of this shape that the starting alignment lacked."),
    "wrong": ReportColumn("Wrong", "count", "Links of this shape in the starting alignment that were not right."),
    "from_share": ReportColumn("From", "share", "Where this tenth of the talk starts."),
    "day": ReportColumn("Day", "text"),
    "label": ReportColumn("Label", "text"),
    "other": ReportColumn("Other version", "text"),
    "other_progress": ReportColumn("Its progress, %", "share"),
    "link_f1": ReportColumn("Link F1", "share", "Between the two versions' two-sided rows, confirmed or not."),
    "moves": ReportColumn("Minimum moves", "count"),
    "differences": ReportColumn("Differences", "count"),
}
COLUMNS = _NAMING | COUNTS | _PACE | ACCURACY | _INTERPRETING | _OTHERS
TABLES = {
    "effort": [*_NAMING, *COUNTS, *_PACE, *ACCURACY],
    "shapes": ["shape", "links", "proposed", "right", "missed", "wrong", "precision", "recall", "f1"],
    "places": ["from_share", "added", "moved", "automatic"],
    "days": ["day", "annotator", "counted"],
    "agreement": ["talk", "progress", "other", "other_progress", "link_f1", "moves", "differences"],
    "interpreting": ["scope", "talk", *_INTERPRETING],
    "lag": ["interpreter", "language", "clock", "from_share", "lags", "start_median"],
    "labels": ["interpreter", "label", "sources", "targets", "omissions", "additions", "omitted", "inserted"],
}
