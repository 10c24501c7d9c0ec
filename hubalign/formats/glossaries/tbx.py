"""TBX term bases. Both the 2008 and the 2019 form are read, and the 2008 form, which more tools open, is written."""

from collections.abc import Sequence
from pathlib import Path

from hubalign.formats import xml
from hubalign.formats.document import Document, Tier
from hubalign.formats.input import InputFile
from hubalign.model import WordPair


def read(file: InputFile) -> Document:
    root = xml.parse(file, "martif", "tbx")
    units, rows = xml.by_language(root, ("termEntry", "conceptEntry"), "id", ("langSet", "langSec"), "term")
    return Document([Tier(name, units[name], declared=name, rows=rows[name]) for name in units])


def write_glossary(pairs: Sequence[WordPair], _path: Path) -> bytes:
    lines = [f'{xml.DECLARATION}<martif type="TBX" xml:lang="en">']
    lines.append(
        "<martifHeader><fileDesc><sourceDesc><p>hubalign</p></sourceDesc></fileDesc></martifHeader>\n<text><body>"
    )
    for number, pair in enumerate(pairs, 1):
        sections = (
            xml.tag("langSet", {"xml:lang": name}, f"<tig><term>{xml.escaped(term)}</term></tig>")
            for name, term in (pair[:2], pair[2:])
        )
        lines.append(xml.tag("termEntry", {"id": f"c{number}"}, "".join(sections)))
    return "\n".join([*lines, "</body></text>\n</martif>\n"]).encode()
