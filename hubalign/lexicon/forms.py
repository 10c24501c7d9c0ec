"""What two terms say of each other by themselves: their spelling, their parts, and how common they are."""

from collections.abc import Sequence

import numpy as np

from hubalign.jit import compiled
from hubalign.languages import get_language, scripts
from hubalign.languages.word import PartOfSpeech
from hubalign.lexicon import spelling
from hubalign.lexicon.arrays import Features, Numbers, Sparse, Values, entries
from hubalign.lexicon.corpus import Corpus
from hubalign.lexicon.known import Corpora, Known, with_pairs

_KINDS = {
    "name": (PartOfSpeech.NAME,),
    "number": (PartOfSpeech.NUMBER,),
    "affix": (PartOfSpeech.PREFIX, PartOfSpeech.SUFFIX),
    "modifier": (PartOfSpeech.VERB, PartOfSpeech.ADJECTIVE, PartOfSpeech.ADVERB),
}


class Forms:
    def __init__(self, corpora: Corpora, known: Known, words: Sequence[Numbers]) -> None:
        """Only the given words of each side are looked up."""
        self.corpora = corpora
        self.spellings = spelling.Spellings(corpora[0]), spelling.Spellings(corpora[1])
        self._looked_up = known.agreement(corpora, words)
        self.learn(known.given(corpora))

    def learn(self, pairs: Numbers) -> None:
        """Replace the given pairs."""
        self.agreement = with_pairs(self._looked_up, self.corpora, pairs)

    def features(self, source: Numbers, target: Numbers) -> Features:
        features = spelling.likeness(*self.spellings, source, target)
        features |= coverage("known", self.agreement, self.corpora, source, target)
        for name, corpus, terms in zip(("source", "target"), self.corpora, (source, target), strict=True):
            distinct, where = np.unique(terms, return_inverse=True)
            features |= {f"{name} {key}": value[where] for key, value in _shape(corpus, distinct).items()}
        features["frequency gap"] = np.abs(features["source share"] - features["target share"])
        return features


def coverage(name: str, links: Sparse, corpora: Corpora, source: Numbers, target: Numbers) -> Features:
    """How well the words of each term are linked to some word of the other: on average, and at worst."""
    links.sort_indices()
    parts = []
    for corpus, terms in zip(corpora, (source, target), strict=True):
        distinct, where = np.unique(terms, return_inverse=True)
        parts += [corpus.parts(distinct), where]
    names = (f"{name} {side} {how}" for side in ("source", "target") for how in ("mean", "least"))
    return dict(zip(names, _coverage(*entries(links), *parts), strict=True))


@compiled
def _coverage(
    first: Numbers, columns: Numbers, values: Values, ours: Numbers, one: Numbers, theirs: Numbers, two: Numbers
) -> Values:
    found, best = np.zeros((4, len(one)), np.float32), np.zeros((2, ours.shape[1]), np.float32)
    sizes = np.zeros(2, np.int64)
    for pair in range(len(one)):
        best[:] = 0
        for i in range(ours.shape[1]):
            word = ours[one[pair], i]
            if word < 0:
                break
            for j in range(theirs.shape[1]):
                other = theirs[two[pair], j]
                if other < 0:
                    break
                sizes[0], sizes[1] = i + 1, j + 1
                low, high = first[word], first[word + 1]
                while low < high:
                    middle = (low + high) // 2
                    low, high = (middle + 1, high) if columns[middle] < other else (low, middle)
                if low < first[word + 1] and columns[low] == other:
                    best[0, i], best[1, j] = max(best[0, i], values[low]), max(best[1, j], values[low])
        for side in range(2):
            total, least = 0.0, 1.0
            for k in range(sizes[side]):
                total, least = total + best[side, k], min(least, best[side, k])
            found[2 * side, pair], found[2 * side + 1, pair] = total / sizes[side], least
    return found


def _shape(corpus: Corpus, terms: Numbers) -> Features:
    counts, sizes = corpus.counts[terms], corpus.sizes[terms]
    kinds, language = corpus.each(lambda word: word.kind, terms), get_language(corpus.language)
    return {
        "japanese": np.full(len(terms), language.joins_nouns),
        "count": np.log(counts),
        "share": np.log(counts / len(corpus.tokens)),
        "whole": (corpus.wholes[terms] + 0.5) / (counts + 1),
        "noun": corpus.nouns[terms] / counts,
        "words": np.minimum(sizes, 4),
        "single": sizes == 1,
        "length": np.log(corpus.each(lambda word: len(word.text), terms).sum(axis=1)),
        "ascii": corpus.each(language.is_foreign, terms).any(axis=1),
        "hiragana": corpus.each(lambda word: scripts.is_hiragana(word.text[-1]), terms).any(axis=1),
        **{name: np.isin(kinds, chosen).any(axis=1) for name, chosen in _KINDS.items()},
    }
