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
_HEPBURN_RULES = [
    (re.compile(pattern), spelling)
    for pattern, spelling in [
        ("-tu(.)", r"\1\1"),
        ("si", "shi"),
        ("ti", "chi"),
        ("tu", "tsu"),
        ("(?<![cs])hu", "fu"),
        ("[zd]i", "ji"),
        ("du", "zu"),
        ("(?<=[sc]h)i-y|(?<=j)i-y|[aeiou]?-", ""),
        ("(?<=o)[ou]|(?<=u)u", ""),
    ]
]
_MERGED = str.maketrans("lvfzjm", "rbhssn", "aeiouyw-")


@lru_cache(maxsize=1 << 16)
def skeleton(word: str) -> str:
    """For a word in katakana or in Latin letters. Sounds that Japanese does not tell apart are merged."""
    if KATAKANA.fullmatch(word):
        spelt = "".join(_syllable(kana)[:1] for kana in word)
    else:
        spelt = re.sub("[^a-z]", "", unicodedata.normalize("NFKD", word.lower()))
        for pattern, sound in _ENGLISH_RULES:
            spelt = pattern.sub(sound, spelt)
    return re.sub(r"(.)\1+", r"\1", spelt.translate(_MERGED))


@lru_cache(maxsize=1 << 16)
def romanised(katakana: str) -> str:
    """Hepburn spelling without long vowels, as names are written in English."""
    spelt = "".join(map(_syllable, katakana))
    for pattern, replacement in _HEPBURN_RULES:
        spelt = pattern.sub(replacement, spelt)
    return spelt


@cache
def _syllable(kana: str) -> str:
    """From the character's Unicode name, such as KATAKANA LETTER KA. A small kana gets a mark in front."""
    name = unicodedata.name(kana, "").lower().split()
    return "" if name[1:2] != ["letter"] else "-" * ("small" in name) + name[-1]
