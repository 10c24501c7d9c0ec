"""Which files make which talks. Transcripts in a folder are paired by their names."""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Sequence
from math import log
from pathlib import Path
from typing import NamedTuple

from hubalign.formats import registry, tier_selection
from hubalign.formats.input import Warn, python_warning
from hubalign.formats.reader import Reader, ReadOptions
from hubalign.languages.codes import JAPANESE
from hubalign.model import Bitext, FileError, Progress, Side, no_progress
from hubalign.model.errors import translate_os_errors

_COMMONEST = 200  # files; a word in more names than this pairs nothing
_NOT_TRANSCRIPTS = re.compile(r"^(?:[.~]|readme|licen[cs]e)|\.links\.tsv$", re.IGNORECASE)


class TalkFiles(NamedTuple):
    name: str
    paths: tuple[Path, ...]
    """A file with both sides, or two transcripts, or a ladder and its two texts."""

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
        return reader.pair(first, others[0])


class FoundTalks(NamedTuple):
    sources: list[TalkFiles]
    unpaired: list[Path]
    failed: list[FileError]


class _Single(NamedTuple):
    path: Path
    words: list[str]
    side: Side | None
    language: str
    start: float | None


def of_file(path: Path, *texts: Path) -> TalkFiles:
    return TalkFiles(_talk_name(path.stem), (path, *texts))


def of_pair(source: Path, target: Path) -> TalkFiles:
    """Named after the interpretation's file, and after its folder where that is what names the speech."""
    stem, folder = _stem(target), target.resolve().parent
    own = source.stem[:3] == stem[:3] or source.resolve().parent != folder
    return TalkFiles(_talk_name(stem if own else f"{folder.name} {stem}".strip()), (source, target))


def find(paths: Sequence[Path], choice: ReadOptions, progress: Progress = no_progress) -> FoundTalks:
    """Two transcripts are the speaker's and the interpreter's, in that order. Anything more is sorted out by name."""
    if not any(path.is_dir() for path in paths):
        if len(paths) == 1 or (len(paths) == 3 and paths[0].suffix.lower() == ".ladder"):
            return FoundTalks([of_file(*paths)], [], [])
        if len(paths) == 2 and (paths[0] == paths[1] or any([_single(path, path.name, choice) for path in paths])):  # noqa: C419
            return FoundTalks([of_pair(*paths)], [], [])
    return by_name(paths, choice, progress)


def by_name(paths: Sequence[Path], choice: ReadOptions, progress: Progress = no_progress) -> FoundTalks:
    files = [(file, path) for path in paths for file in (_inside(path) if path.is_dir() else [path])]
    found, singles = FoundTalks([], [], []), []
    for number, (file, top) in enumerate(files):
        progress("Looking at the files", number / len(files))
        try:
            if single := _single(file, str(file.relative_to(top.parent if len(paths) > 1 else top)), choice):
                singles.append(single)
            else:
                found.sources.append(of_file(file))
        except FileError as error:
            found.failed.append(error)
    paired = _paired(singles, choice)
    used = {path for source in paired for path in source.paths}
    found.unpaired.extend(single.path for single in singles if single.path not in used)
    found.sources.extend(paired)
    return found


def _inside(folder: Path) -> list[Path]:
    """Folders within it are searched only if it has no transcripts of its own."""

    def wanted(path: Path) -> bool:
        known = registry.by_ending(path, registry.READABLE) or re.search(r"\.[JE]TRANS\b", path.name)
        return bool(known) and not any(map(_NOT_TRANSCRIPTS.search, path.relative_to(folder).parts)) and path.is_file()

    with translate_os_errors(folder):
        found = sorted(filter(wanted, folder.iterdir())) or sorted(filter(wanted, folder.rglob("*")))
    if not found:
        raise FileError(folder, "the folder holds no file of a kind that can be read")
    return found


def _single(path: Path, name: str, choice: ReadOptions) -> _Single | None:
    """None for a file that holds both sides."""
    if path.suffix.lower() == ".json":
        with translate_os_errors(path), path.open("rb") as file:
            if re.match(rb'\W*"(?:source|target)(?:_lang)?"', file.read(100)):
                return None  # which spares reading a corpus twice
    document = Reader(choice, lambda _: None, among_others=True).document(path)
    try:
        tier_selection.both(document, path, choice.wish(Side.SOURCE), choice.wish(Side.TARGET))
    except FileError:
        tiers = tier_selection.speech(document.tiers)
        if not tiers or document.rungs:
            raise FileError(path, "the file holds no speech") from None
        if len({tier.language for tier in tiers}) > 1 and not (choice.source_tiers or choice.target_tiers):
            return None  # reading it will say what there is to choose from
        name = _stem(Path(name), whole=True)
        side = tier_selection.side_named(name) if tiers[0].side is None else tiers[0].side
        start = next((unit.start for unit in tiers[0].units if unit.text), None)
        return _Single(path, tier_selection.words_of(name).split(), side, tiers[0].language, start)
    return None


def _talk_name(name: str) -> str:
    """macOS spells が as two characters, and a name out of an old archive may not be Unicode at all."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())


def _stem(path: Path, whole: bool = False) -> str:
    return re.sub(r"\.[JE]TRANS$", "", str(path.with_suffix("")) if whole else path.stem)


def _paired(files: Sequence[_Single], choice: ReadOptions) -> list[TalkFiles]:
    named = {file.side for file in files} - {None}
    if named and not (choice.source_language or choice.target_language):
        rest = Side.SOURCE if Side.TARGET in named else Side.TARGET
        sides = [rest if file.side is None else file.side for file in files]
        return [of_pair(a.path, b.path) for a, b in _matched(files, sides)]
    counts, wishes = Counter(file.language for file in files), [choice.wish(side).language for side in Side]
    # One speech has several interpreters, so the speaker's language has fewer files. Failing that, it starts first.
    first = wishes[0] or min(
        (x for x in counts if x != wishes[1]), key=lambda x: (counts[x], x != JAPANESE), default=""
    )
    pairs = _matched(files, [Side(file.language != first) for file in files])
    late = sum(a.start > b.start for a, b in pairs if a.start is not None and b.start is not None)
    if not any(wishes) and 2 * late > len(pairs) and len(set(counts.values())) == 1:
        pairs = [(b, a) for a, b in pairs]
    return [of_pair(a.path, b.path) for a, b in pairs]


def _matched(files: Sequence[_Single], sides: Sequence[Side]) -> list[tuple[_Single, _Single]]:
    """Each interpretation goes with the one speech whose name shares the most telling words with its own."""
    speeches = [file for file, side in zip(files, sides, strict=True) if side is Side.SOURCE]
    having: dict[str, list[int]] = defaultdict(list)
    languages: dict[str, list[int]] = defaultdict(list)
    for number, speech in enumerate(speeches):
        languages[speech.language].append(number)
        for word in set(speech.words):
            having[word].append(number)
    pairs = []
    for file in (file for file, side in zip(files, sides, strict=True) if side is Side.TARGET):
        foreign = [k for language, own in languages.items() if language != file.language for k in own[:2]]
        only = foreign if len(foreign) == 1 else [0] * (len(speeches) == 1)  # it needs no word in common
        scores: dict[int, float] = defaultdict(float, dict.fromkeys(only, 0))
        for word in set(file.words):
            for number in having[word] if len(having[word]) <= _COMMONEST else ():
                scores[number] += log(1 + len(speeches) / len(having[word]))
        # The first number in a name is the talk's, so talk 3 never goes with talk 1.
        fitting = (k for k in scores if _number(speeches[k]) in (None, _number(file)))
        best = sorted(((speeches[k].language != file.language, round(scores[k], 6), k) for k in fitting), reverse=True)
        if best and (len(best) == 1 or best[0][:2] > best[1][:2]):
            pairs.append((speeches[best[0][2]], file))
    return pairs


def _number(file: _Single) -> int | None:
    return next((int(word) for word in file.words if word.isdecimal()), None)
