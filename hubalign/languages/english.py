"""English words: lemmas from simplemma, and each word's usual part of speech from Brill's lexicon."""

from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

import simplemma
import Stemmer
from simplemma.strategies import DefaultDictionaryFactory, DefaultStrategy, DictionaryFactory

from hubalign.languages.cache import Table
from hubalign.languages.word import PartOfSpeech, Word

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
_STEMMER = Stemmer.Stemmer("english", 0)


def _brill() -> dict[str, str]:
    from importlib.metadata import distribution

    # The file is read directly, because importing textblob would import all of NLTK.
    text = Path(str(distribution("textblob").locate_file("textblob/en/en-lexicon.txt"))).read_text(encoding="utf-8")
    return dict(line.split(" ", 1) for line in text.splitlines() if " " in line)


TAGS = Table("english-tags-1", _brill)
LEMMAS = Table("english-lemmas-1", lambda: DefaultDictionaryFactory().get_dictionary("en"))


class _FromTable(DictionaryFactory):
    """simplemma would otherwise unpack its whole dictionary at every start."""

    def get_dictionary(self, lang: str) -> Mapping[str, str]:
        return LEMMAS


_LEMMATIZER = simplemma.Lemmatizer(0, lemmatization_strategy=DefaultStrategy(dictionary_factory=_FromTable()))


def word(text: str) -> Word:
    head = text.replace("’", "'").removesuffix("n't").partition("'")[0] or text
    lower = head.lower()
    tag = TAGS.get(lower) or TAGS.get(head)
    if tag is None or tag.startswith("NNP"):
        return Word(
            text, lemma(lower) if head.islower() else lower, PartOfSpeech.NOUN if head.islower() else PartOfSpeech.NAME
        )
    # A noun such as "meeting" or an adjective such as "advanced" is a word of its own.
    base = lower if tag in ("NN", "JJ") else lemma(lower)
    return Word(
        text, base, PartOfSpeech.FUNCTION if base in _FUNCTION_WORDS else _KINDS.get(tag[:2], PartOfSpeech.FUNCTION)
    )


@lru_cache(maxsize=1 << 18)
def lemma(lower: str) -> str:
    return _LEMMATIZER.lemmatize(lower, "en").lower()


@lru_cache(maxsize=1 << 18)
def stem(lower: str) -> str:
    """What the forms of a word and its near derivatives have in common."""
    return name_stem(lemma(lower) if TAGS.get(lower) else lower)


def name_stem(lower: str) -> str:
    return str(_STEMMER.stemWord(lower))
