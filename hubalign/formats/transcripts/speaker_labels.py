"""Speakers' names at the start of a line, as meeting software, recognisers and typists write them."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import accumulate

from hubalign.formats.input import InputFile
from hubalign.model import Unit

# WhisperX writes [SPEAKER_00]: or [[SPEAKER_00]], and whisper.cpp (speaker 0). Nobody says these, so one is enough.
_NUMBERED = re.compile(
    r"(?:\[\[?|\()(speaker[ _]?(?:\d+|[a-z?]))(?:\]\]?|\)):?\s*|(speaker[ _]?\d+|話者 ?\d+)\s?[:：]\s*", re.IGNORECASE
)
ASIDE = r" ?[(（][^()（）:：\n]{1,60}[)）]"
"""A pattern for what may follow a name in brackets, such as pronouns or an employer."""
_NAMED = re.compile(
    rf"(?:>> ?|- ?)?(?:\[([^\[\]\n]{{1,40}})\]"
    rf"|([^\W\d][^:：\n!?。、！？\"“「<{{]{{0,49}}(?:{ASIDE})?))(?::\s+|:$|：\s*)"
)
_PARTICLE = re.compile(
    r"(?<= )(?:(?:d[aeiou]|d[ao]s|de[lnr]|della|l[aeo]s?|v[ao]n|te[nr]?|zu|bint?|ibn|y|[-–|/]) |[ae]l-|d['’])"
)
_SAMPLE = 1000  # units; a file with no label among its first has none
_MOST_WORDS = 6  # in a name, without its particles and what follows it in brackets


def with_speakers(units: Sequence[Unit], file: InputFile) -> list[Unit]:
    """The units with their labels moved out of the text. A label holds until the next, and may divide a unit."""
    if not any(_label(unit.text) for unit in units[:_SAMPLE]):
        return list(units)
    labels = [_label(unit.text) for unit in units if unit.text]
    names = _names([label[0] if label else None for label in labels])
    if not names:
        return list(units)
    found, speaker = [], None
    for unit in units:
        turns: list[tuple[str | None, str]] = []
        for line in unit.text.split("\n"):
            label = _label(line)
            if label and (label[0] in names or _NUMBERED.match(line)):
                speaker = label[0]
                turns.append(label)
            elif turns:
                turns[-1] = turns[-1][0], f"{turns[-1][1]}\n{line}".strip()
            else:
                turns.append((unit.speaker or speaker, line))
        found += divided(unit, turns, file)
    return found


def divided(unit: Unit, turns: Sequence[tuple[str | None, str]], file: InputFile) -> list[Unit]:
    """A unit for each turn, which is a speaker and a text. They share the unit's time by their lengths."""
    if len(turns) == 1:
        return [Unit(unit.id, turns[0][1], unit.start, unit.end, turns[0][0])]
    offsets = [0, *accumulate(len(text) for _, text in turns)]
    times: list[float | None] = [unit.start, *[None] * (len(turns) - 1), unit.end]
    if unit.start is not None and unit.end is not None:
        pace = (unit.end - unit.start) / max(offsets[-1], 1)
        times[1:-1] = (min(max(round(unit.start + pace * at, 3), unit.start), unit.end) for at in offsets[1:-1])
    parts = [Unit(f"{unit.id}.{k + 1}", text, times[k], times[k + 1], name) for k, (name, text) in enumerate(turns)]
    file.estimated_times.update((part.id, "start", part.start) for part in parts[1:])
    file.estimated_times.update((part.id, "end", part.end) for part in parts[:-1])
    return parts


def with_names_above(units: Sequence[Unit]) -> Sequence[Unit]:
    """The units with their first lines as their speakers, if that is how the file is laid out, as by Teams."""
    spoken = [unit.text for unit in units if unit.text]
    if not all("\n" in text for text in spoken) or not are_names([text.partition("\n")[0] for text in spoken]):
        return units
    parts = (unit.text.partition("\n") for unit in units)
    return [unit._replace(speaker=name or None, text=text) for unit, (name, _, text) in zip(units, parts, strict=True)]


def are_names(lines: Sequence[str]) -> bool:
    """Whether some lines hold nothing but names, which come again and again."""
    names = set(lines)
    fit = (is_capitalised(name) and _NAMED.fullmatch(f"{name}:") and name[-1] not in ".," for name in names)
    return len(lines) > 2 and 3 * len(names) <= 2 * len(lines) and all(fit)


def _label(text: str) -> tuple[str, str] | None:
    """What could be a name at the start of a text, and the rest."""
    found = _NUMBERED.match(text) or ((":" in text or "：" in text) and _NAMED.match(text))
    if not found:
        return None
    name = " ".join((found[1] or found[2]).split())
    return (name, text[found.end() :]) if len(_name_words(name)) <= _MOST_WORDS else None


def _names(labels: Sequence[str | None]) -> set[str]:
    """Those that are speakers. Speech has colons too, but not on most lines, nor after the same few words."""
    counts = Counter(label for label in labels if label)
    recurring = {name for name, count in counts.items() if count > 1}
    if 5 * counts.total() >= 3 * len(labels) and 2 * sum(counts[name] for name in recurring) >= counts.total():
        return set(counts)
    personal = {name for name in counts if is_capitalised(name)}
    full_names = all(" " in name or name.isupper() for name in personal)
    if len(labels) > 1 and sum(counts[name] for name in personal) == len(labels) and full_names:
        return personal
    if len(recurring & personal) > 1 and any(label in personal for label in labels[:3]):
        return personal  # named only where the speaker changes
    return {name for name in counts if _NUMBERED.match(f"({name})") or _NUMBERED.match(f"{name}:")}


def is_capitalised(name: str) -> bool:
    """Whether some words could be a name, in that none starts in lower case but particles such as "van"."""
    words = _name_words(name)
    return not any(word[0].islower() for word in words) and sum(map(len, words)) <= 30


def _name_words(name: str) -> list[str]:
    return _PARTICLE.sub("", re.sub(ASIDE, "", name)).split()
