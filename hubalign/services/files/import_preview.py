"""What an import would read, before anything is stored."""

from collections import Counter
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from hubalign.formats import ReadOptions
from hubalign.formats.input import Encoding
from hubalign.formats.pairing.file_pairing import TalkFiles
from hubalign.formats.reader import Reader
from hubalign.formats.selection import tier_selection
from hubalign.model import FileError, Progress, Sentence, Side, no_progress

_SHOWN = 100  # sentences
ENCODINGS = (
    *("utf-8", "utf-16", "cp932", "euc_jp", "iso2022_jp", "gb18030", "big5", "cp949", "cp874"),
    *("cp1250", "cp1251", "cp1252", "cp1253", "cp1254", "cp1255", "cp1256", "cp1257", "cp1258"),
    *("iso8859-2", "koi8-r", "mac-roman"),
)
"""Common encodings, for a menu. `ReadOptions.encoding` takes any that Python knows."""


class Voice(NamedTuple):
    """A tier, column or speaker that could make up a side."""

    name: str
    key: str
    """What names it in a `ReadOptions`."""
    language: str
    units: int
    taken: bool


class SidePreview(NamedTuple):
    """What one side would be made from, and its first sentences."""

    voices: list[Voice]
    language: str = ""
    total: int = 0
    sentences: Sequence[Sentence] = ()
    encoding: Encoding | None = None
    """What its file was decoded as, if that is a text file."""


class Preview(NamedTuple):
    """What a talk's files read as."""

    sides: list[SidePreview]
    aligned: bool = False
    problem: FileError | None = None
    """Why it cannot be imported. An `Unclear` asks for tiers, and an `EncodingError` for an encoding."""
    warnings: Sequence[FileError] = ()
    """What was repaired, guessed or left out."""


def preview(source: TalkFiles, choice: ReadOptions, progress: Progress = no_progress) -> Preview:
    """Read a talk's files. The tiers are listed even when they cannot be told apart, so that the user can choose."""
    paths = source.paths if len(source.paths) == 2 else (source.paths[0], source.paths[0])
    two_files = paths[0] != paths[1]
    warnings: list[FileError] = []
    reader = Reader(choice, warnings.append, among_others=two_files)
    sides = [SidePreview([]) for _ in Side]
    try:
        for side, path in zip(Side, paths, strict=True):
            sides[side] = SidePreview(_voices(reader, path, side, two_files), encoding=reader.document(path).encoding)
        bitext = source.read_with(reader)
    except FileError as error:
        return Preview(sides, problem=error, warnings=warnings)
    for side in Side:
        transcript = bitext.on(side)
        sides[side] = sides[side]._replace(
            language=transcript.language, total=len(transcript.sentences), sentences=list(transcript.sentences[:_SHOWN])
        )
    return Preview(sides, bitext.links is not None, warnings=warnings)


def _voices(reader: Reader, path: Path, side: Side, two_files: bool) -> list[Voice]:
    named, chosen = reader.options.for_side(side).tiers, None
    tiers, voices = reader.voices(path), []
    with suppress(FileError):
        chosen = reader.tier(path, side) if two_files else reader.tiers(path)[side]
    namesakes = Counter(tier.name.strip().casefold() for tier in tiers)
    for number, tier in enumerate(tiers, 1):
        key = tier.name if namesakes[tier.name.strip().casefold()] == 1 else str(number)
        taken = key in named if named else chosen is not None and tier_selection.is_part_of(tier, chosen)
        if tier.texts:
            voices.append(Voice(tier.name, key, tier.language, len(tier.texts), taken))
    return voices
