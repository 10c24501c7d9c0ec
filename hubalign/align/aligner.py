"""Aligning a talk by one of the methods."""

from collections.abc import Sequence
from dataclasses import dataclass

from hubalign.align import passes
from hubalign.align import weights as weights_file
from hubalign.align.constraints import FREE, Constraints
from hubalign.align.weights import Weights
from hubalign.model import Bitext, HubalignError, Link, WordPair, chain
from hubalign.model.methods import METHODS, default_method


@dataclass(frozen=True)
class Alignment:
    links: list[Link]
    method: str
    """The method that was used: `lexical` where `timed` was asked for but the times say nothing."""


def align(
    bitext: Bitext, method: str | None = None, glossary: Sequence[WordPair] = (), weights: Weights | None = None
) -> Alignment:
    """Align afresh. The default method is `timed` where both sides have times, else `lexical`."""
    n, m = len(bitext.source.sentences), len(bitext.target.sentences)
    in_order = chain([(1, 1)] * min(n, m) + [(1, 0)] * (n - m) + [(0, 1)] * (m - n))
    method = method or default_method(bitext)
    if method not in METHODS:
        raise HubalignError(f"There is no method {method!r}. The methods are {', '.join(METHODS)}.")
    if not (n and m):
        return Alignment([link._replace(confidence=1.0) for link in in_order], method)
    found, used = search(bitext, method, glossary, weights)
    if method == "naive":
        known = {link[:2]: link.confidence for link in found.links()}
        return Alignment([link._replace(confidence=known.get(link[:2], 0.0)) for link in in_order], method)
    return Alignment(found.links(), used)


def search(
    bitext: Bitext,
    method: str,
    glossary: Sequence[WordPair],
    weights: Weights | None,
    constraints: Constraints = FREE,
) -> tuple[passes.Pass, str]:
    """The last pass over a talk that has sentences on both sides, and the method that it used."""
    weights = weights or weights_file.builtin()
    talk = passes.Talk.of(bitext, glossary, method not in ("naive", "length"), constraints)
    if talk.translations is None:
        return passes.rough(talk, weights["length"]), "length"
    first = passes.rough(talk, weights["rough"])
    evidence, lattice = passes.fine_search(passes.taught(talk, first), first, method == "timed")
    method = "lexical" if evidence.clock is None else "timed"
    return passes.decode(evidence, lattice, weights[method].scores(evidence, lattice)), method
