"""EXMARaLDA's basic transcription."""

from collections.abc import Mapping, Sequence
from itertools import count
from operator import itemgetter

from hubalign.formats import media_links, time_repair, xml
from hubalign.formats.document import Document, Tier, new_unit
from hubalign.formats.input import InputFile
from hubalign.formats.transcripts.timeline import interpolate, runs_backwards
from hubalign.languages import detect, joiner
from hubalign.model import Recording, Unit

_Event = tuple[str, str, str, int | None]
"""The points at which an event starts and ends, its text with its spaces, and its line in the file."""

_NOT_TEXT = frozenset({"ud-information"})
_INSIDE_WORDS = "-'’:"  # a colon lengthens a sound


def read(file: InputFile) -> Document:
    """A tier for each of the file's, of which only transcription tiers are speech."""
    points: dict[str, float | None] = {}
    speakers: dict[str | None, str | None] = {}
    listed: list[tuple[dict[str, str], list[_Event]]] = []
    events: list[_Event] = []
    recordings = []
    for element in xml.records(file, ["basic-transcription"], ("tli", "event", "speaker", "referenced-file"), ["tier"]):
        name = element.tag
        if name == "tli":
            points[element.get("id", "")] = xml.time_of(element, "time", file)
        elif name == "event":
            text = xml.text_of(element, _NOT_TEXT) if len(element) else element.text or ""
            events.append((element.get("start", ""), element.get("end", ""), text, element.sourceline))
        elif name == "tier":
            events = []
            listed.append((dict(element.items()), events))
        elif name == "speaker":
            speakers[element.get("id")] = element.findtext("abbreviation") or None
        elif path := media_links.linked_path(element.get("url", ""), file.path):
            recordings.append(Recording(path))
    order, times = dict(zip(points, count())), interpolate(list(points.values()))
    guessed = {point: times[order[point]] for point, time in points.items() if time is None}
    tiers = []
    for attributes, events in listed:
        speaker, is_speech = speakers.get(attributes.get("speaker")), attributes.get("type", "t") == "t"
        events = _in_order(events, order, file)
        if is_speech:
            events = _with_whole_words(events)
            _mark_estimated(events, guessed, file)
        units = _units(events, order, times, speaker, file)
        title = attributes.get("display-name") or f"{speaker or ''} [{attributes.get('category', '')}]"
        tiers.append(Tier(title, units, secondary=not is_speech, clock=str(file.path)))
    return Document(media_links.with_recordings(tiers, media_links.distinct(recordings), file))


def _in_order(events: Sequence[_Event], order: Mapping[str, int], file: InputFile) -> list[_Event]:
    places = []
    for first, last, _, line in events:
        if first not in order or last not in order:
            raise file.error("the event refers to a point that the timeline lacks", line)
        places.append(order[first])
    return [event for _, event in sorted(zip(places, events, strict=True), key=itemgetter(0))]


def _mark_estimated(events: Sequence[_Event], guessed: Mapping[str, float | None], file: InputFile) -> None:
    for first, last, _, _ in events:
        if first in guessed:
            file.estimated_times.add((first, "start", guessed[first]))
        if last in guessed:
            file.estimated_times.add((first, "end", guessed[last]))


def _units(
    events: Sequence[_Event],
    order: Mapping[str, int],
    times: Sequence[float | None],
    speaker: str | None,
    file: InputFile,
) -> list[Unit]:
    units = [
        new_unit((first, text.strip(), times[order[first]], times[order[last]], speaker))
        for first, last, text, _ in events
    ]
    if runs_backwards(units):
        units = time_repair.repaired(units, [line or "" for _, _, _, line in events], file)
    return units


def _with_whole_words(events: list[_Event]) -> list[_Event]:
    """Events that a word runs through, as one.

    In EXMARaLDA a word ends at a space, and an event may end anywhere, as where another speaker comes in. Tiers that
    were converted from other formats have no such spaces, and there each event ends a word.
    """
    texts = [text for _, _, text, _ in events]
    spaced = sum(text != text.strip() for text in texts)
    if not spaced or 5 * spaced < len(texts) or not joiner(detect(texts)):
        return events
    words: list[list[_Event]] = []
    previous_end, previous_text = None, ""
    for event in events:
        first, last, text, _ = event
        if first == previous_end and _runs_on(previous_text, text):
            words[-1].append(event)
        else:
            words.append([event])
        previous_end, previous_text = last, text
    return [_as_one(pieces) for pieces in words]


def _runs_on(before: str, after: str) -> bool:
    if not (before and after) or not (before[-1].isalnum() or before[-1] in _INSIDE_WORDS):
        return False
    if after[0].isupper() and after[1:2].islower():  # a new word, whose space was forgotten
        return before[-1] in "-'’"
    return after[0].isalnum() or after[0] in f"{_INSIDE_WORDS}.,;?!"


def _as_one(pieces: Sequence[_Event]) -> _Event:
    (first, _, _, line), (_, last, _, _) = pieces[0], pieces[-1]
    return first, last, "".join(text for _, _, text, _ in pieces), line
