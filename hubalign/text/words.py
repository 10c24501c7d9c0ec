"""Splitting plain text into words."""

import re
from functools import lru_cache

from hubalign.text import english, japanese
from hubalign.text.language import ENGLISH, JAPANESE
from hubalign.text.word import Kind, Word

_TOKEN = re.compile(r"\d+(?:[.,]\d+)*|[\u4e00-\u9fff]|[^\W\d_]+(?:['’][^\W\d_]+)?|\S")


def words(text: str, language: str) -> list[Word]:
    """Languages other than Japanese and English are split at spaces and punctuation, with every word a noun."""
    if language == JAPANESE:
        return japanese.words(text)
    return [_word(token, language) for token in _TOKEN.findall(text)]


@lru_cache(maxsize=1 << 18)
def _word(text: str, language: str) -> Word:
    if text[0].isdecimal():
        return Word(text, text, Kind.NUMBER)
    if not text[0].isalnum():
        return Word(text, text, Kind.PUNCTUATION)
    return english.word(text) if language == ENGLISH else Word(text, text.lower(), Kind.NOUN)
