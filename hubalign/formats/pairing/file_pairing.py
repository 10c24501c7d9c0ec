"""Which files make which talks. Transcripts in a folder are paired by their names."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from hubalign.formats import registry
from hubalign.formats.input import NotATranscript, Warn, python_warning
from hubalign.formats.pairing import file_names, matching
from hubalign.formats.pairing.matching import OneSide, SpeakerUnclear
from hubalign.formats.reader import Reader, ReadOptions
from hubalign.formats.selection import tier_selection
from hubalign.model import Bitext, FileError, Progress, Side, no_progress
from hubalign.model.errors import translate_os_errors

__all__ = ["FoundTalks", "SpeakerUnclear", "TalkFiles", "by_name", "find", "of_file", "of_pair"]

_HIDDEN = re.compile(r"[.~]")
_ABOUT_THE_CORPUS = re.compile(r"^(?:readme|licen[cs]e|copying|changelog)|\.links\.tsv$", re.IGNORECASE)
_STARTS_AS_A_BITEXT = re.compile(rb'\W*"(?:source|target)(?:_lang)?"')
_NAMED = 5  # files in a note


class TalkFiles(NamedTuple):
    """The files that make one talk."""

    name: str
    paths: tuple[Path, ...]
    """A file with both sides, or two transcripts, or a ladder and its two texts."""
    interpreter: str = ""
    """As the files' names give it."""
    is_translation: bool = False
    """Whether the second transcript is known to be a written translation or subtitles."""

    def read(self, choice: ReadOptions, aligned: bool = False, warn: Warn = python_warning) -> Bitext:
        """The talk in these files. With `aligned`, it must have links."""
        return self.read_with(Reader(choice, warn), aligned)

    def read_with(self, reader: Reader, aligned: bool = False) -> Bitext:
        """As `read`, with a reader that may have seen the files already."""
        first, *others = self.paths
        if len(others) != 1 or others == [first]:
            return reader.aligned(first, others) if aligned else reader.bitext(first, others)
        if aligned:
            raise FileError(others[0], "two transcripts have no links, so they cannot be finished work")
        fields = {"interpreter": self.interpreter, "mode": "translated" if self.is_translation else ""}
        return reader.pair(first, others[0], {name: value for name, value in fields.items() if value})


class FoundTalks(NamedTuple):
    """What some files and folders hold."""

    sources: list[TalkFiles]
    unpaired: list[Path]
    failed: list[FileError]
    """A `SpeakerUnclear` among them asks for the speaker's language."""
    notes: Sequence[str] = ()
    """On the files that were passed over."""


def of_file(path: Path, *texts: Path) -> TalkFiles:
    """The talk in a file with both sides, or in a ladder and its texts."""
    return TalkFiles(file_names.talk_name(path), (path, *texts))


def of_pair(source: Path, target: Path) -> TalkFiles:
    """The talk that the speaker's transcript and the interpreter's make."""
    return TalkFiles(file_names.pair_name(source, target), (source, target), file_names.interpreter(source, target))


def find(paths: Sequence[Path], choice: ReadOptions, progress: Progress = no_progress) -> FoundTalks:
    """The talks that a user means. Two transcripts are the speaker's and the interpreter's, in that order."""
    if not any(path.is_dir() for path in paths):
        if len(paths) == 1 or (len(paths) == 3 and paths[0].suffix.lower() == ".ladder"):
            return FoundTalks([of_file(*paths)], [], [])
        if len(paths) == 2 and (paths[0] == paths[1] or any(_one_side(path, path, choice) for path in paths)):
            return FoundTalks([of_pair(*paths)], [], [])
    return by_name(paths, choice, progress)


def by_name(paths: Sequence[Path], choice: ReadOptions, progress: Progress = no_progress) -> FoundTalks:
    """The talks in some files and folders. A file with both sides is one, and the others are paired by their names."""
    files: list[tuple[Path, Path]] = []  # each with the part of its path that is taken for its name
    passed_over: list[Path] = []
    for path in paths:
        transcripts, others = _inside(path) if path.is_dir() else ([path], [])
        top = path if len(paths) == 1 and path.is_dir() else path.parent
        files += [(file, file.relative_to(top)) for file in transcripts]
        passed_over += others
    talks, halves, failed = list[TalkFiles](), list[OneSide](), list[FileError]()
    for number, (file, name) in enumerate(files):
        progress("Looking at the files", number / len(files))
        try:
            half = _one_side(file, name, choice)
        except FileError as error:
            if isinstance(error, NotATranscript) and file not in paths:
                passed_over.append(file)
            else:
                failed.append(error)
            continue
        if half:
            halves.append(half)
        else:
            talks.append(of_file(file))
    if not (talks or halves or failed):
        raise FileError(paths[0], "the folder holds no file of a kind that can be read")
    halves, copies = matching.without_copies(halves)
    try:
        pairs = matching.pairs(halves, choice.for_side(Side.SOURCE).language, choice.for_side(Side.TARGET).language)
    except SpeakerUnclear as question:
        pairs, halves = [], []
        failed.append(question)
    used = {half.path for pair in pairs for half in pair}
    notes = [
        *_note("Passed over, as they are not transcripts", passed_over),
        *_note("Passed over, as a file beside them has the same text", copies),
    ]
    return FoundTalks([*talks, *_talks(pairs)], [half.path for half in halves if half.path not in used], failed, notes)


def _talks(pairs: Sequence[tuple[OneSide, OneSide]]) -> list[TalkFiles]:
    renditions = Counter((speech.path, rendition.language) for speech, rendition in pairs)
    by_speech = defaultdict[Path, list[OneSide]](list)
    for speech, rendition in pairs:
        by_speech[speech.path].append(rendition)
    talks = []
    for speech, rendition in pairs:
        one_of_several = renditions[speech.path, rendition.language] > 1
        interpreter = file_names.interpreter(speech.path, rendition.path, one_of_several)
        is_translation = matching.is_translation(rendition, by_speech[speech.path])
        talks.append(
            of_pair(speech.path, rendition.path)._replace(interpreter=interpreter, is_translation=is_translation)
        )
    return talks


def _note(reason: str, paths: Sequence[Path]) -> list[str]:
    if not paths:
        return []
    # One of each kind comes first, so that hundreds of one kind do not hide the others.
    kinds = {path.suffix: path for path in reversed(paths)}
    named = list(dict.fromkeys([*sorted(kinds.values()), *paths]))[: max(_NAMED, min(len(kinds), 2 * _NAMED))]
    more = f" and {len(paths) - len(named)} more" if len(paths) > len(named) else ""
    return [f"{reason}: {', '.join(map(str, named))}{more}"]


def _inside(folder: Path) -> tuple[list[Path], list[Path]]:
    """The transcripts in a folder, and its other files. Folders within are searched only if it has none of its own."""
    transcripts, others = list[Path](), list[Path]()
    for pattern in ("*", "**/*"):
        with translate_os_errors(folder):
            files = sorted(path for path in folder.glob(pattern) if path.is_file())
        transcripts, others = [], []
        for path in files:
            parts = path.relative_to(folder).parts
            if not any(map(_HIDDEN.match, parts)):
                known = registry.by_ending(path, registry.READABLE) or file_names.is_ciair(path)
                (transcripts if known and not any(map(_ABOUT_THE_CORPUS.search, parts)) else others).append(path)
        if transcripts:
            break
    return transcripts, others


def _one_side(path: Path, name: Path, choice: ReadOptions) -> OneSide | None:
    """What a transcript holds, or None for a file that holds both sides."""
    if path.suffix.lower() == ".json":
        with translate_os_errors(path), path.open("rb") as file:
            if _STARTS_AS_A_BITEXT.match(file.read(100)):
                return None  # which spares reading a corpus twice
    # Warnings are given when the talk is read.
    reader = Reader(choice, lambda _warning: None, among_others=True)
    voices = reader.voices(path)
    try:
        tier_selection.both_sides(voices, path, [choice.for_side(side) for side in Side])
    except FileError:
        tiers = tier_selection.speech(voices)
        if not tiers or reader.document(path).rungs:
            raise FileError(path, "the file holds no speech") from None
        if len({tier.language for tier in tiers}) > 1 and not (choice.source_tiers or choice.target_tiers):
            return None  # reading it will say what there is to choose from
        return OneSide.of(path, file_names.without_ending(name), tiers[0], reader.document(path).is_written)
    return None
