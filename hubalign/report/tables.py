"""The report's numbers."""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass

import pandas as pd

from hubalign import __version__, effort
from hubalign.model import Link, Progress, Side, quiet
from hubalign.project import Editor, Project, talks
from hubalign.project.log import Entry
from hubalign.project.store import now
from hubalign.text import dictionary

COLUMNS = {
    "rows": "Rows in the talk now.",
    "confirmed": "Rows that are confirmed.",
    "added": "Missing sentences added, merges included.",
    "moved": "Sentences moved, drags and splits included.",
    "performed": "Added plus moved. Undone edits are left out.",
    "undone": "Sentences added or moved by edits that were then undone.",
    "automatic": "Moves made by realigning, which are not part of performed.",
    "greedy": "Edits that the procedure of Takagi, Matsubara and Inagaki (2003) needs, from the starting "
    "alignment to the rows now.",
    "minimum": "The fewest moves from the starting alignment to the rows now.",
    "precision": "Of the starting alignment's two-sided links within confirmed rows, the share that are exactly right.",
    "recall": "Of the confirmed two-sided rows, the share that the starting alignment had exactly.",
    "f1": "The harmonic mean of precision and recall.",
    "precision_all": "Precision with each omitted or added sentence as a link too.",
    "recall_all": "Recall, likewise.",
    "f1_all": "F1, likewise.",
}
SHARES = [name for name in COLUMNS if name.startswith(("precision", "recall", "f1"))]
WORK = ["added", "moved", "performed", "undone", "automatic"]


@dataclass(frozen=True)
class Report:
    project: str
    signature: str
    effort: pd.DataFrame
    """A line for each talk, each annotator and the whole project, told apart by `scope`."""
    log: pd.DataFrame


def build(project: Project, progress: Progress = quiet) -> Report:
    listed = talks.listed(project)
    lines: list[dict[str, object]] = []
    entries: list[Entry] = []
    by_annotator: dict[str, list[dict[str, int]]] = defaultdict(list)
    total: dict[str, int] = defaultdict(int)
    pooled = effort.Matches(), effort.Matches()
    for number, talk in enumerate(listed):
        progress("Counting", number / len(listed))
        editor = Editor(project, talk.id)
        start = editor.start.links or ()
        needed, checked = effort.effort(start, editor.links), _checked(start, editor.links)
        names = dict.fromkeys(entry.annotator for entry in editor.entries)
        counts = {"rows": len(editor.links), "confirmed": editor.confirmed, **_work(editor)}
        counts |= {"greedy": needed.greedy, "minimum": needed.minimum}
        named = {"scope": "talk", "talk": talk.name, "annotator": ", ".join(names)}
        lines.append({**named, "method": talk.method, **counts, **_shares(checked)})
        for name, count in counts.items():
            total[name] += count
        pooled = pooled[0] + checked[0], pooled[1] + checked[1]
        for name in names:
            by_annotator[name].append(_work(editor, name))
        entries += [entry._replace(bitext=talk.name) for entry in editor.entries]
    lines += [{"scope": "annotator", "annotator": name, **_summed(each)} for name, each in sorted(by_annotator.items())]
    lines.append({"scope": "project", **total, **_shares(pooled)})
    table = pd.DataFrame(lines, columns=["scope", "talk", "annotator", "method", *COLUMNS])
    table = table.astype({name: "Float64" if name in SHARES else "Int64" for name in COLUMNS})
    log = pd.DataFrame(entries, columns=Entry._fields).drop(columns=["parent", "change"])
    methods = ", ".join(sorted({f"{talk.method} ({talk.version})" for talk in listed})) or "none"
    signature = f"hubalign {__version__} | alignment: {methods} | dictionary: {dictionary.NAME} | {now()[:16]} UTC"
    return Report(project.path.stem, signature, table, log)


def _summed(works: Sequence[dict[str, int]]) -> dict[str, int]:
    return {name: sum(work[name] for work in works) for name in WORK}


def _work(editor: Editor, annotator: str | None = None) -> dict[str, int]:
    own, made = ([e for e in each if annotator in (None, e.annotator)] for each in (editor.standing, editor.entries))
    work = {name: sum(getattr(entry, name) for entry in own) for name in ("added", "moved", "automatic")}
    performed = work["added"] + work["moved"]
    return work | {"performed": performed, "undone": sum(e.added + e.moved for e in made) - performed}


def _checked(start: Sequence[Link], links: Sequence[Link]) -> tuple[effort.Matches, effort.Matches]:
    """Only confirmed rows are a reference: a row that nobody has looked at would always count as right."""
    confirmed = [link for link in links if link.confirmed]
    settled = [{sentence for link in confirmed for sentence in link.on(side)} for side in Side]
    rows = effort.one_sided_apart(start)
    judged = [link for link in rows if all(settled[side].issuperset(link.on(side)) for side in Side)]
    return effort.matches(judged, confirmed), effort.matches(judged, confirmed, one_sided=True)


def _shares(checked: tuple[effort.Matches, effort.Matches]) -> dict[str, float]:
    return {
        name + ending: round(getattr(matches, name), 4)
        for matches, ending in zip(checked, ("", "_all"), strict=True)
        for name in ("precision", "recall", "f1")
        if matches.wanted
    }
