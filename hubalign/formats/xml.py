"""Parsing and spelling XML. Nothing outside the file is ever loaded."""

import json
import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from contextlib import suppress

from lxml import etree

from hubalign.formats.document import new_unit
from hubalign.formats.input import CONTROL, InputFile
from hubalign.model import Unit

Element = etree._Element
LANG = "{http://www.w3.org/XML/1998/namespace}lang"
DECLARATION = '<?xml version="1.0" encoding="UTF-8"?>\n'
_SPECIAL = re.compile('[&<>"\r\n\t]')
_ENCODE = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
_ESCAPES = {"&": "&amp;", "<": "&lt;", ">": "&gt;", '"': "&quot;", "\r": "&#13;", "\n": "&#10;", "\t": "&#9;"}


def parse(file: InputFile, *roots: str, data: bytes | None = None) -> Element:
    """The text is decoded already, because the declaration is often stale. libxml2 limits nesting to 256 levels."""
    # Do not add collect_ids=False for speed: with it, libxml2 reads external DTDs.
    parser = etree.XMLParser(
        encoding=None if data else "utf-8",
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )
    try:
        root = etree.fromstring(data or file.text.lstrip().encode(), parser)
    except etree.XMLSyntaxError as error:
        raise file.error(f"the XML is broken or cut off ({error.msg.partition(', line')[0]})", error.lineno) from error
    for entity in root.iter(etree.Entity) if root.getroottree().docinfo.doctype else ():
        raise file.error(f"entities such as {entity.text} are not loaded; write the text itself", entity.sourceline)
    if roots and (name := etree.QName(root).localname) not in roots:
        raise file.error(f"the root element is <{name}>, where <{roots[0]}> was expected", root.sourceline)
    return root


def text_of(element: Element, skipped: frozenset[str] = frozenset()) -> str:
    if not len(element):
        return element.text or ""
    inner = (("" if child.tag in skipped else text_of(child, skipped)) + (child.tail or "") for child in element)
    return (element.text or "") + "".join(inner)


def by_language(
    root: Element,
    entries: Sequence[str],
    key: str,
    sections: Sequence[str],
    leaf: str,
    skipped: frozenset[str] = frozenset(),
) -> tuple[dict[str, list[Unit]], dict[str, list[int]]]:
    """TMX and TBX hold entries, with a section for each language. Gives its texts, and their entries' numbers."""
    units, rows = defaultdict[str, list[Unit]](list), defaultdict[str, list[int]](list)
    space = str(root.tag).removesuffix(etree.QName(root).localname)
    leaf, sections = space + leaf, [space + name for name in sections]
    row, name, language = -1, "", "und"
    for element in root.iter(leaf, *sections, *(space + name for name in entries)):
        if (kind := element.tag) == leaf:
            if text := (text_of(element, skipped) if len(element) else element.text or "").strip():
                units[language].append(new_unit((name, text, None, None, None)))
                rows[language].append(row)
        elif kind in sections:
            language = (element.get(LANG) or element.get("lang") or "und").lower()
        else:
            row += 1
            name = element.get(key) or str(row + 1)
    return units, rows


def number(element: Element, attribute: str, file: InputFile) -> float | None:
    value = element.get(attribute)
    try:
        found = float(value) if value else None
        if found is not None and not abs(found) < 1e15:
            raise ValueError
    except ValueError:
        raise file.error(f"{attribute} {str(value)[:40]!r} is not a time", element.sourceline) from None
    return found


def numbers(
    root: Element, tag: str, key: str, value: str, file: InputFile, scale: float = 1
) -> dict[str | None, float | None]:
    """The `number` of each such element, by its key. Where all are there and sound, one check serves for all."""
    with suppress(ValueError):
        found = {each.get(key): float(each.get(value, "")) / scale for each in root.iter(tag)}
        if sum(map(abs, found.values())) < 1e12:
            return {**found}
    return {each.get(key): time and time / scale for each in root.iter(tag) for time in [number(each, value, file)]}


def legal(text: str) -> str:
    """XML cannot hold control characters."""
    return CONTROL.sub("\ufffd", text)


def escaped(text: str) -> str:
    return _SPECIAL.sub(lambda found: _ESCAPES[found.group()], legal(text))


def json_text(value: object) -> str:
    spelt = CONTROL.sub(lambda found: f"\\u{ord(found.group()):04x}", _ENCODE(value))
    return spelt.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def tag(name: str, attributes: Mapping[str, object], content: str = "") -> str:
    """`content` is markup already."""
    opening = name + "".join(
        f' {key}="{escaped(str(value))}"' for key, value in attributes.items() if value is not None
    )
    return f"<{opening}>{content}</{name}>" if content else f"<{opening}/>"
