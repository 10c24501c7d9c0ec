"""What the confirmed rows say of the interpreting: lag, omissions, additions, shapes, speech rate, fillers, labels."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np

from hubalign.languages.codes import JAPANESE
from hubalign.model import AlignedBitext, Link, Sentence, Side
from hubalign.model.labels import NOT_SPEECH, unmatched
from hubalign.model.lag import LagBaseline
from hubalign.model.link import SHAPES
from hubalign.report.columns import PARTS, Line
from hubalign.report.effort_counts import Counts
from hubalign.text import tags

_TAGGED = re.compile(r"\(F\s")
_UNTAGGED = re.compile(r"\b(?:[Uu]h+m?|[Uu]m+|[Ee]rm?)\b(?!-)|えー+(?:っ?と)?|ええと|えっと|あのー+|そのー+|うーん")


class Key(NamedTuple):
    """Lags on different clocks, and rates in different languages, are never pooled."""

    interpreter: str
    language: str
    clock: str


@dataclass
class Observed:
    counts: Counts = field(default_factory=Counts)
    labels: dict[str, Counts] = field(default_factory=lambda: defaultdict(Counts))
    starts: list[float] = field(default_factory=list)
    ends: list[float] = field(default_factory=list)
    """Lags in seconds."""
    parts: dict[int, list[float]] = field(default_factory=lambda: defaultdict(list))
    """Start lags, by the tenth of the talk that they fall in."""

    def add(self, other: "Observed") -> None:
        self.counts.add(other.counts)
        self.starts += other.starts
        self.ends += other.ends
        for label, counts in other.labels.items():
            self.labels[label].add(counts)
        for part, lags in other.parts.items():
            self.parts[part] += lags


class Interpreting:
    def __init__(self) -> None:
        self._talks: list[Line] = []
        self._pooled: dict[Key, Observed] = defaultdict(Observed)

    def add(self, talk: str, interpreter: str | None, bitext: AlignedBitext, rows: Sequence[Link]) -> None:
        if not rows:
            return
        speakers = Counter(s.speaker for s in bitext.target.sentences if s.speaker and len(s.speaker) > 1)
        name = interpreter or max(speakers, key=speakers.__getitem__, default=talk)  # one letter is a role
        clock = LagBaseline.of(bitext.with_links([link for link in bitext.links if link.confirmed]))
        key = Key(name, bitext.target.language, "absolute" if clock.absolute else "relative")
        observed = _observed(bitext, rows, clock)
        self._talks.append({"scope": "talk", "talk": talk, **_line(key, observed)})
        self._pooled[key].add(observed)

    def lines(self) -> Iterator[Line]:
        yield from self._talks
        yield from ({"scope": "interpreter", **_line(key, self._pooled[key])} for key in sorted(self._pooled))

    def course(self) -> Iterator[Line]:
        for key in sorted(self._pooled):
            for part, lags in sorted(self._pooled[key].parts.items()):
                yield {**key._asdict(), "from_share": part / PARTS, "lags": len(lags), "start_median": np.median(lags)}

    def labels(self) -> Iterator[Line]:
        people: dict[str, Observed] = defaultdict(Observed)
        for key, observed in self._pooled.items():
            people[key.interpreter].add(observed)
        for name in sorted(people):
            for label, own in sorted(people[name].labels.items()):
                counts = {each: own[each] for each in ("sources", "targets", "omissions", "additions")}
                own.add({f"all {side}": people[name].counts[side] for side in ("sources", "targets")})
                rates = own.ratio("omissions", "all sources"), own.ratio("additions", "all targets")
                yield {"interpreter": name, "label": label, **counts, "omitted": rates[0], "inserted": rates[1]}


def _observed(bitext: AlignedBitext, rows: Sequence[Link], clock: LagBaseline) -> Observed:
    seen, sources = Observed(), len(bitext.source.sentences)
    seen.counts["talks"] = 1
    for link in rows:
        seen.counts.add({"links": 1, link.shape_name + " rows": 1})
        start, end = clock.lags(bitext, link)
        if start is not None:
            seen.starts.append(start)
            seen.parts[PARTS * link.source.start // sources].append(start)
        if end is not None:
            seen.ends.append(end)
        for side, whole, alone in ((Side.SOURCE, "sources", "omissions"), (Side.TARGET, "targets", "additions")):
            for sentence in bitext.sentences(link, side):
                counts = {whole: 1, alone: unmatched(link, side, sentence)}
                for tally in (seen.counts, *(seen.labels[label] for label in sentence.labels)):
                    tally.add(counts)
                plain, speech = tags.plain(sentence.text), NOT_SPEECH not in sentence.labels
                if tags.is_speech(sentence):
                    seen.counts.add({f"spoken {name}": count for name, count in counts.items()})
                if speech and side is Side.TARGET:
                    seen.counts.add(_delivery(sentence, plain, bitext.target.language))
    return seen


def _delivery(sentence: Sentence, plain: str, language: str) -> dict[str, float]:
    """Only a sentence that has both times counts, and one that is only a noise does not."""
    wording, untagged = _UNTAGGED.subn("", plain)
    fillers = untagged + len(_TAGGED.findall(sentence.text))
    said = sum(bool(tags.LETTER.search(each)) for each in (wording if language == JAPANESE else wording.split()))
    if sentence.start is None or sentence.end is None or sentence.end <= sentence.start or not (said or fillers):
        return {}
    return {"seconds": sentence.end - sentence.start, "said": said, "fillers": fillers}


def _line(key: Key, seen: Observed) -> Line:
    counts = seen.counts
    line: Line = {**key._asdict(), "lags": len(seen.starts)}
    line |= {name: counts[name] for name in ("talks", "links", "sources", "targets", "omissions", "additions")}
    line |= {f"shape_{shape}": counts.ratio(f"{shape} rows", "links") for shape in SHAPES}
    for name, lags in (("start", seen.starts), ("end", seen.ends)):
        if lags:
            names = (f"{name}_{each}" for each in ("p10", "q1", "median", "q3", "p90"))
            line |= dict(zip(names, np.percentile(lags, (10, 25, 50, 75, 90)), strict=True))
            line |= {f"{name}_mean": np.mean(lags), f"{name}_sd": np.std(lags, ddof=1) if lags[1:] else None}
    return line | {
        "omitted": counts.ratio("omissions", "sources"),
        "inserted": counts.ratio("additions", "targets"),
        "omitted_speech": counts.ratio("spoken omissions", "spoken sources"),
        "inserted_speech": counts.ratio("spoken additions", "spoken targets"),
        "speech_rate": counts.ratio("said", "seconds", 60),
        "rate_unit": "characters" if key.language == JAPANESE else "words",
        "fillers_a_minute": counts.ratio("fillers", "seconds", 60),
    }
