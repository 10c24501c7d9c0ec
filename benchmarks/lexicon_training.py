"""Fit the networks of the method `best`: python -m benchmarks.lexicon_training [contexts] [rows] [queue]

Some known pairs are held out of a text's seeds, and the networks learn to find them again. No test pair is among
them, and the Debian manuals and the test talks are not read.
"""

import sys
import warnings
import zlib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from benchmarks import data, lexicon_data
from benchmarks.lexicon_data import LANGUAGES, Fifth, Pairs
from hubalign.lexicon import proposals, scorer
from hubalign.lexicon.arrays import Features, Mask, Numbers, Values
from hubalign.lexicon.comparable import SHORTLIST
from hubalign.lexicon.extractor import Extractor, Sides, vectors
from hubalign.lexicon.known import Corpora, Known
from hubalign.lexicon.ranking import among
from hubalign.lexicon.rows import Aligned
from hubalign.network import Network, to_bytes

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
        """A word with no listed translation in its rows often has an unlisted one, so it counts half."""
        for one, two, features in self.extractor.rows.shortlists(self.asked):
            findable = np.isin(one, one[among(one, two, self.answers)])
            yield self._examples(one, two, features, np.ones(len(one), bool), np.where(findable, 1, 0.5))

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
        corpora = lexicon_data.corpora([text[start:stop] for text in benchmark.texts])
        for trial in trials(corpora, lexicon_data.common(corpora, benchmark.seed), benchmark.test, folds):
            yield from trial.contexts()


def row_examples() -> Iterator[Examples]:
    for name, sizes in (("kyoto", [20_000] + [4000] * 2 + [1000] * 6 + [100] * 25), ("office", [20_000, 1000, 1000])):
        benchmark = lexicon_data.load(name)
        for number, size in enumerate(sizes):
            start = zlib.crc32(bytes([number])) % max(len(benchmark.parallel) - size, 1)
            rows = benchmark.parallel[start : start + size]
            corpora = lexicon_data.corpora(list(zip(*rows, strict=True)))
            aligned = Aligned.line_by_line(len(rows), corpora)
            for trial in trials(corpora, benchmark.seed, benchmark.test, 5 if size > 5000 else 2, aligned):
                yield from trial.rows()
    for talks in lexicon_data.development_talks():
        corpora, aligned = lexicon_data.as_rows(talks)
        for trial in trials(corpora, [], lexicon_data.load("kyoto").test, 5, aligned):
            yield from trial.rows()


def queue_examples() -> Iterator[Examples]:
    """The labelled pairs among those that the network for rows finds plausible, and pairs hidden from it."""
    labels = lexicon_data.labels()
    written = (
        {name: data.parallel(lexicon_data.load(name).parallel[:rows])}
        for name, rows in (("kyoto", 300), ("office", 500))
    )
    for number, talks in enumerate((*lexicon_data.development_talks(), *written)):
        corpora, aligned = lexicon_data.as_rows(talks, LANGUAGES[::-1])
        sides, nouns = vectors(corpora, (np.zeros(0, int), np.zeros(0, int))), np.flatnonzero(corpora[0].nouns)
        for one, two, features in proposals.plausible(Extractor(sides, Known(), aligned), nouns):
            spelt = ((corpora[0].spellings(a)[0], corpora[1].spellings(b)[0]) for a, b in zip(one, two, strict=True))
            keys = [lexicon_data.digest(*pair) for pair in spelt]
            yield _chosen(features, [labels.get(key, False) for key in keys], [key in labels for key in keys])
        hidden = Fifth(number % 5)
        asked = nouns[[corpora[0].text(term) in hidden for term in nouns.tolist()]]
        answers = Known().listed(corpora, [asked], None)
        for one, two, features in proposals.plausible(Extractor(sides, Known(hidden=hidden), aligned), asked):
            right = among(one, two, answers)
            judged = [
                labels.get(lexicon_data.digest(corpora[0].text(a), corpora[1].text(b)))
                for a, b in zip(one, two, strict=True)
            ]
            sure = np.isin(one, one[right]) | np.array([label is not None for label in judged], bool)
            yield _chosen(features, right | np.array([bool(label) for label in judged], bool), sure)


def _chosen(features: Features, right: Sequence[bool] | Mask, kept: Sequence[bool] | Mask) -> Examples:
    at = np.flatnonzero(kept)
    return Examples(
        {name: each[at].astype("f") for name, each in features.items()}, np.array(right, bool)[at], np.ones(len(at))
    )


def fit(examples: Sequence[Examples], units: int, rounds: int, members: int = 3) -> Network:
    """The mean of some networks, which is again one network."""
    table, layers = _Table(examples), []
    for seed in range(members):
        network = MLPClassifier([units], alpha=0.05, batch_size=512, max_iter=rounds, tol=0, random_state=seed)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            network.fit(table.values, table.right, sample_weight=table.weights)
        layers.append((network.coefs_[0], network.intercepts_[0], network.coefs_[1][:, 0], network.intercepts_[1]))
    hidden, bias, output, offsets = (np.concatenate(each, axis=-1) for each in zip(*layers, strict=True))
    return table.scorer(hidden, bias, output / members, offsets.mean(keepdims=True))


def fit_line(examples: Sequence[Examples]) -> Network:
    """Logistic regression, for few examples. Two opposite units pass its sum through unchanged."""
    table, signs = _Table(examples), np.array([1.0, -1.0])
    line = LogisticRegression(C=0.025, max_iter=1000).fit(table.values, table.right)
    return table.scorer(line.coef_.T * signs, 0 * signs, signs, line.intercept_)


class _Table:
    """Standardised features."""

    def __init__(self, examples: Sequence[Examples]) -> None:
        self._names = list(examples[0].features)
        values = np.vstack([np.column_stack([each.features[name] for name in self._names]) for each in examples])
        self._mean, self._scale = values.mean(axis=0), values.std(axis=0) + 0.02
        self.values, self.right = (values - self._mean) / self._scale, np.concatenate([e.right for e in examples])
        weights = np.concatenate([each.weights for each in examples])
        self.weights = weights / weights.mean()

    def scorer(self, hidden: Values, bias: Values, output: Values, offset: Values) -> Network:
        """One that takes the features as they are."""
        hidden = hidden / self._scale[:, None]
        return Network(self._names, *(e.astype("f") for e in (hidden, bias - self._mean @ hidden, output, offset)))


_RECIPES: dict[str, Callable[[], Network]] = {
    "contexts": lambda: fit(list(context_examples()), 48, 12),
    "rows": lambda: fit(list(row_examples()), 32, 15),
    "queue": lambda: fit_line(list(queue_examples())),  # it reads what `rows` gives
}

if __name__ == "__main__":
    for chosen in sys.argv[1:] or _RECIPES:
        scorer.WEIGHTS.write_bytes(to_bytes(scorer.scorers() | {chosen: _RECIPES[chosen]()}))
        scorer.scorers.cache_clear()
