"""Which sentences of two corpora translate each other."""

from typing import NamedTuple

import numpy as np

from hubalign.lexicon.arrays import Floats, Integers, Sparse, sparse
from hubalign.lexicon.corpus.monolingual import Corpora


class ParallelRows(NamedTuple):
    """Aligned rows, as the sentences that they hold of each corpus."""

    source: Sparse
    """Rows by source sentences."""
    target: Sparse
    """Rows by target sentences."""
    weights: Floats
    """How far each row is believed, from 0 to 1."""

    @classmethod
    def line_by_line(cls, count: int, corpora: Corpora) -> "ParallelRows":
        """Rows that pair the first `count` sentences of each corpus in order."""
        lines = np.arange(count)
        source, target = (sparse(lines, lines, (count, corpus.sentence_count)) for corpus in corpora)
        return cls(source, target, np.ones(count, np.float32))

    def lengths(self, corpora: Corpora) -> tuple[Integers, Integers]:
        """The number of tokens in each row, on each side."""
        return self.source @ corpora[0].sentence_lengths, self.target @ corpora[1].sentence_lengths

    def swapped(self) -> "ParallelRows":
        """The same rows, from the target to the source."""
        return self._replace(source=self.target, target=self.source)
