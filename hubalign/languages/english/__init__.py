"""English."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import TYPE_CHECKING, ClassVar

from hubalign.languages import punctuation, sounds
from hubalign.languages.dictionaries.concepts import PREFIX_LENGTH, Clue, Concepts
from hubalign.languages.english import abbreviations
from hubalign.languages.language import Language, RateUnit
from hubalign.languages.word import PartOfSpeech, Word
from hubalign.model import Progress

if TYPE_CHECKING:
    from hubalign.languages.english.tagger import EnglishTagger

_BELOW_TWENTY = (
    "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen sixteen "
    "seventeen eighteen nineteen"
)
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_UNFINISHED = re.compile(r"\b(?:the|an?|of|to|and|or|but|with|for|in)$", re.IGNORECASE)
_MEANINGLESS = {"a", "an", "the", "be", "of", "to", "do", "have", "in", "that", "on", "at", "for", "with", "as"}
_EMPTY = {"so", "then", "here", "also", "just", "very", "well", "such", "let"}
_TELLING_FUNCTION_WORDS = (  # quantifiers, prepositions and conjunctions that other languages render by content words
    "all each every both another either like unlike between among under above below over after before until since "
    "without within through around against towards toward beyond near except during behind across inside outside "
    "whether whatever whenever wherever cannot itself themselves"
)
_TELLING = frozenset(_TELLING_FUNCTION_WORDS.split())
_LONGEST_PIECE = 10  # letters


class English(Language):
    """The rules of English."""

    code = "en"
    names = ("eng", "english", "英語", "英文")
    rate_unit = RateUnit.WORDS
    fillers = re.compile(r"\b(?:[Uu]h+m?|[Uu]m+|[Ee]rm?)\b(?!-)")
    has_parts_of_speech = True
    number_words: ClassVar[Mapping[str, int]] = {
        **{name: value for value, name in enumerate(_BELOW_TWENTY.split())},
        **{name: 10 * value for value, name in enumerate(_TENS.split(), 2)},
        **{"hundred": 100, "thousand": 10**3, "million": 10**6, "billion": 10**9},
    }
    linking_word = "of"
    articles = ("a", "an", "the")

    @cached_property
    def _tagger(self) -> "EnglishTagger":
        from hubalign.languages.english.tagger import EnglishTagger

        return EnglishTagger()

    def prepare(self, progress: Progress) -> None:
        """Build the tables of parts of speech and of lemmas."""
        self._tagger.prepare(progress)

    def sentence_ends(self, text: str) -> Iterable[int]:
        """After a stop that is no abbreviation's."""
        return punctuation.ends_by_rule(text, abbreviations.goes_on)

    def finality(self, wording: str) -> float:
        """An article, a conjunction or a common preposition leaves the sentence open."""
        return -0.35 if _UNFINISHED.search(wording) else 0

    def word(self, token: str) -> Word:
        """A word with its lemma and its usual part of speech."""
        word = super().word(token)
        return self._tagger.word(token) if word.kind is PartOfSpeech.NOUN else word

    def lemma(self, lower: str) -> str:
        """The dictionary form, by simplemma."""
        return self._tagger.lemma(lower)

    def name_stem(self, lower: str) -> str:
        """The concept that a name has when it is written in English text."""
        return self._tagger.name_stem(lower)

    def is_alignable(self, word: Word) -> bool:
        """Articles, auxiliaries and the commonest prepositions are not."""
        return super().is_alignable(word) and not (word.kind is PartOfSpeech.FUNCTION and word.base in _MEANINGLESS)

    def concepts(self, word: Word, other: Language) -> Concepts:
        """Against a language whose dictionary has English glosses: the word's stem, and its sound."""
        if other.dictionary is None or other.dictionary.gloss_language != self.code:
            return super().concepts(word, other)
        concepts = Concepts()
        self.add_gloss_concepts(word.base, 1, concepts)
        if word.kind in (PartOfSpeech.NOUN, PartOfSpeech.NAME, PartOfSpeech.ADJECTIVE):
            concepts.add_sound(word.base, 1 if word.kind is PartOfSpeech.NAME else 0.6)
        return concepts

    def is_content(self, word: Word) -> bool:
        """Adverbs of little meaning are not, and prepositions of much are."""
        return word.base in _TELLING or (super().is_content(word) and word.base not in _EMPTY)

    def stem(self, word: Word) -> str:
        """By Snowball, from the lemma."""
        return self._tagger.stem(word.base)

    def part_concepts(self, word: Word, other: Language, builtin: bool) -> dict[Clue, Concepts]:
        """Each piece of a word that may be a romanised name, which the other language may write as several words."""
        pieces = Concepts()
        if other.dictionary and word.text.isalpha() and not self.is_common_word(word.text.lower()):
            letters = sounds.shortened(word.text.lower()[:30])
            for start in range(len(letters)):
                for stop in range(start + 1, min(start + _LONGEST_PIECE, len(letters)) + 1):
                    edges = (start == 0) + (stop == len(letters))
                    pieces.add("<" + letters[start:stop], (0.6, 0.85, 1)[edges])
        return {Clue.WORD: pieces}

    def add_gloss_concepts(self, base: str, strength: float, concepts: Concepts) -> None:
        """Add the word's stem, and more weakly how that starts."""
        stem = self._tagger.stem(base)
        concepts.add(stem, strength)
        if len(stem) >= PREFIX_LENGTH:
            concepts.add("^" + stem[:PREFIX_LENGTH], 0.5 * strength)

    def plurals(self, base: str) -> tuple[str, ...]:
        """In -s, -es and -ies."""
        return base + "s", base + "es", base[:-1] + "ies"

    def modifies_noun(self, word: Word) -> bool:
        """Adjectives and participles do."""
        participle = word.kind is PartOfSpeech.VERB and word.text.endswith(("ed", "en", "ing"))
        return participle or word.kind is PartOfSpeech.ADJECTIVE

    def is_common_word(self, lower: str) -> bool:
        """Whether the tagger's lexicon has the word in lower case."""
        return self._tagger.knows(lower)

    def term_weight(self, word: Word) -> int:
        """A past form that passed for a noun weighs nothing."""
        return 0 if word.text.endswith("ed") and word.base != word.text.lower() else super().term_weight(word)
