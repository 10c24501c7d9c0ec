"""From a pair's features to the probability that it is right: a network with one hidden layer."""

import io
from functools import cache
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from hubalign import RESOURCES
from hubalign.lexicon.arrays import Features, Values

WEIGHTS = RESOURCES / "lexicon.npz"


class Scorer(NamedTuple):
    names: list[str]
    hidden: Values
    """Features by units."""
    bias: Values
    output: Values
    offset: Values

    def odds(self, features: Features) -> Values:
        """As logarithms."""
        table = np.array([features[name] for name in self.names], dtype=np.float32).T
        odds: Values = np.maximum(table @ self.hidden + self.bias, 0) @ self.output + self.offset
        return odds

    def probabilities(self, features: Features) -> Values:
        found: Values = expit(self.odds(features))
        return found


@cache
def scorers() -> dict[str, Scorer]:
    """The file holds numbers and the names of features, and no text that they were fitted to."""
    with np.load(WEIGHTS, allow_pickle=False) as arrays:
        names = sorted({key.split("/")[0] for key in arrays})
        return {
            name: Scorer(arrays[f"{name}/names"].tolist(), *(arrays[f"{name}/{key}"] for key in Scorer._fields[1:]))
            for name in names
        }


def to_bytes(fitted: dict[str, Scorer]) -> bytes:
    file = io.BytesIO()
    arrays = {f"{name}/{key}": value for name, scorer in fitted.items() for key, value in scorer._asdict().items()}
    np.savez_compressed(file, **arrays)
    return file.getvalue()
