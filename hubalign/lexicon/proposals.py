"""The pairs that a project's text bears out, kept up to date as pairs are accepted."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from hubalign.lexicon.arrays import Features, Mask, Numbers, Values
from hubalign.lexicon.comparable import SHORTLIST
from hubalign.lexicon.corpus import Corpus
from hubalign.lexicon.extractor import Extractor
from hubalign.lexicon.scorer import scorers
from hubalign.text.word import Kind

_FLOOR = 0.05  # a weaker pair is neither shown nor a rival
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
    for one, two, features in extractor.rows.shortlists(terms):
        yield Proposals.of(one, two, scorers()["rows"].probabilities(features), features)


def from_contexts(extractor: Extractor, terms: Numbers) -> Iterator[Proposals]:
    source = extractor.sides[0]
    asked = source.candidates[np.isin(source.candidates, terms)][:_MOST_APART]
    for block, targets, features in extractor.comparable.shortlists(asked):
        listed = targets[:, :SHORTLIST]
        one, two = np.repeat(block, listed.shape[1]), listed.ravel()
        yield Proposals.of(one, two, scorers()["contexts"].probabilities(features), features)


def touched(corpus: Corpus, terms: Numbers, changed: Numbers) -> Mask:
    """Whether each term shares a word with a changed one."""
    words = corpus.parts(changed)
    return np.asarray(np.isin(corpus.parts(terms), words[words >= 0]).any(axis=1))


def presentable(corpus: Corpus, terms: Numbers) -> Mask:
    """No numbers, and nothing that occurs only inside a longer term."""
    numbers = (corpus.each(lambda word: word.kind, terms) == Kind.NUMBER).any(axis=1)
    letters = corpus.each(lambda word: len(word.text), terms).sum(axis=1)
    found: Mask = ~numbers & (letters > 1) & (corpus.wholes[terms] > 0)
    return found
