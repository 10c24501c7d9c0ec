"""The translations that the extractor starts from."""

from collections.abc import Iterable, Iterator
from functools import cached_property

from hubalign.lexicon.corpus import Corpus
from hubalign.lexicon.terms import key
from hubalign.text import dictionary, meanings
from hubalign.text.language import ENGLISH, JAPANESE
from hubalign.text.meanings import Meaning
from hubalign.text.word import Word


class Known:
    """Some pairs, and the built-in dictionary unless it is switched off."""

    def __init__(self, languages: tuple[str, str], pairs: Iterable[tuple[str, str]], builtin: bool = True) -> None:
        self.languages = languages
        self._given = list(pairs)
        self._builtin = builtin and set(languages) == {JAPANESE, ENGLISH}

    @cached_property
    def _pairs(self) -> set[tuple[str, str]]:
        return {(key(source, self.languages[0]), key(target, self.languages[1])) for source, target in self._given}

    def seeds(self, source: Corpus, target: Corpus) -> Iterator[tuple[str, str]]:
        for pair in self._given:
            one, two = (
                term if term in corpus.index else key(term, corpus.language)
                for term, corpus in zip(pair, (source, target), strict=True)
            )
            yield one, two
        if self._builtin:
            japanese_first = source.language == JAPANESE
            for word in (source if japanese_first else target).index:
                glosses = dictionary.glosses(word)
                for gloss in sorted(glosses, key=lambda gloss: gloss.rank)[:3]:
                    yield (word, gloss.text) if japanese_first else (gloss.text, word)

    def has(self, source: str, target: str) -> bool:
        """For terms spelt as `key` gives them."""
        if (source, target) in self._pairs:
            return True
        japanese, english = (source, target) if self.languages[0] == JAPANESE else (target, source)
        return self._builtin and any(key(g.text, ENGLISH) == english for g in dictionary.glosses(japanese))

    def meaning(self, side: int, word: Word) -> Meaning:
        concepts = meanings.of_word(word, self.languages[side], self.languages[1 - side], self._builtin)
        return (*concepts, *((f"@{number}", 1.0) for number in self._partners[side].get(word.base, ())))

    @cached_property
    def _partners(self) -> tuple[dict[str, list[int]], dict[str, list[int]]]:
        numbers: tuple[dict[str, list[int]], dict[str, list[int]]] = {}, {}
        for number, pair in enumerate(sorted(self._pairs)):
            for side, term in enumerate(pair):
                numbers[side].setdefault(term, []).append(number)
        return numbers
