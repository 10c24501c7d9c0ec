"""Fitting a network to reference alignments, as a semi-Markov conditional random field."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from hubalign.align.arrays import Floats, Ints
from hubalign.align.features.link_features import LinkEvidence
from hubalign.align.link_scores import input_names
from hubalign.align.search.lattice import Lattice, expected_moves
from hubalign.network import Network
from hubalign.network import feature_table as table


@dataclass(frozen=True)
class Example:
    lattice: Lattice
    link_features: Sequence[str]
    cut_features: Sequence[str]
    links: Floats
    cuts: Floats
    best: Ints
    """The path through the lattice that is nearest to the reference."""


@dataclass(frozen=True)
class Recipe:
    units: int
    members: int
    """Networks fitted apart and then averaged."""
    steps: int
    rate: float
    decay: float
    dropout: float


def example(evidence: LinkEvidence, lattice: Lattice, reference: Ints, without: Collection[str] = ()) -> Example:
    """`without` names groups of features to leave out."""
    spans = lattice.spans()
    links, cuts = evidence.of_links(spans), evidence.of_cuts(lattice.i, lattice.j)
    link_names, cut_names = ([name for name in each if not name.startswith(tuple(without))] for each in (links, cuts))
    moves = expected_moves(spans, reference, np.ones(reference.shape[1]))
    link_table, cut_table = np.ascontiguousarray(table(links, link_names)), np.ascontiguousarray(table(cuts, cut_names))
    return Example(lattice, link_names, cut_names, link_table, cut_table, lattice.best_path(-moves))


def fit(examples: Sequence[Example], recipe: Recipe, base: Network | None = None) -> Network:
    """With a base, the new units learn only what it gets wrong, and are added to its own."""
    sizes = np.cumsum([len(examples[0].link_features), len(examples[0].cut_features)])
    old = [*np.split(base.hidden, sizes), base.bias, base.output] if base else []
    given = [_scores(old, talk)[1] if base else 0.0 for talk in examples]
    members = [_fit_one(examples, given, recipe, np.random.default_rng(seed)) for seed in range(recipe.members)]
    members = [[*member[:-1], member[-1] / recipe.members] for member in members]
    members += [old] if base else []
    *layers, bias, output = (np.concatenate(each, axis=-1) for each in zip(*members, strict=True))
    names = input_names(examples[0].link_features, examples[0].cut_features)
    return Network(names, np.vstack(layers), bias, output, np.zeros(1, np.float32))


def _fit_one(
    examples: Sequence[Example], given: Sequence[Floats | float], recipe: Recipe, random: np.random.Generator
) -> list[Floats]:
    """Adam with decoupled weight decay, a talk a step, on standardised features."""
    on_path = (
        np.concatenate([e.links[e.best] for e in examples]),
        np.concatenate([e.cuts[e.lattice.lower[e.best]] for e in examples]),
    )
    means = [on_path[k].mean(0) for k in (0, 1, 1)]
    scales = [on_path[k].std(0)[:, None] + 0.3 for k in (0, 1, 1)]
    inputs = sum(map(len, means))
    weights = [random.normal(0, inputs**-0.5, (len(mean), recipe.units)) for mean in means]
    weights += [np.full(recipe.units, 0.3), random.normal(0, 0.3 * recipe.units**-0.5, recipe.units)]
    first, second = [np.zeros_like(w) for w in weights], [np.zeros_like(w) for w in weights]

    def unstandardised(masks: Sequence[Floats | float]) -> list[Floats]:
        layers = [w * mask / scale for w, scale, mask in zip(weights, scales, masks, strict=False)]
        bias = weights[3] - sum(mean @ layer for mean, layer in zip(means, layers, strict=True))
        return [each.astype(np.float32) for each in (*layers, bias, weights[4])]

    order = np.concatenate([random.permutation(len(examples)) for _ in range(recipe.steps // len(examples) + 1)])
    for step, index in enumerate(order[: recipe.steps], 1):
        masks = [(random.random((len(mean), 1)) >= recipe.dropout) / (1 - recipe.dropout) for mean in means]
        gradients = _gradients(unstandardised(masks), examples[index], given[index])
        for k, (mean, scale) in enumerate(zip(means, scales, strict=True)):
            gradients[k] = (gradients[k] - np.outer(mean, gradients[3])) * masks[k] / scale
        rate = recipe.rate * min(step / 30, 1.02 - step / recipe.steps)
        for k, gradient in enumerate(gradients):
            first[k] += 0.1 * (gradient - first[k])
            second[k] += 0.01 * (gradient**2 - second[k])
            weights[k] -= rate * (first[k] / (np.sqrt(second[k] / (1 - 0.99**step)) + 1e-6) + recipe.decay * weights[k])
    return unstandardised([1, 1, 1])


def _scores(network: Sequence[Floats], talk: Example) -> tuple[Floats, Floats]:
    link, upper, lower, bias, _ = network
    sums = talk.links @ link + (talk.cuts @ upper + bias)[talk.lattice.upper] + (talk.cuts @ lower)[talk.lattice.lower]
    hidden = np.maximum(sums, 0)
    return hidden, hidden @ network[-1]


def _gradients(network: Sequence[Floats], talk: Example, given: Floats | float) -> list[Floats]:
    lattice, (hidden, scores) = talk.lattice, _scores(network, talk)
    excess = lattice.posteriors(scores + given)
    excess[talk.best] -= 1
    active = np.flatnonzero(np.abs(excess) > 1e-4)
    hidden, excess = hidden[active], excess[active] / np.float32(len(talk.best) ** 0.5)
    back = (hidden > 0) * excess[:, None] * network[-1]
    inputs = talk.links[active], talk.cuts[lattice.upper[active]], talk.cuts[lattice.lower[active]]
    return [*(each.T @ back for each in inputs), back.sum(0), excess @ hidden]
