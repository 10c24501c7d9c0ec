"""ELAN's annotation format, from any source."""

from collections.abc import Mapping
from operator import attrgetter

from hubalign.formats import media_links, time_repair
from hubalign.formats.alignments import eaf_rows
from hubalign.formats.alignments.eaf_export import write
from hubalign.formats.document import Document, Tier, new_unit
from hubalign.formats.input import InputFile
from hubalign.formats.transcripts.eaf_file import EafFile, EafTier
from hubalign.formats.transcripts.timeline import runs_backwards
from hubalign.languages import named_language
from hubalign.model import Unit

__all__ = ["read", "write"]

_START = attrgetter("start")


def read(file: InputFile) -> Document:
    """The alignment in a file that hubalign exported, and otherwise all of the file's tiers."""
    eaf = EafFile(file)
    if eaf_rows.is_export(eaf):
        return eaf_rows.read(eaf, file)
    eaf.inherit_times()
    tiers, secondary = [], set[str]()
    for tier in eaf.tiers:
        tier_type = eaf.tier_types.get(tier.attributes.get("LINGUISTIC_TYPE_REF", ""), {})
        if _annotates(tier_type) or tier.attributes.get("PARENT_REF") in secondary:
            secondary.add(tier.name)
        language = named_language(tier.attributes.get("LANG_REF", ""))
        tiers.append(
            Tier(
                tier.name, _units(tier, file), declared=language, secondary=tier.name in secondary, clock=str(file.path)
            )
        )
    return Document(media_links.with_recordings(tiers, eaf.recordings, file))


def _annotates(tier_type: Mapping[str, str]) -> bool:
    """Whether such tiers divide speech into parts, or take their values from a list."""
    divides = tier_type.get("CONSTRAINTS") not in (None, "Symbolic_Association")
    return divides or bool(tier_type.get("CONTROLLED_VOCABULARY_REF"))


def _units(tier: EafTier, file: InputFile) -> list[Unit]:
    speaker, intervals = tier.attributes.get("PARTICIPANT") or None, tier.intervals
    units = [new_unit((name, text.strip(), *intervals[name], speaker)) for name, text in tier.texts.items()]
    if None not in map(_START, units):
        units.sort(key=_START)
    if runs_backwards(units):
        units = time_repair.repaired(units, [f"tier {tier.name}, annotation {unit.id}" for unit in units], file)
    return units
