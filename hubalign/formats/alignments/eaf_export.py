"""An alignment as an ELAN file: a tier for each side and for its units, with tiers under them for rows and remarks.

What ELAN cannot hold, such as overlapping or missing times, is kept in a property of the header. `eaf_rows` reads it.
"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, datetime
from itertools import count
from pathlib import Path
from typing import Any

from lxml import etree

from hubalign.formats import export_fields, media_links, xml
from hubalign.formats.alignments import bitext_json
from hubalign.formats.export_fields import Milliseconds
from hubalign.model import AlignedBitext, Link, Recording, RowState, Sentence, Side, Transcript, origins

OWN_PROPERTY = "hubalign"
_ALWAYS_WRITTEN = "row", "labels", "note"  # so that they can be filled in in ELAN
_LATEST = 2**32 - 1  # milliseconds, by the schema
_SCHEMA = {
    "xmlns:xsi": "http://www.w3.org/2001/XMLSchema-instance",
    "xsi:noNamespaceSchemaLocation": "http://www.mpi.nl/tools/elan/EAFv3.0.xsd",
}


@dataclass
class _SpokenTier:
    """A tier with times of its own. Its annotations are numbered from `first_id`."""

    name: str
    first_id: int
    intervals: Sequence[Milliseconds]
    texts: list[str] = field(default_factory=list)
    remarks: dict[str, list[tuple[int, str]]] = field(default_factory=lambda: defaultdict(list))
    """For each tier under it, the annotations that have a value there, and that value."""
    differences: list[tuple[int, str]] = field(default_factory=list)
    """The annotations that do not show their sentence exactly, with JSON that says how."""

    def add(self, sentence: Sentence, kind: str, value: str) -> None:
        """Add the next annotation, with a value on the tier of that kind."""
        number, interval = self.first_id + len(self.texts), self.intervals[len(self.texts)]
        self.texts.append(text := xml.legal(sentence.text))
        self.remarks[kind].append((number, value))
        if sentence.speaker:
            self.remarks["speaker"].append((number, sentence.speaker))
        if estimated := _estimated(sentence, interval):
            self.remarks["estimated"].append((number, estimated))
        if sentence.spans:
            for name, remark in (("labels", export_fields.labels_text(sentence.labels)), ("note", sentence.note)):
                if remark:
                    self.remarks[name].append((number, remark))
        if differences := _differences(sentence, text, interval):
            self.differences.append((number, xml.to_json(differences)))


def write(bitext: AlignedBitext, path: Path) -> dict[Path, bytes]:
    """An alignment as EAF 3.0."""
    tiers = _spoken_tiers(bitext)
    first_remark = tiers[-1].first_id + len(tiers[-1].texts)
    last_id = first_remark - 1 + sum(len(values) for tier in tiers for values in tier.remarks.values())

    def fill(writer: xml.XmlWriter) -> None:
        with writer.inside("HEADER", {"MEDIA_FILE": "", "TIME_UNITS": "milliseconds"}):
            _write_header(bitext, path, tiers, last_id, writer)
        slots, remark_ids = iter(_write_time_order(tiers, writer)), count(first_remark)
        for tier in tiers:
            _write_spoken(tier, slots, writer)
            _write_remarks(tier, remark_ids, writer)
        _write_tier_types(writer)

    date = datetime.now(UTC).isoformat(timespec="seconds")
    attributes = {"AUTHOR": "", "DATE": date, "FORMAT": "3.0", "VERSION": "3.0", **_SCHEMA}
    return {path: xml.document("ANNOTATION_DOCUMENT", attributes, fill)}


def _spoken_tiers(bitext: AlignedBitext) -> list[_SpokenTier]:
    """The two sides, and then the units of those that have any beside their sentences."""
    transcripts = [_with_telling_units(bitext.on(side)) for side in Side]
    tiers, next_id = [], 1
    for side, intervals in zip(Side, export_fields.laid_out(bitext), strict=True):
        tier = _SpokenTier(side.name.lower(), next_id, intervals)
        tier.remarks.update({kind: [] for kind in _ALWAYS_WRITTEN})
        sentences = transcripts[side].sentences
        for number, link in enumerate(bitext.links, 1):
            row = _row(number, link)
            for index in link.on(side):
                tier.add(sentences[index], "row", row)
        tiers.append(tier)
        next_id += len(intervals)
    for side, transcript in zip(Side, transcripts, strict=True):
        if transcript.units:
            tier = _SpokenTier(f"{side.name.lower()} units", next_id, _unit_times(transcript, tiers[side].intervals))
            for unit in transcript.units:
                tier.add(Sentence(unit.text, unit.start, unit.end, unit.speaker), "id", unit.id)
            tiers.append(tier)
            next_id += len(transcript.units)
    return tiers


def _with_telling_units(transcript: Transcript) -> Transcript:
    """Without units that only repeat the sentences, and without origins where there are no units."""
    transcript = origins.unanchored(transcript)
    if transcript.units or not any(sentence.origin for sentence in transcript.sentences):
        return transcript
    return replace(transcript, sentences=[sentence._replace(origin=None) for sentence in transcript.sentences])


def _unit_times(transcript: Transcript, sentence_times: Sequence[Milliseconds]) -> list[Milliseconds]:
    """A unit without times stands under the sentences that were made from it."""
    units = list(transcript.units)
    for sentence, (start, end) in zip(transcript.sentences, sentence_times, strict=True):
        held = range(sentence.origin.first_unit, sentence.origin.last_unit + 1) if sentence.origin else range(0)
        for place, index in enumerate(held):
            if transcript.units[index].start is None:
                share = (end - start) / len(held) / 1000
                first = start / 1000 + place * share if units[index].start is None else units[index].start
                units[index] = units[index]._replace(start=first, end=start / 1000 + (place + 1) * share)
    return export_fields.without_overlap(units)


def _row(number: int, link: Link) -> str:
    state = "" if link.state is RowState.UNCHECKED else f" {link.state.name.lower()}"
    return f"{number}{state}" if link.confidence is None else f"{number}{state} p={link.confidence}"


def _estimated(sentence: Sentence, interval: Milliseconds) -> str:
    """The edges that were not measured, each with its time, so that one which is moved in ELAN loses the mark."""
    start, end = interval
    marks = []
    if sentence.start_estimated or sentence.start is None:
        marks.append(f"start {start / 1000}")
    if sentence.end_estimated or sentence.end is None:
        marks.append(f"end {end / 1000}")
    return ", ".join(marks)


def _differences(sentence: Sentence, text: str, interval: Milliseconds) -> dict[str, tuple[object, object]]:
    """For each field that the file does not show exactly: what it shows, and the real value."""
    start, end = interval[0] / 1000, interval[1] / 1000
    speaker = sentence.speaker and xml.legal(sentence.speaker)
    differences: dict[str, tuple[object, object]] = {"origin": (None, sentence.origin)} if sentence.origin else {}
    if (text, start, end, speaker, ()) == (
        sentence.text,
        sentence.start,
        sentence.end,
        sentence.speaker,
        sentence.spans,
    ):
        return differences
    shown = sentence._replace(text=text, start=start, end=end, speaker=speaker, spans=())
    shown = shown.with_labels(map(xml.legal, sentence.labels)).with_note(xml.legal(sentence.note))
    written, real = bitext_json.sentence_object(shown), bitext_json.sentence_object(sentence)
    differences |= {
        key: (written.get(key), real.get(key)) for key in written | real if written.get(key) != real.get(key)
    }
    if "spans" in differences:  # their offsets are for this text, which may be edited in ELAN
        differences["text"] = text, sentence.text
    return differences


def _write_header(
    bitext: AlignedBitext, path: Path, tiers: Sequence[_SpokenTier], last_id: int, writer: xml.XmlWriter
) -> None:
    own: dict[str, Any] = {"offset": bitext.offset, **export_fields.metadata_member(bitext.metadata)}
    recordings: dict[str, Recording] = {}
    for side in Side:
        name, recording = side.name.lower(), bitext.on(side).recording
        own[name] = bitext.on(side).language
        own[f"{name}_recordings"] = bitext_json.objects([recording] if recording else [])
        if recording:
            recordings[recording.path] = recording
    for recording in recordings.values():
        writer.write(_media_descriptor(recording, path))
    writer.write(xml.element("PROPERTY", {"NAME": "lastUsedAnnotationId"}, str(last_id)))
    writer.write(xml.element("PROPERTY", {"NAME": OWN_PROPERTY}, xml.to_json(own)))
    element = xml.element("PROPERTY")
    for tier in tiers:
        for number, differences in tier.differences:
            element.set("NAME", f"{OWN_PROPERTY} a{number}")
            element.text = differences
            writer.write(element)


def _media_descriptor(recording: Recording, path: Path) -> xml.Element:
    attributes = {"MEDIA_URL": media_links.absolute_url(recording.path)}
    if relative := media_links.relative_url(recording.path, path):
        attributes["RELATIVE_MEDIA_URL"] = relative
    attributes["MIME_TYPE"] = media_links.mime_type(recording.path)
    if origin := round(1000 * recording.offset):
        attributes["TIME_ORIGIN"] = str(origin)
    return xml.element("MEDIA_DESCRIPTOR", attributes)


def _write_time_order(tiers: Sequence[_SpokenTier], writer: xml.XmlWriter) -> list[str]:
    """Write the slots in the order of time. Gives their ids in the annotations' order: each one's start, then end."""
    times = [time for tier in tiers for interval in tier.intervals for time in interval]
    slots, element = [""] * len(times), xml.element("TIME_SLOT")
    with writer.inside("TIME_ORDER"):
        for number, place in enumerate(sorted(range(len(times)), key=times.__getitem__), 1):
            slots[place] = slot = f"ts{number}"
            element.set("TIME_SLOT_ID", slot)
            element.set("TIME_VALUE", str(min(times[place], _LATEST)))
            writer.write(element)
    return slots


def _annotation(kind: str) -> tuple[xml.Element, xml.Element, xml.Element]:
    """An empty annotation: the outer element, the one with the references, and the one with the value."""
    outer = xml.element("ANNOTATION")
    inner = etree.SubElement(outer, kind)
    return outer, inner, etree.SubElement(inner, "ANNOTATION_VALUE")


def _write_spoken(tier: _SpokenTier, slots: Iterator[str], writer: xml.XmlWriter) -> None:
    outer, inner, value = _annotation("ALIGNABLE_ANNOTATION")
    with writer.inside("TIER", {"TIER_ID": tier.name, "LINGUISTIC_TYPE_REF": "speech"}):
        for number, text in enumerate(tier.texts, tier.first_id):
            inner.set("ANNOTATION_ID", f"a{number}")
            inner.set("TIME_SLOT_REF1", next(slots))
            inner.set("TIME_SLOT_REF2", next(slots))
            value.text = text
            writer.write(outer)


def _write_remarks(tier: _SpokenTier, ids: Iterator[int], writer: xml.XmlWriter) -> None:
    outer, inner, value = _annotation("REF_ANNOTATION")
    for kind, remarks in tier.remarks.items():
        attributes = {"TIER_ID": f"{tier.name} {kind}", "LINGUISTIC_TYPE_REF": "remark", "PARENT_REF": tier.name}
        with writer.inside("TIER", attributes):
            for parent, text in remarks:
                inner.set("ANNOTATION_ID", f"a{next(ids)}")
                inner.set("ANNOTATION_REF", f"a{parent}")
                value.text = xml.legal(text)
                writer.write(outer)


def _write_tier_types(writer: xml.XmlWriter) -> None:
    speech = {"LINGUISTIC_TYPE_ID": "speech", "TIME_ALIGNABLE": "true"}
    remark = {"LINGUISTIC_TYPE_ID": "remark", "TIME_ALIGNABLE": "false", "CONSTRAINTS": "Symbolic_Association"}
    for attributes in (speech, remark):
        writer.write(xml.element("LINGUISTIC_TYPE", {**attributes, "GRAPHIC_REFERENCES": "false"}))
    constraint = {"STEREOTYPE": "Symbolic_Association", "DESCRIPTION": "One annotation for one of the parent tier"}
    writer.write(xml.element("CONSTRAINT", constraint))
