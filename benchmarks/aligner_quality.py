"""The work that the aligner leaves. No talk is aligned with weights that have seen any interpretation of its speech."""

from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from random import Random

import numpy as np
from scipy.stats import mannwhitneyu

from benchmarks import report
from benchmarks.report import show
from hubalign import effort
from hubalign.align import Knowledge, align, realign
from hubalign.align.examples import LabelledTalk
from hubalign.align.timing.messages import SWAPPED
from hubalign.model import AlignedBitext, Link, RowState, chain
from hubalign.model.excerpt import FOLLOWING
from training import datasets
from training.aligner import augmentation, fitting, retiming, training_set
from training.aligner.augmentation import Augmentation

BERTALIGN = {"ciair": 320, "naist": 487, "textberg": 115, "parice": 40}
HUNALIGN = {"textberg": 255, "parice": 89}
SPOKEN = "ciair", "naist"
FOLDS = 4
KnowledgeFor = Callable[[str], Knowledge]
"""Gives what to align a talk with, from its name."""


@cache
def held_out(embedding: bool = False, without: tuple[str, ...] = (), seed: int = 0) -> KnowledgeFor:
    """For each spoken talk, weights that were trained on the other folds of speeches."""
    names = [name for corpus in SPOKEN for name in datasets.talks(corpus)]
    speeches = list(dict.fromkeys(map(datasets.speech, names)))
    fold_of = {name: speeches.index(datasets.speech(name)) % FOLDS for name in names}
    fitted = [
        _trained([name for name in names if fold_of[name] != fold], embedding, without, seed) for fold in range(FOLDS)
    ]
    return lambda name: fitted[fold_of[name]]


def interpreted() -> None:
    """Each method on the two spoken corpora."""
    for corpus in SPOKEN:
        naive = _effort(corpus, "naive", _builtin)
        for method, knowledge_for, most_moves, most_percent in (
            ("naive", _builtin, None, None),
            ("length", _builtin, None, None),
            ("lexical", held_out(), int(0.85 * BERTALIGN[corpus]), 40.7),
            ("timed", held_out(), int(0.5 * BERTALIGN[corpus]), 22.2),
        ):
            found = _effort(corpus, method, knowledge_for)
            note = f"greedy {found.greedy}, F1 {found.matches.f1:.3f}"
            show(f"{corpus} {method}: minimum moves", found.minimum, most_moves, note=note)
            show(f"{corpus} {method}: greedy as % of naive", 100 * found.greedy / naive.greedy, most_percent)


def across_corpora() -> None:
    """Each spoken corpus, with weights that have seen only the other."""
    for seen, unseen in (SPOKEN, SPOKEN[::-1]):
        knowledge_for = _always(_trained(datasets.talks(seen)))
        for method in ("timed", "lexical"):
            show(f"trained on {seen}, {method} on {unseen}", _effort(unseen, method, knowledge_for).minimum)


def other_languages() -> None:
    """EPTIC, of which the built-in weights have seen nothing, and for which there is no dictionary."""
    for method in ("naive", "lexical", "timed"):
        show(f"eptic {method}", _effort("eptic", method, _builtin).minimum)


def hard_cases() -> None:
    """The default method on talks that were made harder."""
    same_times: list[Augmentation] = [retiming.clocks_apart, retiming.clocks_drift]
    gaps: list[Augmentation] = [augmentation.late_start, augmentation.drop_out]
    poor_evidence: list[Augmentation] = [
        retiming.some_times,
        augmentation.recognised,
        retiming.consecutive,
        retiming.other_cut,
        retiming.even_times,
    ]
    for corpus in SPOKEN:
        timed, lexical = (_effort(corpus, method, held_out()).minimum for method in ("timed", "lexical"))
        for most, cases in ((1.1 * timed, same_times), (1.25 * timed, gaps), (lexical, poor_evidence)):
            for case in cases:
                show(f"{corpus} {case.__name__}", _effort(corpus, None, held_out(), case).minimum, int(most))


def faulty_times() -> None:
    """One fault in every talk, with the built-in weights."""
    for corpus in SPOKEN:
        sound = _effort(corpus, None, _builtin).minimum
        show(f"{corpus} no fault", sound)
        for fault in (retiming.mistyped_time, retiming.clock_restarts, retiming.paused_in_a_break):
            show(f"{corpus} {fault.__name__}", _effort(corpus, None, _builtin, fault).minimum, int(1.1 * sound))
        show(f"{corpus} paused_in_speech", _effort(corpus, None, _builtin, retiming.paused_in_speech).minimum)
        swapped = [augmentation.swapped(talk, Random()) for talk in datasets.talks(corpus).values()]
        noticed = sum(SWAPPED in align(talk).warnings for talk in swapped)
        show(f"{corpus} swapped: talks with the warning", noticed, note=f"of {len(swapped)}")


def written() -> None:
    """The `lexical` method on translations."""
    found = effort.Matches()
    for number, article in enumerate(datasets.articles()[training_set.TRAINING_ARTICLES :]):
        text = datasets.parallel(article, 0.1, number)
        found += effort.matches(align(text, "lexical").links, text.links)
    show("kyoto, a tenth of each side removed: % of pairs found", 100 * found.recall, least=90)
    for corpus, moves in HUNALIGN.items():
        show(f"{corpus} lexical, no dictionary", _effort(corpus, "lexical", _builtin).minimum, moves - 1)


def confidence() -> None:
    """How well a row's confidence tells whether it is right."""
    rows: list[tuple[float | None, bool]] = []
    expected, moves = 0.0, 0
    for corpus in SPOKEN:
        for name, talk in datasets.talks(corpus).items():
            links, reference = align(talk, None, held_out()(name)).links, effort.one_sided_apart(talk.links)
            wanted = {link.sides for link in reference}
            rows += [(link.confidence, link.sides in wanted) for link in links]
            expected += effort.moves_left(links)
            moves += effort.minimum(links, reference)
    sure, right = np.array(rows, dtype=float).T
    bins = np.minimum(10 * sure, 9).astype(int)
    show("expected calibration error, ten bins", np.abs(np.bincount(bins, sure - right)).sum() / len(rows), 0.04)
    area = mannwhitneyu(sure[right == 1], sure[right == 0]).statistic / right.sum() / (1 - right).sum()
    show("AUROC", float(area), least=0.88)
    show("% of the wrong rows among the least sure 30%", 100 * np.mean(sure[right == 0] <= np.quantile(sure, 0.3)))
    show("moves expected", expected, note=f"against {moves} found")


def annotator() -> None:
    """What realigning after each fix saves a simulated annotator."""
    for corpus in SPOKEN:
        alone, helped, floor = (
            sum(_edits(talk, held_out()(name), aid) for name, talk in datasets.talks(corpus).items())
            for aid in ("none", "realign", "oracle")
        )
        note = f"{alone} without, {floor} if one fix mended its whole stretch"
        show(f"{corpus}: edits with realignment after each fix", helped, int(0.8 * alone), note=note)


def seeds() -> None:
    """How much the figures move when training starts from other random numbers."""
    for seed in range(3):
        for method in ("timed", "lexical"):
            for corpus in SPOKEN:
                show(f"seed {seed}: {corpus} {method}", _effort(corpus, method, held_out(seed=seed)).minimum)


def ablation() -> None:
    """The second pass, trained without each group of features."""
    for group in ("nothing", "words", "length", "time", "pauses", "style"):
        knowledge_for = held_out(without=(group,))
        timed = sum(_effort(corpus, "timed", knowledge_for).minimum for corpus in SPOKEN)
        lexical = sum(_effort(corpus, "lexical", knowledge_for).minimum for corpus in SPOKEN)
        first_fold = _always(knowledge_for(min(datasets.talks("ciair"))))
        text = sum(_effort(corpus, "lexical", first_fold).minimum for corpus in HUNALIGN)
        show(f"second pass without {group}: moves", timed, note=f"lexical {lexical}, written text {text}")


def embedding() -> None:
    """The `embedding` method with LaBSE."""
    for corpus, moves in BERTALIGN.items():
        knowledge_for = held_out(embedding=True) if corpus in SPOKEN else _builtin
        show(f"{corpus} embedding", _effort(corpus, "embedding", knowledge_for).minimum, moves - 1)


@cache
def _training_set(embedding: bool) -> tuple[dict[str, list[LabelledTalk]], list[LabelledTalk]]:
    encoder = training_set.labse() if embedding else None
    return training_set.spoken(encoder), training_set.written(encoder)


def _trained(
    names: Collection[str], embedding: bool = False, without: Collection[str] = (), seed: int = 0
) -> Knowledge:
    spoken, texts = _training_set(embedding)
    talks = [copy for name in names for copy in spoken[name]] + texts
    with ThreadPoolExecutor() as executor:
        return Knowledge(weights=fitting.train(talks, executor, without, seed), encoder=training_set.labse())


def _builtin(_name: str) -> Knowledge:
    return Knowledge(encoder=training_set.labse())


def _always(knowledge: Knowledge) -> KnowledgeFor:
    return lambda _name: knowledge


def _effort(
    corpus: str, method: str | None, knowledge_for: KnowledgeFor, augment: Augmentation | None = None
) -> effort.Effort:
    total = effort.Effort()
    for name, original in datasets.talks(corpus, "test*" if corpus == "textberg" else "*").items():
        talk = augment(original, Random(f"test {name}")) if augment else original
        total += effort.score(align(talk, method, knowledge_for(name)).links, talk.links)
    return total


def _edits(talk: AlignedBitext, knowledge: Knowledge, aid: str) -> int:
    """The edits of an annotator who fixes the first wrong row, confirms it and goes on."""
    links, reference = align(talk, None, knowledge).links, effort.one_sided_apart(talk.links)
    edits = 0
    for row, wanted in enumerate(reference):
        if links[row].sides == wanted.sides:
            links[row] = links[row]._replace(state=RowState.CONFIRMED)
            continue
        before = links[row:]
        after = [wanted._replace(state=RowState.CONFIRMED), *_below(before, *wanted.below)]
        edits += effort.minimum(before, after)
        links[row:] = after
        if aid == "oracle":  # all comes right down to the next cut that was right already
            cuts = {link.below for link in before}
            last = next(index for index in range(row, len(reference)) if reference[index].below in cuts)
            rest = [link for link in after if link.position >= sum(reference[last].below)]
            links[row:] = [*reference[row : last + 1], *rest]
        elif aid == "realign" and len(after) > 1:
            following = range(row + 1, min(row + 1 + FOLLOWING, len(links)))
            links = realign(talk.with_links(links), following, knowledge=knowledge)
    return edits


def _below(links: list[Link], i: int, j: int) -> list[Link]:
    """What is left of the rows below a cut."""
    shapes = (
        (max(link.source.stop, i) - max(link.source.start, i), max(link.target.stop, j) - max(link.target.start, j))
        for link in links
    )
    return chain(shapes, i, j)


if __name__ == "__main__":
    report.main(
        [interpreted, across_corpora, hard_cases, faulty_times, written, confidence, annotator],
        [other_languages, seeds, ablation, embedding],
    )
