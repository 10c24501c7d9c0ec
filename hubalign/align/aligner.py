"""Aligning a talk by one of the methods."""

from dataclasses import dataclass

from hubalign.align import sentence_encoder
from hubalign.align.arrays import ints
from hubalign.align.features.similarity import Encoder
from hubalign.align.knowledge import Knowledge
from hubalign.align.search import coarse_pass, fine_pass
from hubalign.align.search.draft import Draft
from hubalign.align.talk_profile import TalkProfile
from hubalign.align.timing.messages import SWAPPED, time_warnings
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
    """The rows that the aligner found, and what the user should know about them."""

    links: list[Link]
    method: str
    """The method that was used: `lexical` where `timed` was asked for but the times say nothing."""
    warnings: tuple[str, ...] = ()

    @property
    def warning(self) -> str:
        """All of the warnings in one line, which is empty if there are none."""
        return "; ".join(self.warnings)


def align(bitext: Bitext, method: str | None = None, knowledge: Knowledge | None = None) -> Alignment:
    """Align afresh. The default method is `timed` where both sides have times, else `lexical`."""
    chosen, knowledge = method or default_method(bitext), knowledge or Knowledge()
    if chosen not in METHODS:
        raise HubalignError(f"There is no method {chosen!r}. The methods are {', '.join(METHODS)}.")
    sizes = len(bitext.source.sentences), len(bitext.target.sentences)
    if not all(sizes):
        return Alignment([link._replace(confidence=1.0) for link in in_order(*sizes)], chosen)
    if chosen in ("naive", "length"):
        links = coarse_pass.make_draft(TalkProfile.of(bitext, read_words=False), knowledge.weights).links()
        return Alignment(links if chosen == "length" else _rated_by(in_order(*sizes), links), chosen)

    talk = TalkProfile.of(bitext, knowledge.glossary, encoder=_encoder(knowledge) if chosen == "embedding" else None)
    with_learnt_pairs, draft = coarse_pass.run(talk, knowledge.weights)
    use_times = method != "lexical"
    decoding, timing = fine_pass.run(with_learnt_pairs, draft, knowledge.weights, use_times)
    links = decoding.links()
    warnings = time_warnings(bitext, timing, times_demanded=method == "timed") if use_times else []
    if _unrelated(talk, draft, knowledge.weights):
        links = [link._replace(confidence=round(0.1 * (link.confidence or 0), 3)) for link in links]
        warnings = [UNRELATED, *(warning for warning in warnings if warning != SWAPPED)]
    if chosen != "embedding":
        chosen = "timed" if timing.used else "lexical"
    return Alignment(links, chosen, tuple(warnings))


def _rated_by(links: list[Link], others: list[Link]) -> list[Link]:
    """The links, each with the confidence that it has among the others, or 0."""
    known = {link.sides: link.confidence for link in others}
    return [link._replace(confidence=known.get(link.sides, 0.0)) for link in links]


def _encoder(knowledge: Knowledge) -> Encoder:
    given = knowledge.encoder or sentence_encoder.LABSE
    return sentence_encoder.load(given) if isinstance(given, str) else given


def _unrelated(talk: TalkProfile, draft: Draft, weights: Weights) -> bool:
    """Unrelated texts align about as well with one of them read backwards. Only an unsure draft is put to that test."""
    confidence = float(draft.confidence.mean())
    if confidence > 0.55 or min(len(talk.source), len(talk.target)) < 6:
        return False
    first = max(draft.rows - _SAMPLE, 0) // 2
    (first_i, first_j), (last_i, last_j) = draft.cut_above(first), draft.cut_above(min(first + _SAMPLE, draft.rows))
    sources, targets = range(first_i, last_i), range(first_j, last_j)
    if not (sources and targets):
        return True
    forwards = coarse_pass.make_draft(talk.take(ints(sources), ints(targets)), weights)
    backwards = coarse_pass.make_draft(talk.take(ints(sources), ints(targets[::-1])), weights)
    advantage = (forwards.score - backwards.score) / min(len(sources), len(targets))
    return confidence + 0.2 * advantage < 0.6
