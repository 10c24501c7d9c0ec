"""Stored corrections: changes to a transcript that several versions share."""

import json
from collections.abc import Sequence
from typing import NamedTuple

from hubalign.formats.alignments import bitext_json
from hubalign.model import Side, Transcript
from hubalign.model.edits.amendment import Amendment
from hubalign.storage.database import Database, columns_of
from hubalign.storage.stamps import new_id, now


class Replacement(NamedTuple):
    """A corrected file that takes the place of one side's transcript."""

    side: Side
    transcript: Transcript
    replaces: Sequence[str]
    """Digests of the transcripts that it was meant to replace."""
    overrules: Sequence[str] = ()
    """The corrected sentences that it took the place of, which its author was told of."""


class Correction(NamedTuple):
    """Amendments to the speaker's sentences, a replacement, or both: then the amendments are its new wording."""

    id: str
    speech: str
    talk: str
    sequence: int
    annotator: str
    time: str
    amendments: Sequence[Amendment] = ()
    replacement: Replacement | None = None

    @property
    def order(self) -> tuple[int, str, str]:
        """Sorts a correction after all that its author had seen, whatever their clocks said."""
        return self.sequence, self.time, self.id


class CorrectionRecord(NamedTuple):
    """A row of the table `corrections`."""

    id: str
    speech: str
    talk: str
    sequence: int
    annotator: str
    time: str
    json: str


def new(project: Database, speech: str, talk: str, annotator: str) -> Correction:
    """An empty correction that comes after all those of the speech."""
    (last,) = project.read("SELECT coalesce(max(sequence), 0) FROM corrections WHERE speech = ?", speech)[0]
    return Correction(new_id(), speech, talk, int(last) + 1, annotator, now())


def store(project: Database, correction: Correction) -> None:
    """Store a correction that was made here."""
    id_, speech, talk, sequence, annotator, time, amendments, replacement = correction
    body: dict[str, object] = {
        "amendments": [
            [list(map(bitext_json.sentence_object, before)), list(map(bitext_json.sentence_object, after)), previous]
            for before, after, previous in amendments
        ]
    }
    if replacement:
        body["replacement"] = {
            "side": replacement.side,
            "language": replacement.transcript.language,
            "sentences": list(map(bitext_json.sentence_object, replacement.transcript.sentences)),
            "units": bitext_json.objects(replacement.transcript.units),
            "replaces": list(replacement.replaces),
            "overrules": list(replacement.overrules),
        }
    add(project, [CorrectionRecord(id_, speech, talk, sequence, annotator, time, json.dumps(body, ensure_ascii=False))])


def add(project: Database, stored: Sequence[CorrectionRecord]) -> None:
    """Store the corrections that are not there yet."""
    project.insert("corrections", stored)


def records(project: Database, speech: str) -> list[CorrectionRecord]:
    """A speech's corrections as they are stored."""
    return project.records(
        CorrectionRecord, f"SELECT {columns_of(CorrectionRecord)} FROM corrections WHERE speech = ?", speech
    )


def of_speech(project: Database, speech: str) -> list[Correction]:
    """A speech's corrections, in order."""
    return sorted((decoded(project, each) for each in records(project, speech)), key=lambda each: each.order)


def corrected_speeches(project: Database) -> list[str]:
    """The ids of the speeches that have corrections."""
    return [str(speech) for (speech,) in project.read("SELECT DISTINCT speech FROM corrections")]


def decoded(project: Database, stored: CorrectionRecord) -> Correction:
    """A stored correction."""
    id_, speech, talk, sequence, annotator, time, text = stored
    with project.decoding():
        body, replacement = json.loads(text), None
        amendments = [
            Amendment(tuple(map(bitext_json.sentence, before)), tuple(map(bitext_json.sentence, after)), str(previous))
            for before, after, previous in body["amendments"]
        ]
        if file := body.get("replacement"):
            sentences, units = (
                list(map(bitext_json.sentence, file["sentences"])),
                list(map(bitext_json.unit, file["units"])),
            )
            transcript = Transcript(str(file["language"]), sentences, units)
            replacement = Replacement(
                Side(file["side"]), transcript, list(map(str, file["replaces"])), list(map(str, file["overrules"]))
            )
    return Correction(id_, speech, talk, sequence, annotator, time, amendments, replacement)


def talk_of(project: Database, correction: str | None) -> str | None:
    """The id of the talk in which a correction was made."""
    return next((str(talk) for (talk,) in project.read("SELECT talk FROM corrections WHERE id = ?", correction)), None)


def has(project: Database, correction: str) -> bool:
    """Whether the correction with that id is stored."""
    return talk_of(project, correction) is not None
