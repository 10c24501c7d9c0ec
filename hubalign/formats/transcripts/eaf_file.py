"""What an ELAN file holds, as it stands there: tiers of annotations, their times, media and properties."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import NamedTuple

from hubalign.formats import media_links, xml
from hubalign.formats.input import Estimate, InputFile
from hubalign.formats.transcripts.timeline import interpolate
from hubalign.model import Recording

Interval = tuple[float | None, float | None]
"""A start and an end, in seconds."""

_SLOTS_A_SECOND = {"milliseconds": 1000, "PAL-frames": 25, "PAL-50-frames": 50, "NTSC-frames": 30000 / 1001}
_RECORDS = "TIME_SLOT", "ALIGNABLE_ANNOTATION", "REF_ANNOTATION", "PROPERTY", "MEDIA_DESCRIPTOR", "LINGUISTIC_TYPE"


class MediaDescriptor(NamedTuple):
    """A linked recording."""

    url: str
    recording: Recording
    extracted_from: str
    """The URL of the video whose sound this is, if any."""


@dataclass(eq=False)
class EafTier:
    """A tier's attributes, and the texts of its annotations by their ids."""

    attributes: dict[str, str]
    line: int | None
    texts: dict[str, str] = field(default_factory=dict)
    slots: dict[str, tuple[str, str]] = field(default_factory=dict)
    """The time slots of those annotations that have their own."""
    intervals: dict[str, Interval] = field(default_factory=dict)
    """Their times. Those of the others are here only after `EafFile.inherit_times`."""
    parents: dict[str, str] = field(default_factory=dict)
    """The annotations that the others refer to."""
    following: dict[str, str] = field(default_factory=dict)
    """Among annotations that divide one parent, the one after each."""

    @property
    def name(self) -> str:
        """The name that ELAN shows."""
        return self.attributes.get("TIER_ID", "")


class EafFile:
    """An ELAN file that has been parsed."""

    def __init__(self, file: InputFile) -> None:
        self.tiers: list[EafTier] = []
        self.media: list[MediaDescriptor] = []
        self.properties: dict[str, str] = {}
        self.tier_types: dict[str, dict[str, str]] = {}
        self._file = file
        times = self._parse()
        self._open_slots = {slot for slot, time in times.items() if time is None}
        places = {slot: place for place, slot in enumerate(times)} if self._open_slots else {}
        for tier in self.tiers:
            self._look_up_times(tier, times, places)
            if tier.following:
                tier.texts = _in_linked_order(tier)

    @property
    def recordings(self) -> list[Recording]:
        """The linked recordings, without videos whose sound is linked too."""
        videos = {each.extracted_from for each in self.media if each.extracted_from not in ("", each.url)}
        return media_links.distinct([each.recording for each in self.media if each.url not in videos])

    def inherit_times(self) -> None:
        """Give each referring annotation its parent's interval, or an equal share of it."""
        known = {name: interval for tier in self.tiers for name, interval in tier.intervals.items()}
        waiting = [tier for tier in self.tiers if tier.parents]
        while waiting:  # tiers may come in any order
            ready = {tier for tier in waiting if all(parent in known for parent in tier.parents.values())}
            if not ready:
                cause = "the tier refers to an annotation that is not there, or to itself"
                raise self._file.error(cause, waiting[0].line)
            for tier in ready:
                _share_out(tier, known, self._file.estimated_times)
                known |= tier.intervals
            waiting = [tier for tier in waiting if tier not in ready]

    def _parse(self) -> dict[str, float | None]:
        """Read the file, and give the time of each slot."""
        times: dict[str, float | None] = {}
        tier, scale = EafTier({}, None), 1000.0
        for element in xml.records(self._file, ["ANNOTATION_DOCUMENT"], _RECORDS, ("HEADER", "TIER")):
            kind, get = element.tag, element.get
            if kind == "TIME_SLOT":
                time = xml.time_of(element, "TIME_VALUE", self._file)
                times[get("TIME_SLOT_ID", "")] = time and time / scale
            elif kind == "ALIGNABLE_ANNOTATION":
                name = _add_text(element, tier)
                tier.slots[name] = get("TIME_SLOT_REF1", ""), get("TIME_SLOT_REF2", "")
            elif kind == "REF_ANNOTATION":
                name = _add_text(element, tier)
                tier.parents[name] = get("ANNOTATION_REF", "")
                if previous := get("PREVIOUS_ANNOTATION"):
                    tier.following[previous] = name
            elif kind == "PROPERTY":
                self.properties[get("NAME", "")] = element.text or ""
            elif kind == "TIER":
                self.tiers.append(tier := EafTier(dict(element.items()), element.sourceline))
            elif kind == "HEADER":
                scale = _SLOTS_A_SECOND.get(get("TIME_UNITS", ""), 1000)
            elif kind == "LINGUISTIC_TYPE":
                self.tier_types[get("LINGUISTIC_TYPE_ID", "")] = dict(element.items())
            else:
                self._add_media(element)
        return times

    def _add_media(self, descriptor: xml.Element) -> None:
        url = descriptor.get("MEDIA_URL", "")
        if path := media_links.linked_path(url, self._file.path, descriptor.get("RELATIVE_MEDIA_URL", "")):
            offset = (xml.time_of(descriptor, "TIME_ORIGIN", self._file) or 0) / 1000
            self.media.append(MediaDescriptor(url, Recording(path, None, offset), descriptor.get("EXTRACTED_FROM", "")))

    def _look_up_times(self, tier: EafTier, times: dict[str, float | None], places: dict[str, int]) -> None:
        try:
            if places:
                _fill_open_slots(tier, times, places)
            for name, (first, last) in tier.slots.items():
                tier.intervals[name] = times[first], times[last]
                if first in self._open_slots:
                    self._file.estimated_times.add((name, "start", times[first]))
                if last in self._open_slots:
                    self._file.estimated_times.add((name, "end", times[last]))
        except KeyError as error:
            cause = f"an annotation refers to {error}, a time slot that is not there"
            raise self._file.error(cause, f"tier {tier.name}") from None
        tier.slots.clear()


def _add_text(annotation: xml.Element, tier: EafTier) -> str:
    name = annotation.get("ANNOTATION_ID", "")
    while name in tier.texts:  # scripts that join files repeat ids
        name += f"+{len(tier.texts)}"
    tier.texts[name] = (annotation[0].text or "") if len(annotation) else ""
    return name


def _share_out(tier: EafTier, known: dict[str, Interval], estimated: set[Estimate]) -> None:
    children = defaultdict[str, list[str]](list)
    for name in tier.texts:
        if name in tier.parents:
            children[tier.parents[name]].append(name)
    for parent, names in children.items():
        start, end = known[parent]
        cuts = interpolate([start, *[None] * (len(names) - 1), end])
        for place, name in enumerate(names):
            tier.intervals[name] = cuts[place], cuts[place + 1]
            if place > 0 or (parent, "start", start) in estimated:
                estimated.add((name, "start", cuts[place]))
            if place < len(names) - 1 or (parent, "end", end) in estimated:
                estimated.add((name, "end", cuts[place + 1]))


def _fill_open_slots(tier: EafTier, times: dict[str, float | None], places: dict[str, int]) -> None:
    """Slots without a time share the stretch between their timed neighbours on the tier."""
    slots = [slot for pair in tier.slots.values() for slot in pair]
    is_chain = slots[1:-1:2] == slots[2::2]  # each annotation starts where the one before it ends
    ordered = list(dict.fromkeys(slots)) if is_chain else sorted(set(slots), key=places.__getitem__)
    times.update(zip(ordered, interpolate([times[slot] for slot in ordered]), strict=True))


def _in_linked_order(tier: EafTier) -> dict[str, str]:
    left, ordered = dict(tier.texts), {}
    later = set(tier.following.values())
    for first in tier.texts:
        name = None if first in later else first
        while name in left:
            ordered[name] = left.pop(name)
            name = tier.following.get(name)
    return ordered | left
