"""The pairs that a project's text bears out, kept up to date as pairs are accepted."""

from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from scipy.special import expit

from hubalign.languages import get_language
from hubalign.languages.word import PartOfSpeech
from hubalign.lexicon.arrays import Features, Mask, Numbers, Values
from hubalign.lexicon.comparable import SHORTLIST
from hubalign.lexicon.corpus import Corpus
from hubalign.lexicon.extractor import Extractor
from hubalign.lexicon.known import Corpora
from hubalign.lexicon.scorer import scorers

_FLOOR = 0.05  # a weaker pair is not kept
_PLAUSIBLE = -1.4  # log odds
_NO_HEADWORD = -1.0  # log odds: the network for contexts has seen only words whose translation is in the text
_MOST_APART = 1500  # the commonest terms that are looked for in unaligned text


class Proposals(NamedTuple):
    source: Numbers
    target: Numbers
    score: Values
    sound: Values
    parts: Values
    """How far the two terms sound alike, and how far their words translate each other."""

    @classmethod
    def of(cls, one: Numbers, two: Numbers, scores: Values, features: Features) -> "Proposals":
        sound = np.maximum(features["loan sounds"] + 0.4, features["same letters"])
        parts = np.minimum(features["known source least"], features["known target least"])
        return cls(one, two, scores, sound, parts).where(scores >= _FLOOR)

    @classmethod
    def joined(cls, parts: list["Proposals"]) -> "Proposals":
        nothing = cls(np.zeros(0, int), np.zeros(0, int), np.zeros(0), np.zeros(0), np.zeros(0))
        return cls(*map(np.concatenate, zip(nothing, *parts, strict=True)))

    def where(self, kept: Mask | Numbers) -> "Proposals":
        return Proposals._make(each[kept] for each in self)


def from_rows(extractor: Extractor, terms: Numbers) -> Iterator[Proposals]:
    scorer = scorers()["queue" if extractor.has_dictionary else "rows"]
    for one, two, features in plausible(extractor, terms):
        yield Proposals.of(one, two, scorer.probabilities(features), features)


def plausible(extractor: Extractor, terms: Numbers) -> Iterator[tuple[Numbers, Numbers, Features]]:
    """The pairs that would be likely if their source term were a headword, and what tells whether it could be one.

    The first network has seen only the dictionary's words. A run of nouns in a transcript is often no term at all.
    """
    (source, target), seeded = extractor.corpora, extractor.seeds
    for one, two, features in extractor.rows.shortlists(terms):
        odds = scorers()["rows"].scores(features)
        starts = np.flatnonzero(np.diff(one, prepend=-1))
        best = np.repeat(np.maximum.reduceat(odds, starts), np.diff(starts, append=len(one)))
        kept = np.flatnonzero(odds >= _PLAUSIBLE)
        kept = kept[presentable(source, one[kept]) & presentable(target, two[kept])]
        one, two = one[kept], two[kept]
        features = {name: each[kept] for name, each in (features | {"odds": odds, "behind": best - odds}).items()}
        kinds = source.each(lambda word: word.kind, one)
        cores = ((kinds > 0) & (kinds < PartOfSpeech.PREFIX)).sum(axis=1)
        features |= {
            "source longer": np.clip(cores - target.sizes[two], 0, 2),
            "target longer": np.clip(target.sizes[two] - cores, 0, 2),
            "suffix": kinds[np.arange(len(one)), source.sizes[one] - 1] == PartOfSpeech.SUFFIX,
            "participle": target.each(lambda word: word.kind, two)[:, 0] == PartOfSpeech.VERB,
            "unlisted word": (source.sizes[one] == 1) & ~np.isin(one, extractor.headwords),
            "source seeded": np.isin(one, seeded[:, 0]),
            "target seeded": np.isin(two, seeded[:, 1]),
            "both compounds": (cores > 1) & (target.sizes[two] > 1),
        }
        yield one, two, features


def from_contexts(extractor: Extractor, terms: Numbers) -> Iterator[Proposals]:
    source = extractor.sides[0]
    asked = source.candidates[np.isin(source.candidates, np.setdiff1d(terms, extractor.headwords))][:_MOST_APART]
    for block, targets, features in extractor.comparable.shortlists(asked):
        listed = targets[:, :SHORTLIST]
        one, two = np.repeat(block, listed.shape[1]), listed.ravel()
        found = Proposals.of(one, two, expit(scorers()["contexts"].scores(features) + _NO_HEADWORD), features)
        yield found.where(presentable(source.corpus, found.source) & presentable(extractor.corpora[1], found.target))


def overshadowed(found: Proposals, strengths: Values, corpora: Corpora) -> Mask:
    """Whether a stronger pair has one term the same, and the other a little longer or shorter."""
    beaten = np.zeros(len(strengths), bool)
    for same, other, corpus in ((found.source, found.target, corpora[1]), (found.target, found.source, corpora[0])):
        stronger: dict[int, list[set[int]]] = defaultdict(list)
        order = np.argsort(-strengths, kind="stable")
        for at, term, parts in zip(
            order.tolist(), same[order].tolist(), corpus.parts(other[order]).tolist(), strict=True
        ):
            words = set(parts) - {-1}
            beaten[at] |= any(words <= each or words >= each for each in stronger[term])
            stronger[term].append(words)
    return beaten


def touched(corpus: Corpus, terms: Numbers, changed: Numbers) -> Mask:
    """Whether each term shares a word with a changed one."""
    words = corpus.parts(changed)
    return np.asarray(np.isin(corpus.parts(terms), words[words >= 0]).any(axis=1))


def presentable(corpus: Corpus, terms: Numbers) -> Mask:
    """No numbers, no scraps of speech, and nothing that occurs only inside a longer term."""
    language = get_language(corpus.language)
    barred = corpus.each(language.spoils_term, terms).any(axis=1)
    weight = corpus.each(language.term_weight, terms).sum(axis=1)
    words = np.sort(corpus.parts(terms))
    restarted = ((np.diff(words) == 0) & (words[:, 1:] >= 0)).any(axis=1)
    found: Mask = ~barred & ~restarted & (weight > 3) & (corpus.frees[terms] > 0)
    return found
