"""Whisper's JSON, also as whisper-timestamped, WhisperX, whisper.cpp and Transformers write it."""

from typing import Any

from hubalign.formats.alignments import bitext_json
from hubalign.formats.document import Document, Tier
from hubalign.formats.input import InputFile
from hubalign.languages import codes
from hubalign.model import Unit

_LISTS = "segments", "transcription", "chunks"


def recognises(parsed: Any) -> bool:
    return isinstance(parsed, list) or (
        isinstance(parsed, dict) and "source" not in parsed and any(map(parsed.__contains__, _LISTS))
    )


def read(parsed: Any, file: InputFile) -> Document:
    whole = parsed if isinstance(parsed, dict) else {"segments": parsed}
    key = next(filter(whole.__contains__, _LISTS))
    if not isinstance(whole[key], list):
        raise file.error("this must be a list", key)
    units: list[Unit] = []
    try:
        for number, segment in enumerate(whole[key]):
            unit = bitext_json.unit(_timed(segment))
            units.append(unit._replace(id=unit.id or str(number), text=unit.text.strip()))
    except bitext_json.Malformed as error:
        raise file.error(str(error), f"{key}[{len(units)}]") from error
    named = whole.get("language") if isinstance(whole.get("language"), str) else None
    # A recogniser that translates still names the language that it heard.
    detected = codes.detect(unit.text for unit in units)
    sure = detected == codes.JAPANESE or (detected == codes.ENGLISH and codes.code(named or "") == codes.JAPANESE)
    spoken = detected if sure or not named else codes.code(named)
    words = [
        word
        for unit, segment in zip(units, whole[key], strict=True)
        for word in _words(unit, segment.get("words"), spoken)
    ]
    return Document([Tier("text", units, declared=spoken, words=words if len(words) > len(units) else ())])


def _timed(segment: Any) -> Any:
    match segment:
        case {"timestamp": [start, end]}:
            return {**segment, "start": start, "end": end}
        case {"offsets": {"from": int(start), "to": int(end)}} if max(abs(start), abs(end)) < 10**15:
            return {**segment, "start": start / 1000, "end": end / 1000}
    return segment


def _words(segment: Unit, words: Any, spoken: str) -> list[Unit]:
    """The segment's own text, cut where a timed word starts. So the words cannot add or lose a character."""
    starts: list[tuple[int, float | None]] = [(0, segment.start)]
    ends, at = [segment.end], 0
    for word in words if isinstance(words, list) else ():
        try:
            _, text, start, end, _ = bitext_json.unit({"text": word.get("word"), **word})
        except (bitext_json.Malformed, AttributeError, TypeError):
            continue
        found = segment.text.find(text.strip(), at, at + len(text) + 80)
        if found < 0 or not text.strip() or start is None or end is None:
            continue
        if at == 0:
            starts[0] = 0, start
        elif segment.text[found - 1].isspace() or spoken in codes.UNSPACED:
            starts.append((found, start))
            ends.append(end)
        at, ends[-1] = found + len(text.strip()), max(end, starts[-1][1] or 0)
    stops = [offset for offset, _ in starts[1:]] + [len(segment.text)]
    pieces = (segment.text[offset:stop] for (offset, _), stop in zip(starts, stops, strict=True))
    return [
        Unit(f"{segment.id}.{k}", piece if spoken in codes.UNSPACED else piece.strip(), start, end, segment.speaker)
        for k, (piece, (_, start), end) in enumerate(zip(pieces, starts, ends, strict=True))
    ]
