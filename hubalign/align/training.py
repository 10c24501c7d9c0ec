"""Fitting the networks to reference alignments, from nothing or onward from others."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass
from typing import NamedTuple

from hubalign import effort
from hubalign.align.aligner import align
from hubalign.align.arrays import Ints, ints
from hubalign.align.fitting import Example, Recipe, example, fit
from hubalign.align.knowledge import Knowledge
from hubalign.align.search import coarse_pass, fine_pass
from hubalign.align.talk import TalkProfile
from hubalign.align.weights import Weights
from hubalign.model import Bitext, Link, Progress, no_progress

ROUGH = Recipe(units=16, members=1, steps=1500, rate=0.01, decay=0.1, dropout=0.05)
FINE = Recipe(units=24, members=3, steps=3000, rate=0.006, decay=0.15, dropout=0.1)
ONWARD = Recipe(units=12, members=1, steps=200, rate=0.004, decay=0.5, dropout=0.1)
_FOLDS = 4


@dataclass(frozen=True)
class Lesson:
    talk: TalkProfile
    reference: Ints

    @classmethod
    def of(cls, talk: TalkProfile, links: Sequence[Link]) -> "Lesson":
        return cls(talk, ints([(a.start, a.stop, b.start, b.stop) for a, b, *_ in effort.one_sided_apart(links)]).T)


class Trial(NamedTuple):
    """Cross-validated minimum moves with the old weights and with the new, and the new ones fitted to everything."""

    before: int
    after: int
    weights: Weights


def train(lessons: Sequence[Lesson], without: Collection[str] = (), executor: Executor | None = None) -> Weights:
    """Every network that the lessons call for. `without` names groups of features that the second pass leaves out."""
    first = [
        {
            each.talk.network("rough"): example(
                *coarse_pass.search(each.talk, *coarse_pass.guide(each.talk))[:2], each.reference
            )
        }
        for each in lessons
    ]
    weights = _fitted(first, ROUGH, {}, executor)
    second = [_fine_examples(each, weights, without) for each in lessons if each.talk.translations is not None]
    return {**weights, **_fitted(second, FINE, {}, executor)}


def adapt(groups: Sequence[Sequence[Bitext]], knowledge: Knowledge, progress: Progress = no_progress) -> Trial:
    """Fit the second pass onward to corrected talks. No talk is tested with weights that have seen its group."""
    old = knowledge.weights
    progress("Reading the confirmed rows", 0)
    examples = [
        [_fine_examples(Lesson.of(TalkProfile.of(talk, knowledge.glossary), talk.links or ()), old) for talk in group]
        for group in groups
    ]
    folds, moves = min(_FOLDS, len(groups)), [0, 0]
    for fold in range(folds):
        progress("Cross-validating", (fold + 1) / (folds + 2))
        seen = (each for number, group in enumerate(examples) if number % folds != fold for each in group)
        for k, weights in enumerate((old, _fitted(seen, ONWARD, old))):
            for talk in (talk for group in groups[fold::folds] for talk in group):
                found = align(talk, knowledge=Knowledge(knowledge.glossary, weights))
                moves[k] += effort.score(found.links, talk.links or ()).minimum
    return Trial(moves[0], moves[1], _fitted((each for group in examples for each in group), ONWARD, old))


def _fine_examples(lesson: Lesson, weights: Weights, without: Collection[str] = ()) -> dict[str, Example]:
    """By network: one without times and, if the times say anything, one with."""
    talk, first = coarse_pass.first_pass(lesson.talk, weights)
    searches = (fine_pass.search(talk, first, timed) for timed in (True, False))
    named = {talk.network(fine_pass.stage(evidence)): (evidence, lattice) for evidence, lattice in searches}
    return {name: example(*each, lesson.reference, without) for name, each in named.items()}


def _fitted(
    examples: Iterable[Mapping[str, Example]], recipe: Recipe, old: Weights, executor: Executor | None = None
) -> Weights:
    by_network: dict[str, list[Example]] = defaultdict(list)
    for each in examples:
        for name, one in each.items():
            by_network[name].append(one)
    jobs = by_network.values(), [recipe] * len(by_network), map(old.get, by_network)
    return {**old, **dict(zip(by_network, executor.map(fit, *jobs) if executor else map(fit, *jobs), strict=True))}
