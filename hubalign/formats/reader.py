"""From files to transcripts and bitexts, in whatever format they are."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from hubalign.formats import registry, tier_selection
from hubalign.formats.alignments import ladder
from hubalign.formats.document import Document, Tier
from hubalign.formats.input import InputFile, gc_paused
from hubalign.languages import code
from hubalign.model import AlignedBitext, Bitext, FileError, Link, Origin, RowState, Sentence, Side, Transcript, origins
from hubalign.text import cutting

# Read as plain text, these would turn their markup into sentences.
_FOREIGN = {".doc", ".htm", ".html", ".hubalign", ".ods", ".odt", ".pdf", ".rtf", ".xls"}


@dataclass(frozen=True)
class ReadOptions:
    """What the user has settled. The rest is taken from the files."""

    source_language: str | None = None
    target_language: str | None = None
    source_tiers: Sequence[str] = ()
    target_tiers: Sequence[str] = ()
    presegmented: bool = False
    """The files' own lines or units are the sentences."""

    def wish(self, side: Side) -> tier_selection.Wish:
        named, tiers = (self.target_language, self.target_tiers) if side else (self.source_language, self.source_tiers)
        return tier_selection.Wish(side, code(named) if named else None, tiers)


def read_document(path: Path | str) -> Document:
    """The content decides the format before the ending does, since transcripts are saved under any name."""
    file = InputFile(Path(path))
    if file.path.suffix.lower() in _FOREIGN:
        raise file.error(f"{file.path.suffix} files cannot be read; save it as .docx, .xlsx or plain text")
    found = registry.by_ending(file.path, registry.READABLE) or registry.BY_KEY["text"]
    if not found.zipped:
        found = registry.by_sign(unicodedata.normalize("NFKC", file.text[:6000])) or found
    with gc_paused():
        return found.code.read(file)


def read_transcript(path: Path | str, choice: ReadOptions | None = None, side: Side = Side.SOURCE) -> Transcript:
    return _side(Path(path), choice or ReadOptions(), side)[0]


def read_pair(source: Path | str, target: Path | str, choice: ReadOptions | None = None) -> Bitext:
    choice, paths = choice or ReadOptions(), (Path(source), Path(target))
    (one, tier), (two, other) = (_side(paths[side], choice, side) for side in Side)
    if len({origins.without_spaces("".join(s.text for s in side.sentences)) for side in (one, two)}) == 1:
        raise FileError(paths[1], f"this is the same transcript as the other side, {source}")
    return Bitext(one, two, offset=0 if tier.clock and tier.clock == other.clock else None)


def read_bitext(path: Path | str, choice: ReadOptions | None = None, texts: Sequence[Path] = ()) -> Bitext:
    """Read a file that holds both sides. A ladder needs its two `texts`."""
    path, choice = Path(path), choice or ReadOptions()
    document = read_document(path)
    if document.rungs:
        document = ladder.with_texts(document, path, texts)
    with gc_paused():
        tiers = tier_selection.both(document, path, choice.wish(Side.SOURCE), choice.wish(Side.TARGET))
        links = _links(document, *tiers, path)
        source, target = (_transcript(tiers[side], choice, side, links is not None) for side in Side)
    if not (source.sentences or target.sentences):
        raise FileError(path, "the file holds no sentences")
    offset = 0 if tiers[0].clock and tiers[0].clock == tiers[1].clock else document.offset
    bitext = Bitext(source, target, offset=offset, metadata=document.metadata)
    return bitext if links is None else bitext.with_links(links)


def read_aligned(path: Path | str, choice: ReadOptions | None = None, texts: Sequence[Path] = ()) -> AlignedBitext:
    """As `read_bitext`, for a file that must have links."""
    bitext = read_bitext(path, choice, texts)
    if not isinstance(bitext, AlignedBitext):
        raise FileError(Path(path), "the file has no links; align it first")
    return bitext


def _side(path: Path, choice: ReadOptions, side: Side) -> tuple[Transcript, Tier]:
    tier = tier_selection.one(read_document(path), path, choice.wish(side))
    with gc_paused():
        read = _transcript(tier, choice, side, False)
    if not read.sentences:
        raise FileError(path, "the file holds no speech")
    return read, tier


def _transcript(tier: Tier, choice: ReadOptions, side: Side, in_rows: bool) -> Transcript:
    language = choice.wish(side).language or tier.language
    if tier.final is not None:
        return replace(tier.final, language=language)
    if in_rows:
        whole = [Sentence(*unit[1:], Origin(k, 0, k, len(unit.text))) for k, unit in enumerate(tier.units)]
        return Transcript(language, whole, tier.units, tier.recording)
    kind, units = (
        (cutting.UnitKind.SENTENCES, tier.units) if choice.presegmented else (tier.kind, tier.words or tier.units)
    )
    return Transcript(language, cutting.sentences(units, kind, language), units, tier.recording)


def _links(document: Document, source: Tier, target: Tier, path: Path) -> list[Link] | None:
    if source.rows is None or target.rows is None or source.part != target.part:
        return None
    for tier, rows in ((source, source.rows), (target, target.rows)):
        if list(rows) != sorted(rows):
            at = next(k for k in range(1, len(rows)) if rows[k] < rows[k - 1])
            raise FileError(path, f"the rows are out of order at {tier.units[at].text[:40]!r}; links cannot cross")
    sources, targets, links, i, j = Counter(source.rows), Counter(target.rows), [], 0, 0
    for row in sorted({*sources, *targets}):
        spans = range(i, i := i + sources.get(row, 0)), range(j, j := j + targets.get(row, 0))
        links.append(Link(*spans, *document.states.get(row, (RowState.UNCHECKED, None))))
    return links
