"""What was said: units as a file had them, and the sentences made from them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from hubalign.model.link import Link, Side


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


class Sentence(NamedTuple):
    """The text keeps its transcription tags. Times are seconds."""

    text: str
    start: float | None = None
    end: float | None = None
    speaker: str | None = None
    origin: Origin | None = None
    labels: tuple[str, ...] = ()
    note: str = ""


class Recording(NamedTuple):
    path: str
    channel: int | None = None
    """0 for the left and 1 for the right. None mixes them."""
    offset: float = 0
    """The time in the recording at which the transcript's clock reads 0."""


@dataclass(frozen=True)
class Transcript:
    language: str
    sentences: Sequence[Sentence]
    units: Sequence[Unit] = ()
    recording: Recording | None = None


@dataclass(frozen=True)
class Bitext:
    """A speech and one interpretation of it. The links, once there, hold every sentence once, in order."""

    source: Transcript
    target: Transcript
    links: Sequence[Link] | None = None
    offset: float | None = None
    """The interpreter's clock less the speaker's, in seconds, where that is known."""

    def on(self, side: Side) -> Transcript:
        return self.target if side else self.source

    def sentences(self, link: Link, side: Side) -> Sequence[Sentence]:
        held = link.on(side)
        return self.on(side).sentences[held.start : held.stop]
