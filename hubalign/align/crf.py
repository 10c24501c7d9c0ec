"""Fitting a network to reference alignments, as a semi-Markov conditional random field."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Any

import autograd
import numpy as np
from autograd.misc.optimizers import adam

from hubalign.align.arrays import Floats
from hubalign.align.examples import TrainingExample
from hubalign.network import Network

# While a network is fitted, its parameters are one array with a column for each unit, which autograd handles fastest.
_HIDDEN, _BIAS, _OUTPUT = slice(-2), -2, -1

_ROUND = 100  # steps between changes of the learning rate
_NEGLIGIBLE = 1e-4  # a link whose probability is this near to the right one is left out of the gradient


@dataclass(frozen=True)
class Hyperparameters:
    """The size of a network, and how it is fitted."""

    units: int
    members: int
    """The number of networks that are fitted apart and then averaged."""
    steps: int
    """A step reads one talk."""
    learning_rate: float
    weight_decay: float
    dropout: float
    """The share of the features that each step leaves out."""
    seed: int = 0


ADAPTING = Hyperparameters(units=12, members=1, steps=200, learning_rate=0.004, weight_decay=0.5, dropout=0.1)
"""For fitting onward to a project's own talks."""


def fit(examples: Sequence[TrainingExample], settings: Hyperparameters, base: Network | None = None) -> Network:
    """The network that makes the examples' paths likely.

    With a base, the new units learn only what it gets wrong, and are added to its own.
    """
    objective = Objective(examples, base)
    first_seed = settings.seed * settings.members
    members = [_fit_member(objective, settings, first_seed + member) for member in range(settings.members)]
    parameters = np.hstack(members, dtype=np.float32)
    parameters[_OUTPUT] /= settings.members
    if base is not None:
        parameters = np.hstack([parameters, np.vstack([base.hidden, base.bias, base.output])])
    return Network(examples[0].names, parameters[_HIDDEN], parameters[_BIAS], parameters[_OUTPUT], np.zeros(1, "f"))


class Objective:
    """The negative log-likelihood of each example's path, as a function of weights for standardised features."""

    def __init__(self, examples: Sequence[TrainingExample], base: Network | None = None) -> None:
        self.examples = examples
        self._base_scores = [each.scores(base) if base else 0.0 for each in examples]
        on_paths = np.concatenate([each.inputs()[each.oracle_path] for each in examples])
        self._mean = on_paths.mean(axis=0)
        self._scale = on_paths.std(axis=0) + 0.3  # the constant keeps a rare feature from being blown up

    def unstandardised(self, parameters: Floats, mask: Floats | float = 1.0) -> Floats:
        """The same network for the features as they are, each multiplied by its entry in the mask."""
        folded = parameters.astype(np.float32)
        folded[_HIDDEN] *= (mask / self._scale)[:, None]
        folded[_BIAS] -= self._mean @ folded[_HIDDEN]
        return folded

    def gradient(self, parameters: Floats, index: int, mask: Floats | float = 1.0) -> Floats:
        """The gradient for one example, divided by the root of its path's length so that long talks do not dominate.

        The slope by a link's score is its probability, less 1 if it is on the path. The lattice gives that, and
        autograd carries it back through the network for the few links where it matters.
        """
        example = self.examples[index]
        inputs = example.inputs()
        scores = _scores(self.unstandardised(parameters, mask), inputs) + self._base_scores[index]
        slopes = example.lattice.posteriors(scores)
        slopes[example.oracle_path] -= 1
        active = np.flatnonzero(np.abs(slopes) > _NEGLIGIBLE)
        standardised = (inputs[active] - self._mean) * (mask / self._scale).astype(np.float32)
        backpropagate, _ = autograd.make_vjp(_scores)(parameters.astype(np.float32), standardised)
        gradient: Floats = backpropagate(slopes[active] / len(example.oracle_path) ** 0.5)
        return gradient


def _scores(parameters: Any, inputs: Floats) -> Any:
    """`Network.scores`, in operations that autograd can follow."""
    sums = inputs @ parameters[_HIDDEN] + parameters[_BIAS]
    return (sums * (sums > 0)) @ parameters[_OUTPUT]


def _fit_member(objective: Objective, settings: Hyperparameters, seed: int) -> Floats:
    """Adam in rounds. From one to the next, the learning rate falls and the weights decay."""
    random = np.random.default_rng(seed)
    features, units = len(objective.examples[0].names), settings.units
    hidden = random.normal(0, features**-0.5, (features, units))
    parameters = np.vstack([hidden, np.full(units, 0.3), random.normal(0, 0.3 * units**-0.5, units)])
    order = chain.from_iterable(random.permutation(len(objective.examples)) for _ in count())

    def next_gradient(current: Floats, _step: int) -> Floats:
        mask = (random.random(features) >= settings.dropout) / (1 - settings.dropout)
        return objective.gradient(current, next(order), mask)

    for done in range(0, settings.steps, _ROUND):
        steps = min(_ROUND, settings.steps - done)
        rate = settings.learning_rate * (1 - (done + steps / 2) / settings.steps)
        decay = (1 - rate * settings.weight_decay) ** steps
        parameters = adam(next_gradient, decay * parameters, num_iters=steps, step_size=rate, b2=0.99, eps=1e-6)
    return objective.unstandardised(parameters)
