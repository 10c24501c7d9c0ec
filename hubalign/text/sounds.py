"""Consonant skeletons, on which a katakana word and the English word that it spells agree."""

import re
import unicodedata
from functools import cache, lru_cache

KATAKANA = re.compile(r"[ァ-ヺー]{2,}")

_ENGLISH_RULES = [
    (re.compile(pattern), sound)
    for pattern, sound in [
        ("ph", "f"),
        ("^kn|^gn|gn$", "n"),
        ("igh|ough|augh", "i"),
        ("t?ch(?![rl])|t(?=ure)", "t"),
        ("[cst]+i(?=[oa][nl])|sh|th|s?c(?=[eiy])", "s"),
        ("d?g(?=e|y|i[cnoas])", "j"),
        ("x", "ks"),
        ("ck|ch|[cq]", "k"),
        ("(?<=[aeiouy])r+(?![aeiouyr])|re$", ""),
        ("wh|h(?![aeiouy])", ""),
    ]
]
_MERGED = str.maketrans("lvfzjm", "rbhssn", "aeiouyw")


@lru_cache(maxsize=1 << 16)
def skeleton(word: str) -> str:
    """For a word in katakana or in Latin letters. Sounds that Japanese does not tell apart are merged."""
    if KATAKANA.fullmatch(word):
        spelt = "".join(map(_consonant, word))
    else:
        spelt = re.sub("[^a-z]", "", unicodedata.normalize("NFKD", word.lower()))
        for pattern, sound in _ENGLISH_RULES:
            spelt = pattern.sub(sound, spelt)
    return re.sub(r"(.)\1+", r"\1", spelt.translate(_MERGED))


@cache
def _consonant(kana: str) -> str:
    """From the character's Unicode name, such as KATAKANA LETTER KA."""
    name = unicodedata.name(kana).lower().split()
    return name[2][0] if len(name) == 3 and name[1] == "letter" else ""
