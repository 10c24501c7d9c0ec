"""Reading XML a piece at a time, and writing it. Nothing outside the file is ever loaded."""

import codecs
import io
import json
import re
from collections import deque
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from functools import lru_cache
from itertools import chain
from typing import Any, AnyStr

from lxml import etree

from hubalign.formats.input import CONTROL, EncodingError, InputFile

Element = etree._Element
LANG = "{http://www.w3.org/XML/1998/namespace}lang"
MOST_RECORDS = 2_000_000
"""Annotations, time slots, paragraphs and the like in one file. Each leaves up to 500 bytes of objects behind."""
MOST_MARKUP = 3_000_000
"""Tags and attributes that are in memory at once. Each takes up to 300 bytes."""

_CHUNK = 2**17  # bytes
_DECLARATION = re.compile(rb"""\s*<\?xml[^>]{0,100}?\sencoding\s*=\s*["']([A-Za-z][\w.-]{0,40})["']""")
_COMPACT_JSON = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"))


def records(
    file: InputFile,
    roots: Sequence[str],
    names: Collection[str],
    containers: Collection[str] = (),
    part: Iterable[bytes] | None = None,
) -> Iterator[Element]:
    """The elements with these names, in any namespace and in the file's order. Each is let go of once it is passed.

    A record comes whole. A container comes before what it holds, and only its attributes can be relied on.
    `part` is the XML where that is not the file itself, but lies in its archive.
    """
    return chain.from_iterable(_batches(file, roots, names, containers, part))


def parse(file: InputFile, *roots: str) -> Element:
    """The root, with the whole tree under it."""
    held = 0
    for root, markup, finished in _growing_tree(file, roots, None):
        held += markup
        _check_size(root, held, file)
        if finished:
            _refuse_entities(root, file)
    return root


def _batches(
    file: InputFile,
    roots: Sequence[str],
    names: Collection[str],
    containers: Collection[str],
    part: Iterable[bytes] | None,
) -> Iterator[list[Element]]:
    """What each chunk completes. This is twice as fast as being called back for every element."""
    patterns = [f"{{*}}{name}" for name in (*names, *containers)]
    given_containers = total = held = 0
    unfinished: Element | None = None
    for root, markup, finished in _growing_tree(file, roots, part):
        _refuse_entities(root, file)
        ancestors, last_record = _open_elements(root, names)
        held = markup + (held if last_record is unfinished and last_record is not None else 0)
        unfinished = None if finished else last_record
        _check_size(root if unfinished is None else unfinished, held, file)
        batch = list(root.iter(*patterns))
        batch = batch[given_containers : None if unfinished is None else batch.index(unfinished)]
        check_count(total := total + len(batch), file)
        yield batch
        batch.clear()  # elements that Python no longer refers to are freed faster
        for ancestor in ancestors:
            del ancestor[:-1]
        given_containers = sum(local_name(ancestor.tag) in containers for ancestor in ancestors)


def _open_elements(root: Element, names: Collection[str]) -> tuple[list[Element], Element | None]:
    """The elements that the parser may still be inside: those above any record, and that record."""
    ancestors, element = [], root
    while local_name(element.tag) not in names:
        ancestors.append(element)
        if not len(element):
            return ancestors, None
        element = element[-1]
    return ancestors, element


def _growing_tree(
    file: InputFile, roots: Sequence[str], part: Iterable[bytes] | None
) -> Iterator[tuple[Element, int, bool]]:
    """After each chunk: the root, how many tags and attributes the chunk had, and whether the file has ended."""
    chunks, encoding = (_utf8_chunks(file), "utf-8") if part is None else (iter(part), None)
    try:
        opening, root_tag = _up_to_root(chunks, encoding)
        if roots and local_name(root_tag) not in roots:
            raise file.error(f"the root element is <{local_name(root_tag)}>, where <{roots[0]}> was expected")
        parser, root = _parser(encoding, root_tag), None
        for chunk in chain(opening, chunks):
            parser.feed(chunk)
            for _, started in parser.read_events():
                root = started if root is None else root
            if root is not None:
                yield root, chunk.count(b"<") + chunk.count(b"="), False
        yield parser.close(), 0, True
    except etree.XMLSyntaxError as error:
        cause = f"the XML is broken or cut off ({error.msg.partition(', line')[0]})"
        raise file.error(cause, error.lineno or None) from error


def _up_to_root(chunks: Iterator[bytes], encoding: str | None) -> tuple[list[bytes], str]:
    """The chunks up to the root's opening tag, and that tag."""
    parser, opening = _parser(encoding), []
    for chunk in chunks:
        opening.append(chunk)
        for start in range(0, len(chunk), 1024):
            parser.feed(chunk[start : start + 1024])
            for _, root in parser.read_events():
                return opening, root.tag
    return opening, parser.close().tag


def _parser(encoding: str | None, tag: str | None = None) -> Any:
    """libxml2 limits nesting to 256 levels. Do not add collect_ids=False for speed: it then reads external DTDs."""
    return etree.XMLPullParser(
        ("start",),
        tag=tag,
        encoding=encoding,
        resolve_entities=False,
        load_dtd=False,
        no_network=True,
        remove_comments=True,
        remove_pis=True,
    )


def check_count(count: int, file: InputFile) -> None:
    """Refuse a file of which so many entries have been read."""
    if count > MOST_RECORDS:
        raise file.error(f"the file has more than the limit of {MOST_RECORDS:,} entries; split it")


def _check_size(element: Element, markup: int, file: InputFile) -> None:
    if markup > MOST_MARKUP:
        cause = f"<{local_name(element.tag)}> holds more than the limit of {MOST_MARKUP:,} tags and attributes"
        raise file.error(cause, element.sourceline)


def _refuse_entities(root: Element, file: InputFile) -> None:
    if root.getroottree().docinfo.doctype and (entity := next(root.iter(etree.Entity), None)) is not None:
        raise file.error(f"entities such as {entity.text} are not loaded; write the text itself", entity.sourceline)


def _utf8_chunks(file: InputFile) -> Iterator[bytes]:
    """A file that is not in the encoding that XML's rules give it is decoded like any other text."""
    encoding = None if file.chosen_encoding else _standard_encoding(file.data)
    if encoding is None:
        chunks: Iterator[bytes] = map(str.encode, _pieces(file.text))
    else:
        chunks = _pieces(file.data)
        if encoding != "utf-8":
            chunks = map(str.encode, codecs.iterdecode(chunks, encoding))
        # A guess was needed to tell the format, but the text does not rest on it.
        file.warnings[:] = [each for each in file.warnings if type(each) is not EncodingError or each.path != file.path]
    yield next(chunks, b"").removeprefix(codecs.BOM_UTF8).lstrip()
    yield from chunks


def _standard_encoding(data: bytes) -> str | None:
    """By the byte order mark, else the declaration, else UTF-8. None if the bytes do not fit that.

    Editors leave the declaration as it was when they save as UTF-8, and no other encoding fits UTF-8 by chance. So
    that is tried first.
    """
    candidates: list[str] = [json.detect_encoding(data)]  # JSON's rule for the first bytes is XML's too
    if declared := _DECLARATION.match(data):
        name = declared[1].decode()
        candidates = [name, "utf-8"] if data.isascii() and b"\x1b" in data else ["utf-8", name]  # ISO 2022 is 7-bit
    for name in candidates:
        with suppress(UnicodeError, LookupError):
            "".encode(name)  # which refuses codecs that are not for text
            deque(codecs.iterdecode(_pieces(data), name), maxlen=0)
            return name
    return None


def _pieces(whole: AnyStr) -> Iterator[AnyStr]:
    return (whole[start : start + _CHUNK] for start in range(0, len(whole), _CHUNK))


def _without_namespace(tag: object) -> str:
    return str(tag).rpartition("}")[2]


local_name: Callable[[Any], str] = lru_cache(maxsize=1024)(_without_namespace)
"""An element's or an attribute's name without its namespace."""


def text_of(element: Element, skipped: Collection[str] = ()) -> str:
    """All the text in an element, but for what is inside elements with the `skipped` names."""
    parts = [element.text or ""]
    for child in element:
        if local_name(child.tag) not in skipped:
            parts.append(text_of(child, skipped))
        parts.append(child.tail or "")
    return "".join(parts)


def time_of(element: Element, attribute: str, file: InputFile) -> float | None:
    """The number in an attribute that holds a time. None if it is absent, empty or NaN."""
    value = element.get(attribute)
    if value is None:
        return None
    try:
        if -1e15 < (time := float(value)) < 1e15:
            return time
    except ValueError:
        pass
    if value.strip().lower() not in ("", "nan"):
        raise file.error(f"{attribute} {value[:40]!r} is not a time", element.sourceline)
    file.warn(f"{attribute} is {value.strip() or 'empty'}, so that time was left open", element.sourceline)
    return None


def legal(text: str) -> str:
    """The text with U+FFFD for each control character, which XML cannot hold."""
    return text if text.isprintable() else CONTROL.sub("\ufffd", text)


def to_json(value: object) -> str:
    """Compact JSON, with escapes for the characters that XML cannot hold."""
    return _COMPACT_JSON.encode(value).replace("\ufffe", "\\ufffe").replace("\uffff", "\\uffff")


def element(name: str, attributes: Mapping[str, str] | None = None, text: str | None = None) -> Element:
    """A new element that ends its line."""
    made = etree.Element(name, {key: legal(value) for key, value in (attributes or {}).items()})
    made.text, made.tail = text and legal(text), "\n"
    return made


class XmlWriter:
    """Writes a document an element at a time.

    To write many elements of one shape, change one and write it again: that is twice as fast as making each.
    """

    def __init__(self, output: Any) -> None:
        self._output = output
        self.write: Callable[[Element], None] = output.write

    @contextmanager
    def inside(self, name: str, attributes: Mapping[str, str] | None = None) -> Iterator[None]:
        """An element that holds what is written meanwhile."""
        with self._output.element(name, {key: legal(value) for key, value in (attributes or {}).items()}):
            self._output.write("\n")
            yield
        self._output.write("\n")


def document(name: str, attributes: Mapping[str, str], fill: Callable[[XmlWriter], None]) -> bytes:
    """A file in UTF-8, with a root of that name whose content `fill` writes."""
    buffer = io.BytesIO()
    with etree.xmlfile(buffer, encoding="UTF-8") as output:
        output.write_declaration()
        with output.element(name, {key: legal(value) for key, value in attributes.items()}):
            output.write("\n")
            fill(XmlWriter(output))
    return buffer.getvalue() + b"\n"
