"""What can have a partner on the other side: words, compounds, numbers and glossary terms."""

import unicodedata
from collections.abc import Iterator, Sequence

import numpy as np

from hubalign.align.arrays import Ints, ints
from hubalign.languages import compounds, meanings, numbers
from hubalign.languages.codes import ENGLISH, JAPANESE
from hubalign.languages.meanings import Meaning
from hubalign.languages.word import PartOfSpeech, Word
from hubalign.languages.words import TokenizedText, words
from hubalign.model import WordPair

_MARKS = "?!:("  # punctuation that translations keep
_EMPTY = {"a", "an", "the", "be", "of", "to", "do", "have", "in", "that", "on", "at", "for", "with", "as"}
Found = Iterator[tuple[Ints, Ints]]


class Items:
    """`token` says where each item starts and `type` what it is. `meanings` and `importance` are for each type."""

    def __init__(self, text: TokenizedText, language: str, other_language: str, glossary: Sequence[WordPair]) -> None:
        self.meanings: list[Meaning] = []
        self.importance: list[float] = []
        self._text, self._languages = text, (language, other_language)
        self._types: dict[str, int] = {}
        single = ints([self._word(word) for word in text.words])[text.tokens]
        found = [(ints(np.arange(len(single))), single), self._numbers(), *self._compounds(), *self._terms(glossary)]
        token, types = (np.concatenate(each) for each in zip(*found, strict=True))
        order = np.flatnonzero(types >= 0)
        order = order[np.argsort(token[order], kind="stable")]
        self.token: Ints = token[order]
        self.type: Ints = types[order]

    def _word(self, word: Word) -> int:
        japanese = self._languages[0] == JAPANESE
        if word.kind is PartOfSpeech.PUNCTUATION:
            return self._type(word.text, (("=" + word.text, 0.7),), 0.5) if word.text in _MARKS else -1
        if word.kind is PartOfSpeech.FUNCTION and (japanese or word.base in _EMPTY):
            return -1
        if word.kind is PartOfSpeech.NUMBER and (japanese or word.text[0].isdecimal()):
            return -1
        if word.base in self._types:
            return self._types[word.base]
        return self._type(
            word.base, meanings.of_word(word, *self._languages), 1 if word.kind <= PartOfSpeech.ADJECTIVE else 0.4
        )

    def _numbers(self) -> tuple[Ints, Ints]:
        found = list(numbers.find(self._text, self._languages[0]))
        types = [self._type(f"#{value}", ((f"#{value}", 1.0 if value > 1 else 0.4),), 1) for _, value in found]
        return ints([token for token, _ in found]), ints(types)

    def _compounds(self) -> Found:
        for at, which, forms in compounds.find(self._text) if self._languages == (JAPANESE, ENGLISH) else ():
            # Short runs that start with a particle spell headwords by chance.
            by_chance = self._text.kinds[self._text.tokens[at]] == PartOfSpeech.FUNCTION
            by_chance &= np.array([len(form) <= 3 for form in forms], dtype=bool)[which]
            types = ints([self._type(form, meanings.of_compound(form), 0.5) for form in forms])
            yield ints(at[~by_chance]), types[which[~by_chance]]

    def _terms(self, glossary: Sequence[WordPair]) -> Found:
        text, language = self._text, self._languages[0]
        terms: dict[str, dict[tuple[str, ...], list[int]]] = {}
        for number, pair in enumerate(glossary):
            if pair.languages == set(self._languages):
                bases = tuple(word.base for word in words(unicodedata.normalize("NFKC", pair.term(language)), language))
                terms.setdefault(bases[0] if bases else "", {}).setdefault(bases, []).append(number)
        found = []
        for at in np.flatnonzero(np.array([word.base in terms for word in text.words], dtype=bool)[text.tokens]):
            following = text.tokens[at : min(at + 12, text.first[text.sentence[at] + 1])].tolist()
            bases = tuple(text.words[token].base for token in following)
            for stop in range(1, len(bases) + 1):
                if pairs := terms[bases[0]].get(bases[:stop]):
                    found.append((at, self._type(f"@{pairs[0]}", tuple((f"@{number}", 1.0) for number in pairs), 1)))
        yield ints([at for at, _ in found]), ints([number for _, number in found])

    def _type(self, name: str, meaning: Meaning, importance: float) -> int:
        if name not in self._types:
            self._types[name] = len(self.meanings)
            self.meanings.append(meaning)
            self.importance.append(importance)
        return self._types[name]
