"""From files to transcripts and bitexts, in whatever format they are."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from pathlib import Path

from hubalign.formats import registry, tier_selection
from hubalign.formats.alignments import ladder
from hubalign.formats.document import Document, Tier
from hubalign.formats.input import InputFile, Warn, codec_name, gc_paused, python_warning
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
    encoding: str | None = None
    """In place of the detected one. Where several files are read, it is for those that are not in Unicode."""

    def wish(self, side: Side) -> tier_selection.Wish:
        """What has been settled for one side."""
        named, tiers = (self.target_language, self.target_tiers) if side else (self.source_language, self.source_tiers)
        return tier_selection.Wish(side, code(named) if named else None, tiers)


class Reader:
    """Reads the files of one talk, each of them once. `among_others` says that the options serve other files too."""

    def __init__(self, options: ReadOptions | None = None, warn: Warn = python_warning, among_others: bool = False):
        self.options = options or ReadOptions()
        self._warn, self._among_others = warn, among_others
        self._documents: dict[Path, Document] = {}

    def document(self, path: Path) -> Document:
        """What a file holds. Its content decides the format before its ending does, as people save under any name."""
        if path not in self._documents:
            self._documents[path] = self._parse(path)
        return self._documents[path]

    def transcript(self, path: Path, side: Side = Side.SOURCE) -> Transcript:
        """One side, cut into sentences."""
        return self._side(path, side)[0]

    def pair(self, source_path: Path, target_path: Path) -> Bitext:
        """A talk from the speaker's transcript and the interpreter's."""
        self._among_others |= source_path != target_path
        source, source_tier = self._side(source_path, Side.SOURCE)
        target, target_tier = self._side(target_path, Side.TARGET)
        if _letters(source) == _letters(target):
            raise FileError(target_path, f"this is the same transcript as the other side, {source_path}")
        return Bitext(source, target, offset=0 if _share_a_clock(source_tier, target_tier) else None)

    def bitext(self, path: Path, texts: Sequence[Path] = ()) -> Bitext:
        """A talk from a file that holds both sides. A ladder needs its two `texts`."""
        document = self.document(path)
        if document.rungs:
            files = [self._open(Path(each), among_others=True) for each in texts]
            document = ladder.with_texts(document, path, files)
            self._pass_on_warnings(*files)
        with gc_paused():
            tiers = tier_selection.both(document, path, *map(self.options.wish, Side))
            links = _links(document, *tiers, path)
            source, target = (_transcript(tiers[side], self.options, side, links is not None) for side in Side)
        if not (source.sentences or target.sentences):
            raise FileError(path, "the file holds no sentences")
        offset = 0 if _share_a_clock(*tiers) else document.offset
        bitext = Bitext(source, target, offset=offset, metadata=document.metadata)
        return bitext if links is None else bitext.with_links(links)

    def aligned(self, path: Path, texts: Sequence[Path] = ()) -> AlignedBitext:
        """A talk from a file that must have links."""
        bitext = self.bitext(path, texts)
        if not isinstance(bitext, AlignedBitext):
            raise FileError(path, "the file has no links; align it first")
        return bitext

    def _open(self, path: Path, among_others: bool, unicode: bool = False) -> InputFile:
        chosen = codec_name(self.options.encoding) if self.options.encoding else None
        return InputFile(path, chosen, shared=among_others, unicode=unicode)

    def _parse(self, path: Path) -> Document:
        if path.suffix.lower() in _FOREIGN:
            raise FileError(path, f"{path.suffix} files cannot be read; save it as .docx, .xlsx or plain text")
        found = registry.by_ending(path, registry.READABLE) or registry.BY_KEY["text"]
        file, encoding = self._open(path, self._among_others, found.unicode), None
        if not found.zipped:
            found = registry.by_sign(unicodedata.normalize("NFKC", file.text[:6000])) or found
            encoding = file.encoding
        with gc_paused():
            document = found.code.read(file)
        self._pass_on_warnings(file)
        return replace(document, encoding=encoding)

    def _pass_on_warnings(self, *files: InputFile) -> None:
        for file in files:
            for warning in file.warnings:
                self._warn(warning)

    def _side(self, path: Path, side: Side) -> tuple[Transcript, Tier]:
        tier = tier_selection.one(self.document(path), path, self.options.wish(side))
        with gc_paused():
            transcript = _transcript(tier, self.options, side, in_rows=False)
        if not transcript.sentences:
            raise FileError(path, "the file holds no speech")
        return transcript, tier


def read_document(path: Path | str, choice: ReadOptions | None = None, *, warn: Warn = python_warning) -> Document:
    """The tiers of a file, before any is chosen or cut into sentences."""
    return Reader(choice, warn).document(Path(path))


def read_transcript(
    path: Path | str, choice: ReadOptions | None = None, side: Side = Side.SOURCE, *, warn: Warn = python_warning
) -> Transcript:
    """One side of a talk, cut into sentences."""
    return Reader(choice, warn).transcript(Path(path), side)


def read_pair(
    source: Path | str, target: Path | str, choice: ReadOptions | None = None, *, warn: Warn = python_warning
) -> Bitext:
    """A talk from the speaker's transcript and the interpreter's."""
    return Reader(choice, warn).pair(Path(source), Path(target))


def read_bitext(
    path: Path | str, choice: ReadOptions | None = None, texts: Sequence[Path] = (), *, warn: Warn = python_warning
) -> Bitext:
    """A talk from a file that holds both sides. A ladder needs its two `texts`."""
    return Reader(choice, warn).bitext(Path(path), texts)


def read_aligned(
    path: Path | str, choice: ReadOptions | None = None, texts: Sequence[Path] = (), *, warn: Warn = python_warning
) -> AlignedBitext:
    """A talk from a file that must have links."""
    return Reader(choice, warn).aligned(Path(path), texts)


def _letters(transcript: Transcript) -> str:
    return origins.without_spaces("".join(sentence.text for sentence in transcript.sentences))


def _share_a_clock(source: Tier, target: Tier) -> bool:
    return source.clock is not None and source.clock == target.clock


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
