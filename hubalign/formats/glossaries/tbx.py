"""TBX term bases. Both the 2008 and the 2019 form are read, and the 2008 form, which more tools open, is written."""

import re
from collections.abc import Sequence
from pathlib import Path

from lxml import etree

from hubalign.formats import xml
from hubalign.formats.document import Document
from hubalign.formats.input import InputFile
from hubalign.formats.selection.language_columns import LanguageColumns, language_tag
from hubalign.languages import UNDETERMINED
from hubalign.model import WordPair

_ENTRIES = "termEntry", "conceptEntry"
_SECTIONS = "langSet", "langSec"
_TERM_GROUPS = "tig", "ntig", "termSec"
_STATUS_FIELD = re.compile(r"status|normativeAuthorization", re.IGNORECASE)
_NOT_TO_BE_USED = re.compile(r"\s*(?:deprecated|superseded|not ?recommended|obsolete|forbidden)", re.IGNORECASE)


def read(file: InputFile) -> Document:
    """A tier for each language, without the terms that the term base says not to use."""
    columns, deprecated = LanguageColumns(), list[str]()
    row, entry_id, tag = -1, "", UNDETERMINED
    for element in xml.records(file, ("martif", "tbx"), _TERM_GROUPS, (*_ENTRIES, *_SECTIONS)):
        name = xml.local_name(element.tag)
        if name in _ENTRIES:
            row += 1
            entry_id = element.get("id") or str(row + 1)
        elif name in _SECTIONS:
            tag = language_tag(element)
        else:
            term, is_deprecated = _term(element)
            if term and is_deprecated:
                deprecated.append(term)
            elif term:
                columns.add(tag, row, entry_id, term)
    if deprecated:
        file.warn(f"deprecated terms were left out ({len(deprecated)} in all), such as {deprecated[0][:40]!r}")
    return Document(columns.tiers())


def _term(group: xml.Element) -> tuple[str, bool]:
    """A group's term, and whether it is deprecated. The status is named by a note's type, or by its own element."""
    if len(group) == 1 and not len(only := group[0]) and xml.local_name(only.tag) == "term":  # the usual case
        return (only.text or "").strip(), False
    term, is_deprecated = "", False
    for element in group.iterdescendants():
        name = xml.local_name(element.tag)
        if name == "term":
            term = term or xml.text_of(element).strip()
        elif _STATUS_FIELD.search(element.get("type") or name) and _NOT_TO_BE_USED.match(element.text or ""):
            is_deprecated = True
    return term, is_deprecated


def write_glossary(pairs: Sequence[WordPair], _path: Path) -> bytes:
    """A term base with an entry for each pair."""
    header = xml.element("martifHeader")
    description = etree.SubElement(header, "fileDesc")
    etree.SubElement(etree.SubElement(description, "sourceDesc"), "p").text = "hubalign"
    entry = xml.element("termEntry")
    sections = [etree.SubElement(entry, "langSet") for _ in range(2)]
    terms = [etree.SubElement(etree.SubElement(section, "tig"), "term") for section in sections]

    def fill(writer: xml.XmlWriter) -> None:
        writer.write(header)
        with writer.inside("text"), writer.inside("body"):
            for number, pair in enumerate(pairs, 1):
                entry.set("id", f"c{number}")
                sections[0].set(xml.LANG, xml.legal(pair.first_language))
                sections[1].set(xml.LANG, xml.legal(pair.second_language))
                terms[0].text, terms[1].text = xml.legal(pair.first), xml.legal(pair.second)
                writer.write(entry)

    return xml.document("martif", {"type": "TBX", "xml:lang": "en"}, fill)
