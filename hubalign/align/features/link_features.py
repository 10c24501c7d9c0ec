"""The numbers that describe a link, and the cuts above and below it. Each is named group.feature."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from hubalign.align.arrays import Floats, Ints, ints
from hubalign.align.features import word_features
from hubalign.align.features.profile import SideProfile
from hubalign.align.features.similarity import Similarity
from hubalign.align.features.word_alignment import Partners
from hubalign.align.timing.clock import SharedClock
from hubalign.model import Side

FeatureColumns = dict[str, Floats]
_EDGE_PAUSE = 3  # seconds, taken to lie before a side's first sentence and after its last


@dataclass(frozen=True)
class LinkEvidence:
    """All that a pass knows of a talk, from which it works out the features of links and cuts."""

    sides: tuple[SideProfile, SideProfile]
    ratio: float
    """The target's length for a source of length 1."""
    similarity: Similarity | None = None
    partners: tuple[Partners, Partners] | None = None
    clock: SharedClock | None = None
    style: Mapping[str, float] = field(default_factory=dict)
    """What a first pass found of the whole talk."""

    @cached_property
    def coverage(self) -> float:
        """The share of the shorter side's words that have a partner."""
        assert self.partners is not None
        return float(self.partners[Side.SOURCE].mass.sum()) / (min(len(side.type) for side in self.sides) + 5)

    def of_links(self, spans: Ints) -> FeatureColumns:
        """The features of some links."""
        source_start, source_stop, target_start, target_stop = spans
        sources, targets = source_stop - source_start, target_stop - target_start
        two_sided = (sources > 0) & (targets > 0)
        lengths = [self._length(side, spans) for side in Side]
        expected, actual = lengths[Side.SOURCE] * self.ratio, lengths[Side.TARGET]
        gap = two_sided * (actual - expected) / np.sqrt(actual + expected)
        features: FeatureColumns = {
            "shape.many_to_many": (sources > 1) & (targets > 1),
            "shape.one_to_one": (sources == 1) & (targets == 1),
            "length.gap": gap,
            "length.gap_size": np.abs(gap),
            "length.log_ratio": two_sided * np.log((actual + 0.1) / (expected + 0.1)),
        }
        for side in Side:
            features |= self._side_features(side, spans, lengths[side])
            if self.partners is not None:
                features |= self._word_features(side, spans, self.partners[side])
        if self.clock is not None:
            features |= _link_time_features(self.clock, spans)
        if self.similarity is not None:
            features |= {f"embedding.{name}": value for name, value in self.similarity.of_links(spans).items()}
        return features | {f"style.{name}": np.full(len(gap), value) for name, value in self.style.items()}

    def of_cuts(self, i: Ints, j: Ints) -> FeatureColumns:
        """The features of some cuts."""
        features: FeatureColumns = {}
        for side, place in zip(Side, (i, j), strict=True):
            name, lengths = side.name.lower(), self._squashed_lengths[side]
            features[f"length.{name}_above"] = (place > 0) * _at(lengths, place - 1)
            features[f"length.{name}_below"] = (place < len(lengths)) * _at(lengths, place)
        if self.clock is not None:
            features |= self._cut_time_features(self.clock, i, j)
        if self.similarity is not None:
            features |= {f"embedding.{name}": value for name, value in self.similarity.of_cuts(i, j).items()}
        return features

    @cached_property
    def _squashed_lengths(self) -> list[Floats]:
        return [_squash(4 * side.length) for side in self.sides]

    @cached_property
    def _item_weights(self) -> list[Floats]:
        return [side.weight[side.type] for side in self.sides]

    def _length(self, side: Side, spans: Ints) -> Floats:
        start, stop = _on(side, spans)
        return self.sides[side].edges[stop] - self.sides[side].edges[start]

    def _side_features(self, side: Side, spans: Ints, length: Floats) -> FeatureColumns:
        name, (start, stop) = side.name.lower(), _on(side, spans)
        count = stop - start
        return {
            f"shape.{name}_empty": count == 0,
            f"shape.{name}_several": count > 1,
            f"shape.{name}_count": count,
            f"length.{name}": _squash(2 * length),
            f"length.{name}_first": (count > 0) * _at(self._squashed_lengths[side], start),
            f"length.{name}_last": (count > 0) * _at(self._squashed_lengths[side], stop - 1),
        }

    def _word_features(self, side: Side, spans: Ints, partners: Partners) -> FeatureColumns:
        name, profile = side.name.lower(), self.sides[side]
        own_side_first = ints([*_on(side, spans), *_on(side.other, spans)])
        table = word_features.of_links(
            profile.first_item, self._item_weights[side], profile.position, profile.edges, partners, own_side_first
        )
        raw = dict(zip(word_features.NAMES, table, strict=True))
        features = {f"words.{name}_{key}": row for key, row in zip(raw, _squash(2 * table), strict=True)}
        features[f"words.{name}_covered_share"] = raw["covered"] / (raw["weight"] + 0.5)
        features[f"words.{name}_inside_share"] = raw["inside"] / (raw["inside"] + raw["outside"] + 0.3)
        return features

    def _cut_time_features(self, clock: SharedClock, i: Ints, j: Ints) -> FeatureColumns:
        source_end, source_start = _pause(clock.source.start, clock.source.end, i)
        target_end, target_start = _pause(clock.target.start, clock.target.end, j)
        source, target = self.sides
        no_source_start, no_source_end = np.isnan(_at(source.start, i)), np.isnan(_at(source.end, i - 1))
        no_target_start, no_target_end = np.isnan(_at(target.start, j)), np.isnan(_at(target.end, j - 1))
        start_lag, end_lag = _squash(target_start - source_start), _squash(target_end - source_end)
        return {
            "time.start_lag": start_lag,
            "time.end_lag": end_lag,
            "time.start_lag_size": np.abs(start_lag),
            "time.end_lag_size": np.abs(end_lag),
            "time.start_after_end": _squash(target_start - source_end),
            "time.end_after_start": _squash(target_end - source_start),
            "time.start_guessed": no_source_start.astype(float) + no_target_start,
            "time.end_guessed": no_source_end.astype(float) + no_target_end,
            "pauses.source": np.where(no_source_start | no_source_end, 1, _squash(2 * (source_start - source_end))),
            "pauses.target": np.where(no_target_start | no_target_end, 1, _squash(2 * (target_start - target_end))),
        }


def _link_time_features(clock: SharedClock, spans: Ints) -> FeatureColumns:
    first_source, after_source, first_target, after_target = spans
    has_source, has_target = after_source > first_source, after_target > first_target
    source_start, source_end = _at(clock.source.start, first_source), _at(clock.source.end, after_source - 1)
    target_start, target_end = _at(clock.target.start, first_target), _at(clock.target.end, after_target - 1)
    overlap = np.minimum(source_end, target_end) - np.maximum(source_start, target_start)
    extent = np.abs(np.maximum(source_end, target_end) - np.minimum(source_start, target_start))
    two_sided = has_source & has_target
    return {
        "time.overlap": two_sided * _squash(overlap / 2),
        "time.overlap_share": two_sided * overlap / (extent + 1),
        "time.stretch": two_sided * _squash((target_end - target_start - source_end + source_start) / 2),
        "time.source_duration": has_source * _squash((source_end - source_start) / 2),
        "time.target_duration": has_target * _squash((target_end - target_start) / 2),
        "time.spread": np.full(len(overlap), clock.spread),
    }


def _pause(starts: Floats, ends: Floats, places: Ints) -> tuple[Floats, Floats]:
    """The end of the sentence above each place, and the start of the one below."""
    ended, resumed = _at(ends, places - 1), _at(starts, places)
    resumed = np.where(places < len(starts), resumed, ended + _EDGE_PAUSE)
    return np.where(places > 0, ended, resumed - _EDGE_PAUSE), resumed


def _on(side: Side, spans: Ints) -> tuple[Ints, Ints]:
    """Where the links start and stop on one side."""
    return spans[2 * side], spans[2 * side + 1]


def _at(values: Floats, sentences: Ints) -> Floats:
    """The values of some sentences. A place off either end gets the nearest."""
    return values.take(sentences, mode="clip")


def _squash(values: Floats) -> Floats:
    """Linear near 0 and a fourth root far from it, so that one outlier cannot outweigh the rest."""
    values = values.astype(np.float32, copy=False)
    root = np.sqrt(np.sqrt(1 + 0.5 * values * values))
    squashed: Floats = values / (root * np.sqrt(root))
    return squashed
