"""Text whose lines begin with a time: recognisers' logs, `[00:00:01] text`, and meeting notes that name who speaks."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import NamedTuple

from hubalign.formats import time_repair
from hubalign.formats.document import Document
from hubalign.formats.input import InputFile
from hubalign.formats.transcripts import cues, speaker_labels
from hubalign.model import Unit, times

_CLOCK = r"-?\d{1,3}[:：]\d\d(?:[:：]\d\d)?(?:[.,．]\d{1,6}|:\d{3})?(?![:\d]\d)"
_SECONDS = r"\d{1,6}\.\d{1,6}s?"
_TO = r" *(?:-{1,2}>|[-–—~〜～→]|to) *"
_NAME = r"(?P<speaker>[^\W\d][^\t:：!?。、\[(]{0,39}?)"
# In order of preference. Each takes the whole of a line's stamp, and what is left of the line is speech.
_BRACKETED = re.compile(
    rf"[\[(（【<] *(?P<start>{_CLOCK}|{_SECONDS}(?={_TO}|s? *\]))(?:(?:{_TO}|, *)(?P<end>{_CLOCK}|{_SECONDS}|nan))?"
    r" *[\])）】>]:?"
)
_RANGE = re.compile(
    rf"(?:\d+\.?\s+)?(?P<start>{_CLOCK}|{_SECONDS}){_TO}(?P<end>{_CLOCK}|{_SECONDS})(?::|\s+[-–|](?=\s))?"
)
_BARE = re.compile(rf"(?P<start>{_CLOCK})(?::(?!\d)|(?:\s+[-–|])?(?=\s|$))")
_NAME_AND_BRACKETS = re.compile(rf"{_NAME}:? *[\[(（](?P<start>{_CLOCK})(?:{_TO}(?P<end>{_CLOCK}))?[\])）](?::|$)")
_NAME_ABOVE = re.compile(rf"\[?{_NAME}(?P<gap>\]?\s+)(?P<start>{_CLOCK})$")
_MARKED = _BRACKETED, _RANGE, _NAME_AND_BRACKETS
_TOKENS = re.compile(r"\[(?:SPEAKER_TURN|BLANK_AUDIO|_BEG_|_TT_\d+)\]|\x1b\[[\d;]*m")  # whisper.cpp's, and colours
_LOG_LINE = re.compile(r"[a-z]+_\w+ ?:|main:|Detect(?:ing|ed) language|.*\d%\|")
_FURNITURE = re.compile(r"(?:Transcribed by https?://\S+|user avatar)\s*")  # from Otter, and from Zoom's page


class _Stamp(NamedTuple):
    pattern: re.Pattern[str]
    start: float | None
    end: float | None
    speaker: str | None
    text: str


def recognises(text: str, could_be_a_table: bool) -> bool:
    """Whether the lines have times. Speech may begin with one too, so bare times must stand on about half of them."""
    lines = [line for line in text[:60_000].split("\n")[:400] if line.strip()]
    stamps = [stamp for stamp in _of_one_kind([_stamp(line) for line in lines]) if stamp]
    marked = sum(stamp.pattern in _MARKED for stamp in stamps)
    if could_be_a_table:
        return 2 * marked > len(lines) and all(line.strip().count("\t") < 2 for line in lines)
    alone = sum(stamp.pattern is _BARE and not stamp.text for stamp in stamps)
    speakers = [stamp.speaker for stamp in stamps if stamp.pattern is _NAME_ABOVE]
    recurring = len(speakers) if len(set(speakers)) < len(speakers) else 0
    logged = sum(bool(_LOG_LINE.match(line)) for line in lines)
    sure = marked + alone + recurring
    if sure >= min(2, max(len(lines) - logged, 1)):
        return True
    return len({stamp.start for stamp in stamps}) > 1 and 5 * len(stamps) >= 2 * len(lines)


def read(file: InputFile) -> Document:
    """A unit for each time. Lines without one go on from the line before, unless they are a recogniser's messages."""
    lines = [(number, line) for number, line in enumerate(file.text.split("\n"), 1) if line.strip()]
    stamps = _of_one_kind([_stamp(line) for _, line in lines])
    name_lines = _names_above(lines, stamps)
    logged = [k for k, stamp in enumerate(stamps) if stamp and stamp.pattern is _BRACKETED and _is_whole(stamp)]
    is_log = 2 * len(logged) > sum(map(bool, stamps))
    units: list[Unit] = []
    bodies: list[list[str]] = []
    places, left_out = [], []
    for index, ((number, line), stamp) in enumerate(zip(lines, stamps, strict=True)):
        if index in name_lines:
            continue
        if stamp and index - 1 in name_lines:
            stamp = stamp._replace(speaker=name_lines[index - 1])
        is_message = is_log and (not logged[0] < index < logged[-1] or _LOG_LINE.match(line))
        if not stamp and (is_message or _FURNITURE.fullmatch(line)):
            left_out.append((number, line))
        elif not stamp and units:
            bodies[-1].append(line.strip())
        else:
            units.append(Unit(str(number), "", stamp.start, stamp.end, stamp.speaker) if stamp else Unit("0", ""))
            bodies.append([stamp.text if stamp else line.strip()])
            places.append(number)
    if left_out:
        number, line = left_out[0]
        file.warn(f"lines without times were left out ({len(left_out)} in all), from {line.strip()[:60]!r}", number)
    units = [unit._replace(text="\n".join(filter(None, body))) for unit, body in zip(units, bodies, strict=True)]
    return cues.document(time_repair.ended_by_the_next(time_repair.repaired(units, places, file), file), file)


def _names_above(lines: Sequence[tuple[int, str]], stamps: Sequence[_Stamp | None]) -> dict[int, str]:
    """By index, the lines that name the speaker over a line with only the time, as in a transcript copied from Zoom."""
    above = {
        index: lines[index][1].strip()
        for index, (stamp, below) in enumerate(pairwise(stamps))
        if not stamp and below and not (below.text or below.speaker)
    }
    return above if speaker_labels.are_names(list(above.values())) else {}


def _is_whole(stamp: _Stamp) -> bool:
    """Whether a line has both times and its text, as a recogniser prints them."""
    return stamp.end is not None and bool(stamp.text)


def _stamp(line: str) -> _Stamp | None:
    line = _TOKENS.sub("", line).replace("\xa0", " ").strip()
    for pattern in (*_MARKED, _BARE, _NAME_ABOVE):
        if found := pattern.match(line):
            if pattern is _NAME_ABOVE and found["gap"] == " " and not speaker_labels.is_capitalised(found["speaker"]):
                return None  # speech, such as "We leave at 11:00"
            parts = found.groupdict()
            start, end = (times.parse((parts.get(name) or "").removesuffix("s")) for name in ("start", "end"))
            return _Stamp(pattern, start, end, parts.get("speaker"), line[found.end() :].strip())
    return None


def _of_one_kind(stamps: list[_Stamp | None]) -> list[_Stamp | None]:
    """Only the file's own kinds of stamp count: under `[00:01]`, "We meet at 10:30" and "10:30 it is" are speech."""
    patterns = [stamp.pattern for stamp in stamps if stamp]
    commonest = max((*_MARKED, _NAME_ABOVE, _BARE), key=patterns.count)
    return [stamp if stamp and stamp.pattern in (_BRACKETED, commonest) else None for stamp in stamps]
