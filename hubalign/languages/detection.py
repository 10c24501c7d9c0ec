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
_FEW_WORDS = 30  # too few for their frequencies to mean anything


def detect(texts: Iterable[str]) -> str:
    """The code of the language that some texts are in, or `UNDETERMINED`."""
    sample = _TAG_NAME.sub(" ", " ".join(text[:2000] for text in islice(texts, 300))).lower()
    words = _WORD.findall(sample)
    letters = len(_HAN_OR_KANA.findall(sample))
    if letters > len(words):
        # A list of terms may have no kana, but Chinese prose has commas of its own.
        chinese = letters >= _FEW_WORDS and not _KANA.search(sample) and re.search("[，。：]", sample)
        return Chinese.code if chinese else Japanese.code
    if len(words) < _FEW_WORDS:
        return English.code if "".join(words).isascii() else UNDETERMINED
    # English is told at a glance, which spares loading the library that knows the rest.
    if sum(bool(_ENGLISH_WORD.fullmatch(word)) for word in words) > 0.1 * len(words):
        return English.code
    import py3langid

    return str(py3langid.classify(sample[:5000])[0])
