"""The word aligner's networks, and the file that holds them."""

from collections.abc import Mapping
from enum import StrEnum
from functools import cache
from typing import NamedTuple

from hubalign import RESOURCES, network
from hubalign.languages import dictionary_between
from hubalign.network import Network

WEIGHTS_FILE = RESOURCES / "words.npz"


class Sources(StrEnum):
    """What is known of a pair of languages beyond the project's own text. Each case has networks of its own."""

    DICTIONARY = "dictionary"
    """A dictionary, and the fitted knowledge."""
    FITTED = "fitted"
    """The fitted knowledge alone, while the pair's dictionary is not installed."""
    NONE = "none"

    @classmethod
    def of(cls, languages: tuple[str, str]) -> "Sources":
        """The most that is at hand for two languages."""
        dictionary = dictionary_between(*languages)
        if dictionary is None:
            return cls.NONE
        return cls.DICTIONARY if dictionary.index else cls.FITTED


class LinkNetworks(NamedTuple):
    """The networks that score a pair of words in one row, each after the last."""

    lexical: Network
    """Scores the two words by themselves."""
    context: Network
    """Scores them among the other pairs of their row."""
    final: Network
    """Does so again, knowing how the project's other rows link the same words."""


class WordWeights(NamedTuple):
    """All networks. Without a dictionary too many words stay free for the last two to be used."""

    links: Mapping[Sources, LinkNetworks]
    crossing: Network | None = None
    """Scores two free words in neighbouring rows."""
    stretch: Network | None = None
    """Scores a run of free words as one that nothing answers."""

    def to_bytes(self) -> bytes:
        """As an .npz file."""
        named = {f"{kind} {step}": each for kind, steps in self.links.items() for step, each in steps._asdict().items()}
        assert self.crossing and self.stretch
        return network.to_bytes(named | {"crossing": self.crossing, "stretch": self.stretch})


@cache
def builtin_weights() -> WordWeights:
    """The weights that come with hubalign."""
    named = network.from_bytes(WEIGHTS_FILE.read_bytes())
    links = {kind: LinkNetworks(*(named[f"{kind} {step}"] for step in LinkNetworks._fields)) for kind in Sources}
    return WordWeights(links, named["crossing"], named["stretch"])
