"""What the confirmed rows say of the interpreting: omissions, additions, shapes, speech rate, fillers and labels."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from hubalign.model import AlignedBitext, Link, Sentence, Side, SpanKind
from hubalign.model.labels import NOT_SPEECH, unmatched
from hubalign.report.counts import Tally
from hubalign.text import tags
from hubalign.text.delivery import delivery


@dataclass
class SideCounts(Tally):
    """The sentences of one side. Those that are unmatched are omitted by the interpreter, or added."""

    speech: int = 0
    unmatched_speech: int = 0
    everything: int = 0
    unmatched: int = 0
    """The last two count applause and the like as well."""


@dataclass
class DeliveryCounts(Tally):
    """What the interpreter said, and in how many seconds. Those are 0 where the language has no rules for a count."""

    spoken: int = 0
    spoken_seconds: float = 0
    fillers: int = 0
    filler_seconds: float = 0


@dataclass
class LabelCounts(Tally):
    """How often a label stands on each side, and how often on speech that is omitted or added."""

    sources: int = 0
    targets: int = 0
    omissions: int = 0
    additions: int = 0


@dataclass
class InterpretingCounts(Tally):
    """The counts of some confirmed rows."""

    talks: int = 0
    rows: int = 0
    shapes: Counter[str] = field(default_factory=Counter)
    """Of the rows that hold any speech."""
    source: SideCounts = field(default_factory=SideCounts)
    target: SideCounts = field(default_factory=SideCounts)
    delivery: DeliveryCounts = field(default_factory=DeliveryCounts)


class SpokenTalk:
    """A talk, with the sentences told apart that are speech from those that are applause or the like."""

    def __init__(self, bitext: AlignedBitext) -> None:
        self._bitext = bitext
        self._is_speech = [list(map(tags.is_speech, bitext.on(side).sentences)) for side in Side]

    def counts(self, links: Sequence[Link]) -> InterpretingCounts:
        """Count these rows."""
        counts = InterpretingCounts(talks=1, rows=len(links))
        for link in links:
            holds_speech = False
            for side, on_side in ((Side.SOURCE, counts.source), (Side.TARGET, counts.target)):
                for index, sentence in zip(link.on(side), self._bitext.sentences(link, side), strict=True):
                    alone = unmatched(link, side, sentence)
                    on_side.everything += 1
                    on_side.unmatched += alone
                    if self._is_speech[side][index]:
                        holds_speech = True
                        on_side.speech += 1
                        on_side.unmatched_speech += alone
            if holds_speech:
                counts.shapes[link.shape_name] += 1
            for sentence in self._bitext.sentences(link, Side.TARGET):
                _count_delivery(sentence, self._bitext.target.language, counts.delivery)
        return counts

    def labels(self, links: Sequence[Link]) -> dict[str, LabelCounts]:
        """Count the labels in these rows, by name."""
        found: dict[str, LabelCounts] = defaultdict(LabelCounts)
        for label, omitted in self._labels_on(links, Side.SOURCE):
            found[label].add(LabelCounts(sources=1, omissions=omitted))
        for label, added in self._labels_on(links, Side.TARGET):
            found[label].add(LabelCounts(targets=1, additions=added))
        return found

    def rendered_part(self, link: Link) -> Link:
        """The row without the applause, omissions and additions at its edges, which would spoil its lags."""
        return Link(self._rendered_range(link, Side.SOURCE), self._rendered_range(link, Side.TARGET))

    def _rendered_range(self, link: Link, side: Side) -> range:
        sentences = self._bitext.on(side).sentences
        kept = [
            index
            for index in link.on(side)
            if self._is_speech[side][index] and not unmatched(link, side, sentences[index])
        ]
        return range(kept[0], kept[-1] + 1) if kept else range(0)

    def _labels_on(self, links: Iterable[Link], side: Side) -> list[tuple[str, bool]]:
        """Each label, and whether all of it lies on unmatched speech. The pieces that a cut has made are one label."""
        sentences = self._bitext.on(side).sentences
        on_unmatched: dict[tuple[str, object], bool] = {}
        for link in links:
            for index in link.on(side):
                for span in sentences[index].spans:
                    if span.kind is SpanKind.LABEL:
                        key = span.value, span.group or (index, span)
                        alone = self._is_speech[side][index] and unmatched(link, side, sentences[index])
                        on_unmatched[key] = on_unmatched.get(key, True) and alone
        return [(label, alone) for (label, _), alone in on_unmatched.items()]


def _count_delivery(sentence: Sentence, language: str, counts: DeliveryCounts) -> None:
    """Only a sentence that has both times counts, and one that is only a noise does not."""
    if (
        sentence.start is None
        or sentence.end is None
        or sentence.end <= sentence.start
        or sentence.is_wholly(NOT_SPEECH)
    ):
        return
    spoken, fillers = delivery(sentence.text, language)
    if not (spoken or fillers or tags.is_speech(sentence)):
        return
    if spoken is not None:
        counts.spoken += spoken
        counts.spoken_seconds += sentence.end - sentence.start
    if fillers is not None:
        counts.fillers += fillers
        counts.filler_seconds += sentence.end - sentence.start
