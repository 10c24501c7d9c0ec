"""The small neural network that scores links and word pairs, and the file that holds such networks."""

import io
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Floats = NDArray[np.floating[Any]]
Features = Mapping[str, Any]
"""By name, an array with a value for each of the things to be scored."""
_ARRAYS = ("names", "hidden", "bias", "output", "offset")


@dataclass(frozen=True, eq=False)
class Network:
    """A network with one hidden layer of rectified linear units, which gives one score from named features."""

    names: Sequence[str]
    """The features that it reads."""
    hidden: Floats
    """The hidden layer's weights: features by units."""
    bias: Floats
    output: Floats
    """For each unit, its bias and its weight in the score."""
    offset: Floats
    """One number, which is added to every score."""

    def scores(self, features: Features) -> Floats:
        """The score of each thing. For a classifier, it is the logarithm of the odds."""
        return self.scores_from_sums(self.weighted_sums(features))

    def probabilities(self, features: Features) -> Floats:
        """The probability of each thing, for a classifier."""
        probabilities: Floats = np.exp(-np.logaddexp(0, -self.scores(features)))
        return probabilities

    def weighted_sums(self, features: Features, prefix: str = "") -> Floats:
        """The input to each hidden unit: things by units.

        With a prefix, it is the share of those features alone whose names begin so, and `features` names them without
        it. So a part that many things have in common can be weighed once.
        """
        rows = [row for row, name in enumerate(self.names) if name.startswith(prefix)]
        names = [self.names[row].removeprefix(prefix) for row in rows]
        return feature_table(features, names) @ self.hidden[rows]

    def scores_from_sums(self, sums: Floats) -> Floats:
        """The scores, from the whole input to the hidden units, which is overwritten."""
        sums += self.bias
        return np.maximum(sums, 0, out=sums) @ self.output + self.offset

    def reads_like(self, other: "Network") -> bool:
        """Whether the two read the same features, in the same order."""
        return list(self.names) == list(other.names)


def feature_table(features: Features, names: Sequence[str]) -> Floats:
    """The named features as a table: things by features."""
    count = len(next(iter(features.values())))  # there may be no names
    return np.array([features[name] for name in names], dtype=np.float32).reshape(len(names), count).T


def read_arrays(data: bytes) -> dict[str, dict[str, NDArray[Any]]]:
    """The arrays of an .npz file whose keys are `network/array`, by network and then by array."""
    networks: dict[str, dict[str, NDArray[Any]]] = {}
    with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
        for key in arrays:
            network, _, array = key.partition("/")
            networks.setdefault(network, {})[array] = arrays[key]
    return networks


def from_arrays(arrays: Mapping[str, NDArray[Any]]) -> Network:
    """One network, from its arrays in a file."""
    return Network(arrays["names"].tolist(), arrays["hidden"], arrays["bias"], arrays["output"], arrays["offset"])


def from_bytes(data: bytes) -> dict[str, Network]:
    """The networks of a file, by name."""
    return {name: from_arrays(arrays) for name, arrays in read_arrays(data).items()}


def to_bytes(networks: Mapping[str, Network]) -> bytes:
    """An .npz file of the networks. It holds numbers and the names of features, and no text that they learnt from."""
    file = io.BytesIO()
    arrays = {f"{name}/{key}": getattr(network, key) for name, network in networks.items() for key in _ARRAYS}
    np.savez_compressed(file, **arrays)
    return file.getvalue()
