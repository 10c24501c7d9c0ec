"""A talk as the aligner sees it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from hubalign.align.arrays import Floats, Ints
from hubalign.align.features import translations
from hubalign.align.features.link_features import LinkEvidence
from hubalign.align.features.profile import SideProfile, profile
from hubalign.align.features.similarity import Encoder, Similarity
from hubalign.align.features.translations import Translations
from hubalign.align.features.word_alignment import ItemPairs
from hubalign.align.search.constraints import FREE, Constraints
from hubalign.model import Bitext, WordPair

_RATIO_STRETCH = 6  # steps of a path, over which one length ratio is measured


@dataclass(frozen=True)
class TalkProfile:
    """The two sides of a talk as arrays, with what is known of how they relate."""

    source: SideProfile
    target: SideProfile
    translations: Translations | None
    """None for the methods that read no words."""
    similarity: Similarity | None = None
    constraints: Constraints = FREE

    @classmethod
    def of(
        cls, bitext: Bitext, glossary: Sequence[WordPair] = (), read_words: bool = True, encoder: Encoder | None = None
    ) -> "TalkProfile":
        """Read a talk."""
        source = profile(bitext.source, bitext.target.language, glossary, read_words)
        target = profile(bitext.target, bitext.source.language, glossary, read_words)
        known = translations.from_meanings(source, target) if read_words else None
        return cls(source, target, known, Similarity.of(bitext, encoder) if encoder else None)

    def network_name(self, stage: str) -> str:
        """The name of the network that scores a stage, which is `coarse`, `lexical` or `timed`."""
        if self.translations is None:
            return "length"
        return f"{stage}+embedding" if self.similarity else stage

    def take(self, sources: Ints, targets: Ints) -> "TalkProfile":
        """Some sentences of each side, without the constraints."""
        vectors = self.similarity
        if vectors is not None:
            vectors = replace(vectors, source=vectors.source[sources], target=vectors.target[targets])
        return TalkProfile(self.source.take(sources), self.target.take(targets), self.translations, vectors)

    def evidence(self, i: Floats | Ints, j: Floats | Ints) -> LinkEvidence:
        """The evidence that needs no word alignment, given a rough path through the cuts (i, j).

        The length ratio is a weighted median over short stretches, so that a long omission does not skew it.
        """
        source_above, target_above = self._lengths_above(i, j)
        step = min(_RATIO_STRETCH, len(i) - 1)
        source = source_above[step:] - source_above[:-step] + 1e-3
        target = target_above[step:] - target_above[:-step] + 1e-3
        order = np.argsort(target / source)
        weight = np.cumsum(np.minimum(np.minimum(source, target), 3)[order])
        middle = order[np.searchsorted(weight, weight[-1] / 2)]
        ratio = float(np.clip(target[middle] / source[middle], 0.05, 20))
        return LinkEvidence((self.source, self.target), ratio, self.similarity)

    def nearness(self, pairs: ItemPairs, i: Floats, j: Floats, scale: float) -> Floats:
        """How near each pair of items lies to a path, from 0 to 1. `scale` is in mean sentences."""
        source_above, target_above = self._lengths_above(i, j)
        source, target = self.source.position, self.target.position
        distance = np.abs(np.interp(source, source_above, target_above)[pairs.source] - target[pairs.target])
        distance += np.abs(np.interp(target, target_above, source_above)[pairs.target] - source[pairs.source])
        return np.exp(-distance / (2 * scale))

    def _lengths_above(self, i: Floats | Ints, j: Floats | Ints) -> tuple[Floats, Floats]:
        """The length of each side's text above some cuts."""
        return (
            np.interp(i, np.arange(len(self.source) + 1), self.source.edges),
            np.interp(j, np.arange(len(self.target) + 1), self.target.edges),
        )
