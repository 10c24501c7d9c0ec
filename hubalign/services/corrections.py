"""Passing a correction of a transcript on to the other versions that have that transcript.

It is logged in each of them where its sentences still stand unchanged, and counts once, as work, where it was made.
A version that is handed out or imported later catches up when it comes in.
"""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from hubalign.model import Change, HubalignError, RowState, Side, Transcript
from hubalign.model.edits.amendment import Amendment, amend, amendments
from hubalign.model.edits.carry_over import CarryOver, carry_over, overwritten
from hubalign.model.edits.row_edits import NothingToDo
from hubalign.services.open_version import OpenVersion
from hubalign.storage import corrections, versions
from hubalign.storage.corrections import Correction, Replacement
from hubalign.storage.log import EditKind, Entry
from hubalign.storage.project import Project
from hubalign.storage.stamps import digest


class Effect(NamedTuple):
    """What a correction does to another version."""

    version: str
    name: str
    regrouped: int = 0
    """Confirmed rows whose sentences it cuts, joins, adds to or takes from."""
    unconfirmed: int = 0
    """Those among them that somebody has to read again."""
    carried: CarryOver | None = None


class ChangesConfirmedRows(HubalignError):
    """A cut or a join was refused, since nobody had agreed to its changing other talks' confirmed rows."""


class Sharing(NamedTuple):
    """A correction, with the entries that will pass it on."""

    correction: Correction
    entries: list[tuple[OpenVersion, Entry]]
    effects: list[Effect]

    def store(self, project: Project) -> None:
        """Write it all, inside the transaction of the edit itself."""
        corrections.store(project, self.correction)
        for version, entry in self.entries:
            version.store(entry)


class OtherVersions:
    """The versions that share a transcript with one that is being edited. They stay open between its edits."""

    def __init__(self) -> None:
        self._open: dict[str, OpenVersion] = {}

    def sharing(self, own: OpenVersion, entry: Entry, change: Change) -> Sharing | None:
        """How an entry that is about to be stored reaches them, or None if it corrects nothing that they share."""
        acted_on = own.acted_on(entry.kind)
        if entry.kind == EditKind.SETTLE or (acted_on and not acted_on.correction):
            return None
        wanted = amendments(change, own.bitext.source.sentences)
        if not (wanted or change.units):
            return None
        talk = own.stored.record.talk
        correction = corrections.new(own.project, own.stored.speech, talk, entry.annotator)._replace(amendments=wanted)
        if acted_on and not change.units:  # taking a cut back goes as far as the cut went
            correction = correction._replace(talk=corrections.talk_of(own.project, acted_on.correction) or talk)
        others = self._others(own)
        if change.units and change.units.side is Side.TARGET:
            others = [each for each in others if each.stored.record.talk == talk]
        correction = correction._replace(replacement=_replacement(change, [own, *others]))
        entries, effects = [], []
        for other in others:
            top = other.acted_on(EditKind.UNDO)
            if (
                entry.kind == EditKind.UNDO
                and acted_on
                and top
                and top.shared
                and top.correction == acted_on.correction
            ):
                passed, effect = other.new_entry(EditKind.UNDO, entry.annotator), Effect(other.version, other.name)
            elif found := _replaced(other, correction) if change.units else _amended(other, correction, wanted):
                passed, effect = other.new_entry(EditKind.CORRECTION, entry.annotator, found[0]), found[1]
            else:
                continue
            entries.append((other, passed._replace(correction=correction.id, shared=True)))
            effects.append(effect)
        if replacement := correction.replacement:
            overruled = [text for each in effects if each.carried for text in each.carried.overwritten]
            overruled += overwritten(own.bitext.on(replacement.side), replacement.transcript.sentences)
            correction = correction._replace(replacement=replacement._replace(overrules=overruled))
        return Sharing(correction, entries, effects)

    def _others(self, own: OpenVersion) -> list[OpenVersion]:
        found = {}
        for stored in versions.of_speech(own.project, own.stored.speech):
            id_, known = stored.record.id, self._open.get(stored.record.id)
            if id_ != own.version:
                current = known and (known.head, known.name) == (stored.record.head, stored.record.name)
                found[id_] = known if known and current else OpenVersion(own.project, id_)
        self._open = found
        return list(found.values())


def catch_up(
    project: Project, speech: str, only: str | None = None, as_work: Mapping[tuple[str, str], Entry] = {}
) -> list[Effect]:
    """Give a speech's versions, or only one, the corrections that they have missed.

    Nobody can be asked here. So a join that would cost a row its confirmation is left as a conflict to settle, and a
    replaced transcript overrules only those corrections that its author had seen. A version that has another file
    than the one that was replaced takes over only the new wording.
    `as_work` has, by version and correction, the entries to log as the version's own again.
    """
    known, effects = corrections.of_speech(project, speech), []
    for stored in versions.of_speech(project, speech) if known else ():
        if only not in (None, stored.record.id):
            continue
        version = OpenVersion(project, stored.record.id)
        for correction, wanted in missed(version, known):
            if replaces(correction, version):
                found = _replaced(version, correction, unasked=True)
            else:
                found = _amended(version, correction, wanted)
            if not found or found[1].unconfirmed:
                continue
            entry = version.new_entry(EditKind.CORRECTION, correction.annotator, found[0])
            entry = entry._replace(correction=correction.id, shared=True)
            if own := as_work.get((version.version, correction.id)):
                entry = entry._replace(kind=own.kind, time=own.time, sentences=own.sentences, shared=False)
            version.store(entry)
            effects.append(found[1])
    return effects


def made_again(version: OpenVersion, lifted: Sequence[Entry]) -> Iterator[Entry]:
    """Entries that put lifted corrections back, each for the version as it stands once the one before is applied."""
    known = {each.id: each for each in corrections.of_speech(version.project, version.stored.speech)}
    for entry in lifted:
        correction, was = known.get(entry.correction or ""), version.changes[entry.id]
        if correction and was.units:
            found = _replaced(version, correction, unasked=True)
        else:
            found = correction and _amended(version, correction, correction.amendments)
        if not found or len(found[0].splices) < len(was.splices):
            raise NothingToDo("That sentence has since been corrected in another talk. Undo that first.")
        again = version.new_entry(EditKind.CORRECTION, entry.annotator, found[0])
        yield again._replace(correction=entry.correction, shared=True)


def missed(version: OpenVersion, known: Sequence[Correction]) -> list[tuple[Correction, list[Amendment]]]:
    """The corrections that are not in a version's log, each without what the version has corrected again since."""
    seen = {entry.correction for entry in version.entries}
    latest = {part: each.order for each in known if each.id in seen for made in each.amendments for part in made.parts}
    replaced = {each.replacement.side: each.order for each in known if each.id in seen and each.replacement}
    found = []
    for correction in known:
        if correction.id not in seen:
            if (
                correction.replacement
                and replaced.get(correction.replacement.side, correction.order) > correction.order
            ):
                correction = correction._replace(replacement=None)
            wanted = [
                amendment
                for amendment in correction.amendments
                if not any(latest.get(part, correction.order) > correction.order for part in amendment.parts)
            ]
            found.append((correction, wanted))
    return found


def replaces(correction: Correction, version: OpenVersion) -> bool:
    """Whether the correction is a file that was meant to replace a transcript which the version has."""
    replacement = correction.replacement
    return replacement is not None and fingerprint(version.bitext.on(replacement.side)) in replacement.replaces


def fingerprint(transcript: Transcript) -> str:
    """A digest of a transcript's units: their words and their times."""
    return digest(
        f"{unit.text} {unit.start and float(unit.start)} {unit.end and float(unit.end)}" for unit in transcript.units
    )


def _replacement(change: Change, replaced: Iterable[OpenVersion]) -> Replacement | None:
    if change.units is None:
        return None
    side = change.units.side
    sides = [each.bitext.on(side) for each in replaced]
    sentences = [sentence._replace(spans=()) for sentence in change.splices[0].after]
    transcript = replace(sides[0], sentences=sentences, units=change.units.after, recording=None)
    return Replacement(side, transcript, sorted(set(map(fingerprint, sides))))


def _replaced(version: OpenVersion, correction: Correction, unasked: bool = False) -> tuple[Change, Effect] | None:
    """What a corrected file does to a version, if it reaches that one."""
    file = correction.replacement
    if file is None or (file.side is Side.TARGET and correction.talk != version.stored.record.talk):
        return None
    carried = carry_over(version.bitext, file.side, file.transcript, file.overrules if unasked else None)
    return (carried.change, Effect(version.version, version.name, carried=carried)) if carried else None


def _amended(version: OpenVersion, correction: Correction, wanted: Sequence[Amendment]) -> tuple[Change, Effect] | None:
    """What some of a correction's amendments do to a version, if any reaches that one."""
    same_talk = correction.talk == version.stored.record.talk
    # How the speech is cut is part of each annotator's own alignment, so a talk's other versions keep theirs.
    change = amend(version.bitext, [each for each in wanted if not (same_talk and each.regroups)])
    if change is None:
        return None
    regrouped = sum(link.confirmed for link in change.before)
    return change, Effect(version.version, version.name, regrouped, -change.gained(RowState.CONFIRMED))
