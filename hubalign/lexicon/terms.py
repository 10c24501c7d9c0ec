"""Finding the terms in some sentences: every word that carries meaning, and every noun phrase of a few such words.

Terms are many and most are never shown, so each is known by a hash of its spelling.
"""

import re
from collections.abc import Sequence
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hubalign.languages import Language, get_language
from hubalign.languages.compounds import Hashes, hashes
from hubalign.languages.word import PartOfSpeech, Word
from hubalign.languages.words import TokenizedText, tokenize
from hubalign.lexicon.arrays import Mask, Numbers

LONGEST = 6  # words
_CLITIC = re.compile(r"['’]\w+$")
_APART, _ADJACENT, _HYPHEN, _LINKED = range(4)


class Role(IntEnum):
    """The bits that say what one occurrence of a term is."""

    NOUN = 1
    WHOLE = 2
    """A noun that no other noun stands next to."""
    TOKEN = 4
    """A word as the hub paper counts them: where the language joins nouns, a run of them is one."""
    FREE = 8
    """A whole noun that no prefix or hyphen ties to something outside it."""


class Chunk(NamedTuple):
    words: list[Word]
    tokens: Numbers
    """Places in `words`, without function words."""
    gaps: NDArray[np.int8]
    """What joins each token to the one before."""
    lengths: Numbers
    """Of each sentence."""
    start: Numbers
    size: NDArray[np.int8]
    role: NDArray[np.int8]
    key: Hashes
    """These four are for each occurrence of a term, in order of start and then size."""


def find(sentences: Sequence[str], language: str) -> Chunk:
    text, rules = tokenize(sentences, language), get_language(language)
    compounding = rules.joins_nouns
    at = np.flatnonzero(text.kinds[text.tokens] <= PartOfSpeech.SUFFIX)
    tokens, gaps = text.tokens[at], _gaps(text, at, rules)
    kinds = text.kinds[tokens]
    suffix, noun = kinds == PartOfSpeech.SUFFIX, kinds <= (PartOfSpeech.NUMBER if compounding else PartOfSpeech.NAME)
    head = noun | suffix
    inside = head | np.array([rules.modifies_noun(word) for word in text.words], dtype=bool)[tokens]
    joined = np.append((gaps != _APART) & inside & _previous(inside), False)
    bound = np.append(joined[:-1] & (gaps != _LINKED) & head & _previous(head), False)
    tied = _tied(text, at)
    end = "" if compounding else " "
    last, _ = hashes([rules.term_form(word) + end for word in text.words])
    inner, worth = hashes([(word.text if compounding else word.text.lower()) + end for word in text.words])

    start, found = np.arange(len(tokens), dtype=np.int32), []
    front, shift = np.zeros(len(start), np.uint64), np.ones(len(start), np.uint64)
    unbroken = np.ones(len(start), bool)
    for size in range(1, LONGEST + 1):
        stop = start + size
        nominal = head[stop - 1] & ~suffix[start]
        # Where every word passes for a noun, nothing tells where a phrase ends.
        whole = nominal & (~bound[start] & ~bound[stop] if rules.has_parts_of_speech else size == 1)
        token = np.where(nominal, whole & unbroken, ~head[start] & (size == 1)) if compounding else size == 1
        role = Role.NOUN * nominal + Role.WHOLE * whole + Role.TOKEN * (token & (kinds[start] != PartOfSpeech.PREFIX))
        role += Role.FREE * (whole & ~tied[0][start] & ~tied[1][stop - 1])
        keep = (size == 1) | (nominal if size < LONGEST - 1 else whole)
        key = front + shift * last[tokens[stop - 1]]
        found.append((start[keep], np.full(keep.sum(), size, np.int8), role[keep].astype(np.int8), key[keep]))
        more = joined[stop]
        passed = tokens[stop[more] - 1]
        front, shift = front[more] + shift[more] * inner[passed], shift[more] * worth[passed]
        start, unbroken = start[more], (unbroken & bound[stop])[more]
    columns = [np.concatenate(each) for each in zip(*found, strict=True)]
    order = np.argsort(columns[0], kind="stable")
    lengths = np.bincount(text.sentence[at], minlength=len(sentences))
    return Chunk(text.words, tokens, gaps, lengths, *(column[order] for column in columns))


def keys(terms: Sequence[str], language: str, inflected: bool = False) -> Hashes:
    """For terms that are given as text. With `inflected`, the last word is put in its dictionary form."""
    rules = get_language(language)
    if rules.joins_nouns:
        return hashes([term.replace(" ", "") for term in terms])[0]
    gap = re.compile(rf"\s+{rules.linking_word}\s+|[\s-]+")
    spelt = []
    for term in terms:
        *front, last = gap.split(term.strip().lower())
        spelt.append(" ".join([*front, rules.lemma(last) if inflected and last else last, ""]))
    return hashes(spelt)[0]


@lru_cache(maxsize=1 << 16)
def squeezed(term: str, language: str) -> str:
    """The same for "key words" and "keyword", or for "the Earth" and "earth"."""
    rules, lower = get_language(language), term.lower()
    article, space, rest = lower.partition(" ")
    *front, last = re.split(r"[\s-]+", rest if space and article in rules.articles else lower)
    return "".join([*front, rules.lemma(last) if last else last])


def spelling(words: Sequence[Word], gaps: Sequence[int], language: str) -> str:
    """A term's dictionary form, in lower case."""
    rules = get_language(language)
    if rules.joins_nouns:
        return "".join(word.text for word in words[:-1]) + rules.term_form(words[-1])
    return _joined([*(word.text.lower() for word in words[:-1]), words[-1].base], gaps, rules)


def entry(occurrences: Sequence[Sequence[Word]], gaps: Sequence[int], opening: Sequence[bool], language: str) -> str:
    """For a glossary: without a regular plural, and with the capitals that the start of a sentence does not explain."""
    rules = get_language(language)
    if rules.joins_nouns:
        return spelling(occurrences[0], gaps, language)
    forms = [[_CLITIC.sub("", word.text) for word in words] for words in occurrences]
    for (first, *_), texts, opens in zip(occurrences, forms, opening, strict=True):
        if opens and rules.is_common_word(first.text.lower()) and "".join(texts)[1:].islower():
            texts[0] = texts[0].lower()
    base = occurrences[0][-1].base
    spelt = max(forms, key=lambda texts: (forms.count(texts), -sum(map(str.isupper, "".join(texts)))))
    if spelt[-1] in rules.plurals(base):
        spelt[-1] = base
    return _joined(spelt, gaps, rules)


def written(words: Sequence[Word], gaps: Sequence[int], language: str) -> str:
    """As it stands in the text."""
    texts = [_CLITIC.sub("", word.text) for word in words]
    rules = get_language(language)
    return "".join(texts) if rules.joins_nouns else _joined(texts, gaps, rules)


def _joined(words: Sequence[str], gaps: Sequence[int], rules: Language) -> str:
    between = {_APART: "", _ADJACENT: " ", _HYPHEN: "-", _LINKED: f" {rules.linking_word} "}
    return words[0] + "".join(between[gap] + word for gap, word in zip(gaps[1:], words[1:], strict=True))


def _previous(marks: Mask) -> Mask:
    return np.roll(marks, 1)


def _tied(text: TokenizedText, at: Numbers) -> tuple[Mask, Mask]:
    """To what stands before each token, and to what stands after it."""
    hyphen = np.array([word.text == "-" for word in text.words], dtype=bool)[text.tokens]
    return _previous(hyphen | (text.kinds[text.tokens] == PartOfSpeech.PREFIX))[at], np.roll(hyphen, -1)[at]


def _gaps(text: TokenizedText, at: Numbers, rules: Language) -> NDArray[np.int8]:
    step = np.where(np.diff(text.sentence[at], prepend=-1) == 0, np.diff(at, prepend=0), 0)
    gaps: NDArray[np.int8] = (step == 1).astype(np.int8)
    if not rules.joins_nouns:
        kinds = {"-": _HYPHEN, rules.linking_word: _LINKED}
        links = np.array([kinds.get(word.text, _APART) for word in text.words], dtype=np.int8)
        gaps[step == 2] = links[text.tokens[at[step == 2] - 1]]
        possessive = np.array([word.text.endswith(("'s", "’s")) for word in text.words], dtype=bool)
        gaps[_previous(possessive[text.tokens[at]])] = _APART
    return gaps
