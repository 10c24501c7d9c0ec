from dataclasses import replace
from random import Random

import pytest

from hubalign import effort
from hubalign.align import Knowledge, align, crf, weights
from hubalign.align.training import adapt
from hubalign.model import RowState, Transcript, chain
from hubalign.model.excerpt import Excerpt
from hubalign.services import talks, training
from hubalign.storage import settings
from hubalign.storage.project import Project
from tests.demo import REFERENCE
from training.aligner import retiming


def project_of(path, parts):
    with Project(path, create=True) as project:
        finished = ([link._replace(state=RowState.CONFIRMED) for link in part.links] for part in parts)
        talks.add(
            project, [talks.NewTalk(f"t{k}", parts[k].with_links(x), "timed") for k, x in enumerate(finished)], ""
        )
    return path


def thirds(demo, links):
    size = len(links) // 3
    return [Excerpt.around(demo.with_links(links), range(k * size, (k + 1) * size)).bitext for k in range(3)]


def test_training_learns_a_house_style(demo, run, tmp_path):
    """Here no sentence is ever left on its own, and rows are twice the size."""
    pairs = zip(REFERENCE[::2], REFERENCE[1::2], strict=False)
    parts = thirds(demo, chain((len(a.source) + len(b.source), len(a.target) + len(b.target)) for a, b in pairs))
    path = project_of(tmp_path / "p.hubalign", parts)
    assert run("train", path)[0] == 0
    with Project(path) as project:
        own = training.knowledge(project)
    before, after = (effort.minimum(align(parts[0], None, known).links, parts[0].links) for known in (None, own))
    assert after < before


def test_the_moves_before_training_are_those_that_aligning_leaves(demo, monkeypatch):
    monkeypatch.setattr(crf, "ADAPTING", replace(crf.ADAPTING, steps=1))
    timed, mistimed, consecutive = thirds(demo, REFERENCE)
    parts = [timed, retiming.other_cut(mistimed, Random(0)), retiming.consecutive(consecutive, Random(0))]
    expected = sum(effort.score(align(part).links, part.links).minimum for part in parts)
    assert adapt([[part] for part in parts], Knowledge()).before == expected > 0


def test_weights_that_do_no_better_are_not_kept(demo, tmp_path):
    parts = [part.with_links(align(part).links) for part in thirds(demo, REFERENCE)]
    path = project_of(tmp_path / "p.hubalign", parts)
    assert not training.train(path).kept
    with Project(path) as project:
        assert not settings.weights(project)


def test_one_speech_is_too_little_to_train_on(demo, run, tmp_path):
    other = replace(demo, target=Transcript("en", [s._replace(text=f"So {s.text}") for s in demo.target.sentences]))
    path = project_of(tmp_path / "p.hubalign", [each.with_links(REFERENCE) for each in (demo, other)])
    status, _, error = run("train", path)
    assert status and "at least two speeches" in error


@pytest.mark.parametrize("stored", [b"", b"not weights", b"PK\x03\x04 cut short"])
def test_stored_weights_that_make_no_sense_are_passed_over(tmp_path, stored):
    with Project(tmp_path / "p.hubalign", create=True) as project:
        settings.set_weights(project, stored)
        assert training.knowledge(project).weights == weights.builtin()
