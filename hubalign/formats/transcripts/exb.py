"""EXMARaLDA's basic transcription."""

from itertools import count
from operator import itemgetter

from hubalign.formats import xml
from hubalign.formats.document import Document, Tier, new_unit
from hubalign.formats.input import InputFile, linked_file
from hubalign.formats.transcripts.timeline import spread
from hubalign.model import Recording

_NOT_TEXT = frozenset({"ud-information"})


def read(file: InputFile) -> Document:
    root = xml.parse(file, "basic-transcription")
    points = xml.numbers(root, "tli", "id", "time", file)
    order, times = dict(zip(points, count())), spread(list(points.values()))
    speakers = {each.get("id"): each.findtext("abbreviation") or None for each in root.iter("speaker")}
    linked = (linked_file(each.get("url", ""), file.path) for each in root.iter("referenced-file"))
    recording, tiers = next((Recording(path) for path in linked if path), None), []
    for tier in root.iter("tier"):
        speaker, events = speakers.get(tier.get("speaker")), []
        for event in tier.iter("event"):
            first, last = order.get(point := event.get("start", "")), order.get(event.get("end"))
            if first is None or last is None:
                raise file.error("the event refers to a point that the timeline lacks", event.sourceline)
            start, end = times[first], times[last]
            if start is not None and end is not None and end < start:
                raise file.error("the event ends before it starts", event.sourceline)
            events.append((first, new_unit((point, xml.text_of(event, _NOT_TEXT).strip(), start, end, speaker))))
        name = tier.get("display-name") or f"{speaker or ''} [{tier.get('category', '')}]"
        units = [unit for _, unit in sorted(events, key=itemgetter(0))]
        tiers.append(
            Tier(name, units, secondary=tier.get("type", "t") != "t", clock=str(file.path), recording=recording)
        )
    return Document(tiers)
