"""Versions of one talk: how far they agree, and settling where they differ."""

from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from hubalign import effort
from hubalign.effort import positions
from hubalign.effort.positions import Comparison, Difference, PositionedBitext
from hubalign.model import (
    AlignedBitext,
    Change,
    HubalignError,
    Link,
    RowState,
    Sentence,
    Side,
    Splice,
    chain,
    origins,
    sentence_edits,
)
from hubalign.services import talks
from hubalign.services.editor import Editor
from hubalign.services.talks import Version
from hubalign.storage import versions
from hubalign.storage.log import EditKind
from hubalign.storage.project import Project


class Agreement(NamedTuple):
    """How far two versions of a talk agree."""

    one: Version
    other: Version
    comparison: Comparison


def other_versions(project: Project, version: str) -> list[Version]:
    """The other versions of the same talk."""
    stored = versions.of_talk(project, versions.by_id(project, version).record.talk)
    return [
        talks.by_id(project, each.record.id) for each in stored if each.record.id != version and not each.record.removed
    ]


def agreements(project: Project, until: str | None = None) -> Iterator[Agreement]:
    """The agreement of each two versions of a talk."""
    for group in talks.by_talk(talks.listed(project)):
        read = [(talk, Editor(project, talk.id, until=until).bitext) for talk in group] if group[1:] else []
        for (one, ours), (other, theirs) in combinations(read, 2):
            with suppress(HubalignError):  # the same wording, but not the same empty units
                yield Agreement(one, other, positions.compare(ours, theirs))


def alignments(project: Project, version: str) -> dict[str, AlignedBitext]:
    """All that the talk can be set against, by name: the alignment that it started from, then its other versions."""
    start = {"Automatic alignment": Editor(project, version).start}
    return start | {each.name: Editor(project, each.id).bitext for each in other_versions(project, version)}


def unsettled(editor: Editor, differences: Iterable[Difference]) -> list[Difference]:
    """The differences, less those where somebody has chosen to keep this version's rows."""
    settled = [entry is not None and entry.kind == EditKind.SETTLE for entry in editor.confirmations()]
    return [each for each in differences if not all(settled[row] for row in each.ours)]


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
        taken = {sentence.id for sentence in editor.bitext.on(side).sentences}
        cuts = sorted({placed.row_at(side, p): p for p in reversed(placed.starts[side])}.values())
        for shape, link in zip(old, before, strict=True):
            for sentence in editor.bitext.sentences(link, side):
                for piece in sentence_edits.cut_at(sentence, cuts, units, measure, taken):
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
