"""A talk as the aligner sees it, and what one pass over it finds."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from hubalign.align.arrays import Floats, Ints, sums
from hubalign.align.features import similarity, translations, word_alignment
from hubalign.align.features.link_features import LinkEvidence
from hubalign.align.features.profile import SideProfile, profile
from hubalign.align.features.similarity import Encoder, Similarity
from hubalign.align.features.translations import Translations
from hubalign.align.search.constraints import FREE, Constraints
from hubalign.align.search.lattice import Lattice, as_links
from hubalign.model import Bitext, Link, WordPair


@dataclass(frozen=True)
class TalkProfile:
    source: SideProfile
    target: SideProfile
    translations: Translations | None
    similarity: Similarity | None = None
    constraints: Constraints = FREE

    @classmethod
    def of(
        cls, bitext: Bitext, glossary: Sequence[WordPair] = (), read_words: bool = True, encoder: Encoder | None = None
    ) -> "TalkProfile":
        source = profile(bitext.source, bitext.target.language, glossary, read_words)
        target = profile(bitext.target, bitext.source.language, glossary, read_words)
        known = translations.from_meanings(source, target) if read_words else None
        return cls(source, target, known, similarity.of(bitext, encoder) if encoder else None)

    def network(self, stage: str) -> str:
        """The name of the network that scores this stage."""
        return "length" if self.translations is None else f"{stage}+embedding" if self.similarity else stage

    def take(self, sources: Ints, targets: Ints) -> "TalkProfile":
        """Some sentences of each side, without the constraints."""
        vectors = self.similarity
        if vectors is not None:
            vectors = replace(vectors, source=vectors.source[sources], target=vectors.target[targets])
        return TalkProfile(self.source.take(sources), self.target.take(targets), self.translations, vectors)

    def evidence(self, i: Floats | Ints, j: Floats | Ints) -> LinkEvidence:
        """The length ratio is measured along a path over short stretches, so that a long omission does not skew it."""
        source, target = self._lengths(i, j)
        step = min(6, len(i) - 1)
        source, target = source[step:] - source[:-step] + 1e-3, target[step:] - target[:-step] + 1e-3
        order = np.argsort(target / source)
        weight = np.cumsum(np.minimum(np.minimum(source, target), 3)[order])
        middle = order[np.searchsorted(weight, weight[-1] / 2)]
        ratio = float(np.clip(target[middle] / source[middle], 0.05, 20))
        return LinkEvidence((self.source, self.target), ratio, self.similarity)

    def nearness(self, pairs: word_alignment.Candidates, i: Floats, j: Floats, scale: float) -> Floats:
        """How near each pair of items lies to a path, where `scale` is in mean sentences."""
        source, target = self._lengths(i, j)
        x, y = self.source.position, self.target.position
        distance = np.abs(np.interp(x, source, target)[pairs.source] - y[pairs.target])
        distance += np.abs(np.interp(y, target, source)[pairs.target] - x[pairs.source])
        return np.exp(-distance / (2 * scale))

    def _lengths(self, i: Floats | Ints, j: Floats | Ints) -> tuple[Floats, Floats]:
        """The length of each side's text above some cuts."""
        sides = (i, self.source), (j, self.target)
        source, target = (np.interp(at, np.arange(len(side) + 1), side.edges) for at, side in sides)
        return source, target


@dataclass(frozen=True)
class Pass:
    evidence: LinkEvidence
    lattice: Lattice
    posteriors: Floats
    path: Ints

    @cached_property
    def _confidence(self) -> Floats:
        """An omission is the same row wherever it stands among additions, and the other way round."""
        (a, b, c, d), confidence = self.lattice.spans(), self.posteriors.astype(float)
        for alone, sentence in ((c == d, a), (a == b, c)):
            confidence[alone] = sums(sentence[alone], confidence[alone])[sentence[alone]]
        return confidence

    def links(self, path: Ints | None = None) -> list[Link]:
        path = self.path if path is None else path
        return as_links(self.lattice.spans(path), self._confidence[path])
