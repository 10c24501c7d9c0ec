"""The lexicon extractor's ranks and speed: python -m benchmarks.lexicon [PART…]

The other tools' figures are recorded ones; docs/lexicon.md says how they were measured. Times are processor seconds.
"""

import os
import random
import tempfile
import time
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from benchmarks import report
from hubalign.align import align
from hubalign.languages import DICTIONARY_PAIR
from hubalign.lexicon.arrays import Floats, Integers, Mask, is_pair, sparse
from hubalign.lexicon.corpus.monolingual import Corpora
from hubalign.lexicon.corpus.occurrences import TermRole
from hubalign.lexicon.corpus.talks import TalkText
from hubalign.lexicon.corpus.term_forms import comparison_form
from hubalign.lexicon.evaluation import unseen_map
from hubalign.lexicon.evidence.embeddings import embed_both
from hubalign.lexicon.extractor import Extractor
from hubalign.lexicon.hubness import skewness
from hubalign.lexicon.queue.suggestion_queue import SuggestionQueue
from hubalign.lexicon.ranking import MAP_DEPTH
from hubalign.lexicon.seeds import SeedLexicon, TextPair, find_pairs
from hubalign.services import talks
from hubalign.services.lexicon import word_pairs
from hubalign.services.lexicon.extraction import extract
from hubalign.storage.project import Project
from training import datasets
from training.lexicon import texts
from training.lexicon.labels import label_of
from training.lexicon.texts import LANGUAGES, WordFold

_VECMAP_MAP = {"kyoto": 12.8, "debian": 4.0, "office": 8.6}
_VECMAP_SKEWNESS = {"kyoto": 2.7}
_EFLOMAL_TOP_1 = {20_000: 76.5, 1000: 68.6, 100: 61.2}  # by the number of sentence pairs
_VECMAP_SECONDS, _EFLOMAL_SECONDS = 167, 25.2  # only the second includes tokenising


class _SeedsAndTest(NamedTuple):
    seeds: list[TextPair]
    test: list[TextPair]


def comparable() -> None:
    """The Kyoto test words, from comparable text."""
    kyoto = texts.load("kyoto")
    seconds, _ = _run_suggest(*(datasets.KYOTO / f"{language}.txt.xz" for language in LANGUAGES), "--top", 100)
    report.show("the command, seconds", seconds, most=_VECMAP_SECONDS / 4)
    _show_held_out("kyoto", [_SeedsAndTest(kyoto.seed, kyoto.test)], times_vecmap=2)


def technical() -> None:
    """The manuals. They are small, so each fifth of the words is tested in turn, with three others as seeds."""
    for name in ("debian", "office"):
        dataset = texts.load(name)
        pairs = sorted(dataset.seed + dataset.dev + dataset.test)
        words = sorted({word for word, _ in pairs})
        random.Random(0).shuffle(words)
        fifth_of = {word: number % 5 for number, word in enumerate(words)}
        folds = []
        for tested in range(5):
            seeds = [(word, other) for word, other in pairs if (fifth_of[word] - tested) % 5 > 1]
            folds.append(_SeedsAndTest(seeds, [(word, other) for word, other in pairs if fifth_of[word] == tested]))
        _show_held_out(name, folds, times_vecmap=3)


def aligned() -> None:
    """The Kyoto test words, from aligned sentences."""
    parallel = texts.load("kyoto").parallel
    seconds, _ = _run_suggest("--aligned", datasets.KYOTO / "parallel.tsv.xz")
    report.show("the command on 20,030 pairs, seconds", seconds, most=_EFLOMAL_SECONDS / 5)
    for size, starts in ((20_000, [0]), (1000, range(0, 10_000, 1000)), (100, range(0, 20_000, 500))):
        samples = [_first_candidates(parallel[start : start + size]) for start in starts]
        right, scores = map(np.concatenate, zip(*samples, strict=True))
        least = _EFLOMAL_TOP_1[size] + (5 if size == 20_000 else 0)
        note = f"{len(right)} words, mean score {scores.mean():.2f}"
        report.show(f"top-1 on {size:,} pairs", 100 * right.mean(), least=least, note=note)


def hidden() -> None:
    """The test talks, as the aligner leaves them, with each fifth of the dictionary hidden in turn."""
    test_talks = _realigned(texts.test_talks())
    corpora, rows = texts.talks_as_rows(test_talks, DICTIONARY_PAIR)
    source, target = corpora
    listed = SeedLexicon().dictionary_pairs(corpora, [np.flatnonzero(source.whole_counts)], max_glosses=None)
    embeddings = embed_both(corpora, listed[:, 0])
    talk_texts = [TalkText.of(name, talk, source.language) for name, talk in test_talks.items()]
    found = []
    for number in range(5):
        seeds = SeedLexicon(hidden=WordFold(number))
        lost = listed[[source.text(term) in seeds.hidden for term in listed[:, 0]]]
        queue = SuggestionQueue(DICTIONARY_PAIR).refresh(talk_texts, [[], []], seeds).suggestions
        queue_places = {
            (suggestion.pair.first, comparison_form(suggestion.pair.second, target.language)): place
            for place, suggestion in enumerate(queue, 1)
        }
        extractor = Extractor(embeddings, seeds, rows)
        source_rows = extractor.row_evidence.rows_by_source[lost[:, 0]]
        target_rows = extractor.row_evidence.targets_by_row.T.tocsr()[lost[:, 1]]
        ranking = extractor.rank(np.unique(lost[:, 0]), 10, has_unaligned_text=False)
        for (word, translation), shared in zip(lost, source_rows.multiply(target_rows).sum(axis=1), strict=True):
            rank = [*ranking.targets[ranking.terms == word][0], translation].index(translation) + 1
            key = source.text(word), comparison_form(target.text(translation), target.language)
            found.append((shared, rank, queue_places.get(key, 0)))
    shared_rows, all_ranks, all_places = np.array(found).T
    for least in (1, 2, 5):
        ranks, places = all_ranks[shared_rows >= least], all_places[shared_rows >= least]
        note = ", ".join(f"{(ranks <= limit).sum()} within rank {limit}" for limit in (1, 3, 10))
        report.show(f"hidden pairs that share {least} or more rows", len(ranks), note=note)
        report.show("  in the queue", (places > 0).sum(), note=f"median place {np.median(places[places > 0]):.0f}")


def project() -> None:
    """A project's queue. A suggestion that has no label counts as wrong, and is printed."""
    _show_queue("all of CIAIR", datasets.talks("ciair"), head=100)
    _show_queue("its test talks", texts.test_talks(), head=50)


def scale() -> None:
    """Memory on a large text. Beyond Kyoto's own sentences, each further one joins the halves of two."""
    chance = random.Random(0)
    with tempfile.TemporaryDirectory() as folder:
        paths = []
        for language, text in zip(LANGUAGES, texts.load("kyoto").texts, strict=True):
            drawn = (chance.sample(text, 2) for _ in range(500_000 - len(text)))
            spliced = (first[: len(first) // 2] + second[len(second) // 2 :] for first, second in drawn)
            paths.append(_write_lines(Path(folder, language), [*text, *spliced]))
        for method in ("best", "centering", "lp"):
            seconds, megabytes = _run_suggest(*paths, "--method", method)
            report.show(f"{method} on 500,000 sentences a side, MB", megabytes, most=4096, note=f"{seconds:.0f} s")


def _show_queue(name: str, project_talks: datasets.Talks, head: int) -> None:
    with tempfile.TemporaryDirectory() as folder, Project(Path(folder, "p.hubalign"), create=True) as opened:
        talks.add(opened, [talks.NewTalk(*named, "timed") for named in _realigned(project_talks).items()], "")
        start = time.process_time()
        queue = extract(opened.path).suggestions
        full_run, updates = time.process_time() - start, []
        for suggestion in queue[:20]:
            word_pairs.decide(opened, {suggestion.pair: word_pairs.Verdict.ACCEPTED}, "")
            start = time.process_time()
            extract(opened.path)
            updates.append(time.process_time() - start)
    labels = [label_of(suggestion.pair.first, suggestion.pair.second) for suggestion in queue]
    for suggestion, label in zip(queue, labels, strict=True):
        if label is None:
            print("no label:", suggestion.pair.first, suggestion.pair.second)
    right = np.array([bool(label) for label in labels])
    note = f"{right.sum()} of all {len(queue)}"
    report.show(f"{name}: right among the first {head}", right[:head].sum(), least=0.9 * head, note=note)
    _show_calibration(np.array([suggestion.score for suggestion in queue]), right)
    report.show("a full run, seconds", full_run)
    note = f"worst {max(updates):.2f} s"
    report.show("after an accepted pair, as a share of it", np.mean(updates) / full_run, most=0.1, note=note)


def _show_held_out(name: str, folds: Sequence[_SeedsAndTest], times_vecmap: float) -> None:
    corpora = texts.as_corpora(texts.load(name).texts)
    wanted = find_pairs(corpora, [pair for fold in folds for pair in fold.seeds + fold.test])
    embeddings = embed_both(corpora, wanted[:, 0], wanted[:, 1])
    figures, scores, right = [], [], []
    for fold in folds:
        extractor = Extractor(embeddings, SeedLexicon(fold.seeds, use_dictionary=False))
        answers = find_pairs(corpora, fold.test)
        ranking = extractor.rank(np.unique(answers[:, 0]), MAP_DEPTH)
        n10 = ranking.n10(np.union1d(corpora[1].common_nouns(10), ranking.targets[:, :10]))
        maps = ranking.mean_average_precision(answers), unseen_map(ranking, answers, extractor.given_pairs)
        figures.append([*maps, skewness(n10), ranking.top_k_accuracy(answers, 1), ranking.top_k_accuracy(answers, 10)])
        scores.append(ranking.scores[:, :10].ravel())
        right.append(ranking.hits(answers)[:, :10].ravel())
    overall, unseen, hubness, top_1, top_10 = np.mean(figures, axis=0)
    note = f"top-1 {top_1:.1f}, top-10 {top_10:.1f}"
    report.show(f"{name}: MAP", overall, least=times_vecmap * _VECMAP_MAP[name], note=note)
    report.show(f"{name}: MAP where the target word is in no seed", unseen)
    report.show(f"{name}: N10 skewness", hubness, most=_VECMAP_SKEWNESS.get(name))
    _show_calibration(np.concatenate(scores), np.concatenate(right))


def _first_candidates(sentence_pairs: list[TextPair]) -> tuple[Mask, Floats]:
    """For test words that share two rows with a listed translation: is the first candidate one? And its score."""
    kyoto = texts.load("kyoto")
    corpora, rows = texts.sentence_pairs_as_rows(sentence_pairs)
    seeds, answers = SeedLexicon(kyoto.seed, use_dictionary=False), find_pairs(corpora, kyoto.test)
    asked, given = np.unique(answers[_shared_lines(corpora, answers) >= 2, 0]), seeds.given_pairs(corpora)
    if not len(asked):
        return np.zeros(0, bool), np.zeros(0)
    embeddings = embed_both(corpora, np.append(asked, given[:, 0]), given[:, 1], rough=True)
    ranking = Extractor(embeddings, seeds, rows).rank(asked, 1, has_unaligned_text=False)
    return is_pair(asked, ranking.targets[:, 0], answers), ranking.scores[:, 0]


def _shared_lines(corpora: Corpora, pairs: Integers) -> Floats:
    """For each pair, the number of lines in which both its terms are tokens."""
    lines = []
    for side, corpus in enumerate(corpora):
        tokens, shape = corpus.has_role(TermRole.TOKEN), (len(corpus), corpus.sentence_count)
        counts = sparse(corpus.occurrence_term[tokens], corpus.sentence_of(tokens), shape)
        lines.append(counts[pairs[:, side]].minimum(1))
    return np.asarray(lines[0].multiply(lines[1]).sum(axis=1))


def _show_calibration(scores: Floats, right: Mask) -> None:
    for low, high in ((0, 0.1), (0.1, 0.3), (0.3, 0.5), (0.5, 0.7), (0.7, 0.9), (0.9, 1)):
        if (inside := (low < scores) & (scores <= high)).any():
            note = f"of {inside.sum()}, whose mean score is {scores[inside].mean():.2f}"
            report.show(f"  share that is right, for scores from {low} to {high}", right[inside].mean(), note=note)


def _realigned(by_name: datasets.Talks) -> datasets.Talks:
    return {name: talk.with_links(align(talk).links) for name, talk in by_name.items()}


def _run_suggest(*arguments: object) -> tuple[float, float]:
    """Run the command for the test words. Gives the processor seconds of all processes, and the largest one's MB."""
    words = dict.fromkeys(word for word, _ in texts.load("kyoto").test)
    with tempfile.TemporaryDirectory() as folder:
        asked = "--seed", datasets.KYOTO / "seed.tsv", "--words", _write_lines(Path(folder, "words"), words)
        before = os.times()
        _, megabytes = report.command("lexicon", "suggest", *arguments, *asked)
    after = os.times()
    return after.children_user + after.children_system - before.children_user - before.children_system, megabytes


def _write_lines(path: Path, lines: Iterable[str]) -> Path:
    path.write_text("\n".join(lines), "utf-8")
    return path


if __name__ == "__main__":
    if hasattr(os, "sched_setaffinity"):  # the other tools were timed on one core
        os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:1])
    report.main([project, comparable, technical, aligned, hidden], [scale])
