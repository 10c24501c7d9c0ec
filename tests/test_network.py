import numpy as np
import pytest

from hubalign import network
from hubalign.network import Network

FEATURES = {"x": np.array([1.0, -2.0, 400.0]), "y": np.array([True, False, True]), "unread": np.ones(3)}


def network_reading(*names):
    hidden = np.array([[1, -1], [2, 0]], np.float32)
    return Network(list(names), hidden, np.float32([0, 0.5]), np.float32([-1, 3]), np.float32([1]))


def test_scores_are_those_worked_out_by_hand():
    assert network_reading("x", "y").scores(FEATURES).tolist() == [-2, 8.5, -401]


@pytest.mark.filterwarnings("error")
def test_probabilities_are_the_logistic_of_the_scores_however_extreme():
    assert network_reading("x", "y").probabilities(FEATURES) == pytest.approx([0.119203, 0.999797, 0], abs=1e-6)


def test_parts_that_are_weighed_apart_add_up_to_the_whole():
    parted = network_reading("left:x", "right:y")
    sums = parted.weighted_sums(FEATURES, "left:") + parted.weighted_sums(FEATURES, "right:")
    assert parted.scores_from_sums(sums).tolist() == [-2, 8.5, -401]


def test_a_network_scores_the_same_after_being_saved():
    loaded = network.from_bytes(network.to_bytes({"one": network_reading("x", "y")}))
    assert loaded["one"].scores(FEATURES).tolist() == [-2, 8.5, -401]
    assert loaded["one"].reads_like(network_reading("x", "y"))
    assert not loaded["one"].reads_like(network_reading("y", "x"))
