"""The ways to write a term: as it stands, in its dictionary form, for a glossary, and for comparing."""

import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from hubalign.languages import Language, get_language
from hubalign.languages.word import Word
from hubalign.lexicon.corpus.occurrences import WordGap

_CLITIC = re.compile(r"['’]\w+$")


class TermInText(NamedTuple):
    """The words of one occurrence of a term."""

    words: list[Word]
    gaps: list[int]
    """The `WordGap` before each word."""


def written_form(term: TermInText, language: str) -> str:
    """The term as it stands in the text, but for a clitic."""
    rules, texts = get_language(language), _without_clitics(term)
    return "".join(texts) if rules.joins_nouns else _joined(texts, term.gaps, rules)


def dictionary_form(term: TermInText, language: str) -> str:
    """The term in lower case, with its last word uninflected."""
    rules = get_language(language)
    *front, last = term.words
    if rules.joins_nouns:
        return "".join(word.text for word in front) + rules.term_form(last)
    return _joined([*(word.text.lower() for word in front), last.base], term.gaps, rules)


def glossary_form(occurrences: Sequence[TermInText], starts_sentence: Sequence[bool], language: str) -> str:
    """The term's usual spelling, without a regular plural or a capital that only starts a sentence."""
    rules, first = get_language(language), occurrences[0]
    if rules.joins_nouns:
        return dictionary_form(first, language)
    spellings = []
    for occurrence, is_initial in zip(occurrences, starts_sentence, strict=True):
        texts = _without_clitics(occurrence)
        if is_initial and rules.is_common_word(occurrence.words[0].text.lower()) and "".join(texts)[1:].islower():
            texts[0] = texts[0].lower()
        spellings.append(texts)

    def preference(texts: list[str]) -> tuple[int, int]:
        capitals = sum(map(str.isupper, "".join(texts)))
        return spellings.count(texts), -capitals

    usual, singular = max(spellings, key=preference), first.words[-1].base
    if usual[-1] in rules.plurals(singular):
        usual[-1] = singular
    return _joined(usual, first.gaps, rules)


@lru_cache(maxsize=1 << 16)
def comparison_form(term: str, language: str) -> str:
    """A form that is the same for "key words" and "keyword", or for "the Earth" and "earth"."""
    rules, lower = get_language(language), term.lower()
    article, space, rest = lower.partition(" ")
    *front, last = re.split(r"[\s-]+", rest if space and article in rules.articles else lower)
    return "".join([*front, rules.lemma(last) if last else last])


def _without_clitics(term: TermInText) -> list[str]:
    return [_CLITIC.sub("", word.text) for word in term.words]


def _joined(words: Sequence[str], gaps: Sequence[int], rules: Language) -> str:
    between: dict[int, str] = {
        WordGap.APART: "",
        WordGap.ADJACENT: " ",
        WordGap.HYPHEN: "-",
        WordGap.LINKING_WORD: f" {rules.linking_word} ",
    }
    return words[0] + "".join(between[gap] + word for gap, word in zip(gaps[1:], words[1:], strict=True))
