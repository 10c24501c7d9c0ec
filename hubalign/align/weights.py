"""The networks that the methods use, and the file that holds them: numbers and feature names, no text."""

import io
from dataclasses import fields
from functools import cache

import numpy as np

from hubalign import RESOURCES
from hubalign.align.network import Network

Weights = dict[str, Network]
BUILTIN = RESOURCES / "weights.npz"


@cache
def builtin() -> Weights:
    return from_bytes(BUILTIN.read_bytes())


def from_bytes(data: bytes) -> Weights:
    with np.load(io.BytesIO(data), allow_pickle=False) as arrays:
        names = sorted({key.split("/")[0] for key in arrays})
        return {name: Network(*(arrays[f"{name}/{field.name}"] for field in fields(Network))) for name in names}


def to_bytes(weights: Weights) -> bytes:
    file = io.BytesIO()
    arrays = {f"{name}/{key}": value for name, network in weights.items() for key, value in vars(network).items()}
    np.savez_compressed(file, **arrays)
    return file.getvalue()
