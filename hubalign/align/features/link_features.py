"""The numbers that describe a link, and the cuts above and below it. Each is named group.feature."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from hubalign.align.arrays import Floats, Ints, ints
from hubalign.align.features import word_features
from hubalign.align.features.clock import Clock
from hubalign.align.features.profile import SideProfile
from hubalign.align.features.similarity import Similarity
from hubalign.align.features.word_alignment import Partners

Features = dict[str, Floats]
_SIDES = ("source", "target")


def _soft(values: Floats) -> Floats:
    """Linear near 0 and a fourth root far from it, so that one outlier cannot outweigh the rest."""
    values = values.astype(np.float32, copy=False)
    root = np.sqrt(np.sqrt(1 + 0.5 * values * values))
    soft: Floats = values / (root * np.sqrt(root))
    return soft


@dataclass(frozen=True)
class LinkEvidence:
    sides: tuple[SideProfile, SideProfile]
    ratio: float
    """The target's length for a source of length 1."""
    similarity: Similarity | None = None
    partners: tuple[Partners, Partners] | None = None
    clock: Clock | None = None
    in_turns: bool = False
    """Whether the times showed consecutive interpreting."""
    style: Mapping[str, float] = field(default_factory=dict)
    """What a first pass found of the whole talk."""

    @cached_property
    def coverage(self) -> float:
        """The share of the shorter side's words that have a partner."""
        assert self.partners is not None
        return float(self.partners[0].mass.sum()) / (min(len(side.type) for side in self.sides) + 5)

    @cached_property
    def _sizes(self) -> list[Floats]:
        return [_soft(4 * side.length) for side in self.sides]

    @cached_property
    def _items(self) -> list[tuple[Floats, Floats, Floats, Floats]]:
        assert self.partners is not None
        return [
            (side.weight[side.type], side.position, side.edges, np.diff(partners.first) / 6.0)
            for side, partners in zip(self.sides, self.partners, strict=True)
        ]

    def of_links(self, spans: Ints) -> Features:
        counts = spans[1] - spans[0], spans[3] - spans[2]
        both = (counts[0] > 0) & (counts[1] > 0)
        lengths = [side.edges[spans[k + 1]] - side.edges[spans[k]] for k, side in zip((0, 2), self.sides, strict=True)]
        expected = lengths[0] * self.ratio
        gap = both * (lengths[1] - expected) / np.sqrt(lengths[1] + expected)
        found: Features = {
            "shape.many_to_many": (counts[0] > 1) & (counts[1] > 1),
            "shape.one_to_one": (counts[0] == 1) & (counts[1] == 1),
            "length.gap": gap,
            "length.gap_size": np.abs(gap),
            "length.log_ratio": both * np.log((lengths[1] + 0.1) / (expected + 0.1)),
        }
        for k, (name, side) in enumerate(zip(_SIDES, self.sides, strict=True)):
            start, stop, held = spans[2 * k], spans[2 * k + 1], counts[k] > 0
            found[f"shape.{name}_empty"] = ~held
            found[f"shape.{name}_several"] = counts[k] > 1
            found[f"shape.{name}_count"] = counts[k]
            found[f"length.{name}"] = _soft(2 * lengths[k])
            found[f"length.{name}_first"] = held * self._sizes[k].take(start, mode="clip")
            found[f"length.{name}_last"] = held * self._sizes[k].take(stop - 1, mode="clip")
            if self.partners is not None:
                own = spans if k == 0 else ints(spans[[2, 3, 0, 1]])
                weight, position, edges, chance = self._items[k]
                raw = word_features.of_links(side.first_item, weight, position, edges, self.partners[k], own, chance)
                named = dict(zip(word_features.OF_LINK, raw, strict=True))
                found |= {f"words.{name}_{key}": x for key, x in zip(named, _soft(2 * raw), strict=True)}
                found[f"words.{name}_covered_share"] = named["covered"] / (named["weight"] + 0.5)
                found[f"words.{name}_inside_share"] = named["inside"] / (named["inside"] + named["outside"] + 0.3)
        if self.clock is not None:
            times = self.clock.source, self.clock.target
            starts = [each.start.take(spans[k], mode="clip") for k, each in zip((0, 2), times, strict=True)]
            ends = [each.end.take(spans[k] - 1, mode="clip") for k, each in zip((1, 3), times, strict=True)]
            shared = np.minimum(*ends) - np.maximum(*starts)
            found["time.overlap"] = both * _soft(shared / 2)
            found["time.overlap_share"] = both * shared / (np.abs(np.maximum(*ends) - np.minimum(*starts)) + 1)
            found["time.stretch"] = both * _soft((ends[1] - starts[1] - ends[0] + starts[0]) / 2)
            for k, name in enumerate(_SIDES):
                found[f"time.{name}_duration"] = (counts[k] > 0) * _soft((ends[k] - starts[k]) / 2)
            found["time.spread"] = np.full(len(both), self.clock.spread)
        if self.similarity is not None:
            found |= {f"embedding.{name}": value for name, value in self.similarity.of_links(spans).items()}
        return found | {f"style.{name}": np.full(len(both), value) for name, value in self.style.items()}

    def of_cuts(self, i: Ints, j: Ints) -> Features:
        found: Features = {}
        for k, (name, side, own) in enumerate(zip(_SIDES, self.sides, (i, j), strict=True)):
            found[f"length.{name}_above"] = (own > 0) * self._sizes[k].take(own - 1, mode="clip")
            found[f"length.{name}_below"] = (own < len(side)) * self._sizes[k].take(own, mode="clip")
        if self.clock is not None:
            source, target = self.clock.source, self.clock.target
            said, ended = source.start.take(i, mode="clip"), source.end.take(i - 1, mode="clip")
            begun, done = target.start.take(j, mode="clip"), target.end.take(j - 1, mode="clip")
            said = np.where(i < len(source.start), said, ended + 3)
            begun = np.where(j < len(target.start), begun, done + 3)
            ended, done = np.where(i > 0, ended, said - 3), np.where(j > 0, done, begun - 3)
            found["time.start_lag"] = _soft(begun - said)
            found["time.end_lag"] = _soft(done - ended)
            found["time.start_lag_size"] = np.abs(found["time.start_lag"])
            found["time.end_lag_size"] = np.abs(found["time.end_lag"])
            found["time.start_after_end"] = _soft(begun - ended)
            found["time.end_after_start"] = _soft(done - said)
            guessed = [np.isnan(s.start.take(at, mode="clip")) for s, at in zip(self.sides, (i, j), strict=True)]
            unended = [np.isnan(s.end.take(at - 1, mode="clip")) for s, at in zip(self.sides, (i, j), strict=True)]
            found["time.start_guessed"] = 1.0 * guessed[0] + guessed[1]
            found["time.end_guessed"] = 1.0 * unended[0] + unended[1]
            found["pauses.source"] = np.where(guessed[0] | unended[0], 1, _soft(2 * (said - ended)))
            found["pauses.target"] = np.where(guessed[1] | unended[1], 1, _soft(2 * (begun - done)))
        if self.similarity is not None:
            found |= {f"embedding.{name}": value for name, value in self.similarity.of_cuts(i, j).items()}
        return found
