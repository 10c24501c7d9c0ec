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
from hubalign.formats.selection import language_evidence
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
_MOST_SPEAKERS = 100
_PLUS = " + "  # between the names of tiers that make one side


class Unclear(FileError):
    """The user has to choose the tiers."""


class SideChoice(NamedTuple):
    """What the user has settled for one side."""

    side: Side
    language: str | None = None
    tiers: Sequence[str] = ()


def words_of(name: str) -> str:
    """A name in lower case, with a space wherever words or numbers meet."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])|(?<=\D)(?=\d)|(?<=\d)(?=\D)", " ", unicodedata.normalize("NFKC", name))
    return " ".join(re.findall(r"[^\W_]+", spaced.casefold()))


def side_named(name: str) -> Side | None:
    """The side that a word in the name of a tier or file speaks of."""
    return next((side for side, pattern in _SIDES.items() if re.search(pattern, words_of(name))), None)


def looks_like_ids(texts: Sequence[str]) -> bool:
    """Whether the texts are all different, and each a code such as u12."""
    sample = texts[:200]
    return bool(sample) and all(map(_ID.fullmatch, sample)) and len(set(sample)) == len(sample)


def voices(document: Document) -> list[Tier]:
    """The tiers to choose from.

    One whose speakers use different languages counts as a tier for each. Regional forms of a language that share out
    a file's rows, as en-US and en-GB may, count as one.
    """
    found = []
    for tier in _with_regions_joined(document.tiers):
        found += (_by_language(tier) if tier.rows is None and tier.final is None else []) or [tier]
    return found


def speech(tiers: Sequence[Tier]) -> list[Tier]:
    """The tiers that hold speech, and not remarks or ids. Failing those, all that hold anything."""
    filled, primary = [], []
    for tier in tiers:
        texts = tier.texts[:400]
        annotates = tier.secondary or _ANNOTATING.search(words_of(tier.name)) or looks_like_ids(texts)
        if texts or tier.final is not None:
            filled.append(tier)
        if tier.final is not None or (texts and not annotates):
            primary.append(tier)
    return primary or filled


def is_part_of(tier: Tier, chosen: Tier) -> bool:
    """Whether a tier is the chosen one, or one of those that it was made from."""
    return f"{_PLUS}{tier.name}{_PLUS}" in f"{_PLUS}{chosen.name}{_PLUS}"


def one_side(every: Sequence[Tier], path: Path, choice: SideChoice) -> Tier:
    """The tier for one side, from among a file's `voices`."""
    if choice.tiers:
        return _merged(_named(every, choice.tiers, path))
    left = speech(every)
    if len(left) > 1:
        left = [tier for tier in left if tier.language == choice.language] or left
    left = [tier for tier in left if _side(tier) is not choice.side.other] or left
    if not left:
        raise FileError(path, "the file holds no speech")
    if not _take_turns(left):
        raise _unclear(path, every, f"--{choice.side.name.lower()}-tier")
    return _merged(left)


def both_sides(every: Sequence[Tier], path: Path, choices: Sequence[SideChoice]) -> tuple[Tier, Tier]:
    """The speaker's tier and the interpreter's, from among a file's `voices`."""
    chosen = [_named(every, choice.tiers, path) for choice in choices]
    left = _without(speech(every), [*chosen[0], *chosen[1]])
    if len(left) + sum(map(len, chosen)) < 2:
        raise FileError(path, "the file holds one side only; give the other side's transcript too")
    # Where the file says which side is which, a language only overrides its own.
    sides_given = all(tier.final is not None and tier.side is not None for tier in left)
    for by_language in [False] if sides_given else [True, False]:
        for side, language, _ in choices:
            if chosen[side] or (by_language and not language):
                continue
            fitting = [tier for tier in left if (tier.language == language if by_language else _side(tier) is side)]
            if fitting and (len(fitting) < len(left) or chosen[side.other]):  # it sets some tiers apart
                chosen[side], left = fitting, _without(left, fitting)
    source, target = chosen if any(chosen) else _by_order(left)
    source, target = source or left, target or left
    clear = all(choice.tiers or _take_turns(tiers) for choice, tiers in zip(choices, (source, target), strict=True))
    if not clear or source[0] is target[0]:
        raise _unclear(path, every, "--source-tier and --target-tier")
    return _merged(source), _merged(target)


def _without(tiers: Sequence[Tier], taken: Sequence[Tier]) -> list[Tier]:
    return [tier for tier in tiers if not any(tier is each for each in taken)]


def _side(tier: Tier) -> Side | None:
    if tier.side is not None:
        return tier.side
    # A recogniser calls everybody SPEAKER_00 and so on, interpreters too.
    return (
        None
        if re.fullmatch(r"(?:speaker|話者) \d+", words_of(tier.name.partition(_PLUS)[0]))
        else side_named(tier.name)
    )


def _by_order(tiers: Sequence[Tier]) -> tuple[list[Tier], list[Tier]]:
    """Of two languages, the speaker's is the one that starts and ends first or, without that, stands first."""
    if len(tiers) == 2 and tiers[0].rows is not None:
        return [tiers[0]], [tiers[1]]
    languages: dict[str, list[Tier]] = defaultdict(list)
    for tier in tiers:
        languages[tier.language].append(tier)
    if len(languages) != 2:
        return [], []
    first, second = languages.values()
    first_times, second_times = _times(first), _times(second)
    if not (first_times and second_times):
        return first, second
    leads = min(second_times) - min(first_times), max(second_times) - max(first_times)
    if min(leads) >= 0:
        return first, second
    return (second, first) if max(leads) <= 0 else ([], [])


def _times(tiers: Sequence[Tier]) -> list[float]:
    return [time for tier in tiers for span in _spans(tier) for time in span]


def _spans(tier: Tier) -> list[tuple[float, float]]:
    spoken = (unit for unit in tier.units if unit.text.strip())
    return [(unit.start, unit.end) for unit in spoken if unit.start is not None and unit.end is not None]


def _take_turns(tiers: Sequence[Tier]) -> bool:
    """Whether the tiers are in one language and seldom speak at once, so that they make one side."""
    if len(tiers) < 2:
        return bool(tiers)
    spans_by_tier = [_spans(tier) for tier in tiers]
    if not all(spans_by_tier) or len({tier.language for tier in tiers}) > 1:
        return False
    in_order = sorted(span for spans in spans_by_tier for span in spans)
    overlap = sum(max(min(end, next_end) - next_start, 0) for (_, end), (next_start, next_end) in pairwise(in_order))
    return overlap <= 0.2 * min(sum(end - start for start, end in spans) for spans in spans_by_tier)


def _named(tiers: Sequence[Tier], names: Sequence[str], path: Path) -> list[Tier]:
    """A name may also be a tier's number, or one of its speakers."""
    found = []
    for name in names:
        matching = [tier for tier in tiers if tier.name.strip().casefold() == name.strip().casefold()]
        if not matching and name.isdecimal() and 0 < int(name) <= len(tiers):
            matching = [tiers[int(name) - 1]]
        matching = matching or [each for tier in tiers for each in _by_speaker(tier) if each.name == name]
        if len(matching) != 1:
            raise Unclear(path, f"{len(matching) or 'no'} tiers are named {name!r}; these are there: {listed(tiers)}")
        found += matching
    return found


def _with_regions_joined(tiers: Sequence[Tier]) -> Sequence[Tier]:
    forms: dict[tuple[str, str], list[Tier]] = defaultdict(list)
    for tier in tiers:
        if tier.declared and tier.rows is not None and tier.final is None and not tier.secondary:
            forms[tier.language, tier.part].append(tier)
    for first, *others in forms.values() if len(forms) > 1 else ():
        rows = [row for tier in (first, *others) for row in set(tier.rows or ())]
        if others and len(set(rows)) == len(rows):
            joined = _in_row_order([first, *others])
            tiers = [joined if tier is first else tier for tier in _without(tiers, others)]
    return tiers


def _in_row_order(tiers: Sequence[Tier]) -> Tier:
    placed = [pair for tier in tiers for pair in zip(tier.rows or (), tier.units, strict=True)]
    placed.sort(key=lambda pair: pair[0])
    return replace(
        tiers[0],
        name=_PLUS.join(tier.name for tier in tiers),
        side=next((tier.side for tier in tiers if tier.side is not None), None),
        units=[unit for _, unit in placed],
        rows=[row for row, _ in placed],
    )


def _of_speakers(tier: Tier, groups: dict[str, str]) -> list[Tier]:
    """A tier for each group. `groups` gives the name of each speaker's."""
    units, words = defaultdict[str, list[Unit]](list), defaultdict[str, list[Unit]](list)
    for grouped, every in ((units, tier.units), (words, tier.words)):
        for unit in every:
            grouped[groups.get(unit.speaker or tier.name, "")].append(unit)
    bare = replace(tier, declared=None, rows=None, final=None)
    return [replace(bare, name=name, units=own, words=words[name]) for name, own in units.items()]


def _by_speaker(tier: Tier) -> list[Tier]:
    speakers = {unit.speaker or tier.name for unit in tier.units}
    return _of_speakers(tier, {name: name for name in speakers}) if 1 < len(speakers) <= _MOST_SPEAKERS else []


def _by_language(tier: Tier) -> list[Tier]:
    """A tier for each speaker if they use different languages, or else none.

    One who says too little to show a language is counted with the one who says most in the same script.
    """
    speakers = _by_speaker(tier)
    leaders: list[Tier] = []
    languages: dict[str, str] = {}
    for speaker in sorted(speakers, key=lambda each: -sum(map(len, each.texts))):
        leader = next(
            (each for each in leaders if not language_evidence.languages_differ(each.texts, speaker.texts)), None
        )
        if leader is None:
            leaders.append(speaker)
        languages[speaker.name] = languages[leader.name] if leader else _language(speaker)
    if len(set(languages.values())) < 2:
        return []
    if all(map(_spans, speakers)):
        return [replace(speaker, declared=languages[speaker.name]) for speaker in speakers]
    # Without times, only the file's own order can put a language's speakers together again.
    names: dict[str, list[str]] = defaultdict(list)
    for speaker in speakers:
        names[languages[speaker.name]].append(speaker.name)
    groups = _of_speakers(tier, {name: _PLUS.join(names[language]) for name, language in languages.items()})
    return [replace(group, declared=language) for group, language in zip(groups, names, strict=True)]


def _language(tier: Tier) -> str:
    return language_evidence.clear_language(tier.texts) or tier.language


def _merged(tiers: Sequence[Tier]) -> Tier:
    if len(tiers) == 1:
        return tiers[0]
    # Shorter units are taken where there are any, since they are the ones without a rolling caption's repeats.
    named = [
        replace(
            tier, units=_with_speaker(tier.units, tier.name), words=_with_speaker(tier.words or tier.units, tier.name)
        )
        for tier in tiers
    ]
    units, words = [unit for tier in named for unit in tier.units], [unit for tier in named for unit in tier.words]
    if all(unit.start is not None for unit in units if unit.text.strip()):
        units.sort(key=lambda unit: unit.start or 0)
        words.sort(key=lambda unit: unit.start or 0)
    elif all(tier.rows is not None for tier in tiers):
        units = list(_in_row_order(named).units)
    keeps_words = any(tier.words for tier in tiers) and all(word.start is not None for word in words)
    return replace(
        tiers[0],
        name=_PLUS.join(tier.name for tier in tiers),
        units=[unit for unit in units if unit.text.strip()],
        words=words if keeps_words else (),
        rows=None,
        final=None,
    )


def _with_speaker(units: Sequence[Unit], name: str) -> list[Unit]:
    return [unit._replace(speaker=unit.speaker or name) for unit in units]


def listed(tiers: Sequence[Tier]) -> str:
    """The tiers' numbers, names, languages and sizes, for a message."""
    described = (f"{tier.name!r} ({tier.language}, {len(tier.texts)} units)" for tier in tiers[:40])
    return ", ".join(f"{number}. {text}" for number, text in enumerate(described, 1))


def _unclear(path: Path, tiers: Sequence[Tier], options: str) -> Unclear:
    return Unclear(path, f"it is not clear which tiers to take; choose with {options} from {listed(tiers)}")
