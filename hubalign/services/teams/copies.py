"""Copying from one project into another. Only values are copied, and none that is there already is changed."""

from collections.abc import Collection
from dataclasses import dataclass, field

from hubalign.model import Side
from hubalign.services import talks
from hubalign.services.metadata import Owner
from hubalign.storage import corrections, decisions, recordings, speeches, versions
from hubalign.storage.decisions import Subject, Topic
from hubalign.storage.project import Project
from hubalign.storage.versions import StoredVersion, VersionRecord


@dataclass
class Copied:
    """What has been copied, with the ids that it has in the other project."""

    versions: dict[str, str] = field(default_factory=dict)
    speeches: dict[str, str] = field(default_factory=dict)
    talks: set[str] = field(default_factory=set)
    lineages: set[str] = field(default_factory=set)

    def note(self, given: StoredVersion, taken: StoredVersion) -> None:
        """Note that one version stands for the other."""
        self.versions[given.record.id] = taken.record.id
        self.speeches[given.speech] = taken.speech if given.swapped == taken.swapped else given.speech
        self.talks.add(given.record.talk)
        self.lineages.add(given.record.lineage)


def copy_talk(giver: Project, version: StoredVersion, taker: Project) -> None:
    """Copy what a version rests on: its speech, its talk and its bitext."""
    talk = versions.talk(giver, version.record.talk)
    if talk is None:
        raise giver.damaged()
    for speech in filter(None, (talk.speech, talk.swapped_speech)):
        if (stored := speeches.by_id(giver, speech)) is None:
            raise giver.damaged()
        speeches.add(taker, stored)
    versions.add_talk(taker, talk)
    versions.add_bitext(taker, versions.bitext(giver, version.record.bitext))


def free_name(taker: Project, record: VersionRecord) -> str:
    """The version's name, with a number if another version has it."""
    return talks.free_name(record.name, lambda name: versions.is_taken(taker, name, but=record.id))


def copy_recordings(giver: Project, given: StoredVersion, taker: Project, taken: StoredVersion, override: bool) -> None:
    """Copy where a version's recordings lie. Without `override`, only where the taker has made no choice."""
    for side in Side:
        own_side = side if given.swapped == taken.swapped else side.other
        chosen = any(recordings.is_set(taker, slot) for slot in recordings.slots(taken, own_side))
        if (override or not chosen) and (found := recordings.first(giver, recordings.slots(given, side))):
            recordings.offer(taker, taken, own_side, found)


def copy_corrections(giver: Project, taker: Project, speech: str, as_speech: str, of_talks: Collection[str]) -> None:
    """Copy a speech's corrections, without those that hold another talk's interpretation."""
    for stored in corrections.records(giver, speech):
        if not corrections.has(taker, stored.id):
            replacement = corrections.decoded(giver, stored).replacement
            if not replacement or replacement.side is Side.SOURCE or stored.talk in of_talks:
                corrections.add(taker, [stored._replace(speech=as_speech)])


def copy_shared(giver: Project, taker: Project, copied: Copied, every_topic: bool = False) -> None:
    """Copy the corrections and the decisions that bear on the copied versions, and those on word pairs and labels."""
    for speech, as_speech in copied.speeches.items():
        copy_corrections(giver, taker, speech, as_speech, copied.talks)
    named = decisions.values(giver, Topic.INTERPRETER)
    interpreters = {named.get((talk,)) for talk in copied.talks}
    wanted = []
    for stored in decisions.every(giver):
        # Each copy that came from format 1 has tied the same status to the work as it stood in that copy.
        if stored.topic == Topic.STATUS and decisions.has(taker, stored.id):
            continue
        own = decisions.subject_of(giver, stored)
        if subject := _subject_there(stored.topic, own, copied, interpreters) or (own if every_topic else None):
            wanted.append(stored._replace(subject=decisions.to_json(subject)))
    decisions.add(taker, wanted)


def _subject_there(topic: str, subject: Subject, copied: Copied, interpreters: Collection[object]) -> Subject | None:
    """A decision's subject in the other project, or None if it is about something that was not copied."""
    if topic in (Topic.PAIR, Topic.LABEL):
        return subject
    if topic == Topic.ASSIGNEE:
        return (copied.versions[subject[0]],) if subject[0] in copied.versions else None
    if topic != Topic.FIELD:
        return subject if subject[0] in (copied.lineages if topic == Topic.STATUS else copied.talks) else None
    owner, key, name = subject
    if owner == Owner.SPEECH:
        return (owner, copied.speeches[key], name) if key in copied.speeches else None
    return subject if key in (copied.talks if owner == Owner.TALK else interpreters) else None
