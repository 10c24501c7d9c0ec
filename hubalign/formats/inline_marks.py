"""What programs and typists put among the words: time stamps, and a recogniser's tokens."""

import re
from collections.abc import Sequence
from math import inf

from hubalign.formats import time_repair
from hubalign.formats.input import InputFile
from hubalign.model import Unit, times

_TOKEN = re.compile(
    r"\[(?:SPEAKER_TURN|BLANK_AUDIO|_[A-Z]{3,10}_|_(?:TT|LANG|extra_token)_\w{1,6})\] ?"  # whisper.cpp's
    r"|<\|(?:\d+\.\d\d|[a-z]{2,20})\|> ?|\x1b\[[\d;]*m"  # Whisper's own, and a console's colours
)
_FRACTION = r"(?:[.,]\d{1,3})?"
_LONG, _SHORT = rf"\d{{1,2}}:\d\d:\d\d{_FRACTION}", rf"\d{{1,3}}:\d\d{_FRACTION}"
# "(10:30)" is not among them, as it is as likely to be a time of day or a verse.
_STAMP = re.compile(rf"#({_LONG}(?:-\d{{1,3}})?)#|[\[<【] ?({_LONG}|{_SHORT}) ?[\]>】]|[(（{{]({_LONG})[)）}}]")
_LAST_WORD = re.compile(rf"(?<= )({_LONG})$")
_STAMP_OR_LAST_WORD = re.compile(f"{_STAMP.pattern}|{_LAST_WORD.pattern}")
_LABEL = re.compile(r"[^:：.!?。]{1,40}[:：]")


def without_tokens(text: str) -> str:
    """The text without a recogniser's tokens, such as [_BEG_] and [BLANK_AUDIO]."""
    return _TOKEN.sub("", text) if "[" in text or "<|" in text else text


def resolved(units: Sequence[Unit], file: InputFile) -> Sequence[Unit]:
    """The units without tokens, and divided at the stamps in them. A stamp ends one piece and starts the next."""
    whole = "\n".join(unit.text for unit in units)
    if without_tokens(whole) != whole:
        units = [unit._replace(text=without_tokens(unit.text).strip()) for unit in units]
    if not re.search(r":\d\d", whole):
        return units
    spoken = [unit.text for unit in units if unit.text]
    end_in_times = sum(bool(_LAST_WORD.search(text[-14:])) for text in spoken)
    stamp = _STAMP_OR_LAST_WORD if end_in_times > max(len(spoken) / 2, 1) else _STAMP
    if not any(map(stamp.search, spoken)):
        return units
    pieces: list[Unit] = []
    unused: list[str] = []
    reached = 0.0
    for unit in units:
        earliest = reached if unit.start is None else unit.start
        divided, reached = _divided(unit, stamp, earliest, unused)
        pieces += divided
    if unused:
        file.warn(f"time stamps that are out of order were left out ({len(unused)} in all), from {unused[0]!r}")
    return time_repair.around_stamps(pieces, file)


def _divided(unit: Unit, stamp: re.Pattern[str], reached: float, unused: list[str]) -> tuple[list[Unit], float]:
    """The unit's pieces, and the latest time in it. A stamp that does not fit goes to `unused`."""
    if not stamp.search(unit.text):
        return [unit], reached
    pieces: list[Unit] = []
    start, position = unit.start, 0
    words: list[str] = []
    for found in stamp.finditer(unit.text):
        words.append(unit.text[position : found.start()].strip(" "))
        position = found.end()
        time = times.parse(next(filter(None, found.groups())).replace("-", "."))  # f4 writes tenths after a hyphen
        if time is None or not reached <= time <= (inf if unit.end is None else unit.end):
            unused.append(found[0])
            continue
        text = " ".join(filter(None, words)).strip()
        is_label = not pieces and _LABEL.fullmatch(text)  # as in "Ann: [00:01] Hello"
        if text and not is_label:
            pieces.append(unit._replace(text=text, start=start, end=time))
        words = [text] if is_label else []
        start = reached = time
    rest = " ".join(filter(None, [*words, unit.text[position:].strip(" ")])).strip()
    if pieces and not any(map(str.isalnum, rest)):
        pieces[-1] = pieces[-1]._replace(text=pieces[-1].text + rest)
    else:
        pieces.append(unit._replace(text=rest, start=start))
    if len(pieces) > 1:
        pieces = [piece._replace(id=f"{unit.id}.{number}") for number, piece in enumerate(pieces, 1)]
    return pieces, reached
