"""Finding the terms in some sentences: every word that carries meaning, and every noun phrase of a few such words.

Terms are many and most are never shown, so each is known by a key, which is a hash of its spelling.
"""

import re
from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from hubalign.languages import Language, get_language
from hubalign.languages.dictionaries.compounds import Hashes, hashes
from hubalign.languages.word import PartOfSpeech, Word
from hubalign.languages.words import TokenizedText, tokenize
from hubalign.lexicon.arrays import Integers, Mask

MAX_WORDS = 6  # in a term
_MAX_WORDS_NESTED = 4  # in a term that stands inside a longer noun phrase


class WordGap(IntEnum):
    """What stands between a content word and the one before it."""

    APART = 0
    """Something that no term runs across."""
    ADJACENT = 1
    HYPHEN = 2
    LINKING_WORD = 3


class TermRole(IntEnum):
    """The bits that say what one occurrence of a term is."""

    NOUN = 1
    WHOLE = 2
    """A noun that no other noun stands next to."""
    TOKEN = 4
    """A word as the hub paper counts them: where the language joins nouns, a run of them is one."""
    FREE = 8
    """A whole noun that no prefix or hyphen ties to something outside it."""


class TermOccurrences(NamedTuple):
    """Arrays with an item for each occurrence of a term."""

    start: Integers
    """Its first token."""
    size: NDArray[np.int8]
    """In tokens."""
    role: NDArray[np.int8]
    """Its `TermRole` bits."""
    key: Hashes

    @classmethod
    def joined(cls, parts: Sequence["TermOccurrences"]) -> "TermOccurrences":
        """The occurrences of all the parts, one after another."""
        return cls(*map(np.concatenate, zip(*parts, strict=True)))


class CorpusChunk(NamedTuple):
    """Some sentences without their function words, and the terms in them."""

    words: list[Word]
    tokens: Integers
    """Each is a position in `words`."""
    gaps: NDArray[np.int8]
    """The `WordGap` before each token."""
    sentence_lengths: Integers
    occurrences: TermOccurrences
    """In order of start, and then of size."""


def find_terms(sentences: Sequence[str], language: str) -> CorpusChunk:
    """Tokenise plain sentences, and find every occurrence of a term in them."""
    text, rules = tokenize(sentences, language), get_language(language)
    content = np.flatnonzero(text.kinds[text.tokens] <= PartOfSpeech.SUFFIX)
    gaps = _gaps(text, content, rules)
    by_size = TermOccurrences.joined(list(_occurrences_by_size(text, content, gaps, rules)))
    order = np.argsort(by_size.start, kind="stable")
    occurrences = TermOccurrences._make(column[order] for column in by_size)
    lengths = np.bincount(text.sentence[content], minlength=len(sentences))
    return CorpusChunk(text.words, text.tokens[content], gaps, lengths, occurrences)


def term_keys(terms: Sequence[str], language: str, inflected: bool = False) -> Hashes:
    """The keys of terms that are given as text. With `inflected`, the last word is put in its dictionary form."""
    rules = get_language(language)
    if rules.joins_nouns:
        spelt = [term.replace(" ", "") for term in terms]
    else:
        gap = re.compile(rf"\s+{rules.linking_word}\s+|[\s-]+")
        spelt = []
        for term in terms:
            words = gap.split(term.strip().lower())
            if inflected and words[-1]:
                words[-1] = rules.lemma(words[-1])
            spelt.append(" ".join(words) + " ")
    keys, _ = hashes(spelt)
    return keys


def _occurrences_by_size(
    text: TokenizedText, content: Integers, gaps: NDArray[np.int8], rules: Language
) -> Iterator[TermOccurrences]:
    """Those of one word, then those of two, and so on. Each round extends the runs of the last by a token."""
    tokens = text.tokens[content]
    kinds = text.kinds[tokens]
    is_suffix = kinds == PartOfSpeech.SUFFIX
    is_head = is_suffix | (kinds <= (PartOfSpeech.NUMBER if rules.joins_nouns else PartOfSpeech.NAME))
    in_phrase = is_head | np.array([rules.modifies_noun(word) for word in text.words], dtype=bool)[tokens]
    # Whether a token goes on with the phrase before it, and whether it does so as a noun straight after a noun.
    # Each has one item more, for the end of the text.
    extends = np.append((gaps != WordGap.APART) & in_phrase & _previous(in_phrase), False)
    compounds = np.append(extends[:-1] & (gaps != WordGap.LINKING_WORD) & is_head & _previous(is_head), False)
    tied_before, tied_after = _ties(text, content)

    space = "" if rules.joins_nouns else " "
    last_hash, _ = hashes([rules.term_form(word) + space for word in text.words])
    inner_forms = [word.text if rules.joins_nouns else word.text.lower() for word in text.words]
    inner_hash, inner_shift = hashes([form + space for form in inner_forms])

    start = np.arange(len(tokens), dtype=np.int32)
    front_hash, shift = np.zeros(len(start), np.uint64), np.ones(len(start), np.uint64)
    only_nouns = np.ones(len(start), bool)
    for size in range(1, MAX_WORDS + 1):
        stop = start + size
        is_noun = is_head[stop - 1] & ~is_suffix[start]
        # Where every word passes for a noun, nothing tells where a phrase ends.
        is_whole = is_noun & (~compounds[start] & ~compounds[stop] if rules.has_parts_of_speech else size == 1)
        is_free = is_whole & ~tied_before[start] & ~tied_after[stop - 1]
        is_token = kinds[start] != PartOfSpeech.PREFIX
        if rules.joins_nouns:
            is_token &= np.where(is_noun, is_whole & only_nouns, ~is_head[start] & (size == 1))
        else:
            is_token &= size == 1
        role = TermRole.NOUN * is_noun + TermRole.WHOLE * is_whole + TermRole.TOKEN * is_token + TermRole.FREE * is_free
        key = front_hash + shift * last_hash[tokens[stop - 1]]
        kept = (size == 1) | (is_noun if size <= _MAX_WORDS_NESTED else is_whole)
        yield TermOccurrences(start[kept], np.full(kept.sum(), size, np.int8), role[kept].astype(np.int8), key[kept])

        goes_on = extends[stop]
        passed = tokens[stop[goes_on] - 1]
        front_hash = front_hash[goes_on] + shift[goes_on] * inner_hash[passed]
        shift = shift[goes_on] * inner_shift[passed]
        start, only_nouns = start[goes_on], (only_nouns & compounds[stop])[goes_on]


def _previous(marks: Mask) -> Mask:
    return np.roll(marks, 1)


def _ties(text: TokenizedText, content: Integers) -> tuple[Mask, Mask]:
    """For each content word, whether a hyphen or a prefix stands before it, and whether a hyphen follows it."""
    is_hyphen = np.array([word.text == "-" for word in text.words], dtype=bool)[text.tokens]
    is_prefix = text.kinds[text.tokens] == PartOfSpeech.PREFIX
    return _previous(is_hyphen | is_prefix)[content], np.roll(is_hyphen, -1)[content]


def _gaps(text: TokenizedText, content: Integers, rules: Language) -> NDArray[np.int8]:
    same_sentence = np.diff(text.sentence[content], prepend=-1) == 0
    distance = np.where(same_sentence, np.diff(content, prepend=0), 0)
    gaps: NDArray[np.int8] = np.where(distance == 1, WordGap.ADJACENT, WordGap.APART).astype(np.int8)
    if not rules.joins_nouns:
        bridges = {"-": WordGap.HYPHEN, rules.linking_word: WordGap.LINKING_WORD}
        gap_by_word = np.array([bridges.get(word.text, WordGap.APART) for word in text.words], dtype=np.int8)
        gaps[distance == 2] = gap_by_word[text.tokens[content[distance == 2] - 1]]
        is_possessive = np.array([word.text.endswith(("'s", "’s")) for word in text.words], dtype=bool)
        gaps[_previous(is_possessive[text.tokens[content]])] = WordGap.APART
    return gaps
