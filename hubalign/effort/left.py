"""The work that is probably left in a talk."""

from collections.abc import Iterable

from hubalign.model import Link

_PER_SENTENCE = 0.38  # moves for each sentence of a wrong row, from cross-validation on interpreted talks


def moves_left(links: Iterable[Link]) -> float:
    """The expected minimum, from the aligner's confidence. Rows that a person made or confirmed count as right."""
    doubtful = (link for link in links if not link.confirmed and link.confidence is not None)
    return _PER_SENTENCE * sum((1 - (link.confidence or 0)) * sum(link.shape) for link in doubtful)
