"""Rough sounds, on which a word in kana and the word in Latin letters that it spells agree.

Latin letters are read as in English, which most loanwords come from.
"""

import re
import unicodedata
from functools import cache, lru_cache
from typing import NamedTuple

KATAKANA = re.compile(r"[ァ-ヺー]{2,}")

_CONSONANTS = [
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
_MERGED_CONSONANTS = str.maketrans("lvfzjm", "rbhssn", "aeiouyw-")
_ROUGH_SOUNDS = [
    (re.compile(pattern), sound)
    for pattern, sound in [
        ("ph", "f"),
        ("igh", "ai"),
        ("[ts]+ion", "shon"),
        ("ture", "cha"),
        ("c(?=[eiy])|th", "s"),
        ("d?g(?=e|y)", "j"),
        ("x", "ks"),
        ("ck|c(?!h)|q", "k"),
        ("(?<=[a-z]{3})(?<![aeiou])e$", ""),
        ("[eiu]r(?![aeiouyr])|or$", "a"),
        ("(?<=[ao])r(?![aeiouyr])", ""),
        ("ee|ea|y(?![aeiou])", "i"),
    ]
]
_ADDED_VOWEL = re.compile("(?<=[^aeiouy])u|(?<=[td])o$|(?<=[td])o(?=r)|(?<=j)i$|(?<=ch)i$")
_MERGED_SOUNDS = str.maketrans("lvz", "rbs")
_DOUBLED = re.compile(r"(.)\1+")
_LONG_VOWEL = re.compile("(?<=o)u|(?<=o)h(?![aeiouy])|(?<=j)y|(?<=[sc]h)y")
_M_FOR_N = re.compile("m(?=[bmp])")
_ONLY_KATAKANA = re.compile("[ァ-ヺー]+")
_TO_KATAKANA = {code: code + 0x60 for code in range(0x3041, 0x3097)}


class Pronunciation(NamedTuple):
    """A word in three forms, each rougher than the last."""

    letters: str
    """In Latin letters."""
    sounds: str
    consonants: str
    phonetic: bool
    """Whether the word is spelt by sound at all, as one in Chinese characters is not."""


@lru_cache(maxsize=1 << 18)
def of_letters(spelling: str) -> Pronunciation:
    """The pronunciation of a word in Latin letters, in lower case."""
    letters = rough = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", spelling)))
    for pattern, sound in _ROUGH_SOUNDS:
        rough = pattern.sub(sound, rough)
    return Pronunciation(letters, _merged(rough), skeleton(letters), phonetic=True)


@lru_cache(maxsize=1 << 18)
def of_kana(spelling: str, reading: str) -> Pronunciation:
    """The pronunciation of a Japanese word. One that is not in katakana goes by its reading, if it has one."""
    loanword = bool(_ONLY_KATAKANA.fullmatch(spelling))
    kana = spelling if loanword else reading or spelling.translate(_TO_KATAKANA)
    letters = romanised(kana)
    return Pronunciation(letters, _merged(_ADDED_VOWEL.sub("", letters)), skeleton(kana) if loanword else "", loanword)


@lru_cache(maxsize=1 << 16)
def skeleton(word: str) -> str:
    """The consonants of a word in katakana or in Latin letters. Those that Japanese does not tell apart are merged."""
    if KATAKANA.fullmatch(word):
        spelt = "".join(_syllable(kana)[:1] for kana in word)
    else:
        spelt = re.sub("[^a-z]", "", unicodedata.normalize("NFKD", word.lower()))
        for pattern, sound in _CONSONANTS:
            spelt = pattern.sub(sound, spelt)
    return _DOUBLED.sub(r"\1", spelt.translate(_MERGED_CONSONANTS))


@lru_cache(maxsize=1 << 16)
def romanised(katakana: str) -> str:
    """Hepburn spelling without long vowels, as names are written in English."""
    spelt = "".join(map(_syllable, katakana))
    for pattern, replacement in _HEPBURN_RULES:
        spelt = pattern.sub(replacement, spelt)
    return spelt


@lru_cache(maxsize=1 << 16)
def shortened(romanised: str) -> str:
    """A romanised name without what the systems of spelling differ in: long vowels, doubled letters, m for n."""
    letters = unicodedata.normalize("NFKD", romanised).encode("ascii", "ignore").decode()
    return _DOUBLED.sub(r"\1", _LONG_VOWEL.sub("", _M_FOR_N.sub("n", letters)))


def _merged(rough: str) -> str:
    return _DOUBLED.sub(r"\1", rough.translate(_MERGED_SOUNDS))


@cache
def _syllable(kana: str) -> str:
    """From the character's Unicode name, such as KATAKANA LETTER KA. A small kana gets a mark in front."""
    name = unicodedata.name(kana, "").lower().split()
    if name[1:2] != ["letter"]:
        return ""
    return "-" + name[-1] if "small" in name else name[-1]
