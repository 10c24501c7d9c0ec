import numpy as np
import pytest

from hubalign.align.arrays import ints
from hubalign.align.features import word_alignment, word_features
from hubalign.align.features.word_alignment import Partners
from hubalign.align.search.band import Band
from hubalign.align.talk_profile import TalkProfile
from tests.builders import bitext


def test_of_two_candidates_for_a_word_the_nearer_takes_the_probability_from_the_other():
    talk = TalkProfile.of(bitext(["Zermatt"], ["Zermatt", "Zermatt"], languages=("de", "fr")))
    pairs = word_alignment.candidates(talk.source, talk.target, talk.translations, Band(ints([0, 0]), ints([2, 2])))
    assert sorted(pairs.target) == [0, 1]
    near, far = word_alignment.masses(talk.source, talk.target, pairs, np.array([1e6, 1e5]))
    assert near + far == pytest.approx(1, abs=0.05) and near == pytest.approx(10 * far, rel=0.05)


def test_word_features_are_those_worked_out_by_hand():
    """Two sentences of two items each. The second item has no candidate, and the last one's is outside the link."""
    partners = Partners(ints([0, 1, 1, 2, 3]), ints([0, 0, 1]), np.float32([1, 0.5, 1]), np.float32([1, 0.5, 0.25]))
    weight, position, edges = np.array([1.0, 2, 4, 8]), np.array([0.25, 0.75, 1.25, 1.75]), np.array([0.0, 1, 2])
    table = word_features.of_links(ints([0, 2, 4]), weight, position, edges, partners, ints([[0], [2], [0], [1]]))
    assert dict(zip(word_features.NAMES, table[:, 0], strict=True)) == pytest.approx(
        {"weight": 15, "covered": 3, "inside": 3, "outside": 2, "uncovered": 8, "surprise": 1.5 * 6 / 7}
        | {"first_inside": 1, "first_outside": 0, "first_covered": 1 / 3.5, "least_inside": 1}
        | {"last_inside": 2, "last_outside": 2, "last_covered": 2 / 12.5, "bare_head": 0.25, "bare_tail": 1.25}
    )
