"""What a word may mean, as concepts that a word of the other language can share."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain, count
from operator import itemgetter

import numpy as np
from scipy.sparse import csr_array

from hubalign.languages.dictionaries import compounds
from hubalign.languages.dictionaries.cache import CachedTable
from hubalign.languages.dictionaries.concepts import Concepts
from hubalign.languages.dictionaries.dictionary import Dictionary, DictionaryIndex
from hubalign.languages.registry import DICTIONARIES, LANGUAGES, get_language
from hubalign.languages.word import PartOfSpeech, Word
from hubalign.languages.words import words
from hubalign.model import Progress, no_progress

Meaning = tuple[tuple[str, float], ...]
"""Concepts, each with its strength."""

_LONGEST_GLOSS = 4  # content words; a longer gloss explains rather than translates
_WEAKEST = 4  # hundredths


def of_word(word: Word, language: str, other_language: str, builtin: bool = True) -> Meaning:
    """What a word may mean in the other language. Without `builtin`, by spelling and sound alone."""
    dictionary = get_language(language).dictionary
    if builtin and dictionary and dictionary.gloss_language == other_language:
        return _of_word(word, language, other_language, True, dictionary.index)
    return _of_word(word, language, other_language, False, None)


def of_compound(headword: str, dictionary: Dictionary) -> Meaning:
    """What a headword means by the dictionary alone."""
    return _of_headword(headword, dictionary.index)


def agreement(ours: Sequence[Meaning], theirs: Sequence[Meaning]) -> "csr_array[np.float64]":
    """For each two words, how strongly they share a concept, up to 1."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    matrices = []
    for side in (ours, theirs):
        entries = list(chain.from_iterable(side))
        strengths = np.fromiter(map(itemgetter(1), entries), float, len(entries))
        columns = np.fromiter(map(numbers.__getitem__, map(itemgetter(0), entries)), np.int32, len(entries))
        matrices.append((strengths**2, columns, np.cumsum([0, *map(len, side)], dtype=np.int32)))
    left = csr_array(matrices[0], shape=(len(ours), len(numbers)))
    right = csr_array(matrices[1], shape=(len(theirs), len(numbers)))
    shared = csr_array(left @ right.T)
    shared.data = np.minimum(np.sqrt(shared.data), 1)
    return shared


def prepare(progress: Progress = no_progress) -> None:
    """Take up the dictionaries that are installed now, and build whichever of the tables on disk are missing."""
    for language in LANGUAGES:
        language.prepare(progress)
    for dictionary in DICTIONARIES:
        dictionary.refresh()
        if dictionary.index:
            dictionary.index.senses.prepare(progress, 0.06)
            compounds.headword_table(dictionary.index).prepare(progress, 0.25)
            _concept_table(dictionary.index).prepare(progress, 0.3)


@lru_cache(maxsize=1 << 18)
def _of_word(word: Word, language: str, other_language: str, look_up: bool, index: DictionaryIndex | None) -> Meaning:
    other = get_language(other_language)
    concepts = get_language(language).concepts(word, other)
    if look_up:
        _add_listed(word.base, 1, concepts, index)
        if word.lemma != word.base:
            _add_listed(word.lemma, 0.8, concepts, index)
        if word.loan:
            for base, _ in _gloss_words(word.loan, other_language):
                other.add_gloss_concepts(base, 1, concepts)
    return tuple(concepts.items())


@lru_cache(maxsize=1 << 18)
def _of_headword(headword: str, index: DictionaryIndex | None) -> Meaning:
    concepts = Concepts()
    _add_listed(headword, 1, concepts, index)
    return tuple(concepts.items())


def _add_listed(headword: str, strength: float, concepts: Concepts, index: DictionaryIndex | None) -> None:
    """As `Concepts.add` for each of a headword's concepts, but with no Python for each: a long text reads a million."""
    if index is None:
        return
    fields, scale = _concept_table(index).get(headword, "").split(), _scale(strength)
    found = dict(zip(fields[::2], map(scale.__getitem__, fields[1::2]), strict=True))
    shared = {concept: max(found[concept], concepts[concept]) for concept in concepts.keys() & found.keys()}
    concepts.update(found)
    concepts.update(shared)


@cache
def _scale(strength: float) -> dict[str, float]:
    """From hundredths as the table spells them."""
    return {str(share): strength * share / 100 for share in range(101)}


@cache
def _concept_table(index: DictionaryIndex) -> CachedTable[str]:
    return CachedTable(f"{index.name}-concepts-1", lambda: _dictionary_concepts(index))


def _dictionary_concepts(index: DictionaryIndex) -> dict[str, str]:
    """For each headword, its concepts, each followed by its strength in hundredths."""
    language = get_language(index.dictionary.gloss_language)

    @cache
    def of_base(base: str) -> tuple[tuple[str, float], ...]:
        concepts = Concepts()
        language.add_gloss_concepts(base, 1, concepts)
        return tuple(concepts.items())

    # The loops below do as `Concepts.add` without calling it, which they would millions of times.
    @cache
    def of_sense(glosses: str) -> dict[str, float]:
        concepts: dict[str, float] = {}
        for gloss in glosses.split("\t"):
            for base, share in _gloss_words(gloss, language.code):
                for concept, strength in of_base(base):
                    if strength * share > concepts.get(concept, 0):
                        concepts[concept] = strength * share
        return concepts

    @cache
    def of_entry(senses: str) -> str:
        concepts: dict[str, float] = {}
        for sense in senses.split("\n"):
            rank, _, glosses = sense.partition("\t")
            scale = 100 / (1 + 0.3 * int(rank))
            for concept, share in of_sense(glosses).items():
                if share * scale > concepts.get(concept, 0):
                    concepts[concept] = share * scale
        return " ".join([f"{concept} {share:.0f}" for concept, share in concepts.items() if share >= _WEAKEST])

    return {headword: of_entry(senses) for headword, senses in index.senses.items()}


@lru_cache(maxsize=1 << 18)
def _gloss_words(gloss: str, language: str) -> tuple[tuple[str, float], ...]:
    """A gloss's words, each with its share of the meaning."""
    every = words(gloss, language)
    kept = [word.base for word in every if word.kind < PartOfSpeech.PREFIX] or [word.base for word in every]
    if len(kept) > _LONGEST_GLOSS:
        return ()
    return tuple((base, 1 / len(kept) / (1 + 0.15 * (len(every) - len(kept)))) for base in kept)
