"""The hub paper's vector space, after Shigeto, Shimbo and Matsumoto: a word is its cosines to the seed words."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

from hubalign.lexicon.corpus import Corpus

Vectors = NDArray[np.float32]
Numbers = Sequence[int] | NDArray[np.intp]

MOST_SEEDS = 10_000  # the commonest are kept, which bounds memory
_BLOCK = 1024  # words at a time


class Space:
    def __init__(self, source: Corpus, target: Corpus, seeds: Iterable[tuple[str, str]]) -> None:
        self.corpora = source, target
        found = {(source.index[s], target.index[t]) for s, t in seeds if s in source.index and t in target.index}
        ranked = sorted(found, key=lambda pair: (-min(source.counts[pair[0]], target.counts[pair[1]]), pair))
        self.seeds = np.array(ranked[:MOST_SEEDS], dtype=np.intp).reshape(-1, 2)
        self._centroid: Vectors = np.zeros(len(self.seeds), dtype=np.float32)
        self._seed_contexts = [corpus.contexts[self.seeds[:, k]].T.tocsr() for k, corpus in enumerate(self.corpora)]

    def center(self, words: Numbers | None = None) -> None:
        """Move the origin to the centroid of some source words, by default of all.

        A hub lies near the centroid and so is near everything. From the centroid, no word has that advantage.
        """
        words = self.corpora[0].candidates if words is None or not len(words) else words
        total = np.zeros_like(self._centroid)
        for start in range(0, len(words), _BLOCK):
            total += self._unit(0, words[start : start + _BLOCK]).sum(axis=0)
        self._centroid = total / np.float32(max(len(words), 1))

    def vectors(self, side: int, words: Numbers) -> Vectors:
        """Unit rows, so that a product of one side's with the other's is a cosine."""
        vectors = np.empty((len(words), len(self.seeds)), dtype=np.float32)
        for start in range(0, len(words), _BLOCK):
            block = self._unit(side, words[start : start + _BLOCK])
            # A word that shares no context with any seed stays at 0, and so is like nothing.
            vectors[start : start + _BLOCK] = _scaled(block - self._centroid * block.any(axis=1, keepdims=True))
        return vectors

    def _unit(self, side: int, words: Numbers) -> Vectors:
        return _scaled((self.corpora[side].contexts[np.asarray(words)] @ self._seed_contexts[side]).toarray())


def _scaled(vectors: Vectors) -> Vectors:
    scaled: Vectors = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
    return scaled
