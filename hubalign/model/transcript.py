"""One side of a talk, and the two sides together, before and after aligning."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple, Self

from hubalign.model.link import Link, Side
from hubalign.model.sentence import Sentence, Unit

FieldValue = str | int | float | bool
"""The value of a metadata field."""


class Recording(NamedTuple):
    """A sound or video file that goes with one side."""

    path: str
    channel: int | None = None
    """0 for the left and 1 for the right. None mixes them."""
    offset: float = 0
    """The time in the recording at which the transcript's clock reads 0."""
    track: int = 0
    """Which of the file's audio tracks, where floor and booth are recorded apart."""


@dataclass(frozen=True)
class Metadata:
    """Free fields, such as topic or rank, on a talk, its speech and its interpreter."""

    talk: Mapping[str, FieldValue] = field(default_factory=dict)
    speech: Mapping[str, FieldValue] = field(default_factory=dict)
    interpreter: Mapping[str, FieldValue] = field(default_factory=dict)

    @property
    def fields(self) -> dict[str, FieldValue]:
        """All of them together. Where names are the same, the talk's own value holds."""
        return {**self.speech, **self.interpreter, **self.talk}


@dataclass(frozen=True)
class Transcript:
    """One side: its sentences, and the units of the file that they were made from."""

    language: str
    sentences: Sequence[Sentence]
    units: Sequence[Unit] = ()
    recording: Recording | None = None


@dataclass(frozen=True)
class Bitext:
    """A speech and one rendition of it. Only an `AlignedBitext` has links."""

    source: Transcript
    target: Transcript
    links: Sequence[Link] | None = field(default=None, init=False)
    offset: float | None = field(default=None, kw_only=True)
    """The interpreter's clock less the speaker's, in seconds, where that is known."""
    metadata: Metadata = field(default_factory=Metadata, kw_only=True)

    def on(self, side: Side) -> Transcript:
        """The transcript of that side."""
        return self.target if side else self.source

    def sentences(self, link: Link, side: Side) -> Sequence[Sentence]:
        """The sentences that a row holds on that side."""
        held = link.on(side)
        return self.on(side).sentences[held.start : held.stop]

    def with_side(self, side: Side, transcript: Transcript) -> Self:
        """With another transcript on that side."""
        return replace(self, target=transcript) if side else replace(self, source=transcript)

    def with_links(self, links: Sequence[Link]) -> "AlignedBitext":
        """The same text in these rows."""
        return AlignedBitext(self.source, self.target, links, offset=self.offset, metadata=self.metadata)

    def without_links(self) -> "Bitext":
        """The same text, not aligned."""
        return Bitext(self.source, self.target, offset=self.offset, metadata=self.metadata)


@dataclass(frozen=True)
class AlignedBitext(Bitext):
    """A bitext whose links hold every sentence once, in order."""

    links: Sequence[Link] = field()
