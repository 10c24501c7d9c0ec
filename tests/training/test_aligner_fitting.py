from dataclasses import replace
from random import Random

import pytest

from hubalign import effort
from hubalign.align import Knowledge, align, weights
from hubalign.align.examples import LabelledTalk
from hubalign.jobs.parallel import InlineExecutor
from hubalign.model.excerpt import Excerpt
from tests.demo import REFERENCE
from tests.strategies import is_valid
from training.aligner import augmentation, fitting, retiming


def test_weights_fitted_from_nothing_to_half_of_the_demo_align_the_other_half(demo, monkeypatch):
    monkeypatch.setattr(fitting, "COARSE", replace(fitting.COARSE, steps=200))
    monkeypatch.setattr(fitting, "FINE", replace(fitting.FINE, steps=200, members=1))
    seen, unseen = (Excerpt.around(demo.with_links(REFERENCE), rows).bitext for rows in (range(35), range(35, 69)))
    fitted = fitting.train([LabelledTalk.of(seen)], InlineExecutor())
    assert sorted(fitted) == ["coarse", "lexical", "timed"]
    assert all(network.reads_like(weights.builtin()[name]) for name, network in fitted.items())
    naive, trained = (
        effort.score(align(unseen, method, Knowledge(weights=weights.builtin() | fitted)).links, unseen.links).minimum
        for method in ("naive", "timed")
    )
    assert trained <= 10 < naive / 2


@pytest.mark.parametrize(
    "augment",
    [
        augmentation.late_start,
        augmentation.drop_out,
        augmentation.speaker_gap,
        augmentation.thinned,
        augmentation.recognised,
        augmentation.recut,
        augmentation.swapped,
        retiming.paused_in_speech,
        retiming.consecutive,
    ],
)
def test_an_augmented_talk_differs_and_has_a_reference_that_fits_it(demo, augment):
    talk = augment(demo.with_links(REFERENCE), Random(0))
    assert (talk.source.sentences, talk.target.sentences) != (demo.source.sentences, demo.target.sentences)
    assert is_valid(talk.links, len(talk.source.sentences), len(talk.target.sentences))
