"""What two terms say of each other by themselves: their spelling, their parts, and how common they are."""

from collections.abc import Sequence

import numpy as np

from hubalign.languages import get_language, scripts
from hubalign.languages.word import PartOfSpeech
from hubalign.lexicon.arrays import Features, Integers
from hubalign.lexicon.corpus.monolingual import Corpora, Corpus
from hubalign.lexicon.evidence.compound_parts import coverage, with_known_pairs
from hubalign.lexicon.evidence.spelling import SpellingEvidence
from hubalign.lexicon.seeds import SeedLexicon

_WORD_CLASSES = {
    "name": (PartOfSpeech.NAME,),
    "number": (PartOfSpeech.NUMBER,),
    "affix": (PartOfSpeech.PREFIX, PartOfSpeech.SUFFIX),
    "modifier": (PartOfSpeech.VERB, PartOfSpeech.ADJECTIVE, PartOfSpeech.ADVERB),
}


class FormEvidence:
    """The evidence that needs no context, which both comparable text and aligned rows add to their own."""

    def __init__(self, corpora: Corpora, seed_lexicon: SeedLexicon, words: Sequence[Integers]) -> None:
        """Only the given words of each side are looked up."""
        self.corpora = corpora
        self.spelling = SpellingEvidence(corpora)
        self._looked_up = seed_lexicon.word_agreement(corpora, words)
        self.set_given_pairs(seed_lexicon.given_pairs(corpora))

    def set_given_pairs(self, pairs: Integers) -> None:
        """Replace the pairs that are known besides the dictionary's."""
        self.agreement = with_known_pairs(self._looked_up, self.corpora, pairs)
        """Source words by target words: how far they are known to translate each other."""

    def features(self, source: Integers, target: Integers) -> Features:
        """The features of each pair of terms."""
        features = self.spelling.features(source, target)
        features |= coverage("known", self.agreement, self.corpora, source, target)
        for side, corpus, terms in zip(("source", "target"), self.corpora, (source, target), strict=True):
            distinct, inverse = np.unique(terms, return_inverse=True)
            for name, values in _term_features(corpus, distinct).items():
                features[f"{side} {name}"] = values[inverse]
        features["frequency gap"] = np.abs(features["source share"] - features["target share"])
        return features


def _term_features(corpus: Corpus, terms: Integers) -> Features:
    counts, sizes = corpus.counts[terms], corpus.sizes[terms]
    kinds, language = corpus.word_values(lambda word: word.kind, terms), get_language(corpus.language)
    return {
        "joins nouns": np.full(len(terms), language.joins_nouns),
        "count": np.log(counts),
        "share": np.log(counts / len(corpus.tokens)),
        "whole": (corpus.whole_counts[terms] + 0.5) / (counts + 1),
        "noun": corpus.noun_counts[terms] / counts,
        "words": np.minimum(sizes, 4),
        "single": sizes == 1,
        "length": np.log(corpus.word_values(lambda word: len(word.text), terms).sum(axis=1)),
        "foreign": corpus.word_values(language.is_foreign, terms).any(axis=1),
        "hiragana": corpus.word_values(lambda word: scripts.is_hiragana(word.text[-1]), terms).any(axis=1),
        **{name: np.isin(kinds, members).any(axis=1) for name, members in _WORD_CLASSES.items()},
    }
