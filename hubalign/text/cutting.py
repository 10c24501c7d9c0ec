"""Cutting and joining a transcript's units into timed sentences."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import accumulate, pairwise
from math import inf

from hubalign.languages import UNDETERMINED
from hubalign.languages.codes import ENGLISH, JAPANESE, UNSPACED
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


_MASK = "\0"  # stands for markup while sentence ends are sought
_END = re.compile(
    r"""(?P<wide>[。？！｡]+|(?<=[\u3040-\u9fff])(?:．|[.?!]+(?![A-Za-z0-9])))[」』）)”"]*
       |(?<![.?!])(?P<narrow>[.?!]+)["”’'»)\]]*(?=\0*\s)""",
    re.VERBOSE,
)
_ABBREVIATION = re.compile(
    r"(?:\b(?:Mr|Mrs|Ms|Dr|Prof|St|Mt|Jr|Sr|Gen|Gov|Sen|Rev|Fig|Vol|vs|cf|e\.g|i\.e|[A-HJ-Z])|^\s*\d{1,2})$"
)
_NEXT_LETTER = re.compile(r"[\s\0]*(.?)")
_QUOTATION = re.compile(r"「[^「」\n]{0,300}」|『[^『』\n]{0,300}』")
_ATTACHED = re.compile(r"(?:<\w+>|[)}])*")  # markup that belongs to the sentence before it
_BOUNDARY = re.compile(r"<SB>[)}]*", re.IGNORECASE)
_FINAL_STOP = re.compile(r"[.。．?？!！][\s\0」』）)”\"’']*$")
_LATIN = re.compile(r"[A-Za-z]{2}")
_WRAP = re.compile(r"(?<![A-Za-z])\n|\n(?![A-Za-z])")
_UNPUNCTUATED = 700, 300  # characters without a sentence end, in languages with and without spaces
_ONLY_SOUNDS = re.compile(r"(?:\s|<(?!SB>)[\w ]+>)*", re.IGNORECASE)


def sentences(units: Sequence[Unit], kind: UnitKind, language: str) -> list[Sentence]:
    """Only white space is lost and, in marked speech, units that hold only sounds, such as <cough>."""
    silent = _ONLY_SOUNDS.fullmatch if kind is UnitKind.MARKED else lambda text: not text.strip()
    kept = [index for index, unit in enumerate(units) if not silent(unit.text)]
    # In Japanese without punctuation, the space at a pause is all that shows the phrasing.
    unspaced = language in UNSPACED and kind is not UnitKind.MARKED
    texts = [units[index].text for index in kept]
    pieces = [a if unspaced and not _LATIN.fullmatch(a[-1] + b[0]) else a + " " for a, b in pairwise([*texts, " "])]
    text, offsets = "".join(pieces), [0, *accumulate(map(len, pieces))]
    turns = (offsets[k] for k in range(1, len(kept)) if units[kept[k]].speaker != units[kept[k - 1]].speaker)
    cuts = {0, len(text), *turns, *_cuts(text, offsets, [units[index] for index in kept], kept, kind, language)}
    result = []
    for start, stop in pairwise(sorted(cuts)):
        piece = text[start:stop]
        if piece.strip():
            start, stop = stop - len(piece.lstrip()), start + len(piece.rstrip())
            first, last = bisect_right(offsets, start) - 1, bisect_right(offsets, stop - 1) - 1
            origin = Origin(kept[first], start - offsets[first], kept[last], stop - offsets[last])
            piece = _WRAP.sub("", piece) if unspaced and "\n" in piece else piece
            result.append(_sentence(piece, origin, [units[index] for index in kept[first : last + 1]]))
    return result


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


def _cuts(
    text: str, offsets: list[int], units: Sequence[Unit], kept: list[int], kind: UnitKind, language: str
) -> list[int]:
    if kind is UnitKind.SENTENCES:
        return offsets
    if kind is UnitKind.MARKED and (marked := [mark.end() for mark in _BOUNDARY.finditer(text)]):
        return marked
    masked = tags.replaced(text, _MASK)
    stopped = [stop for start, stop in pairwise(offsets) if _FINAL_STOP.search(masked[start:stop][-60:])]
    if kind is UnitKind.MARKED:
        return stopped or offsets
    ends = list(
        _sentence_ends(text, masked)
        if language in (JAPANESE, ENGLISH, UNDETERMINED)
        else _foreign_ends(masked, language)
    )
    if kind is UnitKind.LINES or (len(units) > 1 and all(unit.start is None for unit in units)):
        # Cells and events without times may be lines of any kind, or single words.
        return ends + (
            []
            if kind is UnitKind.FRAGMENTS and ends and len(text) < 10 * len(units)
            else _line_ends(offsets, kept, len(stopped), len(ends))
        )
    # A recogniser may leave out the punctuation of a whole talk, or of some minutes of it.
    longest = _UNPUNCTUATED[language in UNSPACED] if ends or stopped else 0
    for start, stop in pairwise([0, *ends, len(text)]):
        if stop - start > longest:
            first = bisect_right(offsets, start) - 1
            ends += [offsets[first + k] for k in pauses.ends(units[first : bisect_left(offsets, stop)])]
    return ends


def _foreign_ends(masked: str, language: str) -> Iterator[int]:
    import sentencex

    flat, at = masked.replace("\n", " ").replace(_MASK, " "), 0
    for sentence in filter(None, map(str.strip, sentencex.segment(language, flat))):
        if (found := flat.find(sentence, at)) >= 0:
            at = found + len(sentence)
            if not sentence[-1].isalnum():
                yield at


def _sentence_ends(text: str, masked: str) -> Iterator[int]:
    masked = _QUOTATION.sub(lambda quoted: re.sub("[。？！｡?!](?!.$)", "、", quoted.group()), masked)
    for end in _END.finditer(masked):
        following = _NEXT_LETTER.match(masked, end.end())
        letter = following.group(1) if following else ""
        if end.group("narrow"):
            before = masked[max(0, end.start() - 6) : end.start()]
            if letter.islower() or (end.group() == "." and _ABBREVIATION.search(before)):
                continue
        elif end.group() != end.group("wide") and masked.startswith(("と", "って", "の", "を", "が"), end.end()):
            continue  # a quotation that its sentence goes on from
        attached = _ATTACHED.match(text, end.end())
        yield attached.end() if attached else end.end()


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
