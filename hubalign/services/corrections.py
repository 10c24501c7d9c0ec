"""Passing a correction of a transcript on to the other versions that have that transcript.

It is logged in each of them where its sentences still stand unchanged, and counts once, as work, where it was made.
A version that is handed out or imported later catches up when it comes in.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from hubalign.model import Change, HubalignError, RowState, Side, Transcript
from hubalign.model.amendment import Amendment, amend, amendments
from hubalign.model.carry_over import CarryOver, carry_over
from hubalign.services.open_version import STEPS, OpenVersion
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
            version.apply(entry, version.store(entry))


class OtherVersions:
    """The versions that share a transcript with one that is being edited. They stay open between its edits."""

    def __init__(self, own: OpenVersion) -> None:
        self._own = own
        self._open: dict[str, OpenVersion] = {}

    def sharing(self, entry: Entry, change: Change) -> Sharing | None:
        """How an entry that is about to be stored reaches them, or None if it corrects nothing that they share."""
        own, project = self._own, self._own.project
        acted_on = (own.to_undo if entry.kind == EditKind.UNDO else own.to_redo) if entry.kind in STEPS else None
        if entry.kind == EditKind.SETTLE or (acted_on and not acted_on.correction):
            return None
        wanted = [] if change.units else amendments(change, own.bitext.source.sentences)
        if not (wanted or change.units):
            return None
        talk = own.stored.record.talk
        correction = corrections.new(project, own.stored.speech, talk, entry.annotator)
        if acted_on and wanted:  # taking a cut back goes as far as the cut went
            correction = correction._replace(talk=corrections.talk_of(project, acted_on.correction) or talk)
        others = self._others(only_own_talk=bool(change.units and change.units.side is Side.TARGET))
        correction = correction._replace(amendments=wanted, replacement=_replacement(change, [own, *others]))
        shared = Sharing(correction, [], [])
        for other in others:
            same = (other.to_undo if entry.kind == EditKind.UNDO else other.to_redo) if acted_on else None
            if acted_on and same and same.correction == acted_on.correction:
                passed, effect = (
                    other.new_entry(EditKind(entry.kind), entry.annotator),
                    Effect(other.version, other.name),
                )
            elif found := _change_in(other, correction, correction.amendments):
                passed, effect = other.new_entry(EditKind.CORRECTION, entry.annotator, found[0]), found[1]
            else:
                continue
            shared.entries.append((other, passed._replace(correction=correction.id, shared=True)))
            shared.effects.append(effect)
        return shared

    def _others(self, only_own_talk: bool) -> list[OpenVersion]:
        own, found = self._own, {}
        for stored in versions.of_speech(own.project, own.stored.speech):
            id_, known = stored.record.id, self._open.get(stored.record.id)
            if id_ != own.version:
                current = known and (known.head, known.name) == (stored.record.head, stored.record.name)
                found[id_] = known if known and current else OpenVersion(own.project, id_)
        self._open = found
        return [
            each for each in found.values() if not only_own_talk or each.stored.record.talk == own.stored.record.talk
        ]


def catch_up(
    project: Project, speech: str, only: str | None = None, as_work: Mapping[tuple[str, str], Entry] = {}
) -> list[Effect]:
    """Give a speech's versions, or only one, the corrections that they have missed.

    Nobody can be asked here, so one that would cost a row its confirmation is left as a conflict to settle.
    `as_work` has, by version and correction, the entries to log as the version's own again.
    """
    known, effects = corrections.of_speech(project, speech), []
    for stored in versions.of_speech(project, speech) if known else ():
        if only not in (None, stored.record.id):
            continue
        version = OpenVersion(project, stored.record.id)
        for correction, wanted in missed(version, known):
            replacement = correction.replacement
            if replacement and fingerprint(version.bitext.on(replacement.side)) not in replacement.replaces:
                continue
            found = _change_in(version, correction, wanted)
            if not found or (found[1].unconfirmed and not replacement):
                continue
            entry = version.new_entry(EditKind.CORRECTION, correction.annotator, found[0])
            entry = entry._replace(correction=correction.id, shared=True)
            if own := as_work.get((version.version, correction.id)):
                entry = entry._replace(kind=own.kind, time=own.time, sentences=own.sentences, shared=False)
            version.apply(entry, version.store(entry))
            effects.append(found[1])
    return effects


def missed(version: OpenVersion, known: Sequence[Correction]) -> list[tuple[Correction, list[Amendment]]]:
    """The corrections that are not in a version's log, without what it has corrected again since."""
    seen = {entry.correction for entry in version.entries}
    latest = {id_: each.order for each in known if each.id in seen for made in each.amendments for id_ in made.ids}
    replaced = {each.replacement.side: each.order for each in known if each.id in seen and each.replacement}
    found = []
    for correction in known:
        if correction.id in seen:
            continue
        wanted = [
            amendment
            for amendment in correction.amendments
            if not any(id_ in latest and latest[id_] > correction.order for id_ in amendment.ids)
        ]
        side = correction.replacement.side if correction.replacement else None
        if wanted or (side is not None and not (side in replaced and replaced[side] > correction.order)):
            found.append((correction, wanted))
    return found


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


def _change_in(
    version: OpenVersion, correction: Correction, wanted: Sequence[Amendment]
) -> tuple[Change, Effect] | None:
    """What a correction does to a version, if it reaches that one."""
    same_talk, effect = correction.talk == version.stored.record.talk, Effect(version.version, version.name)
    if replacement := correction.replacement:
        reaches = same_talk or replacement.side is Side.SOURCE
        carried = carry_over(version.bitext, replacement.side, replacement.transcript) if reaches else None
        return (carried.change, effect._replace(carried=carried)) if carried else None
    # How the speech is cut is part of each annotator's own alignment, so a talk's other versions keep theirs.
    change = amend(version.bitext, [each for each in wanted if not (same_talk and each.regroups)])
    if change is None:
        return None
    regrouped = sum(link.confirmed for link in change.before)
    return change, effect._replace(regrouped=regrouped, unconfirmed=-change.gained(RowState.CONFIRMED))
