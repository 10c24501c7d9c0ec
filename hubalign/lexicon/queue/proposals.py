"""The pairs that a project's text bears out, with the probability that each is right."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from hubalign.languages import get_language
from hubalign.languages.word import PartOfSpeech
from hubalign.lexicon.arrays import NO_TERMS, Features, Floats, Integers, Mask
from hubalign.lexicon.corpus.monolingual import Corpora, Corpus
from hubalign.lexicon.evidence.spelling import sound_similarity
from hubalign.lexicon.evidence.term_pairs import TermPairs
from hubalign.lexicon.extractor import Extractor
from hubalign.lexicon.networks import builtin_networks

_MIN_SCORE = 0.05  # a weaker pair is not kept
_PLAUSIBLE_LOG_ODDS = -1.4
_NO_HEADWORD_LOG_ODDS = -1.0  # the network for contexts has seen only words whose translation is in the text
_MAX_UNALIGNED_TERMS = 1500  # the commonest, which are looked for in unaligned text
_MIN_TERM_WEIGHT = 4  # as `Language.term_weight` counts


class Proposals(NamedTuple):
    """Scored pairs of terms. Each array has an item for each pair."""

    source: Integers
    target: Integers
    score: Floats
    sound: Floats
    """How far the two terms sound alike."""
    parts: Floats
    """How far their words translate each other."""

    @classmethod
    def of(cls, pairs: TermPairs, scores: Floats) -> "Proposals":
        """The pairs whose scores are worth keeping."""
        parts = np.minimum(pairs.features["known source least"], pairs.features["known target least"])
        proposals = cls(pairs.source, pairs.target, scores, sound_similarity(pairs.features), parts)
        return proposals.where(scores >= _MIN_SCORE)

    @classmethod
    def joined(cls, blocks: list["Proposals"]) -> "Proposals":
        """The pairs of all the blocks, of which there may be none."""
        empty = cls(NO_TERMS, NO_TERMS, np.zeros(0), np.zeros(0), np.zeros(0))
        return cls(*map(np.concatenate, zip(empty, *blocks, strict=True)))

    def where(self, kept: Mask | Integers) -> "Proposals":
        """Some of the pairs."""
        return Proposals._make(column[kept] for column in self)


def from_rows(extractor: Extractor, terms: Integers) -> Iterator[Proposals]:
    """What the rows propose for some source terms."""
    network = builtin_networks()["queue" if extractor.has_dictionary else "rows"]
    for pairs in plausible_pairs(extractor, terms):
        yield Proposals.of(pairs, network.probabilities(pairs.features))


def from_contexts(extractor: Extractor, terms: Integers) -> Iterator[Proposals]:
    """What unaligned text proposes for those of the terms that are common and not in the dictionary."""
    candidates = extractor.embeddings[0].candidates
    asked = candidates[np.isin(candidates, np.setdiff1d(terms, extractor.headwords))][:_MAX_UNALIGNED_TERMS]
    for shortlist in extractor.comparable_evidence.shortlists(asked):
        log_odds = builtin_networks()["contexts"].scores(shortlist.pairs.features) + _NO_HEADWORD_LOG_ODDS
        found = Proposals.of(shortlist.pairs, expit(log_odds))
        yield found.where(_both_presentable(extractor.corpora, found.source, found.target))


def plausible_pairs(extractor: Extractor, terms: Integers) -> Iterator[TermPairs]:
    """The pairs that would be likely if their source term were a headword, and what tells whether it could be one.

    The network for rows has seen only the dictionary's words. A run of nouns in a transcript is often no term at all.
    """
    for pairs in extractor.row_evidence.shortlists(terms):
        log_odds = builtin_networks()["rows"].scores(pairs.features)
        term_starts = np.flatnonzero(np.diff(pairs.source, prepend=-1))
        best = np.repeat(np.maximum.reduceat(log_odds, term_starts), np.diff(term_starts, append=len(log_odds)))
        kept = np.flatnonzero(log_odds >= _PLAUSIBLE_LOG_ODDS)
        kept = kept[_both_presentable(extractor.corpora, pairs.source[kept], pairs.target[kept])]
        plausible = pairs.with_features({"odds": log_odds, "behind": best - log_odds}).where(kept)
        yield plausible.with_features(_termhood_features(extractor, plausible))


def is_overshadowed(found: Proposals, strengths: Floats, corpora: Corpora) -> Mask:
    """For each pair, whether a stronger one has one term the same, and the other a little longer or shorter."""
    strongest_first = np.argsort(-strengths, kind="stable")
    beaten = np.zeros(len(strengths), bool)
    for same, other, corpus in ((found.source, found.target, corpora[1]), (found.target, found.source, corpora[0])):
        terms, other_parts = same.tolist(), corpus.parts(other).tolist()
        stronger_partners: dict[int, list[set[int]]] = defaultdict(list)
        for pair in strongest_first.tolist():
            words, partners = set(other_parts[pair]) - {-1}, stronger_partners[terms[pair]]
            beaten[pair] |= any(words <= partner or words >= partner for partner in partners)
            partners.append(words)
    return beaten


def is_presentable(corpus: Corpus, terms: Integers) -> Mask:
    """Whether each term is fit to offer: no number, no scrap of speech, and not only part of longer terms."""
    language = get_language(corpus.language)
    is_spoilt = corpus.word_values(language.spoils_term, terms).any(axis=1)
    weight = corpus.word_values(language.term_weight, terms).sum(axis=1)
    words = np.sort(corpus.parts(terms))
    repeats_a_word = ((np.diff(words) == 0) & (words[:, 1:] >= 0)).any(axis=1)
    fit: Mask = ~is_spoilt & ~repeats_a_word & (weight >= _MIN_TERM_WEIGHT) & (corpus.free_counts[terms] > 0)
    return fit


def _both_presentable(corpora: Corpora, source: Integers, target: Integers) -> Mask:
    return is_presentable(corpora[0], source) & is_presentable(corpora[1], target)


def _termhood_features(extractor: Extractor, pairs: TermPairs) -> Features:
    """What tells whether both sides of a pair are whole terms."""
    (source, target), seeds = extractor.corpora, extractor.seeds
    source_size, target_size = source.sizes[pairs.source], target.sizes[pairs.target]
    source_kinds = source.word_values(lambda word: word.kind, pairs.source)
    target_kinds = target.word_values(lambda word: word.kind, pairs.target)
    source_stems = ((source_kinds > 0) & (source_kinds < PartOfSpeech.PREFIX)).sum(axis=1)
    return {
        "source longer": np.clip(source_stems - target_size, 0, 2),
        "target longer": np.clip(target_size - source_stems, 0, 2),
        "suffix": source_kinds[np.arange(len(source_size)), source_size - 1] == PartOfSpeech.SUFFIX,
        "participle": target_kinds[:, 0] == PartOfSpeech.VERB,
        "unlisted word": (source_size == 1) & ~np.isin(pairs.source, extractor.headwords),
        "source seeded": np.isin(pairs.source, seeds[:, 0]),
        "target seeded": np.isin(pairs.target, seeds[:, 1]),
        "both compounds": (source_stems > 1) & (target_size > 1),
    }
