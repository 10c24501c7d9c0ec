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
    """The text with all white space taken out."""
    return "".join(text.split())


def letters(units: Sequence[Unit]) -> str:
    """The character at each position. An empty unit has ∅."""
    return "".join(without_spaces(unit.text) or "∅" for unit in units)


def sentence_at(units: Sequence[Unit], origin: Origin) -> Sentence:
    """What the units say in that stretch, with a space between units, and when."""
    held = units[origin.first_unit : origin.last_unit + 1]
    texts = [unit.text for unit in held]
    texts[-1] = texts[-1][: origin.stop]
    texts[0] = texts[0][origin.start :]
    start = time_at(held[0], origin.start)
    ends = [end for end in (*(unit.end for unit in held[:-1]), time_at(held[-1], origin.stop)) if end is not None]
    end = max(ends if start is None else [*ends, start]) if ends else None
    return Sentence(
        " ".join(" ".join(texts).split()),
        start,
        end,
        held[0].speaker,
        origin,
        start_estimated=start is not None and bool(held[0].text[: origin.start].strip()),
        end_estimated=end is not None and bool(held[-1].text[origin.stop :].strip()),
    )


def wording_at(units: Sequence[Unit], origin: Origin) -> str:
    """What the units say in that stretch, without white space. It is empty if there are too few units."""
    return without_spaces(sentence_at(units, origin).text) if origin.last_unit < len(units) else ""


def anchored(side: Transcript) -> Transcript:
    """The transcript with units. One that came without any has its sentences for units."""
    if side.units:
        return side
    units = [Unit(str(k), s.text, s.start, s.end, s.speaker) for k, s in enumerate(side.sentences)]
    sentences = [s._replace(origin=Origin(k, 0, k, len(s.text))) for k, s in enumerate(side.sentences)]
    return replace(side, sentences=sentences, units=units)


def unanchored(side: Transcript) -> Transcript:
    """The transcript without its units, if they only repeat its sentences."""
    if len(side.units) != len(side.sentences):
        return side
    bare = replace(side, sentences=[s._replace(origin=None) for s in side.sentences], units=())
    again = anchored(bare)
    return bare if (again.units, again.sentences) == (list(side.units), list(side.sentences)) else side


class Positions:
    """Converts between origins and positions in some units."""

    def __init__(self, units: Sequence[Unit]) -> None:
        self._units = units
        self._starts = [0, *accumulate(len(without_spaces(unit.text)) or 1 for unit in units)]
        self.total = self._starts[-1]

    def span(self, origin: Origin) -> range:
        """The positions that an origin covers."""
        start = self._starts[origin.first_unit] + len(
            without_spaces(self._units[origin.first_unit].text[: origin.start])
        )
        stop = self._starts[origin.last_unit] + len(without_spaces(self._units[origin.last_unit].text[: origin.stop]))
        return range(start, max(stop, start + 1))

    def origin(self, span: range) -> Origin:
        """The origin that covers these positions."""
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
    original = letters(near)[span.start : span.stop]
    now, at = without_spaces(sentence.text), len(without_spaces(sentence.text[:offset]))
    if now != original:
        blocks = SequenceMatcher(None, original, now, autojunk=len(now) > 2000).get_opcodes()
        at = next((min(a + at - c, b) for _, a, b, c, d in blocks if at < d), len(original))
    parts = (positions.origin(part) if part else None for part in (span[:at], span[at:]))
    head, tail = (
        part and part._replace(first_unit=part.first_unit + first, last_unit=part.last_unit + first) for part in parts
    )
    return head, tail


def time_at(unit: Unit, offset: int) -> float | None:
    """When a character of a unit is said, with the unit's time spread evenly over its characters."""
    if unit.start is None or unit.end is None:
        return unit.start if offset == 0 else unit.end if offset == len(unit.text) else None
    return round(unit.start + (unit.end - unit.start) * offset / max(len(unit.text), 1), 3)
