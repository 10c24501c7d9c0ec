"""What every kind of evidence gives: pairs of terms, with their features."""

from typing import NamedTuple

from hubalign.lexicon.arrays import Features, Integers, Mask


class TermPairs(NamedTuple):
    """Pairs of a source term and a candidate. Those of one source term stand together, the likeliest first."""

    source: Integers
    target: Integers
    features: Features

    def where(self, kept: Mask | Integers) -> "TermPairs":
        """Some of the pairs."""
        features = {name: values[kept] for name, values in self.features.items()}
        return TermPairs(self.source[kept], self.target[kept], features)

    def with_features(self, more: Features) -> "TermPairs":
        """The same pairs, with further features."""
        return self._replace(features=self.features | more)
