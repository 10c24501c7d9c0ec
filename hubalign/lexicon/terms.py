"""The words and terms that the extractor counts."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from hubalign.text.language import JAPANESE
from hubalign.text.word import Kind, Word
from hubalign.text.words import words as split

_NOUNS = (Kind.NOUN, Kind.NAME)
_LONGEST = 4  # words in a term that is part of a longer one


class Term(NamedTuple):
    key: str
    """The same for every form of the term."""
    text: str
    parts: tuple[Word, ...]
    whole: bool
    """False where this occurrence is part of a longer term."""


def content(words: Sequence[Word], language: str) -> Iterator[tuple[str, bool]]:
    """The paper's tokens, each with whether it is a noun. Function words go; a run of Japanese nouns is one word."""
    run = ""
    for word in words:
        if language == JAPANESE and (word.kind <= Kind.NUMBER or (run and word.kind is Kind.SUFFIX)):
            run += word.text
            continue
        if run:
            yield run, True
            run = ""
        if word.kind <= Kind.ADVERB:
            yield word.base, word.kind in _NOUNS
    if run:
        yield run, True


def terms(words: Sequence[Word], language: str) -> Iterator[Term]:
    """Every noun phrase without function words, and each shorter one inside it."""
    japanese = language == JAPANESE
    for run in _runs(words, japanese):
        ends = [index + 1 for index, word in enumerate(run) if word.kind in (*_NOUNS, Kind.SUFFIX)]
        starts = [index for index, word in enumerate(run) if word.kind not in (Kind.SUFFIX, Kind.PUNCTUATION)]
        for stop in ends:
            for start in starts:
                whole = start == starts[0] and stop == ends[-1]
                if 0 < stop - start <= _LONGEST * (1 + whole):
                    yield _term(run[start:stop], japanese, whole)


def key(text: str, language: str) -> str:
    """The key of a term that is given as text."""
    words = [] if language == JAPANESE else split(text, language)
    return _term(words, False, True).key if any(word.kind is not Kind.PUNCTUATION for word in words) else text


def _runs(words: Sequence[Word], japanese: bool) -> Iterator[list[Word]]:
    run: list[Word] = []
    for index, word in enumerate(words):
        if japanese:
            # An adjectival noun, as in 自然言語, joins; an inflected adjective does not.
            joins = word.kind in (*_NOUNS, Kind.PREFIX, Kind.SUFFIX) or (
                word.kind is Kind.ADJECTIVE and not word.base.endswith("い")
            )
        else:
            hyphenated = any(each.text == "-" for each in words[max(index - 1, 0) : index + 2])
            participle = word.kind is Kind.VERB and word.text.endswith(("ed", "en", "ing"))
            joins = word.kind in (*_NOUNS, Kind.ADJECTIVE) or hyphenated or participle
        if joins and len(run) < 3 * _LONGEST:
            run.append(word)
        elif run:
            yield run
            run = []
    if run:
        yield run


def _term(words: list[Word], japanese: bool, whole: bool) -> Term:
    parts = tuple(word for word in words if word.kind is not Kind.PUNCTUATION)
    if japanese:
        text = "".join(word.text for word in words)
        return Term(text, text, parts, whole)
    spelt = [w.text if w.kind is Kind.NAME or w.text[1:].isupper() else w.text.lower() for w in words]
    spelt[-1] = words[-1].base if spelt[-1].islower() else re.sub("['’]s$", "", spelt[-1])
    uninflected = " ".join([*(word.text.lower() for word in parts[:-1]), parts[-1].base])
    return Term(uninflected, " ".join(spelt).replace(" - ", "-"), parts, whole)
