"""What a sentence encoder says of links and of cuts."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from hubalign.align.arrays import Floats, Ints
from hubalign.lexicon.arrays import unit
from hubalign.model import Bitext, Transcript
from hubalign.text import tags

Encoder = Callable[[Sequence[str]], Floats]
"""Gives a vector for each sentence, in one space for all languages."""


@dataclass(frozen=True)
class Similarity:
    """A run of sentences has the sum of their vectors, each as long as the root of its sentence's length."""

    source: Floats
    target: Floats
    typical: float
    """The cosine of a sentence with its best match. As the unit, it lets one network serve any encoder."""

    def of_links(self, spans: Ints) -> dict[str, Floats]:
        a, b, c, d = spans
        cosine = self._cosines(spans[:2], spans[2:])
        whole = cosine(a, b, c, d)
        found = {"whole": whole, "mass": whole * np.minimum(b - a, d - c)}
        with_run: dict[str, Callable[[Ints, Ints], Floats]] = {
            "source": lambda low, high: cosine(low, high, c, d),
            "target": lambda low, high: cosine(a, b, low, high),
        }
        for (name, of), (start, stop) in zip(with_run.items(), ((a, b), (c, d)), strict=True):
            several = stop - start > 1
            found[f"{name}_first"] = several * of(start, start + 1)
            found[f"{name}_last"] = several * of(stop - 1, stop)
            found[f"{name}_first_gain"] = several * 4 * (whole - of(start + 1, stop))
            found[f"{name}_last_gain"] = several * 4 * (whole - of(start, stop - 1))
            found[f"{name}_above_gain"] = 4 * (of(start - 1, stop) - whole)
            found[f"{name}_below_gain"] = 4 * (of(start, stop + 1) - whole)
        return found

    def of_cuts(self, i: Ints, j: Ints) -> dict[str, Floats]:
        cosine, steps = self._cosines(i, j), {"above": -1, "below": 0}
        return {
            f"{one}_{other}": cosine(i + s, i + s + 1, j + t, j + t + 1)
            for one, s in steps.items()
            for other, t in steps.items()
        }

    def _cosines(self, i: Ints, j: Ints) -> Callable[[Ints, Ints, Ints, Ints], Floats]:
        """For runs that reach at most one sentence past the given places. An empty run has a cosine of 0."""
        starts, totals = [], []
        for vectors, at in ((self.source, i), (self.target, j)):
            starts.append(max(at.min() - 1, 0))
            totals.append(np.cumsum(np.pad(vectors[starts[-1] : at.max() + 1], ((1, 0), (0, 0))), axis=0, dtype=float))
        across, own = totals[0] @ totals[1].T, [each @ each.T for each in totals]

        def product(table: Floats, a: Ints, b: Ints, c: Ints, d: Ints) -> Floats:
            return table[b, d] - table[a, d] - table[b, c] + table[a, c]

        def cosine(a: Ints, b: Ints, c: Ints, d: Ints) -> Floats:
            a, b, c, d = (np.clip(x - starts[k // 2], 0, len(totals[k // 2]) - 1) for k, x in enumerate((a, b, c, d)))
            norms = np.sqrt(np.maximum(product(own[0], a, b, a, b) * product(own[1], c, d, c, d), 1e-6))
            return 3 * product(across, a, b, c, d) / (norms * self.typical)

        return cosine


def of(bitext: Bitext, encoder: Encoder) -> Similarity:
    (source, source_weight), (target, target_weight) = (
        _centered(side, encoder) for side in (bitext.source, bitext.target)
    )
    best = (source[:: len(source) // 200 + 1] @ target.T).max(axis=1)
    return Similarity(source * source_weight, target * target_weight, max(float(np.median(best)), 0.3))


def _centered(side: Transcript, encoder: Encoder) -> tuple[Floats, Floats]:
    """Centering takes out a side's language and topic, which would make hubs of its bland sentences."""
    texts = [tags.plain(sentence.text) for sentence in side.sentences]
    vectors = unit(np.asarray(encoder(texts), dtype=np.float32))
    weight = np.sqrt([[len(text) + 1] for text in texts], dtype=np.float32)
    return unit(vectors - vectors.sum(axis=0) / (len(texts) + 5)), weight
