"""Aligning a talk by one of the methods."""

from dataclasses import dataclass

from hubalign.align import sentence_encoder
from hubalign.align.arrays import ints
from hubalign.align.knowledge import Knowledge
from hubalign.align.search import coarse_pass, fine_pass
from hubalign.align.search.draft import Draft
from hubalign.align.talk import TalkProfile
from hubalign.align.weights import Weights
from hubalign.model import Bitext, HubalignError, Link
from hubalign.model.link import in_order
from hubalign.model.methods import METHODS, default_method

UNRELATED = (
    "the two texts do not seem to render each other, so no row can be trusted; "
    "check that the files belong together and that their languages are right"
)
_SAMPLE = 200  # rows on which to test whether two texts are related


@dataclass(frozen=True)
class Alignment:
    links: list[Link]
    method: str
    """The method that was used: `lexical` where `timed` was asked for but the times say nothing."""
    warning: str = ""


def align(bitext: Bitext, method: str | None = None, knowledge: Knowledge | None = None) -> Alignment:
    """Align afresh. The default method is `timed` where both sides have times, else `lexical`."""
    n, m = len(bitext.source.sentences), len(bitext.target.sentences)
    method, knowledge = method or default_method(bitext), knowledge or Knowledge()
    if method not in METHODS:
        raise HubalignError(f"There is no method {method!r}. The methods are {', '.join(METHODS)}.")
    if not (n and m):
        return Alignment([link._replace(confidence=1.0) for link in in_order(n, m)], method)
    read = prepared(bitext, method, knowledge)
    talk, draft = coarse_pass.first_pass(read, knowledge.weights)
    if talk.translations is None:
        links = draft.links()
        if method == "naive":
            known = {link.sides: link.confidence for link in links}
            links = [link._replace(confidence=known.get(link.sides, 0.0)) for link in in_order(n, m)]
        return Alignment(links, method)
    found = fine_pass.second_pass(talk, draft, method != "lexical", knowledge.weights)
    if method == "timed" and found.evidence.clock is None and not found.evidence.in_turns:
        method = "lexical"
    if _unrelated(read, draft, knowledge.weights):
        doubted = [link._replace(confidence=round(0.1 * (link.confidence or 0), 3)) for link in found.links()]
        return Alignment(doubted, method, UNRELATED)
    return Alignment(found.links(), method)


def prepared(bitext: Bitext, method: str, knowledge: Knowledge) -> TalkProfile:
    encoder = None
    if method == "embedding":
        given = knowledge.encoder or sentence_encoder.LABSE
        encoder = sentence_encoder.load(given) if isinstance(given, str) else given
    return TalkProfile.of(bitext, knowledge.glossary, method not in ("naive", "length"), encoder)


def _unrelated(talk: TalkProfile, draft: Draft, weights: Weights) -> bool:
    """Unrelated texts align about as well with one of them read backwards. Only an unsure draft is put to that test."""
    first = max(len(draft.sure) - _SAMPLE, 0) // 2
    (top, left), (bottom, right) = draft.path[:, first], draft.path[:, min(first + _SAMPLE, len(draft.sure))]
    sources, targets, sure = range(top, bottom), range(left, right), float(draft.sure.mean())
    if sure > 0.55 or min(len(talk.source), len(talk.target)) < 6:
        return False
    if not (sources and targets):
        return True
    forwards, backwards = (
        coarse_pass.widening(talk.take(ints(sources), ints(order)), weights).score for order in (targets, targets[::-1])
    )
    return sure + 0.2 * (forwards - backwards) / min(len(sources), len(targets)) < 0.6
