"""The lexicon extractor against its targets: python -m benchmarks.lexicon [PART…]

The other tools' figures are recorded ones; docs/lexicon.md says how they were measured. Times are processor seconds.
"""

import os
import random
import tempfile
import time
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from benchmarks import data, lexicon_data, report
from benchmarks.lexicon_data import Fifth, Pairs
from hubalign.align import align
from hubalign.lexicon.arrays import Mask, Numbers, Values, sparse
from hubalign.lexicon.collection import TalkText
from hubalign.lexicon.experiment import unseen_precision
from hubalign.lexicon.extractor import Extractor, vectors
from hubalign.lexicon.known import Corpora, Known
from hubalign.lexicon.ranking import DEPTH, Ranking, among, skewness
from hubalign.lexicon.rows import Aligned
from hubalign.lexicon.suggesting import Queue
from hubalign.lexicon.terms import Role, squeezed
from hubalign.services import talks, word_pairs
from hubalign.services.extraction import extract
from hubalign.storage.project import Project

_VECMAP = {"kyoto": (12.8, 2.7), "debian": (4.0, None), "office": (8.6, None)}  # MAP and skewness
_EFLOMAL = {20_000: 76.5, 1000: 68.6, 100: 61.2}  # top-1
_VECMAP_SECONDS, _EFLOMAL_SECONDS = 167, 25.2  # only the second includes tokenising


def comparable() -> None:
    kyoto = lexicon_data.load("kyoto")
    seconds, _ = _suggest(data.KYOTO / "en.txt.xz", data.KYOTO / "ja.txt.xz", "--top", 100)
    report.show("the command, seconds", seconds, most=_VECMAP_SECONDS / 4)
    _held_out("kyoto", [(kyoto.seed, kyoto.test)], 2)


def technical() -> None:
    """The texts are small, so each fifth of the words is tested in turn. The networks were fitted on `office`."""
    for name in ("debian", "office"):
        benchmark = lexicon_data.load(name)
        every = sorted(benchmark.seed + benchmark.dev + benchmark.test)
        words = sorted({word for word, _ in every})
        random.Random(0).shuffle(words)
        part = {word: k % 5 for k, word in enumerate(words)}
        folds = [
            ([p for p in every if (part[p[0]] - k) % 5 > 1], [p for p in every if part[p[0]] == k]) for k in range(5)
        ]
        _held_out(name, folds, 3)


def aligned() -> None:
    kyoto = lexicon_data.load("kyoto")
    seconds, _ = _suggest("--aligned", data.KYOTO / "parallel.tsv.xz")
    report.show("the command on 20,030 pairs, seconds", seconds, most=_EFLOMAL_SECONDS / 5)
    for size, starts in ((20_000, [0]), (1000, range(0, 10_000, 1000)), (100, range(0, 20_000, 500))):
        right, scores = map(np.concatenate, zip(*(_firsts(kyoto.parallel[k : k + size]) for k in starts), strict=True))
        least, note = _EFLOMAL[size] + 5 * (size == 20_000), f"{len(right)} words, mean score {scores.mean():.2f}"
        report.show(f"top-1 on {size:,} pairs", 100 * right.mean(), least=least, note=note)


def hidden() -> None:
    """The test talks, as the aligner leaves them, with each fifth of the dictionary hidden in turn."""
    own, none = _aligned(lexicon_data.test_talks()), np.zeros(0, int)
    corpora, rows = lexicon_data.as_rows(own, ("ja", "en"))
    listed = Known().listed(corpora, [np.flatnonzero(corpora[0].wholes)], None)
    sides, texts, found = vectors(corpora, (listed[:, 0], none)), [TalkText.of(*e, "ja") for e in own.items()], []
    for known in (Known(hidden=Fifth(number)) for number in range(5)):
        lost = listed[[corpora[0].text(term) in known.hidden for term in listed[:, 0]]]
        extractor, queue = (
            Extractor(sides, known, rows),
            Queue(("ja", "en")).refresh(texts, [[], []], known).suggestions,
        )
        places = {(each.pair.first, squeezed(each.pair.second, "en")): k for k, each in enumerate(queue, 1)}
        met = extractor.rows.holders[lost[:, 0]].multiply(extractor.rows.nouns.T.tocsr()[lost[:, 1]]).sum(axis=1)
        ranking = extractor.rank(np.unique(lost[:, 0]), 10, unaligned=False)
        for (one, two), meetings in zip(lost, met, strict=True):
            rank = [*ranking.targets[ranking.terms == one][0], two].index(two) + 1
            found.append((meetings, rank, places.get((corpora[0].text(one), squeezed(corpora[1].text(two), "en")), 0)))
    for least in (1, 2, 5):
        _, ranks, queued = np.array([each for each in found if each[0] >= least]).T
        note = ", ".join(f"{(ranks <= k).sum()} within rank {k}" for k in (1, 3, 10))
        report.show(f"hidden pairs that share {least} or more rows", len(ranks), note=note)
        report.show("  in the queue", (queued > 0).sum(), note=f"median place {np.median(queued[queued > 0]):.0f}")


def project() -> None:
    """A suggestion that has no label counts as wrong, and is printed. A third of CIAIR was used for fitting."""
    _project("all of CIAIR", data.talks("ciair"), 100)
    _project("its test talks", lexicon_data.test_talks(), 50)


def _project(name: str, own: data.Talks, first: int) -> None:
    labels = lexicon_data.labels()
    with tempfile.TemporaryDirectory() as folder, Project(Path(folder, "p.hubalign"), create=True) as opened:
        talks.add(opened, [talks.NewTalk(*each, "timed") for each in _aligned(own).items()], "")
        start = time.process_time()
        queue = extract(opened.path).suggestions
        whole, again = time.process_time() - start, []
        for each in queue[:20]:
            word_pairs.decide(opened, {each.pair: word_pairs.Verdict.ACCEPTED}, "")
            start = time.process_time()
            extract(opened.path)
            again.append(time.process_time() - start)
    judged = [labels.get(lexicon_data.digest(each.pair.first, each.pair.second)) for each in queue]
    for each in (each for each, label in zip(queue, judged, strict=True) if label is None):
        print("no label:", each.pair.first, each.pair.second)
    right = np.array([bool(label) for label in judged])
    report.show(
        f"{name}: right among the first {first}",
        right[:first].sum(),
        least=0.9 * first,
        note=f"{right.sum()} of all {len(queue)}",
    )
    _calibration(np.array([each.score for each in queue]), right)
    report.show("a full run, seconds", whole)
    report.show(
        "after an accepted pair, as a share of it", np.mean(again) / whole, most=0.1, note=f"worst {max(again):.2f} s"
    )


def scale() -> None:
    """Beyond Kyoto's own sentences, each further one joins the halves of two."""
    chance = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        paths = []
        for name, text in zip(lexicon_data.LANGUAGES, lexicon_data.load("kyoto").texts, strict=True):
            halves = (chance.sample(text, 2) for _ in range(500_000 - len(text)))
            more = (one[: len(one) // 2] + two[len(two) // 2 :] for one, two in halves)
            paths.append(_written(Path(folder, name), [*text, *more]))
        for method in ("best", "centering", "lp"):
            seconds, megabytes = _suggest(*paths, "--method", method)
            report.show(f"{method} on 500,000 sentences a side, MB", megabytes, most=4096, note=f"{seconds:.0f} s")


def _held_out(name: str, folds: Sequence[tuple[Pairs, Pairs]], factor: float) -> None:
    benchmark = lexicon_data.load(name)
    corpora = lexicon_data.corpora(benchmark.texts)
    wanted = Known([pair for fold in folds for part in fold for pair in part]).given(corpora)
    sides, figures, scores, right = vectors(corpora, (wanted[:, 0], wanted[:, 1])), [], [], []
    for seed, test in folds:
        extractor, answers = Extractor(sides, Known(seed, builtin=False)), Known(test).given(corpora)
        ranking = extractor.rank(np.unique(answers[:, 0]), DEPTH)
        n10 = ranking.n10(np.union1d(corpora[1].common_nouns(10), ranking.targets[:, :10]))
        precision = ranking.mean_precision(answers), unseen_precision(ranking, answers, extractor.given)
        figures.append([*precision, skewness(n10), *(ranking.found_within(answers, k) for k in (1, 10))])
        scores.append(ranking.scores[:, :10].ravel())
        right.append(ranking.hits(answers)[:, :10].ravel())
    precise, unseen, skew, first, ten = np.mean(figures, axis=0)
    report.show(f"{name}: MAP", precise, least=factor * _VECMAP[name][0], note=f"top-1 {first:.1f}, top-10 {ten:.1f}")
    report.show(f"{name}: MAP where the Japanese word is in no seed", unseen)
    report.show(f"{name}: N10 skewness", skew, most=_VECMAP[name][1])
    _calibration(np.concatenate(scores), np.concatenate(right))


def _firsts(rows: Pairs) -> tuple[Mask, Values]:
    """For test words that share two rows with a listed translation: is the first candidate one? And its score."""
    kyoto, corpora = lexicon_data.load("kyoto"), lexicon_data.corpora(list(zip(*rows, strict=True)))
    known, answers = Known(kyoto.seed, builtin=False), Known(kyoto.test).given(corpora)
    asked, given = np.unique(answers[_meetings(corpora, answers) >= 2, 0]), known.given(corpora)
    if not len(asked):
        return np.zeros(0, bool), np.zeros(0)
    sides = vectors(corpora, (np.append(asked, given[:, 0]), given[:, 1]), rough=True)
    ranking: Ranking = Extractor(sides, known, Aligned.line_by_line(len(rows), corpora)).rank(asked, 1, unaligned=False)
    return among(asked, ranking.targets[:, 0], answers), ranking.scores[:, 0]


def _meetings(corpora: Corpora, answers: Numbers) -> Values:
    one, two = (
        sparse(corpus.term[token], corpus.sentence_of(token), (len(corpus), corpus.sentences))[
            answers[:, side]
        ].minimum(1)
        for side, corpus in enumerate(corpora)
        for token in [corpus.has(Role.TOKEN)]
    )
    return np.asarray(one.multiply(two).sum(axis=1))


def _calibration(scores: Values, right: Mask) -> None:
    for low, high in ((0, 0.1), (0.1, 0.3), (0.3, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 1)):
        if (inside := (low < scores) & (scores <= high)).any():
            note = f"of {inside.sum()}, whose mean score is {scores[inside].mean():.2f}"
            report.show(f"  share that is right, for scores from {low} to {high}", right[inside].mean(), note=note)


def _aligned(own: data.Talks) -> data.Talks:
    return {name: talk.with_links(align(talk).links) for name, talk in own.items()}


def _suggest(*arguments: object) -> tuple[float, float]:
    """For the test words. Gives the processor seconds of all processes, and the megabytes of the largest."""
    words = dict.fromkeys(word for word, _ in lexicon_data.load("kyoto").test)
    with tempfile.TemporaryDirectory() as folder:
        asked = "--seed", data.KYOTO / "seed.tsv", "--words", _written(Path(folder, "words"), words)
        before = os.times()
        _, megabytes = report.command("lexicon", "suggest", *arguments, *asked)
    return sum(os.times()[2:4]) - sum(before[2:4]), megabytes


def _written(path: Path, lines: Iterable[str]) -> Path:
    path.write_text("\n".join(lines), "utf-8")
    return path


if __name__ == "__main__":
    if hasattr(os, "sched_setaffinity"):  # the other tools were timed on one core
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:1])
    report.main([project, comparable, technical, aligned, hidden], [scale])
