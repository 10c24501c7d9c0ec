"""The questions that the program asks of a language, each with the answer that suits one it knows nothing about."""

import re
import unicodedata
from collections.abc import Iterable, Mapping
from enum import StrEnum
from typing import TYPE_CHECKING, ClassVar

from hubalign.languages import punctuation, scripts, sounds
from hubalign.languages.dictionaries.concepts import PREFIX_LENGTH, Clue, Concepts
from hubalign.languages.sounds import Pronunciation
from hubalign.languages.word import PartOfSpeech, Word
from hubalign.model import Progress

if TYPE_CHECKING:
    from hubalign.languages.dictionaries.dictionary import Dictionary

UNDETERMINED = "und"

_TOKEN = re.compile(rf"[^\W\d_{scripts.HAN}]+(?:['’][^\W\d_]+)?|\d+(?:[.,]\d+)*|\S")


class RateUnit(StrEnum):
    """What speech rate is counted in."""

    WORDS = "words"
    CHARACTERS = "characters"


class Language:
    """The rules of one language. A subclass overrides what it knows better, and is listed in `registry.LANGUAGES`.

    Every command loads these classes, so a subclass imports its tagger only when it is asked for words.
    """

    code: str = UNDETERMINED
    """As in ISO 639-1."""
    names: tuple[str, ...] = ()
    """Its other codes and its names, in lower case, as they stand in file names and headings."""
    spaced = True
    """Whether spaces stand between words and between sentences."""
    dictionary: "Dictionary | None" = None
    """The dictionary whose headwords are in this language."""

    def __init__(self, code: str = "", *names: str) -> None:
        """The arguments are for a language with no class of its own."""
        self.code, self.names = code or self.code, names or self.names

    def __repr__(self) -> str:
        return f"<Language {self.code}>"

    @property
    def joiner(self) -> str:
        """What stands between two sentences: a space, or nothing."""
        return " " if self.spaced else ""

    def prepare(self, progress: Progress) -> None:
        """Build whichever of the language's tables on disk are missing."""

    # Sentences

    full_stop = "."
    """What is put where a transcript marks a sentence's end with a tag alone."""

    def sentence_ends(self, text: str) -> Iterable[int]:
        """The offsets at which punctuation ends a sentence, in order. Markup is masked with `punctuation.MASK`."""
        return punctuation.ends_by_library(text, self.code, self.spaced)

    def unpunctuated_ends(self, text: str) -> Iterable[int]:
        """The offsets at which the wording alone ends a sentence, in order. Markup is masked."""
        return ()

    def finality(self, wording: str) -> float:
        """The seconds to add to a pause after these words: more if they may end a sentence, less if they cannot."""
        return 0

    # Speech

    rate_unit: RateUnit | None = None
    """None leaves speech rate empty."""
    fillers: re.Pattern[str] | None = None
    """Matches a hesitation that is written out, and never a word. None leaves filler counts empty."""

    # Words

    has_parts_of_speech = False
    """Without them, every word passes for a noun."""
    number_words: ClassVar[Mapping[str, int]] = {}
    """The value of each word that numbers are spelt with, in lower case."""
    number_multipliers: tuple[int, ...] = (100,)
    """The values of the words that multiply only the word before them."""
    number_group = 1000
    """The least of the words that multiply all that stands before them, as in "two hundred and six thousand"."""

    def tokens(self, text: str) -> list[str]:
        """Plain text as strings that `word` reads. Equal tokens are the same word."""
        return _TOKEN.findall(text)

    def word(self, token: str) -> Word:
        """The word that a token stands for."""
        if token[0].isdecimal():
            return Word(token, token, PartOfSpeech.NUMBER)
        if not token[0].isalnum():
            return Word(token, token, PartOfSpeech.PUNCTUATION)
        return Word(token, token.lower(), PartOfSpeech.NOUN)

    def lemma(self, lower: str) -> str:
        """The dictionary form of a word that is given in lower case, without context."""
        return lower

    def is_alignable(self, word: Word) -> bool:
        """Whether a word by itself may have a partner in a translation. Digits have one as a whole number."""
        return not (word.kind is PartOfSpeech.NUMBER and word.text[0].isdecimal())

    def concepts(self, word: Word, other: "Language") -> Concepts:
        """What a word's spelling and sound may have in common with a word of the other language."""
        lower = word.text.lower()
        concepts = Concepts({"=" + lower: 1 if len(word.text) > 3 or word.text[0].isupper() else 0.4})
        unaccented = unicodedata.normalize("NFKD", lower).encode("ascii", "ignore").decode()
        if len(unaccented) >= PREFIX_LENGTH:
            concepts["^" + unaccented[:PREFIX_LENGTH].replace("k", "c")] = 0.8
        return concepts

    def is_content(self, word: Word) -> bool:
        """Whether a word says enough by itself to be shown with a word link."""
        return word.kind < PartOfSpeech.PRONOUN

    def stem(self, word: Word) -> str:
        """What a word's inflections and spellings have in common. Without a lemmatiser, that is how it starts."""
        return word.base if word.kind is PartOfSpeech.NUMBER else word.base[: PREFIX_LENGTH + 1]

    def part_concepts(self, word: Word, other: "Language", builtin: bool) -> dict[Clue, Concepts]:
        """What a word may mean as a name or by its parts. Without `builtin`, no dictionary is read."""
        return {}

    def add_gloss_concepts(self, base: str, strength: float, concepts: Concepts) -> None:
        """Add what a word means where a dictionary gives it as a translation into this language."""
        concepts.add("=" + base, strength)

    def pronunciation(self, word: Word) -> Pronunciation:
        """A word in the forms in which loanwords and names are compared."""
        return sounds.of_letters(word.base)

    # Terms, for the lexicon

    joins_nouns = False
    """Whether a run of nouns and numbers is one compound, written as it stands."""
    linking_word = ""
    """The function word that may stand inside a term, as in "speed of light"."""
    articles: tuple[str, ...] = ()
    """The words that may stand before a term and leave it the same term."""
    never_in_terms = frozenset({"etc"})
    """Words that follow a term, and are no part of it."""

    def term_form(self, word: Word) -> str:
        """How a word is spelt at the end of a term."""
        return word.base

    def plurals(self, base: str) -> tuple[str, ...]:
        """The regular plurals that a noun may have, which a glossary does not list."""
        return ()

    def modifies_noun(self, word: Word) -> bool:
        """Whether a word that is no noun may stand before one in a term."""
        return word.kind is PartOfSpeech.ADJECTIVE

    def is_common_word(self, lower: str) -> bool:
        """Whether a word is written in lower case unless it starts a sentence."""
        return True

    def is_foreign(self, word: Word) -> bool:
        """Whether a word is in another script than the language's own."""
        return False

    def spoils_term(self, word: Word) -> bool:
        """Whether a phrase that holds this word is no term."""
        return word.kind is PartOfSpeech.NUMBER or word.text in self.never_in_terms

    def term_weight(self, word: Word) -> int:
        """How much of a word there is, at 2 for a Latin letter. Untagged fillers and broken-off words weigh little."""
        return sum(map(_letter_weight, word.text))

    def word_pieces(self, base: str) -> list[str]:
        """The parts of a word that related words share: its Chinese characters, or else how it starts."""
        return list(filter(scripts.is_han, base)) or [base[:4], base[:6] + "-"]


def _letter_weight(letter: str) -> int:
    if scripts.is_hiragana(letter) or letter == "ー":
        return 1
    return 4 if scripts.is_han(letter) else 2
