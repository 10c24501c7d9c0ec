"""The translations that the extractor starts from."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

import numpy as np

from hubalign.languages import dictionary_between, get_language, meanings
from hubalign.lexicon.arrays import Numbers, Sparse, sparse
from hubalign.lexicon.corpus import Corpus

Corpora = tuple[Corpus, Corpus]
_GLOSSES = 4  # of a word, that serve as seeds


@dataclass(frozen=True)
class Known:
    """Some pairs, and the built-in dictionary unless it is switched off."""

    pairs: Sequence[tuple[str, str]] = ()
    builtin: bool = True
    hidden: Container[str] = ()
    """Headwords that the dictionary is to do without, for an evaluation."""

    def given(self, corpora: Corpora) -> Numbers:
        """The pairs whose terms are both in the text."""
        return _found(corpora, self.pairs)

    def listed(self, corpora: Corpora, among: Sequence[Numbers], most: int | None = _GLOSSES) -> Numbers:
        """The dictionary's pairs for some terms of each side, with the `most` usual translations of each."""
        pairs = []
        if self.reads_dictionary(corpora):
            side = 0 if get_language(corpora[0].language).dictionary else 1
            for word in map(corpora[side].text, among[side].tolist()):
                pairs += [
                    (gloss, word) if side else (word, gloss)
                    for gloss in self.glosses(word, corpora[side].language)[:most]
                ]
        return _found(corpora, pairs)

    def glosses(self, headword: str, language: str) -> list[str]:
        """The translations that the language's dictionary gives, the most usual first."""
        dictionary = get_language(language).dictionary
        found = dictionary.glosses(headword) if dictionary and headword not in self.hidden else []
        # An aside inside an aside, as in "dog (Canis (lupus) familiaris)", is left over in the dictionary.
        return [gloss.text.partition(" (")[0] for gloss in sorted(found, key=lambda gloss: gloss.rank)]

    def agreement(self, corpora: Corpora, words: Sequence[Numbers]) -> Sparse:
        """Terms by terms: how far some single words of each side agree in the dictionary, in spelling or in sound."""
        concepts = [
            [
                meanings.of_word(word, ours.language, theirs.language, self.builtin and word.base not in self.hidden)
                for word in (ours.words[k] for k in ours.parts(chosen, ours.tokens)[:, 0].tolist())
            ]
            for ours, theirs, chosen in zip(corpora, corpora[::-1], words, strict=True)
        ]
        shared = meanings.agreement(*concepts).tocoo()
        return sparse(words[0][shared.row], words[1][shared.col], (len(corpora[0]), len(corpora[1])), shared.data)

    def reads_dictionary(self, corpora: Corpora) -> bool:
        dictionary = dictionary_between(corpora[0].language, corpora[1].language)
        return self.builtin and dictionary is not None and dictionary.index is not None


def with_pairs(agreement: Sparse, corpora: Corpora, pairs: Numbers) -> Sparse:
    """Known pairs make their words agree, the less the more words they have."""
    one, two = np.broadcast_arrays(corpora[0].parts(pairs[:, 0])[:, :, None], corpora[1].parts(pairs[:, 1])[:, None])
    real = (one >= 0) & (two >= 0)
    strength = np.broadcast_to(real.sum(axis=(1, 2), keepdims=True) ** -0.5, real.shape)
    shape = len(corpora[0]), len(corpora[1])
    together: Sparse = agreement.maximum(sparse(one[real], two[real], shape, strength[real]).minimum(1))
    return together


def _found(corpora: Corpora, pairs: Sequence[tuple[str, str]]) -> Numbers:
    numbers = np.column_stack([corpus.find([pair[side] for pair in pairs]) for side, corpus in enumerate(corpora)])
    return np.unique(numbers[(numbers >= 0).all(axis=1)], axis=0)
