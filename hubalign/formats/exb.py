"""EXMARaLDA's basic transcription."""

from hubalign.formats import xml
from hubalign.formats.document import Document, Tier
from hubalign.formats.files import Input, linked_file
from hubalign.formats.timeline import spread
from hubalign.model import Recording, Unit

_NOT_TEXT = frozenset({"ud-information"})


def read(file: Input) -> Document:
    root = xml.parse(file, "basic-transcription")
    points = list(root.iter("tli"))
    order = {point.get("id"): place for place, point in enumerate(points)}
    times = spread([xml.number(point, "time", file) for point in points])
    speakers = {each.get("id"): each.findtext("abbreviation") or None for each in root.iter("speaker")}
    linked = (linked_file(each.get("url", ""), file.path) for each in root.iter("referenced-file"))
    recording, tiers = next((Recording(path) for path in linked if path), None), []
    for tier in root.iter("tier"):
        speaker, events = speakers.get(tier.get("speaker")), []
        for event in tier.iter("event"):
            first, last = order.get(event.get("start")), order.get(event.get("end"))
            if first is None or last is None:
                raise file.error("the event refers to a point that the timeline lacks", event.sourceline)
            start, end = times[first], times[last]
            if start is not None and end is not None and end < start:
                raise file.error("the event ends before it starts", event.sourceline)
            events.append(
                (first, Unit(event.get("start", ""), xml.text_of(event, _NOT_TEXT).strip(), start, end, speaker))
            )
        name = tier.get("display-name") or f"{speaker or ''} [{tier.get('category', '')}]"
        units = [unit for _, unit in sorted(events, key=lambda event: event[0])]
        tiers.append(
            Tier(name, units, secondary=tier.get("type", "t") != "t", clock=str(file.path), recording=recording)
        )
    return Document(tiers)
