"""From files to transcripts and bitexts, in whatever format they are."""

from dataclasses import replace
from pathlib import Path

from hubalign.formats.files import read_text
from hubalign.formats.table import Format, check_readable, format_of
from hubalign.formats.tier import Tier
from hubalign.model import Bitext, FileError, Transcript
from hubalign.text import cutting
from hubalign.text.language import code, detect


def read_tiers(path: Path | str) -> list[Tier]:
    found, text = _open(Path(path))
    return found.tiers(text, Path(path))


def read_transcript(path: Path | str, language: str | None = None, presegmented: bool = False) -> Transcript:
    """Read one side. With `presegmented`, the file's own lines or units are the sentences."""
    tier, *others = read_tiers(path)
    if others:
        names = ", ".join(each.name for each in (tier, *others))
        raise FileError(Path(path), f"the file holds more than one side ({names}), so it cannot be one side of a talk")
    language = code(language) if language else detect(unit.text for unit in tier.units if unit.text)
    sentences = cutting.sentences(tier.units, cutting.Units.SENTENCES if presegmented else tier.kind, language)
    if not sentences:
        raise FileError(Path(path), "the file holds no speech")
    return Transcript(language, sentences, tier.units)


def read_pair(
    source: Path | str,
    target: Path | str,
    source_language: str | None = None,
    target_language: str | None = None,
    presegmented: bool = False,
) -> Bitext:
    sides = (
        read_transcript(source, source_language, presegmented),
        read_transcript(target, target_language, presegmented),
    )
    said = ["".join("".join(sentence.text for sentence in side.sentences).split()) for side in sides]
    if said[0] == said[1]:
        raise FileError(Path(target), f"this is the same transcript as the other side, {source}")
    return Bitext(*sides)


def read_bitext(
    path: Path | str, source_language: str | None = None, target_language: str | None = None, aligned: bool = False
) -> Bitext:
    """Read a file that holds both sides. With `aligned`, it must have links."""
    found, text = _open(Path(path))
    if found.read_bitext is None:
        raise FileError(Path(path), f"this is {found.name} and holds one side only; give both transcripts")
    bitext = found.read_bitext(text, Path(path))
    if not (bitext.source.sentences or bitext.target.sentences):
        raise FileError(Path(path), "the file holds no sentences")
    if aligned and bitext.links is None:
        raise FileError(Path(path), 'the file has no "links"; align it first')
    source, target = (
        replace(side, language=code(language)) if language else side
        for side, language in ((bitext.source, source_language), (bitext.target, target_language))
    )
    return Bitext(source, target, bitext.links)


def holds_both_sides(path: Path) -> bool:
    return _open(path)[0].read_bitext is not None


def _open(path: Path) -> tuple[Format, str]:
    check_readable(path)
    text = read_text(path)
    return format_of(path, text), text
