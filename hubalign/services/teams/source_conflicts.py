"""Places where the talks of one speech have been corrected in different ways, and settling them."""

from collections import defaultdict
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from hubalign.model import HubalignError, Sentence
from hubalign.model.edits.amendment import Amendment, amend
from hubalign.model.origins import without_spaces
from hubalign.model.times import to_text
from hubalign.services.open_version import OpenVersion
from hubalign.storage import corrections, log, versions
from hubalign.storage.corrections import Correction
from hubalign.storage.log import EditKind
from hubalign.storage.project import Project


class Reading(NamedTuple):
    """How one version has some of the speaker's sentences."""

    version: OpenVersion
    sentences: tuple[Sentence, ...]
    previous: str
    """The id of the sentence above them."""
    text: str
    """The sentences in one line, with their times if those are in question."""
    annotator: str
    time: str


class SourceConflict(NamedTuple):
    """Some sentences of a speech, which its talks have in different ways."""

    speech: str
    sentence: str
    """The first of their ids."""
    readings: list[Reading]


def conflicts(project: Project) -> Iterator[SourceConflict]:
    """All such places in the project."""
    for speech in corrections.corrected_speeches(project):
        yield from _of_speech(project, speech)


def settle(project: Project, speech: str, sentence: str, version: str, annotator: str) -> None:
    """Give all talks of the speech the reading that one version has."""
    with project.transaction():
        readings = next((each.readings for each in _of_speech(project, speech) if each.sentence == sentence), [])
        kept = next((each for each in readings if each.version.version == version), None)
        if kept is None:
            raise HubalignError("That conflict has been settled meanwhile.")
        made: dict[str, Correction] = {}
        for other in readings:
            amendment = Amendment.of(other.sentences, kept.sentences, kept.previous)
            if other.text == kept.text or (change := amend(other.version.bitext, [amendment])) is None:
                continue
            if other.text not in made:  # it is made in no talk, so it reaches every version of each
                made[other.text] = corrections.new(project, speech, "", annotator)._replace(amendments=[amendment])
                corrections.store(project, made[other.text])
            entry = other.version.new_entry(EditKind.CORRECTION, annotator, change)
            other.version.store(entry._replace(correction=made[other.text].id, shared=True))


def _of_speech(project: Project, speech: str) -> Iterator[SourceConflict]:
    listed = versions.of_speech(project, speech)
    known = [each for each in corrections.of_speech(project, speech) if each.amendments] if listed[1:] else []
    seen = [{entry.correction for entry in log.line(project, each.record.head)} for each in listed] if known else []
    unshared = {each.id for each in known if not all(each.id in own for own in seen)}
    if not unshared:
        return
    opened = [OpenVersion(project, each.record.id) for each in listed]
    places = [{sentence.id: at for at, sentence in enumerate(each.bitext.source.sentences)} for each in opened]
    first_ids = [{sentence.id for sentence in each.start.source.sentences} for each in opened]
    for group in _touching(known):
        if unshared.isdisjoint(correction.id for correction, _ in group):
            continue
        ids = {id_ for _, amendment in group for id_ in amendment.ids}
        readings, compared = [], set()
        for version, own, place, first in zip(opened, seen, places, first_ids, strict=True):
            applied = [correction for correction, _ in group if correction.id in own]
            if applied or not (ids.isdisjoint(place) and ids.isdisjoint(first)):
                readings.append(
                    _reading(version, sorted(place[id_] for id_ in ids if id_ in place), group, applied, unshared)
                )
                talk = version.stored.record.talk
                # Another annotator's cut in the same talk is not meant to reach this version.
                if not any(made.regroups and each.talk == talk and each.id not in own for each, made in group):
                    compared.add(readings[-1].text)
        retyped = any(not amendment.regroups for _, amendment in group)
        wordings = {without_spaces("".join(each.text for each in reading.sentences)) for reading in readings}
        if len(compared) > 1 or (retyped and len(wordings) > 1):
            yield SourceConflict(speech, min(ids), readings)


def _touching(known: Sequence[Correction]) -> list[list[tuple[Correction, Amendment]]]:
    """The amendments in groups, each in order, such that those of two groups touch no sentence in common."""
    leaders: dict[str, str] = {}

    def leader(id_: str) -> str:
        while leaders.setdefault(id_, id_) != id_:
            id_ = leaders[id_]
        return id_

    made = [(correction, amendment) for correction in known for amendment in correction.amendments]
    for _, amendment in made:
        first, *others = sorted(map(leader, amendment.ids))
        leaders.update(dict.fromkeys(others, first))
    groups = defaultdict(list)
    for correction, amendment in made:
        groups[leader(min(amendment.ids))].append((correction, amendment))
    return list(groups.values())


def _reading(
    version: OpenVersion,
    held: Sequence[int],
    group: Sequence[tuple[Correction, Amendment]],
    applied: Sequence[Correction],
    unshared: Container[str],
) -> Reading:
    source = version.bitext.source.sentences
    sentences = tuple(source[held[0] : held[-1] + 1]) if held else ()
    previous = source[held[0] - 1].id if held and held[0] else "" if held else group[0][1].previous
    timed = any(amendment.retimes for _, amendment in group)
    text = " ¶ ".join(f"{each.text} [{_times(each)}]" if timed else each.text for each in sentences)
    if telling := [each for each in applied if each.id in unshared] or applied:
        return Reading(version, sentences, previous, text, telling[-1].annotator, telling[-1].time)
    return Reading(version, sentences, previous, text, version.author or "", version.stored.imported)


def _times(sentence: Sentence) -> str:
    return "–".join("" if time is None else to_text(time, 3) for time in (sentence.start, sentence.end))
