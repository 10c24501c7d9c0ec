"""Japanese."""

import re
from collections.abc import Iterable, Mapping
from functools import lru_cache
from typing import ClassVar

from hubalign.languages import scripts, sounds
from hubalign.languages.dictionaries.concepts import Clue, Concepts
from hubalign.languages.english import English
from hubalign.languages.japanese import names, sentence_ends, tagger
from hubalign.languages.japanese.jmdict import JMdict
from hubalign.languages.language import Language, RateUnit
from hubalign.languages.sounds import Pronunciation
from hubalign.languages.word import PartOfSpeech, Word
from hubalign.model import Progress

_IN_ASCII = re.compile(r"[a-z0-9]+")
_ENGLISH = English()  # words in Latin letters, and romanised names, are met in English text
# By their lemmas: words of a content word's class that say little, and those of another class that say much.
_EMPTY = {"無い", "こう", "そう", "どう", "為", "御", "達", "等", "さん", "置く", "於く", "呉れる", "遣る", "貰う"}
_TELLING = {"同じ", "大きな", "小さな", "色んな", "あらゆる", "所謂", "筈", "易い", "難い"}


class Japanese(Language):
    """The rules of Japanese."""

    code = "ja"
    names = ("jp", "jpn", "japanese", "日本語", "和文")
    spaced = False
    dictionary = JMdict()
    full_stop = "。"
    rate_unit = RateUnit.CHARACTERS
    fillers = re.compile("えー+(?:っ?と)?|ええと|えっと|あのー+|そのー+|うーん")
    has_parts_of_speech = True
    number_words: ClassVar[Mapping[str, int]] = {
        **{name: value for value, name in enumerate("〇一二三四五六七八九")},
        **{"十": 10, "百": 100, "千": 1000, "万": 10**4, "億": 10**8, "兆": 10**12},
    }
    number_multipliers = (10, 100, 1000)
    number_group = 10**4
    joins_nouns = True
    never_in_terms = Language.never_in_terms | {"等", "ら", "たち", "達", "ども", "ごと"}

    def sentence_ends(self, text: str) -> Iterable[int]:
        """After a stop outside a quotation."""
        return sentence_ends.by_punctuation(text)

    def unpunctuated_ends(self, text: str) -> Iterable[int]:
        """After です, ます and their kin, unless the sentence goes on with a particle."""
        return sentence_ends.by_wording(text)

    def finality(self, wording: str) -> float:
        """A plain predicate may end a sentence, and a case particle leaves it open."""
        return sentence_ends.finality(wording)

    def prepare(self, progress: Progress) -> None:
        """Build the table of names and kanji."""
        names.prepare(progress)

    def tokens(self, text: str) -> list[str]:
        """MeCab's line for each word. A space is a token of its own."""
        return tagger.tokens(text)

    def word(self, token: str) -> Word:
        """A word with what UniDic says of it."""
        return tagger.word(token)

    def is_alignable(self, word: Word) -> bool:
        """Particles and auxiliaries are not, nor are the parts of a number."""
        return word.kind not in (PartOfSpeech.FUNCTION, PartOfSpeech.NUMBER)

    def concepts(self, word: Word, other: Language) -> Concepts:
        """The word's spelling, the sound of a loanword, and the romanised reading of a noun or a name."""
        concepts = Concepts({"=" + word.base: 1})
        if _IN_ASCII.fullmatch(word.base):
            _ENGLISH.add_gloss_concepts(word.base, 1, concepts)
        if sounds.KATAKANA.fullmatch(word.base):
            concepts.add_sound(word.base, 0.8)
        if word.kind in (PartOfSpeech.NAME, PartOfSpeech.NOUN) and word.reading:
            strength = 0.8 if word.kind is PartOfSpeech.NAME else 0.3
            concepts.add(_ENGLISH.name_stem(sounds.romanised(word.reading)), strength)
        return concepts

    def is_content(self, word: Word) -> bool:
        """Honorifics, plural endings and auxiliary verbs are not."""
        return word.lemma in _TELLING or (super().is_content(word) and word.lemma not in _EMPTY)

    def stem(self, word: Word) -> str:
        """The standard spelling. UniDic's for a name is only its reading."""
        return word.base if word.kind is PartOfSpeech.NAME else word.lemma or word.base

    def part_concepts(self, word: Word, other: Language, builtin: bool) -> dict[Clue, Concepts]:
        """Against English: the word's readings as a name or a piece of one, and those and the meanings of its kanji."""
        if other.code != _ENGLISH.code:
            return {}
        name, reading, letters, meanings = Concepts(), Concepts(), Concepts(), Concepts()
        _add_piece(self.pronunciation(word).letters, 1, reading)
        if builtin and word.kind not in (PartOfSpeech.VERB, PartOfSpeech.ADJECTIVE, PartOfSpeech.ADVERB):
            for spelling in names.spellings(word.text):
                name.add(_ENGLISH.name_stem(spelling), 1)
                _add_piece(spelling, 0.8, name)
            for kanji in filter(scripts.is_han, word.text):
                letters.update({piece: each / len(word.text) for piece, each in _kanji_pieces(kanji).items()})
        for kanji in filter(scripts.is_han, word.text if builtin else ""):
            meanings.update(_kanji_concepts(kanji))
        return {Clue.NAME: name, Clue.READING: reading, Clue.LETTER_READINGS: letters, Clue.LETTER_MEANINGS: meanings}

    def pronunciation(self, word: Word) -> Pronunciation:
        """From the reading, unless the word is in Latin letters."""
        return sounds.of_letters(word.base) if word.base.isascii() else sounds.of_kana(word.base, word.reading)

    def term_form(self, word: Word) -> str:
        """As it is written, unless it is inflected."""
        return word.base if word.kind in (PartOfSpeech.VERB, PartOfSpeech.ADJECTIVE) else word.text

    def modifies_noun(self, word: Word) -> bool:
        """A prefix does, and an adjectival noun as in 重要文化財. An inflected adjective does not."""
        adjectival_noun = word.kind is PartOfSpeech.ADJECTIVE and not word.base.endswith("い")
        return adjectival_noun or word.kind is PartOfSpeech.PREFIX

    def is_foreign(self, word: Word) -> bool:
        """Whether a word is in ASCII."""
        return word.text.isascii()

    def spoils_term(self, word: Word) -> bool:
        """Katakana never does: in a coined name, MeCab takes such as ハチ for a number."""
        return super().spoils_term(word) and not sounds.KATAKANA.fullmatch(word.text)

    def word_pieces(self, base: str) -> list[str]:
        """The word's kanji, or else its first three kana."""
        return list(filter(scripts.is_han, base)) or [base[:3]]


def _add_piece(romanised: str, strength: float, concepts: Concepts) -> None:
    """The shorter a piece is, the more names hold it by chance."""
    letters = sounds.shortened(romanised)
    if letters:
        concepts.add("<" + letters, strength * min(len(letters) / 5, 1))


@lru_cache(maxsize=1 << 14)
def _kanji_pieces(kanji: str) -> Concepts:
    concepts = Concepts()
    for reading in names.kanji_readings(kanji):
        _add_piece(reading, 1, concepts)
    return concepts


@lru_cache(maxsize=1 << 14)
def _kanji_concepts(kanji: str) -> Concepts:
    concepts = Concepts()
    for rank, meaning in enumerate(names.kanji_meanings(kanji)):
        _ENGLISH.add_gloss_concepts(meaning, 1 / (1 + 0.2 * rank), concepts)
    return concepts
