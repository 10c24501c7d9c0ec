"""Fit the networks of the method `best`: python -m benchmarks.lexicon_training

Some known pairs are held out of a text's seeds, and the networks learn to find them again. No test pair is among
them, and the Debian manuals and the test talks are not read.
"""

import warnings
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from benchmarks import lexicon_data
from benchmarks.lexicon_data import LANGUAGES, Fifth, Pairs
from hubalign.lexicon import scorer
from hubalign.lexicon.arrays import Features, Mask, Numbers, Values
from hubalign.lexicon.comparable import SHORTLIST
from hubalign.lexicon.corpus import Corpus
from hubalign.lexicon.extractor import Extractor, Sides, vectors
from hubalign.lexicon.known import Corpora, Known
from hubalign.lexicon.ranking import among
from hubalign.lexicon.rows import Aligned
from hubalign.lexicon.scorer import Scorer

_MOST_ASKED = 600  # words in one trial


class Examples(NamedTuple):
    features: Features
    right: Mask
    weights: Values


@dataclass
class Trial:
    extractor: Extractor
    asked: Numbers
    answers: Numbers
    barred: Numbers
    """The English terms of the test pairs, which nothing is learnt from."""

    def contexts(self) -> Iterator[Examples]:
        """Most candidates are plainly wrong, so a few of those stand for the rest."""
        chance = np.random.default_rng(0)
        for asked, targets, features in self.extractor.comparable.shortlists(self.asked):
            listed = targets[:, :SHORTLIST]
            one, two = np.repeat(asked, listed.shape[1]), listed.ravel()
            right = among(one, two, self.answers)
            share = np.where(right, 1, np.minimum(8 / np.exp(features["place"]), 1).clip(0.12))
            yield self._examples(one, two, features, chance.random(len(one)) < share, 1 / share)

    def rows(self) -> Iterator[Examples]:
        for one, two, features in self.extractor.rows.shortlists(self.asked):
            findable = np.isin(one, one[among(one, two, self.answers)])
            yield self._examples(one, two, features, findable, np.ones(len(one)))

    def _examples(self, one: Numbers, two: Numbers, features: Features, kept: Mask, weights: Values) -> Examples:
        kept = kept & ~np.isin(one if self.extractor.corpora[0].language == LANGUAGES[0] else two, self.barred)
        chosen = {name: np.asarray(each, np.float32)[kept] for name, each in features.items()}
        return Examples(chosen, among(one, two, self.answers)[kept], weights[kept])


def trials(corpora: Corpora, pairs: Pairs, test: Pairs, folds: int, aligned: Aligned | None = None) -> Iterator[Trial]:
    """In both directions: with some pairs as the only seeds, and with the dictionary less a fifth."""
    given = Known(pairs).given(corpora)
    english = vectors(corpora, (given[:, 0], given[:, 1]))
    barred = corpora[0].find([word for word, _ in test])
    backwards = aligned and Aligned(aligned.target, aligned.source, aligned.weights)
    for sides, ours, rows, count in (
        (english, pairs, aligned, folds),
        (english[::-1], [pair[::-1] for pair in pairs], backwards, (folds + 1) // 2),
    ):
        for fold in range(count if pairs else 0):
            yield _seeded(sides, ours, Fifth(fold), rows, barred)
        for fold in range(1 if pairs else count):
            yield _with_dictionary(sides, Fifth(fold), rows, barred)


def _seeded(sides: Sides, pairs: Pairs, held: Fifth, aligned: Aligned | None, barred: Numbers) -> Trial:
    extractor = Extractor(sides, Known([pair for pair in pairs if pair[0] not in held], builtin=False), aligned)
    answers = Known([pair for pair in pairs if pair[0] in held]).given(extractor.corpora)
    return Trial(extractor, _some(sides, answers[:, 0]), answers, barred)


def _with_dictionary(sides: Sides, hidden: Fifth, aligned: Aligned | None, barred: Numbers) -> Trial:
    extractor = Extractor(sides, Known(hidden=hidden), aligned)
    corpora = extractor.corpora
    nouns = [np.flatnonzero(side.corpus.wholes) if aligned else side.candidates for side in sides]
    answers, kept = (known.listed(corpora, nouns, None) for known in (Known(), Known(hidden=hidden)))
    # A few words that the dictionary still has are asked too, as users will.
    asked = np.append(answers[~among(answers[:, 0], answers[:, 1], kept), 0], kept[::40, 0])
    return Trial(extractor, _some(sides, asked[corpora[0].nouns[asked] > 0], bool(aligned)), answers, barred)


def _some(sides: Sides, terms: Numbers, rare: bool = False) -> Numbers:
    terms = np.unique(terms if rare else terms[sides[0].place[terms] >= 0])
    return np.sort(np.random.default_rng(0).permutation(terms)[:_MOST_ASKED])


def _corpora(texts: Sequence[Iterable[str]]) -> Corpora:
    return Corpus.of(LANGUAGES[0], texts[0]), Corpus.of(LANGUAGES[1], texts[1])


def context_examples() -> Iterator[Examples]:
    kyoto, office = lexicon_data.load("kyoto"), lexicon_data.load("office")
    for benchmark, start, stop, folds in (
        (kyoto, 0, None, 5),
        (kyoto, 0, 60_000, 2),
        (kyoto, 60_000, 80_000, 3),
        (kyoto, 80_000, 100_000, 3),
        (kyoto, 100_000, 105_000, 3),
        (office, 0, None, 5),
    ):
        corpora = _corpora([text[start:stop] for text in benchmark.texts])
        for trial in trials(corpora, lexicon_data.common(corpora, benchmark.seed), benchmark.test, folds):
            yield from trial.contexts()


def row_examples() -> Iterator[Examples]:
    for name, sizes in (("kyoto", [20_000] + [4000] * 2 + [1000] * 6 + [100] * 25), ("office", [20_000, 1000, 1000])):
        benchmark = lexicon_data.load(name)
        for number, size in enumerate(sizes):
            start = zlib.crc32(bytes([number])) % max(len(benchmark.parallel) - size, 1)
            rows = benchmark.parallel[start : start + size]
            corpora = _corpora(list(zip(*rows, strict=True)))
            aligned = Aligned.line_by_line(len(rows), corpora)
            for trial in trials(corpora, benchmark.seed, benchmark.test, 5 if size > 5000 else 2, aligned):
                yield from trial.rows()
    for talks in lexicon_data.development_talks():
        corpora, aligned = lexicon_data.as_rows(talks)
        for trial in trials(corpora, [], lexicon_data.load("kyoto").test, 5, aligned):
            yield from trial.rows()


def fit(examples: Sequence[Examples], units: int, rounds: int, members: int = 3) -> Scorer:
    """The mean of some networks, which is again one network."""
    names = list(examples[0].features)
    table = np.vstack([np.column_stack([each.features[name] for name in names]) for each in examples])
    right, weights = np.concatenate([e.right for e in examples]), np.concatenate([e.weights for e in examples])
    mean, scale = table.mean(axis=0), table.std(axis=0) + 0.02
    table, layers = (table - mean) / scale, []
    for seed in range(members):
        network = MLPClassifier([units], alpha=0.05, batch_size=512, max_iter=rounds, tol=0, random_state=seed)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            network.fit(table, right, sample_weight=weights / weights.mean())
        hidden = network.coefs_[0] / scale[:, None]
        output, offset = network.coefs_[1][:, 0] / members, network.intercepts_[1] / members
        layers.append((hidden, network.intercepts_[0] - mean @ hidden, output, offset))
    hidden, bias, output, offset = (np.concatenate(each, axis=-1).astype("f") for each in zip(*layers, strict=True))
    return Scorer(names, hidden, bias, output, offset.sum(keepdims=True))


if __name__ == "__main__":
    fitted = {"contexts": fit(list(context_examples()), 48, 12), "rows": fit(list(row_examples()), 32, 15)}
    scorer.WEIGHTS.write_bytes(scorer.to_bytes(fitted))
