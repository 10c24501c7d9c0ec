"""What the soft word alignment says of links."""

import numpy as np

from hubalign.align.arrays import Floats, Ints
from hubalign.align.features.word_alignment import Partners
from hubalign.jit import compiled

NAMES = (
    "weight",  # of the items on this side of the link
    "covered",  # of those that have a candidate inside the link, by its strength
    "inside",  # of those whose partner is inside, by its probability
    "outside",  # and of those whose partner is in another link
    "surprise",  # covered items, each counting less the likelier it was to be covered by chance
    "first_inside",  # these three are for the first sentence alone
    "first_outside",
    "first_covered",
    "last_inside",  # and these for the last
    "last_outside",
    "last_covered",
    "least_inside",  # of any one sentence
    "bare_head",  # the expected length of text before the first item with a partner inside
    "bare_tail",  # and after the last
    "uncovered",  # the weight of the items that have candidates, but none inside
)
_CANDIDATE_SENTENCES = 6.0  # about how many sentences an item's candidates are drawn from


@compiled
def of_links(
    first_item: Ints, weight: Floats, position: Floats, edges: Floats, partners: Partners, spans: Ints
) -> Floats:
    """One side's features, as NAMES by links. `spans` gives this side's start and stop, then the other's."""
    table = np.zeros((len(NAMES), spans.shape[1]), dtype=np.float32)
    for link in range(spans.shape[1]):
        start, stop, other_start, other_stop = spans[0, link], spans[1, link], spans[2, link], spans[3, link]
        if start == stop:
            continue
        link_weight = link_covered = link_inside = link_outside = surprise = uncovered = 0.0
        first = last = (0.0, 0.0, 0.0)
        least_inside, head, tail = 9.0, 0.0, 0.0
        seen = 0.0  # the probability that some item so far has its partner inside
        previous = edges[start]
        for sentence in range(start, stop):
            total = covered = inside = outside = 0.0
            for item in range(first_item[sentence], first_item[sentence + 1]):
                candidates = partners.first[item + 1] - partners.first[item]
                strongest = mass = 0.0
                for partner in range(partners.first[item], partners.first[item + 1]):
                    if other_start <= partners.sentence[partner] < other_stop:
                        strongest = max(strongest, partners.strength[partner])
                        mass += partners.mass[partner]
                    else:
                        outside += partners.mass[partner] * weight[item]
                total += weight[item]
                if strongest:
                    covered += strongest * weight[item]
                    inside += mass * weight[item]
                    surprise += strongest / (1 + candidates / _CANDIDATE_SENTENCES * (other_stop - other_start))
                    head += (1 - seen) * (position[item] - previous)
                    tail = (tail + position[item] - previous) * (1 - min(mass, 1))
                    seen += (1 - seen) * min(mass, 1)
                    previous = position[item]
                elif candidates:
                    uncovered += weight[item]
            link_weight += total
            link_covered += covered
            link_inside += inside
            link_outside += outside
            least_inside = min(least_inside, inside)
            last = (inside, outside, covered / (total + 0.5))
            if sentence == start:
                first = last
        head += (1 - seen) * (edges[stop] - previous)
        tail += edges[stop] - previous
        whole = (link_weight, link_covered, link_inside, link_outside, surprise)
        for row, value in enumerate((*whole, *first, *last, least_inside, head, tail, uncovered)):
            table[row, link] = value
    return table
