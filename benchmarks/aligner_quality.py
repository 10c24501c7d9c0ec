"""The work that the aligner leaves. No talk is aligned with weights that have seen any interpretation of its speech."""

from collections.abc import Callable, Collection
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from random import Random

import numpy as np
from scipy.stats import mannwhitneyu

from benchmarks import data, lessons, report
from benchmarks import hardships as h
from benchmarks.report import show
from hubalign import effort
from hubalign.align import Knowledge, align, realign, training
from hubalign.model import AlignedBitext, Link, RowState, chain
from hubalign.model.excerpt import FOLLOWING

BERTALIGN = {"ciair": 320, "naist": 487, "textberg": 115, "parice": 40}
HUNALIGN = {"textberg": 255, "parice": 89}
SPOKEN = "ciair", "naist"
FOLDS = 4
Knowing = Callable[[str], Knowledge]


@cache
def _lessons(embedding: bool) -> tuple[dict[str, list[training.Lesson]], list[training.Lesson]]:
    encoder = lessons.labse() if embedding else None
    return lessons.spoken(encoder), lessons.written(encoder)


def _trained(talks: Collection[str], embedding: bool = False, without: Collection[str] = ()) -> Knowledge:
    spoken, text = _lessons(embedding)
    with ThreadPoolExecutor() as executor:
        weights = training.train([lesson for name in talks for lesson in spoken[name]] + text, without, executor)
    return Knowledge(weights=weights, encoder=lessons.labse())


@cache
def held_out(embedding: bool = False, without: tuple[str, ...] = ()) -> Knowing:
    names = [name for corpus in SPOKEN for name in data.talks(corpus)]
    speeches = list(dict.fromkeys(map(data.speech, names)))
    fold = {name: speeches.index(data.speech(name)) % FOLDS for name in names}
    fitted = [_trained([name for name in names if fold[name] != k], embedding, without) for k in range(FOLDS)]
    return lambda name: fitted[fold[name]]


def _effort(corpus: str, method: str | None, knowing: Knowing, hardship: h.Hardship | None = None) -> effort.Effort:
    total = effort.Effort()
    for name, talk in data.talks(corpus, "test*" if corpus == "textberg" else "*").items():
        talk = hardship(talk, Random(f"test {name}")) if hardship else talk
        total += effort.score(align(talk, method, knowing(name)).links, talk.links)
    return total


def _builtin(_name: str) -> Knowledge:
    return Knowledge(encoder=lessons.labse())


def interpreted() -> None:
    for corpus in SPOKEN:
        naive = _effort(corpus, "naive", _builtin)
        for method, share, paper in (
            ("naive", None, None),
            ("length", None, None),
            ("lexical", 0.85, 40.7),
            ("timed", 0.5, 22.2),
        ):
            found = _effort(corpus, method, held_out() if share else _builtin)
            note = f"greedy {found.greedy}, F1 {found.matches.f1:.3f}"
            show(
                f"{corpus} {method}: minimum moves", found.minimum, share and int(share * BERTALIGN[corpus]), note=note
            )
            show(f"{corpus} {method}: greedy as % of naive", 100 * found.greedy / naive.greedy, paper)


def across_corpora() -> None:
    for seen, unseen in (SPOKEN, SPOKEN[::-1]):
        knowing = dict.fromkeys(data.talks(unseen), _trained(data.talks(seen))).__getitem__
        for method in ("timed", "lexical"):
            show(f"trained on {seen}, {method} on {unseen}", _effort(unseen, method, knowing).minimum)


def hard_cases() -> None:
    for corpus in SPOKEN:
        timed, lexical = (_effort(corpus, method, held_out()).minimum for method in ("timed", "lexical"))
        for most, cases in (
            (1.1 * timed, (h.clocks_apart, h.clocks_drift)),
            (1.25 * timed, (h.late_start, h.drop_out)),
            (lexical, (h.some_times, h.recognised, h.consecutive, h.other_cut, h.even_times)),
        ):
            for case in cases:
                show(f"{corpus} {case.__name__}", _effort(corpus, None, held_out(), case).minimum, int(most))


def written() -> None:
    found = effort.Matches()
    for number, article in enumerate(data.articles()[lessons.TRAINING_ARTICLES :]):
        text = data.parallel(article, 0.1, number)
        found += effort.matches(align(text, "lexical").links, text.links)
    show("kyoto, a tenth of each side removed: % of pairs found", 100 * found.recall, least=90)
    for corpus, moves in HUNALIGN.items():
        show(f"{corpus} lexical, no dictionary", _effort(corpus, "lexical", _builtin).minimum, moves - 1)


def confidence() -> None:
    rows, left, moves = list[tuple[float | None, bool]](), 0.0, 0
    for name, talk in (each for corpus in SPOKEN for each in data.talks(corpus).items()):
        links, right = align(talk, None, held_out()(name)).links, effort.one_sided_apart(talk.links)
        wanted = {link.sides for link in right}
        rows += [(link.confidence, link.sides in wanted) for link in links]
        left, moves = left + effort.moves_left(links), moves + effort.minimum(links, right)
    sure, good = np.array(rows, dtype=float).T
    bins = np.minimum(10 * sure, 9).astype(int)
    show("expected calibration error, ten bins", np.abs(np.bincount(bins, sure - good)).sum() / len(rows), 0.04)
    area = mannwhitneyu(sure[good == 1], sure[good == 0]).statistic / good.sum() / (1 - good).sum()
    show("AUROC", float(area), least=0.88)
    show("% of the wrong rows among the least sure 30%", 100 * np.mean(sure[good == 0] <= np.quantile(sure, 0.3)))
    show("moves expected", left, note=f"against {moves} found")


def _corrected(talk: AlignedBitext, knowledge: Knowledge, aid: str) -> int:
    """The edits of an annotator who fixes the first wrong row, confirms it and goes on."""
    links, edits, reference = align(talk, None, knowledge).links, 0, effort.one_sided_apart(talk.links)
    for row, wanted in enumerate(reference):
        if links[row].sides == wanted.sides:
            links[row] = links[row]._replace(state=RowState.CONFIRMED)
            continue
        (i, j), before = wanted.below, links[row:]
        rest = ((max(x.below[0], i) - max(x.above[0], i), max(x.below[1], j) - max(x.above[1], j)) for x in before)
        after: list[Link] = [wanted._replace(state=RowState.CONFIRMED), *chain(rest, i, j)]
        edits, links[row:] = edits + effort.minimum(before, after), after
        if aid == "oracle":  # all comes right down to the next cut that was right already
            right = {link.below for link in before}
            stop = next(k for k in range(row, len(reference)) if reference[k].below in right) + 1
            links[row:] = [*reference[row:stop], *(x for x in after if x.position >= sum(reference[stop - 1].below))]
        elif aid == "realign" and len(after) > 1:
            following = range(row + 1, min(row + 1 + FOLLOWING, len(links)))
            links = realign(talk.with_links(links), following, knowledge=knowledge)
    return edits


def annotator() -> None:
    for corpus in SPOKEN:
        alone, helped, floor = (
            sum(_corrected(talk, held_out()(name), aid) for name, talk in data.talks(corpus).items())
            for aid in ("none", "realign", "oracle")
        )
        note = f"{alone} without, {floor} if one fix mended its whole stretch"
        show(f"{corpus}: edits with realignment after each fix", helped, int(0.8 * alone), note=note)


def ablation() -> None:
    for group in ("nothing", "words", "length", "time", "pauses", "style"):
        knowing = held_out(without=(group,))
        timed, lexical = (sum(_effort(x, method, knowing).minimum for x in SPOKEN) for method in ("timed", "lexical"))
        other = dict.fromkeys((n for x in HUNALIGN for n in data.talks(x)), knowing(min(data.talks("ciair"))))
        text = sum(_effort(corpus, "lexical", other.__getitem__).minimum for corpus in HUNALIGN)
        show(f"second pass without {group}: moves", timed, note=f"lexical {lexical}, written text {text}")


def embedding() -> None:
    for corpus, moves in BERTALIGN.items():
        knowing = held_out(embedding=True) if corpus in SPOKEN else _builtin
        show(f"{corpus} embedding", _effort(corpus, "embedding", knowing).minimum, moves - 1)


if __name__ == "__main__":
    report.main([interpreted, across_corpora, hard_cases, written, confidence, annotator], [ablation, embedding])
