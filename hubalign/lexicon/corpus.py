"""One language's text as numbered terms."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Executor
from functools import cached_property, partial
from itertools import chain

import numpy as np

from hubalign.jobs.parallel import ordered_map
from hubalign.languages import get_language
from hubalign.languages.compounds import Hashes
from hubalign.languages.word import Word
from hubalign.lexicon import terms
from hubalign.lexicon.arrays import HERE, Mask, Numbers
from hubalign.lexicon.terms import LONGEST, Chunk, Role
from hubalign.text import tags

_CHUNK = 3_000_000  # bytes in one job
_MOST_CANDIDATES = 40_000  # the commonest are kept, which bounds memory


class Corpus:
    def __init__(self, language: str, chunks: Iterable[Chunk]) -> None:
        self.language = language
        numbers: dict[Word, int] = {}
        columns, offset = [], 0
        for chunk in chain([terms.find([], language)], chunks):
            words = np.array([numbers.setdefault(word, len(numbers)) for word in chunk.words], np.int32)
            columns.append((words[chunk.tokens], chunk.gaps, chunk.lengths, chunk.start + offset, *chunk[-3:]))
            offset += len(chunk.tokens)
        joined = map(np.concatenate, zip(*columns, strict=True))
        self.tokens: Numbers = next(joined)
        """Places in `words`."""
        self.words = list(numbers)
        self._gaps: Numbers = next(joined)
        self.first: Numbers = np.append(0, np.cumsum(next(joined)))
        """Where each sentence's tokens start, and where the last one's stop."""
        self.start: Numbers = next(joined)
        self.size: Numbers = next(joined)
        self.role: Numbers = next(joined)
        keys = next(joined)
        del columns, joined
        distinct, where = np.unique(keys, return_inverse=True)
        self._keys: Hashes = distinct
        self.term: Numbers = where.astype(np.int32)
        """This and the three before are for each occurrence of a term."""
        self.sample: Numbers = np.zeros(len(self._keys), np.intp)
        """For each term, an occurrence: as a noun if there is one."""
        for some in (np.arange(len(keys), dtype=np.int32), np.flatnonzero(self.has(Role.NOUN))):
            self.sample[self.term[some[::-1]]] = some[::-1]
        self.stream: Numbers = self.term[self.size == 1]
        """The term that each token is by itself."""
        self.counts: Numbers = np.bincount(self.term, minlength=len(self))
        self.nouns, self.wholes = self.count(Role.NOUN), self.count(Role.WHOLE)
        self.frees = self.count(Role.FREE)
        self.sizes: Numbers = self.size[self.sample]

    @classmethod
    def of(cls, language: str, sentences: Iterable[str], executor: Executor = HERE) -> "Corpus":
        return cls(language, chunked(language, sentences, executor))

    def __len__(self) -> int:
        return len(self.sample)

    @property
    def sentences(self) -> int:
        return len(self.first) - 1

    def count(self, role: Role) -> Numbers:
        return np.bincount(self.term[self.has(role)], minlength=len(self))

    def has(self, role: Role) -> Mask:
        """For each occurrence."""
        return (self.role & role.value) > 0

    @property
    def often(self) -> int:
        """How often a term must occur for its contexts to say something: 10 times, and less in a small text."""
        return int(np.clip(round(len(self.tokens) ** 0.5 / 120), 2, 10))

    def candidates(self) -> Numbers:
        """The nouns and noun phrases that occur often enough in their own right, commonest first."""
        joins_nouns = get_language(self.language).joins_nouns
        alone = self.wholes if joins_nouns else np.where(self.sizes == 1, self.nouns, self.wholes)
        return commonest(alone, self.often if (alone >= self.often).sum() >= 100 else 1, _MOST_CANDIDATES)

    def common_nouns(self, least: int) -> Numbers:
        """Nouns as the hub paper counts them, commonest first."""
        nouns = self.term[self.has(Role.NOUN) & self.has(Role.TOKEN)]
        return commonest(np.bincount(nouns, minlength=len(self)), least, _MOST_CANDIDATES)

    def find(self, texts: Sequence[str]) -> Numbers:
        """Each one's number, or -1."""
        found = self._look_up(terms.keys(texts, self.language))
        absent = np.flatnonzero(found < 0)
        found[absent] = self._look_up(terms.keys([texts[k] for k in absent.tolist()], self.language, inflected=True))
        return found

    def text(self, term: int) -> str:
        return terms.spelling(*self._occurrence(self.sample[term]), self.language)

    def words_of(self, term: int) -> list[Word]:
        return self._occurrence(self.sample[term])[0]

    def spellings(self, term: int) -> list[str]:
        """How a glossary would spell it, and then the other ways in which it is written."""
        order, first = self._by_term
        some = order[first[term] : first[term + 1]][:12]
        occurrences = [self._occurrence(each) for each in some]
        opening = (self.start[some] == self.first[self.sentence_of(some)]).tolist()
        entry = terms.entry([words for words, _ in occurrences], occurrences[0][1], opening, self.language)
        written = dict.fromkeys(terms.written(*each, self.language) for each in occurrences)
        return [entry, *(each for each in written if each.lower() != entry.lower())]

    def parts(self, chosen: Numbers, of: Numbers | None = None) -> Numbers:
        """For each term, the terms that its words are, or what `of` holds for their tokens; padded with -1."""
        steps = np.arange(LONGEST)
        at = (self.stream if of is None else of).take(self.start[self.sample[chosen]][:, None] + steps, mode="clip")
        return np.where(steps < self.sizes[chosen][:, None], at, -1).astype(np.int32)

    def each(self, describe: Callable[[Word], float], chosen: Numbers) -> Numbers:
        """For each term, a value for each of its words, padded with 0."""
        parts = self.parts(chosen, self.tokens)
        distinct, where = np.unique(parts, return_inverse=True)
        return np.array([describe(self.words[k]) if k >= 0 else 0 for k in distinct.tolist()], np.int32)[where]

    def sentence_of(self, occurrences: Numbers | Mask) -> Numbers:
        return np.searchsorted(self.first, self.start[occurrences], side="right") - 1

    @cached_property
    def _by_term(self) -> tuple[Numbers, Numbers]:
        return np.argsort(self.term, kind="stable").astype(np.int32), np.append(0, np.cumsum(self.counts))

    def _occurrence(self, number: int) -> tuple[list[Word], list[int]]:
        span = slice(start := int(self.start[number]), start + int(self.size[number]))
        return [self.words[token] for token in self.tokens[span].tolist()], self._gaps[span].tolist()

    def _look_up(self, keys: Hashes) -> Numbers:
        if not len(self._keys):
            return np.full(len(keys), -1, np.int32)
        at = np.minimum(np.searchsorted(self._keys, keys), len(self._keys) - 1)
        return np.where(self._keys[at] == keys, at, -1)


def commonest(counts: Numbers, least: int, most: int) -> Numbers:
    enough = np.flatnonzero(counts >= least)
    return enough[np.argsort(-counts[enough], kind="stable")[:most]]


def chunked(language: str, sentences: Iterable[str], executor: Executor = HERE) -> Iterator[Chunk]:
    """The sentences are taken only as fast as they are tokenised."""
    return ordered_map(executor, partial(_tokenised, language=language), _jobs(sentences))


def _tokenised(sentences: list[str], language: str) -> Chunk:
    return terms.find([tags.plain(sentence) for sentence in sentences], language)


def _jobs(sentences: Iterable[str]) -> Iterator[list[str]]:
    job, size = [], 0
    for sentence in sentences:
        job.append(sentence)
        size += len(sentence) * (1 if sentence.isascii() else 3)
        if size > _CHUNK:
            yield job
            job, size = [], 0
    if job:
        yield job
