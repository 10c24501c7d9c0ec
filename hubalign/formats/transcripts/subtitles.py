"""SRT and WebVTT. A cue starts at its timing line, so missing numbers and missing blank lines do no harm."""

import html
import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from hubalign.formats.document import Document, Tier
from hubalign.formats.input import InputFile
from hubalign.languages import named_language
from hubalign.model import Unit, times

_TIMING = re.compile(r"\s*(\S*\d\S*?)\s*-{1,2}>\s*(\S*)(?:\s+\w+:\S+)*\s*")
_BROKEN = re.compile(r"\s*\d\d?:\d\d:\d\d[,.]\d{3}\s*(?:-.*)?|\s*\d\d?:\d\d.*-->.*")
# Only styling goes. Anything else in brackets, such as <laugh> or {F um}, is part of the transcript.
_STYLE = re.compile(r"</?(?:[ibu]|font|ruby)(?:[ .][^<>]*)?>|<rt>[^<>]*(?:</rt>)?|\{\\[^{}]*\}", re.IGNORECASE)
_VTT_STYLE = re.compile(r"</?(?:c|v|lang)(?:[ .][^<>]*)?>|<\d[\d:.]*>")
_VOICE = re.compile(r"<v(?:\.[^ <>]*)? ([^<>]+)>")
_ENTITY = re.compile(r"&(?:\w{2,8}|#\w{1,7});")


def read(file: InputFile) -> Document:
    lines, vtt = file.text.split("\n"), file.text.lstrip().startswith("WEBVTT") or file.path.suffix.lower() == ".vtt"
    starts = [k for k, line in enumerate(lines) if "->" in line and ":" in line and _TIMING.fullmatch(line)]
    if not starts and not file.text.lstrip().startswith("WEBVTT"):
        raise file.error("no line has times such as 00:00:01,000 --> 00:00:02,500")
    units: list[Unit] = []
    for at, stop in pairwise([*starts, len(lines)]):
        timing, body = _TIMING.fullmatch(lines[at]), lines[at + 1 : stop]
        assert timing is not None
        start, end = times.parse(timing[1]), times.parse(timing[2])
        if start is None or end is None:
            raise file.error(f"{timing[1 if start is None else 2][:40]!r} is not a time", at + 1)
        if end < start:
            raise file.error("the cue ends before it starts, or the file is cut off", at + 1)
        for offset, line in enumerate(body):
            if ":" in line and _BROKEN.fullmatch(line):
                raise file.error(f"the times {line.strip()[:60]!r} are broken or cut off", at + offset + 2)
        said = "\n".join(_said(body, vtt, stop < len(lines)))
        voice = _VOICE.search(said) if vtt else None
        if "<" in said or "{" in said:
            said = _STYLE.sub("", _VTT_STYLE.sub("", said) if vtt else said)
        said = _ENTITY.sub(lambda found: html.unescape(found.group()), said) if vtt else said
        name = lines[at - 1].strip() if at and (at < 2 or not lines[at - 2].strip()) else ""
        text = "\n".join(filter(None, map(str.strip, said.split("\n"))))
        units.append(Unit(name or str(len(units) + 1), text, start, end, voice[1].strip() if voice else None))
    declared = re.search(r"^Language: *(\S+)", file.text[:500], re.MULTILINE) if vtt else None
    tier = Tier("text", units, declared=declared and named_language(declared[1]))
    return Document([replace(tier, words=_unrolled(units))])


def _said(body: list[str], vtt: bool, followed: bool) -> list[str]:
    """Without the next cue's name, and without notes and styles."""
    if followed and body and body[-1].strip():
        set_off = len(body) > 1 and not body[-2].strip()
        if (set_off and (vtt or body[-1].strip().isdecimal())) or (
            not vtt and len(body) > 1 and body[-1].strip().isdecimal()
        ):
            body = body[:-1]
    if vtt:
        for k in range(1, len(body)):
            if not body[k - 1] and re.match(r"(?:NOTE|STYLE|REGION)\b", body[k]):
                return body[:k]
    return body


def _unrolled(units: Sequence[Unit]) -> list[Unit]:
    """Rolling captions repeat each line in the next cue. Gives the cues without that, if that is what they are."""
    spoken = [unit for unit in units if unit.text]
    fresh, rolled = spoken[:1], 0
    for before, unit in pairwise(spoken):
        first, _, rest = unit.text.partition("\n")
        repeats = first == before.text.rpartition("\n")[2] and (unit.start or 0) - (before.end or 0) < 0.05
        rolled += repeats and bool(rest)
        fresh.append(unit._replace(text=rest) if repeats else unit)
    return fresh if rolled and 5 * rolled >= len(spoken) else []
