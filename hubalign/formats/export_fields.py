"""How the exports spell what they have in common."""

import json
import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from hubalign.formats.alignments import bitext_json
from hubalign.languages import joiner
from hubalign.model import AlignedBitext, Bitext, Link, Metadata, Sentence, Side, Unit
from hubalign.model.lag import LagBaseline, start_is_estimated

Milliseconds = tuple[int, int]
"""A start and an end."""
_USUAL_LENGTH = 3000  # milliseconds, given to a sentence that has no times


def joined(bitext: Bitext, link: Link, side: Side) -> str:
    """One side of a row as one text."""
    return joiner(bitext.on(side).language).join([sentence.text for sentence in bitext.sentences(link, side)])


def side_names(bitext: Bitext) -> tuple[str, str]:
    """What to call the two sides in file names."""
    source, target = (re.sub(r"\W", "", bitext.on(side).language) for side in Side)
    return (source, target) if source and target and source != target else ("source", "target")


def row_lag(bitext: Bitext, link: Link, baseline: LagBaseline) -> tuple[float | None, bool]:
    """The lag at a row's start, and whether it rests on an estimated time."""
    lag, _ = baseline.lags(bitext, link)
    return lag, lag is not None and start_is_estimated(bitext, link)


def labels_text(labels: Sequence[str]) -> str:
    """Labels with semicolons between them, or as JSON where that would not read back."""
    text = "; ".join(labels)
    return text if labels_of(text) == tuple(labels) else json.dumps(labels, ensure_ascii=False)


def labels_of(text: str) -> tuple[str, ...]:
    """The labels in what `labels_text` gives."""
    if text.startswith('["'):
        with suppress(ValueError, RecursionError):
            return tuple(map(str, json.loads(text)))
    return tuple(filter(None, map(str.strip, text.split(";")))) if text else ()


def metadata_member(metadata: Metadata) -> dict[str, Any]:
    """The metadata as a member for a JSON object, or nothing if there is none."""
    owners = {owner: dict(fields) for owner, fields in vars(metadata).items() if fields}
    return {"metadata": owners} if owners else {}


def metadata_of(members: Mapping[str, Any], path: Path) -> Metadata:
    """The metadata in a JSON object that may have `metadata_member` in it."""
    return bitext_json.bitext({"source": [], "target": [], "metadata": members.get("metadata")}, path).metadata


def laid_out(bitext: Bitext) -> list[list[Milliseconds]]:
    """Times for each side's sentences, as ELAN and Praat need them: present, from 0 on, and never overlapping."""
    sides = [bitext.on(side).sentences for side in Side]
    is_timed = any(sentence.start is not None for side in sides for sentence in side)
    if not is_timed and isinstance(bitext, AlignedBitext):
        return _row_by_row(bitext.links)
    return [without_overlap(side) for side in sides]


def _row_by_row(links: Sequence[Link]) -> list[list[Milliseconds]]:
    """Times for a talk that has none, with the two sides of each row together."""
    sides: list[list[Milliseconds]] = [[], []]
    start = 0
    for link in links:
        length = _USUAL_LENGTH * max(link.shape)
        for side, count in zip(sides, link.shape, strict=True):
            side += [(start + length * part // count, start + length * (part + 1) // count) for part in range(count)]
        start += length
    return sides


def without_overlap(items: Sequence[Sentence | Unit]) -> list[Milliseconds]:
    """Times for one tier. An item without a start follows the one before it, and each ends by the next one's start."""
    starts, ends = list[int](), list[int]()
    earliest = end = 0
    for item in items:
        start = max(end if item.start is None else round(1000 * item.start), earliest)
        earliest = start + 1
        end = start + _USUAL_LENGTH if item.end is None else max(round(1000 * item.end), earliest)
        starts.append(start)
        ends.append(end)
    return list(zip(starts, map(min, ends, [*starts[1:], end]), strict=True))
