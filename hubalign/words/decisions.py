"""What people have decided about words: the glossary, and the links that they have made or rejected."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

import numpy as np

from hubalign.languages import get_language
from hubalign.model import AlignedBitext, Sentence, Side, SpanKind, WordPair
from hubalign.network import Floats
from hubalign.words.arrays import Flags, Ints, find
from hubalign.words.content_words import ContentWords
from hubalign.words.counts import PairCounts
from hubalign.words.grid import WordGrid
from hubalign.words.lexical_features import NamedFeatures
from hubalign.words.links import TextSpan
from hubalign.words.parallel_words import ParallelWords, sides_of

_CERTAIN = 12.0  # the log odds of a link that a person has made
_LIKENESS = "word", "cosine", "outside rate"
_KNOWN = 3.0  # the least log odds of two terms that a person has paired
_REJECTION = 2.0  # what a rejection takes from the log odds of the same words elsewhere; further ones take less

Term = tuple[int, ...]
"""The keys of a term's content words."""


class MarkedLink(NamedTuple):
    """Two spans that a person has linked, or has said are not partners."""

    source: TextSpan
    target: TextSpan
    accepted: bool

    def on(self, side: Side) -> TextSpan:
        """The span on that side."""
        return self.target if side else self.source


def marked_links(talk: AlignedBitext) -> Iterator[MarkedLink]:
    """The links that a talk's spans hold. An end that a cut has divided gives one for each piece."""
    ends: dict[tuple[SpanKind, str], tuple[list[TextSpan], list[TextSpan]]] = defaultdict(lambda: ([], []))
    for side in Side:
        for index, sentence in enumerate(talk.on(side).sentences):
            for span in sentence.spans:
                if span.group and span.kind in (SpanKind.WORD_LINK, SpanKind.REJECTED_LINK):
                    ends[span.kind, span.group][side].append(TextSpan(index, span.start, span.stop))
    for (kind, _), (sources, targets) in ends.items():
        for source, target in product(sources, targets):
            yield MarkedLink(source, target, kind is SpanKind.WORD_LINK)


TermVotes = Counter[tuple[Term, Term]]
"""For pairs of terms, how often people have paired them, less how often they have rejected that."""


def term_votes(languages: tuple[str, str], glossary: Iterable[WordPair], talks: Iterable[AlignedBitext]) -> TermVotes:
    """The votes of the glossary's pairs in these languages, and of the talks' marked links."""
    pairs = [pair for pair in glossary if (pair.first_language, pair.second_language) == languages]
    places = [
        [(Sentence(term), 0, len(term)) for term in (pair.first for pair in pairs)],
        [(Sentence(term), 0, len(term)) for term in (pair.second for pair in pairs)],
    ]
    values = [1] * len(pairs)
    for talk in talks:
        for link in marked_links(talk):
            values.append(1 if link.accepted else -1)
            for each, side in zip(places, sides_of(talk), strict=True):
                span = link.on(side)
                each.append((talk.on(side).sentences[span.sentence], span.start, span.stop))
    votes: TermVotes = Counter()
    for first, second, value in zip(*map(_terms, places, languages), values, strict=True):
        if first and second:
            votes[first, second] += value
    return votes


class Decisions:
    """People's decisions, as they bear on the words of one text."""

    def __init__(self, text: ParallelWords, votes: TermVotes, whole_terms: bool) -> None:
        """With `whole_terms`, two terms of several words each are linked as wholes, and not part by part."""
        self._taken = [np.zeros(len(words), dtype=bool) for words in text.sides]
        settled: dict[bool, list[int]] = {True: [], False: []}
        for number, talk in enumerate(text.talks):
            for link in marked_links(talk):
                first, second = (
                    words.touching(link.on(side)._replace(sentence=starts[number] + link.on(side).sentence))
                    for words, starts, side in zip(text.sides, text.first_sentence, sides_of(talk), strict=True)
                )
                settled[link.accepted] += [ours << 32 | theirs for ours, theirs in product(first, second)]
                if link.accepted:
                    self._taken[0][first.start : first.stop] = self._taken[1][second.start : second.stop] = True
        self._accepted, self._rejected = np.unique(settled[True]), np.unique(settled[False])
        self._votes = _votes_by_words(text, votes, whole_terms)

    def vouched(self, grid: WordGrid, features: NamedFeatures) -> NamedFeatures:
        """The features, with words that people have paired as alike as any. Neither then needs a further partner."""
        if not len(self._votes.keys):
            return features
        paired = self._votes_on(grid.words()) >= 1
        return features | {name: np.where(paired, 1, features[name]) for name in _LIKENESS if name in features}

    def sway(self, grid: WordGrid, log_odds: Floats) -> Floats:
        """The log odds of a grid's pairs, raised or lowered by the votes on their terms, and enforced."""
        words = grid.words()
        if len(self._votes.keys):
            votes = self._votes_on(words)
            raised = np.maximum(log_odds, _KNOWN + 4 * np.log(np.clip(votes, 1e-6, 1)))
            log_odds = np.where(votes > 0, raised, log_odds - _REJECTION * np.log2(1 + np.abs(votes)))
        return self.enforce(words, log_odds)

    def uphold(self, words: tuple[Ints, Ints], log_odds: Floats, repeated: Flags) -> Floats:
        """The final log odds. Words that people pair stay linked, unless one is repeated and the row must choose."""
        if len(self._votes.keys):
            kept = np.where(repeated, log_odds + 1, np.maximum(log_odds, _KNOWN))
            log_odds = np.where(self._votes_on(words) >= 1, kept, log_odds)
        return self.enforce(words, log_odds)

    def enforce(self, words: tuple[Ints, Ints], log_odds: Floats) -> Floats:
        """The log odds of pairs of words, with those that a person has settled made certain."""
        if not len(self._accepted) and not len(self._rejected):
            return log_odds
        pairs = words[0] << 32 | words[1]
        ruled_out = self.is_taken(words) | (find(self._rejected, pairs) >= 0)
        return np.where(find(self._accepted, pairs) >= 0, _CERTAIN, np.where(ruled_out, -_CERTAIN, log_odds))

    def is_taken(self, words: tuple[Ints, Ints]) -> Flags:
        """For pairs of words, whether a person has linked either word."""
        return self._taken[0][words[0]] | self._taken[1][words[1]]

    def as_linked(self, strongest: Sequence[Floats]) -> list[Floats]:
        """The probability of each word's likeliest link, with 1 where a person has linked it."""
        return [np.maximum(each, taken) for each, taken in zip(strongest, self._taken, strict=True)]

    def _votes_on(self, words: tuple[Ints, Ints]) -> Floats:
        return self._votes.at((words[0] << 32 | words[1]).astype(np.uint64))


def _terms(places: Sequence[tuple[Sentence, int, int]], language: str) -> list[Term]:
    """The term between two offsets of each sentence, whose words are read in their context."""
    words = ContentWords([sentence for sentence, _, _ in places], get_language(language))
    keys = words.key.tolist()
    held = (words.touching(TextSpan(number, start, stop)) for number, (_, start, stop) in enumerate(places))
    return [tuple(keys[each.start : each.stop]) for each in held]


def _votes_by_words(text: ParallelWords, term_votes: TermVotes, whole_terms: bool) -> PairCounts:
    """The votes on each pair of words that stand in one piece of a row, within two terms that have votes.

    Unless terms are taken whole, the votes are spread thin, so that other evidence can match part with part.
    """
    partners: dict[Term, list[tuple[Term, int]]] = defaultdict(list)
    for (first, second), votes in term_votes.items():
        partners[first].append((second, votes))
    ours = _occurrences(text, 0, set(partners))
    theirs = _occurrences(text, 1, {second for _, second in term_votes})
    keys, values = [], []
    for (piece, term), places in ours.items():
        for partner, votes in partners[term]:
            for word, other in product(places, theirs.get((piece, partner), ())):
                keys.append(word << 32 | other)
                values.append(votes if whole_terms else votes / min(len(term), len(partner)))
    return PairCounts.of(np.array(keys, dtype=np.uint64), np.array(values, dtype=np.float32))


def _occurrences(text: ParallelWords, side: int, terms: set[Term]) -> dict[tuple[int, Term], list[int]]:
    """The words at which each term stands in each piece of a row."""
    words = text.sides[side]
    found: dict[tuple[int, Term], list[int]] = defaultdict(list)
    sizes: dict[int, set[int]] = defaultdict(set)
    for term in terms:
        sizes[term[0]].add(len(term))
    starts = np.flatnonzero(np.isin(words.key, np.array(list(sizes), dtype=np.uint64)))
    pieces = np.searchsorted(text.piece_first[side], starts, "right") - 1
    for start, key, piece in zip(starts.tolist(), words.key[starts].tolist(), pieces.tolist(), strict=True):
        for size in sizes[key]:
            term = tuple(words.key[start : start + size].tolist())
            if term in terms and len(term) == size and words.sentence[start] == words.sentence[start + size - 1]:
                found[piece, term] += range(start, start + size)
    return found
