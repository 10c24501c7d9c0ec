"""Spans: the stretches of a sentence that carry labels, notes and word links, and how they follow their words."""

import re
from collections.abc import Iterable, Sequence
from difflib import SequenceMatcher
from enum import StrEnum
from itertools import accumulate
from typing import NamedTuple

# A word of an alphabet is compared whole, and any other character alone.
_TOKEN = re.compile(r"[^\W\u0e00-\u0e7f\u3000-\u9fff]+|.", re.DOTALL)
_LONG = 2000  # tokens, beyond which the comparison passes over the commonest


class SpanKind(StrEnum):
    """What a span carries."""

    LABEL = "label"
    NOTE = "note"
    WORD_LINK = "word link"
    REJECTED_LINK = "rejected link"
    """A person has said that these words are not partners."""


class Span(NamedTuple):
    """A stretch of a sentence's text, in code points with tags included. The whole sentence is the largest."""

    start: int
    stop: int
    kind: SpanKind
    value: str = ""
    """The label's name, or the note's text."""
    group: str = ""
    """Shared by spans that are one annotation: the two ends of a word link, or the pieces that a cut has made."""


def follow(spans: Sequence[Span], old: str, new: str) -> tuple[Span, ...]:
    """The spans on the same words of the edited text. A note whose words are gone stays, on the whole sentence."""
    if old == new or not spans:
        return tuple(spans)
    blocks = _blocks(old, new)
    moved = []
    for span in spans:
        start, stop = (0, len(new)) if covers([span], old) else _trimmed(new, *_moved(span, blocks))
        if start < stop:
            moved.append(span._replace(start=start, stop=stop))
        elif span.kind is SpanKind.NOTE:
            moved.append(span._replace(start=0, stop=len(new)))
    return tuple(moved)


def cut(spans: Sequence[Span], head: range, tail: range, group: str) -> tuple[tuple[Span, ...], tuple[Span, ...]]:
    """The spans of two parts of a text. One that is cut in two stays one annotation, named after `group`."""
    heads, tails = [], []
    for number, span in enumerate(spans):
        first, second = _within(span, head), _within(span, tail)
        if first and second and span.kind is SpanKind.NOTE:
            second = None  # it would otherwise be read twice
        elif first and second and not span.group:
            first, second = (piece._replace(group=f"{group}.{number}") for piece in (first, second))
        heads += [first] if first else []
        tails += [second] if second else []
    return tuple(heads), tuple(tails)


def join(parts: Iterable[tuple[int, Sequence[Span]]], text: str) -> tuple[Span, ...]:
    """The spans of a text, from those of its parts and where each starts. Pieces that meet again become one."""
    joined: list[Span] = []
    for offset, spans in parts:
        for span in spans:
            span = span._replace(start=span.start + offset, stop=span.stop + offset)
            for number, earlier in enumerate(joined):
                if span.group and earlier.group == span.group and not text[earlier.stop : span.start].strip():
                    joined[number] = earlier._replace(stop=max(earlier.stop, span.stop))
                    break
            else:
                joined.append(span)
    return tuple(joined)


def covers(spans: Iterable[Span], text: str) -> bool:
    """Whether the spans together hold all of the text but white space."""
    reached = 0
    for span in sorted(spans):
        if text[reached : span.start].strip():
            return False
        reached = max(reached, span.stop)
    return not text[reached:].strip()


class _Block(NamedTuple):
    equal: bool
    old: range
    new: range


def _blocks(old: str, new: str) -> list[_Block]:
    before, after = _TOKEN.findall(old), _TOKEN.findall(new)
    old_at, new_at = ([0, *accumulate(map(len, tokens))] for tokens in (before, after))
    return [
        _Block(tag == "equal", range(old_at[a], old_at[b]), range(new_at[c], new_at[d]))
        for tag, a, b, c, d in SequenceMatcher(None, before, after, autojunk=len(after) > _LONG).get_opcodes()
    ]


def _moved(span: Span, blocks: Sequence[_Block]) -> tuple[int, int]:
    """An edge that lies in reworded text takes in all of the new wording."""
    touched = [block for block in blocks if block.old.start < span.stop and span.start < block.old.stop]
    if not touched:
        return 0, 0
    first, last = touched[0], touched[-1]
    start = first.new.start + (span.start - first.old.start if first.equal else 0)
    stop = last.new.stop - (last.old.stop - span.stop if last.equal else 0)
    return start, stop


def _trimmed(text: str, start: int, stop: int) -> tuple[int, int]:
    held = text[start:stop]
    return stop - len(held.lstrip()), start + len(held.rstrip())


def _within(span: Span, part: range) -> Span | None:
    start, stop = max(span.start, part.start), min(span.stop, part.stop)
    return span._replace(start=start - part.start, stop=stop - part.start) if start < stop else None
