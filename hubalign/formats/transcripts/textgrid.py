"""Praat's TextGrid. Praat reads only its strings, numbers and flags, so the long and the short form are one."""

import re
from pathlib import Path
from typing import NamedTuple

from hubalign.formats import time_repair
from hubalign.formats.document import Document, Tier
from hubalign.formats.export_fields import laid_out
from hubalign.formats.input import CONTROL, InputFile
from hubalign.model import AlignedBitext, Bitext, Side, Unit

# Each match passes over captions, [indices] and !comments, and takes one value. A lone quotation mark is an error.
_VALUE = re.compile(r'(?:[^"!\[<\d.+-]++|![^\n]*+|\[[^\]\n]*+\]?)*+("(?:[^"]++|"")*+"|"|[^\s"]++|\Z)')


class _Interval(NamedTuple):
    start: int  # milliseconds
    end: int
    text: str


class _Values:
    """The strings, numbers and flags of a file, one after another."""

    def __init__(self, file: InputFile) -> None:
        self._file, self._matches = file, _VALUE.finditer(file.text)
        self._at = 0

    def next(self) -> str:
        found = next(self._matches, None)
        self._at = found.start(1) if found else len(self._file.text)
        if not found or not found[1]:
            raise self.error("the TextGrid is cut off")
        return found[1]

    def text(self) -> str:
        value = self.next()
        if len(value) < 2 or value[0] != '"':
            raise self.error(f"text in quotation marks was expected, not {value[:40]!r}")
        return value[1:-1].replace('""', '"')

    def number(self) -> float:
        value = self.next()
        try:
            if abs(found := float(value.replace(",", "."))) < 1e12:
                return found + 0.0  # which turns -0 into 0
        except ValueError:
            pass
        raise self.error(f"a number was expected, not {value[:40]!r}")

    def skip_time_domain(self) -> None:
        self.number()
        self.number()

    def error(self, cause: str) -> Exception:
        return self._file.error(cause, self._file.text.count("\n", 0, self._at) + 1)

    def check_finished(self) -> None:
        if (found := next(self._matches, None)) and found[1]:
            self._at = found.start(1)
            raise self.error("there is more here than the sizes above allow for")


def read(file: InputFile) -> Document:
    """All tiers. Those of points are taken for annotation."""
    values, tiers = _Values(file), []
    if not values.text().startswith("ooText") or values.text() != "TextGrid":
        raise values.error("this is not a TextGrid saved as a text file")
    values.skip_time_domain()
    for _ in range(int(values.number()) if values.next() == "<exists>" else 0):
        kind, name, units = values.text(), values.text(), []
        if kind not in ("IntervalTier", "TextTier"):
            raise values.error(f"a tier was expected, not {kind[:40]!r}; the size of the one before may be wrong")
        values.skip_time_domain()
        for number in range(1, int(values.number()) + 1):
            start = values.number()
            end = values.number() if kind == "IntervalTier" else start
            if text := values.text().strip():
                units.append(Unit(str(number), text, start, end))
        units = time_repair.repaired(units, [f"tier {name!r}, interval {unit.id}" for unit in units], file)
        tiers.append(Tier(name, units, secondary=kind == "TextTier", clock=str(file.path)))
    values.check_finished()
    return Document(tiers)


def write(bitext: Bitext, path: Path) -> dict[Path, bytes]:
    """A tier for each side, and under each a tier with the rows' numbers."""
    assert isinstance(bitext, AlignedBitext)
    tiers: dict[str, list[_Interval]] = {}
    for side, spans in zip(Side, laid_out(bitext), strict=True):
        name, sentences = side.name.lower(), bitext.on(side).sentences
        tiers[name] = [_Interval(*span, sentence.text) for span, sentence in zip(spans, sentences, strict=True)]
        tiers[f"{name} row"] = [
            _Interval(tiers[name][held[0]].start, tiers[name][held[-1]].end, str(number))
            for number, link in enumerate(bitext.links, 1)
            if (held := link.on(side))
        ]
    last = max(intervals[-1].end for intervals in tiers.values() if intervals)
    lines = [f'File type = "ooTextFile"\nObject class = "TextGrid"\n\nxmin = 0\nxmax = {last / 1000}']
    lines.append(f"tiers? <exists>\nsize = {len(tiers)}\nitem []:")
    for number, (name, spoken) in enumerate(tiers.items(), 1):
        intervals = _with_silences(spoken, last)
        lines.append(f'    item [{number}]:\n        class = "IntervalTier"\n        name = "{name}"\n        xmin = 0')
        lines.append(f"        xmax = {last / 1000}\n        intervals: size = {len(intervals)}")
        for index, (start, end, text) in enumerate(intervals, 1):
            quoted = CONTROL.sub(" ", text).replace('"', '""')
            lines.append(
                f"        intervals [{index}]:\n            xmin = {start / 1000}\n            xmax = {end / 1000}\n"
                f'            text = "{quoted}"'
            )
    return {path: "\n".join([*lines, ""]).encode()}


def _with_silences(spoken: list[_Interval], last: int) -> list[_Interval]:
    """Praat's intervals leave no gaps."""
    intervals, reached = [], 0
    for interval in spoken:
        if interval.start > reached:
            intervals.append(_Interval(reached, interval.start, ""))
        intervals.append(interval)
        reached = interval.end
    if last > reached:
        intervals.append(_Interval(reached, last, ""))
    return intervals
