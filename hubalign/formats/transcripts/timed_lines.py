"""Text whose lines begin with a time: recognisers' logs, `[00:00:01] text`, and meeting notes that name who speaks."""

import re
from collections.abc import Sequence
from itertools import pairwise
from math import inf
from typing import NamedTuple

from hubalign.formats import inline_marks, time_repair
from hubalign.formats.document import Document
from hubalign.formats.input import InputFile
from hubalign.formats.transcripts import cues, speaker_labels
from hubalign.model import Unit, times

_CLOCK = r"-?\d{1,3}[:：]\d\d(?:[:：]\d\d)?(?:[.,．]\d{1,6}|:\d{3})?(?![:\d]\d)"
_SECONDS = r"\d{1,6}\.\d{1,6}s?"
_TO = r" *(?:-{1,2}>|[-–—~〜～→]|to) *"
_NAME = rf"(?P<speaker>[^\W\d][^\t:：!?。、\[(]{{0,39}}?(?:{speaker_labels.ASIDE})?)"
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
_ENDS_IN_A_TIME = re.compile(r"[:：]\d\d(?:[.,]\d{1,6})?[\])）]?\s*$")
_HOUR = r"(?:0?[1-9]|1\d|2[0-4])[:：][0-5]\d"
_TIME_OF_DAY = re.compile(rf"{_HOUR}(?:{_TO}{_HOUR})?(?![:：.,．]?\d)")
_SENTENCE_GOES_ON = re.compile(r"[AP]\.?M\b|Uhr\b|は(?!い)|[にのがを頃]|から|まで|ごろ|です")
_STOPS = tuple(".!?。！？:")
_SLOWEST_SPEECH = 2  # characters a second
_LOG_LINE = re.compile(r"[a-z]+_\w+ ?:|main:|Detect(?:ing|ed) language|.*\d%\|")
_FURNITURE = re.compile(r"(?:Transcribed by https?://\S+|user avatar)\s*")  # from Otter, and from Zoom's page


class _Stamp(NamedTuple):
    pattern: re.Pattern[str]
    start: float | None
    end: float | None
    speaker: str | None
    text: str
    could_be_of_the_day: bool = False
    """It is written as a time of day is, such as 10:30."""
    opens_sentence: bool = False
    """It stands where a sentence starts, and the words after it do not start one."""


def recognises(text: str, could_be_a_table: bool) -> bool:
    """Whether the lines have times. Speech may begin with one too, so bare times must stand on about half of them."""
    lines = _sample(text)
    stamps = [stamp for stamp in _stamps(lines) if stamp]
    if _are_spoken(stamps):
        return False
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


def speaks_of_times(text: str) -> bool:
    """Whether the times that begin the lines are what their sentences are about, as in "10:30 is when we start"."""
    return _are_spoken([stamp for stamp in _stamps(_sample(text)) if stamp])


def read(file: InputFile) -> Document:
    """A unit for each time. Lines without one go on from the line before, unless they are a recogniser's messages."""
    lines = [(number, line) for number, line in enumerate(file.text.split("\n"), 1) if line.strip()]
    stamps = _without_spoken_ones(_stamps([line for _, line in lines]))
    if _could_be_a_timetable([stamp for stamp in stamps if stamp]):
        number, line = next(line for line, stamp in zip(lines, stamps, strict=True) if stamp)
        file.warn(f"the times, as in {line.strip()[:40]!r}, were taken for minutes and seconds, not for speech", number)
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


def _sample(text: str) -> list[str]:
    return [line for line in text[:60_000].split("\n")[:400] if line.strip()]


def _stamps(lines: Sequence[str]) -> list[_Stamp | None]:
    """Each line's stamp, if it has one."""
    stamps = [_stamp(line, above) for above, line in pairwise([".", *lines])]
    # Words before a time are a name only if speech follows. Otherwise they are the speech, and the time is its end.
    headings = [index for index, stamp in enumerate(stamps) if stamp and stamp.speaker and not stamp.text]
    silent = sum(index + 1 == len(lines) or bool(_ENDS_IN_A_TIME.search(lines[index + 1])) for index in headings)
    if 2 * silent > len(headings):
        for index in headings:
            stamps[index] = None
    return _of_one_kind(stamps)


def _could_be_a_timetable(stamps: Sequence[_Stamp]) -> bool:
    """Whether all could be times of day, and as minutes and seconds are too round or too far apart for the words."""
    if not stamps or not all(stamp.could_be_of_the_day and stamp.text for stamp in stamps):
        return False
    starts = [stamp.start or 0 for stamp in stamps]
    steps = zip(stamps, pairwise(starts), strict=False)
    keep_pace = sum(0 <= _SLOWEST_SPEECH * (later - start) <= len(stamp.text) for stamp, (start, later) in steps)
    return 2 * keep_pace < len(stamps) - 1 or all(start % 5 == 0 for start in starts) or len(stamps) == 1


def _are_spoken(stamps: Sequence[_Stamp]) -> bool:
    return _could_be_a_timetable(stamps) and 2 * sum(stamp.opens_sentence for stamp in stamps) >= len(stamps)


def _without_spoken_ones(stamps: Sequence[_Stamp | None]) -> list[_Stamp | None]:
    """Among real stamps, a time of day that opens a sentence gives itself away by being out of order."""
    kept = list(stamps)
    found = [(index, stamp) for index, stamp in enumerate(stamps) if stamp]
    starts = [0, *(stamp.start or 0 for _, stamp in found), inf]
    for place, (index, stamp) in enumerate(found):
        before, own, after = starts[place : place + 3]
        if stamp.opens_sentence and before <= after and not before <= own <= after:
            kept[index] = None
    return kept


def _stamp(line: str, above: str) -> _Stamp | None:
    line = inline_marks.without_tokens(line).replace("\xa0", " ").strip()
    for pattern in (*_MARKED, _BARE, _NAME_ABOVE):
        if found := pattern.match(line):
            if pattern is _NAME_ABOVE and found["gap"] == " " and not speaker_labels.is_capitalised(found["speaker"]):
                return None  # speech, such as "We leave at 11:00"
            parts = found.groupdict()
            start, end = (times.parse((parts.get(name) or "").removesuffix("s")) for name in ("start", "end"))
            text, of_the_day = line[found.end() :].strip(), bool(_TIME_OF_DAY.match(line))
            if pattern is _NAME_AND_BRACKETS and line[-1] != ":" and not text and _is_sentence(found["speaker"]):
                return None  # speech, with a stamp at its end
            goes_on = found[0][-1].isdecimal() and (text[:1].islower() or bool(_SENTENCE_GOES_ON.match(text)))
            opens_sentence = of_the_day and goes_on and above.rstrip().endswith(_STOPS)
            return _Stamp(pattern, start, end, parts.get("speaker"), text, of_the_day, opens_sentence)
    return None


def _is_sentence(words: str) -> bool:
    return " " in words and not speaker_labels.is_capitalised(words)


def _of_one_kind(stamps: list[_Stamp | None]) -> list[_Stamp | None]:
    """Only the file's own kinds of stamp count: under `[00:01]`, "We meet at 10:30" and "10:30 it is" are speech."""
    patterns = [stamp.pattern for stamp in stamps if stamp]
    commonest = max((*_MARKED, _NAME_ABOVE, _BARE), key=patterns.count)
    return [stamp if stamp and stamp.pattern in (_BRACKETED, commonest) else None for stamp in stamps]
