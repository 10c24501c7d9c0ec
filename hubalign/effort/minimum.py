"""The fewest moves between two alignments: the sentences, less the heaviest matching of rows to links."""

from collections import Counter
from collections.abc import Sequence

from hubalign.effort.matching import Edge, heaviest
from hubalign.effort.overlap import overlaps
from hubalign.model import Link


def minimum(rows: Sequence[Link], reference: Sequence[Link]) -> int:
    """The fewest moves that turn the rows into the reference, where a move puts one sentence in any row."""
    shared = overlaps(rows, reference)
    kept, cycles = _pruned(shared, len(rows), len(reference))
    return shared.total() - kept - heaviest(cycles)


def _pruned(shared: Counter[tuple[int, int]], rows: int, links: int) -> tuple[int, list[Edge]]:
    """Match away the graph's trees. Gives the weight that they add, and the edges that remain.

    A leaf's weight is won either way: by its own edge, or by another at that vertex, which then wins that much less.
    """
    edges = [(row, rows + link, weight) for (row, link), weight in shared.items()]
    degree, won = [0] * (rows + links), [0] * (rows + links)
    index_sum = [0] * (rows + links)  # of a vertex's edges, so for a leaf it is the index of its one edge
    for index, (row, link, _) in enumerate(edges):
        degree[row] += 1
        degree[link] += 1
        index_sum[row] += index
        index_sum[link] += index
    leaves = [vertex for vertex, count in enumerate(degree) if count == 1]
    for leaf in leaves:
        if degree[leaf]:
            row, link, weight = edges[index_sum[leaf]]
            stem = link if leaf == row else row
            degree[leaf] = 0
            degree[stem] -= 1
            index_sum[stem] -= index_sum[leaf]
            won[stem] = max(won[stem], weight - won[leaf])
            if degree[stem] == 1:
                leaves.append(stem)
    return sum(won), [
        (row, link, rest)
        for row, link, weight in edges
        if degree[row] and degree[link] and (rest := weight - won[row] - won[link]) > 0
    ]
