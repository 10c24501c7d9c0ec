"""An alignment as an ELAN file: a tier for each side, with tiers under it for rows, speakers, labels and notes.

What ELAN cannot hold, such as overlapping or missing times, is kept in a property of the header. It counts for as long
as the annotation stays as it was written.
"""

import json
import mimetypes
import re
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from hubalign.formats import export_fields, xml
from hubalign.formats.alignments import bitext_json
from hubalign.formats.document import Collected, Document, State
from hubalign.formats.input import InputFile
from hubalign.model import Bitext, Link, RowState, Sentence, Side

Span = tuple[float | None, float | None]
_OWN = "hubalign"
_CHILDREN = "row", "speaker", "labels", "note"
_ROW = re.compile(r"\s*(\d{1,9})( confirmed)?(?: p=(\S+))?\s*")
_ROOT = {
    "AUTHOR": "",
    "FORMAT": "3.0",
    "VERSION": "3.0",
    "xmlns:xsi": "http://www.w3.org/2001/XMLSchema-instance",
    "xsi:noNamespaceSchemaLocation": "http://www.mpi.nl/tools/elan/EAFv3.0.xsd",
}
_TYPES = """<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="speech" TIME_ALIGNABLE="true" GRAPHIC_REFERENCES="false"/>
<LINGUISTIC_TYPE LINGUISTIC_TYPE_ID="remark" TIME_ALIGNABLE="false" GRAPHIC_REFERENCES="false" \
CONSTRAINTS="Symbolic_Association"/>
<CONSTRAINT STEREOTYPE="Symbolic_Association" DESCRIPTION="One annotation for one of the parent tier"/>"""


def read(
    root: xml.Element,
    texts: Mapping[xml.Element, Sequence[tuple[str, str]]],
    spans: Mapping[str, Span],
    parents: Mapping[str, str],
    file: InputFile,
) -> Document | None:
    """Takes each tier's annotations as ids and texts. Gives None for a file that another program made."""
    properties = {each.get("NAME"): each.text or "" for each in root.iterfind("HEADER/PROPERTY")}
    named = {tier.get("TIER_ID"): own for tier, own in texts.items()}
    if _OWN not in properties or not {"source", "target", "source row", "target row"} <= named.keys():
        return None
    found, states = [], dict[int, State]()
    try:
        header = json.loads(properties[_OWN])
        for side in Side:
            name, collected, row = side.name.lower(), Collected(), 0
            rows, speakers, labels, notes = (
                {parents[id_]: text for id_, text in named.get(f"{name} {each}", ())} for each in _CHILDREN
            )
            for id_, text in sorted(named[name], key=lambda each: spans[each[0]][0] or 0):
                start, end = spans[id_]
                if value := rows.get(id_, "").strip():  # an annotation added in ELAN joins the row before it
                    if not (parts := _ROW.fullmatch(value)):
                        raise file.error(f"{value[:40]!r} is not a row's number", f"tier {name} row, at {start} s")
                    row = int(parts[1])
                    states[row] = (
                        RowState(bool(parts[2])),
                        bitext_json.probability(float(parts[3])) if parts[3] else None,
                    )
                shown = Sentence(text, start, end, speakers.get(id_) or None)
                shown = shown.with_labels(export_fields.labels_of(labels.get(id_, ""))).with_note(notes.get(id_, ""))
                exact = properties.get(f"{_OWN} {id_}")
                collected.sentences.append(_restored(shown, json.loads(exact)) if exact else shown)
                collected.rows.append(row)
            recordings = [bitext_json.recording(each) for each in header[f"{name}_recordings"]]
            found.append(collected.tier(side, str(header[name]), recordings[0] if recordings else None))
        return Document(found, states, bitext_json.time(header, "offset"))
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise file.error(f"the properties that hubalign wrote here are damaged ({error})", "HEADER") from error


def _restored(shown: Sentence, exact: dict[str, list[object]]) -> Sentence:
    values = bitext_json.sentence_object(shown)
    return bitext_json.sentence(
        values | {key: real for key, (written, real) in exact.items() if values.get(key) == written}
    )


def write(bitext: Bitext, path: Path) -> dict[Path, bytes]:
    ids, laid = (f"a{k}" for k in count(1)), export_fields.laid_out(bitext)
    times = [time for side in laid for span in side for time in span]
    in_order, numbers = sorted(range(len(times)), key=times.__getitem__), [0] * len(times)
    for number, place in enumerate(in_order, 1):
        numbers[place] = number
    slots = iter(numbers)  # each sentence's start, then its end
    own: dict[str, object] = {"offset": bitext.offset}
    tiers, properties, media = [], [], {}
    for side in Side:
        name, spoken, children = side.name.lower(), [], [list[str]() for _ in _CHILDREN]
        rows = ((number, link, k) for number, link in enumerate(bitext.links or (), 1) for k in link.on(side))
        for (number, link, k), sentence in zip(rows, bitext.on(side).sentences, strict=True):
            id_ = next(ids)
            times_of = f'TIME_SLOT_REF1="ts{next(slots)}" TIME_SLOT_REF2="ts{next(slots)}"'
            spoken.append(_annotation("ALIGNABLE", id_, times_of, sentence.text))
            values = _row(number, link), sentence.speaker, export_fields.labels_text(sentence.labels), sentence.note
            for child, value in zip(children, values, strict=True):
                if value:
                    child.append(_annotation("REF", next(ids), f'ANNOTATION_REF="{id_}"', value))
            if exact := _differences(sentence, laid[side][k]):
                properties.append(f'<PROPERTY NAME="{_OWN} {id_}">{xml.json_text(exact)}</PROPERTY>')
        tiers.append(xml.tag("TIER", {"TIER_ID": name, "LINGUISTIC_TYPE_REF": "speech"}, "\n".join(["", *spoken, ""])))
        for title, child in zip(_CHILDREN, children, strict=True):
            if child or title != "speaker":
                attributes = {"TIER_ID": f"{name} {title}", "LINGUISTIC_TYPE_REF": "remark", "PARENT_REF": name}
                tiers.append(xml.tag("TIER", attributes, "\n".join(["", *child, ""])))
        recording = bitext.on(side).recording
        own |= {
            name: bitext.on(side).language,
            f"{name}_recordings": bitext_json.objects([recording] if recording else []),
        }
        if recording:
            kind, url = mimetypes.guess_type(recording.path)[0] or "unknown", Path(recording.path).absolute().as_uri()
            origin = round(1000 * recording.offset) or None
            media[url] = xml.tag("MEDIA_DESCRIPTOR", {"MEDIA_URL": url, "MIME_TYPE": kind, "TIME_ORIGIN": origin})
    properties.insert(0, f'<PROPERTY NAME="lastUsedAnnotationId">{int(next(ids)[1:]) - 1}</PROPERTY>')
    properties.insert(1, f'<PROPERTY NAME="{_OWN}">{xml.json_text(own)}</PROPERTY>')
    order = (f'<TIME_SLOT TIME_SLOT_ID="ts{numbers[k]}" TIME_VALUE="{min(times[k], 2**32 - 1)}"/>' for k in in_order)
    lines = ["", '<HEADER MEDIA_FILE="" TIME_UNITS="milliseconds">', *media.values(), *properties, "</HEADER>"]
    lines += ["<TIME_ORDER>", *order, "</TIME_ORDER>", *tiers, _TYPES, ""]
    date = datetime.now(UTC).isoformat(timespec="seconds")
    return {
        path: (
            xml.DECLARATION + xml.tag("ANNOTATION_DOCUMENT", _ROOT | {"DATE": date}, "\n".join(lines)) + "\n"
        ).encode()
    }


def _row(number: int, link: Link) -> str:
    return f"{number}{' confirmed' * link.confirmed}" + ("" if link.confidence is None else f" p={link.confidence}")


def _annotation(kind: str, id_: str, references: str, text: str) -> str:
    value = f"<ANNOTATION_VALUE>{xml.escaped(text)}</ANNOTATION_VALUE>"
    return f'<ANNOTATION><{kind}_ANNOTATION ANNOTATION_ID="{id_}" {references}>{value}</{kind}_ANNOTATION></ANNOTATION>'


def _differences(sentence: Sentence, span: tuple[int, int]) -> dict[str, tuple[object, object]]:
    """For each field that the file does not show exactly: what it shows, and the real value."""
    shown = Sentence(
        xml.legal(sentence.text), span[0] / 1000, span[1] / 1000, sentence.speaker and xml.legal(sentence.speaker)
    )
    shown = shown.with_labels(map(xml.legal, sentence.labels)).with_note(xml.legal(sentence.note))
    written, real = map(bitext_json.sentence_object, (shown, sentence._replace(origin=None)))
    return {key: (written.get(key), real.get(key)) for key in written | real if written.get(key) != real.get(key)}
