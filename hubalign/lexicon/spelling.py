"""How alike two terms sound: katakana against the English that it spells, and readings against romanised names."""

import re
import unicodedata
from functools import lru_cache

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel, Levenshtein

from hubalign.languages import sounds
from hubalign.languages.codes import JAPANESE
from hubalign.languages.word import Word
from hubalign.lexicon.arrays import Features, Numbers, Values
from hubalign.lexicon.corpus import Corpus

_ENGLISH_RULES = [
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
_MERGED = str.maketrans("lvz", "rbs")
_DOUBLED = re.compile(r"(.)\1+")
_KANA = re.compile("[ァ-ヺー]+")
_HIRAGANA = {code: code + 0x60 for code in range(0x3041, 0x3097)}
_VIEWS = "letters", "sounds", "consonants"


class Spellings:
    """Each term in Latin letters, in rough sounds, and in consonants; worked out when it is first needed."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._views: dict[int, tuple[str, str, str, bool]] = {}

    def of(self, terms: Numbers) -> tuple[list[np.ndarray], Values, Values]:
        """The three views, whether each term is spelt by sound at all, and its length in letters."""
        distinct, where = np.unique(terms, return_inverse=True)
        new = np.array([term for term in distinct.tolist() if term not in self._views], np.intp)
        corpus, japanese = self._corpus, self._corpus.language == JAPANESE
        for term, parts in zip(new.tolist(), corpus.parts(new, corpus.tokens).tolist(), strict=True):
            letters, rough, consonants, phonetic = zip(
                *(_views(corpus.words[part], japanese) for part in parts if part >= 0), strict=True
            )
            self._views[term] = "".join(letters), "".join(rough), "".join(consonants), all(phonetic)
        table = np.array([self._views[term] for term in distinct.tolist()], dtype=object).reshape(-1, 4)
        lengths = np.fromiter(map(len, table[:, 0]), np.float32)
        return [table[where, k] for k in range(3)], table[:, 3].astype(np.float32)[where], lengths[where]


def likeness(source: Spellings, target: Spellings, one: Numbers, two: Numbers) -> Features:
    (ours, phonetic, length), (theirs, also, other_length) = source.of(one), target.of(two)
    features: Features = {"phonetic": phonetic * also, "letters shared": np.log1p(np.minimum(length, other_length))}
    for name, left, right in zip(_VIEWS, ours, theirs, strict=True):
        measure = Indel if name == "sounds" else Levenshtein
        alike = process.cpdist(left.tolist(), right.tolist(), scorer=measure.normalized_similarity) * (left != "")
        features[f"like {name}"] = np.maximum(alike - 0.4, 0)
        features[f"loan {name}"] = features[f"like {name}"] * features["phonetic"]
    features["same letters"] = (ours[0] == theirs[0]) & (length > 0)
    return features


def soundalikes(source: Spellings, target: Spellings, one: Numbers, two: Numbers) -> Values:
    """Every term of one list against every term of the other: a quick likeness, for choosing what to weigh."""
    (ours, phonetic, _), (theirs, also, _) = source.of(one), target.of(two)
    letters, rough = (
        process.cdist(ours[k].tolist(), theirs[k].tolist(), scorer=Indel.normalized_similarity) for k in (0, 1)
    )
    alike: Values = np.maximum(rough * phonetic[:, None] * also, (letters > 0.9) * letters) * (ours[0] != "")[:, None]
    return alike


@lru_cache(maxsize=1 << 18)
def _views(word: Word, japanese: bool) -> tuple[str, str, str, bool]:
    if japanese and not word.base.isascii():
        loan = bool(_KANA.fullmatch(word.base))
        kana = word.base if loan else word.reading or word.base.translate(_HIRAGANA)
        letters = sounds.romanised(kana)
        rough = _ADDED_VOWEL.sub("", letters)
        return letters, _merged(rough), sounds.skeleton(kana) if loan else "", loan
    letters = rough = "".join(filter(str.isalnum, unicodedata.normalize("NFKD", word.base)))
    for pattern, sound in _ENGLISH_RULES:
        rough = pattern.sub(sound, rough)
    return letters, _merged(rough), sounds.skeleton(letters), True


def _merged(rough: str) -> str:
    return _DOUBLED.sub(r"\1", rough.translate(_MERGED))
