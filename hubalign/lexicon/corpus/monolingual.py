"""One language's text as numbered terms."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from functools import cached_property, partial
from itertools import chain

import numpy as np

from hubalign.jobs.parallel import ordered_map
from hubalign.languages import get_language
from hubalign.languages.dictionaries.compounds import Hashes
from hubalign.languages.word import Word
from hubalign.lexicon.arrays import IN_PROCESS, Integers, Mask
from hubalign.lexicon.corpus.occurrences import MAX_WORDS, CorpusChunk, TermOccurrences, TermRole, find_terms, term_keys
from hubalign.lexicon.corpus.term_forms import TermInText, dictionary_form, glossary_form, written_form
from hubalign.text import tags

_JOB_BYTES = 3_000_000
_MAX_CANDIDATES = 40_000  # the commonest are kept, which bounds memory
_MIN_CANDIDATES = 100  # a text with fewer frequent nouns offers all that it has
_SPELLING_SAMPLES = 12  # occurrences from which a term's spellings are taken


class Corpus:
    """A text in one language, with its terms numbered and counted. Its length is the number of distinct terms."""

    def __init__(self, language: str, chunks: Iterable[CorpusChunk]) -> None:
        self.language = language
        text = _joined(chain([find_terms([], language)], chunks))
        self.words = text.words
        """The distinct words."""
        self.tokens: Integers = text.tokens
        """The text without its function words, as positions in `words`."""
        self.sentence_starts: Integers = np.append(0, np.cumsum(text.sentence_lengths))
        """Where each sentence's tokens start, and where the last one's stop."""
        self._gaps = text.gaps

        # These have an item for each occurrence of a term.
        self.occurrence_start: Integers = text.occurrences.start
        self.occurrence_size: Integers = text.occurrences.size
        self._occurrence_role: Integers = text.occurrences.role
        self._keys, term_numbers = np.unique(text.occurrences.key, return_inverse=True)
        self.occurrence_term: Integers = term_numbers.astype(np.int32)
        self.token_term: Integers = self.occurrence_term[self.occurrence_size == 1]
        """The term that each token is by itself."""

        # These have an item for each term.
        self.first_occurrence = self._first_occurrences()
        """Its first occurrence as a noun, or else its first of all."""
        self.sizes: Integers = self.occurrence_size[self.first_occurrence]
        """In words."""
        self.counts: Integers = np.bincount(self.occurrence_term, minlength=len(self))
        self.noun_counts = self.counts_as(TermRole.NOUN)
        self.whole_counts = self.counts_as(TermRole.WHOLE)
        self.free_counts = self.counts_as(TermRole.FREE)

    @classmethod
    def of(cls, language: str, sentences: Iterable[str], executor: Executor = IN_PROCESS) -> "Corpus":
        """Tokenise sentences, which may hold transcription tags."""
        return cls(language, read_chunks(language, sentences, executor))

    def __len__(self) -> int:
        return len(self._keys)

    @property
    def sentence_count(self) -> int:
        """The number of sentences."""
        return len(self.sentence_starts) - 1

    @property
    def sentence_lengths(self) -> Integers:
        """The number of tokens in each sentence."""
        return np.diff(self.sentence_starts)

    @property
    def min_count(self) -> int:
        """How often a term must occur for its contexts to say something: 10 times, and less in a small text."""
        return int(np.clip(round(len(self.tokens) ** 0.5 / 120), 2, 10))

    def has_role(self, role: TermRole) -> Mask:
        """Whether each occurrence has the role."""
        return (self._occurrence_role & role.value) > 0

    def counts_as(self, role: TermRole) -> Integers:
        """How often each term occurs in the role."""
        return np.bincount(self.occurrence_term[self.has_role(role)], minlength=len(self))

    def sentence_of(self, occurrences: Integers | Mask) -> Integers:
        """The sentence that each occurrence is in."""
        return np.searchsorted(self.sentence_starts, self.occurrence_start[occurrences], side="right") - 1

    def candidates(self) -> Integers:
        """The nouns and noun phrases that occur often enough in their own right, commonest first."""
        counts = self.whole_counts
        if not get_language(self.language).joins_nouns:
            counts = np.where(self.sizes == 1, self.noun_counts, counts)
        has_enough = (counts >= self.min_count).sum() >= _MIN_CANDIDATES
        return _commonest(counts, self.min_count if has_enough else 1, _MAX_CANDIDATES)

    def common_nouns(self, min_count: int) -> Integers:
        """Nouns as the hub paper counts them, commonest first."""
        nouns = self.occurrence_term[self.has_role(TermRole.NOUN) & self.has_role(TermRole.TOKEN)]
        return _commonest(np.bincount(nouns, minlength=len(self)), min_count, _MAX_CANDIDATES)

    def common_words(self, min_count: int, limit: int) -> Integers:
        """The terms of one word, commonest first."""
        return _commonest(np.where(self.sizes == 1, self.counts, 0), min_count, limit)

    def find(self, texts: Sequence[str]) -> Integers:
        """The number of the term that each text spells, in any inflection, or -1."""
        found = self._look_up(term_keys(texts, self.language))
        absent = np.flatnonzero(found < 0)
        absent_texts = [texts[index] for index in absent.tolist()]
        found[absent] = self._look_up(term_keys(absent_texts, self.language, inflected=True))
        return found

    def text(self, term: int) -> str:
        """A term's dictionary form."""
        return dictionary_form(self._in_text(self.first_occurrence[term]), self.language)

    def words_of(self, term: int) -> list[Word]:
        """The words of a term."""
        return self._in_text(self.first_occurrence[term]).words

    def spellings(self, term: int) -> list[str]:
        """How a glossary would spell a term, and then the other ways in which it is written."""
        by_term, term_starts = self._occurrences_by_term
        sample = by_term[term_starts[term] : term_starts[term + 1]][:_SPELLING_SAMPLES]
        in_text = [self._in_text(occurrence) for occurrence in sample]
        starts_sentence = self.occurrence_start[sample] == self.sentence_starts[self.sentence_of(sample)]
        entry = glossary_form(in_text, starts_sentence.tolist(), self.language)
        written = dict.fromkeys(written_form(occurrence, self.language) for occurrence in in_text)
        return [entry, *(form for form in written if form.lower() != entry.lower())]

    def parts(self, terms: Integers) -> Integers:
        """A row for each term: the terms that its words are by themselves, padded with -1."""
        return self._by_word(terms, self.token_term)

    def word_numbers(self, terms: Integers) -> Integers:
        """A row for each term: the positions of its words in `words`, padded with -1."""
        return self._by_word(terms, self.tokens)

    def word_values(self, value_of: Callable[[Word], int], terms: Integers) -> Integers:
        """A row for each term: a value for each of its words, padded with 0."""
        distinct, inverse = np.unique(self.word_numbers(terms), return_inverse=True)
        values = [value_of(self.words[number]) if number >= 0 else 0 for number in distinct.tolist()]
        return np.array(values, np.int32)[inverse]

    def _by_word(self, terms: Integers, token_values: Integers) -> Integers:
        steps = np.arange(MAX_WORDS)
        starts = self.occurrence_start[self.first_occurrence[terms]]
        values = token_values.take(starts[:, None] + steps, mode="clip")
        return np.where(steps < self.sizes[terms][:, None], values, -1).astype(np.int32)

    def _first_occurrences(self) -> Integers:
        first = np.zeros(len(self), np.intp)
        everywhere = np.arange(len(self.occurrence_term), dtype=np.int32)
        for occurrences in (everywhere, np.flatnonzero(self.has_role(TermRole.NOUN))):
            backwards = occurrences[::-1]  # of several assignments to one place, the last stays
            first[self.occurrence_term[backwards]] = backwards
        return first

    @cached_property
    def _occurrences_by_term(self) -> tuple[Integers, Integers]:
        """The occurrences in the order of their terms, and where each term's start."""
        return np.argsort(self.occurrence_term, kind="stable").astype(np.int32), np.append(0, np.cumsum(self.counts))

    def _in_text(self, occurrence: int) -> TermInText:
        start = int(self.occurrence_start[occurrence])
        span = slice(start, start + int(self.occurrence_size[occurrence]))
        return TermInText([self.words[token] for token in self.tokens[span].tolist()], self._gaps[span].tolist())

    def _look_up(self, keys: Hashes) -> Integers:
        if not len(self):
            return np.full(len(keys), -1, np.int32)
        nearest = np.minimum(np.searchsorted(self._keys, keys), len(self) - 1)
        return np.where(self._keys[nearest] == keys, nearest, -1)


Corpora = tuple[Corpus, Corpus]
"""The source's and the target's."""


def read_chunks(language: str, sentences: Iterable[str], executor: Executor = IN_PROCESS) -> Iterator[CorpusChunk]:
    """Tokenise sentences, a job at a time. They are taken only as fast as they are tokenised."""
    return ordered_map(executor, partial(_read_chunk, language=language), _jobs(sentences))


def _read_chunk(sentences: list[str], language: str) -> CorpusChunk:
    return find_terms([tags.plain(sentence) for sentence in sentences], language)


def _jobs(sentences: Iterable[str]) -> Iterator[list[str]]:
    job, size = [], 0
    for sentence in sentences:
        job.append(sentence)
        size += len(sentence) * (1 if sentence.isascii() else 3)
        if size > _JOB_BYTES:
            yield job
            job, size = [], 0
    if job:
        yield job


def _joined(chunks: Iterable[CorpusChunk]) -> CorpusChunk:
    """The chunks as one, with their words numbered anew."""
    numbers: dict[Word, int] = {}
    tokens, gaps, lengths, occurrences = [], [], [], []
    offset = 0
    for chunk in chunks:
        renumbered = np.array([numbers.setdefault(word, len(numbers)) for word in chunk.words], np.int32)
        tokens.append(renumbered[chunk.tokens])
        gaps.append(chunk.gaps)
        lengths.append(chunk.sentence_lengths)
        occurrences.append(chunk.occurrences._replace(start=chunk.occurrences.start + offset))
        offset += len(chunk.tokens)
    return CorpusChunk(
        words=list(numbers),
        tokens=np.concatenate(tokens),
        gaps=np.concatenate(gaps),
        sentence_lengths=np.concatenate(lengths),
        occurrences=TermOccurrences.joined(occurrences),
    )


def _commonest(counts: Integers, min_count: int, limit: int) -> Integers:
    frequent = np.flatnonzero(counts >= min_count)
    return frequent[np.argsort(-counts[frequent], kind="stable")[:limit]]
