"""TMX. A translation unit is a row, and a property on each side says where its sentences end."""

import json
import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

from lxml import etree

from hubalign import __version__
from hubalign.formats import export_fields, xml
from hubalign.formats.alignments import bitext_json
from hubalign.formats.document import Collected, Document, State
from hubalign.formats.input import InputFile
from hubalign.formats.selection.language_columns import LanguageColumns, language_tag
from hubalign.languages import code, joiner
from hubalign.model import AlignedBitext, Link, RowState, Sentence, Side
from hubalign.model.edits import sentence_edits

_OWN, _CONFIDENCE = "x-hubalign", "x-confidence"
_STATE_PROPERTIES = {RowState.CONFIRMED: "x-confirmed", RowState.ACCEPTED: "x-accepted"}
_STATES = {name: state for state, name in _STATE_PROPERTIES.items()}
_CODES = frozenset({"bpt", "ept", "it", "ph", "ut"})  # they hold the original file's markup, not text
_BREAK_TYPE = re.compile(r"(?:x-)?(?:[lpc]b|br|tab|nbsp|(?:line-?)?break|(?:hard|soft)-?return)", re.IGNORECASE)
_BREAK_CODE = re.compile(
    r"</?(?:\w+:)?(?:br|cr|lb|tab|p|div|li|t[dhr]|h[1-6r]|line-break)\d*(?![\w-])"  # HTML, Word and OpenDocument
    r"|\\(?:line|par|tab|[nrt])\b|[\n\t]|&(?:nbsp|#160|#10|#xA0?);|\A\s+\Z",  # RTF, escapes and entities
    re.IGNORECASE,
)
_DECODER = json.JSONDecoder()


def read(file: InputFile) -> Document:
    """The alignment in a file that hubalign exported, and otherwise a tier for each language."""
    elements = xml.records(file, ["tmx"], ("header", "tu"))
    first = next(elements, None)
    if first is None:
        return Document([])
    if xml.local_name(first.tag) != "header":
        return _read_memory(chain([first], elements), "", file)
    if (own := first.find(f"{{*}}prop[@type='{_OWN}']")) is not None:
        return _read_export(elements, own, file)
    return _read_memory(elements, first.get("srclang", "").lower(), file)


def _read_memory(units: Iterable[xml.Element], source_tag: str, file: InputFile) -> Document:
    columns, variants = LanguageColumns(), 0
    for row, unit in enumerate(units):
        xml.check_count(variants := variants + len(unit), file)
        unit_id = unit.get("tuid") or str(row + 1)
        for variant in unit:
            for segment in variant:
                if xml.local_name(segment.tag) == "seg":
                    tag = language_tag(variant)
                    if text := _segment_text(segment, tag).strip():
                        columns.add(tag, row, unit_id, text)
    return Document(columns.tiers(source_tag))


def _segment_text(segment: xml.Element, language: str) -> str:
    """The text without its codes. Where a code is all that parts two words, a space does."""
    if not len(segment):
        return segment.text or ""
    has_spaces, parts, is_broken = bool(joiner(code(language))), list[str](), False
    for piece in _pieces(segment):
        if piece is None:
            is_broken = True
        elif piece:
            if is_broken and parts and _would_touch(parts[-1][-1], piece[0], has_spaces):
                parts.append(" ")
            parts.append(piece)
            is_broken = False
    return "".join(parts)


def _would_touch(before: str, after: str, has_spaces: bool) -> bool:
    if before.isspace() or after.isspace() or before in "([“" or after in ".,;:?!)]”":
        return False
    return has_spaces or (before + after).isascii()


def _pieces(element: xml.Element) -> Iterator[str | None]:
    """The texts in an element, with None for each break."""
    yield element.text or ""
    for child in element:
        name = xml.local_name(child.tag)
        if _is_break(child, name):
            yield None
        elif name not in _CODES:
            yield from _pieces(child)
        yield child.tail or ""


def _is_break(element: xml.Element, name: str) -> bool:
    if name not in _CODES:
        return name in ("br", "lb") and not element.text
    if name == "ph" and not element.text:  # some tools keep what a placeholder stands for to themselves
        return True
    return bool(_BREAK_TYPE.fullmatch(element.get("type", "")) or _BREAK_CODE.search(element.text or ""))


def _read_export(units: Iterable[xml.Element], own: xml.Element, file: InputFile) -> Document:
    sides, states, line = (Collected(), Collected()), dict[int, State](), own.sourceline
    try:
        header = json.loads(own.text or "")
        languages = [str(header[side.name.lower()]) for side in Side]
        separators = [joiner(language) for language in languages]
        by_language = dict(zip(map(code, languages), Side, strict=True)) if languages[0] != languages[1] else {}
        side_of = cache(lambda tag: by_language.get(code(tag)))
        for row, unit in enumerate(units):
            line, state, confidence, position = unit.sourceline, RowState.UNCHECKED, None, 0
            for child in unit:
                if xml.local_name(child.tag) == "tuv":
                    named = side_of(child.get(xml.LANG, ""))
                    side = position if named is None else named
                    position += 1
                    found = _sentences(child, languages[side], separators[side], file)
                    sides[side].sentences += found
                    sides[side].rows += [row] * len(found)
                elif (kind := child.get("type", "")) == _CONFIDENCE:
                    confidence = bitext_json.probability(float(child.text or ""))
                else:
                    state = _STATES.get(kind, state)
            states[row] = state, confidence
            xml.check_count(len(sides[0].rows) + len(sides[1].rows), file)
        offset, metadata = bitext_json.time(header, "offset"), export_fields.metadata_of(header, file.path)
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise file.error(f"the properties that hubalign wrote here are damaged ({error})", line) from error
    return Document([sides[side].tier(side, languages[side]) for side in Side], states, offset, metadata=metadata)


def _sentences(variant: xml.Element, language: str, separator: str, file: InputFile) -> list[Sentence]:
    text, descriptions = None, None
    for child in variant:
        if xml.local_name(child.tag) == "seg":
            text = _segment_text(child, language)
        elif child.get("type") == _OWN:
            descriptions, _ = _DECODER.raw_decode((child.text or "").lstrip())
    if text is None:
        raise file.error("a <tuv> has no <seg>", variant.sourceline)
    if descriptions is None:
        return [Sentence(text)] if text else []
    sentences, start = [], 0
    for description in descriptions:
        stop = start + description.pop("length")
        if "text" not in description or xml.legal(description["text"]) != text[start:stop]:
            description["text"] = text[start:stop]
        sentences.append(bitext_json.sentence(description))
        start = stop + len(separator)
    if start - len(separator) == len(text):
        return sentences
    # Another tool has changed the segment, so its sentences can no longer be told apart.
    return [sentence_edits.joined(sentences, separator).with_text(text)] if text else []


def write(bitext: AlignedBitext, path: Path) -> dict[Path, bytes]:
    """An alignment as TMX 1.4."""

    def fill(writer: xml.XmlWriter) -> None:
        writer.write(_header(bitext))
        with writer.inside("body"):
            unit = _UnitTemplate(bitext)
            for number, link in enumerate(bitext.links, 1):
                writer.write(unit.filled(number, link))

    return {path: xml.document("tmx", {"version": "1.4"}, fill)}


def _header(bitext: AlignedBitext) -> xml.Element:
    attributes = {
        "creationtool": "hubalign",
        "creationtoolversion": __version__,
        "segtype": "sentence",
        "o-tmf": "hubalign",
        "adminlang": "en",
        "srclang": bitext.source.language,
        "datatype": "plaintext",
    }
    own = {"source": bitext.source.language, "target": bitext.target.language, "offset": bitext.offset}
    header = xml.element("header", attributes)
    own_property = etree.SubElement(header, "prop", type=_OWN)
    own_property.text = xml.to_json(own | export_fields.metadata_member(bitext.metadata))
    return header


class _UnitTemplate:
    """A `<tu>` for each set of properties that a row may have, which is filled again for each such row."""

    def __init__(self, bitext: AlignedBitext) -> None:
        self._bitext = bitext
        self._separators = [joiner(bitext.on(side).language) for side in Side]
        self._made: dict[tuple[object, ...], tuple[xml.Element, list[xml.Element]]] = {}

    def filled(self, number: int, link: Link) -> xml.Element:
        texts = [] if link.confidence is None else [str(link.confidence)]
        described = []
        for side, separator in zip(Side, self._separators, strict=True):
            sentences = self._bitext.sentences(link, side)
            descriptions = _descriptions(sentences)
            described.append(bool(descriptions))
            if descriptions:
                texts.append(xml.to_json(descriptions))
            texts.append(xml.legal(separator.join([sentence.text for sentence in sentences])))
        kind = link.state, link.confidence is not None, described[0], described[1]
        if kind not in self._made:
            self._made[kind] = self._make(*kind)
        unit, blanks = self._made[kind]
        unit.set("tuid", str(number))
        for blank, text in zip(blanks, texts, strict=True):
            blank.text = text
        return unit

    def _make(self, state: RowState, has_confidence: bool, *described: bool) -> tuple[xml.Element, list[xml.Element]]:
        """The element, and those in it whose text is to be filled in."""
        unit, blanks = xml.element("tu"), []
        if state in _STATE_PROPERTIES:
            etree.SubElement(unit, "prop", type=_STATE_PROPERTIES[state]).text = "yes"
        if has_confidence:
            blanks.append(etree.SubElement(unit, "prop", type=_CONFIDENCE))
        for side in Side:
            variant = etree.SubElement(unit, "tuv", {xml.LANG: xml.legal(self._bitext.on(side).language)})
            if described[side]:
                blanks.append(etree.SubElement(variant, "prop", type=_OWN))
            blanks.append(etree.SubElement(variant, "seg"))
        unit.text = "\n  "
        for child in unit:
            child.tail = "\n" if child is unit[-1] else "\n  "
        return unit, blanks


def _descriptions(sentences: Sequence[Sentence]) -> list[dict[str, Any]]:
    """What the segment does not show of each sentence. Empty if it shows everything."""
    descriptions = []
    for sentence in sentences:
        description = {"length": len(sentence.text), **bitext_json.sentence_object(sentence)}
        description.pop("origin", None)
        description.pop("id", None)
        if xml.legal(sentence.text) == sentence.text:
            del description["text"]
        descriptions.append(description)
    is_plain = len(descriptions) == 1 and descriptions[0].keys() == {"length"} and sentences[0].text
    return [] if is_plain else descriptions
