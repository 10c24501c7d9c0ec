from dataclasses import replace

import numpy as np
import pytest

from hubalign.align import crf
from hubalign.align.examples import TrainingExample
from hubalign.align.link_scores import input_names
from tests.align.lattices import every_path, full_lattice, path_probabilities, random_scores

SETTINGS = crf.Hyperparameters(units=8, members=2, steps=300, learning_rate=0.02, weight_decay=0.1, dropout=0.05)


def planted(seed, lattice, signal="link"):
    """A random path, which shows only in one feature of its links or of its cuts, far from 0 and among noise."""
    random = np.random.default_rng(seed)
    path = lattice.best_path(random_scores(lattice, seed))
    links, cuts = random.normal(size=(len(lattice.upper), 3)), random.normal(size=(len(lattice.i), 2))
    if signal == "link":
        links[:, 1] = 50 + 0.1 * links[:, 1]
        links[path, 1] -= 2
    else:
        cuts[:, 0] = -20 + 0.1 * cuts[:, 0]
        cuts[[0, *lattice.lower[path]], 0] += 2
    names = input_names(["a", "b", "c"], ["d", "e"])
    return TrainingExample(lattice, names, links.astype(np.float32), cuts.astype(np.float32), path)


def scores(network, example):
    return network.scores(dict(zip(example.names, example.inputs().T, strict=True)))


def recall(network, examples):
    """The share of the planted links that are found."""
    found = [np.isin(each.oracle_path, each.lattice.best_path(scores(network, each))) for each in examples]
    return np.concatenate(found).mean()


def examples(seeds, signal="link"):
    return [planted(seed, full_lattice(6, 6), signal) for seed in seeds]


@pytest.mark.parametrize("signal", ["link", "cut"])
def test_a_planted_signal_is_learnt(signal):
    seen, unseen = examples(range(20), signal), examples(range(20, 40), signal)
    assert recall(crf.fit(seen, replace(SETTINGS, steps=0)), unseen) < 0.6
    assert recall(crf.fit(seen, SETTINGS), unseen) > 0.95


def test_fitting_onward_keeps_the_units_of_the_base_and_what_they_knew():
    base = crf.fit(examples(range(20)), SETTINGS)
    onward = crf.fit(examples(range(20, 30)), replace(SETTINGS, steps=5), base)
    assert onward.hidden.shape[1] == 2 * base.hidden.shape[1]
    assert np.array_equal(onward.output[-len(base.output) :], base.output)
    assert recall(onward, examples(range(30, 40))) > 0.95


@pytest.mark.parametrize("with_base", [False, True])
def test_the_gradient_is_the_slope_of_the_likelihood_summed_over_every_path(with_base):
    example = planted(0, full_lattice(3, 3))
    paths, random = every_path(example.lattice), np.random.default_rng(1)
    base = crf.fit([example], replace(SETTINGS, steps=5)) if with_base else None
    objective, mask = crf.Objective([example], base), np.array([0, 1, 2, 1, 1, 0, 1.5])
    point = random.normal(0, 0.5, (9, 4))

    def loss(parameters):
        *hidden, bias, output = objective.unstandardised(parameters, mask).astype(float)
        total = np.maximum(example.inputs() @ hidden + bias, 0) @ output
        probabilities = path_probabilities(paths, total + (scores(base, example) if base else 0))
        return -np.log(probabilities[paths.index(example.oracle_path.tolist())]) / len(example.oracle_path) ** 0.5

    steps = 1e-3 * np.eye(point.size).reshape(-1, *point.shape)
    slopes = [(loss(point + step) - loss(point - step)) / 2e-3 for step in steps]
    assert objective.gradient(point, 0, mask).ravel() == pytest.approx(slopes, abs=0.02)
    assert np.abs(slopes).max() > 1


def test_the_same_seed_gives_the_same_network():
    one, again, other = (crf.fit(examples(range(3)), replace(SETTINGS, steps=5, seed=seed)) for seed in (0, 0, 1))
    assert np.array_equal(one.hidden, again.hidden) and not np.array_equal(one.hidden, other.hidden)
