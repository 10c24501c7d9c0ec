"""Fitting the networks of both passes to labelled talks."""

from collections.abc import Collection, Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import replace
from itertools import repeat

from hubalign.align import crf
from hubalign.align.crf import Hyperparameters
from hubalign.align.examples import ExamplesByNetwork, LabelledTalk, by_network, coarse_examples, fine_examples
from hubalign.align.weights import Weights

COARSE = Hyperparameters(units=16, members=1, steps=1500, learning_rate=0.01, weight_decay=0.1, dropout=0.05)
FINE = Hyperparameters(units=24, members=3, steps=3000, learning_rate=0.006, weight_decay=0.15, dropout=0.1)


def train(talks: Sequence[LabelledTalk], executor: Executor, without: Collection[str] = (), seed: int = 0) -> Weights:
    """Every network that the talks call for. `without` names groups of features that the second pass leaves out."""
    coarse = _fit(map(coarse_examples, talks), replace(COARSE, seed=seed), executor)
    with_words = [talk for talk in talks if talk.profile.translations is not None]
    fine = _fit((fine_examples(talk, coarse, without) for talk in with_words), replace(FINE, seed=seed), executor)
    return coarse | fine


def _fit(talks: Iterable[ExamplesByNetwork], settings: Hyperparameters, executor: Executor) -> Weights:
    examples = by_network(talks)
    return dict(zip(examples, executor.map(crf.fit, examples.values(), repeat(settings)), strict=True))
