"""ELAN's annotation format, from any source."""

from collections.abc import Sequence
from operator import attrgetter
from pathlib import PurePosixPath

from hubalign.formats import xml
from hubalign.formats.alignments import eaf_rows
from hubalign.formats.alignments.eaf_rows import Span, write
from hubalign.formats.document import Document, Tier, new_unit
from hubalign.formats.input import InputFile, linked_file
from hubalign.formats.transcripts.timeline import spread
from hubalign.languages import named_language
from hubalign.model import Recording

__all__ = ["read", "write"]

_SLOTS = {"milliseconds": 1000, "PAL-frames": 25, "NTSC-frames": 30000 / 1001}  # in a second
_START = attrgetter("start")


def read(file: InputFile) -> Document:
    root = xml.parse(file, "ANNOTATION_DOCUMENT")
    header = root.find("HEADER")
    scale = _SLOTS.get("" if header is None else header.get("TIME_UNITS", ""), 1000)
    times = xml.numbers(root, "TIME_SLOT", "TIME_SLOT_ID", "TIME_VALUE", file, scale)
    tiers, spans, parents = root.findall("TIER"), dict[str, Span](), dict[str, str]()
    texts = {}
    for tier in tiers:
        texts[tier] = _aligned(tier, times, spans, file) + _referring(tier, parents)
    if (own := eaf_rows.read(root, texts, spans, parents, file)) is not None:
        return own
    _inherit(tiers, texts, spans, parents, file)
    kinds = {each.get("LINGUISTIC_TYPE_ID"): each for each in root.iterfind("LINGUISTIC_TYPE")}
    recordings, found = _recordings(root, file), list[Tier]()
    for tier in tiers:
        name, speaker, kind = (
            tier.get("TIER_ID", ""),
            tier.get("PARTICIPANT") or None,
            kinds.get(tier.get("LINGUISTIC_TYPE_REF"), tier),
        )
        listed = [new_unit((id_, text.strip(), *spans[id_], speaker)) for id_, text in texts[tier]]
        if None not in map(_START, listed):
            listed.sort(key=_START)
        secondary = kind.get("CONSTRAINTS") not in (None, "Symbolic_Association") or bool(
            kind.get("CONTROLLED_VOCABULARY_REF")
        )
        secondary |= any(each.name == tier.get("PARENT_REF") and each.secondary for each in found)
        recording = next(
            (r for r in recordings if name and name.casefold() in PurePosixPath(r.path).stem.casefold()), None
        )
        declared = named_language(tier.get("LANG_REF", ""))
        found.append(
            Tier(
                name,
                listed,
                declared=declared,
                secondary=secondary,
                clock=str(file.path),
                recording=recording or next(iter(recordings), None),
            )
        )
    return Document(found)


def _aligned(
    tier: xml.Element, times: dict[str | None, float | None], spans: dict[str, Span], file: InputFile
) -> list[tuple[str, str]]:
    found, slots, untimed = [], list[str | None](), False
    for each in tier.iter("ALIGNABLE_ANNOTATION"):
        name, first, last = each.get("ANNOTATION_ID", ""), each.get("TIME_SLOT_REF1"), each.get("TIME_SLOT_REF2")
        try:
            start, end = spans[name] = times[first], times[last]
        except KeyError:
            cause = f"the annotation {name} refers to a time slot that is not there"
            raise file.error(cause, each.sourceline) from None
        if start is None or end is None:
            untimed = True
        elif end < start:
            raise file.error(f"the annotation {name} ends before it starts", each.sourceline)
        found.append((name, (each[0].text or "") if len(each) else ""))
        slots += first, last
    if untimed:
        # Slots without a time share the stretch between their timed neighbours on the tier.
        order = {slot: place for place, slot in enumerate(times)}
        distinct = (
            sorted(set(slots), key=order.__getitem__) if slots[1:-1:2] != slots[2::2] else list(dict.fromkeys(slots))
        )
        times.update(zip(distinct, spread([times[slot] for slot in distinct]), strict=True))
        spans.update(
            (name, (times[a], times[b])) for (name, _), a, b in zip(found, slots[::2], slots[1::2], strict=True)
        )
    return found


def _referring(tier: xml.Element, parents: dict[str, str]) -> list[tuple[str, str]]:
    """Those that divide one parent are put in the order of their links to each other."""
    found, following = {}, {}
    for each in tier.iter("REF_ANNOTATION"):
        name = each.get("ANNOTATION_ID", "")
        found[name], parents[name] = (each[0].text or "") if len(each) else "", each.get("ANNOTATION_REF", "")
        if previous := each.get("PREVIOUS_ANNOTATION"):
            following[previous] = name
    later, ordered = set(following.values()), []
    for first in [name for name in found if name not in later] if following else ():
        at: str | None = first
        while at in found:
            ordered.append((at, found.pop(at)))
            at = following.get(at)
    return [*ordered, *found.items()]


def _inherit(
    tiers: Sequence[xml.Element],
    texts: dict[xml.Element, list[tuple[str, str]]],
    spans: dict[str, Span],
    parents: dict[str, str],
    file: InputFile,
) -> None:
    """A referring annotation has its parent's time, or an equal share of it. Tiers may come in any order."""
    waiting = [tier for tier in tiers if texts[tier] and texts[tier][-1][0] in parents]
    while waiting:
        ready = [tier for tier in waiting if all(parents[name] in spans for name, _ in texts[tier] if name in parents)]
        if not ready:
            raise file.error("the tier refers to an annotation that is not there, or to itself", waiting[0].sourceline)
        for tier in ready:
            children: dict[str, list[str]] = {}
            for name, _ in texts[tier]:
                if name in parents:
                    children.setdefault(parents[name], []).append(name)
            for parent, names in children.items():
                if len(names) == 1:
                    spans[names[0]] = spans[parent]
                else:
                    cuts = spread([spans[parent][0], *[None] * (len(names) - 1), spans[parent][1]])
                    spans.update((name, (cuts[k], cuts[k + 1])) for k, name in enumerate(names))
        waiting = [tier for tier in waiting if tier not in ready]


def _recordings(root: xml.Element, file: InputFile) -> list[Recording]:
    """Sound files first."""
    found = []
    for each in sorted(
        root.iterfind("HEADER/MEDIA_DESCRIPTOR"), key=lambda each: "audio" not in each.get("MIME_TYPE", "")
    ):
        if path := linked_file(each.get("MEDIA_URL", ""), file.path, each.get("RELATIVE_MEDIA_URL", "")):
            found.append(Recording(path, None, (xml.number(each, "TIME_ORIGIN", file) or 0) / 1000))
    return found
