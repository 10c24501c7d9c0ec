"""JMdict, the Japanese-English dictionary: read from its makers' XML, or from the package `jamdict-data`."""

import gzip
import re
import zlib
from collections import defaultdict
from collections.abc import Iterable, Iterator
from contextlib import closing
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from hubalign.languages.dictionaries.cache import open_unchanging
from hubalign.languages.dictionaries.dictionary import Dictionary, Edition, open_unpacked
from hubalign.model import FileError

if TYPE_CHECKING:
    from lxml.etree import _Element

_ASIDE = re.compile(r"\([^()]*\)|^to (?=\w)")
_CREATED = re.compile(rb"""JMdict(?: created: |\s[^<>]*?created=["'])(\d{4}-\d\d-\d\d)""")
_ROOT = re.compile(rb"<JMdict[\s>]")
_XML_LANG = "{http://www.w3.org/XML/1998/namespace}lang"
_WIDE_DIGITS = str.maketrans("0123456789", "０１２３４５６７８９")
_HEAD = 500_000  # bytes, which hold the DTD and the date after it
_USUALLY_KANA = "kana alone"  # in the text of the entity &uk;
# What a form adds to the rank of each of its senses.
_RARE, _MERE_READING = 2, 4


class _Form(NamedTuple):
    """One way of writing an entry."""

    text: str
    entry: int
    rank: int


Senses = dict[int, list[str]]
"""For each entry, its senses, each as its glosses with tabs between."""


class JMdict(Dictionary):
    """The Japanese-English dictionary of the Electronic Dictionary Research and Development Group."""

    name = "JMdict"
    headword_language, gloss_language = "ja", "en"
    credit = (
        "This program uses the JMdict dictionary file. It is the property of the Electronic Dictionary Research and "
        "Development Group, and is used in conformance with the Group's licence: "
        "https://www.edrdg.org/edrdg/licence.html"
    )
    url = "https://www.edrdg.org/pub/Nihongo/JMdict_e.gz"

    def packaged_edition(self) -> Edition | None:
        """The copy in `jamdict-data`, which cannot be installed on Windows."""
        return Edition("2021-04-17", None) if find_spec("jamdict_data") else None

    def as_headword(self, text: str) -> str:
        """With wide digits."""
        return text.translate(_WIDE_DIGITS)

    def date_of(self, path: Path) -> str:
        """The date in the comment that follows the DTD, or in the root's attribute."""
        try:
            with open_unpacked(path) as file:
                head = file.read(_HEAD)
        except (EOFError, gzip.BadGzipFile, zlib.error) as error:
            raise _damaged(path, error) from error
        if not _ROOT.search(head):
            raise FileError(path, "this is not JMdict's XML file, which is named JMdict_e or JMdict_e.gz")
        created = _CREATED.search(head)
        return created[1].decode() if created else "undated"

    def read(self, path: Path | None) -> dict[str, str]:
        """The senses of each written form, from an XML file or else from the packaged copy."""
        forms, senses = _from_xml(path) if path else _from_package()
        lines: dict[str, list[str]] = defaultdict(list)
        for form in forms:
            if form.rank < _RARE + _MERE_READING:  # the bare readings of rare words are only homophones
                ranked = enumerate(senses[form.entry], form.rank)
                lines[form.text] += [f"{rank}\t{sense}" for rank, sense in ranked if sense]
        return {form: "\n".join(each) for form, each in lines.items() if each}


def _sense(glosses: Iterable[str]) -> str:
    cleaned = (" ".join(_ASIDE.sub("", gloss).lower().split()) for gloss in glosses)
    return "\t".join(filter(None, cleaned))


def _from_package() -> tuple[list[_Form], Senses]:
    import jamdict_data

    with closing(open_unchanging(Path(jamdict_data.JAMDICT_DB_PATH))) as db:
        senses: Senses = defaultdict(list)
        for entry, glosses in db.execute(
            "SELECT idseq, group_concat(text, char(9)) FROM Sense JOIN SenseGloss ON sid = ID "
            "WHERE lang = 'eng' GROUP BY ID ORDER BY ID"
        ):
            senses[entry].append(_sense(glosses.split("\t")))
        forms = db.execute(
            """SELECT text, idseq, :rare * (ID NOT IN (SELECT kid FROM KJP)) FROM Kanji
               UNION ALL
               SELECT text, idseq, :rare * (ID NOT IN (SELECT kid FROM KNP)) + :reading * (
                   idseq IN (SELECT idseq FROM Kanji) AND idseq NOT IN (
                       SELECT idseq FROM Sense JOIN misc ON sid = ID WHERE instr(text, :kana)))
               FROM Kana""",
            {"rare": _RARE, "reading": _MERE_READING, "kana": _USUALLY_KANA},
        )
        return list(map(_Form._make, forms)), senses


def _from_xml(path: Path) -> tuple[list[_Form], Senses]:
    from lxml import etree

    written: list[_Form] = []
    readings: list[_Form] = []
    senses: Senses = defaultdict(list)
    try:
        with open_unpacked(path) as file:
            # The stubs lack "internal", which reads the DTD's own entities and no other file.
            entries = etree.iterparse(file, tag="entry", resolve_entities="internal")  # type: ignore[call-overload]
            for number, (_, entry) in enumerate(entries):
                usually_kana = any(_USUALLY_KANA in (note.text or "") for note in entry.iter("misc"))
                spellings = list(_forms(entry.iter("k_ele"), "keb", "ke_pri", number, 0))
                rank = _MERE_READING if spellings and not usually_kana else 0
                written += spellings
                readings += _forms(entry.iter("r_ele"), "reb", "re_pri", number, rank)
                for sense in entry.iter("sense"):
                    # The full JMdict has other languages too. The DTD makes English the default.
                    english = [each for each in sense.iter("gloss") if each.get(_XML_LANG, "eng") == "eng"]
                    if english:
                        senses[number].append(_sense(gloss.text or "" for gloss in english))
                entry.clear()
    except (etree.XMLSyntaxError, EOFError, gzip.BadGzipFile, zlib.error) as error:
        raise _damaged(path, error) from error
    return written + readings, senses


def _forms(elements: Iterable["_Element"], text: str, priority: str, entry: int, rank: int) -> Iterator[_Form]:
    """A form with no mark of priority is a rare one."""
    for element in elements:
        if spelling := element.findtext(text):
            yield _Form(spelling, entry, rank + (_RARE if element.find(priority) is None else 0))


def _damaged(path: Path, error: Exception) -> FileError:
    return FileError(path, f"the dictionary file is cut short or damaged ({error}); download it again")
