"""The value of a run of number words, so that 千九百九十九, 1999 and "nineteen ninety-nine" meet."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from hubalign.languages.codes import JAPANESE
from hubalign.languages.word import PartOfSpeech
from hubalign.languages.words import TokenizedText

_SMALL = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_VALUES = (
    {name: value for value, name in enumerate(_SMALL.split())}
    | {name: 10 * value for value, name in enumerate(_TENS.split(), 2)}
    | {name: value for value, name in enumerate("〇一二三四五六七八九")}
)
_WITHIN_GROUP = {"十": 10, "百": 100, "千": 1000, "hundred": 100}
_GROUPS = {"万": 10**4, "億": 10**8, "兆": 10**12, "thousand": 10**3, "million": 10**6, "billion": 10**9}
_PART = re.compile(r"\d{1,15}(?:,\d{3}){0,5}(?:\.\d+)?|[a-z]+|\S")


def find(text: TokenizedText, language: str) -> Iterator[tuple[int, float]]:
    """The token at which each run of number words starts, and its value."""
    japanese, run, start = language == JAPANESE, "", 0
    places = np.flatnonzero(text.kinds[text.tokens] == PartOfSpeech.NUMBER)
    words = [text.words[token].text for token in text.tokens[places].tolist()]
    marks = [text.words[token].text for token in text.tokens.take(places + 1, mode="clip").tolist()]
    gaps = np.append(np.diff(places) + 9 * np.diff(text.sentence[places]), 9).tolist()
    for place, word, mark, gap in zip(places.tolist(), words, marks, gaps, strict=False):
        start, run = start if run else place, run + word
        if gap == 1 or (gap == 2 and mark == "-" and not word.isdecimal()):  # "ninety-nine", but not "3-4"
            run += "" if japanese else " "
        elif gap == 2 and japanese and mark in ",." and word.isdecimal():  # MeCab cuts 1,200 into three
            run += mark
        else:
            if (found := value(run)) is not None:
                yield start, found
            run = ""


@lru_cache(maxsize=1 << 14)
def value(text: str) -> float | None:
    total = group = pending = 0.0
    known = False
    for part in _PART.findall(unicodedata.normalize("NFKC", text[:100]).lower()):
        if part in _GROUPS:
            total += (group + pending or 1) * _GROUPS[part]
            group = pending = 0
        elif part in _WITHIN_GROUP:
            group += (pending or 1) * _WITHIN_GROUP[part]
            pending = 0
        elif part in _VALUES or part[0].isdecimal():
            number = _VALUES[part] if part in _VALUES else float(part.replace(",", ""))
            if pending and not part.isascii():  # 一九九九
                pending = pending * 10 + number
            else:  # "ninety nine", and the year "nineteen ninety"
                pending = pending * (100 if number >= 10 else 1) + number
        else:
            continue
        known = True
    return total + group + pending if known else None
