"""Telling speeches from renditions, and matching them by the words that their names share."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from math import log
from pathlib import Path
from typing import NamedTuple

from hubalign.formats.document import Tier
from hubalign.formats.selection.tier_selection import side_named, words_of
from hubalign.languages import named_language
from hubalign.model import FileError, Side, origins

_COMMONEST = 200  # files; a word in more names than this pairs nothing
_TRANSLATION = re.compile(r"\b(?:translat(?:ions?|ed)|subtitles?|subs|captions?)\b|翻訳|字幕")
_SUBTITLE_ENDINGS = ".srt", ".vtt", ".sbv"


class SpeakerUnclear(FileError):
    """Files pair up, but nothing shows which is the speaker's. The user has to choose among `languages`."""

    languages: Sequence[str] = ()


class OneSide(NamedTuple):
    """A file that holds one side of a talk."""

    path: Path
    words: tuple[str, ...]
    """Those of its name, with its folders."""
    side: Side | None
    language: str
    start: float | None
    text_hash: int
    detail: int
    """How finely it is timed."""
    is_written: bool
    """As `Document.is_written`."""

    @classmethod
    def of(cls, path: Path, name: str, tier: Tier, is_written: bool) -> "OneSide":
        """From the file's name and its speech."""
        side = side_named(name) if tier.side is None else tier.side
        start = next((unit.start for unit in tier.units if unit.text), None)
        text_hash = hash(origins.without_spaces("".join(tier.texts)))
        detail = sum((unit.start is not None) + (unit.end is not None) for unit in tier.words or tier.units)
        return cls(path, tuple(words_of(name).split()), side, tier.language, start, text_hash, detail, is_written)

    @property
    def number(self) -> int | None:
        """The first number in its name, which is taken for the talk's."""
        return next((int(word) for word in self.words if word.isdecimal()), None)


Pair = tuple[OneSide, OneSide]
"""A speech and a rendition of it."""


def without_copies(files: Sequence[OneSide]) -> tuple[list[OneSide], list[Path]]:
    """The files to use, and the others. Of one transcript that is saved in several formats, the best timed is used."""
    best: dict[tuple[Path, int], list[OneSide]] = defaultdict(list)
    copies = set()
    for file in sorted(files, key=lambda each: -each.detail):
        kept = best[file.path.parent, file.text_hash]
        if any(_is_other_format(file, other) for other in kept):
            copies.add(file.path)
        else:
            kept.append(file)
    return [file for file in files if file.path not in copies], sorted(copies)


def _is_other_format(file: OneSide, other: OneSide) -> bool:
    shorter, longer = sorted((set(file.words), set(other.words)), key=len)
    return file.path.suffix != other.path.suffix and shorter <= longer and file.side is other.side


def pairs(files: Sequence[OneSide], source_language: str | None, target_language: str | None) -> list[Pair]:
    """Each rendition with its speech. Raises `SpeakerUnclear` where the speaker's side would be a guess."""
    if source_language:
        return _with_speeches_in(source_language, files)
    if target_language:
        speeches = [file for file in files if file.language != target_language]
        return _matched(speeches, [file for file in files if file.language == target_language])
    if any(file.side is not None for file in files):
        return _by_named_sides(files)
    candidates = {
        language: _with_speeches_in(language, files) for language in sorted({file.language for file in files})
    }
    candidates = {language: found for language, found in candidates.items() if found}
    if not candidates:
        return []
    for shows_the_speaker in (_has_several_renditions, _starts_first):
        fitting = [found for found in candidates.values() if shows_the_speaker(found)]
        if len(fitting) == 1:
            return fitting[0]
    speech, rendition = next(iter(candidates.values()))[0]
    languages = sorted({file.language for found in candidates.values() for pair in found for file in pair})
    options = " or ".join(f"--source-lang {language}" for language in languages)
    question = SpeakerUnclear(
        speech.path, f"nothing shows whether this or {rendition.path.name} is the speaker's; say which with {options}"
    )
    question.languages = languages
    raise question


def is_translation(rendition: OneSide, of_the_speech: Sequence[OneSide]) -> bool:
    """Whether one of a speech's renditions is a written translation or subtitles.

    Interpretations are called translations too, and are saved as subtitles. So those signs count only beside a file
    that is named as an interpretation.
    """
    if rendition.is_written:
        return True
    if _is_named_interpretation(rendition):
        return False
    return any(
        bool(_TRANSLATION.search(" ".join(rendition.words)))
        or (other.detail > 0 and rendition.detail == 0)
        or (_is_subtitles(rendition) and not _is_subtitles(other) and other.language == rendition.language)
        for other in filter(_is_named_interpretation, of_the_speech)
    )


def _is_named_interpretation(file: OneSide) -> bool:
    return side_named(_TRANSLATION.sub("", " ".join(file.words))) is Side.TARGET


def _is_subtitles(file: OneSide) -> bool:
    return file.path.suffix.lower() in _SUBTITLE_ENDINGS


def _with_speeches_in(language: str, files: Sequence[OneSide]) -> list[Pair]:
    speeches = [file for file in files if file.language == language]
    return _matched(speeches, [file for file in files if file.language != language])


def _has_several_renditions(found: Sequence[Pair]) -> bool:
    """Several in one language, that is. Three files in three languages could be taken any way round."""
    return max(Counter((speech.path, rendition.language) for speech, rendition in found).values()) > 1


def _starts_first(found: Sequence[Pair]) -> bool:
    starts = ((speech.start, rendition.start) for speech, rendition in found)
    leads = [later - first for first, later in starts if first is not None and later is not None]
    return 2 * sum(lead > 0 for lead in leads) > len(leads)


def _by_named_sides(files: Sequence[OneSide]) -> list[Pair]:
    """A file whose name gives no side is a speech if an interpretation goes with it, and else perhaps a translation."""
    interpretations = [file for file in files if file.side is Side.TARGET]
    named_speeches = [file for file in files if file.side is Side.SOURCE]
    unnamed = [file for file in files if file.side is None]
    if not interpretations:
        return _matched(named_speeches, unnamed)
    found = _matched([*named_speeches, *unnamed], interpretations)
    speeches = list(dict.fromkeys([*named_speeches, *(speech for speech, _ in found)]))
    taken = {speech.path for speech in speeches}
    for speech, other in _matched(speeches, [file for file in unnamed if file.path not in taken]):
        telling = {word for word in speech.words if not named_language(word) and side_named(word) is None}
        same_talk = telling <= set(other.words) or (speech.number is not None and speech.number == other.number)
        if same_talk and speech.language != other.language:
            found.append((speech, other))
    return found


def _matched(speeches: Sequence[OneSide], renditions: Sequence[OneSide]) -> list[Pair]:
    """Each rendition goes with the one speech whose name shares the most telling words with its own."""
    having: dict[str, list[int]] = defaultdict(list)
    by_language: dict[str, list[int]] = defaultdict(list)
    for index, speech in enumerate(speeches):
        by_language[speech.language].append(index)
        for word in set(speech.words):
            having[word].append(index)
    found = []
    for file in renditions:
        scores: dict[int, float] = defaultdict(float)
        foreign = [index for language, own in by_language.items() if language != file.language for index in own[:2]]
        if len(foreign) == 1 or len(speeches) == 1:  # the only one that it could be needs no word in common
            scores[foreign[0] if foreign else 0] = 0
        for word in set(file.words):
            for index in having[word] if len(having[word]) <= _COMMONEST else ():
                scores[index] += log(1 + len(speeches) / len(having[word]))
        merits = {
            index: (speeches[index].language != file.language, round(score, 6))
            for index, score in scores.items()
            if speeches[index].number in (None, file.number)  # talk 3 never goes with talk 1
        }
        best = sorted(merits, key=merits.__getitem__, reverse=True)[:2]
        if len(best) == 1 or (best and merits[best[0]] > merits[best[1]]):
            found.append((speeches[best[0]], file))
    return found
