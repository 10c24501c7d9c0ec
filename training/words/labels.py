"""Rows whose word links are labelled, and scores against them."""

import json
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from hubalign.formats import read_aligned
from hubalign.model import AlignedBitext, Side
from hubalign.words import TextSpan, UnansweredStretch, WordAlignment, WordLink
from hubalign.words.free_words import SHORTEST_STRETCH
from training import datasets

CORPORA = "ciair", "naist", "kftt"
FOLDS = 4
_OWN = Path(__file__).parent / "labels"
_MOSTLY = 0.8  # of a stretch's words must have no link, sure or possible, for it to be right

Pairs = frozenset[tuple[int, int]]


class LabelledRow(NamedTuple):
    """A row's content words on each side, and the links between them by their places in those lists."""

    talk: str
    words: tuple[list[TextSpan], list[TextSpan]]
    sure: Pairs
    possible: Pairs
    """Paraphrases, more general words and mistaken renderings. They are right if proposed, and never missed."""
    fold: int
    scored: bool
    """Whether it is one of the benchmark's rows. The others serve only for fitting."""

    def touched(self, side: Side, span: TextSpan) -> list[int]:
        """The labelled words that have any of these characters."""
        return [
            place
            for place, word in enumerate(self.words[side])
            if word.sentence == span.sentence and word.start < span.stop and span.start < word.stop
        ]

    def proposed(self, links: Iterable[WordLink]) -> Pairs:
        """The pairs of labelled words that some links join."""
        return frozenset(
            (source, target)
            for link in links
            for source in self.touched(Side.SOURCE, link.source)
            for target in self.touched(Side.TARGET, link.target)
        )

    def unlinked(self, side: Side) -> set[int]:
        """The words of a side that have no link."""
        return set(range(len(self.words[side]))) - {pair[side] for pair in self.sure | self.possible}

    def is_unanswered(self, stretch: UnansweredStretch) -> bool | None:
        """Whether a stretch is right, or None if it is not in this row."""
        words = self.touched(stretch.side, stretch.span)
        return len(self.unlinked(stretch.side).intersection(words)) >= _MOSTLY * len(words) if words else None


class LabelledCorpus(NamedTuple):
    """Talks by name, and the rows of them that are labelled."""

    name: str
    talks: Mapping[str, AlignedBitext]
    rows: Sequence[LabelledRow]

    def without_times(self, names: Iterable[str]) -> "LabelledCorpus":
        """The same, with no times in these talks."""
        talks = dict(self.talks)
        for name in names:
            source, target = (
                replace(each, sentences=[sentence.with_times(None, None) for sentence in each.sentences])
                for each in (talks[name].source, talks[name].target)
            )
            talks[name] = replace(talks[name], source=source, target=target)
        return self._replace(talks=talks)


@cache
def corpus(name: str) -> LabelledCorpus:
    """One of CORPORA. A fold holds whole speeches, or a quarter of KFTT in one piece."""
    shared = datasets.SHARED / "words"
    talks = {name: read_aligned(shared / "kftt.json")} if name == "kftt" else datasets.talks(name)
    speeches = sorted(set(map(datasets.speech, talks)))
    rows = []
    for path in (shared / f"{name}.jsonl", *_OWN.glob(f"{name}.jsonl")):
        lines = path.read_text(encoding="utf-8").splitlines()
        for number, label in enumerate(map(json.loads, lines)):
            speech = speeches.index(datasets.speech(label["talk"]))
            fold = number * FOLDS // len(lines) if name == "kftt" else speech % FOLDS
            source, target = (list(map(TextSpan._make, label[side])) for side in ("source", "target"))
            sure, possible = (frozenset((a, b) for a, b in label[kind]) for kind in ("sure", "possible"))
            rows.append(LabelledRow(label["talk"], (source, target), sure, possible, fold, path.parent == shared))
    return LabelledCorpus(name, talks, rows)


class Accuracy(NamedTuple):
    """Precision and recall, out of 100."""

    precision: float
    recall: float

    @property
    def f1(self) -> float:
        """Their harmonic mean."""
        return 2 * self.precision * self.recall / (self.precision + self.recall or 1)


JudgedRow = tuple[LabelledRow, WordAlignment]
"""A labelled row, with what was found in its talk."""
Judged = Sequence[JudgedRow]


def link_accuracy(judged: Judged, least: float = 0) -> Accuracy:
    """Over pairs of content words, for the links of at least that probability."""
    right = proposed = found = wanted = 0
    for row, alignment in judged:
        pairs = row.proposed(link for link in alignment.links if link.probability >= least)
        right, proposed = right + len(pairs & (row.sure | row.possible)), proposed + len(pairs)
        found, wanted = found + len(pairs & row.sure), wanted + len(row.sure)
    return Accuracy(100 * right / max(proposed, 1), 100 * found / max(wanted, 1))


def stretch_verdicts(judged: Judged, least: float = 0) -> list[bool]:
    """For each stretch of at least that probability in a labelled row, whether it is right."""
    verdicts = (
        row.is_unanswered(stretch)
        for row, found in judged
        for stretch in found.stretches
        if stretch.probability >= least
    )
    return [verdict for verdict in verdicts if verdict is not None]


def stretch_accuracy(judged: Judged, least: float = 0) -> Accuracy:
    """The share of stretches that are right, and that of the words in the labels' own stretches that are found."""
    found = wanted = 0
    for row, alignment in judged:
        for side in Side:
            given = (each for each in alignment.stretches if each.side is side and each.probability >= least)
            words = _in_stretches(row, side)
            found += len(words.intersection(word for each in given for word in row.touched(side, each.span)))
            wanted += len(words)
    verdicts = stretch_verdicts(judged, least)
    return Accuracy(100 * sum(verdicts) / max(len(verdicts), 1), 100 * found / max(wanted, 1))


def _in_stretches(row: LabelledRow, side: Side) -> set[int]:
    words, unlinked, found = row.words[side], row.unlinked(side), set[int]()
    for start in unlinked:
        run = range(start, start + SHORTEST_STRETCH)
        if unlinked.issuperset(run) and words[start].sentence == words[run[-1]].sentence:
            found.update(run)
    return found
