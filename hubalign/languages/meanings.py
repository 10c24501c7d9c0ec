"""What a word may mean, as concepts that a word of the other language can share.

A concept is an English stem, or a spelling, a sound or a number behind a one-character prefix. Its
strength, up to 1, says how likely the word is to be rendered that way.
"""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain, count
from operator import itemgetter
from typing import Any

import numpy as np
from scipy.sparse import csr_array

from hubalign.languages import compounds, dictionary, english, sounds
from hubalign.languages.cache import Table
from hubalign.languages.codes import ENGLISH, JAPANESE
from hubalign.languages.word import PartOfSpeech, Word
from hubalign.languages.words import words
from hubalign.model import Progress, no_progress

Meaning = tuple[tuple[str, float], ...]

_IN_ASCII = re.compile(r"[a-z0-9]+")
_PREFIX = 5  # letters that derivatives and cognates are taken to share


@lru_cache(maxsize=1 << 18)
def of_word(word: Word, language: str, other_language: str, builtin: bool = True) -> Meaning:
    """Without `builtin`, only from spelling and sound: no dictionary is read."""
    concepts: dict[str, float] = {}
    if language == JAPANESE:
        _japanese(word, concepts)
        if builtin and other_language == ENGLISH:
            _looked_up(word, concepts)
    elif language == ENGLISH and other_language == JAPANESE:
        _english(word.base, 1, concepts)
        if word.kind in (PartOfSpeech.NOUN, PartOfSpeech.NAME, PartOfSpeech.ADJECTIVE):
            _sound(word.base, 1 if word.kind is PartOfSpeech.NAME else 0.6, concepts)
    else:
        folded = unicodedata.normalize("NFKD", word.text.lower()).encode("ascii", "ignore").decode()
        concepts["=" + word.text.lower()] = 1 if len(word.text) > 3 or word.text[0].isupper() else 0.4
        if len(folded) >= _PREFIX:
            concepts["^" + folded[:_PREFIX].replace("k", "c")] = 0.8
    return tuple(concepts.items())


@lru_cache(maxsize=1 << 18)
def of_compound(form: str) -> Meaning:
    concepts: dict[str, float] = {}
    _glosses(form, 1, concepts)
    return tuple(concepts.items())


def agreement(ours: Sequence[Meaning], theirs: Sequence[Meaning]) -> "csr_array[np.float64]":
    """For each two words, how strongly they share a concept, up to 1."""
    numbers: dict[str, int] = defaultdict(count().__next__)
    parts = []
    for side in (ours, theirs):
        entries = list(chain.from_iterable(side))
        strengths = np.fromiter(map(itemgetter(1), entries), float, len(entries))
        columns = np.fromiter(map(numbers.__getitem__, map(itemgetter(0), entries)), np.int32, len(entries))
        parts.append((strengths**2, columns, np.cumsum([0, *map(len, side)], dtype=np.int32)))
    left, right = (csr_array(part, shape=(len(part[2]) - 1, len(numbers))) for part in parts)
    shared = csr_array(left @ right.T)
    shared.data = np.minimum(np.sqrt(shared.data), 1)
    return shared


def _looked_up(word: Word, concepts: dict[str, float]) -> None:
    _glosses(word.base, 1, concepts)
    if word.lemma != word.base:
        _glosses(word.lemma, 0.8, concepts)
    for base, _ in _gloss_words(word.loan) if word.loan else ():
        _english(base, 1, concepts)


def _japanese(word: Word, concepts: dict[str, float]) -> None:
    concepts["=" + word.base] = 1
    if _IN_ASCII.fullmatch(word.base):
        _english(word.base, 1, concepts)
    if sounds.KATAKANA.fullmatch(word.base):
        _sound(word.base, 0.8, concepts)
    if word.kind in (PartOfSpeech.NAME, PartOfSpeech.NOUN) and word.reading:
        _raise(
            concepts, english.name_stem(sounds.romanised(word.reading)), 0.8 if word.kind is PartOfSpeech.NAME else 0.3
        )


def _glosses(form: str, strength: float, concepts: dict[str, float]) -> None:
    fields, scale = _CONCEPTS.get(form, "").split(), _scale(strength)
    found = dict(zip(fields[::2], map(scale.__getitem__, fields[1::2]), strict=True))
    shared = {concept: max(found[concept], concepts[concept]) for concept in concepts.keys() & found.keys()}
    concepts |= found
    concepts |= shared


@cache
def _scale(strength: float) -> dict[str, float]:
    """From hundredths as the table spells them. A long text reads a million of those."""
    return {str(share): strength * share / 100 for share in range(101)}


def _dictionary_concepts() -> dict[str, str]:
    """For each headword, its concepts, each followed by its strength in hundredths."""

    @cache
    def of_sense(glosses: str) -> dict[str, float]:
        concepts: dict[str, float] = {}
        for gloss in glosses.split("\t"):
            for base, share in _gloss_words(gloss):
                _english(base, share, concepts)
        return concepts

    @cache
    def of_entry(senses: str) -> str:
        concepts: dict[str, float] = {}
        for rank, _, glosses in (sense.partition("\t") for sense in senses.split("\n")):
            scale = 100 / (1 + 0.3 * int(rank))
            for concept, share in of_sense(glosses).items():
                _raise(concepts, concept, share * scale)
        return " ".join([f"{concept} {share:.0f}" for concept, share in concepts.items() if share >= 4])

    return {form: of_entry(senses) for form, senses in dictionary.SENSES.items()}


_CONCEPTS = Table("concepts-2", _dictionary_concepts)


def prepare(progress: Progress = no_progress) -> None:
    """Build whichever of the tables on disk are missing."""
    tables: tuple[Table[Any], ...] = english.TAGS, english.LEMMAS, dictionary.SENSES, compounds.HEADWORDS, _CONCEPTS
    for table, share in zip(tables, (0.01, 0.03, 0.06, 0.25, 0.3), strict=True):
        table.prepare(progress, share)


@lru_cache(maxsize=1 << 18)
def _gloss_words(gloss: str) -> tuple[tuple[str, float], ...]:
    """A gloss's words, each with its share of the meaning. Long glosses explain rather than translate."""
    every = words(gloss, ENGLISH)
    kept = [word.base for word in every if word.kind < PartOfSpeech.PREFIX] or [word.base for word in every]
    return (
        () if len(kept) > 4 else tuple((base, 1 / len(kept) / (1 + 0.15 * (len(every) - len(kept)))) for base in kept)
    )


def _english(base: str, strength: float, concepts: dict[str, float]) -> None:
    stem = english.stem(base)
    _raise(concepts, stem, strength)
    if len(stem) >= _PREFIX:
        _raise(concepts, "^" + stem[:_PREFIX], 0.5 * strength)


def _sound(word: str, strength: float, concepts: dict[str, float]) -> None:
    skeleton = sounds.skeleton(word)
    if len(skeleton) >= 2:
        _raise(concepts, "~" + skeleton[:4], strength * (0.3, 0.7, 1)[min(len(skeleton), 4) - 2])


def _raise(concepts: dict[str, float], concept: str, strength: float) -> None:
    if strength > concepts.get(concept, 0):
        concepts[concept] = strength
