"""Fitting the second pass onward to corrected talks. The built-in weights are made by the `training` package."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from hubalign import effort
from hubalign.align.examples import ExamplesByNetwork, LabelledTalk, by_network, fine_examples
from hubalign.align.knowledge import Knowledge
from hubalign.align.search.decoding import decode
from hubalign.align.weights import Weights
from hubalign.model import AlignedBitext, Progress, no_progress

_FOLDS = 4


class Adaptation(NamedTuple):
    """Weights fitted to some talks, and how much they help."""

    before: int
    after: int
    """Cross-validated minimum moves, with the old weights and with the new."""
    weights: Weights
    """Fitted to all of the talks."""


def adapt(
    groups: Sequence[Sequence[AlignedBitext]], knowledge: Knowledge, progress: Progress = no_progress
) -> Adaptation:
    """Fit the second pass onward to corrected talks. No talk is tested with weights that have seen its group."""
    from hubalign.align import crf  # autograd takes time to import, and aligning does not need it

    old, glossary = knowledge.weights, knowledge.glossary
    progress("Reading the confirmed rows", 0)
    examples = [[fine_examples(LabelledTalk.of(talk, glossary), old) for talk in group] for group in groups]

    def adapted(group_numbers: Iterable[int]) -> Weights:
        seen = by_network(example for number in group_numbers for example in examples[number])
        return old | {name: crf.fit(own, crf.ADAPTING, old[name]) for name, own in seen.items()}

    def moves(group_numbers: Iterable[int], weights: Weights) -> int:
        talks = (pair for number in group_numbers for pair in zip(groups[number], examples[number], strict=True))
        return sum(_moves_left(talk, own, weights) for talk, own in talks)

    folds = min(_FOLDS, len(groups))
    before = after = 0
    for fold in range(folds):
        progress("Cross-validating", (fold + 1) / (folds + 2))
        held_out = range(fold, len(groups), folds)
        before += moves(held_out, old)
        after += moves(held_out, adapted(number for number in range(len(groups)) if number not in held_out))
    return Adaptation(before, after, adapted(range(len(groups))))


def _moves_left(talk: AlignedBitext, examples: ExamplesByNetwork, weights: Weights) -> int:
    """The minimum moves that the default method leaves. The talk's first example has all that it would work out."""
    name, example = next(iter(examples.items()))
    return effort.score(decode(example.lattice, example.scores(weights[name])).links(), talk.links).minimum
