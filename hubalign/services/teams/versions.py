"""Versions of one talk: how far they agree, and settling where they differ."""

from bisect import bisect_left
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from hubalign import effort
from hubalign.effort import positions
from hubalign.effort.positions import Comparison, Difference, PositionedBitext
from hubalign.model import (
    AlignedBitext,
    HubalignError,
    Link,
    RowState,
    Sentence,
    Side,
    Unit,
    chain,
    origins,
    sentence_edits,
)
from hubalign.model.edits import Change, Splice
from hubalign.services import talks
from hubalign.services.editor import Editor
from hubalign.services.talks import Status, Version
from hubalign.storage import log
from hubalign.storage.log import EditKind
from hubalign.storage.project import Project


class Agreement(NamedTuple):
    one: Version
    other: Version
    comparison: Comparison


def grouped(listed: Iterable[Version]) -> list[list[Version]]:
    """The talks that have the same transcripts, together."""
    groups = defaultdict(list)
    for talk in listed:
        groups[talk.speech, talk.interpretation].append(talk)
    return list(groups.values())


def other_versions(project: Project, talk: str) -> list[Version]:
    """The talk's other versions."""
    groups = (group for group in grouped(talks.listed(project)) if any(each.id == talk for each in group))
    return [each for each in next(groups, ()) if each.id != talk]


def foremost(project: Project) -> list[Version]:
    """One version of each talk: a checked one, else the most complete, and among those one that was settled."""
    rows = project.read(
        "SELECT id, bitext, head FROM talks WHERE bitext IN (SELECT bitext FROM log WHERE kind = ?)", EditKind.SETTLE
    )
    ids = {id_ for id_, *line in rows if any(entry.kind == EditKind.SETTLE for entry in log.history(project, *line))}
    return [
        max(group, key=lambda talk: (talk.status == Status.CHECKED, talk.progress, talk.id in ids))
        for group in grouped(talks.listed(project))
    ]


def agreements(project: Project, until: str | None = None) -> Iterator[Agreement]:
    """For each two versions of a talk."""
    for group in grouped(talks.listed(project)):
        read = [(talk, Editor(project, talk.id, until=until).bitext) for talk in group] if group[1:] else []
        for (one, ours), (other, theirs) in combinations(read, 2):
            with suppress(HubalignError):  # the same wording, but not the same empty units
                yield Agreement(one, other, positions.compare(ours, theirs))


def alignments(project: Project, talk: str) -> dict[str, AlignedBitext]:
    """All that the talk can be set against, by name: the alignment that it started from, then its other versions."""
    start = {"Automatic alignment": talks.starting_bitext(project, talk)}
    return start | {each.name: Editor(project, each.id).bitext for each in other_versions(project, talk)}


def differences(ours: AlignedBitext, theirs: AlignedBitext) -> list[Difference]:
    """In order, by position in the original units. Two different transcripts are refused."""
    return positions.compare(ours, theirs).differences


def unsettled(editor: Editor, theirs: AlignedBitext) -> list[Difference]:
    """The differences, less those where somebody has chosen to keep this version's rows."""
    settled = [entry is not None and entry.kind == EditKind.SETTLE for entry in editor.confirmations()]
    return [each for each in differences(editor.bitext, theirs) if not all(settled[row] for row in each.ours)]


def settle(editor: Editor, theirs: AlignedBitext, difference: Difference, take_theirs: bool) -> Change:
    """Confirm one version's rows. Our wording, labels and notes stay. A sentence is cut where their rows part it."""
    first = difference.ours.start
    before = tuple(editor.links[first : difference.ours.stop])
    if not take_theirs:
        return editor.edit(EditKind.SETTLE, Change(first, before, _confirmed(before)))
    placed, rows, splices = PositionedBitext(theirs), difference.theirs, []
    old, new = [[0, 0] for _ in before], {row: [0, 0] for row in rows}
    for side in Side:
        units, row = editor.bitext.on(side).units, rows.start
        measure, pieces = origins.Positions(units), list[Sentence]()
        cuts = sorted({placed.row_at(side, p): p for p in reversed(placed.starts[side])}.values())
        for shape, link in zip(old, before, strict=True):
            for sentence in editor.bitext.sentences(link, side):
                for piece in _cut_at(sentence, cuts, units, measure):
                    if piece.origin:
                        row = min(max(placed.row_at(side, measure.span(piece.origin).start), row), rows[-1])
                    pieces.append(piece)
                    shape[side] += 1
                    new[row][side] += 1
        whole = tuple(editor.bitext.on(side).sentences[before[0].above[side] : before[-1].below[side]])
        if len(pieces) > len(whole):
            splices.append(Splice(side, before[0].above[side], whole, tuple(pieces)))
    after = _confirmed(chain(new.values(), *before[0].above))
    return editor.edit(
        EditKind.SETTLE,
        Change(first, before, after, tuple(splices)),
        moved=effort.minimum(chain(old), after),
        sentences=sum(len(each.after) - len(each.before) for each in splices),
    )


def _confirmed(links: Iterable[Link]) -> tuple[Link, ...]:
    return tuple(link._replace(state=RowState.CONFIRMED) for link in links)


def _cut_at(
    sentence: Sentence, cuts: Sequence[int], units: Sequence[Unit], measure: origins.Positions
) -> Iterator[Sentence]:
    """The sentence in pieces, cut at those of the positions that lie inside it."""
    span = measure.span(sentence.origin) if sentence.origin else range(0)

    def position(offset: int) -> int:
        tail = origins.divided(units, sentence, offset)[1]
        return measure.span(tail).start if tail else span.stop

    for cut in cuts[bisect_left(cuts, span.start + 1) : bisect_left(cuts, span.stop)]:
        offset = bisect_left(range(len(sentence.text)), cut, key=position)
        if sentence.text[:offset].strip() and sentence.text[offset:].strip():
            head, sentence = sentence_edits.halves(units, sentence, offset)
            yield head
    yield sentence
