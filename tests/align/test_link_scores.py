import pytest

from hubalign.align import link_scores, weights
from hubalign.align.examples import TrainingExample
from hubalign.align.search import coarse_pass, fine_pass
from hubalign.align.search.lattice import as_spans
from hubalign.align.talk_profile import TalkProfile


@pytest.mark.parametrize("block", [1 << 14, 100], ids=["at once", "in threads"])
def test_aligning_gives_the_network_the_same_inputs_as_training(talk, monkeypatch, block):
    monkeypatch.setattr(link_scores, "_BLOCK", block)
    name, evidence, lattice, _ = fine_pass.search(*coarse_pass.run(TalkProfile.of(talk), weights.builtin()), True)
    network, example = weights.builtin()[name], TrainingExample.of(evidence, lattice, as_spans(talk.links))
    assert name == "timed" and example.names == network.names
    expected = example.scores(network)
    assert link_scores.link_scores(network, evidence, lattice) == pytest.approx(expected, abs=1e-3)
