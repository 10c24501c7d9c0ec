"""What every reader returns."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial

from hubalign.formats.input import Encoding
from hubalign.languages import code, detect
from hubalign.model import Bitext, Metadata, Recording, RowState, Sentence, Side, Transcript, Unit
from hubalign.text.cutting import UnitKind

new_unit: Callable[[tuple[str, str, float | None, float | None, str | None]], Unit] = partial(tuple.__new__, Unit)
"""Twice as fast as `Unit(…)`, for the readers' inner loops."""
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
    def language(self) -> str:
        return code(self.declared) if self.declared else detect(u.text for u in self.units if u.text)

    @classmethod
    def of(cls, side: Side, transcript: Transcript, rows: Sequence[int] | None) -> "Tier":
        units = [new_unit((str(k), s[0], s[1], s[2], s[3])) for k, s in enumerate(transcript.sentences)]
        return cls(side.name.lower(), units, UnitKind.SENTENCES, transcript.language, side, rows=rows, final=transcript)


@dataclass(frozen=True)
class Document:
    tiers: Sequence[Tier]
    states: Mapping[int, State] = field(default_factory=dict)
    offset: float | None = None
    rungs: Sequence[tuple[int, int]] = ()
    """A ladder's cuts. Its texts are elsewhere."""
    metadata: Metadata = field(default_factory=Metadata)
    encoding: Encoding | None = None
    """What the file was decoded as, if it is text."""

    @classmethod
    def of(cls, bitext: Bitext) -> "Document":
        links = bitext.links or ()
        rows = ([row for row, link in enumerate(links) for _ in link.on(side)] for side in Side)
        tiers = [Tier.of(s, bitext.on(s), None if bitext.links is None else r) for s, r in zip(Side, rows, strict=True)]
        return cls(
            tiers,
            {row: (link.state, link.confidence) for row, link in enumerate(links)},
            bitext.offset,
            metadata=bitext.metadata,
        )


class Collected:
    """One side of a file that hubalign wrote, gathered a sentence at a time."""

    def __init__(self) -> None:
        self.sentences: list[Sentence] = []
        self.rows: list[int] = []

    def tier(self, side: Side, named: str | None, recording: Recording | None = None) -> Tier:
        found = code(named) if named else detect(s.text for s in self.sentences)
        return Tier.of(side, Transcript(found, self.sentences, (), recording), self.rows)
