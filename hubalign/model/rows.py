"""A talk's rows while they are being edited."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import accumulate, pairwise
from operator import itemgetter
from typing import overload

from hubalign.model.link import Link, RowState

_Row = tuple[int, int, RowState, float | None]
"""How many source and target sentences a row holds, its state and its confidence."""


class Rows(Sequence[Link]):
    """Like a list of links, but the rows below an edit renumber their sentences when it makes or removes one.

    They are renumbered when they are next read, so replaying a long log does it once.
    """

    def __init__(self, links: Iterable[Link] = ()) -> None:
        self._rows = _unnumbered(links)
        self._cuts: tuple[list[int], list[int]] | None = None

    def holds(self, first: int, links: Sequence[Link]) -> bool:
        """Whether the rows from `first` on have the shapes, states and confidences of these."""
        return 0 <= first <= len(self._rows) and self._rows[first : first + len(links)] == _unnumbered(links)

    def __len__(self) -> int:
        return len(self._rows)

    def __iter__(self) -> Iterator[Link]:
        sources, targets = self._cuts or self._number()
        for source, target, row in zip(pairwise(sources), pairwise(targets), list(self._rows), strict=True):
            yield Link(range(*source), range(*target), row[2], row[3])

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Sequence) and list(self) == list(other)

    def __repr__(self) -> str:
        return f"Rows({list(self)})"

    @overload
    def __getitem__(self, index: int) -> Link: ...
    @overload
    def __getitem__(self, index: slice) -> list[Link]: ...
    def __getitem__(self, index: int | slice) -> Link | list[Link]:
        if isinstance(index, slice):
            return [self[row] for row in range(len(self))[index]]
        _, _, state, confidence = self._rows[index]
        sources, targets = self._cuts or self._number()
        row = index % len(self._rows)
        return Link(range(sources[row], sources[row + 1]), range(targets[row], targets[row + 1]), state, confidence)

    def __setitem__(self, rows: slice, links: Sequence[Link]) -> None:
        first, stop, _ = rows.indices(len(self))
        self._rows[first:stop] = _unnumbered(links)
        if self._cuts and links and links[-1].below == (self._cuts[0][stop], self._cuts[1][stop]):
            for side, cuts in enumerate(self._cuts):
                cuts[first + 1 : stop + 1] = [link.below[side] for link in links]
        elif links or first < stop:
            self._cuts = None

    def _number(self) -> tuple[list[int], list[int]]:
        sources, targets = (list(accumulate(map(itemgetter(side), self._rows), initial=0)) for side in (0, 1))
        self._cuts = sources, targets
        return self._cuts


def _unnumbered(links: Iterable[Link]) -> list[_Row]:
    return [(len(source), len(target), state, confidence) for source, target, state, confidence in links]
