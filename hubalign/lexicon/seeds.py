"""The translations that every method starts from."""

from collections.abc import Container, Sequence
from dataclasses import dataclass

import numpy as np

from hubalign.languages import dictionary_between, get_language
from hubalign.languages.dictionaries import meanings
from hubalign.lexicon.arrays import Integers, Sparse, sparse
from hubalign.lexicon.corpus.monolingual import Corpora, Corpus

TextPair = tuple[str, str]
"""A source term and a target term, as they are spelt."""

_SEED_GLOSSES = 4  # so many of a headword's translations serve as seeds


@dataclass(frozen=True)
class SeedLexicon:
    """Known word pairs: those that are given, and the built-in dictionary's unless it is switched off."""

    pairs: Sequence[TextPair] = ()
    use_dictionary: bool = True
    hidden: Container[str] = ()
    """Headwords that the dictionary is to do without, for an evaluation."""

    def has_dictionary(self, corpora: Corpora) -> bool:
        """Whether a dictionary between the two languages is installed and in use."""
        dictionary = dictionary_between(corpora[0].language, corpora[1].language)
        return self.use_dictionary and dictionary is not None and dictionary.index is not None

    def given_pairs(self, corpora: Corpora) -> Integers:
        """The given pairs whose terms are both in the text."""
        return find_pairs(corpora, self.pairs)

    def dictionary_pairs(
        self, corpora: Corpora, terms: Sequence[Integers], max_glosses: int | None = _SEED_GLOSSES
    ) -> Integers:
        """The dictionary's pairs in the text. `terms` has each side's, and those in its language are looked up."""
        pairs = []
        if self.has_dictionary(corpora):
            side = 0 if get_language(corpora[0].language).dictionary else 1
            for headword in map(corpora[side].text, terms[side].tolist()):
                for gloss in self.glosses(headword, corpora[side].language)[:max_glosses]:
                    pairs.append((headword, gloss) if side == 0 else (gloss, headword))
        return find_pairs(corpora, pairs)

    def glosses(self, headword: str, language: str) -> list[str]:
        """The translations that the language's dictionary gives, the most usual first."""
        dictionary = get_language(language).dictionary
        found = dictionary.glosses(headword) if dictionary and headword not in self.hidden else []
        # An aside inside an aside, as in "dog (Canis (lupus) familiaris)", is left over in the dictionary.
        return [gloss.text.partition(" (")[0] for gloss in sorted(found, key=lambda gloss: gloss.rank)]

    def word_agreement(self, corpora: Corpora, words: Sequence[Integers]) -> Sparse:
        """Source terms by target terms: how far some words of each side agree in the dictionary, spelling or sound."""
        source, target = corpora
        shared = meanings.agreement(
            self._meanings(source, words[0], target.language), self._meanings(target, words[1], source.language)
        ).tocoo()
        return sparse(words[0][shared.row], words[1][shared.col], (len(source), len(target)), shared.data)

    def _meanings(self, corpus: Corpus, terms: Integers, other_language: str) -> list[meanings.Meaning]:
        found = []
        for number in corpus.word_numbers(terms)[:, 0].tolist():
            word = corpus.words[number]
            looked_up = self.use_dictionary and word.base not in self.hidden
            found.append(meanings.of_word(word, corpus.language, other_language, looked_up))
        return found


def find_pairs(corpora: Corpora, pairs: Sequence[TextPair]) -> Integers:
    """The distinct pairs whose terms are both in the text, as numbers."""
    source = corpora[0].find([term for term, _ in pairs])
    target = corpora[1].find([term for _, term in pairs])
    return np.unique(np.column_stack([source, target])[(source >= 0) & (target >= 0)], axis=0)


def spell_pairs(corpora: Corpora, pairs: Integers) -> list[TextPair]:
    """Pairs of terms as text."""
    return [(corpora[0].text(source), corpora[1].text(target)) for source, target in pairs.tolist()]
