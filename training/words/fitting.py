"""Fitting the word aligner's networks to labelled rows."""

import warnings
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.neural_network import MLPClassifier

from hubalign.network import Floats, Network, feature_table
from hubalign.words import results
from hubalign.words.arrays import Flags, Ints, logistic, take
from hubalign.words.context_features import CandidatePairs, Shortlist
from hubalign.words.free_words import free_runs
from hubalign.words.knowledge import PairKnowledge
from hubalign.words.lexical_features import NamedFeatures
from hubalign.words.linker import ScoredText, TextLinker
from hubalign.words.parallel_words import ParallelWords, sides_of
from hubalign.words.weights import LinkNetworks, Sources, WordWeights
from training.words.labels import LabelledCorpus, LabelledRow

_ALONE = 4  # one talk in so many is fitted as a project by itself, for users who have little text
_UNTIMED = 2  # one in so many loses its times, or having none would be taken for a sign of a close translation
_POSSIBLE = 0.5  # the weight of a link that is only possible
_WRITTEN = 0.6  # that of KFTT's rows, which are many and are not speech
_EASY_SHARE = 0.2  # of the pairs that nothing speaks for, which are most
_NEGLIGIBLE = 1e-5
_MOVED_CUTS = 0.35  # of labelled rows, which is about one cut in six


class WordHyperparameters(NamedTuple):
    """The size of a network, and how it is fitted."""

    units: int = 32
    decay: float = 1.2
    epochs: int = 16
    members: int = 2
    """So many networks are fitted from different starts, and averaged into one."""


class Examples(NamedTuple):
    """Things to be scored, whether each is right, and how much each counts. Those of no weight are not labelled."""

    features: NamedFeatures
    right: Flags
    weight: Floats


def fit_network(parts: Sequence[Examples], settings: WordHyperparameters) -> Network:
    """A classifier, fitted on standardised features and rewritten to read them as they are."""
    names = list(parts[0].features)
    table = np.concatenate([feature_table(part.features, names)[part.weight > 0] for part in parts])
    right = np.concatenate([part.right[part.weight > 0] for part in parts])
    weight = np.concatenate([part.weight[part.weight > 0] for part in parts]).astype(np.float32)
    centre, scale = table.mean(axis=0), 0.7 * table.std(axis=0) + 0.1
    table, members = (table - centre) / scale, []
    for seed in range(settings.members):
        model = MLPClassifier(
            (settings.units,),
            alpha=settings.decay,
            batch_size=min(512, len(right)),
            n_iter_no_change=10**6,
            random_state=seed,
            warm_start=True,
        )
        for rate, epochs in ((4e-3, settings.epochs), (5e-4, settings.epochs // 4)):
            with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
                model.set_params(learning_rate_init=rate, max_iter=epochs).fit(table, right, weight / weight.mean())
        members.append(model)
    hidden = np.hstack([model.coefs_[0] for model in members]) / scale[:, None]
    bias = np.concatenate([model.intercepts_[0] for model in members]) - centre @ hidden
    output = np.concatenate([model.coefs_[1][:, 0] for model in members]) / len(members)
    return _pruned(Network(names, hidden, bias, output, np.mean([model.intercepts_[1] for model in members], axis=0)))


def _pruned(network: Network) -> Network:
    """Without the units and weights that decay has all but removed. Processors are slow with such small numbers."""
    kept = np.abs(network.output) > _NEGLIGIBLE
    hidden = np.where(np.abs(network.hidden) > _NEGLIGIBLE, network.hidden, 0)[:, kept]
    return replace(network, hidden=hidden, bias=network.bias[kept], output=network.output[kept])


class LabelledText:
    """Talks that are linked together, with the labels of some of their rows."""

    def __init__(
        self,
        corpus: LabelledCorpus,
        names: Sequence[str],
        rows: Sequence[LabelledRow],
        sources: Sources,
        knowledge: PairKnowledge | None,
    ) -> None:
        self.text = text = ParallelWords([corpus.talks[name] for name in names])
        self.linker = TextLinker(text, sources, WordWeights({}), Counter(), knowledge)
        self.rows, self.names = rows, names
        self.is_spoken = corpus.name != "kftt"
        self.label = [np.full(len(words), -1) for words in text.sides]
        """For each language, the labelled row that each word is one of, or -1."""
        self.sure: list[int] = []
        self.possible: list[int] = []
        """The labelled links, each as its two words side by side."""
        for number, row in enumerate(rows):
            self._add(number, row)
        labelled = np.flatnonzero(self.label[0] >= 0)
        self.pieces = np.unique(np.searchsorted(text.piece_first[0], labelled, "right") - 1)
        self.met = self.linker.meetings()
        self.grid = text.grid(self.pieces)

    @cached_property
    def lexical_features(self) -> NamedFeatures:
        """Those of the labelled rows' pairs."""
        return self.linker.evidence.features(self.grid, self.met)

    def usable(self, side: int, words: Ints, folds: Sequence[int]) -> Flags:
        """Whether each word is labelled, in one of these folds."""
        return take(np.array([row.fold in folds for row in self.rows]), self.label[side][words])

    def examples(self, words: tuple[Ints, Ints], features: NamedFeatures, folds: Sequence[int]) -> Examples:
        """Pairs of words with their labels."""
        sure, possible = (np.isin(words[0] << 32 | words[1], each) for each in (self.sure, self.possible))
        labelled = self.usable(0, words[0], folds) & self.usable(1, words[1], folds)
        weight = np.where(possible & ~sure, _POSSIBLE, 1) * (1 if self.is_spoken else _WRITTEN)
        return Examples(features, sure | possible, np.where(labelled, weight, 0))

    def _add(self, number: int, row: LabelledRow) -> None:
        talk = self.names.index(row.talk)
        sides, held = sides_of(self.text.talks[talk]), []
        for language, side in enumerate(sides):
            first = self.text.first_sentence[language][talk]
            spans = (span._replace(sentence=first + span.sentence) for span in row.words[side])
            held.append(list(map(self.text.sides[language].touching, spans)))
            self.label[language][[word for words in held[-1] for word in words]] = number
        for pairs, keys in ((row.sure, self.sure), (row.possible, self.possible)):
            for pair in pairs:
                keys += [a << 32 | b for a in held[0][pair[sides[0]]] for b in held[1][pair[sides[1]]]]


def labelled_texts(
    corpora: Sequence[LabelledCorpus], sources: Sources, knowledge: PairKnowledge | None = None
) -> list[LabelledText]:
    """Each corpus as one project, and some of its talks as projects of their own."""
    texts = []
    for given in corpora:
        names = list(given.talks)
        corpus = given.without_times(names[::_UNTIMED])
        alone = names[1::_ALONE]
        together = [row for row in corpus.rows if row.talk not in alone]
        texts.append(LabelledText(corpus, names, together, sources, knowledge))
        for name in alone:
            if rows := [row for row in corpus.rows if row.talk == name]:
                texts.append(LabelledText(corpus, [name], rows, sources, knowledge))
    return texts


def fit_links(texts: Sequence[LabelledText], folds: Sequence[int], settings: WordHyperparameters) -> LinkNetworks:
    """The three networks for pairs within a row, each on the output of the last. The texts' linkers then use them."""
    lexical = fit_network([_lexical_examples(text, folds) for text in texts], settings)
    candidates = []
    for text in texts:
        shortlist = Shortlist.of(text.grid, text.lexical_features, lexical.scores(text.lexical_features))
        candidates.append(CandidatePairs(text.text, text.grid, shortlist))
    examples = [
        text.examples(pairs.words, pairs.features(pairs.shortlist.log_odds), folds)
        for text, pairs in zip(texts, candidates, strict=True)
    ]
    context = fit_network(examples, settings)
    final_examples = []
    for text, pairs, each in zip(texts, candidates, examples, strict=True):
        text.linker.weights = WordWeights({text.linker.sources: LinkNetworks(lexical, context, context)})
        statistics, _ = text.linker.learn(text.met)
        log_odds = context.scores(each.features)
        features = pairs.features(log_odds) | pairs.taught(statistics, logistic(log_odds))
        final_examples.append(each._replace(features=features))
    networks = LinkNetworks(lexical, context, fit_network(final_examples, settings))
    for text in texts:
        text.linker.weights = WordWeights({text.linker.sources: networks})
    return networks


def _lexical_examples(text: LabelledText, folds: Sequence[int]) -> Examples:
    features, right, weight = text.examples(text.grid.words(), text.lexical_features, folds)
    hard = right | (features["word"] > 0) | (features["dice"] > 0.15) | (features.get("cosine", 0) > 0.3)
    sampled = np.random.default_rng(0).random(len(right)) < _EASY_SHARE
    return Examples(features, right, weight * np.where(hard, 1, sampled / _EASY_SHARE))


def fit_weights(texts: Sequence[LabelledText], folds: Sequence[int], settings: WordHyperparameters) -> WordWeights:
    """All networks for the texts' sources. Cuts and omissions are learnt from speech alone."""
    sources = texts[0].linker.sources
    weights = WordWeights({sources: fit_links(texts, folds, settings)})
    if sources is not Sources.DICTIONARY:
        return weights
    spoken = [text for text in texts if text.is_spoken]
    small = WordHyperparameters(units=8, decay=0.5, epochs=160, members=settings.members)
    crossing = fit_network([each for text in spoken for each in crossing_examples(text, folds)[0]], small)
    stretch = fit_network([each for text in spoken for each in _stretch_examples(text, folds)], small)
    return weights._replace(crossing=crossing, stretch=stretch)


def crossing_examples(text: LabelledText, folds: Sequence[int]) -> tuple[list[Examples], int]:
    """Free words that are alike across cuts, some of them moved; and the number of links that the moves have parted."""
    examples = []
    with _moved_cuts(text):
        for pairs, features in text.linker.crossing_candidates(_scored(text)):
            right = text.examples((pairs.first, pairs.second), features, folds).right
            labelled = text.usable(0, pairs.first, folds) | text.usable(1, pairs.second, folds)
            examples.append(Examples(features, right, labelled.astype(float)))
        linked = np.unique(np.array(text.sure + text.possible, dtype=np.intp))
        first, second = linked >> 32, linked & 0xFFFFFFFF
        pieces = [np.searchsorted(*each, "right") for each in zip(text.text.piece_first, (first, second), strict=True)]
    return examples, int(np.sum((pieces[0] != pieces[1]) & text.usable(0, first, folds)))


@contextmanager
def _moved_cuts(text: LabelledText) -> Iterator[None]:
    """Meanwhile, some labelled rows lose up to half of one side's words to a neighbour."""
    words, chance = text.text, np.random.default_rng(0)
    cuts, talk = words.piece_first, words.row_talk[words.piece_row]
    words.piece_first = [each.copy() for each in cuts]
    for piece in text.pieces[chance.random(len(text.pieces)) < _MOVED_CUTS].tolist():
        side, step = chance.integers(2), chance.choice((-1, 1))
        size = cuts[side][piece + 1] - cuts[side][piece]
        if 0 <= piece + step < len(talk) and talk[piece + step] == talk[piece] and size > 1:
            words.piece_first[side][piece + (step > 0)] -= step * chance.integers(1, size // 2 + 1)
    try:
        yield
    finally:
        words.piece_first = cuts


def _scored(text: LabelledText) -> ScoredText:
    return text.linker.learn_and_score()[1]


def _stretch_examples(text: LabelledText, folds: Sequence[int]) -> Iterator[Examples]:
    pairs = _scored(text).pairs
    for side in (0, 1):
        runs = free_runs(text.text, side, pairs, pairs.strongest(text.text))
        stretches = results.stretches(text.text, side, runs.start, runs.stop, np.zeros(len(runs.start)))
        label = np.maximum(text.label[side][runs.start], text.label[side][runs.stop - 1])
        rows = [text.rows[number] if number >= 0 else None for number in label.tolist()]
        right = [bool(row and row.is_unanswered(each)) for row, (_, each) in zip(rows, stretches, strict=True)]
        weight = [float(row is not None and row.fold in folds) for row in rows]
        yield Examples(runs.features, np.array(right, dtype=bool), np.array(weight))
