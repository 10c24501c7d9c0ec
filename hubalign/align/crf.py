"""Fitting a network to reference alignments, as a semi-Markov conditional random field."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, count
from typing import Any

import autograd  # type: ignore[import-untyped, unused-ignore]
import autograd.numpy as anp  # type: ignore[import-untyped, unused-ignore]
import numpy as np
from autograd.misc.optimizers import adam  # type: ignore[import-untyped, unused-ignore]

from hubalign.align.arrays import Floats
from hubalign.align.examples import TrainingExample
from hubalign.network import Network

Parameters = dict[str, Any]
"""The `hidden`, `bias` and `output` arrays of a network, which autograd may be tracing."""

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
    parts = [{**member, "output": member["output"] / settings.members} for member in members]
    if base is not None:
        parts.append({"hidden": base.hidden, "bias": base.bias, "output": base.output})
    joined = {key: np.concatenate([part[key] for part in parts], axis=-1, dtype=np.float32) for key in parts[0]}
    return Network(examples[0].names, offset=np.zeros(1, np.float32), **joined)


class Objective:
    """The negative log-likelihood of each example's path, as a function of weights for standardised features."""

    def __init__(self, examples: Sequence[TrainingExample], base: Network | None = None) -> None:
        self.examples = examples
        self._base_scores = [base.scores_from_sums(each.inputs() @ base.hidden) if base else 0.0 for each in examples]
        on_paths = np.concatenate([each.inputs()[each.oracle_path] for each in examples])
        self._mean = on_paths.mean(axis=0)
        self._scale = on_paths.std(axis=0) + 0.3  # the constant keeps a rare feature from being blown up

    def unstandardised(self, parameters: Parameters, mask: Floats | float = 1.0) -> Parameters:
        """The same network for the features as they are, each multiplied by its entry in the mask."""
        hidden = parameters["hidden"] * (mask / self._scale)[:, None]
        bias = parameters["bias"] - anp.dot(self._mean, hidden)
        return {"hidden": hidden, "bias": bias, "output": parameters["output"]}

    def gradient(self, parameters: Parameters, index: int, mask: Floats | float = 1.0) -> Parameters:
        """The gradient for one example, divided by the root of its path's length so that long talks do not dominate.

        The slope by a link's score is its probability, less 1 if it is on the path. The lattice gives that, and
        autograd carries it back through the network for the few links where it matters.
        """
        example = self.examples[index]
        inputs = example.inputs()
        single = {key: value.astype(np.float32) for key, value in self.unstandardised(parameters, mask).items()}
        slopes = example.lattice.posteriors(_scores(single, inputs) + self._base_scores[index])
        slopes[example.oracle_path] -= 1
        active = np.flatnonzero(np.abs(slopes) > _NEGLIGIBLE)
        slopes = slopes[active] / len(example.oracle_path) ** 0.5

        def linearised_loss(traced: Parameters) -> Any:
            return anp.dot(slopes, _scores(self.unstandardised(traced, mask), inputs[active]))

        gradient: Parameters = autograd.grad(linearised_loss)(parameters)
        return gradient


def _scores(parameters: Parameters, inputs: Floats) -> Any:
    """`Network.scores`, in operations that autograd can follow."""
    sums = anp.dot(inputs, parameters["hidden"]) + parameters["bias"]
    return anp.dot(anp.maximum(sums, 0), parameters["output"])


def _fit_member(objective: Objective, settings: Hyperparameters, seed: int) -> Parameters:
    """Adam in rounds. From one to the next, the learning rate falls and the weights decay."""
    random = np.random.default_rng(seed)
    features, units = len(objective.examples[0].names), settings.units
    parameters: Parameters = {
        "hidden": random.normal(0, features**-0.5, (features, units)),
        "bias": np.full(units, 0.3),
        "output": random.normal(0, 0.3 * units**-0.5, units),
    }
    order = chain.from_iterable(random.permutation(len(objective.examples)) for _ in count())

    def next_gradient(current: Parameters, _step: int) -> Parameters:
        mask = (random.random(features) >= settings.dropout) / (1 - settings.dropout)
        return objective.gradient(current, next(order), mask)

    for done in range(0, settings.steps, _ROUND):
        steps = min(_ROUND, settings.steps - done)
        rate = settings.learning_rate * (1 - (done + steps / 2) / settings.steps)
        decay = (1 - rate * settings.weight_decay) ** steps
        parameters = {key: decay * value for key, value in parameters.items()}
        parameters = adam(next_gradient, parameters, num_iters=steps, step_size=rate, b2=0.99, eps=1e-6)
    return objective.unstandardised(parameters)
