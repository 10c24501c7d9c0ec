"""The fewest moves between two alignments: the sentences, less the heaviest matching of rows to links."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from hubalign.effort.overlap import overlaps
from hubalign.model import Link


def minimum(rows: Sequence[Link], reference: Sequence[Link]) -> int:
    shared = overlaps(rows, reference)
    kept, cycles = _pruned(shared)
    if cycles:
        from hubalign.effort.matching import heaviest  # SciPy is slow to load, and a single edit seldom gets here

        kept += heaviest(cycles)
    return shared.total() - kept


def _pruned(shared: Counter[tuple[int, int]]) -> tuple[int, list[tuple[int, int, int]]]:
    """Match away the graph's trees. Gives the weight that they add, and the edges that remain.

    A leaf's weight is won either way: by its own edge, or by another at that vertex, which then wins that much less.
    """
    edges: dict[int, dict[int, int]] = defaultdict(dict)
    for (row, link), weight in shared.items():
        edges[row][~link] = edges[~link][row] = weight
    won = dict.fromkeys(edges, 0)
    leaves = [vertex for vertex, own in edges.items() if len(own) == 1]
    for leaf in leaves:
        if edges[leaf]:
            stem, weight = edges[leaf].popitem()
            del edges[stem][leaf]
            won[stem] = max(won[stem], weight - won[leaf])
            if len(edges[stem]) == 1:
                leaves.append(stem)
    rest = ((row, ~link, weight - won[row] - won[link]) for row in edges for link, weight in edges[row].items())
    return sum(won.values()), [edge for edge in rest if edge[0] >= 0 and edge[2] > 0]
