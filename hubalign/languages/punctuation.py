"""Sentence ends that punctuation shows. In the texts here, `MASK` stands for each character of markup."""

import re
from collections.abc import Callable, Iterator

MASK = "\0"
PAUSE_MARKS = "•·"

_END = re.compile(
    r"""(?P<wide>[。？！｡]+|(?<=[\u3040-\u9fff])(?:．|[.?!]+(?![A-Za-z0-9])))[」』）)”"]*
       |(?<![.?!])(?P<narrow>[.?!]+)["”’'»)\]]*(?=\0*\s)""",
    re.VERBOSE,
)
_NEXT_LETTER = re.compile(rf"[\s\0{PAUSE_MARKS}]*(.?)")
_CAPITAL_CANDIDATE = re.compile(r"(?:^|[.?!]\s)[^\w.?!]*([^\W\d_])")
_QUOTES = re.compile(r"""["'“”„‘’‚«»‹›<>(){}\[\]]""")
_CLOSERS = re.compile(r"""(?:["'“”’«»‹›)\]]+(?!\w)|\s[»”)](?!\w))*""")
_BLANKS = re.compile(rf"[\n\0{PAUSE_MARKS}]")


def ends_by_rule(text: str, goes_on: Callable[[str, re.Match[str]], bool]) -> Iterator[int]:
    """The offset after each stop and its closing quotes, unless lower case follows or the language says `goes_on`.

    The match that `goes_on` gets has the stop as its group `wide` or `narrow`.
    """
    capitalised = has_capitals(text)
    for end in _END.finditer(text):
        if not (end["narrow"] and capitalised and next_letter(text, end.end()).islower()) and not goes_on(text, end):
            yield end.end()


def ends_by_library(text: str, language: str, spaced: bool) -> Iterator[int]:
    """The sentence ends that sentencex finds with its lists of abbreviations, except before lower case."""
    import sentencex

    flat = _BLANKS.sub(" ", text)
    if spaced:
        # It never cuts between two quotes or brackets, and takes any two apostrophes that stand free for quotes.
        flat = _QUOTES.sub(" ", flat)
    capitalised, at = has_capitals(text), 0
    for sentence in filter(None, map(str.strip, sentencex.segment(language, flat))):
        if (found := flat.find(sentence, at)) < 0:
            continue
        at = found + len(sentence)
        closers = _CLOSERS.match(text, at) if spaced else None
        end = closers.end() if closers else at
        following = next_letter(text, end)
        if not sentence[-1].isalnum() and following != "," and not (capitalised and following.islower()):
            yield end


def has_capitals(text: str) -> bool:
    """Whether sentences start with capitals. Some transcripts have stops, and are all in lower case."""
    firsts = _CAPITAL_CANDIDATE.findall(text)
    return len(firsts) < 3 or 5 * sum(map(str.isupper, firsts)) >= len(firsts) or firsts[0].isupper()


def next_letter(text: str, offset: int) -> str:
    """The first character from an offset on that is no space, markup or pause mark; empty at the end."""
    found = _NEXT_LETTER.match(text, offset)
    return found[1] if found else ""
