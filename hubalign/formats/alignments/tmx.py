"""TMX. A translation unit is a row, and a property on each side says where its sentences end."""

import json
from functools import cache
from pathlib import Path
from typing import Any

from hubalign import __version__
from hubalign.formats import xml
from hubalign.formats.alignments import bitext_json
from hubalign.formats.document import Collected, Document, State, Tier
from hubalign.formats.export_fields import joined
from hubalign.formats.input import InputFile
from hubalign.languages import joiner
from hubalign.model import Bitext, RowState, Sentence, Side, sentence_edits

_CODES = frozenset({"bpt", "ept", "it", "ph", "ut"})  # they hold the original file's markup, not text
_OWN = "x-hubalign"
_DECODE = json.JSONDecoder().raw_decode


def read(file: InputFile) -> Document:
    root = xml.parse(file, "tmx")
    if (own := root.find(f"header/prop[@type='{_OWN}']")) is not None:
        return _read_own(root, own, file)
    units, rows = xml.by_language(root, ("tu",), "tuid", ("tuv",), "seg", _CODES)
    header = root.find("{*}header")
    source = ("" if header is None else header.get("srclang", "")).lower()
    return Document(
        [
            Tier(name, units[name], declared=name, side=Side.SOURCE if name == source else None, rows=rows[name])
            for name in units
        ]
    )


def _read_own(root: xml.Element, own: xml.Element, file: InputFile) -> Document:
    sides, states, place = (Collected(), Collected()), dict[int, State](), own
    try:
        header = json.loads(own.text or "")
        languages = [str(header[key]) for key in ("source", "target")]
        between = [joiner(language) for language in languages]
        places = dict(zip(languages, Side, strict=True)) if languages[0] != languages[1] else {}
        side_of = cache(lambda named: places.get(named.lower().partition("-")[0]))
        for row, place in enumerate(root.iter("tu")):
            confirmed, confidence, position = False, None, 0
            for child in place:
                if child.tag == "tuv":
                    side = position if (named := side_of(child.get(xml.LANG, ""))) is None else named
                    position += 1
                    found = _sentences(child, between[side], file)
                    sides[side].sentences += found
                    sides[side].rows += [row] * len(found)
                elif child.get("type") == "x-confirmed":
                    confirmed = True
                elif child.get("type") == "x-confidence":
                    confidence = bitext_json.probability(float(child.text or ""))
            states[row] = RowState(confirmed), confidence
        offset = bitext_json.time(header, "offset")
    except (ValueError, LookupError, TypeError, AttributeError, RecursionError) as error:
        raise file.error(f"the properties that hubalign wrote here are damaged ({error})", place.sourceline) from error
    return Document([sides[side].tier(side, languages[side]) for side in Side], states, offset)


def _sentences(variant: xml.Element, between: str, file: InputFile) -> list[Sentence]:
    first, last = (variant[0], variant[-1]) if len(variant) else (variant, variant)
    if (segment := last if last.tag == "seg" else variant.find("seg")) is None:
        raise file.error("a <tuv> has no <seg>", variant.sourceline)
    text = xml.text_of(segment, _CODES)
    if first.get("type") != _OWN:
        return [Sentence(text)] if text else []
    found, at, described = [], 0, _DECODE((first.text or "").lstrip())[0]
    for each in described:
        piece = text[at : at + (length := each.pop("length"))]
        at += length + len(between)
        if "text" not in each or xml.legal(each["text"]) != piece:
            each["text"] = piece
        found.append(bitext_json.sentence(each))
    if at - len(between) == len(text):
        return found
    # Another tool has changed the segment, so its sentences can no longer be told apart.
    return [sentence_edits.joined(found, between).with_text(text)] if text else []


def write(bitext: Bitext, path: Path) -> dict[Path, bytes]:
    languages = [xml.escaped(bitext.on(side).language) for side in Side]
    own = {"source": bitext.source.language, "target": bitext.target.language, "offset": bitext.offset}
    header = {
        "creationtool": "hubalign",
        "creationtoolversion": __version__,
        "segtype": "sentence",
        "o-tmf": "hubalign",
    }
    header |= {"adminlang": "en", "srclang": bitext.source.language, "datatype": "plaintext"}
    lines = [f'{xml.DECLARATION}<tmx version="1.4">', xml.tag("header", header, _property(own)), "<body>"]
    for row, link in enumerate(bitext.links or (), 1):
        lines.append(f'<tu tuid="{row}">')
        if link.confirmed:
            lines.append('  <prop type="x-confirmed">yes</prop>')
        if link.confidence is not None:
            lines.append(f'  <prop type="x-confidence">{link.confidence}</prop>')
        for side in Side:
            described = [_described(sentence) for sentence in bitext.sentences(link, side)]
            plain = not described or (len(described) == 1 and len(described[0]) == 1 and described[0]["length"])
            segment = f"<seg>{xml.escaped(joined(bitext, link, side))}</seg>"
            lines.append(f'  <tuv xml:lang="{languages[side]}">{"" if plain else _property(described)}{segment}</tuv>')
        lines.append("</tu>")
    return {path: "\n".join([*lines, "</body>\n</tmx>\n"]).encode()}


def _described(sentence: Sentence) -> dict[str, Any]:
    described = bitext_json.sentence_object(sentence._replace(origin=None))
    if xml.legal(sentence.text) == sentence.text:
        del described["text"]
    return {"length": len(sentence.text), **described}


def _property(value: object) -> str:
    return f'<prop type="{_OWN}">{xml.json_text(value)}</prop>'
