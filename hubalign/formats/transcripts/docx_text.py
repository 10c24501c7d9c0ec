"""The text of Word's paragraphs: with tracked changes accepted, and words without the readings set over them."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from hubalign.formats import xml

# Deleted and moved text, readings over words, and settings.
_SKIPPED = frozenset({"del", "moveFrom", "rt", "rPr"})
_DRAWINGS = frozenset({"drawing", "pict", "AlternateContent", "object"})
_CHARACTERS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}
_EQUATION = re.compile(r"\s*EQ\b", re.IGNORECASE)
_OVERLAY = re.compile(r"\\o(?:\s*\\a[cdlr])?\s*\((.*)\)", re.IGNORECASE | re.DOTALL)
_RAISED = re.compile(r"\s*\\s\s*\\(?:up|do)\s*-?\d*\s*\((.*)\)\s*", re.IGNORECASE | re.DOTALL)
_FIELD_TOKEN = re.compile(r"\\.|.", re.DOTALL)
_LONGEST_FIELD = 2000  # characters; an overlay holds a word or two


@dataclass
class _Field:
    instruction: str = ""
    in_result: bool = False
    has_result: bool = False


class WordText:
    """Reads paragraphs in order, since a field or a sentence may run on from one into the next."""

    def __init__(self) -> None:
        self.left_out: dict[str, str] = {}
        """An example of each kind of text that was passed over."""
        self._parts: list[str] = []
        self._fields: list[_Field] = []
        self._runs_on = False

    def paragraph(self, element: xml.Element) -> str | None:
        """A paragraph's text. None if its end is deleted: its text then comes with the next one's."""
        self._runs_on = False
        self._collect(element)
        if self._runs_on:
            return None
        text, self._parts = "".join(self._parts), []
        # An instruction ends with its paragraph, so that a field which lost its end hides nothing after it.
        self._fields = [field for field in self._fields[-8:] if field.in_result] if self._fields else self._fields
        return text

    def rest(self) -> str | None:
        """Text that waits for a next paragraph, where there is none."""
        text, self._parts = "".join(self._parts), []
        return text or None

    def _collect(self, element: xml.Element) -> None:
        for child in element:
            name = xml.local_name(child.tag)
            if name == "r":
                self._collect(child)
            elif name == "t":
                self._add(child.text or "")
            elif name in _SKIPPED:
                continue
            elif name == "pPr":
                self._runs_on = _is_deleted(child)
            elif name in _CHARACTERS:
                self._add(_CHARACTERS[name])
            elif name in ("fldChar", "instrText", "fldSimple"):
                self._follow_field(name, child)
            elif name in _DRAWINGS:
                if text := "".join(each.text or "" for each in child.iter("{*}t")).strip():
                    self.left_out.setdefault("text boxes", text)
            else:
                self._collect(child)

    def _add(self, text: str) -> None:
        if self._fields:
            field = self._fields[-1]
            if not field.in_result:
                self._instruct(text)
                return
            field.has_result |= bool(text)
        self._parts.append(text)

    def _instruct(self, text: str) -> None:
        if self._fields and len(self._fields[-1].instruction) < _LONGEST_FIELD:
            self._fields[-1].instruction += text[:_LONGEST_FIELD]

    def _follow_field(self, name: str, element: xml.Element) -> None:
        attributes = {xml.local_name(key): value for key, value in element.items()}
        step = attributes.get("fldCharType")
        if name == "instrText":
            self._instruct(element.text or "")
        elif name == "fldSimple":
            self._fields.append(_Field(attributes.get("instr", "")[:_LONGEST_FIELD], in_result=True))
            self._collect(element)
            self._end_field()
        elif step == "begin":
            self._fields.append(_Field())
        elif step == "separate" and self._fields:
            self._fields[-1].in_result = True
        elif step == "end":
            self._end_field()

    def _end_field(self) -> None:
        """Word draws an EQ field from its instruction, and stores no result for it."""
        field = self._fields.pop() if self._fields else _Field()
        if field.has_result or not _EQUATION.match(field.instruction):
            return
        if overlay := _OVERLAY.search(field.instruction):
            self._add(_overlaid_word(overlay[1]))
        else:
            self.left_out.setdefault("equations", field.instruction.strip())


def outermost(element: xml.Element, name: str) -> Iterator[xml.Element]:
    """The elements of that name that are inside no other such, nor deleted."""
    for child in element:
        own_name = xml.local_name(child.tag)
        if own_name == name:
            yield child
        elif own_name not in _SKIPPED and own_name != "Fallback" and len(child):
            yield from outermost(child, name)


def _is_deleted(paragraph_settings: xml.Element) -> bool:
    """Whether the mark that ends the paragraph is deleted, or moved away."""
    return any(
        xml.local_name(change.tag) in ("del", "moveFrom")
        for setting in paragraph_settings
        if xml.local_name(setting.tag) == "rPr"
        for change in setting
    )


def _overlaid_word(arguments: str) -> str:
    r"""The word in `\s\up 9(reading),word` or `circle,letter`, or in two half lines that are both raised or lowered."""
    layers, depth = [""], 0
    for token in _FIELD_TOKEN.findall(arguments):
        depth += {"(": 1, ")": -1}.get(token, 0)
        if token in ",;" and not depth:  # which of the two depends on the system's locale
            layers.append("")
        else:
            layers[-1] += token
    raised = [_RAISED.fullmatch(layer) for layer in layers]
    level = [layer for layer, match in zip(layers, raised, strict=True) if not match]
    word = level[-1] if level else "".join(match[1] for match in raised if match)
    return re.sub(r"\\([,;()\\])", r"\1", word)
