"""What a sentence encoder says of links and of cuts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from hubalign.align.arrays import Floats, Ints
from hubalign.model import Bitext, Transcript
from hubalign.text import tags

Encoder = Callable[[Sequence[str]], Floats]
"""Gives a vector for each sentence, in one space for all languages."""
Runs = tuple[Ints, Ints]
"""The starts and the stops of some runs of sentences."""

_SAMPLE = 200  # source sentences whose best match is sought


@dataclass(frozen=True)
class Similarity:
    """The vectors of a talk's sentences. Each is as long as the root of its sentence's length."""

    source: Floats
    target: Floats
    typical: float
    """The cosine of a sentence with its best match. As the unit, it lets one network serve any encoder."""

    @classmethod
    def of(cls, bitext: Bitext, encoder: Encoder) -> "Similarity":
        """Encode a talk."""
        source, source_weight = _centered(bitext.source, encoder)
        target, target_weight = _centered(bitext.target, encoder)
        best = (source[:: len(source) // _SAMPLE + 1] @ target.T).max(axis=1)
        return cls(source * source_weight, target * target_weight, max(float(np.median(best)), 0.3))

    def of_links(self, spans: Ints) -> dict[str, Floats]:
        """Each link's cosine, and how that changes with a sentence more or less at either edge."""
        source_start, source_stop, target_start, target_stop = spans
        sources, targets = (source_start, source_stop), (target_start, target_stop)
        cosine = _RunCosines(self, spans[:2], spans[2:])
        whole = cosine(sources, targets)
        features = {"whole": whole, "mass": whole * np.minimum(source_stop - source_start, target_stop - target_start)}
        sides: list[tuple[str, Runs, Callable[[Ints, Ints], Floats]]] = [
            ("source", sources, lambda start, stop: cosine((start, stop), targets)),
            ("target", targets, lambda start, stop: cosine(sources, (start, stop))),
        ]
        for name, (start, stop), with_run in sides:
            several = stop - start > 1
            features[f"{name}_first"] = several * with_run(start, start + 1)
            features[f"{name}_last"] = several * with_run(stop - 1, stop)
            features[f"{name}_first_gain"] = several * 4 * (whole - with_run(start + 1, stop))
            features[f"{name}_last_gain"] = several * 4 * (whole - with_run(start, stop - 1))
            features[f"{name}_above_gain"] = 4 * (with_run(start - 1, stop) - whole)
            features[f"{name}_below_gain"] = 4 * (with_run(start, stop + 1) - whole)
        return features

    def of_cuts(self, i: Ints, j: Ints) -> dict[str, Floats]:
        """The cosines between the two source sentences and the two target sentences that touch each cut."""
        cosine = _RunCosines(self, i, j)
        return {
            "above_above": cosine((i - 1, i), (j - 1, j)),
            "above_below": cosine((i - 1, i), (j, j + 1)),
            "below_above": cosine((i, i + 1), (j - 1, j)),
            "below_below": cosine((i, i + 1), (j, j + 1)),
        }


class _RunCosines:
    """The scaled cosines between runs of sentences, where a run has the sum of their vectors and an empty one gives 0.

    It serves runs that reach at most one sentence past the places that it is given.
    """

    def __init__(self, similarity: Similarity, i: Ints, j: Ints) -> None:
        self._typical = similarity.typical
        self._first_source, self._first_target = max(i.min() - 1, 0), max(j.min() - 1, 0)
        source = _running_sums(similarity.source[self._first_source : i.max() + 1])
        target = _running_sums(similarity.target[self._first_target : j.max() + 1])
        self._across, self._in_source, self._in_target = source @ target.T, source @ source.T, target @ target.T

    def __call__(self, sources: Runs, targets: Runs) -> Floats:
        sources = _renumbered(sources, self._first_source, len(self._in_source) - 1)
        targets = _renumbered(targets, self._first_target, len(self._in_target) - 1)
        squares = _products(self._in_source, sources, sources) * _products(self._in_target, targets, targets)
        return 3 * _products(self._across, sources, targets) / (np.sqrt(np.maximum(squares, 1e-6)) * self._typical)


def _running_sums(vectors: Floats) -> Floats:
    return np.cumsum(np.pad(vectors, ((1, 0), (0, 0))), axis=0, dtype=float)


def _renumbered(runs: Runs, first: int, count: int) -> Runs:
    starts, stops = runs
    return np.clip(starts - first, 0, count), np.clip(stops - first, 0, count)


def _products(table: Floats, rows: Runs, columns: Runs) -> Floats:
    """The dot products of runs, from a table of those of running sums."""
    (top, bottom), (left, right) = rows, columns
    return table[bottom, right] - table[top, right] - table[bottom, left] + table[top, left]


def _centered(side: Transcript, encoder: Encoder) -> tuple[Floats, Floats]:
    """Unit vectors, and their weights. Centering takes out a side's language and topic, which would make hubs."""
    texts = [tags.plain(sentence.text) for sentence in side.sentences]
    vectors = _unit(np.asarray(encoder(texts), dtype=np.float32))
    weight = np.sqrt([[len(text) + 1] for text in texts], dtype=np.float32)
    return _unit(vectors - vectors.sum(axis=0) / (len(texts) + 5)), weight


def _unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-12)
    return scaled
