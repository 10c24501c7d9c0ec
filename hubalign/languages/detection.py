"""Telling which language a text is in."""

import re
from collections.abc import Iterable
from itertools import islice

from hubalign.languages.chinese import Chinese
from hubalign.languages.english import English
from hubalign.languages.japanese import Japanese
from hubalign.languages.language import UNDETERMINED
from hubalign.languages.scripts import HAN, KANA

# The names of transcription tags are in Latin letters whatever is spoken.
_TAG_NAME = re.compile(r"<[A-Za-z_ -]{1,24}>|\((?:[A-Z]|noise|breath|cough)[\s)]")
_HAN_OR_KANA = re.compile(f"[{HAN}{KANA}]")
_KANA = re.compile(f"[{KANA}]")
_WORD = re.compile(r"[^\W\d_\u3040-\u9fff\uff66-\uff9f]+")
_ENGLISH_WORD = re.compile(r"the|and|of|to|is|that|this|it|you|we|with|for|are|have|was")
# Common in Chinese and, in these forms, all but unknown in Japanese.
_CHINESE_ONLY = re.compile("[这這们們说說个么麼吗嗎呢吧你她很沒对从给还过时为样现让谢请问语话关开见东车长门爱欢]")
_HAN_RUN = re.compile(f"[{HAN}]+")
_FEW_WORDS = 30  # too few for their frequencies to mean anything


def detect(texts: Iterable[str]) -> str:
    """The code of the language that some texts are in, or `UNDETERMINED`."""
    sample = _TAG_NAME.sub(" ", " ".join(text[:2000] for text in islice(texts, 300))).lower()
    words = _WORD.findall(sample)
    letters = len(_HAN_OR_KANA.findall(sample))
    if letters > len(words):
        return Chinese.code if _is_chinese(sample, letters) else Japanese.code
    if len(words) < _FEW_WORDS:
        return English.code if "".join(words).isascii() else UNDETERMINED
    # English is told at a glance, which spares loading the library that knows the rest.
    if sum(bool(_ENGLISH_WORD.fullmatch(word)) for word in words) > 0.1 * len(words):
        return English.code
    import py3langid

    return str(py3langid.classify(sample[:5000])[0])


def _is_chinese(sample: str, letters: int) -> bool:
    """Japanese prose is about half kana. A list of Japanese terms may have none, but its runs of kanji are short."""
    if len(_KANA.findall(sample)) > 0.05 * letters:
        return False
    if len(_CHINESE_ONLY.findall(sample)) > 0.01 * letters:
        return True
    prose = re.search("[，。：]", sample) or letters > 7 * len(_HAN_RUN.findall(sample))
    return letters >= _FEW_WORDS and bool(prose)
