"""Subtitles as TED's site serves them, and as NAIST-SIC has them: paragraphs of cues that start at a millisecond."""

from typing import Any

from hubalign.formats import time_repair
from hubalign.formats.alignments import bitext_json
from hubalign.formats.document import Document, Tier
from hubalign.formats.input import InputFile
from hubalign.model import Unit


def recognises(parsed: Any) -> bool:
    """Whether parsed JSON is of this kind."""
    match parsed:
        case {"paragraphs": [{"cues": _}, *_]}:
            return True
    return False


def read(parsed: Any, file: InputFile) -> Document:
    """A unit for each cue, which lasts until the next."""
    units: list[Unit] = []
    for number, paragraph in enumerate(parsed["paragraphs"]):
        try:
            if not isinstance(paragraph, dict) or not isinstance(paragraph.get("cues"), list):
                raise bitext_json.Malformed('this must be an object with a list of "cues"')
            for cue in paragraph["cues"]:
                text, start = bitext_json.unit(cue).text.strip(), bitext_json.time(cue, "time")
                units.append(Unit(str(len(units) + 1), text, None if start is None else start / 1000))
        except bitext_json.Malformed as error:
            raise file.error(str(error), f"paragraphs[{number}]") from error
    return Document([Tier("text", time_repair.ended_by_the_next(units, file))], is_written=True)
