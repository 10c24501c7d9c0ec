"""Plain text: running, or a sentence a line. Tables and timed lines are saved as .txt too."""

import re
from collections.abc import Sequence
from itertools import pairwise

from hubalign.formats import inline_marks
from hubalign.formats.document import Document, Tier, new_unit
from hubalign.formats.input import InputFile, NotATranscript
from hubalign.formats.tables import delimited
from hubalign.formats.transcripts import speaker_labels, timed_lines
from hubalign.model import Unit
from hubalign.text.cutting import UnitKind

# A first word with a digit in it, unless it is a year, an ordinal or an amount, such as 1990s, 3rd or 20%.
_CODE = re.compile(r"(?!(?:1\d|20)\d\d(?:s|,)?\s|\d+(?:st|nd|rd|th|%))(?=[!-~]{0,80}?\d)([!-~]{1,80}+)\s+", re.ASCII)
_GLUED_CODE = re.compile(r"[\[{<(][\d:.,]+[\]}>)]|\d+:\d\d:\d\d|<\w+ [^<>]*=")
_NUMBER = re.compile(r"[\[(#]?(\d{1,9})[\]).:]?")
_ID = re.compile(r"\[?([A-Za-z][\w.-]*\d[\w.-]*|\d+[_-][\w.-]+)\]?")


def read(file: InputFile) -> Document:
    """A unit for each line, unless the text turns out to be a table or to have times."""
    if re.match(r"\s*<(?:\?xml|!doctype|html)\b", file.text, re.IGNORECASE):
        raise NotATranscript(file.path, "this is XML or HTML of a kind that cannot be read")
    is_table = delimited.recognises(file.text)
    if timed_lines.recognises(file.text, is_table):
        file.check_length()
        return timed_lines.read(file)
    if is_table:
        return delimited.read(file)
    file.check_length()
    lines = enumerate(file.text.rstrip().split("\n"), 1)
    units = [new_unit((str(number), line.strip(), None, None, None)) for number, line in lines]
    pieces = inline_marks.resolved(units, file)
    kind = UnitKind.LINES if len(pieces) == len(units) else UnitKind.FRAGMENTS
    units = speaker_labels.with_speakers(pieces, file)
    if _begin_with_codes(units) and not timed_lines.speaks_of_times(file.text):
        units = speaker_labels.with_speakers(_with_ids(units, file), file)
    return Document([Tier("text", units, kind)])


def _begin_with_codes(units: Sequence[Unit]) -> bool:
    texts = [unit.text for unit in units[:400] if unit.text]
    coded = sum(
        bool(_CODE.match(text) or _GLUED_CODE.match(text)) and not delimited.is_counting(text) for text in texts
    )
    return coded > 1 and 3 * coded > 2 * len(texts)


def _with_ids(units: Sequence[Unit], file: InputFile) -> list[Unit]:
    """The lines with their numbers or ids taken off. Any other code is refused, as its meaning would be a guess."""
    found = {index: code for index, unit in enumerate(units) if (code := _CODE.match(unit.text))}
    codes = [code[1] for code in found.values()]
    bare = list(units)
    for index, code in found.items():
        bare[index] = units[index]._replace(id=code[1].strip("[]().:#"), text=units[index].text[code.end() :])
    first = next(unit for unit in units if _CODE.match(unit.text) or _GLUED_CODE.match(unit.text))
    line = int(first.id.partition(".")[0])
    if not (_count_up(codes) or _are_ids(codes)) or _begin_with_codes(bare):
        raise file.error(
            f"most lines begin with times or codes of an unknown kind, as in {first.text[:40]!r}; take them off, "
            "or set them off with tabs under a header such as start, end, text",
            line,
        )
    file.warn(f"the lines' first words, such as {codes[0]!r}, were taken for their ids", line)
    return bare


def _count_up(codes: Sequence[str]) -> bool:
    numbers = [int(found[1]) for code in codes if (found := _NUMBER.fullmatch(code))]
    steps = [later - earlier for earlier, later in pairwise(numbers)]
    return len(numbers) == len(codes) > 1 and 2 * steps.count(1) > len(steps)


def _are_ids(codes: Sequence[str]) -> bool:
    return len(set(codes)) == len(codes) > 1 and all(map(_ID.fullmatch, codes))
