"""What the soft word alignment says of links."""

import numpy as np

from hubalign.align.arrays import Floats, Ints
from hubalign.align.features.word_alignment import Partners
from hubalign.jit import compiled

OF_LINK = (
    "weight",
    "covered",
    "inside",
    "outside",
    "surprise",
    "first_inside",
    "first_outside",
    "first_covered",
    "last_inside",
    "last_outside",
    "last_covered",
    "least_inside",
    "bare_head",
    "bare_tail",
    "uncovered",
)


@compiled
def of_links(
    first_item: Ints, weight: Floats, position: Floats, edges: Floats, partners: Partners, spans: Ints, chance: Floats
) -> Floats:
    """One side's OF_LINK for each link. `spans` gives this side's start and stop, then the other's."""
    out = np.zeros((len(OF_LINK), spans.shape[1]), dtype=np.float32)
    for link in range(spans.shape[1]):
        start, stop, low, high = spans[0, link], spans[1, link], spans[2, link], spans[3, link]
        if start == stop:
            continue
        least, head, tail, seen = 9.0, 0.0, 0.0, 0.0
        previous = edges[start]
        for sentence in range(start, stop):
            total = covered = inside = outside = surprise = uncovered = 0.0
            for item in range(first_item[sentence], first_item[sentence + 1]):
                best = mass = 0.0
                for partner in range(partners.first[item], partners.first[item + 1]):
                    if low <= partners.sentence[partner] < high:
                        best = max(best, partners.strength[partner])
                        mass += partners.mass[partner]
                    else:
                        outside += partners.mass[partner] * weight[item]
                total += weight[item]
                if best:
                    covered += best * weight[item]
                    inside += mass * weight[item]
                    surprise += best / (1 + chance[item] * (high - low))
                    # The expected length before the first word with a partner inside, and after the last.
                    head += (1 - seen) * (position[item] - previous)
                    tail = (tail + position[item] - previous) * (1 - min(mass, 1))
                    seen += (1 - seen) * min(mass, 1)
                    previous = position[item]
                elif chance[item] > 0:
                    uncovered += weight[item]
            out[0, link] += total
            out[1, link] += covered
            out[2, link] += inside
            out[3, link] += outside
            out[4, link] += surprise
            out[14, link] += uncovered
            if sentence == start:
                out[5, link], out[6, link], out[7, link] = inside, outside, covered / (total + 0.5)
            if sentence == stop - 1:
                out[8, link], out[9, link], out[10, link] = inside, outside, covered / (total + 0.5)
            least = min(least, inside)
        out[11, link] = least
        out[12, link] = head + (1 - seen) * (edges[stop] - previous)
        out[13, link] = tail + edges[stop] - previous
    return out
