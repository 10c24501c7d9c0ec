"""What an import would read, before anything is stored."""

from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hubalign.formats import ReadOptions, read_document, tier_selection
from hubalign.formats.file_pairing import TalkFiles
from hubalign.model import FileError, Progress, Sentence, Side, no_progress

_SHOWN = 100  # sentences


class Voice(NamedTuple):
    name: str
    key: str
    """What names it in a `ReadOptions`."""
    language: str
    units: int
    taken: bool


class SidePreview(NamedTuple):
    voices: list[Voice]
    language: str = ""
    total: int = 0
    sentences: Sequence[Sentence] = ()


class Preview(NamedTuple):
    sides: list[SidePreview]
    aligned: bool = False
    problem: FileError | None = None


def preview(source: TalkFiles, choice: ReadOptions, progress: Progress = no_progress) -> Preview:
    """The tiers are listed even when they cannot be told apart, so that the user can choose."""
    paths = source.paths[:2] if len(source.paths) == 2 else source.paths[:1] * 2
    voices: list[list[Voice]] = [[], []]
    try:
        voices = [_voices(paths[side], choice, side, paths[0] != paths[1]) for side in Side]
        bitext = source.read(choice)
    except FileError as error:
        return Preview([SidePreview(each) for each in voices], problem=error)
    read = (bitext.on(side) for side in Side)
    sides = (
        SidePreview(own, each.language, len(each.sentences), list(each.sentences[:_SHOWN]))
        for own, each in zip(voices, read, strict=True)
    )
    return Preview(list(sides), bitext.links is not None)


def _voices(path: Path, choice: ReadOptions, side: Side, alone: bool) -> list[Voice]:
    document, wishes, taken = read_document(path), [choice.wish(each) for each in Side], list[str]()
    with suppress(FileError):
        tier = (
            tier_selection.one(document, path, wishes[side])
            if alone
            else tier_selection.both(document, path, *wishes)[side]
        )
        taken = [tier.name, *tier.name.split(" + ")]
    tiers, found = tier_selection.voices(document), []
    for number, tier in enumerate(tiers, 1):
        unique = sum(other.name.strip().casefold() == tier.name.strip().casefold() for other in tiers) == 1
        key, units = tier.name if unique else str(number), sum(bool(unit.text.strip()) for unit in tier.units)
        chosen = key in wishes[side].tiers if wishes[side].tiers else tier.name in taken
        found += [Voice(tier.name, key, tier.language, units, chosen)] if units else []
    return found
