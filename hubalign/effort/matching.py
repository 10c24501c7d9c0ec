"""The heaviest matching in a bipartite graph. It uses no numeric library, since the window counts moves with it."""

from collections.abc import Iterable, Mapping, Sequence

Edge = tuple[int, int, int]
"""A left vertex, a right vertex, and the weight between them."""


def heaviest(edges: Iterable[Edge]) -> int:
    """The weight of the heaviest matching, by the decomposition of Kao, Lam, Sung and Ting (2001).

    The heaviest edges are peeled off a layer at a time, and each layer is an unweighted matching.
    The usual assignment solvers take quadratic time on these long, thin graphs.
    """
    total, edges = 0, list(edges)
    while edges:
        *lighter, top = sorted({weight for _, _, weight in edges})
        step = top - max(lighter, default=0)
        layer: dict[int, list[int]] = {}
        for left, right, weight in edges:
            if weight == top:
                layer.setdefault(left, []).append(right)
        lefts, rights = _vertex_cover(layer)
        total += step * (len(lefts) + len(rights))
        edges = [
            (left, right, rest)
            for left, right, weight in edges
            if (rest := weight - step * ((left in lefts) + (right in rights))) > 0
        ]
    return total


def _vertex_cover(neighbours: Mapping[int, Sequence[int]]) -> tuple[set[int], set[int]]:
    """The fewest left and right vertices that touch every edge, by König's construction from a largest matching."""
    left_of: dict[int, int] = {}
    right_of: dict[int, int] = {}
    # What a failed search has reached can lie on no later augmenting path, so it is never searched again.
    closed: set[int] = set()
    for root in neighbours:
        came_from: dict[int, int] = {}
        queue, end = [root], None
        for left in queue:
            for right in neighbours[left]:
                if right not in came_from and right not in closed:
                    came_from[right] = left
                    if right not in left_of:
                        end = right
                        break
                    queue.append(left_of[right])
            if end is not None:
                break
        else:
            closed.update(came_from)
        while end is not None:
            left = left_of[end] = came_from[end]
            right_of[left], end = end, right_of.get(left)
    return {left for left, right in right_of.items() if right not in closed}, closed
