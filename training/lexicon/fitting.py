"""Fitting a network to labelled pairs of terms."""

import warnings
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import LogisticRegression
from sklearn.neural_network import MLPClassifier

from hubalign.lexicon.arrays import Features, Floats, Mask
from hubalign.network import Network


class LabelledPairs(NamedTuple):
    """The features of some pairs of terms, whether each is right, and how much it counts."""

    features: Features
    right: Mask
    weights: Floats


def fit_network(examples: Sequence[LabelledPairs], units: int, epochs: int, members: int = 3) -> Network:
    """The mean of some networks, which is again one network."""
    table, fitted = _StandardisedPairs(examples), []
    for seed in range(members):
        member = MLPClassifier([units], alpha=0.05, batch_size=512, max_iter=epochs, tol=0, random_state=seed)
        with warnings.catch_warnings(action="ignore", category=ConvergenceWarning):
            fitted.append(member.fit(table.values, table.right, sample_weight=table.weights))
    return table.network(
        hidden=np.hstack([member.coefs_[0] for member in fitted]),
        bias=np.concatenate([member.intercepts_[0] for member in fitted]),
        output=np.concatenate([member.coefs_[1][:, 0] for member in fitted]) / members,
        offset=np.mean([member.intercepts_[1] for member in fitted], axis=0),
    )


def fit_logistic(examples: Sequence[LabelledPairs]) -> Network:
    """Logistic regression, for few examples. As a network it is two opposite units, which pass its sum through."""
    table, signs = _StandardisedPairs(examples), np.array([1.0, -1.0])
    model = LogisticRegression(C=0.025, max_iter=1000).fit(table.values, table.right)
    return table.network(hidden=model.coef_.T * signs, bias=np.zeros(2), output=signs, offset=model.intercept_)


class _StandardisedPairs:
    """All examples as one table, with each feature shifted and scaled."""

    def __init__(self, examples: Sequence[LabelledPairs]) -> None:
        self._names = list(examples[0].features)
        values = np.vstack([np.column_stack([block.features[name] for name in self._names]) for block in examples])
        self._mean, self._scale = values.mean(axis=0), values.std(axis=0) + 0.02
        self.values = (values - self._mean) / self._scale
        self.right = np.concatenate([block.right for block in examples])
        weights = np.concatenate([block.weights for block in examples])
        self.weights = weights / weights.mean()

    def network(self, hidden: Floats, bias: Floats, output: Floats, offset: Floats) -> Network:
        """From weights for the table, a network that takes the features as they are."""
        hidden = hidden / self._scale[:, None]
        arrays = hidden, bias - self._mean @ hidden, output, offset
        return Network(self._names, *(array.astype(np.float32) for array in arrays))
