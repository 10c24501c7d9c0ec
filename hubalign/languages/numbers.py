"""The value of a run of number words, so that 千九百九十九, 1999 and "nineteen ninety-nine" meet."""

import re
import unicodedata
from collections.abc import Iterator
from functools import lru_cache

import numpy as np

from hubalign.languages.registry import get_language
from hubalign.languages.word import PartOfSpeech
from hubalign.languages.words import TokenizedText

_PART = re.compile(r"\d{1,15}(?:,\d{3}){0,5}(?:\.\d+)?|[a-z]+|\S")
_FAR = 9  # tokens: a gap that no number spans


def find(text: TokenizedText, language: str) -> Iterator[tuple[int, float]]:
    """The token at which each run of number words starts, and its value."""
    return ((run.start, found) for run, found in runs(text, language))


def runs(text: TokenizedText, language: str) -> Iterator[tuple[range, float]]:
    """The tokens of each run of number words, and its value."""
    rules, run, start = get_language(language), "", 0
    places = np.flatnonzero(text.kinds[text.tokens] == PartOfSpeech.NUMBER)
    words = [text.words[token].text for token in text.tokens[places].tolist()]
    marks = [text.words[token].text for token in text.tokens.take(places + 1, mode="clip").tolist()]
    gaps = np.append(np.diff(places) + _FAR * np.diff(text.sentence[places]), _FAR).tolist()
    for place, word, mark, gap in zip(places.tolist(), words, marks, gaps, strict=False):
        if not run:
            start = place
        run += word
        if gap == 1 or (gap == 2 and mark == "-" and not word.isdecimal()):  # "ninety-nine", but not "3-4"
            run += "" if rules.joins_nouns else " "
        elif gap == 2 and rules.joins_nouns and mark in ",." and word.isdecimal():  # its tagger cuts 1,200 into three
            run += mark
        else:
            if (found := value(run, language)) is not None:
                yield range(start, place + 1), found
            run = ""


@lru_cache(maxsize=1 << 14)
def value(text: str, language: str) -> float | None:
    """The number that some digits and number words spell, or None if there are none."""
    rules = get_language(language)
    total = group = pending = 0.0
    known = False
    for part in _PART.findall(unicodedata.normalize("NFKC", text[:100]).lower()):
        named = rules.number_words.get(part)
        if named is None and not part[0].isdecimal():
            continue
        known = True
        number = float(part.replace(",", "")) if named is None else named
        if named is not None and named >= rules.number_group:
            total += (group + pending or 1) * named
            group = pending = 0
        elif named is not None and named in rules.number_multipliers:
            group += (pending or 1) * named
            pending = 0
        elif pending and not part.isascii():  # digit by digit: 一九九九
            pending = pending * 10 + number
        else:  # "ninety nine", and the year "nineteen ninety"
            pending = pending * (100 if number >= 10 else 1) + number
    return total + group + pending if known else None
