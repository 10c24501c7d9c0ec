"""The networks that give the probability that a word pair is right, from its features."""

from functools import cache

from hubalign import RESOURCES, network

WEIGHTS = RESOURCES / "lexicon.npz"


@cache
def builtin_networks() -> dict[str, network.Network]:
    """The built-in networks, by the evidence that they weigh: `contexts`, `rows` and `queue`."""
    return network.from_bytes(WEIGHTS.read_bytes())
