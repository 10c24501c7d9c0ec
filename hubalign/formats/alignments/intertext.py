"""InterText: a file of links, and beside it a file of sentences for each side."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from hubalign.formats import xml
from hubalign.formats.document import Document, State, Tier, new_unit
from hubalign.formats.export_fields import side_names
from hubalign.formats.input import InputFile, NotATranscript
from hubalign.languages import named_language
from hubalign.model import AlignedBitext, FileError, Link, RowState, Sentence, Side, Unit
from hubalign.text.cutting import UnitKind

_SENTENCES = "{*}s", "{*}head", "{*}verse"  # what InterText aligns by default
_NOT_TEXT = frozenset({"teiHeader", "header", "cesHeader", "meta"})
_XML_ID = "{http://www.w3.org/XML/1998/namespace}id"


def read(file: InputFile) -> Document:
    """A file of links with its two texts, or one text."""
    root = xml.parse(file)
    if root.tag != "linkGrp":
        is_cut = next(root.iter("{*}s", "{*}verse"), None) is not None
        return Document([Tier("text", _units(root, file), UnitKind.SENTENCES if is_cut else UnitKind.LINES)])
    paths = [_text_file(file, root, side) for side in Side]
    links = [(link.get("xtargets", ""), link.get("status"), link.sourceline) for link in root.iter("link")]
    del root  # so that one tree is in memory at a time
    texts = [_LinkedText(path, file) for path in paths]
    states: dict[int, State] = {}
    row = 0
    for targets, status, line in links:
        target_ids, semicolon, source_ids = targets.partition(";")
        if not semicolon or ";" in source_ids:
            raise file.error("xtargets must be two lists of ids with a semicolon between them", line)
        sources, renditions = texts[0].find(source_ids, line), texts[1].find(target_ids, line)
        row = texts[1].skip_to(renditions.start, texts[0].skip_to(sources.start, row)) + 1
        states[row] = RowState.CONFIRMED if status == "man" else RowState.UNCHECKED, None
        texts[0].rows += [row] * len(sources)
        texts[1].rows += [row] * len(renditions)
    for text in texts:
        row = text.skip_to(len(text.units), row)
    return Document([text.tier(side) for side, text in zip(Side, texts, strict=True)], states)


class _LinkedText:
    """One side's sentences, and the rows of those that the links have come past."""

    def __init__(self, path: Path, links: InputFile) -> None:
        file = InputFile(path, links.chosen_encoding)
        file.warnings = links.warnings
        self.units = _units(xml.parse(file), file)
        self.rows: list[int] = []
        self._path, self._links = path, links
        self._ids = [unit.id for unit in self.units]
        self._places = {name: place for place, name in enumerate(self._ids)}

    def find(self, listed: str, line: int | None) -> range:
        """The sentences from the first that a link names to its last."""
        ids, done = listed.split(), len(self.rows)
        if ids == self._ids[done : done + len(ids)]:
            return range(done, done + len(ids))
        if not self._places.keys() >= set(ids):
            raise self._links.error(f"the sentences {listed[:40]!r} are not in {self._path.name}", line)
        places = [self._places[name] for name in ids]
        if places[0] < done or places != sorted(set(places)):
            cause = f"the sentences {listed[:40]!r} are out of order, or linked twice, in {self._path.name}"
            raise self._links.error(cause, line)
        return range(places[0], places[-1] + 1)

    def skip_to(self, sentence: int, row: int) -> int:
        """Give the unlinked sentences before that one a row each, after `row`. Gives the last row that is taken."""
        unlinked = sentence - len(self.rows)
        if unlinked:
            self.rows += range(row + 1, row + 1 + unlinked)
        return row + unlinked

    def tier(self, side: Side) -> Tier:
        version = self._path.stem.rpartition(".")[2]  # such as cs, or cs-00 for the first of several
        return Tier(version, self.units, declared=named_language(version.partition("-")[0]), side=side, rows=self.rows)


def text_files(links: Path) -> list[Path]:
    """The two texts of a file of links. Empty if it is no such file, or they are not there."""
    file = InputFile(links)
    try:
        root = xml.parse(file, "linkGrp")
        return [_text_file(file, root, side) for side in Side]
    except FileError:
        return []


def _text_file(file: InputFile, root: xml.Element, side: Side) -> Path:
    """Only the links' own folder is looked in. Files get renamed, so talk.de.fr.xml also finds talk.de.xml."""
    named = re.split(r"[/\\]", root.get("toDoc" if side else "fromDoc", ""))[-1]
    stem, *versions = file.path.stem.rsplit(".", 2)
    likely = [named]
    if len(versions) == 2:
        named_version = named.removesuffix(".xml").rpartition(".")[2]
        likely += [f"{stem}.{version}.xml" for version in (named_version, versions[side])]
    for name in filter(None, likely):
        if (path := file.path.parent / name) != file.path and path.suffix.lower() == ".xml" and path.is_file():
            return path
    raise file.error(f"the text {named!r} that these links are for must be in the same folder")


def _units(root: xml.Element, file: InputFile) -> list[Unit]:
    """A text's sentences, and its paragraphs where they are not cut into sentences."""
    is_text = next(root.iter(*_SENTENCES, "{*}p"), None) is not None or root.find(".//*[@id]") is not None
    if not is_text and (len(root) or root.tag != "text"):
        cause = "this XML is of no kind that can be read; InterText's texts have <s> or <p> elements"
        raise NotATranscript(file.path, cause)
    loose: list[xml.Element] = []
    elements = list(_alignable(root, loose))
    if loose:
        file.warn(f"text outside the sentences was left out (in {len(loose)} elements)", loose[0].sourceline)
    xml.check_count(2 * len(elements), file)  # with the other side's
    ids = [element.get("id") or element.get(_XML_ID) for element in elements]
    if not all(ids):
        ids = [own or numbered for own, numbered in zip(ids, _numbers(elements, root, set(ids)), strict=True)]
    return [
        new_unit((name or "", _text(element), None, None, None)) for name, element in zip(ids, elements, strict=True)
    ]


def _alignable(parent: xml.Element, loose: list[xml.Element]) -> Iterator[xml.Element]:
    """The innermost elements that hold a sentence or a paragraph. Those with text beside them are added to `loose`."""
    has_loose_text = bool(parent.text and not parent.text.isspace())
    for child in parent:
        name = xml.local_name(child.tag)
        has_loose_text = has_loose_text or bool(child.tail and not child.tail.isspace())
        if name in _NOT_TEXT:
            continue
        if not len(child):
            if name == "s" or (child.text or "").strip():
                yield child
        elif next(child.iterdescendants(*_SENTENCES, "{*}p"), None) is not None:
            yield from _alignable(child, loose)
        elif name in ("s", "head", "verse", "p") or (child.text or "").strip():
            yield child
        else:
            yield from _alignable(child, loose)
    if has_loose_text:
        loose.append(parent)


def _numbers(elements: Sequence[xml.Element], root: xml.Element, taken: set[str | None]) -> Iterator[str]:
    """Ids as InterText gives them: the paragraph's number and the sentence's in it, or a count where there are none."""
    paragraphs: dict[xml.Element | None, int] = {}
    counts = Counter[xml.Element | None]()
    for element in elements:
        parent = element.getparent()
        counts[parent] += 1
        paragraph = paragraphs.setdefault(parent, len(paragraphs) + 1)
        name = str(counts[parent]) if parent is root else f"{paragraph}:{counts[parent]}"
        yield f"({name})" if name in taken else name


def _text(element: xml.Element) -> str:
    if not len(element):
        return (element.text or "").strip()
    if not (element.text or "").strip() and not any((child.tail or "").strip() for child in element):
        for word in element.iter("{*}w"):  # a tokenised text, which may have nothing between its words
            word.tail = word.tail or " "
    for line_break in element.iter("{*}lb", "{*}br"):
        line_break.tail = f" {line_break.tail or ''}"
    return " ".join(xml.text_of(element).split())


def write(bitext: AlignedBitext, path: Path) -> dict[Path, bytes]:
    """An alignment as a file of links, and a text for each side."""
    names = side_names(bitext)
    stem = path.stem.removesuffix(".{}.{}".format(*names))
    source_path, target_path = (path.with_name(f"{stem}.{name}.xml") for name in names)
    documents = {"toDoc": target_path.name, "fromDoc": source_path.name}
    return {
        path: xml.document("linkGrp", documents, partial(_write_links, bitext.links)),
        source_path: xml.document("text", {}, partial(_write_sentences, bitext.source.sentences)),
        target_path: xml.document("text", {}, partial(_write_sentences, bitext.target.sentences)),
    }


def _write_links(links: Sequence[Link], writer: xml.XmlWriter) -> None:
    elements: dict[tuple[int, int, bool], xml.Element] = {}  # one for each shape and status
    for link in links:
        kind = len(link.target), len(link.source), link.confirmed
        if (element := elements.get(kind)) is None:
            status = "man" if link.confirmed else "auto"
            attributes = {"type": f"{len(link.target)}-{len(link.source)}", "xtargets": "", "status": status}
            element = elements[kind] = xml.element("link", attributes)
        element.set("xtargets", f"{_ids(link.target)};{_ids(link.source)}")
        writer.write(element)


def _ids(held: range) -> str:
    return f"1:{held.stop}" if len(held) == 1 else " ".join([f"1:{index + 1}" for index in held])


def _write_sentences(sentences: Sequence[Sentence], writer: xml.XmlWriter) -> None:
    if not sentences:
        return
    element = xml.element("s")
    with writer.inside("p", {"id": "1"}):
        for number, sentence in enumerate(sentences, 1):
            element.set("id", f"1:{number}")
            element.text = xml.legal(sentence.text)
            writer.write(element)
