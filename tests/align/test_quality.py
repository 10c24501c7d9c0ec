"""The built-in weights on real data, where it is there. They have seen CIAIR and NAIST-SIC, so the limits for those
guard against faults in the program and say nothing of new talks. Each limit is about a tenth above what is found."""

from random import Random

import pytest

from hubalign import effort
from hubalign.align import align
from hubalign.align.timing.messages import SWAPPED
from training import datasets
from training.aligner import augmentation, retiming


def documents(corpus):
    if datasets.find(corpus) is None:
        pytest.skip(f"the data set {corpus} is absent; see training/README.md")
    return datasets.talks(corpus, "test*" if corpus == "textberg" else "*")


def moves(talks, alignments):
    return sum(effort.score(found.links, talk.links).minimum for talk, found in zip(talks, alignments, strict=True))


@pytest.mark.parametrize(
    ("corpus", "method", "most"),
    [
        ("ciair", "timed", 102),
        ("ciair", "lexical", 200),
        ("naist", "timed", 163),
        ("naist", "lexical", 270),
        ("textberg", "lexical", 167),
        ("parice", "lexical", 62),
    ],
)
def test_real_texts_need_few_moves_and_get_no_warning(corpus, method, most):
    talks = documents(corpus).values()
    alignments = [align(talk, method) for talk in talks]
    assert moves(talks, alignments) <= most
    assert {(found.method, found.warning) for found in alignments} == {(method, "")}


@pytest.mark.parametrize("fault", [retiming.mistyped_time, retiming.paused_in_a_break, retiming.clock_restarts])
def test_a_fault_in_the_times_of_every_real_talk_is_named_and_costs_little(fault):
    talks = [fault(talk, Random(name)) for name, talk in documents("naist").items()]
    alignments = [align(talk) for talk in talks]
    assert moves(talks, alignments) <= 170
    assert {(found.method, len(found.warnings)) for found in alignments} == {("timed", 1)}


def test_real_talks_on_a_shared_clock_are_noticed_when_swapped():
    talks = list(documents("ciair").values())[::3]
    assert sum(SWAPPED in align(augmentation.swapped(talk, None)).warnings for talk in talks) >= len(talks) - 1
