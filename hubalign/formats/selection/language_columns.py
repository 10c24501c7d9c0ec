"""The texts of a TMX or TBX file, whose entries have a section for each language."""

from collections import defaultdict

from hubalign.formats import xml
from hubalign.formats.document import Tier, new_unit
from hubalign.languages import UNDETERMINED, code
from hubalign.model import Side, Unit


def language_tag(section: xml.Element) -> str:
    """A section's language as the file spells it, such as "pt-br". TMX 1.1 has `lang` for `xml:lang`."""
    return (section.get(xml.LANG) or section.get("lang") or UNDETERMINED).lower()


class LanguageColumns:
    """Collects texts by their language tag and the row of their entry."""

    def __init__(self) -> None:
        self._units = defaultdict[str, list[Unit]](list)
        self._rows = defaultdict[str, list[int]](list)

    def add(self, tag: str, row: int, entry_id: str, text: str) -> None:
        """Add a text. Rows come in order."""
        self._units[tag].append(new_unit((entry_id, text, None, None, None)))
        self._rows[tag].append(row)

    def tiers(self, source_tag: str = "") -> list[Tier]:
        """A tier for each tag. The source is the one with that tag or, if none has it, those of that language."""
        if source_tag in self._units:
            sources = [source_tag]
        else:
            sources = [tag for tag in self._units if source_tag and code(tag) == code(source_tag)]
        return [
            Tier(tag, units, declared=tag, side=Side.SOURCE if tag in sources else None, rows=self._rows[tag])
            for tag, units in self._units.items()
        ]
