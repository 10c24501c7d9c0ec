"""The networks that the methods use: the built-in ones, and those that a project stores."""

from collections.abc import Mapping
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from hubalign import RESOURCES, network
from hubalign.align.link_scores import input_names
from hubalign.network import Network, to_bytes

__all__ = ["BUILTIN", "Weights", "builtin", "from_bytes", "to_bytes"]

Weights = dict[str, Network]
"""Networks by name. `TalkProfile.network_name` says which one scores a pass."""
BUILTIN = RESOURCES / "weights.npz"


@cache
def builtin() -> Weights:
    """The weights that come with the program."""
    return from_bytes(BUILTIN.read_bytes())


def from_bytes(data: bytes) -> Weights:
    """The weights in a file that `to_bytes` wrote, or that a project of format 1 stores."""
    return {
        name: _from_parts(arrays) if "link_features" in arrays else network.from_arrays(arrays)
        for name, arrays in network.read_arrays(data).items()
    }


def _from_parts(arrays: Mapping[str, NDArray[Any]]) -> Network:
    """Format 1 keeps the weights for the link and for each of its cuts apart."""
    return Network(
        names=input_names(arrays["link_features"].tolist(), arrays["cut_features"].tolist()),
        hidden=np.vstack([arrays["link"], arrays["upper"], arrays["lower"]]),
        bias=arrays["bias"],
        output=arrays["output"],
        offset=np.zeros(1, np.float32),
    )
