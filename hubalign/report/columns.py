"""The report's tables and what their columns mean. Files use the names, and the page shows the headings."""

from typing import Any, Literal, NamedTuple

from hubalign.model.link import SHAPES

TableLine = dict[str, Any]
"""One line of a table, by the names of its columns. What is missing is unknown."""
PARTS = 10
"""The parts into which a talk is divided, to show where things happen."""


class ReportColumn(NamedTuple):
    """How a column is headed, what kind of value it holds, and what it means if the heading does not say."""

    heading: str
    kind: Literal["text", "count", "share", "number"]
    meaning: str = ""


def _text(heading: str, meaning: str = "") -> ReportColumn:
    return ReportColumn(heading, "text", meaning)


def _count(heading: str, meaning: str = "") -> ReportColumn:
    return ReportColumn(heading, "count", meaning)


def _share(heading: str, meaning: str = "") -> ReportColumn:
    return ReportColumn(heading, "share", meaning)


def _number(heading: str, meaning: str = "") -> ReportColumn:
    return ReportColumn(heading, "number", meaning)


_SCOPE = _text("Scope", "What the line is about. Lines of different scopes count the same work again.")
_FROM_SHARE = _share("From", "Where this tenth of the talk starts.")

_EFFORT = {
    "scope": _SCOPE,
    "talk": _text("Talk"),
    "annotator": _text("Annotator"),
    "assignee": _text("Assignee"),
    "status": _text("Status", "As it is today, whatever the range of dates."),
    "method": _text("Method", "What made the starting alignment."),
    "basis": _text("Counted on", "Whole talk, confirmed stretches, nothing confirmed, or imported as finished work."),
    "counting": _text("Counts", "Whether this is the version of its talk that the project's totals describe."),
    "added": _count("Added", "Missing sentences added, merges included."),
    "moved": _count("Moved", "Sentences moved: drags, splits, alternatives and settled differences included."),
    "performed": _count("Performed", "Added plus moved, by the edits that stand, confirmed or not."),
    "pending": _count(
        "Of which pending", "Performed outside the confirmed stretches. The shares and rates leave these out."
    ),
    "in_other_versions": _count(
        "Of which in other versions", "Performed in versions that do not count, which the project's minimum leaves out."
    ),
    "greedy": _count(
        "Greedy", "Edits by the procedure of Takagi et al. (2003), from the starting alignment to the confirmed rows."
    ),
    "minimum": _count("Minimum", "The fewest moves from the starting alignment to the confirmed rows."),
    "naive": _count("Naive", "Greedy edits had the talk started one-to-one in order."),
    "undone": _count("Undone", "Sentences added or moved by edits that were then undone."),
    "undone_commands": _count("Undone commands", "Commands of any kind that were undone and not redone."),
    "transcript_edits": _count("Transcript edits", "Sentences typed, edited or deleted, and cuts and joins."),
    "typed": _count("Typed"),
    "edited": _count("Edited"),
    "cut": _count("Cut"),
    "joined": _count("Joined"),
    "deleted": _count("Deleted"),
    "replaced": _count("Replaced", "Transcripts replaced by a corrected file."),
    "label_edits": _count("Labels", "Labels put on or taken off, one for each sentence."),
    "note_edits": _count("Notes", "Notes written, changed or removed."),
    "word_link_edits": _count("Word links", "Word links made, rejected or taken back."),
    "automatic": _count("Automatic", "Moves made by realigning. They are no part of performed."),
    "realignments": _count("Realignments"),
    "pins": _count("Pins", "Pins that those realignments were given."),
    "commands": _count("Commands", "Edits, confirmations, annotation, undo and redo."),
    "counted": _count("Rows counted", "Rows that were confirmed within the dates, and still were at their end."),
    "sentences": _count("Sentences", "In the rows counted, both sides together, without typed ones."),
    "greedy_of_naive": _share("Greedy, % of naive"),
    "performed_of_naive": _share(
        "Performed, % of naive", "Like the rates, it takes the work in all versions, but no talk imported as finished."
    ),
    "edits_per_100": _number("Edits per 100 sentences", "Performed, for each 100 sentences in the rows confirmed."),
    "rows_an_hour": _number("Rows an hour", "Rows confirmed in each active hour, once there is a minute to go by."),
    "active_minutes": _number("Active minutes", "Reading, listening, and each gap in the work up to the idle limit."),
    "listening_minutes": _number("Of which listening"),
    "idle_minutes": _number("Minutes left out", "What the long gaps had beyond the idle limit."),
    "long_gaps": _count("Long gaps", "Gaps in the work that are longer than the idle limit, up to eight hours."),
    "lexicon_minutes": _number("Lexicon minutes", "The time that led up to decisions on word pairs."),
    "rows": _count("Rows"),
    "confirmed": _count("Confirmed"),
    "accepted": _count("Accepted", "Rows passed by a rule. Nobody has read them, so they are not confirmed."),
    "progress": _share("Progress, %"),
    "moves_left": _number("Moves left", "Expected in the unconfirmed rows, from the aligner's confidence."),
    "hours_left": _number("Hours left", "Unconfirmed rows at the project's rows an hour."),
    "precision": _share(
        "Precision", "Of the starting alignment's two-sided links that touch a counted row, those exactly right."
    ),
    "recall": _share("Recall", "Of the two-sided rows counted, those that the starting alignment had exactly."),
    "f1": _share("F1", "The harmonic mean of precision and recall."),
    "precision_all": _share("Precision, all", "With each omitted or added sentence as a link too, as in the next two."),
    "recall_all": _share("Recall, all"),
    "f1_all": _share("F1, all"),
}
_SHAPES = {
    "shape": _text("Shape"),
    "links": _count("Rows"),
    "proposed": _count("Proposed"),
    "right": _count("Right"),
    "missed": _count("Missed", "Counted rows of this shape that the starting alignment lacked."),
    "wrong": _count("Wrong", "Links of this shape in the starting alignment that were not right."),
    "precision": _share("Precision"),
    "recall": _share("Recall"),
    "f1": _share("F1"),
}
_AGREEMENT = {
    "talk": _text("Talk"),
    "progress": _share("Progress, %"),
    "other": _text("Other version"),
    "other_progress": _share("Its progress, %"),
    "link_f1": _share("Link F1", "Between the two-sided rows that were compared."),
    "moves": _count("Minimum moves"),
    "differences": _count("Differences"),
    "compared": _count("Rows compared", "The first version's rows in stretches that both have confirmed."),
    "other_compared": _count("Its rows compared"),
    "inherited": _count(
        "Inherited", "Rows that are not compared, since they were confirmed before the versions parted."
    ),
}
_INTERPRETER = {
    "interpreter": _text(
        "Interpreter", "As set for the talk, else as the transcript names them, else the talk's name."
    ),
    "language": _text("Into"),
    "clock": _text("Lag is", "Absolute where the offset between the two sides' clocks is known, and else relative."),
    "centred_on": _text(
        "Centred on", "Whose median start lag a relative lag is measured from: the speech's renditions', or the talk's."
    ),
}
_LAGS = _count("Start lags", "Rows whose start was measured on both sides. The figures rest on these alone.")
_SPREAD = {"mean": "mean", "sd": "SD", "p10": "P10", "q1": "Q1", "median": "median", "q3": "Q3", "p90": "P90"}
_INTERPRETING = {
    "scope": _SCOPE,
    "talk": _text("Talk"),
    **_INTERPRETER,
    "talks": _count("Talks"),
    "links": _count("Rows"),
    "sources": _count("Speaker's sentences", "Without those that are labelled not speech or hold only tags."),
    "targets": _count("Interpreter's sentences"),
    "omissions": _count("Omissions"),
    "additions": _count("Additions"),
    "omitted": _share(
        "Omitted, %", "Of the speaker's sentences, those with no rendering or wholly labelled so. Applause is none."
    ),
    "inserted": _share("Added, %", "Of the interpreter's sentences, those with no source or wholly labelled so."),
    "omitted_speech": _share("Omitted speech, %", "The same as omitted."),
    "inserted_speech": _share("Added speech, %", "The same as inserted."),
    "omitted_all": _share("Omitted, all, %", "With applause and the like as sentences too, as in the next."),
    "inserted_all": _share("Added, all, %"),
    "speech_rate": _number(
        "Speech rate", "Words or characters a minute within the interpreter's sentences, without fillers and repairs."
    ),
    "rate_unit": _text("Unit"),
    "fillers_a_minute": _number("Fillers a minute", "(F …) tags, and the language's own written-out hesitations."),
    "lag_talks": _count(
        "Talks with lags", "Those centred on themselves are left out where the interpreter has any centred on a speech."
    ),
    "lags": _LAGS,
    "estimated_lags": _count("Estimated, left out", "Rows where a start was interpolated inside a unit."),
    "end_lags": _count("End lags"),
    "estimated_end_lags": _count("Estimated, left out"),
    **{f"start_{name}": _number(f"Start {heading}") for name, heading in _SPREAD.items()},
    **{f"end_{name}": _number(f"End {heading}") for name, heading in _SPREAD.items()},
    **{f"shape_{shape}": _share(shape.capitalize()) for shape in SHAPES},
}
_LABELS = {
    "interpreter": _INTERPRETER["interpreter"],
    "label": _text("Label"),
    "sources": _count("On the speaker's side", "How often the label stands there. One that a cut has parted is one."),
    "targets": _count("On the interpreter's side"),
    "omissions": _count("On omissions"),
    "additions": _count("On additions"),
    "omitted": _share("On omissions, %", "For each 100 of the speaker's sentences."),
    "inserted": _share("On additions, %", "For each 100 of the interpreter's sentences."),
}
TABLES = {
    "effort": _EFFORT,
    "shapes": _SHAPES,
    "places": {"from_share": _FROM_SHARE, **{name: _EFFORT[name] for name in ("added", "moved", "automatic")}},
    "days": {"day": _text("Day"), "annotator": _EFFORT["annotator"], "counted": _EFFORT["counted"]},
    "agreement": _AGREEMENT,
    "interpreting": _INTERPRETING,
    "lag": {**_INTERPRETER, "from_share": _FROM_SHARE, "lags": _LAGS, "start_median": _INTERPRETING["start_median"]},
    "labels": _LABELS,
}
"""Each table's columns, in order and by name."""
