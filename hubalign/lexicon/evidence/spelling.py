"""How alike two terms sound: a loanword against the word that it spells, and readings against romanised names."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from rapidfuzz import process
from rapidfuzz.distance import Indel, Levenshtein

from hubalign.languages import get_language
from hubalign.languages.sounds import Pronunciation
from hubalign.lexicon.arrays import Features, Floats, Integers
from hubalign.lexicon.corpus.monolingual import Corpora, Corpus

Strings = NDArray[np.object_]
_CHANCE_SIMILARITY = 0.4  # unrelated words come this close


class _PronunciationTable(NamedTuple):
    """The fields of `Pronunciation` for many terms, and each one's length in letters."""

    letters: Strings
    sounds: Strings
    consonants: Strings
    phonetic: Floats
    length: Floats


class _TermPronunciations:
    """The pronunciations of a corpus's terms, each worked out when it is first needed."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus, self._language = corpus, get_language(corpus.language)
        self._by_term: dict[int, Pronunciation] = {}

    def table(self, terms: Integers) -> _PronunciationTable:
        distinct, inverse = np.unique(terms, return_inverse=True)
        new = np.array([term for term in distinct.tolist() if term not in self._by_term], np.intp)
        for term, numbers in zip(new.tolist(), self._corpus.word_numbers(new).tolist(), strict=True):
            words = [self._language.pronunciation(self._corpus.words[number]) for number in numbers if number >= 0]
            letters, sounds, consonants, phonetic = zip(*words, strict=True)
            self._by_term[term] = Pronunciation("".join(letters), "".join(sounds), "".join(consonants), all(phonetic))
        found = [self._by_term[term] for term in distinct.tolist()]
        return _PronunciationTable(
            letters=np.array([term.letters for term in found], object)[inverse],
            sounds=np.array([term.sounds for term in found], object)[inverse],
            consonants=np.array([term.consonants for term in found], object)[inverse],
            phonetic=np.array([term.phonetic for term in found], np.float32)[inverse],
            length=np.array([len(term.letters) for term in found], np.float32)[inverse],
        )


class SpellingEvidence:
    """Compares source terms with target terms in Latin letters, in rough sounds, and in consonants."""

    def __init__(self, corpora: Corpora) -> None:
        self._source, self._target = map(_TermPronunciations, corpora)

    def features(self, source_terms: Integers, target_terms: Integers) -> Features:
        """The features of each pair. Those named `loan` count only where both terms are spelt by sound."""
        source, target = self._source.table(source_terms), self._target.table(target_terms)
        phonetic = source.phonetic * target.phonetic
        features: Features = {
            "phonetic": phonetic,
            "letters shared": np.log1p(np.minimum(source.length, target.length)),
        }
        for name, similarity in {
            "letters": _pairwise(source.letters, target.letters, Levenshtein.normalized_similarity),
            "sounds": _pairwise(source.sounds, target.sounds, Indel.normalized_similarity),
            "consonants": _pairwise(source.consonants, target.consonants, Levenshtein.normalized_similarity),
        }.items():
            features[f"like {name}"] = np.maximum(similarity - _CHANCE_SIMILARITY, 0)
            features[f"loan {name}"] = features[f"like {name}"] * phonetic
        features["same letters"] = (source.letters == target.letters) & (source.length > 0)
        return features

    def similarities(self, source_terms: Integers, target_terms: Integers) -> Floats:
        """Source terms by target terms: a quick likeness from 0 to 1, for choosing which pairs to weigh."""
        source, target = self._source.table(source_terms), self._target.table(target_terms)
        by_letters = process.cdist(source.letters.tolist(), target.letters.tolist(), scorer=Indel.normalized_similarity)
        by_sounds = process.cdist(source.sounds.tolist(), target.sounds.tolist(), scorer=Indel.normalized_similarity)
        as_loanword = by_sounds * source.phonetic[:, None] * target.phonetic
        as_name = np.where(by_letters > 0.9, by_letters, 0)
        return np.where(source.length[:, None] > 0, np.maximum(as_loanword, as_name), 0)


def sound_similarity(features: Features) -> Floats:
    """How far the terms of each pair sound alike, up to 1, from their features."""
    similarity: Floats = np.maximum(features["loan sounds"] + _CHANCE_SIMILARITY, features["same letters"])
    return similarity


def _pairwise(source: Strings, target: Strings, measure: Callable[..., float]) -> Floats:
    return np.where(source != "", process.cpdist(source.tolist(), target.tolist(), scorer=measure), 0)
