"""What was fitted to outside text for a pair of languages: word vectors, and statistics of links.

Words are known by their keys alone, so the file holds no text.
"""

import io
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from hubalign import RESOURCES
from hubalign.network import Floats, read_arrays
from hubalign.words.arrays import Keys, find, unit_length
from hubalign.words.counts import LinkStatistics, PairCounts


class VectorTable(NamedTuple):
    """A vector for each of one language's common stems."""

    keys: Keys
    """In ascending order."""
    vectors: NDArray[np.int8]

    def at(self, keys: Keys) -> Floats:
        """The vector of each key at length 1, or zero."""
        places = find(self.keys, keys)
        return unit_length(np.where(places[:, None] < 0, 0, self.vectors[places]).astype(np.float32))


class WordVectors(NamedTuple):
    """Two languages' words in one space, where those of like meaning are near."""

    first: VectorTable
    second: VectorTable


class PairKnowledge(NamedTuple):
    """All that is fitted for a pair of languages."""

    vectors: WordVectors
    statistics: LinkStatistics

    def to_bytes(self) -> bytes:
        """As an .npz file."""
        tables = self.vectors._asdict() | self.statistics._asdict()
        arrays: dict[str, Any] = {}
        for name, (keys, values) in tables.items():
            arrays[f"{name}/keys"] = keys
            arrays[f"{name}/values"] = values if values.dtype == np.int8 else values.astype(np.float16)
        file = io.BytesIO()
        np.savez_compressed(file, **arrays)
        return file.getvalue()

    @classmethod
    def from_bytes(cls, data: bytes) -> "PairKnowledge":
        """From what `to_bytes` gave."""
        tables = {name: (arrays["keys"], arrays["values"]) for name, arrays in read_arrays(data).items()}
        counts = (PairCounts(tables[name][0], tables[name][1].astype(np.float32)) for name in LinkStatistics._fields)
        return cls(WordVectors(*(VectorTable(*tables[name]) for name in WordVectors._fields)), LinkStatistics(*counts))


def knowledge_file(first_language: str, second_language: str) -> Path:
    """Where the package keeps a pair's knowledge."""
    return RESOURCES / f"words-{first_language}-{second_language}.npz"


@cache
def builtin_knowledge(first_language: str, second_language: str) -> PairKnowledge:
    """The knowledge that comes with hubalign, for the languages of a dictionary."""
    return PairKnowledge.from_bytes(knowledge_file(first_language, second_language).read_bytes())
