"""How alike two terms sound: a loanword against the word that it spells, and readings against romanised names."""

import numpy as np
from rapidfuzz import process
from rapidfuzz.distance import Indel, Levenshtein

from hubalign.languages import get_language
from hubalign.lexicon.arrays import Features, Numbers, Values
from hubalign.lexicon.corpus import Corpus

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
        corpus, language = self._corpus, get_language(self._corpus.language)
        for term, parts in zip(new.tolist(), corpus.parts(new, corpus.tokens).tolist(), strict=True):
            letters, rough, consonants, phonetic = zip(
                *(language.pronunciation(corpus.words[part]) for part in parts if part >= 0), strict=True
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
