"""The wording as people read it: without tags, and without the commas, spaces and brackets that tags leave behind.

The algorithms read `tags.plain` instead, in which a space in Japanese still marks a pause.
"""

import re
from collections.abc import Iterable, Iterator

from hubalign.languages import get_language
from hubalign.languages.punctuation import MASK
from hubalign.languages.scripts import WIDE
from hubalign.model import Sentence
from hubalign.text import tags
from hubalign.text.tags import Extent

_STOPS = ".?!。．？！"
_MARKS = ",;、，" + _STOPS
_AROUND_TAG = re.compile(rf"(?<![\s\0{_MARKS}])[\s{_MARKS}]*+\0[\s\0{_MARKS}]*")
_PUNCTUATION = re.compile(f"[{_MARKS}]+")
_SPACE = re.compile(r"\s")
_EXTRA_SPACE = re.compile(r"^\s+|(?<=\s)\s+|(?<!\s)\s+$")
_PAUSE = re.compile(rf"\s(?:(?<=[{WIDE}]\s)\s*|(?<!\s\s)\s*(?=[{WIDE}]))")
_WIDE = re.compile(f"[{WIDE}]")
_BRACKET = re.compile(r"[(（{]|[)）}]")
_MEANT_BRACKET = re.compile(r"(?:(?:^|[\s:])(?:\d{1,2}|[b-z])|^a|[:;]-?)$")  # before the bracket of 2) or :)
_BOUNDARY = re.compile("<SB>", re.IGNORECASE)
_STOPPED = re.compile(rf"""[{_STOPS}…][\s\0"”’'」』)）]*$""")


def readable(text: str | Iterable[Sentence], language: str) -> str:
    """A text, or some sentences on one line, for exports and display. Where <SB> was there is a full stop."""
    rules = get_language(language)
    if not isinstance(text, str):
        text = " ".join(readable(sentence.text, language) for sentence in text)
        return " ".join((text if rules.spaced else _PAUSE.sub("", text)).split())
    text = _with_stops(text, rules.full_stop)
    return " ".join(tags.without(text, hidden_spans(text, close_pauses=not rules.spaced)).split())


def hidden_spans(text: str, close_pauses: bool) -> list[Extent]:
    """What a reader of the wording does not see, in order. `close_pauses` hides the spaces in Chinese and Japanese."""
    masked = _masked(text)
    is_tidy = " ".join(masked.split()) == masked
    hidden = [] if is_tidy else [space.span() for space in _EXTRA_SPACE.finditer(masked)]
    if close_pauses and not text.isascii():
        hidden += [space.span() for space in _PAUSE.finditer(masked)]
    if MASK in masked:
        for gap in _AROUND_TAG.finditer(masked):
            start = gap.start()
            for kept_start, kept_stop in _kept(gap, close_pauses):
                hidden.append((start, kept_start))
                start = kept_stop
            hidden.append((start, gap.end()))
    return tags.merged(span for span in hidden if span[0] < span[1])


def _kept(gap: re.Match[str], close_pauses: bool) -> Iterator[Extent]:
    """Of the punctuation and spaces around some tags: the first stop or else the first comma, and one space."""
    text, (start, stop) = gap.string, gap.span()
    if start == 0:
        return
    marks = list(_PUNCTUATION.finditer(text, start, stop))
    if marks:
        mark = next((each for each in marks if each[0][-1] in _STOPS), marks[0])
        yield mark.span()
        start = mark.end()
    space = _SPACE.search(text, start, stop)
    if space and stop < len(text) and not (close_pauses and _WIDE.search(text[start - 1] + text[stop])):
        yield space.span()


def _masked(text: str) -> str:
    """Masks the tags, and the closing bracket of one that an earlier sentence opened."""
    masked, depth, strays = tags.replaced(text, MASK), 0, []
    for bracket in _BRACKET.finditer(masked):
        if bracket[0] in "(（{":
            depth += 1
        elif depth:
            depth -= 1
        elif not _MEANT_BRACKET.search(masked, max(0, bracket.start() - 3), bracket.start()):
            strays.append(bracket.span())
    return tags.without(masked, strays, MASK)


def _with_stops(text: str, full_stop: str) -> str:
    def stopped(boundary: re.Match[str]) -> str:
        before = masked[max(0, boundary.start() - 60) : boundary.start()]
        return boundary[0] + ("" if _STOPPED.search(before) else full_stop) + " "

    masked = tags.replaced(text, MASK)
    return _BOUNDARY.sub(stopped, text)
