"""Positions in a transcript's original units. They outlast cutting, joining and retyping, so copies compare by them.

A position counts the characters before it that are not white space. An empty unit takes up one.
"""

from bisect import bisect_right
from collections.abc import Sequence
from dataclasses import replace
from difflib import SequenceMatcher
from itertools import accumulate

from hubalign.model.sentence import Origin, Sentence, Unit
from hubalign.model.transcript import Transcript


def without_spaces(text: str) -> str:
    return "".join(text.split())


def anchored(side: Transcript) -> Transcript:
    """A transcript that came without units has its sentences for units."""
    if side.units:
        return side
    units = [Unit(str(k), s.text, s.start, s.end, s.speaker) for k, s in enumerate(side.sentences)]
    sentences = [s._replace(origin=Origin(k, 0, k, len(s.text))) for k, s in enumerate(side.sentences)]
    return replace(side, sentences=sentences, units=units)


def unanchored(side: Transcript) -> Transcript:
    """Without its units, if they only repeat its sentences."""
    if len(side.units) != len(side.sentences):
        return side
    bare = replace(side, sentences=[s._replace(origin=None) for s in side.sentences], units=())
    again = anchored(bare)
    return bare if (again.units, again.sentences) == (list(side.units), list(side.sentences)) else side


class Positions:
    def __init__(self, units: Sequence[Unit]) -> None:
        self._units = units
        self._starts = [0, *accumulate(len(without_spaces(unit.text)) or 1 for unit in units)]

    def span(self, origin: Origin) -> range:
        start = self._starts[origin.first_unit] + len(
            without_spaces(self._units[origin.first_unit].text[: origin.start])
        )
        stop = self._starts[origin.last_unit] + len(without_spaces(self._units[origin.last_unit].text[: origin.stop]))
        return range(start, max(stop, start + 1))

    def origin(self, span: range) -> Origin:
        (first, start), (last, end) = self._character(span[0]), self._character(span[-1])
        return Origin(first, start, last, min(end + 1, len(self._units[last].text)))

    def _character(self, position: int) -> tuple[int, int]:
        unit = bisect_right(self._starts, position) - 1
        offsets = [at for at, letter in enumerate(self._units[unit].text) if not letter.isspace()] or [0]
        return unit, offsets[position - self._starts[unit]]


def divided(units: Sequence[Unit], sentence: Sentence, offset: int) -> tuple[Origin | None, Origin | None]:
    """The origins of the text before and after an offset. A part that was typed in whole has none."""
    if sentence.origin is None:
        return None, None
    first, start, last, stop = sentence.origin
    near = units[first : last + 1]
    positions = Positions(near)
    span = positions.span(Origin(0, start, last - first, stop))
    original = "".join(without_spaces(unit.text) or " " for unit in near)[span.start : span.stop]
    now, at = without_spaces(sentence.text), len(without_spaces(sentence.text[:offset]))
    if now != original:
        blocks = SequenceMatcher(None, original, now, autojunk=len(now) > 2000).get_opcodes()
        at = next((min(a + at - c, b) for _, a, b, c, d in blocks if at < d), len(original))
    parts = (positions.origin(part) if part else None for part in (span[:at], span[at:]))
    head, tail = (part and Origin(part[0] + first, part[1], part[2] + first, part[3]) for part in parts)
    return head, tail


def time_at(unit: Unit, offset: int) -> float | None:
    """A unit's time is spread evenly over its characters."""
    if unit.start is None or unit.end is None:
        return unit.start if offset == 0 else unit.end if offset == len(unit.text) else None
    return round(unit.start + (unit.end - unit.start) * offset / max(len(unit.text), 1), 3)
