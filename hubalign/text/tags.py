"""Transcription tags. One scan finds what is not part of the wording: the window dims it, the algorithms skip it."""

import re
from collections.abc import Iterable
from dataclasses import dataclass

from hubalign.model import Sentence
from hubalign.model.labels import NOT_SPEECH

Span = tuple[int, int]
LETTER = re.compile(r"[^\W_]")

_MARK = re.compile(
    r"""(?=[(（{<?)）}>;|])(?:
        (?P<event><C>\s*|<[A-Za-z][A-Za-z_ -]{0,23}>                # <C> cuts a word, so the space after it goes too
          |[(（](?:P|\?|笑い?|拍手|(?i:noise|laughter|laughs|applause|music|cheers))[)）])
       |(?P<opening>\((?:[FDXSWAQOLR?]|noise|breath|cough)\s+|[(（{]|<(?=[^<>|\s]{1,40}\|[^<>]{0,80}>))
       |(?P<closing>\??[)）]|[}>])
       |(?P<divider>[;|]))""",
    re.VERBOSE,
)
_ANY_MARK = re.compile(r"[(（{<]")
_CLOSER = {"(": ")）", "（": ")）", "{": "}", "<": ">"}
_UNSPOKEN = {"F", "D", "X", "S"}  # fillers, fragments, and words abandoned or repaired


@dataclass(slots=True)
class _Open:
    bracket: str
    name: str
    span: Span
    divider: int | None = None


def tag_spans(text: str) -> list[Span]:
    """The stretches of text that are markup, or words that the speaker did not mean. They never overlap."""
    if not _ANY_MARK.search(text):
        return []
    spans: list[Span] = []
    stack: list[_Open] = []
    for mark in _MARK.finditer(text):
        found, inner = mark.group(), stack[-1] if stack else None
        if mark.lastgroup == "event":
            spans.append(mark.span())
        elif mark.lastgroup == "opening":
            stack.append(_Open(found[0], found[1:].strip(), mark.span()))
        elif mark.lastgroup == "divider":
            if inner and inner.divider is None and (found == "|") == (inner.bracket in "{<"):
                inner.divider = mark.start()
        elif inner and found[-1] in _CLOSER[inner.bracket]:
            spans += _closed(stack.pop(), mark, text)
    # A tag can be left open when it runs on into the next sentence. Its words are kept.
    spans += [tag.span for tag in stack if tag.name]
    return _merged(spans)


def plain(text: str) -> str:
    """The wording as the speaker meant it."""
    return " ".join(replaced(text, "").split())


def wording(sentences: Iterable[Sentence]) -> str:
    """Several sentences, plain, on one line."""
    return " ".join(plain(sentence.text) for sentence in sentences)


def is_speech(sentence: Sentence) -> bool:
    """Applause or a lone filler is not, so leaving it out is no omission."""
    return not sentence.is_wholly(NOT_SPEECH) and bool(LETTER.search(plain(sentence.text)))


def replaced(text: str, filler: str) -> str:
    """Put `filler` in place of each character of markup. A one-character filler keeps every offset."""
    parts, position = [], 0
    for start, stop in tag_spans(text):
        parts += [text[position:start], filler * (stop - start)]
        position = stop
    return "".join(parts) + text[position:]


def _closed(tag: _Open, closing: re.Match[str], text: str) -> list[Span]:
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


def _merged(spans: list[Span]) -> list[Span]:
    merged: list[Span] = []
    for start, stop in sorted(spans):
        if merged and start <= merged[-1][1]:
            merged[-1] = merged[-1][0], max(stop, merged[-1][1])
        else:
            merged.append((start, stop))
    return merged
