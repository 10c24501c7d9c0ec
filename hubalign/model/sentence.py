"""What was said: units as a file had them, and the sentences made from them."""

from collections.abc import Iterable
from typing import NamedTuple

from hubalign.model.span import Span, SpanKind, covers, follow


class Unit(NamedTuple):
    """A piece of transcript as the file had it. Times are seconds."""

    id: str
    text: str
    start: float | None = None
    end: float | None = None
    speaker: str | None = None


class Origin(NamedTuple):
    """Where a sentence came from: unit indices, and character offsets in those units."""

    first_unit: int
    start: int
    last_unit: int
    stop: int

    def ends_before(self, other: "Origin") -> bool:
        """Whether all of this stretch lies before the other."""
        return (self.last_unit, self.stop) <= (other.first_unit, other.start)


class Sentence(NamedTuple):
    """The smallest thing that a row holds. The text keeps its transcription tags. Times are seconds."""

    text: str
    start: float | None = None
    end: float | None = None
    speaker: str | None = None
    origin: Origin | None = None
    spans: tuple[Span, ...] = ()
    id: str = ""
    """Given on entering a project, and kept through every edit. It is unique on its side of the talk."""
    start_estimated: bool = False
    end_estimated: bool = False
    """Whether the time was interpolated, as inside a unit, and not measured."""

    @property
    def labels(self) -> tuple[str, ...]:
        """The labels on the sentence or on any part of it."""
        return tuple(dict.fromkeys(span.value for span in self.spans if span.kind is SpanKind.LABEL))

    @property
    def note(self) -> str:
        """The notes on the sentence or on any part of it, one a line."""
        return "\n".join(span.value for span in self.spans if span.kind is SpanKind.NOTE)

    def is_wholly(self, label: str) -> bool:
        """Whether all of the sentence has the label."""
        labelled = [span for span in self.spans if span.kind is SpanKind.LABEL and span.value == label]
        return bool(labelled) and covers(labelled, self.text)

    def with_text(self, text: str) -> "Sentence":
        """Reworded, with its spans still on their words."""
        return self._replace(text=text, spans=follow(self.spans, self.text, text))

    def with_times(self, start: float | None, end: float | None) -> "Sentence":
        """Retimed by a person, so a time that changes counts as measured."""
        return self._replace(
            start=start,
            end=end,
            start_estimated=self.start_estimated and start == self.start,
            end_estimated=self.end_estimated and end == self.end,
        )

    def with_labels(self, labels: Iterable[str]) -> "Sentence":
        """With each of these labels on all of it, in place of any part that had the label."""
        sentence = self
        for label in labels:
            if not sentence.is_wholly(label):
                whole = Span(0, len(self.text), SpanKind.LABEL, label)
                sentence = self._replace(spans=(*sentence.without_label(label).spans, whole))
        return sentence

    def without_label(self, label: str) -> "Sentence":
        """With the label taken off every part."""
        kept = (span for span in self.spans if span.kind is not SpanKind.LABEL or span.value != label)
        return self._replace(spans=tuple(kept))

    def with_note(self, note: str) -> "Sentence":
        """With one note on all of it, in place of those that it has. An empty note removes them."""
        if note == self.note:
            return self
        kept = tuple(span for span in self.spans if span.kind is not SpanKind.NOTE)
        return self._replace(spans=(*kept, Span(0, len(self.text), SpanKind.NOTE, note)) if note else kept)
