"""From subtitle cues to speech: each thing said once, and each language in a tier of its own."""

import re
from collections.abc import Sequence
from itertools import pairwise

from hubalign.formats import inline_marks
from hubalign.formats.document import Document, Tier
from hubalign.formats.input import InputFile
from hubalign.formats.selection import language_evidence
from hubalign.formats.transcripts import speaker_labels
from hubalign.languages import detect
from hubalign.model import Side, Unit

_DASH = re.compile(r"^[-‐–—] ?(?![-\d])", re.MULTILINE)
_MOST_LINES = 4  # on the screen at once
_TOUCHING = 0.05  # seconds between two cues that follow on at once


def document(cues: Sequence[Unit], file: InputFile, declared: str | None = None) -> Document:
    """The tiers that some cues make. `declared` is the language that the file names."""
    cues = speaker_labels.with_names_above(_without_partials(cues))
    cues = speaker_labels.with_speakers(inline_marks.resolved(cues, file), file)
    if sides := _by_language(cues):
        tiers = [
            Tier(name, units, declared=_language(units), side=side, words=_spoken(units, file), clock=str(file.path))
            for name, side, units in zip(("upper lines", "lower lines"), Side, sides, strict=True)
        ]
        return Document(tiers)
    return Document([Tier("text", cues, declared=declared, words=_spoken(cues, file), clock=str(file.path))])


def _language(units: Sequence[Unit]) -> str | None:
    return language_evidence.clear_language([unit.text for unit in units])


def _follows_on(before: Unit, cue: Unit) -> bool:
    return (cue.start or 0) - (before.end or 0) < _TOUCHING


def _without_partials(cues: Sequence[Unit]) -> Sequence[Unit]:
    """Live captions grow a word at a time. Where most cues only add to the one before, the last of each run is kept."""
    grows = [
        bool(before.text) and cue.text != before.text and cue.text.startswith(before.text) and "\n" not in cue.text
        for before, cue in pairwise(cues)
    ]
    if sum(grows) < 2 or 2 * sum(grows) < len(cues):
        return cues
    whole = [cues[0]]
    for cue, grown in zip(cues[1:], grows, strict=True):
        if grown:
            whole[-1] = whole[-1]._replace(text=cue.text, end=_later(whole[-1].end, cue.end))
        else:
            whole.append(cue)
    return whole


def _later(time: float | None, other: float | None) -> float | None:
    return max((each for each in (time, other) if each is not None), default=None)


def _spoken(cues: Sequence[Unit], file: InputFile) -> list[Unit]:
    """The cues without rolling repeats and dialogue dashes, or nothing if they have neither."""
    unrolled = _unrolled(cues)
    if not any("\n" in cue.text and _DASH.search(cue.text, 1) for cue in unrolled or cues):
        return unrolled
    turns = []
    for cue in unrolled or cues:
        texts = [text.strip() for text in _DASH.split(cue.text) if text.strip()]
        turns += speaker_labels.divided(cue, [(cue.speaker, text) for text in texts], file) if texts else []
    return turns


def _unrolled(cues: Sequence[Unit]) -> list[Unit]:
    """Rolling captions repeat their last lines in the next cue. Gives the cues without those, if that is their kind."""
    spoken = [cue for cue in cues if cue.text]
    if not any("\n" in cue.text for cue in spoken):
        return []
    fresh, rolled = spoken[:1], 0
    for before, cue in pairwise(spoken):
        shown, lines = before.text.split("\n"), cue.text.split("\n")
        could_roll = len(lines) <= _MOST_LINES and _follows_on(before, cue)
        sizes = range(len(lines), 0, -1) if could_roll else ()
        repeated = next((size for size in sizes if shown[-size:] == lines[:size]), 0)
        rolled += 0 < repeated < len(lines)
        fresh.append(cue._replace(text="\n".join(lines[repeated:])) if repeated else cue)
    return fresh if rolled and 5 * rolled >= len(spoken) else []


def _by_language(cues: Sequence[Unit]) -> tuple[list[Unit], list[Unit]] | None:
    """The upper and the lower lines, if they are in different languages."""
    spoken = _stacked_if_simultaneous([cue for cue in cues if cue.text])
    stacked = [cue.text.split("\n") for cue in spoken if "\n" in cue.text]
    if not stacked or 2 * len(stacked) < len(spoken):
        return None
    samples = [lines[0] for lines in stacked], [lines[-1] for lines in stacked]
    recurs = any(3 * len(set(sample)) < len(sample) for sample in samples)  # as a label does, and no speech
    if recurs or not language_evidence.languages_differ(*samples):
        return None
    scripts = [language_evidence.main_script(sample) for sample in samples]
    if scripts[0] == scripts[1] and not all(map(_keeps_to_one_language, samples)):
        return None
    languages = [language_evidence.clear_language(sample) for sample in samples]
    upper, lower = [], []
    for cue in spoken:
        lines = cue.text.split("\n")
        if scripts[0] != scripts[1]:
            cut = _cut([_side_by_script(line, scripts) for line in lines])
        elif len(lines) == 2:
            cut = 1
        else:
            found = (language_evidence.clear_language([line]) or detect([line]) for line in lines)
            cut = _cut([Side(languages.index(each)) if each in languages else None for each in found])
        if lines[:cut]:
            upper.append(cue._replace(text="\n".join(lines[:cut])))
        if lines[cut:]:
            lower.append(cue._replace(text="\n".join(lines[cut:])))
    return upper, lower


def _stacked_if_simultaneous(cues: Sequence[Unit]) -> list[Unit]:
    """Tools that merge two subtitle files may give each language a cue of its own, at the same times."""
    stacked: list[Unit] = []
    joined = False
    for cue in cues:
        above = stacked[-1] if stacked and not joined and cue.end is not None else None
        joined = above is not None and (above.start, above.end, above.speaker) == (cue.start, cue.end, cue.speaker)
        if joined:
            stacked[-1] = stacked[-1]._replace(text=f"{stacked[-1].text}\n{cue.text}")
        else:
            stacked.append(cue)
    return stacked


def _keeps_to_one_language(lines: Sequence[str]) -> bool:
    """A detector that wavers between two close languages would also seem to find two in one set of subtitles."""
    return not language_evidence.languages_differ(lines[::2], lines[1::2])


def _side_by_script(line: str, scripts: Sequence[str]) -> Side | None:
    """None for a line with both scripts or neither, whose place in the cue must decide."""
    present = language_evidence.scripts(line)
    sides = [side for side in Side if scripts[side] in present]
    return sides[0] if len(sides) == 1 else None


def _cut(sides: Sequence[Side | None]) -> int:
    """How many of a cue's lines are upper ones: the number that misplaces fewest, and is nearest to half."""
    misplaced = list(sides).count(Side.SOURCE)
    costs = [misplaced]
    for side in sides:
        misplaced += (side is Side.TARGET) - (side is Side.SOURCE)
        costs.append(misplaced)
    return min(range(len(costs)), key=lambda cut: (costs[cut], abs(2 * cut - len(sides)), -cut))
