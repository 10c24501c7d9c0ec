"""Telling Japanese from English."""

import re
from collections.abc import Iterable
from itertools import islice

from hubalign.text.tags import plain

JAPANESE, ENGLISH, UNDETERMINED = "ja", "en", "und"

_NAMES = {"jp": JAPANESE, "jpn": JAPANESE, "japanese": JAPANESE, "eng": ENGLISH, "english": ENGLISH}
_JAPANESE_LETTER = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff\uff66-\uff9f]")
_KANA = re.compile(r"[\u3040-\u30ff\uff66-\uff9f]")
_WORD = re.compile(r"[^\W\d_\u3040-\u9fff]+")
_ENGLISH_WORD = re.compile(r"the|and|of|to|is|that|this|it|you|we|with|for|are|have|was")
_FEW_WORDS = 30  # too few for their frequencies to mean anything


def detect(texts: Iterable[str]) -> str:
    sample = " ".join(plain(text[:2000]) for text in islice(texts, 500)).lower()
    words = _WORD.findall(sample)
    letters = len(_JAPANESE_LETTER.findall(sample))
    if letters > len(words):
        return JAPANESE if letters < _FEW_WORDS or _KANA.search(sample) else UNDETERMINED
    if len(words) < _FEW_WORDS:
        return ENGLISH if "".join(words).isascii() else UNDETERMINED
    return ENGLISH if sum(bool(_ENGLISH_WORD.fullmatch(word)) for word in words) > 0.06 * len(words) else UNDETERMINED


def code(language: str) -> str:
    """The bare code for a spelling such as "ja-JP", "EN" or "Japanese"."""
    bare = re.split("[-_]", language.strip().lower())[0]
    return _NAMES.get(bare, bare)
