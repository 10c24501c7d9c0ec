"""Transcription tags. One scan finds what is not part of the wording: the window dims it, the algorithms skip it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from typing import NamedTuple

from hubalign.model import Sentence
from hubalign.model.labels import NOT_SPEECH

Extent = tuple[int, int]
"""Where a stretch of a text starts and stops."""
LETTER = re.compile(r"[^\W_]")

_MARK = re.compile(
    r"""(?=[(（\[{<?)）}>;|])(?:
        (?!(?<=[A-Za-z0-9])<[a-z]\ [a-z ]{1,22}>[A-Za-z0-9])            # a<b and c>d is no event
        (?P<event><C>\s*|<[A-Za-z][A-Za-z_ -]{0,23}>                # <C> cuts a word, so the space after it goes too
          |[(（](?:P|\?|笑い?|拍手|(?i:noise|laughter|laughs|applause|music|cheers))[)）]
          |\[(?:笑い?|拍手|音楽|(?i:noise|laughter|laughs|applause|music|cheers))\])
       |(?P<opening>\((?:[FDXSWAQOLR?]|noise|breath|cough)\s+|[(（{]|<(?=[^<>|\s]{1,40}\|[^<>]{0,80}>))
       |(?P<closing>\??[)）]|[}>])
       |(?P<divider>[;|]))""",
    re.VERBOSE,
)
_ANY_MARK = re.compile(r"[(（\[{<]")
_CLOSER = {"(": ")）", "（": ")）", "{": "}", "<": ">"}
_UNSPOKEN = {"F", "D", "X", "S"}  # fillers, fragments, and words abandoned or repaired


@dataclass(slots=True)
class _Open:
    bracket: str
    name: str
    span: Extent
    divider: int | None = None


class Tag(NamedTuple):
    """One tag in a text."""

    marks: tuple[Extent, ...]
    """Its own characters: the opening with its name, any divider, and the closing. An event is one mark."""
    hidden: list[Extent]
    """The stretches of it that are not wording."""

    @property
    def span(self) -> Extent:
        """The whole tag, with the words in it."""
        return self.marks[0][0], self.marks[-1][1]


def find_tags(text: str) -> list[Tag]:
    """The tags in a text. One inside another comes first."""
    if not _ANY_MARK.search(text):
        return []
    tags: list[Tag] = []
    stack: list[_Open] = []
    for mark in _MARK.finditer(text):
        found, inner = mark.group(), stack[-1] if stack else None
        if mark.lastgroup == "event":
            tags.append(Tag((mark.span(),), [mark.span()]))
        elif mark.lastgroup == "opening":
            stack.append(_Open(found[0], found[1:].strip(), mark.span()))
        elif mark.lastgroup == "divider":
            if inner and inner.divider is None and (found == "|") == (inner.bracket in "{<"):
                inner.divider = mark.start()
        elif inner and found[-1] in _CLOSER[inner.bracket] and (hidden := _hidden(stack.pop(), mark, text)):
            divider = [] if inner.divider is None else [(inner.divider, inner.divider + 1)]
            tags.append(Tag((inner.span, *divider, (mark.end() - 1, mark.end())), hidden))
    # A tag can be left open when it runs on into the next sentence. Its words are kept.
    return tags + [Tag((tag.span,), [tag.span]) for tag in stack if tag.name]


def tag_spans(text: str) -> list[Extent]:
    """The stretches of text that are markup, or words that the speaker did not mean. They never overlap."""
    tags = find_tags(text)
    return merged([span for tag in tags for span in tag.hidden]) if tags else []


def is_inside_tag(text: str, offset: int) -> bool:
    """Whether a cut at this offset would part a tag."""
    return nearest_cut(text, offset) != offset


def nearest_cut(text: str, offset: int) -> int:
    """The offset, or if that is inside a tag, the nearer edge of the outermost tag around it."""
    around = [tag.span for tag in find_tags(text) if tag.span[0] < offset < tag.span[1]]
    return min(min(around), key=lambda edge: abs(edge - offset)) if around else offset


def survive(text: str, span: Extent, new: str) -> bool:
    """Whether every tag is still whole, or wholly gone, once `new` stands in place of a span."""
    start, stop = span
    before = [tag for tag in find_tags(text) if not _holds(span, tag.span)]
    after = find_tags(text[:start] + new + text[stop:]) if before else []
    shift = len(new) - (stop - start)
    for tag in before:
        if any(overlap(mark, span) and not _holds(span, mark) for mark in tag.marks):
            return False
        left = {first + shift if first >= stop else first for first, _ in tag.marks if not start <= first < stop}
        if not any(len(each.marks) == len(tag.marks) and left <= {first for first, _ in each.marks} for each in after):
            return False
    return True


def overlap(one: Extent, other: Extent) -> bool:
    """Whether two spans share a character."""
    return one[0] < other[1] and other[0] < one[1]


def plain(text: str) -> str:
    """The wording as the speaker meant it, for the algorithms. People get `wording.readable`."""
    return " ".join(replaced(text, "").split())


def is_speech(sentence: Sentence) -> bool:
    """Whether a sentence says something. Applause or a lone filler does not, so leaving it out is no omission."""
    return not sentence.is_wholly(NOT_SPEECH) and bool(LETTER.search(plain(sentence.text)))


def replaced(text: str, filler: str) -> str:
    """Put `filler` in place of each character of markup. A one-character filler keeps every offset."""
    return without(text, tag_spans(text), filler)


def without(text: str, spans: Iterable[Extent], filler: str = "") -> str:
    """The text with `filler` in place of each character of some spans, which are in order and apart."""
    parts, position = [], 0
    for start, stop in spans:
        parts += [text[position:start], filler * (stop - start)]
        position = stop
    return "".join(parts) + text[position:]


def _holds(outer: Extent, inner: Extent) -> bool:
    return outer[0] <= inner[0] and inner[1] <= outer[1]


def _hidden(tag: _Open, closing: re.Match[str], text: str) -> list[Extent]:
    """What is not wording in a pair of brackets: nothing, if they are prose."""
    start, stop = tag.span[0], closing.end()
    bracket = (stop - 1, stop)
    if tag.name in _UNSPOKEN:
        return [(start, stop)]
    if tag.bracket in "{<":  # {right form|reading|what was said} and <letters|reading>
        return [] if tag.divider is None else [tag.span, (tag.divider, stop)]
    if tag.name in ("W", "A") and tag.divider is not None:  # (W said;right,also right) and (A spoken;written)
        comma = text.find(",", tag.divider, stop) if tag.name == "W" else -1
        return [(start, tag.divider + 1), bracket if comma < 0 else (comma, stop)]
    if tag.name and tag.name != "A":  # "(A man comes in)" is prose
        return [tag.span, bracket]
    if closing.group()[0] == "?" and not text[closing.start() - 1].isascii():  # the transcriber's guess: (言葉?)
        return [tag.span, closing.span()]
    return []


def merged(spans: Iterable[Extent]) -> list[Extent]:
    """The spans in order, with those that touch or overlap made one."""
    joined: list[Extent] = []
    for start, stop in sorted(spans):
        if joined and start <= joined[-1][1]:
            joined[-1] = joined[-1][0], max(stop, joined[-1][1])
        else:
            joined.append((start, stop))
    return joined
