"""Whisper's JSON, also as whisper-timestamped, WhisperX, whisper.cpp and Transformers write it."""

from math import isfinite
from typing import Any

from hubalign.formats import inline_marks, time_repair
from hubalign.formats.alignments import bitext_json
from hubalign.formats.document import Document, Tier
from hubalign.formats.input import InputFile
from hubalign.formats.selection import language_evidence
from hubalign.languages import code, detect, joiner
from hubalign.model import Unit

_LISTS = "segments", "transcription", "chunks"
_SKIPPED_AT_MOST = 80  # characters of a segment between two of its timed words


def recognises(parsed: Any) -> bool:
    """Whether parsed JSON is a list of segments, or holds one."""
    if isinstance(parsed, list):
        return any(isinstance(each, dict) and "text" in each for each in parsed)
    return isinstance(parsed, dict) and "source" not in parsed and any(key in parsed for key in _LISTS)


def read(parsed: Any, file: InputFile) -> Document:
    """A unit for each segment, and shorter ones where its words have times."""
    whole = parsed if isinstance(parsed, dict) else {"segments": parsed}
    key = next(key for key in _LISTS if key in whole)
    segments = whole[key]
    if not isinstance(segments, list):
        raise file.error("this must be a list", key)
    units: list[Unit] = []
    try:
        for number, segment in enumerate(segments):
            units.append(_unit(segment, str(number)))
    except bitext_json.Malformed as error:
        raise file.error(str(error), f"{key}[{len(units)}]") from error
    units = time_repair.repaired(units, [f"{key}[{number}]" for number in range(len(units))], file)
    language = _language(whole, [unit.text for unit in units], file)
    spaced = bool(joiner(language))
    words = [
        word
        for unit, segment in zip(units, segments, strict=True)
        for word in _words(unit, segment.get("words"), spaced)
    ]
    words = words if len(words) > len(units) else []
    return Document([Tier("text", units, declared=language, words=words, clock=str(file.path))])


def _language(whole: dict[str, Any], texts: list[str], file: InputFile) -> str:
    """The file's own word, unless the text is clearly in another language.

    WhisperX writes one code whatever was spoken, and a recogniser that translates names the language that it heard.
    """
    match whole:
        case {"result": {"language": str(named)}} | {"language": str(named)} if named.strip() not in ("", "auto"):
            if found := language_evidence.contradiction(code(named), texts):
                file.warn(f"the file gives its language as {named[:20]!r}, but the text was read as {found!r}")
            return found or code(named)
    return language_evidence.clear_language(texts) or detect(texts)


def _unit(segment: Any, default_id: str) -> Unit:
    """Its times may be missing or backwards."""
    if not isinstance(segment, dict):
        raise bitext_json.Malformed('this must be an object with a "text"')
    match segment:
        case {"timestamp": [start, end]}:
            pass
        case {"offsets": {"from": int(start), "to": int(end)}} if max(abs(start), abs(end)) < 10**15:
            start, end = start / 1000, end / 1000
        case _:
            start, end = segment.get("start"), segment.get("end")
    untimed = bitext_json.unit(
        {"id": segment.get("id"), "text": segment.get("text"), "speaker": segment.get("speaker")}
    )
    text = inline_marks.without_tokens(untimed.text).strip()
    return Unit(untimed.id or default_id, text, _time(start, "start"), _time(end, "end"), untimed.speaker)


def _time(value: Any, name: str) -> float | None:
    if (isinstance(value, float) and not isfinite(value)) or (isinstance(value, str) and time_repair.is_missing(value)):
        return None
    return bitext_json.time({name: value}, name)


def _words(segment: Unit, words: Any, spaced: bool) -> list[Unit]:
    """The segment's own text, cut where a timed word starts. So the words cannot add or lose a character."""
    offsets, starts, ends = [0], [segment.start], [segment.end]
    reached = 0
    for item in words if isinstance(words, list) else ():
        try:
            word = bitext_json.unit({"text": item.get("word"), **item})
        except (bitext_json.Malformed, AttributeError, TypeError):
            continue
        text = word.text.strip()
        offset = segment.text.find(text, reached, reached + len(text) + _SKIPPED_AT_MOST)
        if offset < 0 or not text or word.start is None or word.end is None:
            continue
        if reached == 0:
            starts[0] = word.start
        elif not spaced or segment.text[offset - 1].isspace():
            offsets.append(offset)
            starts.append(word.start)
            ends.append(word.end)
        reached, ends[-1] = offset + len(text), max(word.end, starts[-1] or 0)
    pieces = (segment.text[offset:stop] for offset, stop in zip(offsets, [*offsets[1:], None], strict=True))
    return [
        Unit(
            f"{segment.id}.{number}" if reached else segment.id,
            piece.strip() if spaced else piece,
            *span,
            segment.speaker,
        )
        for number, (piece, span) in enumerate(zip(pieces, zip(starts, ends, strict=True), strict=True))
    ]
