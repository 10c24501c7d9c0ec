"""What can have a partner on the other side: words, compounds, numbers and glossary terms."""

import unicodedata
from collections.abc import Iterator, Sequence

import numpy as np

from hubalign.align.arrays import Ints, ints
from hubalign.languages import get_language, numbers
from hubalign.languages.dictionaries import compounds, meanings
from hubalign.languages.dictionaries.meanings import Meaning
from hubalign.languages.word import PartOfSpeech, Word
from hubalign.languages.words import TokenizedText, words
from hubalign.model import WordPair

_MARKS = "?!:("  # punctuation that translations keep
_NO_TYPE = -1
_LONGEST_TERM = 12  # words
Found = tuple[Ints, Ints]
"""The token at which each of some items starts, and its type."""


class Items:
    """The items of one side's text, in order, and their types."""

    def __init__(self, text: TokenizedText, language: str, other_language: str, glossary: Sequence[WordPair]) -> None:
        self.meanings: list[Meaning] = []
        """What each type may mean."""
        self.importance: list[float] = []
        """For each type, from 1 for a content word down."""
        self._text, self._language, self._other_language = text, get_language(language), other_language
        self._types: dict[str, int] = {}
        found = [self._words(), self._numbers(), *self._compounds(), self._terms(glossary)]
        token, types = (np.concatenate(each) for each in zip(*found, strict=True))
        order = np.flatnonzero(types != _NO_TYPE)
        order = order[np.argsort(token[order], kind="stable")]
        self.token: Ints = token[order]
        """The token at which each item starts."""
        self.type: Ints = types[order]
        """Each item's place in `meanings`."""

    def _words(self) -> Found:
        types = ints([self._word(word) for word in self._text.words])[self._text.tokens]
        return ints(np.arange(len(types))), types

    def _word(self, word: Word) -> int:
        if word.kind is PartOfSpeech.PUNCTUATION:
            return self._type(word.text, (("=" + word.text, 0.7),), 0.5) if word.text in _MARKS else _NO_TYPE
        if not self._language.is_alignable(word):
            return _NO_TYPE
        if word.base in self._types:
            return self._types[word.base]
        meaning = meanings.of_word(word, self._language.code, self._other_language)
        return self._type(word.base, meaning, 1 if word.kind <= PartOfSpeech.ADJECTIVE else 0.4)

    def _numbers(self) -> Found:
        found = list(numbers.find(self._text, self._language.code))
        types = [self._type(f"#{value}", ((f"#{value}", 1.0 if value > 1 else 0.4),), 1) for _, value in found]
        return ints([token for token, _ in found]), ints(types)

    def _compounds(self) -> Iterator[Found]:
        dictionary = self._language.dictionary
        if dictionary is None or dictionary.gloss_language != self._other_language:
            return
        for runs in compounds.find(self._text, dictionary):
            # Short runs that start with a particle spell headwords by chance.
            by_chance = self._text.kinds[self._text.tokens[runs.start]] == PartOfSpeech.FUNCTION
            by_chance &= np.array([len(each) <= 3 for each in runs.headwords], dtype=bool)[runs.headword]
            types = ints([self._type(each, meanings.of_compound(each, dictionary), 0.5) for each in runs.headwords])
            yield ints(runs.start[~by_chance]), types[runs.headword[~by_chance]]

    def _terms(self, glossary: Sequence[WordPair]) -> Found:
        text, language = self._text, self._language.code
        # By a term's first word, then by all its words: the pairs that it is in.
        terms: dict[str, dict[tuple[str, ...], list[int]]] = {}
        for number, pair in enumerate(glossary):
            if pair.languages == {language, self._other_language}:
                bases = tuple(word.base for word in words(unicodedata.normalize("NFKC", pair.term(language)), language))
                terms.setdefault(bases[0] if bases else "", {}).setdefault(bases, []).append(number)
        found = []
        for at in np.flatnonzero(np.array([word.base in terms for word in text.words], dtype=bool)[text.tokens]):
            following = text.tokens[at : min(at + _LONGEST_TERM, text.first[text.sentence[at] + 1])].tolist()
            bases = tuple(text.words[token].base for token in following)
            for stop in range(1, len(bases) + 1):
                if pairs := terms[bases[0]].get(bases[:stop]):
                    found.append((at, self._type(f"@{pairs[0]}", tuple((f"@{number}", 1.0) for number in pairs), 1)))
        return ints([at for at, _ in found]), ints([number for _, number in found])

    def _type(self, name: str, meaning: Meaning, importance: float) -> int:
        if name not in self._types:
            self._types[name] = len(self.meanings)
            self.meanings.append(meaning)
            self.importance.append(importance)
        return self._types[name]
