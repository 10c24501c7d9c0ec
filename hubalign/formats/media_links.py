"""The recordings that a transcript links to: their URLs, where they are now, and whose voice each holds."""

import os
import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path, PureWindowsPath
from urllib.parse import unquote

from hubalign.formats.document import Tier
from hubalign.formats.input import InputFile
from hubalign.formats.selection import tier_selection
from hubalign.languages import named_language
from hubalign.model import Recording

# ELAN's own types. It shows a waveform only for the first, which the system's table may spell otherwise.
_MIME_TYPES = {
    "audio/x-wav": (".wav", ".wave"),
    "audio/*": (".aac", ".aif", ".aifc", ".aiff", ".au", ".flac", ".m4a", ".mp3", ".oga", ".ogg", ".opus", ".wma"),
    "video/mp4": (".mp4", ".m4v", ".mpg4"),
    "video/mpeg": (".mpg", ".mpeg"),
    "video/quicktime": (".mov", ".qt"),
    "video/*": (".avi", ".mkv", ".ogv", ".webm", ".wmv"),
}


def mime_type(path: str) -> str:
    """The type under which ELAN links such a file."""
    ending = PureWindowsPath(path).suffix.lower()
    return next((name for name, endings in _MIME_TYPES.items() if ending in endings), "unknown")


def absolute_url(path: str) -> str:
    """A path as ELAN spells it. ELAN never decodes percent signs, so nothing is encoded."""
    whole = path if PureWindowsPath(path).is_absolute() else str(Path(path).absolute())
    whole = whole.replace("\\", "/")
    return f"file:{whole}" if whole.startswith("//") else f"file:///{whole.lstrip('/')}"


def relative_url(path: str, transcript: Path) -> str | None:
    """The way from a transcript to a recording, which ELAN follows only if it starts with dots. None across drives."""
    if Path(path).is_absolute() or not PureWindowsPath(path).drive:
        with suppress(ValueError):
            relative = os.path.relpath(path, transcript.absolute().parent).replace("\\", "/")
            return relative if relative.startswith("../") else f"./{relative}"
    return None


def linked_path(url: str, transcript: Path, relative: str = "") -> str:
    """The path of a linked recording, which may have moved with its transcript. Empty for one on the web.

    It is sought as ELAN seeks it: at its full path, at its relative one, and beside the transcript.
    """
    path, folder = _path_in(url), transcript.parent
    for place in (path, _path_in(relative).lstrip("/"), path.rpartition("/")[2]):
        for spelling in (place, unquote(place)):  # other programs do encode
            # Looking at a network path that a file names would log the user in to that machine.
            if not spelling.replace("\\", "/").startswith("//") and os.path.isfile(folder / spelling):  # noqa: PTH113
                return os.path.normpath((folder / spelling).absolute())
    return "" if "://" in path else unquote(path).replace("\0", "")


def _path_in(url: str) -> str:
    path = url.replace("\\", "/").removeprefix("file:")
    return re.sub(r"^/+(?=[A-Za-z]:)|^//(?:localhost)?(?=/)", "", path)


def distinct(recordings: Sequence[Recording]) -> list[Recording]:
    """One of each recording. Files that differ only in their ending are one, and its sound file is taken."""
    preference, kept = [*_MIME_TYPES, "unknown"], []
    endings: dict[str, str] = {}
    for recording in sorted(dict.fromkeys(recordings), key=lambda each: preference.index(mime_type(each.path))):
        path = PureWindowsPath(recording.path)
        if endings.setdefault(path.stem, path.suffix) == path.suffix:
            kept.append(recording)
    return kept


def with_recordings(tiers: Sequence[Tier], recordings: Sequence[Recording], file: InputFile) -> list[Tier]:
    """The tiers, each with its recording. Of several, a tier gets one only where the files' names make that sure."""
    if len(recordings) < 2:
        return [replace(tier, recording=next(iter(recordings), None)) for tier in tiers]
    voices = tier_selection.speech([tier for tier in tiers if tier.units] or tiers)
    chosen = assign(voices, recordings)
    if None in chosen:
        warn_of_unassigned(recordings, file)
    by_tier = {id(voice): recording for voice, recording in zip(voices, chosen, strict=True)}
    return [replace(tier, recording=by_tier.get(id(tier))) for tier in tiers]


def warn_of_unassigned(recordings: Sequence[Recording], file: InputFile) -> None:
    """Tell the user that they have to choose among these recordings."""
    names = ", ".join(PureWindowsPath(recording.path).name for recording in recordings[:10])
    file.warn(f"it is not clear whose voice each recording holds ({names}); attach them to the sides yourself")


def assign(voices: Sequence[Tier], recordings: Sequence[Recording]) -> list[Recording | None]:
    """The recording of each voice, where the names tell. If they tell one of two, the other voice has the other."""
    titles = _telling_titles(recordings)
    chosen: list[Recording | None] = []
    for voice in voices:
        fitting = _fitting(voice, titles)
        chosen.append(recordings[fitting[0]] if len(fitting) == 1 else None)
    if len(voices) > 1 and len(set(chosen)) == 1:  # what all have in common tells nothing
        return [None] * len(voices)
    if len(voices) == len(recordings) == 2 and chosen.count(None) == 1:
        other = recordings[1] if recordings[0] in chosen else recordings[0]
        return [recording or other for recording in chosen]
    return chosen


def _telling_titles(recordings: Sequence[Recording]) -> list[tuple[str, list[str]]]:
    """The words of each file's name, and those of them that not every file has."""
    names = [tier_selection.words_of(PureWindowsPath(recording.path).stem) for recording in recordings]
    common = set.intersection(*(set(name.split()) for name in names))
    return [(name, [word for word in name.split() if word not in common]) for name in names]


def _fitting(voice: Tier, titles: Sequence[tuple[str, list[str]]]) -> list[int]:
    """The files that are named after the voice, its speaker, its side or its language. Only whole words count."""
    speaker = next((unit.speaker for unit in voice.units if unit.speaker), "")
    own_names = [words for words in map(tier_selection.words_of, (voice.name, speaker)) if words]
    side = tier_selection.side_named(voice.name) if voice.side is None else voice.side
    clues = (
        [any(f" {own} " in f" {name} " for own in own_names) for name, _ in titles],
        [side is not None and tier_selection.side_named(" ".join(words)) is side for _, words in titles],
        [voice.language in map(named_language, words) for _, words in titles],
    )
    return sorted({clue.index(True) for clue in clues if clue.count(True) == 1})
