"""Telling which language a text is in, and the names of languages."""

import re
from collections.abc import Iterable
from itertools import islice

from hubalign.text.tags import plain

JAPANESE, ENGLISH, UNDETERMINED = "ja", "en", "und"
UNSPACED = frozenset({JAPANESE, "zh", "th"})

_NAMES = {
    name: names.split()[0]
    for names in (
        *("ja jp jpn japanese 日本語 和文", "en eng english 英語 英文", "zh cn zho cmn chinese 中国語"),
        *("ko kor korean 韓国語", "de deu ger german ドイツ語", "fr fra fre french フランス語"),
        *("es spa spanish スペイン語", "it ita italian", "pt por portuguese", "ru rus russian", "nl nld dutch"),
        *("sv swe swedish", "pl polish", "ar ara arabic", "th tha thai", "vi vietnamese", "tr turkish", "cs czech"),
    )
    for name in names.split()
}
_JAPANESE_LETTER = re.compile(r"[\u3040-\u30ff\u4e00-\u9fff\uff66-\uff9f]")
_KANA = re.compile(r"[\u3040-\u30ff\uff66-\uff9f]")
_WORD = re.compile(r"[^\W\d_\u3040-\u9fff\uff66-\uff9f]+")
_ENGLISH_WORD = re.compile(r"the|and|of|to|is|that|this|it|you|we|with|for|are|have|was")
_FEW_WORDS = 30  # too few for their frequencies to mean anything


def detect(texts: Iterable[str]) -> str:
    """Japanese and English are told at a glance, which spares loading the library that knows the rest."""
    sample = " ".join(plain(text[:2000]) for text in islice(texts, 300)).lower()
    words = _WORD.findall(sample)
    letters = len(_JAPANESE_LETTER.findall(sample))
    if letters > len(words):
        # A list of terms may have no kana, but Chinese prose has commas of its own.
        return (
            "zh" if letters >= _FEW_WORDS and not _KANA.search(sample) and re.search("[，。：]", sample) else JAPANESE
        )
    if len(words) < _FEW_WORDS:
        return ENGLISH if "".join(words).isascii() else UNDETERMINED
    if sum(bool(_ENGLISH_WORD.fullmatch(word)) for word in words) > 0.1 * len(words):
        return ENGLISH
    import py3langid

    return str(py3langid.classify(sample[:5000])[0])


def code(language: str) -> str:
    """The bare code for a spelling such as "ja-JP", "EN" or "Japanese"."""
    bare = re.split("[-_]", language.strip().lower())[0]
    return _NAMES.get(bare, bare)


def named_language(name: str) -> str | None:
    """The code, if this is the name or the code of a common language."""
    found = re.fullmatch(r"(\w+?)(?:[-_][a-z]{2,4})?", name.strip().lower())
    return _NAMES.get(found[1]) if found else None


def joiner(language: str) -> str:
    """What stands between two sentences of the language: a space, or nothing."""
    return "" if language in UNSPACED else " "
