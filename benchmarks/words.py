"""The word aligner: accuracy cross-validated by speech, and speed."""

import time
from collections import Counter
from itertools import chain, cycle, islice
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
from threadpoolctl import threadpool_limits

from benchmarks import report
from benchmarks.report import show
from hubalign.formats import write_bitext
from hubalign.languages.dictionaries import meanings
from hubalign.words import RELIABLE
from hubalign.words.aligner import WordAligner
from hubalign.words.linker import TextLinker
from hubalign.words.parallel_words import ParallelWords
from hubalign.words.weights import Sources, WordWeights
from training import datasets
from training.words import fitting, labels

_LEAST_F1 = {"ciair": 86, "naist": 86, "kftt": 78}
_LINK_FOLDER = """
import sys, pathlib
from hubalign.services.word_links import WordLinkOptions, link_folder
link_folder(*map(pathlib.Path, sys.argv[1:]), WordLinkOptions())
"""


def accuracy() -> None:
    """With the dictionary. Each corpus is linked as one project, by networks that have not seen a row's speech."""
    texts, folds = _fitted(Sources.DICTIONARY)
    spoken: list[labels.JudgedRow] = []
    for corpus in map(labels.corpus, labels.CORPORA):
        judged = _judged(corpus, Sources.DICTIONARY, folds)
        _show_links(corpus.name, judged, _LEAST_F1[corpus.name])
        if corpus.name != "kftt":
            _show_links(f"{corpus.name}, each talk alone", _judged(corpus, Sources.DICTIONARY, folds, alone=True))
            untimed = corpus.without_times(corpus.talks)
            _show_links(f"{corpus.name}, no times", _judged(untimed, Sources.DICTIONARY, folds))
            spoken += judged
    found = labels.stretch_accuracy(spoken)
    note = f"of {len(labels.stretch_verdicts(spoken))}"
    show("stretches: precision", found.precision, least=85, note=note)
    show("stretches: recall, in words", found.recall)
    _show_crossing([text for text in texts if text.is_spoken], folds)


def without_dictionary() -> None:
    """While the dictionary is not installed, and with nothing built in, as other languages are linked."""
    for sources in (Sources.FITTED, Sources.NONE):
        _, folds = _fitted(sources)
        for corpus in map(labels.corpus, labels.CORPORA):
            _show_links(f"{corpus.name}, sources: {sources}", _judged(corpus, sources, folds))


def speed() -> None:
    """Processor time: in a running process, for whole processes on long texts, and for a few rows."""
    meanings.prepare()
    talks = [talk for corpus in ("ciair", "naist") for talk in datasets.talks(corpus).values()]
    aligner, rows = WordAligner(), sum(len(talk.links) for talk in talks)
    with threadpool_limits(1):
        start = time.process_time()
        aligner.link_talks(talks)
        show("CIAIR and NAIST-SIC: rows a second", rows / (time.process_time() - start), least=1500)
        seconds = report.seconds(lambda: aligner.link_rows(talks[0], range(10, 13)), 5)
    show("three changed rows: ms", 1000 * seconds, 100)
    pairs, taken = list(chain.from_iterable(datasets.articles())), {}
    for size in (20_000, 60_000):
        with TemporaryDirectory() as folder:
            write_bitext(datasets.parallel(list(islice(cycle(pairs), size))), Path(folder, "text.json"))
            taken[size], memory = report.python("-c", _LINK_FOLDER, folder, Path(folder, "out"), processor=True)
        show(f"{size:,} rows of Kyoto, whole process: rows a second", size / taken[size], note=f"{memory:.0f} MB")
    show("three times the text: times the time", taken[60_000] / taken[20_000], 3.6)


def _fitted(sources: Sources) -> tuple[list[fitting.LabelledText], list[WordWeights]]:
    """The labelled texts, and for each fold the weights that were fitted without it."""
    meanings.prepare()
    texts = fitting.labelled_texts(list(map(labels.corpus, labels.CORPORA)), sources)
    others = ([other for other in range(labels.FOLDS) if other != fold] for fold in range(labels.FOLDS))
    return texts, [fitting.fit_weights(texts, each, fitting.WordHyperparameters()) for each in others]


def _judged(
    corpus: labels.LabelledCorpus, sources: Sources, folds: list[WordWeights], alone: bool = False
) -> list[labels.JudgedRow]:
    judged = []
    for names in [[name] for name in corpus.talks] if alone else [list(corpus.talks)]:
        linker = TextLinker(ParallelWords([corpus.talks[name] for name in names]), sources, folds[0], Counter())
        for fold, weights in enumerate(folds):
            if rows := [row for row in corpus.rows if row.fold == fold and row.talk in names]:
                linker.weights = weights
                found = dict(zip(names, linker.alignments(linker.learn_and_score()[1]), strict=True))
                judged += [(row, found[row.talk]) for row in rows]
    return judged


def _show_links(name: str, judged: labels.Judged, least_f1: float | None = None) -> None:
    scored = [(row, found) for row, found in judged if row.scored]
    every, reliable = labels.link_accuracy(scored), labels.link_accuracy(scored, RELIABLE)
    show(f"{name}: F1", every.f1, least=least_f1, note=f"precision {every.precision:.1f}, recall {every.recall:.1f}")
    show(f"{name}: reliable links, precision", reliable.precision, least=95 if least_f1 else None)
    show(f"{name}: reliable links, recall", reliable.recall, least=70 if least_f1 else None)


def _show_crossing(texts: list[fitting.LabelledText], folds: list[WordWeights]) -> None:
    right = proposed = wanted = 0
    for fold, weights in enumerate(folds):
        assert weights.crossing
        for text in texts:
            text.linker.weights = weights
            examples, parted = fitting.crossing_examples(text, [fold])
            wanted += parted
            for each in examples:
                shown = (weights.crossing.probabilities(each.features) >= RELIABLE) & (each.weight > 0)
                right, proposed = right + int(np.sum(shown & each.right)), proposed + int(shown.sum())
    show("links across moved cuts: precision", 100 * right / max(proposed, 1), note=f"of {proposed}")
    show("links across moved cuts: recall", 100 * right / wanted)


if __name__ == "__main__":
    report.main([accuracy, speed], [without_dictionary])
