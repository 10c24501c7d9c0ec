"""What the counts need to know of two alignments: how many sentences each row shares with each link."""

from collections import Counter
from collections.abc import Sequence

from hubalign.model import Link, Side


def overlaps(rows: Sequence[Link], reference: Sequence[Link]) -> Counter[tuple[int, int]]:
    """Count the shared sentences for each (row, reference link) that has any."""
    shared: Counter[tuple[int, int]] = Counter()
    for side in Side:
        ours, theirs = (
            [index for index, link in enumerate(links) for _ in link.on(side)] for links in (rows, reference)
        )
        if len(ours) != len(theirs):
            raise ValueError(f"the alignments hold {len(ours)} and {len(theirs)} {side.name.lower()} sentences")
        shared.update(zip(ours, theirs, strict=True))
    return shared
