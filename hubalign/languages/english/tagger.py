"""English words: lemmas from simplemma, and each word's usual part of speech from Brill's lexicon."""

from collections.abc import Mapping
from functools import lru_cache

import simplemma
import Stemmer
from simplemma.strategies import DefaultDictionaryFactory, DefaultStrategy, DictionaryFactory

from hubalign.languages.dictionaries.cache import CachedTable
from hubalign.languages.word import PartOfSpeech, Word
from hubalign.model import Progress

_KINDS = {  # by the start of the Penn Treebank tag
    "NN": PartOfSpeech.NOUN,
    "FW": PartOfSpeech.NOUN,
    "CD": PartOfSpeech.NUMBER,
    "VB": PartOfSpeech.VERB,
    "JJ": PartOfSpeech.ADJECTIVE,
    "RB": PartOfSpeech.ADVERB,
    "PR": PartOfSpeech.PRONOUN,
    "WP": PartOfSpeech.PRONOUN,
    "WR": PartOfSpeech.PRONOUN,
    "DT": PartOfSpeech.PRONOUN,
    "CC": PartOfSpeech.CONNECTIVE,
    "UH": PartOfSpeech.CONNECTIVE,
}
_FUNCTION_WORDS = {"a", "an", "the", "be", "have", "do", "not", "don", "didn", "doesn", "isn", "etc"}


def _brill() -> dict[str, str]:
    # Slow, for it imports NLTK, but needed only once.
    from textblob.en import lexicon  # type: ignore[import-untyped]

    return dict(lexicon.items())


_TAGS = CachedTable("english-tags-2", _brill)
_LEMMAS = CachedTable("english-lemmas-1", lambda: DefaultDictionaryFactory().get_dictionary("en"))


class _FromTable(DictionaryFactory):
    """simplemma would otherwise unpack its whole dictionary at every start."""

    def get_dictionary(self, lang: str) -> Mapping[str, str]:
        return _LEMMAS


_LEMMATIZER = simplemma.Lemmatizer(0, lemmatization_strategy=DefaultStrategy(dictionary_factory=_FromTable()))
_STEMMER = Stemmer.Stemmer("english", 0)


class EnglishTagger:
    """Looks up English words one at a time, without their context."""

    @staticmethod
    def prepare(progress: Progress) -> None:
        """Build whichever of its tables are missing."""
        _TAGS.prepare(progress, 0.01)
        _LEMMAS.prepare(progress, 0.03)

    @staticmethod
    def knows(text: str) -> bool:
        """Whether the lexicon has a word, in the case in which it is given."""
        return text in _TAGS

    @staticmethod
    def word(text: str) -> Word:
        """A word with its lemma and its usual part of speech. An unknown one is a noun, or with a capital a name."""
        head = text.replace("’", "'").removesuffix("n't").partition("'")[0] or text
        lower = head.lower()
        tag = _TAGS.get(lower) or _TAGS.get(head)
        if tag is None or tag.startswith("NNP"):
            if head.islower():
                return Word(text, EnglishTagger.lemma(lower), PartOfSpeech.NOUN)
            return Word(text, lower, PartOfSpeech.NAME)
        # A noun such as "meeting" or an adjective such as "advanced" is a word of its own.
        base = lower if tag in ("NN", "JJ") else EnglishTagger.lemma(lower)
        if base in _FUNCTION_WORDS:
            return Word(text, base, PartOfSpeech.FUNCTION)
        return Word(text, base, _KINDS.get(tag[:2], PartOfSpeech.FUNCTION))

    @staticmethod
    @lru_cache(maxsize=1 << 18)
    def lemma(lower: str) -> str:
        """A word's dictionary form."""
        return _LEMMATIZER.lemmatize(lower, "en").lower()

    @staticmethod
    @lru_cache(maxsize=1 << 18)
    def stem(lower: str) -> str:
        """What the forms of a word and its near derivatives have in common."""
        return EnglishTagger.name_stem(EnglishTagger.lemma(lower) if _TAGS.get(lower) else lower)

    @staticmethod
    def name_stem(lower: str) -> str:
        """The stem of a word that has no lemma."""
        return str(_STEMMER.stemWord(lower))
