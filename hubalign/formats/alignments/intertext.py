"""InterText: a file of links, and beside it a file of sentences for each side."""

import re
from itertools import count
from pathlib import Path

from hubalign.formats import xml
from hubalign.formats.document import Document, State, Tier, new_unit
from hubalign.formats.export_fields import side_names
from hubalign.formats.input import InputFile
from hubalign.languages import named_language
from hubalign.model import Bitext, FileError, RowState, Side, Unit
from hubalign.text.cutting import UnitKind


def read(file: InputFile) -> Document:
    root = xml.parse(file)
    if root.tag != "linkGrp":
        return Document([Tier("text", _sentences(root, file), UnitKind.SENTENCES)])
    texts = [InputFile(_text_file(file, root, side)) for side in Side]
    units = [_sentences(xml.parse(each), each) for each in texts]
    ids = [[unit.id for unit in side] for side in units]
    places = [dict(zip(side, count())) for side in ids]
    rows: list[list[int]] = [[], []]
    states, row = dict[int, State](), 0
    for link in root.iter("link"):
        parts = link.get("xtargets", "").split(";")[::-1]  # the target's come first
        if len(parts) != 2:
            raise file.error("xtargets must be two lists of ids with a semicolon between them", link.sourceline)
        held = parts[0].split(), parts[1].split()
        if (
            held[0] != ids[0][(i := len(rows[0])) : i + len(held[0])]
            or held[1] != ids[1][(j := len(rows[1])) : j + len(held[1])]
        ):
            for side in Side:  # sentences that no link names get rows of their own
                first = max(places[side].get(held[side][0], 0) if held[side] else 0, len(rows[side]))
                rows[side] += range(row + 1, (row := row + first - len(rows[side])) + 1)
                if held[side] != ids[side][first : first + len(held[side])]:
                    cause = (
                        "are out of order, or linked twice, in"
                        if places[side].keys() >= {*held[side]}
                        else "are not in"
                    )
                    raise file.error(
                        f"the sentences {parts[side][:40]!r} {cause} {texts[side].path.name}", link.sourceline
                    )
        states[row := row + 1] = RowState(link.get("status") == "man"), None
        rows[0] += [row] * len(held[0])
        rows[1] += [row] * len(held[1])
    for side in Side:
        rows[side] += range(row + 1, (row := row + len(units[side]) - len(rows[side])) + 1)
    names = [each.path.stem.rpartition(".")[2] for each in texts]
    return Document(
        [Tier(names[s], units[s], declared=named_language(names[s]), side=s, rows=rows[s]) for s in Side], states
    )


def text_files(links: Path) -> list[Path]:
    """None, unless this is a file of links whose texts are there."""
    try:
        root = xml.parse(file := InputFile(links), "linkGrp")
        return [_text_file(file, root, side) for side in Side]
    except FileError:
        return []


def _text_file(file: InputFile, root: xml.Element, side: Side) -> Path:
    """Only the links' own folder is looked in. Files get renamed, so talk.ja.en.xml also finds talk.ja.xml."""
    named = re.split(r"[/\\]", root.get("toDoc" if side else "fromDoc", ""))[-1]
    stem, *versions = file.path.stem.rsplit(".", 2)
    version = named.removesuffix(".xml").rpartition(".")[2]
    likely = [named, *(f"{stem}.{each}.xml" for each in [version, *versions[side:][:1]] if len(versions) == 2)]
    for name in filter(None, likely):
        if (path := file.path.parent / name) != file.path and path.suffix.lower() == ".xml" and path.is_file():
            return path
    raise file.error(f"the text {named!r} that these links are for must be in the same folder")


def _sentences(root: xml.Element, file: InputFile) -> list[Unit]:
    found = list(root.iter("{*}s", "{*}head")) or [each for each in root.iter() if each.get("id") and not len(each)]
    units = [
        new_unit((name, xml.text_of(each).strip(), None, None, None))
        for each in found
        if (name := each.get("id")) and not (len(each) and each.find("{*}s") is not None)
    ]
    if not units and (len(root) or root.tag != "text"):
        raise file.error("this XML is of no kind that can be read; InterText's texts have <s> elements with ids")
    return units


def write(bitext: Bitext, path: Path) -> dict[Path, bytes]:
    names, links = side_names(bitext), bitext.links or ()
    stem = path.stem.removesuffix(".{}.{}".format(*names))
    texts = [path.with_name(f"{stem}.{name}.xml") for name in names]
    lines = [""]
    for link in links:
        ids = ";".join(" ".join(f"1:{k + 1}" for k in held) for held in (link.target, link.source))
        status = "man" if link.confirmed else "auto"
        lines.append(f'<link type="{len(link.target)}-{len(link.source)}" xtargets="{ids}" status="{status}"/>')
    written = {path: xml.tag("linkGrp", {"toDoc": texts[1].name, "fromDoc": texts[0].name}, "\n".join([*lines, ""]))}
    for side in Side:
        body = "".join(f'<s id="1:{k}">{xml.escaped(s.text)}</s>\n' for k, s in enumerate(bitext.on(side).sentences, 1))
        written[texts[side]] = f'<text>\n<p id="1">\n{body}</p>\n</text>' if body else "<text/>"
    return {each: f"{xml.DECLARATION}{text}\n".encode() for each, text in written.items()}
