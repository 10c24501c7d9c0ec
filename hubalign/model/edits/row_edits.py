"""Row edits. Each reads only the rows that it touches, and returns a change for the caller to apply."""

from bisect import bisect_right
from collections.abc import Callable, Sequence
from enum import IntEnum
from itertools import accumulate

from hubalign.model.change import Change
from hubalign.model.errors import HubalignError
from hubalign.model.link import Link, RowState, Side, chain
from hubalign.model.transcript import Bitext


class NothingToDo(HubalignError):
    """The edit has no effect here, and the message says why."""


class Direction(IntEnum):
    """Towards the start of the talk, or towards its end."""

    UP = -1
    DOWN = 1


def row_of(links: Sequence[Link], side: Side, sentence: int) -> int:
    """The row that holds a sentence."""
    return bisect_right(links, sentence, key=lambda link: link.on(side).stop)


def carried(link: Link, side: Side, sentence: int, direction: Direction) -> int:
    """How many sentences leave the row when this one does: it takes along those between it and the edge."""
    held = link.on(side)
    return held.stop - sentence if direction > 0 else sentence - held.start + 1


def add_missing(links: Sequence[Link], row: int, side: Side, direction: Direction) -> Change:
    """Pull in the nearest sentence above or below, past any rows that are empty on that side."""
    held = links[row].on(side)
    sentence = held.stop if direction > 0 else held.start - 1
    if not 0 <= sentence < links[-1].on(side).stop:
        raise NothingToDo(
            "There is no sentence below to add." if direction > 0 else "There is no sentence above to add."
        )
    return drag(links, side, sentence, row)


def move(links: Sequence[Link], side: Side, sentence: int, direction: Direction, new_row: bool = False) -> Change:
    """Push a sentence out into the neighbouring row, or into a new one."""
    row = row_of(links, side, sentence)
    if new_row or not 0 <= row + direction < len(links):
        return drag(links, side, sentence, row + (direction > 0), new_row=True)
    return drag(links, side, sentence, row + direction)


def drag(links: Sequence[Link], side: Side, sentence: int, row: int, new_row: bool = False) -> Change:
    """Put a sentence in a row, or in a new row above it. Those in between go too, so that links never cross."""
    origin = row_of(links, side, sentence)
    if row == origin and not new_row:
        raise NothingToDo("The sentence is in that row already.")
    direction = Direction.DOWN if row > origin else Direction.UP
    first, stop = min(origin, row), max(origin + 1, row + (not new_row))
    shapes = [list(link.shape) for link in links[first:stop]]
    if new_row:
        shapes.insert(row - first, [0, 0])
    giver, *passed, taker = shapes[::direction]
    count = carried(links[origin], side, sentence, direction)
    giver[side] -= count
    taker[side] += count + sum(shape[side] for shape in passed)
    for shape in passed:
        shape[side] = 0
    return _reshape(links, first, stop, shapes)


def merge(links: Sequence[Link], rows: range) -> Change:
    """Make one row of several."""
    if rows.start < 0 or rows.stop > len(links):
        raise NothingToDo("There is no row there to merge with.")
    (top, left), (bottom, right) = links[rows[0]].above, links[rows[-1]].below
    return _reshape(links, rows.start, rows.stop, [(bottom - top, right - left)])


def split(links: Sequence[Link], row: int, sources: int, targets: int) -> Change:
    """Cut a row in two, so that the upper one has so many source and target sentences."""
    whole = links[row].shape
    return _reshape(links, row, row + 1, [(sources, targets), (whole[0] - sources, whole[1] - targets)])


def split_point(bitext: Bitext, link: Link, side: Side, line: int) -> tuple[int, int]:
    """The source and target sentences that stay in the upper row, for a split at one of the row's sentences.

    The cut is above that sentence, or below it if it is the first. The other side is cut in proportion.
    """
    if len(link.on(side)) < 2 <= len(link.on(side.other)):
        # This side cannot be cut. Its one sentence stays with all but the last of the other side.
        own, other = len(link.on(side)), len(link.on(side.other)) - 1
    elif len(link.on(side.other)) < 2 and len(link.on(side)) < 2:
        return len(link.source), 0
    else:
        own = max(line, 1)
        lengths = [
            list(accumulate(len(s.text) + 1 for s in bitext.sentences(link, each))) for each in (side, side.other)
        ]
        share = lengths[0][own - 1] / lengths[0][-1]
        choices = range(1, len(lengths[1])) or range(len(lengths[1]) + 1)
        other = min(
            choices, key=lambda count: abs((lengths[1][count - 1] / lengths[1][-1] if count else 0) - share - 1e-9)
        )
    return (other, own) if side else (own, other)


def swap(links: Sequence[Link], row: int) -> Change:
    """Exchange an omission and an addition that stand together. They have no order, so this is free."""
    for first in (row, row - 1):
        pair = tuple(links[first : first + 2]) if first >= 0 else ()
        if len(pair) == 2 and not any(link.two_sided for link in pair) and bool(pair[0].source) != bool(pair[1].source):
            return _reshape(links, first, first + 2, [pair[1].shape, pair[0].shape])
    raise NothingToDo("Only an omission and an addition that stand together can be swapped.")


def replace(links: Sequence[Link], rows: range, new: Sequence[Link]) -> Change:
    """Go over to another alignment of these rows' sentences. The change spans only the rows that differ."""
    old = links[rows.start : rows.stop]
    same = 0
    while same < min(len(old), len(new)) and _same(old[same], new[same]):
        same += 1
    tail = 0
    while same + tail < min(len(old), len(new)) and _same(old[-1 - tail], new[-1 - tail]):
        tail += 1
    if same == len(old):
        raise NothingToDo("No row changed.")
    return Change(rows.start + same, tuple(old[same : len(old) - tail]), tuple(new[same : len(new) - tail]))


def confirm(links: Sequence[Link], rows: range, confirmed: bool, only: Callable[[int], bool] | None = None) -> Change:
    """Confirm or unconfirm rows, or those among them that `only` lets through."""
    old = links[rows.start : rows.stop]
    state = RowState.CONFIRMED if confirmed else RowState.UNCHECKED
    new = [x._replace(state=state) if not only or only(k) else x for k, x in enumerate(old, rows.start)]
    if new == list(old):
        raise NothingToDo("That is confirmed already." if confirmed else "That is not confirmed.")
    return replace(links, rows, new)


def accept(links: Sequence[Link], rows: range) -> Change:
    """Pass the unchecked rows among these without anybody having read them."""
    old = links[rows.start : rows.stop]
    return replace(links, rows, [link if link.confirmed else link._replace(state=RowState.ACCEPTED) for link in old])


def _same(one: Link, other: Link) -> bool:
    return one.sides == other.sides and one.state is other.state


def _reshape(links: Sequence[Link], first: int, stop: int, shapes: Sequence[Sequence[int]]) -> Change:
    """Regroup some rows. Only a row that keeps its sentences keeps its confirmation and confidence."""
    before = tuple(links[first:stop])
    # Empty ranges are equal wherever they start, so a one-sided row is found although its neighbours moved.
    old = {link.sides: link for link in before}
    after = tuple(
        link.judged_like(old.get(link.sides, link))
        for link in chain(shapes, before[0].source.start, before[0].target.start)
    )
    if after == before:
        raise NothingToDo("That would leave the row as it is.")
    return Change(first, before, after)
