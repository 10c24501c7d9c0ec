"""One side of a talk as arrays: all that the aligner reads of the text."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from hubalign.align.arrays import Floats, Ints, ints, offsets
from hubalign.model import Transcript, WordPair
from hubalign.text import dictionary, meanings, numbers, tags
from hubalign.text.language import ENGLISH, JAPANESE
from hubalign.text.meanings import Meaning
from hubalign.text.word import Kind, Word
from hubalign.text.words import words

_NOT_LETTERS = re.compile(r"[\W_]+")
_LONGEST_COMPOUND = 3  # words
_MARKS = "?!:("  # punctuation that translations keep


@dataclass(frozen=True)
class Profile:
    """An item is one occurrence of something that can have a partner: a word, a compound, a number or a term."""

    length: Floats
    """For each sentence, as a multiple of this side's mean."""
    start: Floats
    end: Floats
    """Seconds, or NaN."""
    first_item: Ints
    sentence: Ints
    """For each item, as are the next two."""
    type: Ints
    place: Floats
    """From 0 at the start of its sentence to 1 at the end."""
    meanings: Sequence[Meaning]
    """For each type, as is the next."""
    weight: Floats
    """High for rare words, which say most about where they belong."""

    def __len__(self) -> int:
        return len(self.length)

    @property
    def edges(self) -> Floats:
        """The length of the text before each sentence, and of the whole."""
        return np.concatenate([[0], np.cumsum(self.length)])

    @property
    def position(self) -> Floats:
        """The length of the text before each item."""
        return self.edges[self.sentence] + self.place * self.length[self.sentence]


def profile(transcript: Transcript, other_language: str, glossary: Sequence[WordPair], read_words: bool) -> Profile:
    reader = _Reader(transcript.language, other_language, glossary)
    lengths = []
    counts: list[int] = []
    items: list[tuple[int, float]] = []
    for sentence in transcript.sentences:
        text = unicodedata.normalize("NFKC", tags.plain(sentence.text))
        found = words(text, transcript.language) if read_words else []
        lengths.append(len(_NOT_LETTERS.sub("", text)) + 1)
        before = len(items)
        items += reader.items(found)
        counts.append(len(items) - before)
    table = np.array(items, dtype=float).reshape(-1, 2)
    owner, types = ints(np.repeat(np.arange(len(counts)), counts)), ints(table[:, 0])
    share = np.bincount(types, minlength=len(reader.meanings)) / max(len(types), 1)
    start, end = np.array([(s.start, s.end) for s in transcript.sentences], dtype=float).T
    return Profile(
        length=np.array(lengths) / np.mean(lengths),
        start=start,
        end=end,
        first_item=offsets(owner, len(counts)),
        sentence=owner,
        type=types,
        place=table[:, 1].copy(),
        meanings=reader.meanings,
        weight=np.array(reader.importance) / (1 + 100 * share),
    )


class _Reader:
    """Turns a sentence's words into items, and numbers their types."""

    def __init__(self, language: str, other_language: str, glossary: Sequence[WordPair]) -> None:
        self.languages = language, other_language
        self.meanings: list[Meaning] = []
        self.importance: list[float] = []
        self._types: dict[str, int] = {}
        self._word_types: dict[Word, int] = {}
        self._forms = dictionary.builtin().forms if self.languages == (JAPANESE, ENGLISH) else frozenset()
        self._terms: dict[str, dict[tuple[str, ...], list[int]]] = {}
        for number, pair in enumerate(glossary):
            term = words(unicodedata.normalize("NFKC", pair.term(language)), language)
            if term and pair.languages == set(self.languages):
                bases = tuple(word.base for word in term)
                self._terms.setdefault(bases[0], {}).setdefault(bases, []).append(number)

    def items(self, found: list[Word]) -> Iterator[tuple[int, float]]:
        step = 1 / max(len(found), 1)
        for index, word in enumerate(found):
            place = (index + 0.5) * step
            known = self._word_types.get(word)
            if known is None:
                known = self._word_types[word] = self._word_type(word)
            if known >= 0:
                yield known, place
            if word.kind is Kind.NUMBER:
                if not _continues_number(found, index):
                    yield from self._number(found, index, place)
            elif self._forms and word.kind is not Kind.PUNCTUATION:
                form = word.text
                for following in found[index + 1 : index + _LONGEST_COMPOUND]:
                    whole = form + following.base
                    if whole in self._forms and (word.kind is not Kind.FUNCTION or len(whole) > 3):
                        yield self._type(whole, meanings.of_compound(whole), 0.5), place
                    form += following.text
            for bases, pairs in self._terms.get(word.base, {}).items():
                if bases == tuple(each.base for each in found[index : index + len(bases)]):
                    yield self._type(f"@{pairs[0]}", tuple((f"@{number}", 1.0) for number in pairs), 1), place

    def _word_type(self, word: Word) -> int:
        if word.kind is Kind.PUNCTUATION:
            return self._type(word.text, (("=" + word.text, 0.7),), 0.5) if word.text in _MARKS else -1
        if word.kind is Kind.FUNCTION and (self.languages[0] == JAPANESE or word.base in _EMPTY):
            return -1
        if word.kind is Kind.NUMBER and (self.languages[0] == JAPANESE or word.text[0].isdecimal()):
            return -1
        importance = 1 if word.kind <= Kind.ADJECTIVE else 0.4
        return self._type(word.base, meanings.of_word(word, *self.languages), importance)

    def _number(self, found: list[Word], first: int, place: float) -> Iterator[tuple[int, float]]:
        stop = first + 1
        while stop < len(found) and _continues_number(found, stop):
            stop += 1
        glue = "" if self.languages[0] == JAPANESE else " "
        value = numbers.value(glue.join(word.text for word in found[first:stop]))
        if value is not None:
            yield self._type(f"#{value}", ((f"#{value}", 1.0 if value > 1 else 0.4),), 1), place

    def _type(self, name: str, meaning: Meaning, importance: float) -> int:
        if name not in self._types:
            self._types[name] = len(self.meanings)
            self.meanings.append(meaning)
            self.importance.append(importance)
        return self._types[name]


_EMPTY = {"a", "an", "the", "be", "of", "to", "do", "have", "in", "that", "on", "at", "for", "with", "as"}


def _continues_number(found: list[Word], index: int) -> bool:
    """Whether this word belongs with the one before: a number word, or a mark between two of them."""
    if index == 0:
        return False
    if found[index].kind is Kind.NUMBER:
        return found[index - 1].kind is Kind.NUMBER or (
            found[index - 1].text in ",.-" and _continues_number(found, index - 1)
        )
    if found[index].text not in ",.-" or index + 1 == len(found):
        return False
    before, after = found[index - 1], found[index + 1]
    if not before.kind is after.kind is Kind.NUMBER:
        return False
    if found[index].text == "-":  # "ninety-nine", but not "3-4"
        return not before.text.isdecimal()
    # Only Japanese words have a lemma, and only there is "1,200" cut into three.
    return before.text.isdecimal() and after.text.isdecimal() and bool(before.lemma)
