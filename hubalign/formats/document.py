"""What every reader returns."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from typing import Any

from hubalign.formats.input import Encoding, Estimate
from hubalign.languages import code, detect
from hubalign.model import AlignedBitext, Bitext, Link, Metadata, Recording, RowState, Sentence, Side, Transcript, Unit
from hubalign.text.cutting import UnitKind

new_unit: Callable[[tuple[str, str, float | None, float | None, str | None]], Unit] = partial(tuple.__new__, Unit)
"""Twice as fast as `Unit(…)`, for the readers' inner loops."""
new_sentence: Callable[[tuple[Any, ...]], Sentence] = partial(tuple.__new__, Sentence)
"""Likewise. Every field must be given."""
new_link: Callable[[tuple[range, range, RowState, float | None]], Link] = partial(tuple.__new__, Link)
"""Likewise."""
State = tuple[RowState, float | None]
"""How far a row has been checked, and its confidence."""


@dataclass(frozen=True)
class Tier:
    """One voice or column of a file, before sentence cutting."""

    name: str
    units: Sequence[Unit]
    kind: UnitKind = UnitKind.FRAGMENTS
    declared: str | None = None
    """The language, if the file gives it."""
    side: Side | None = None
    secondary: bool = False
    """It annotates speech, and is not speech itself."""
    words: Sequence[Unit] = ()
    """The same text in shorter units, whose times serve for cutting."""
    clock: str | None = None
    """Tiers that name the same clock have comparable times."""
    recording: Recording | None = None
    rows: Sequence[int] | None = None
    """In an aligned file, the row that holds each unit."""
    part: str = ""
    """The sheet or table that those rows belong to."""
    final: Transcript | None = None
    """A sentence for each unit, where the file holds more of them than a unit can."""

    @cached_property
    def texts(self) -> list[str]:
        """The text of each unit that has any."""
        return [unit.text for unit in self.units if unit.text and not unit.text.isspace()]

    @cached_property
    def language(self) -> str:
        """The bare code of the declared language, or else of the detected one."""
        return code(self.declared) if self.declared else detect(unit.text for unit in self.units if unit.text)

    @classmethod
    def of(cls, side: Side, transcript: Transcript, rows: Sequence[int] | None) -> "Tier":
        """A side whose sentences are final."""
        units = [
            new_unit((str(index), sentence.text, sentence.start, sentence.end, sentence.speaker))
            for index, sentence in enumerate(transcript.sentences)
        ]
        return cls(side.name.lower(), units, UnitKind.SENTENCES, transcript.language, side, rows=rows, final=transcript)


@dataclass(frozen=True)
class Document:
    """All that a reader finds in a file."""

    tiers: Sequence[Tier]
    states: Mapping[int, State] = field(default_factory=dict)
    """By row."""
    offset: float | None = None
    rungs: Sequence[tuple[int, int]] = ()
    """A ladder's cuts. Its texts are elsewhere."""
    metadata: Metadata = field(default_factory=Metadata)
    encoding: Encoding | None = None
    """What the file was decoded as, if it is text."""
    estimated_times: Collection[Estimate] = ()
    """The times that the reader made up."""
    is_written: bool = False
    """Whether the format only ever holds text that was written for reading."""

    @classmethod
    def of(cls, bitext: Bitext) -> "Document":
        """A talk whose sentences are final."""
        tiers, states = [Tier.of(side, bitext.on(side), None) for side in Side], {}
        if isinstance(bitext, AlignedBitext):
            states = {row: (link.state, link.confidence) for row, link in enumerate(bitext.links)}
            for side in Side:
                rows = [row for row, link in enumerate(bitext.links) for _ in link.on(side)]
                tiers[side] = replace(tiers[side], rows=rows)
        return cls(tiers, states, bitext.offset, metadata=bitext.metadata)


class Collected:
    """One side of a file that hubalign wrote, gathered a sentence at a time."""

    def __init__(self) -> None:
        self.sentences: list[Sentence] = []
        self.rows: list[int] = []

    def tier(self, side: Side, named: str | None, recording: Recording | None = None) -> Tier:
        """What has been gathered. `named` is its language, if the file gives it."""
        found = code(named) if named else detect(sentence.text for sentence in self.sentences)
        return Tier.of(side, Transcript(found, self.sentences, (), recording), self.rows)
