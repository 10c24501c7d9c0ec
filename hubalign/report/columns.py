"""The report's tables and what their columns mean. Files use the names, and the page shows the headings."""

from typing import Any, Literal, NamedTuple

from hubalign.model.link import SHAPES

Line = dict[str, Any]
PARTS = 10  # into which a talk is divided, to show where things happen


class Column(NamedTuple):
    heading: str
    kind: Literal["text", "count", "share", "number"]
    meaning: str = ""


_NAMING = {
    "scope": Column("Scope", "text", "What the line is about. Lines of different scopes count the same work again."),
    "talk": Column("Talk", "text"),
    "annotator": Column("Annotator", "text"),
    "assignee": Column("Assignee", "text"),
    "status": Column("Status", "text", "As it is today, whatever the range of dates."),
    "method": Column("Method", "text", "What made the starting alignment."),
    "basis": Column(
        "Counted on", "text", "Whole talk, confirmed stretches, nothing confirmed, or imported as finished work."
    ),
}
COUNTS = {
    "added": Column("Added", "count", "Missing sentences added, merges included."),
    "moved": Column("Moved", "count", "Sentences moved: drags, splits, alternatives and settled differences included."),
    "performed": Column("Performed", "count", "Added plus moved, by the edits that stand, confirmed or not."),
    "pending": Column(
        "Of which pending", "count", "Performed outside the confirmed stretches. The shares and rates leave these out."
    ),
    "greedy": Column(
        "Greedy",
        "count",
        "Edits by the procedure of Takagi et al. (2003), from the starting alignment to the confirmed rows.",
    ),
    "minimum": Column("Minimum", "count", "The fewest moves from the starting alignment to the confirmed rows."),
    "naive": Column("Naive", "count", "Greedy edits had the talk started one-to-one in order."),
    "undone": Column("Undone", "count", "Sentences added or moved by edits that were then undone."),
    "undone_commands": Column("Undone commands", "count", "Commands of any kind that were undone and not redone."),
    "transcript_edits": Column("Transcript edits", "count", "Sentences typed, edited or deleted, and cuts and joins."),
    **{name: Column(name.capitalize(), "count") for name in ("typed", "edited", "cut", "joined", "deleted")},
    "automatic": Column("Automatic", "count", "Moves made by realigning. They are no part of performed."),
    "realignments": Column("Realignments", "count"),
    "pins": Column("Pins", "count", "Pins that those realignments were given."),
    "commands": Column("Commands", "count", "Entries in the log: edits, confirmations, labels, undo and redo."),
    "counted": Column(
        "Rows counted", "count", "Rows that were confirmed within the dates, and still were at their end."
    ),
    "sentences": Column("Sentences", "count", "In the rows counted, both sides together, without typed ones."),
}
_PACE = {
    "greedy_of_naive": Column("Greedy, % of naive", "share"),
    "performed_of_naive": Column(
        "Performed, % of naive", "share", "Talks imported as finished work are left out, as in the next two."
    ),
    "edits_per_100": Column(
        "Edits per 100 sentences", "number", "Performed, for each 100 sentences in the rows counted."
    ),
    "rows_an_hour": Column(
        "Rows an hour", "number", "Rows counted for each active hour, once there is a minute to go by."
    ),
    "active_minutes": Column(
        "Active minutes", "number", "Commands and listening, without idle gaps and lexicon review."
    ),
    "listening_minutes": Column("Of which listening", "number"),
    "lexicon_minutes": Column("Lexicon minutes", "number", "The time that led up to decisions on word pairs."),
    "rows": Column("Rows", "count"),
    "confirmed": Column("Confirmed", "count"),
    "progress": Column("Progress, %", "share"),
    "moves_left": Column("Moves left", "number", "Expected in the unconfirmed rows, from the aligner's confidence."),
    "hours_left": Column("Hours left", "number", "Unconfirmed rows at the project's rows an hour."),
}
ACCURACY = {
    "precision": Column(
        "Precision",
        "share",
        "Of the starting alignment's two-sided links that touch a counted row, those exactly right.",
    ),
    "recall": Column(
        "Recall", "share", "Of the two-sided rows counted, those that the starting alignment had exactly."
    ),
    "f1": Column("F1", "share", "The harmonic mean of precision and recall."),
    "precision_all": Column(
        "Precision, all", "share", "With each omitted or added sentence as a link too, as in the next two."
    ),
    "recall_all": Column("Recall, all", "share"),
    "f1_all": Column("F1, all", "share"),
}
_SPREAD = {"mean": "mean", "sd": "SD", "p10": "P10", "q1": "Q1", "median": "median", "q3": "Q3", "p90": "P90"}
_INTERPRETING = {
    "interpreter": Column(
        "Interpreter", "text", "As set for the talk, else as the transcript names them, else the talk's name."
    ),
    "language": Column("Into", "text"),
    "clock": Column(
        "Lag is", "text", "Absolute where the clocks' offset is known, else relative to each talk's median start lag."
    ),
    "talks": Column("Talks", "count"),
    "links": Column("Rows", "count"),
    "sources": Column("Speaker's sentences", "count"),
    "targets": Column("Interpreter's sentences", "count"),
    "omissions": Column("Omissions", "count"),
    "additions": Column("Additions", "count"),
    "omitted": Column(
        "Omitted, %", "share", "Of all the speaker's sentences, those with no rendering, or labelled so."
    ),
    "inserted": Column(
        "Added, %", "share", "Of all the interpreter's sentences, those with no source, or labelled so."
    ),
    "omitted_speech": Column(
        "Omitted speech, %", "share", "Without sentences labelled not speech or holding only tags, as in the next."
    ),
    "inserted_speech": Column("Added speech, %", "share"),
    "speech_rate": Column(
        "Speech rate",
        "number",
        "The interpreter's words or Japanese characters a minute within sentences, without fillers and repairs.",
    ),
    "rate_unit": Column("Unit", "text"),
    "fillers_a_minute": Column(
        "Fillers a minute", "number", "(F …) tags, and untagged hesitations such as um and えー."
    ),
    "lags": Column("Timed rows", "count"),
    **{
        f"{edge}_{name}": Column(f"{edge.capitalize()} {word}", "number")
        for edge in ("start", "end")
        for name, word in _SPREAD.items()
    },
    **{f"shape_{shape}": Column(shape.capitalize(), "share") for shape in SHAPES},
}
_OTHERS = {
    "shape": Column("Shape", "text"),
    "proposed": Column("Proposed", "count"),
    "right": Column("Right", "count"),
    "missed": Column("Missed", "count", "Counted rows of this shape that the starting alignment lacked."),
    "wrong": Column("Wrong", "count", "Links of this shape in the starting alignment that were not right."),
    "from_share": Column("From", "share", "Where this tenth of the talk starts."),
    "day": Column("Day", "text"),
    "label": Column("Label", "text"),
    "other": Column("Other version", "text"),
    "other_progress": Column("Its progress, %", "share"),
    "link_f1": Column("Link F1", "share", "Between the two versions' two-sided rows, confirmed or not."),
    "moves": Column("Minimum moves", "count"),
    "differences": Column("Differences", "count"),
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
