"""From files to transcripts and bitexts, in whatever format they are."""

import unicodedata
from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, repeat
from pathlib import Path

from hubalign.formats import registry
from hubalign.formats.alignments import ladder
from hubalign.formats.document import Document, Tier, new_link, new_sentence
from hubalign.formats.input import Estimate, InputFile, Warn, codec_name, gc_paused, python_warning
from hubalign.formats.selection import foreign_formats, language_evidence, tier_selection
from hubalign.languages import code
from hubalign.model import (
    AlignedBitext,
    Bitext,
    FileError,
    Link,
    Metadata,
    Origin,
    RowState,
    Sentence,
    Side,
    Transcript,
    Unit,
    origins,
)
from hubalign.text import cutting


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

    def for_side(self, side: Side) -> tier_selection.SideChoice:
        """What has been settled for one side."""
        named, tiers = (self.target_language, self.target_tiers) if side else (self.source_language, self.source_tiers)
        return tier_selection.SideChoice(side, code(named) if named else None, tiers)


class Reader:
    """Reads the files of one talk, each of them once. `among_others` says that the options serve other files too."""

    def __init__(
        self, options: ReadOptions | None = None, warn: Warn = python_warning, among_others: bool = False
    ) -> None:
        self.options = options or ReadOptions()
        self._warn, self._among_others = warn, among_others
        self._documents: dict[Path, Document] = {}
        self._voices: dict[Path, list[Tier]] = {}

    def document(self, path: Path) -> Document:
        """What a file holds. Its content decides the format before its ending does, as people save under any name."""
        if path not in self._documents:
            self._documents[path] = self._parse(path)
        return self._documents[path]

    def voices(self, path: Path) -> list[Tier]:
        """The tiers of a file that the sides are chosen from."""
        if path not in self._voices:
            self._voices[path] = tier_selection.voices(self.document(path))
        return self._voices[path]

    def tier(self, path: Path, side: Side) -> Tier:
        """The tier for one side, from a file that need not hold the other."""
        return tier_selection.one_side(self.voices(path), path, self.options.for_side(side))

    def tiers(self, path: Path) -> tuple[Tier, Tier]:
        """The tiers for both sides, from one file."""
        return tier_selection.both_sides(self.voices(path), path, [self.options.for_side(side) for side in Side])

    def transcript(self, path: Path, side: Side = Side.SOURCE) -> Transcript:
        """One side, cut into sentences."""
        tier = self.tier(path, side)
        self._warn_of_other_tiers(path, {side: tier})
        return self._speech(path, tier, side)

    def pair(self, source_path: Path, target_path: Path, fields: Mapping[str, str] | None = None) -> Bitext:
        """A talk from the speaker's transcript and the interpreter's, with these `fields` as its metadata."""
        self._among_others |= source_path != target_path
        paths = dict(zip(Side, (source_path, target_path), strict=True))
        tiers = {side: self.tier(path, side) for side, path in paths.items()}
        source, target = (self._speech(path, tiers[side], side) for side, path in paths.items())
        if _letters(source) == _letters(target):
            raise FileError(target_path, f"this is the same transcript as the other side, {source_path}")
        for path in dict.fromkeys(paths.values()):
            self._warn_of_other_tiers(path, {side: tiers[side] for side in Side if paths[side] == path})
        metadata = Metadata(talk=dict(fields or {}))
        return Bitext(source, target, offset=0 if _share_a_clock(*tiers.values()) else None, metadata=metadata)

    def bitext(self, path: Path, texts: Sequence[Path] = ()) -> Bitext:
        """A talk from a file that holds both sides. A ladder needs its two `texts`."""
        document = self.document(path)
        if document.rungs:
            files = [self._open(Path(each), among_others=True) for each in texts]
            self._voices[path] = list(ladder.with_texts(document, path, files).tiers)
            self._pass_on_warnings(*files)
        with gc_paused():
            tiers = self.tiers(path)
            links = _links(document, *tiers, path)
            source, target = (self._sentences(path, tiers[side], side, in_rows=links is not None) for side in Side)
        if not (source.sentences or target.sentences):
            raise FileError(path, "the file holds no sentences")
        self._warn_of_other_tiers(path, dict(zip(Side, tiers, strict=True)))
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
        foreign_formats.refuse_by_ending(path)
        found = registry.by_ending(path, registry.READABLE) or registry.BY_KEY["text"]
        file, encoding = self._open(path, self._among_others, found.unicode), None
        if not found.zipped:
            foreign_formats.refuse_by_content(file)
            found = registry.by_sign(unicodedata.normalize("NFKC", file.text[:6000])) or found
            encoding = file.encoding
        with gc_paused():
            document = found.code.read(file)
        self._pass_on_warnings(file)
        return replace(document, encoding=encoding, estimated_times=file.estimated_times)

    def _pass_on_warnings(self, *files: InputFile) -> None:
        for warning in {str(each): each for file in files for each in file.warnings}.values():
            self._warn(warning)

    def _warn_of_other_tiers(self, path: Path, chosen: Mapping[Side, Tier]) -> None:
        """Name the speech that is left out, unless the user chose it so."""
        if all(self.options.for_side(side).tiers for side in chosen):
            return
        spoken = tier_selection.speech(self.voices(path))
        left_out = [
            tier for tier in spoken if not any(tier_selection.is_part_of(tier, each) for each in chosen.values())
        ]
        if left_out:
            names = ", ".join(repr(tier.name) for tier in left_out[:10])
            self._warn(FileError(path, f"these tiers were left out: {names}; --source-tier and --target-tier choose"))

    def _speech(self, path: Path, tier: Tier, side: Side) -> Transcript:
        with gc_paused():
            transcript = self._sentences(path, tier, side, in_rows=False)
        if not transcript.sentences:
            raise FileError(path, "the file holds no speech")
        return transcript

    def _sentences(self, path: Path, tier: Tier, side: Side, in_rows: bool) -> Transcript:
        named = self.options.for_side(side).language
        language = named or tier.language
        if (named or tier.declared) and (found := language_evidence.contradiction(language, tier.texts)):
            option = f"--{side.name.lower()}-lang"
            cause = f"the {side.name.lower()} is said to be in {language!r}, but it looks like {found!r}"
            self._warn(FileError(path, f"{cause}; check that the sides are not swapped, or correct it with {option}"))
        if tier.final is not None:
            return replace(tier.final, language=language)
        if in_rows:
            units, sentences = tier.units, [_whole(unit, index) for index, unit in enumerate(tier.units)]
        elif self.options.presegmented:
            units, sentences = tier.units, cutting.sentences(tier.units, cutting.UnitKind.SENTENCES, language)
        else:
            units = tier.words or tier.units
            sentences = cutting.sentences(units, tier.kind, language)
        if estimated := self.document(path).estimated_times:
            sentences = [_marked_if_estimated(sentence, units, estimated) for sentence in sentences]
        return Transcript(language, sentences, units, tier.recording)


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


def _whole(unit: Unit, index: int) -> Sentence:
    origin = Origin(index, 0, index, len(unit.text))
    return new_sentence((unit.text, unit.start, unit.end, unit.speaker, origin, (), "", False, False))


def _marked_if_estimated(sentence: Sentence, units: Sequence[Unit], estimated: Collection[Estimate]) -> Sentence:
    if sentence.origin is None:
        return sentence
    first, last = units[sentence.origin.first_unit], units[sentence.origin.last_unit]
    start_made_up = sentence.start is not None and (first.id, "start", first.start) in estimated
    end_made_up = sentence.end is not None and (last.id, "end", last.end) in estimated
    return sentence._replace(
        start_estimated=sentence.start_estimated or start_made_up, end_estimated=sentence.end_estimated or end_made_up
    )


def _links(document: Document, source: Tier, target: Tier, path: Path) -> list[Link] | None:
    """The rows that two tiers share, if they are aligned."""
    if source.rows is None or target.rows is None or source.part != target.part:
        return None
    for tier, rows in ((source, source.rows), (target, target.rows)):
        if list(rows) != sorted(rows):
            at = next(index for index in range(1, len(rows)) if rows[index] < rows[index - 1])
            raise FileError(path, f"the rows are out of order at {tier.units[at].text[:40]!r}; links cannot cross")
    numbers = sorted({*source.rows, *target.rows})
    states = map(document.states.get, numbers, repeat((RowState.UNCHECKED, None)))
    sides = zip(_held(source.rows, numbers), _held(target.rows, numbers), strict=True)
    return [new_link(held + state) for held, state in zip(sides, states, strict=True)]


def _held(rows: Sequence[int], numbers: Sequence[int]) -> Iterator[range]:
    """The units that each of the numbered rows holds, given each unit's row."""
    cuts = [0, *accumulate(map(Counter(rows).get, numbers, repeat(0)))]
    return map(range, cuts, cuts[1:])
