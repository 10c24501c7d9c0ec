"""Which tiers are the speaker and which the interpreter. Where the file does not make it clear, the user is asked."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from typing import NamedTuple

from hubalign.formats.document import Document, Tier
from hubalign.model import FileError, Side, Unit

_SIDES = {  # the interpreter's come first, so that "target speaker" and 通訳話者 count as that
    Side.TARGET: r"\b(?:interp\w*|int|target|tgt|trg|translation|rendition|booth|si|tt|[ej]inter|dolm\w*)\b"
    r"|通訳|同通|訳",
    Side.SOURCE: r"\b(?:speaker|source|[ej]?src|orig\w*|floor|lecturer|presenter|st)\b|話者|講演|原|起点",
}
_ANNOTATING = re.compile(
    r"\b(?:notes?|comments?|remarks?|labels?|rows?|markers?|phones?|phonemes?|words?|pos|gloss|lemma|ipa|gestures?)$"
    r"|備考|メモ|コメント|注記"
)
_ID = re.compile(r"[A-Za-z_-]{0,12}\d[\w.:-]*", re.ASCII)


class Unclear(FileError):
    """The user has to choose the tiers."""


class Wish(NamedTuple):
    side: Side
    language: str | None = None
    tiers: Sequence[str] = ()


def words_of(name: str) -> str:
    """In lower case, with a space wherever words or numbers meet."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=\D)(?=\d)|(?<=\d)(?=\D)", " ", unicodedata.normalize("NFKC", name))
    return " ".join(re.findall(r"[^\W_]+", spaced.casefold()))


def side_named(name: str) -> Side | None:
    return next((side for side, pattern in _SIDES.items() if re.search(pattern, words_of(name))), None)


def looks_like_ids(texts: Sequence[str]) -> bool:
    return bool(texts) and all(map(_ID.fullmatch, texts[:200])) and len(set(texts[:200])) == len(texts[:200])


def voices(document: Document) -> list[Tier]:
    """The tiers to choose from. One whose speakers use different languages counts as a tier for each."""
    found = []
    for tier in document.tiers:
        apart = _by_speaker(tier) if tier.rows is None and tier.final is None else []
        telling = {each.language for each in apart if sum(len(unit.text) for unit in each.units[:50]) > 8}
        found += apart if len(telling) > 1 else [tier]
    return found


def one(document: Document, path: Path, wish: Wish) -> Tier:
    every = voices(document)
    if wish.tiers:
        return _merged(_named(every, wish.tiers, path))
    left = speech(every)
    left = [tier for tier in left if tier.language == wish.language] or left if len(left) > 1 else left
    if any(_side(tier) is wish.side.other for tier in left):
        left = [tier for tier in left if _side(tier) is not wish.side.other] or left
    if not left:
        raise FileError(path, "the file holds no speech")
    if not _one_voice(left):
        raise _unclear(path, every, f"--{wish.side.name.lower()}-tier")
    return _merged(left)


def both(document: Document, path: Path, *wishes: Wish) -> tuple[Tier, Tier]:
    every = voices(document)
    chosen = [_named(every, wish.tiers, path) for wish in wishes]
    left = [tier for tier in speech(every) if not any(tier is taken for each in chosen for taken in each)]
    if len(left) + sum(map(len, chosen)) < 2:
        raise FileError(path, "the file holds one side only; give the other side's transcript too")
    # Each kind of evidence is taken only for a side that is still open, and only if it sets some tiers apart.
    for evidence in ("language", "name"):
        for wish in wishes:
            fitting = [
                t for t in left if (t.language == wish.language if evidence == "language" else _side(t) is wish.side)
            ]
            if not chosen[wish.side] and fitting and (len(fitting) < len(left) or chosen[wish.side.other]):
                if evidence == "language" and all(tier.final is not None and tier.side is not None for tier in left):
                    continue  # the file says which side is which, so a language only overrides its own
                chosen[wish.side], left = fitting, [tier for tier in left if not any(tier is t for t in fitting)]
    source, target = chosen if any(chosen) else _by_order(left)
    source, target = source or left, target or left
    if (
        not all(wish.tiers or _one_voice(each) for wish, each in zip(wishes, (source, target), strict=True))
        or source[0] is target[0]
    ):
        raise _unclear(path, every, "--source-tier and --target-tier")
    return _merged(source), _merged(target)


def _side(tier: Tier) -> Side | None:
    return side_named(tier.name) if tier.side is None else tier.side


def speech(tiers: Sequence[Tier]) -> list[Tier]:
    held = [(tier, [u.text for u in tier.units[:400] if u.text.strip()]) for tier in tiers]
    filled = [(tier, texts) for tier, texts in held if texts or tier.final is not None]
    primary = [
        tier
        for tier, texts in filled
        if tier.final is not None
        or not (tier.secondary or _ANNOTATING.search(words_of(tier.name)) or looks_like_ids(texts))
    ]
    return primary or [tier for tier, _ in filled]


def _by_order(tiers: Sequence[Tier]) -> tuple[list[Tier], list[Tier]]:
    """Of two languages, the speaker's is the one that starts and ends first or, without that, stands first."""
    languages: dict[str, list[Tier]] = defaultdict(list)
    for tier in tiers:
        languages[tier.language].append(tier)
    if len(tiers) == 2 and tiers[0].rows is not None:
        return [tiers[0]], [tiers[1]]
    if len(languages) != 2:
        return [], []
    first, second = languages.values()
    a, b = ([time for tier in each for span in _spans(tier) for time in span] for each in (first, second))
    leads = (min(b) - min(a), max(b) - max(a)) if a and b else (0, 0)
    return (first, second) if min(leads) >= 0 else (second, first) if max(leads) <= 0 else ([], [])


def _spans(tier: Tier) -> list[tuple[float, float]]:
    return [(u.start, u.end) for u in tier.units if u.start is not None and u.end is not None and u.text.strip()]


def _one_voice(tiers: Sequence[Tier]) -> bool:
    """Whether the tiers take turns in one language."""
    if len(tiers) < 2:
        return bool(tiers)
    each = [_spans(tier) for tier in tiers]
    if not all(each) or len({tier.language for tier in tiers}) > 1:
        return False
    spans = sorted(span for spans in each for span in spans)
    overlap = sum(max(min(end, stop) - start, 0) for (_, end), (start, stop) in pairwise(spans))
    return overlap <= 0.2 * min(sum(end - start for start, end in spans) for spans in each)


def _named(tiers: Sequence[Tier], names: Sequence[str], path: Path) -> list[Tier]:
    """A name may also be a tier's number, or one of its speakers."""
    found = []
    for name in names:
        matching = [tier for tier in tiers if tier.name.strip().casefold() == name.strip().casefold()]
        if not matching and name.isdecimal() and 0 < int(name) <= len(tiers):
            matching = [tiers[int(name) - 1]]
        matching = matching or [each for tier in tiers for each in _by_speaker(tier) if each.name == name]
        if len(matching) != 1:
            raise Unclear(path, f"{len(matching) or 'no'} tiers are named {name!r}; these are there: {_listed(tiers)}")
        found += matching
    return found


def _by_speaker(tier: Tier) -> list[Tier]:
    units, words = defaultdict[str, list[Unit]](list), defaultdict[str, list[Unit]](list)
    for own, every in ((units, tier.units), (words, tier.words)):
        for unit in every:
            own[unit.speaker or tier.name].append(unit)
    if not 1 < len(units) <= 100:
        return []
    bare = replace(tier, declared=None, rows=None, final=None)
    return [replace(bare, name=name, units=own, words=words[name]) for name, own in units.items()]


def _merged(tiers: Sequence[Tier]) -> Tier:
    if len(tiers) == 1:
        return tiers[0]
    units = [
        unit._replace(speaker=unit.speaker or tier.name) for tier in tiers for unit in tier.units if unit.text.strip()
    ]
    if all(unit.start is not None for unit in units):
        units.sort(key=lambda unit: unit.start or 0)
    elif all(tier.rows is not None for tier in tiers):
        rows = [
            row for tier in tiers for row, unit in zip(tier.rows or (), tier.units, strict=True) if unit.text.strip()
        ]
        units = [unit for _, unit in sorted(zip(rows, units, strict=True), key=lambda each: each[0])]
    return replace(tiers[0], name=" + ".join(tier.name for tier in tiers), units=units, words=(), rows=None, final=None)


def _listed(tiers: Sequence[Tier]) -> str:
    sizes = (sum(bool(unit.text.strip()) for unit in tier.units) for tier in tiers[:40])
    return ", ".join(
        f"{k}. {t.name!r} ({t.language}, {n} units)" for k, (t, n) in enumerate(zip(tiers, sizes, strict=False), 1)
    )


def _unclear(path: Path, tiers: Sequence[Tier], options: str) -> Unclear:
    return Unclear(path, f"it is not clear which tiers to take; choose with {options} from {_listed(tiers)}")
