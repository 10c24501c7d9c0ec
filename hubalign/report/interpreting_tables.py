"""The tables of interpreting: for each talk and each interpreter, lag over a talk's course, and labels."""

from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cached_property
from statistics import median
from typing import NamedTuple

import numpy as np

from hubalign.languages import get_language
from hubalign.model import AlignedBitext, Link
from hubalign.model.link import SHAPES
from hubalign.report import lags
from hubalign.report.columns import PARTS, TableLine
from hubalign.report.counts import ratio
from hubalign.report.interpreting import InterpretingCounts, LabelCounts, SpokenTalk
from hubalign.report.lags import Centre, LagSample, LagZero, TalkClock
from hubalign.services.talks import Version

_PERCENTILES = {"p10": 10, "q1": 25, "median": 50, "q3": 75, "p90": 90}


class MeasuredTalk(NamedTuple):
    """What is kept of a talk until all have been read, since its lags may be measured from those of others."""

    name: str
    interpreter: str
    language: str
    counts: InterpretingCounts
    labels: dict[str, LabelCounts]
    lags: LagSample
    clock: TalkClock

    @classmethod
    def of(cls, version: Version, talk_name: str, bitext: AlignedBitext, counted: Sequence[Link]) -> "MeasuredTalk":
        """Measure the counted rows, which are some or all of the confirmed ones."""
        spoken, interpreter = SpokenTalk(bitext), version.interpreter or _named_speaker(bitext) or talk_name
        # The times of subtitles are the speaker's own, so a written translation has no lag.
        is_live = bitext.metadata.fields.get("mode") != "translated"
        confirmed = [link for link in bitext.links if link.confirmed and is_live]
        all_lags = counted_lags = LagSample.of(bitext, map(spoken.rendered_part, confirmed))
        if len(counted) < len(confirmed):
            counted_lags = LagSample.of(bitext, map(spoken.rendered_part, counted))
        return cls(
            name=version.name,
            interpreter=interpreter,
            language=bitext.target.language,
            counts=spoken.counts(counted),
            labels=spoken.labels(counted),
            lags=counted_lags,
            clock=TalkClock(
                version.speech, lags.source_times(bitext.source), interpreter, bitext.offset, all_lags.starts
            ),
        )


def _named_speaker(bitext: AlignedBitext) -> str:
    """Who speaks most on the interpreter's side. A single letter is a role, not a name."""
    names = Counter(each.speaker for each in bitext.target.sentences if each.speaker and len(each.speaker) > 1)
    return max(names, key=names.__getitem__, default="")


class _PoolKey(NamedTuple):
    """Lags on different clocks, and rates in different languages, are never pooled."""

    interpreter: str
    language: str
    clock: str


class _PooledTalks(NamedTuple):
    """The talks behind one line of a table."""

    key: _PoolKey
    centre: Centre
    counts: InterpretingCounts
    lags: LagSample


class InterpretingTables:
    """The tables of some talks, each in the version that counts."""

    def __init__(self, talks: Iterable[MeasuredTalk]) -> None:
        by_name = sorted(talks, key=lambda talk: talk.name)
        zeros = lags.zeros([talk.clock for talk in by_name])
        self._talks = [(talk, zero) for talk, zero in zip(by_name, zeros, strict=True) if talk.counts.rows]

    def interpreting(self) -> Iterator[TableLine]:
        """The lines of the table `interpreting`."""
        for talk, zero in self._talks:
            sample = LagSample()
            sample.add(talk.lags, zero.seconds)
            alone = _PooledTalks(_pool_key(talk, zero), zero.centre, talk.counts, sample)
            yield {"scope": "talk", "talk": talk.name, **_measure_columns(alone)}
        for pool in self._interpreters:
            yield {"scope": "interpreter", **_measure_columns(pool)}

    def lag(self) -> Iterator[TableLine]:
        """The lines of the table `lag`."""
        for pool in self._interpreters:
            by_part = defaultdict(list)
            for part, lag in zip(pool.lags.parts, pool.lags.starts, strict=True):
                by_part[part].append(lag)
            for part, starts in sorted(by_part.items()):
                is_own_centre = pool.centre is Centre.TALK and len(by_part) == 1
                yield {
                    **pool.key._asdict(),
                    "centred_on": pool.centre.value,
                    "from_share": part / PARTS,
                    "lags": len(starts),
                    "start_median": None if is_own_centre else median(starts),
                }

    def labels(self) -> Iterator[TableLine]:
        """The lines of the table `labels`."""
        totals: dict[str, InterpretingCounts] = defaultdict(InterpretingCounts)
        labels: dict[tuple[str, str], LabelCounts] = defaultdict(LabelCounts)
        for talk, _ in self._talks:
            totals[talk.interpreter].add(talk.counts)
            for label, counts in talk.labels.items():
                labels[talk.interpreter, label].add(counts)
        for (interpreter, label), counts in sorted(labels.items()):
            yield {
                "interpreter": interpreter,
                "label": label,
                **vars(counts),
                "omitted": ratio(counts.omissions, totals[interpreter].source.speech),
                "inserted": ratio(counts.additions, totals[interpreter].target.speech),
            }

    @cached_property
    def _interpreters(self) -> list[_PooledTalks]:
        groups = defaultdict(list)
        for talk, zero in self._talks:
            groups[_pool_key(talk, zero)].append((talk, zero))
        return [_pooled(key, groups[key]) for key in sorted(groups)]


def _pool_key(talk: MeasuredTalk, zero: LagZero) -> _PoolKey:
    return _PoolKey(talk.interpreter, talk.language, "absolute" if zero.centre is Centre.KNOWN_OFFSET else "relative")


def _pooled(key: _PoolKey, talks: Sequence[tuple[MeasuredTalk, LagZero]]) -> _PooledTalks:
    """Talks that are centred on themselves would pull an interpreter's lags towards 0, so they are the last resort."""
    counts, sample = InterpretingCounts(), LagSample()
    for talk, _ in talks:
        counts.add(talk.counts)
    comparable = [(talk, zero) for talk, zero in talks if zero.beside_other_interpreters]
    for talk, zero in comparable or talks:
        sample.add(talk.lags, zero.seconds)
    if key.clock == "absolute":
        return _PooledTalks(key, Centre.KNOWN_OFFSET, counts, sample)
    return _PooledTalks(key, Centre.SPEECH if comparable else Centre.TALK, counts, sample)


def _measure_columns(pool: _PooledTalks) -> TableLine:
    counts, source, target, delivery = pool.counts, pool.counts.source, pool.counts.target, pool.counts.delivery
    omitted, inserted = ratio(source.unmatched_speech, source.speech), ratio(target.unmatched_speech, target.speech)
    rate_unit = get_language(pool.key.language).rate_unit
    line = {
        **pool.key._asdict(),
        "centred_on": pool.centre.value,
        "talks": counts.talks,
        "links": counts.rows,
        "sources": source.speech,
        "targets": target.speech,
        "omissions": source.unmatched_speech,
        "additions": target.unmatched_speech,
        "omitted": omitted,
        "inserted": inserted,
        "omitted_speech": omitted,
        "inserted_speech": inserted,
        "omitted_all": ratio(source.unmatched, source.everything),
        "inserted_all": ratio(target.unmatched, target.everything),
        "speech_rate": ratio(60 * delivery.spoken, delivery.spoken_seconds),
        "rate_unit": rate_unit.value if rate_unit else None,
        "fillers_a_minute": ratio(60 * delivery.fillers, delivery.filler_seconds),
        "lag_talks": pool.lags.talks,
        "lags": len(pool.lags.starts),
        "estimated_lags": pool.lags.estimated_starts,
        "end_lags": len(pool.lags.ends),
        "estimated_end_lags": pool.lags.estimated_ends,
        **_spread_columns("start", pool.lags.starts),
        **_spread_columns("end", pool.lags.ends),
        **{f"shape_{shape}": ratio(counts.shapes[shape], counts.shapes.total()) for shape in SHAPES},
    }
    if pool.centre is Centre.TALK:
        line["start_median"] = None  # it is 0 by construction
    return line


def _spread_columns(edge: str, seconds: Sequence[float]) -> TableLine:
    if not seconds:
        return {}
    values = np.array(seconds)
    figures = dict(zip(_PERCENTILES, np.percentile(values, list(_PERCENTILES.values())), strict=True))
    figures |= {"mean": values.mean(), "sd": values.std(ddof=1) if len(values) > 1 else None}
    return {f"{edge}_{name}": figure for name, figure in figures.items()}
