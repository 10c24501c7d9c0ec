"""Fitting what the word aligner knows of Japanese and English: word vectors, and statistics of links."""

from collections import Counter
from collections.abc import Iterable, Sequence
from typing import NamedTuple

import numpy as np
from scipy.sparse import csr_array

from hubalign.languages import DICTIONARIES, DICTIONARY_PAIR, get_language
from hubalign.languages.dictionaries import meanings
from hubalign.languages.word import PartOfSpeech, Word
from hubalign.languages.words import words
from hubalign.model import AlignedBitext
from hubalign.network import Floats
from hubalign.words.arrays import Keys, find, keys_of, unit_length
from hubalign.words.counts import LinkStatistics, PairCounts
from hubalign.words.knowledge import PairKnowledge, VectorTable, WordVectors
from hubalign.words.linker import TextLinker
from hubalign.words.parallel_words import ParallelWords
from hubalign.words.weights import Sources, WordWeights
from training import datasets

ENCODER = "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2"
_DIMENSIONS = 128
_LEAST_USES, _LEAST_NAME_USES = 3, 10
_LEAST_LINKS = 0.4
_CHIEF_GLOSS = 0.45  # the strength from which a gloss is taken for a translation
_RIDGE, _PULL = 0.1, 0.7


class EncodedStems(NamedTuple):
    """One language's stems, and an encoder's vector for each."""

    keys: Keys
    vectors: Floats
    words: list[Word]
    """One or more words for each stem."""


def vocabulary(texts: Sequence[AlignedBitext]) -> list[Counter[str]]:
    """For each language, the dictionary forms that the texts and the dictionary's common entries use often enough."""
    counted = []
    for side in ParallelWords([*texts, _common_entries()]).sides:
        counts: Counter[str] = Counter()
        for word, uses in zip(side.forms, np.bincount(side.form).tolist(), strict=True):
            if word.base.isalpha() and (word.kind is not PartOfSpeech.NAME or uses >= _LEAST_NAME_USES):
                counts[word.base] += uses
        counted.append(Counter({base: uses for base, uses in counts.items() if uses >= _LEAST_USES}))
    return counted


def parallel_text(pairs: Iterable[tuple[str, str]]) -> AlignedBitext:
    """Distinct pairs of a Japanese and an English sentence as a talk."""
    return datasets.parallel([(english, japanese) for japanese, english in dict.fromkeys(pairs)])


def _common_entries() -> AlignedBitext:
    """Each common headword beside its first sense."""
    index = DICTIONARIES[0].index
    if index is None:
        raise SystemExit(f"{DICTIONARIES[0].name} must be installed.")
    firsts = ((headword, senses.partition("\n")[0].split("\t")) for headword, senses in index.senses.items())
    return parallel_text((headword, "; ".join(glosses)) for headword, (rank, *glosses) in firsts if rank == "0")


def encode(counts: Counter[str], language: str) -> EncodedStems:
    """Encode each word by itself. This is the slow step: minutes on one core."""
    from sentence_transformers import SentenceTransformer

    return by_stem(counts, SentenceTransformer(ENCODER).encode(list(counts), batch_size=128), language)


def by_stem(counts: Counter[str], vectors: Floats, language: str) -> EncodedStems:
    """The mean vector of each stem's words, weighed by their counts."""
    read = [words(base, language) for base in counts]
    whole = [place for place, each in enumerate(read) if len(each) == 1]
    kept = [read[place][0] for place in whole]
    keys, stem = np.unique(keys_of(map(get_language(language).stem, kept)), return_inverse=True)
    uses = np.array(list(counts.values()), dtype=np.float32)[whole]
    members = csr_array((uses, (stem, whole)), shape=(len(keys), len(read)))
    return EncodedStems(keys, unit_length(members @ unit_length(vectors)), kept)


def fit_vectors(first: EncodedStems, second: EncodedStems) -> WordVectors:
    """Keep the directions in which the dictionary's pairs agree, by ridge CCA, and draw each word to its partners."""
    pairs = _dictionary_pairs(first, second)
    ours, theirs = (each.vectors - each.vectors.mean(axis=0) for each in (first, second))
    whiten_ours, whiten_theirs = _whitening(ours, pairs.sum(axis=1)), _whitening(theirs, pairs.sum(axis=0))
    left, correlations, right = np.linalg.svd(whiten_ours.T @ (ours.T @ (pairs @ theirs)) @ whiten_theirs)
    ours = unit_length(ours @ (whiten_ours @ left * correlations)[:, :_DIMENSIONS])
    theirs = unit_length(theirs @ (whiten_theirs @ right.T * correlations)[:, :_DIMENSIONS])
    return WordVectors(
        _table(first.keys, ours + _PULL * unit_length(pairs @ theirs)),
        _table(second.keys, theirs + _PULL * unit_length(pairs.T @ ours)),
    )


def count_links(texts: Sequence[AlignedBitext], vectors: WordVectors, weights: WordWeights) -> LinkStatistics:
    """What the texts teach, each as a project, by networks that were fitted with no such statistics."""
    parts = []
    for text in texts:
        knowledge = PairKnowledge(vectors, LinkStatistics())
        linker = TextLinker(ParallelWords([text]), Sources.DICTIONARY, weights, Counter(), knowledge)
        met = linker.meetings(least=0)
        linked = linker.learn(met)[0].linked
        parts.append(LinkStatistics(met, linked))
    linked = PairCounts.total(part.linked for part in parts).above(_LEAST_LINKS)
    rows = np.sum([part.met.at(linked.keys) for part in parts], axis=0)
    return LinkStatistics(PairCounts(linked.keys, rows), linked)


def _dictionary_pairs(first: EncodedStems, second: EncodedStems) -> "csr_array[np.float32]":
    """First stems by second stems. A word with many partners gives each less weight, and all weights sum to 1."""
    language = get_language(DICTIONARY_PAIR[0])
    found = [
        (language.stem(word), concept, strength)
        for word in first.words
        for concept, strength in meanings.of_word(word, *DICTIONARY_PAIR)
        if strength >= _CHIEF_GLOSS
    ]
    stems, concepts, strengths = zip(*found, strict=True)
    rows, columns = find(first.keys, keys_of(stems)), find(second.keys, keys_of(concepts))
    rows, columns, weight = rows[columns >= 0], columns[columns >= 0], np.array(strengths)[columns >= 0]
    weight /= np.sqrt(np.bincount(rows, weight)[rows] * np.bincount(columns, weight)[columns])
    shares = (weight / weight.sum()).astype(np.float32)
    return csr_array((shares, (rows, columns)), shape=(len(first.keys), len(second.keys)))


def _whitening(vectors: Floats, weights: Floats) -> Floats:
    variances, axes = np.linalg.eigh((vectors.T * weights) @ vectors)
    whitening: Floats = axes / np.sqrt(variances + _RIDGE * variances.mean())
    return whitening


def _table(keys: Keys, vectors: Floats) -> VectorTable:
    """Whole numbers with a spread of 3, which take under four bits each once compressed."""
    unit = unit_length(vectors)
    return VectorTable(keys, np.round(3 * unit / unit.std()).clip(-10, 10).astype(np.int8))
