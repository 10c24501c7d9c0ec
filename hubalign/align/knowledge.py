"""What the aligner knows beyond the talk itself."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from hubalign.align.features.similarity import Encoder
from hubalign.align.weights import Weights, builtin
from hubalign.model import WordPair


@dataclass(frozen=True)
class Knowledge:
    """The word pairs, weights and sentence encoder to align with."""

    glossary: Sequence[WordPair] = ()
    weights: Weights = field(default_factory=builtin)
    encoder: Encoder | str | None = None
    """For the `embedding` method: a function, or a model's name or folder. The default is LaBSE."""
