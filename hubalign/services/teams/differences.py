"""Versions of one talk: how far they agree, and settling where they differ."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import combinations
from typing import NamedTuple

from hubalign import effort
from hubalign.effort import positions
from hubalign.effort.positions import Comparison, Difference, PositionedBitext
from hubalign.model import AlignedBitext, Change, HubalignError, Link, RowState, Sentence, Side, Splice, chain, origins
from hubalign.model.edits import sentence_edits
from hubalign.services import talks
from hubalign.services.editor import Editor
from hubalign.services.open_version import OpenVersion
from hubalign.services.talks import Version
from hubalign.storage import versions
from hubalign.storage.log import EditKind
from hubalign.storage.project import Project


class Agreement(NamedTuple):
    """How far two versions of a talk agree, in the stretches that both have confirmed."""

    one: Version
    other: Version
    comparison: Comparison
    rows: int
    other_rows: int
    """How many rows of each were compared."""
    inherited: int
    """The rows of `one` that were left out because they were confirmed before the two versions parted."""


def other_versions(project: Project, version: str) -> list[Version]:
    """The other versions of the same talk."""
    stored = versions.of_talk(project, versions.by_id(project, version).record.talk)
    return [
        talks.by_id(project, each.record.id) for each in stored if each.record.id != version and not each.record.removed
    ]


def agreements(project: Project, until: str | None = None) -> Iterator[Agreement]:
    """The agreement of each two versions of each talk, as they stand or as they stood at a time in UTC."""
    for group in talks.by_talk(talks.listed(project)):
        if len(group) > 1:
            yield from agreements_among({version: OpenVersion(project, version.id, until) for version in group})


def agreements_among(opened: Mapping[Version, OpenVersion]) -> Iterator[Agreement]:
    """The agreement of each two of these versions of one talk. A settled one is made of others, so it has none."""
    annotated = {version: each for version, each in opened.items() if not each.summary.settled}
    if len(annotated) > 1:
        for ours, theirs in combinations([_Annotation(version, each) for version, each in annotated.items()], 2):
            with suppress(HubalignError):  # the same wording, but not the same empty units
                yield _agreement(ours, theirs)


class _Annotation:
    """A version, with the entry that confirmed each row. The import stands for it where a row came confirmed."""

    def __init__(self, version: Version, opened: OpenVersion) -> None:
        self.version, self.placed = version, PositionedBitext(opened.bitext)
        self.log = {version.bitext, *(entry.id for entry in opened.entries)}
        self.confirmed_by = {
            row: entry.id if entry else version.bitext
            for row, (link, entry) in enumerate(zip(opened.links, opened.confirmations(), strict=True))
            if link.confirmed
        }

    def confirms(self, rows: Iterable[int]) -> bool:
        return all(row in self.confirmed_by for row in rows)

    def inherits(self, rows: Iterable[int], other: "_Annotation") -> bool:
        """Whether any of the rows was confirmed in the part of the log that the other version has too."""
        return any(self.confirmed_by[row] in other.log for row in rows)


def _agreement(ours: _Annotation, theirs: _Annotation) -> Agreement:
    confirmed = [
        stretch
        for stretch in positions.common_stretches(ours.placed, theirs.placed)
        if ours.confirms(stretch.our_rows) and theirs.confirms(stretch.their_rows)
    ]
    inherited = [(ours.inherits(each.our_rows, theirs), theirs.inherits(each.their_rows, ours)) for each in confirmed]
    # Inherited rows are compared only once one of the two has gone through all of them again. Until then, those that
    # have been confirmed anew are just those that somebody disagreed with.
    read_again = not any(map(all, inherited))
    compared = [each for each, by in zip(confirmed, inherited, strict=True) if read_again or not any(by)]
    rows = sum(len(each.our_rows) for each in compared)
    return Agreement(
        ours.version,
        theirs.version,
        Comparison.of(compared),
        rows=rows,
        other_rows=sum(len(each.their_rows) for each in compared),
        inherited=sum(len(each.our_rows) for each in confirmed) - rows,
    )


def alignments(project: Project, version: str) -> dict[str, AlignedBitext]:
    """All that the talk can be set against, by name: the alignment that it started from, then its other versions."""
    start = {"Automatic alignment": OpenVersion(project, version).start}
    return start | {each.name: OpenVersion(project, each.id).bitext for each in other_versions(project, version)}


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
    placed, splices = PositionedBitext(theirs), []
    old_shapes, new_shapes = [[0, 0] for _ in before], {row: [0, 0] for row in difference.theirs}
    for side in Side:
        pieces = list(_pieces(editor.bitext, before, side, placed, difference.theirs))
        for piece in pieces:
            old_shapes[piece.our_row][side] += 1
            new_shapes[piece.their_row][side] += 1
        top, bottom = before[0].above[side], before[-1].below[side]
        if len(pieces) > bottom - top:
            whole = tuple(editor.bitext.on(side).sentences[top:bottom])
            splices.append(Splice(side, top, whole, tuple(piece.sentence for piece in pieces)))
    after = _confirmed(chain(new_shapes.values(), *before[0].above))
    return editor.edit(
        EditKind.SETTLE,
        Change(first, before, after, tuple(splices)),
        moved=effort.minimum(chain(old_shapes), after),
        sentences=sum(len(each.after) - len(each.before) for each in splices),
    )


class _SettledPiece(NamedTuple):
    sentence: Sentence
    our_row: int
    """Counted from the first row of the difference."""
    their_row: int


def _pieces(
    ours: AlignedBitext, links: Sequence[Link], side: Side, theirs: PositionedBitext, their_rows: range
) -> Iterator[_SettledPiece]:
    """The sentences of our links, cut where their rows start. A typed one goes with the piece before it."""
    units, their_row = ours.on(side).units, their_rows.start
    measure = origins.Positions(units)
    taken = {sentence.id for sentence in ours.on(side).sentences}
    row_starts = {theirs.row_at(side, start): start for start in reversed(theirs.starts[side])}
    cuts = sorted(row_starts.values())
    for our_row, link in enumerate(links):
        for sentence in ours.sentences(link, side):
            for piece in sentence_edits.cut_at(sentence, cuts, units, measure, taken):
                if piece.origin:
                    found = theirs.row_at(side, measure.span(piece.origin).start)
                    their_row = min(max(found, their_row), their_rows[-1])
                yield _SettledPiece(piece, our_row, their_row)


def _confirmed(links: Iterable[Link]) -> tuple[Link, ...]:
    return tuple(link._replace(state=RowState.CONFIRMED) for link in links)
