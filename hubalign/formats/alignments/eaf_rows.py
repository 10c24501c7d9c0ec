"""The alignment in an ELAN file that hubalign exported, with the changes that were made to it in ELAN.

What a property of the header says of an annotation counts for as long as that stays as it was written.
"""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from pathlib import PureWindowsPath
from typing import Any
from urllib.parse import unquote

from hubalign.formats import export_fields, media_links
from hubalign.formats.alignments import bitext_json
from hubalign.formats.alignments.eaf_export import OWN_PROPERTY
from hubalign.formats.document import Document, State, Tier
from hubalign.formats.input import InputFile
from hubalign.formats.transcripts.eaf_file import EafFile, EafTier
from hubalign.languages import code
from hubalign.model import Recording, RowState, Sentence, Side, Transcript, Unit

_ROW = re.compile(r"\s*(?P<number>\d{1,9})(?: (?P<state>confirmed|accepted))?(?: p=(?P<confidence>\S+))?\s*")
_STATES = {None: RowState.UNCHECKED, "confirmed": RowState.CONFIRMED, "accepted": RowState.ACCEPTED}


def is_export(eaf: EafFile) -> bool:
    """Whether hubalign wrote the file, and it still has the tiers that hold the alignment."""
    names = {tier.name for tier in eaf.tiers}
    return OWN_PROPERTY in eaf.properties and {"source", "target", "source row", "target row"} <= names


def read(eaf: EafFile, file: InputFile) -> Document:
    """The two sides, their rows and their recordings."""
    export = _Export(eaf, file)
    try:
        header = json.loads(eaf.properties[OWN_PROPERTY])
        tiers = [export.side(side, code(str(header[side.name.lower()]))) for side in Side]
        written = [_written_recording(header[f"{side.name.lower()}_recordings"]) for side in Side]
        offset, metadata = bitext_json.time(header, "offset"), export_fields.metadata_of(header, file.path)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise file.error(f"the properties that hubalign wrote here are damaged ({error})", "HEADER") from error
    if added := [name for name, tier in export.unread.items() if any(map(str.strip, tier.texts.values()))]:
        file.warn(f"tiers that are not part of the alignment were left out: {', '.join(added[:10])}")
    recordings = _recordings(written, tiers, eaf, file)
    tiers = [
        replace(tier, final=tier.final and replace(tier.final, recording=recording))
        for tier, recording in zip(tiers, recordings, strict=True)
    ]
    return Document(tiers, export.states, offset, metadata=metadata)


class _Export:
    def __init__(self, eaf: EafFile, file: InputFile) -> None:
        self.unread = {tier.name: tier for tier in eaf.tiers}
        self.states: dict[int, State] = {}
        self._properties, self._file = eaf.properties, file

    def side(self, side: Side, language: str) -> Tier:
        name, sentences, rows = side.name.lower(), list[Sentence](), list[int]()
        row_values, row, known = self._remarks(f"{name} row"), 0, ""
        for annotation, sentence in self._sentences(name):
            value = row_values.get(annotation, "")
            if value != known and value.strip():  # an annotation added in ELAN joins the row before it
                row, known = self._row(value, f"tier {name} row, at {sentence.start} s"), value
            sentences.append(sentence)
            rows.append(row)
        ids = self._remarks(f"{name} units id")
        units = [
            Unit(ids.get(annotation, annotation), unit.text, unit.start, unit.end, unit.speaker)
            for annotation, unit in self._sentences(f"{name} units")
        ]
        if not _come_from(sentences, units):
            if units:
                self._file.warn("the units no longer fit the sentences, so they were left out", f"tier {name} units")
            sentences, units = [sentence._replace(origin=None) for sentence in sentences], []
        return Tier.of(side, Transcript(language, sentences, units or ()), rows)

    def _row(self, value: str, place: str) -> int:
        if not (parts := _ROW.fullmatch(value)):
            raise self._file.error(f"{value[:40]!r} is not a row's number", place)
        confidence = bitext_json.probability(float(parts["confidence"])) if parts["confidence"] else None
        self.states[int(parts["number"])] = _STATES[parts["state"]], confidence
        return int(parts["number"])

    def _remarks(self, name: str) -> dict[str, str]:
        """The values of a dependent tier, by the annotation that each is for."""
        tier = self.unread.pop(name, None) or EafTier({}, None)
        return {parent: tier.texts[annotation] for annotation, parent in tier.parents.items()}

    def _sentences(self, name: str) -> Iterator[tuple[str, Sentence]]:
        """A tier's annotations in the order of time: the id of each, and the sentence that it stands for."""
        tier = self.unread.pop(name, None) or EafTier({}, None)
        speakers, labels, notes, marks = (
            self._remarks(f"{name} {kind}") for kind in ("speaker", "labels", "note", "estimated")
        )
        for annotation, (start, end) in sorted(tier.intervals.items(), key=lambda item: item[1][0] or 0):
            if start is not None and end is not None and end < start:
                self._file.warn("it ends before it starts, so its end was left open", f"tier {name}, at {start} s")
                end = None
            sentence = Sentence(tier.texts[annotation], start, end, speakers.get(annotation) or None)
            if annotation in labels or annotation in notes:
                sentence = sentence.with_labels(export_fields.labels_of(labels.get(annotation, "")))
                sentence = sentence.with_note(notes.get(annotation, ""))
            if differences := self._properties.get(f"{OWN_PROPERTY} {annotation}"):
                sentence = _restored(sentence, json.loads(differences))
            if annotation in marks:
                edges = marks[annotation].split(", ")
                sentence = sentence._replace(
                    start_estimated=sentence.start is not None and f"start {start}" in edges,
                    end_estimated=sentence.end is not None and f"end {end}" in edges,
                )
            if interpolated := self._file.estimated_times:
                sentence = sentence._replace(
                    start_estimated=sentence.start_estimated or (annotation, "start", start) in interpolated,
                    end_estimated=sentence.end_estimated or (annotation, "end", end) in interpolated,
                )
            yield annotation, sentence


def _restored(shown: Sentence, differences: dict[str, list[Any]]) -> Sentence:
    values = bitext_json.sentence_object(shown)
    unchanged = {key: real for key, (written, real) in differences.items() if values.get(key) == written}
    if "spans" in unchanged and "text" in differences and "text" not in unchanged:
        # The text was edited in ELAN, and the spans follow their words.
        return _checked(values, unchanged | {"text": differences["text"][1]}).with_text(shown.text)
    return _checked(values, unchanged)


def _checked(shown: dict[str, Any], real: dict[str, Any]) -> Sentence:
    values = shown | real
    if values.get("start") is not None and values.get("end") is not None and values["end"] < values["start"]:
        values |= {
            "start": shown.get("start"),
            "end": shown.get("end"),
        }  # one edge was moved past the other's real time
    return bitext_json.sentence(values)


def _come_from(sentences: Sequence[Sentence], units: Sequence[Unit]) -> bool:
    """Whether the sentences' origins lie in the units, one after the other, and take in no more than there is."""
    reached = 0, 0
    for sentence in sentences:
        if origin := sentence.origin:
            first, last = (origin.first_unit, origin.start), (origin.last_unit, origin.stop)
            if not (reached <= first <= last and origin.last_unit < len(units)):
                return False
            if origin.stop > len(units[origin.last_unit].text):
                return False
            reached = last
    return True


def _written_recording(listed: Sequence[Any]) -> Recording | None:
    return bitext_json.recording(listed[0]) if listed else None


def _recordings(
    written: Sequence[Recording | None], tiers: Sequence[Tier], eaf: EafFile, file: InputFile
) -> list[Recording | None]:
    """Each side's recording, as ELAN has it now. Only the channel and the track come from what hubalign wrote."""
    origins = {recording.path: recording.offset for recording in written if recording}
    linked = [each.recording for each in eaf.media]
    now = {path: _same_file(path, linked) for path in origins}
    kept = {_file_name(recording.path).rpartition(".")[0] for recording in now.values() if recording}
    lost = [path for path, recording in now.items() if recording is None]
    # Beside a recording that is still there, the same in another format is nothing new.
    new = [each for each in eaf.recordings if _file_name(each.path).rpartition(".")[0] not in kept]
    if len(lost) == len(new) == 1:
        now[lost[0]] = new.pop()
    recordings = [own and _relinked(own, now[own.path], origins[own.path]) for own in written]
    if not new or None not in recordings:
        return recordings
    if len(new) == 1 and not lost:
        return [recording or new[0] for recording in recordings]
    chosen = media_links.assign(tiers, new) if len(new) > 1 else [None, None]
    recordings = [recording or other for recording, other in zip(recordings, chosen, strict=True)]
    if None in recordings:
        media_links.warn_of_unassigned(new, file)
    return recordings


def _same_file(path: str, linked: Sequence[Recording]) -> Recording | None:
    """The linked recording at that path or, if it has moved, the only one with its name."""
    exact = [each for each in linked if media_links.absolute_url(each.path) == media_links.absolute_url(path)]
    if exact:
        return exact[0]._replace(path=path)
    named = [each for each in linked if _file_name(each.path) == _file_name(path)]
    return named[0] if len(named) == 1 else None


def _file_name(path: str) -> str:
    return unquote(PureWindowsPath(path).name)


def _relinked(own: Recording, linked: Recording | None, written_origin: float) -> Recording | None:
    """Two sides may have one file with different offsets, so each is shifted by as much as the file was in ELAN."""
    if linked is None:
        return None
    shift = round(1000 * linked.offset) - round(1000 * written_origin)
    return own._replace(path=linked.path, offset=round(own.offset + shift / 1000, 6) if shift else own.offset)
