"""How the exports spell what they have in common."""

import json
import re
from collections.abc import Sequence
from contextlib import suppress

from hubalign.languages import joiner
from hubalign.model import Bitext, Link, Sentence, Side


def joined(bitext: Bitext, link: Link, side: Side) -> str:
    return joiner(bitext.on(side).language).join([sentence.text for sentence in bitext.sentences(link, side)])


def side_names(bitext: Bitext) -> tuple[str, str]:
    """For file names."""
    source, target = (re.sub(r"\W", "", bitext.on(side).language) for side in Side)
    return (source, target) if source and target and source != target else ("source", "target")


def labels_text(labels: Sequence[str]) -> str:
    text = "; ".join(labels)
    return text if labels_of(text) == tuple(labels) else json.dumps(labels, ensure_ascii=False)


def labels_of(text: str) -> tuple[str, ...]:
    if text.startswith('["'):
        with suppress(ValueError, RecursionError):
            return tuple(map(str, json.loads(text)))
    return tuple(filter(None, map(str.strip, text.split(";")))) if text else ()


def laid_out(bitext: Bitext) -> list[list[tuple[int, int]]]:
    """Milliseconds for each sentence, as ELAN and Praat need them: present, from 0 on, and never overlapping.

    A talk without times is set out row by row, so that the two sides of a row stand together.
    """
    sides = [bitext.on(side).sentences for side in Side]
    if not any(s.start is not None for side in sides for s in side):
        spans: list[list[tuple[int, int]]] = [[], []]
        at = 0
        for link in bitext.links or ():
            length = 3000 * max(link.shape)
            for side, count in enumerate(link.shape):
                spans[side] += [(at + length * k // count, at + length * (k + 1) // count) for k in range(count)]
            at += length
        return spans
    return [_apart(side) for side in sides]


def _apart(sentences: Sequence[Sentence]) -> list[tuple[int, int]]:
    starts: list[int] = []
    after = 0
    for sentence in sentences:
        starts.append(
            max(after if sentence.start is None else round(1000 * sentence.start), starts[-1] + 1 if starts else 0)
        )
        after = starts[-1] + 3000 if sentence.end is None else max(round(1000 * sentence.end), starts[-1] + 1)
    ends = (
        start + 3000 if s.end is None else max(round(1000 * s.end), start + 1)
        for s, start in zip(sentences, starts, strict=True)
    )
    return [(start, min(end, limit)) for start, end, limit in zip(starts, ends, [*starts[1:], after], strict=False)]
