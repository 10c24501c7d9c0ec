"""Cutting and joining a transcript's units into timed sentences."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from enum import Enum, auto
from functools import cached_property
from itertools import accumulate, pairwise
from math import inf

from hubalign.languages import Language, get_language
from hubalign.languages.punctuation import MASK, PAUSE_MARKS, has_capitals, next_letter
from hubalign.model import Origin, Sentence, Unit
from hubalign.model.origins import time_at
from hubalign.text import pauses, tags


class UnitKind(Enum):
    """What a file's units are."""

    LINES = auto()
    """Lines of text: sentences, paragraphs, or the pieces that hard wrapping leaves."""
    FRAGMENTS = auto()
    """Stretches of speech or subtitles, with sentence ends shown by punctuation."""
    MARKED = auto()
    """Stretches of speech. A sentence ends at <SB> or, in a file without that tag, with a unit's final stop."""
    SENTENCES = auto()
    """Sentences that are final."""


_ATTACHED = re.compile(r"(?:<\w+>|[)}])*")  # markup that belongs to the sentence before it
_BOUNDARY = re.compile(r"<SB>[)}]*", re.IGNORECASE)
_FINAL_STOP = re.compile(rf"[.。．?？!！][\s\0」』）)”\"’'{PAUSE_MARKS}]*$")
_LATIN = re.compile(r"[A-Za-z]{2}")
_WRAP = re.compile(r"(?<![A-Za-z])\n|\n(?![A-Za-z])")
_NO_WORDING = re.compile(r"[\s\0]*")
_ONLY_SOUNDS = re.compile(r"(?:\s|<(?!SB>)[\w ]+>)*", re.IGNORECASE)
# Such as (Applause) or [Music]. The tags (F uh), (P) and (?) belong to the speech around them.
_CAPTION = re.compile(r"(?:\s*(?:[(（\[](?![A-Z?][\s)])[^()（）\[\]?]{1,40}[)）\]]|[♪♫]))+\s*")
# Characters without a stop, beyond which punctuation is taken to be missing: with spaces and without.
_UNPUNCTUATED_SPACED, _UNPUNCTUATED_UNSPACED = 700, 300
_LETTERS_AN_END = 120  # speech with fewer ends in its wording is in a style whose ends only pauses show


def sentences(units: Sequence[Unit], kind: UnitKind, language: str) -> list[Sentence]:
    """A transcript's sentences. Only white space is lost and, in marked speech, units such as <cough>."""
    speech = _RunningText(units, kind, get_language(language))
    pieces = (speech.sentence(start, stop) for start, stop in pairwise(sorted(speech.cuts())))
    return [sentence for sentence in pieces if sentence is not None]


class _RunningText:
    """The units that hold speech, as one text."""

    def __init__(self, units: Sequence[Unit], kind: UnitKind, language: Language) -> None:
        self._kind, self._language = kind, language
        silent = _ONLY_SOUNDS.fullmatch if kind is UnitKind.MARKED else lambda text: not text.strip()
        self._places = [place for place, unit in enumerate(units) if not silent(unit.text)]
        self._units = [units[place] for place in self._places]
        # In marked Japanese, which has no commas, the space at a pause is all that shows the phrasing.
        self._unspaced = not language.spaced and kind is not UnitKind.MARKED
        pieces = [
            text if self._unspaced and not _LATIN.fullmatch(text[-1] + following[0]) else text + " "
            for text, following in pairwise([*(unit.text for unit in self._units), " "])
        ]
        self._text = "".join(pieces)
        self._offsets = [0, *accumulate(map(len, pieces))]
        """Where each unit starts, and where the last one stops."""

    def cuts(self) -> set[int]:
        """The offsets between sentences, with both ends of the text."""
        neighbours = zip(self._offsets[1:], pairwise(self._units), strict=False)
        turns = (offset for offset, (before, after) in neighbours if before.speaker != after.speaker)
        cuts = {0, len(self._text), *turns, *self._ends()}
        if self._kind in (UnitKind.FRAGMENTS, UnitKind.LINES):
            self._part_captions(cuts)
        return cuts

    def sentence(self, start: int, stop: int) -> Sentence | None:
        """The sentence between two cuts, unless there is only white space."""
        piece, offsets = self._text[start:stop], self._offsets
        if not piece.strip():
            return None
        start, stop = stop - len(piece.lstrip()), start + len(piece.rstrip())
        first, last = bisect_right(offsets, start) - 1, bisect_right(offsets, stop - 1) - 1
        origin = Origin(self._places[first], start - offsets[first], self._places[last], stop - offsets[last])
        if self._unspaced and "\n" in piece:
            piece = _WRAP.sub("", piece)
        return _sentence(piece, origin, self._units[first : last + 1])

    @cached_property
    def _masked(self) -> str:
        return tags.replaced(self._text, MASK)

    @cached_property
    def _tags(self) -> list[tags.Extent]:
        """The whole of each tag that is in no other."""
        outermost: list[tags.Extent] = []
        for span in sorted(tag.span for tag in tags.find_tags(self._text)):
            if not outermost or span[0] >= outermost[-1][1]:
                outermost.append(span)
        return outermost

    def _ends(self) -> list[int]:
        text, offsets, units = self._text, self._offsets, self._units
        if self._kind is UnitKind.SENTENCES:
            return offsets
        if self._kind is UnitKind.MARKED and (marked := [mark.end() for mark in _BOUNDARY.finditer(text)]):
            return marked
        stopped = [stop for start, stop in pairwise(offsets) if _FINAL_STOP.search(self._masked[start:stop][-60:])]
        if self._kind is UnitKind.MARKED:
            return stopped or offsets
        ends = [self._after_markup(end) for end in self._language.sentence_ends(self._masked)]
        untimed = len(units) > 1 and all(unit.start is None for unit in units)
        if self._kind is UnitKind.FRAGMENTS and not untimed:
            return ends + self._unpunctuated_ends(ends, punctuated=bool(ends or stopped))
        # Cells and events without times may be lines of any kind, or single words.
        if self._kind is UnitKind.FRAGMENTS and ends and len(text) < 10 * len(units):
            return ends
        return ends + _line_ends(offsets, self._places, len(stopped), len(ends))

    def _after_markup(self, end: int) -> int:
        attached = _ATTACHED.match(self._text, end)
        return attached.end() if attached else end

    def _unpunctuated_ends(self, ends: list[int], punctuated: bool) -> list[int]:
        """A recogniser may leave out the stops of a whole talk or of some minutes, and a subtitler those of cues."""
        worded = [self._worded_end(end) for end in self._language.unpunctuated_ends(self._masked)]
        at_unit_ends = set(worded).intersection(self._offsets)
        found = list(at_unit_ends) if 4 * len(at_unit_ends) > len(ends) else []
        longest = _UNPUNCTUATED_SPACED if self._language.spaced else _UNPUNCTUATED_UNSPACED
        few_stops = len(worded) > 2 * len(ends)
        for start, stop in pairwise([0, *ends, len(self._text)]):
            if stop - start <= longest and punctuated and not few_stops:
                continue
            inner = worded[bisect_right(worded, start) : bisect_left(worded, stop)]
            found += inner
            casual = self._letters(start, stop) > _LETTERS_AN_END * max(len(inner), 1)
            for first, last in pairwise([start, *inner, stop]):
                # Where the wording shows most ends, a pause says little: speakers pause inside sentences too.
                if not worded or casual or self._letters(first, last) > longest:
                    found += self._pauses(first, last)
        return found

    def _letters(self, start: int, stop: int) -> int:
        return len(tags.LETTER.findall(self._masked, start, stop))

    def _worded_end(self, end: int) -> int:
        """The end of the unit, if only markup is left in it; and never inside a tag."""
        stop = self._offsets[bisect_left(self._offsets, end)]
        if _NO_WORDING.fullmatch(self._masked, end, stop):
            end = stop
        before = bisect_left(self._tags, (end, 0)) - 1
        end = max(end, self._tags[before][1]) if before >= 0 else end
        return end if end == stop else self._after_markup(end)

    def _pauses(self, start: int, stop: int) -> list[int]:
        first = bisect_right(self._offsets, start) - 1
        units = self._units[first : bisect_left(self._offsets, stop)]
        return [self._offsets[first + place] for place in pauses.ends(units, self._language)]

    def _part_captions(self, cuts: set[int]) -> None:
        """Make (Applause) a sentence of its own, or the next one would start when the applause does."""
        text, ordered = self._text, sorted(cuts)
        for start, stop in pairwise(self._offsets):
            last_cut = ordered[bisect_left(ordered, stop) - 1]
            tail = max(start, last_cut)
            if not _CAPTION.fullmatch(text, tail, stop):
                continue
            between_sentences = tail in cuts or not text[last_cut:tail].strip()
            if between_sentences or self._interrupts(start, stop):
                cuts.update((tail, stop))

    def _interrupts(self, start: int, stop: int) -> bool:
        """Whether a caption after words with no stop is a known sound, and the sentence does not plainly go on."""
        goes_on = self._text[max(0, start - 3) : start].rstrip().endswith((",", "、", "，"))
        goes_on |= next_letter(self._masked, stop).islower() and self._has_capitals
        return not goes_on and not tags.plain(self._text[start:stop])

    @cached_property
    def _has_capitals(self) -> bool:
        return "." in self._masked and has_capitals(self._masked)


def _sentence(text: str, origin: Origin, units: Sequence[Unit]) -> Sentence:
    start = time_at(units[0], origin.start)
    ends = [end for end in (*(unit.end for unit in units[:-1]), time_at(units[-1], origin.stop)) if end is not None]
    end = max([*ends, start or -inf]) if ends else None
    return Sentence(
        " ".join(text.split()),
        start,
        end,
        units[0].speaker,
        origin,
        start_estimated=start is not None and bool(units[0].text[: origin.start].strip()),
        end_estimated=end is not None and bool(units[-1].text[origin.stop :].strip()),
    )


def _line_ends(offsets: list[int], line_numbers: list[int], stopped: int, sentence_ends: int) -> list[int]:
    """Every line ends a sentence, unless the text is hard-wrapped: then only blank and short lines do."""
    lengths = [stop - start for start, stop in pairwise(offsets)]
    if 2 * stopped >= len(lengths) or sentence_ends < max(1.5 * stopped, len(lengths) / 8):
        return offsets
    width = sorted(lengths)[len(lengths) * 9 // 10]
    full = [length >= 0.7 * width for length in lengths]
    if 2 * sum(full) < len(full):
        return offsets
    return [
        offsets[index + 1]
        for index, (line, following) in enumerate(pairwise(line_numbers))
        if following > line + 1 or lengths[index] < 0.5 * width
    ]
