"""A talk's rows while they are being edited."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import pairwise
from typing import overload

from hubalign.model.link import Link, RowState


class Rows(Sequence[Link]):
    """Like a list of links, but the rows below an edit renumber their sentences when it makes or removes one."""

    def __init__(self, links: Iterable[Link] = ()) -> None:
        self._sources, self._targets = [0], [0]
        self._states: list[tuple[RowState, float | None]] = []
        self[:] = list(links)

    def __len__(self) -> int:
        return len(self._states)

    def __iter__(self) -> Iterator[Link]:
        rows = zip(pairwise(self._sources), pairwise(self._targets), self._states, strict=True)
        return (Link(range(*source), range(*target), *state) for source, target, state in rows)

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
        state, row, sources, targets = self._states[index], index % len(self._states), self._sources, self._targets
        return Link(range(sources[row], sources[row + 1]), range(targets[row], targets[row + 1]), *state)

    def __setitem__(self, rows: slice, links: Sequence[Link]) -> None:
        first, stop, _ = rows.indices(len(self))
        for side, cuts in enumerate((self._sources, self._targets)):
            stops = [link.below[side] for link in links]
            if shift := (stops[-1] if stops else cuts[first]) - cuts[stop]:
                cuts[stop + 1 :] = [cut + shift for cut in cuts[stop + 1 :]]
            cuts[first + 1 : stop + 1] = stops
        self._states[first:stop] = [(link.state, link.confidence) for link in links]
