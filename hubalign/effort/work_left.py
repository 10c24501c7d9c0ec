"""The work that is probably left in a talk."""

from collections.abc import Iterable

from hubalign.model import Link

_PER_SENTENCE = 0.38  # moves for each sentence of a wrong row, from cross-validation on interpreted talks


def moves_left(links: Iterable[Link]) -> float:
    """The expected minimum, from the aligner's confidence. Rows that a person made or confirmed count as right."""
    return _PER_SENTENCE * sum(
        (1 - link.confidence) * sum(link.shape) for link in links if link.confidence is not None and not link.confirmed
    )
