"""The one list of formats, which serves the window, the command line and the library.

A format's module has `read(file)`, `write(bitext, path)` or `write_glossary(entries, path)`, or several of them. It
is imported when it is first used.
"""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, cast

from hubalign.model import Bitext, FileError, WordPair

if TYPE_CHECKING:
    from hubalign.formats.document import Document
    from hubalign.formats.input import InputFile

EVERYTHING = (
    "times",
    "speakers",
    "labels",
    "notes",
    "confirmations",
    "sentence ends inside a row",
    "control characters",
    "marks on estimated times",
    "acceptances",
    "word links",
    "metadata",
)
"""All that an export may say it left out."""


class FormatModule(Protocol):
    """What a format's module may offer."""

    def read(self, file: "InputFile") -> "Document":
        """What the file holds."""

    def write(self, bitext: Bitext, path: Path) -> Mapping[Path, bytes]:
        """The content of each file that the talk makes."""

    def write_glossary(self, pairs: Sequence[WordPair], path: Path) -> bytes:
        """The content of a glossary's file."""


@dataclass(frozen=True)
class Format:
    """A kind of file, and what can be done with it."""

    key: str
    name: str
    endings: tuple[str, ...]
    module: str
    sign: str = ""
    """A pattern that the start of such a file holds."""
    readable: bool = True
    zipped: bool = False
    unicode: bool = False
    """Whether its standard allows no other encoding."""
    keeps: tuple[str, ...] | None = None
    """What of `EVERYTHING` an export holds, if alignments can be written."""
    glossary: bool = False
    """Whether glossaries can be written."""

    @property
    def lacks(self) -> list[str]:
        """What of `EVERYTHING` an export leaves out."""
        keeps = self.keeps or ()
        implied = () if "times" in keeps else ("marks on estimated times",)
        return [name for name in EVERYTHING if name not in keeps and name not in implied]

    @property
    def code(self) -> FormatModule:
        """The format's module, imported."""
        return cast(FormatModule, import_module(f"hubalign.formats.{self.module}"))


_ROOT = r"\A\s*(?:<[?!][^<]*)*+<"  # an XML declaration, comments and a document type may come first
_CUE = r"(?m:^\W*\d+:\d[:.,\d]*\s*-+>\s*\d+:\d[:.,\d]*(?:\s+\w+:\S+)*\s*$)"
_SBV_CUE = r"\A\s*\d+:\d\d:\d\d\.\d+,\d+:\d\d:\d\d\.\d+[^\S\n]*\n"
_CIAIR = r"(?m:^[^\S\n]*\d+\s*-\s*\d+:\d\d[:.]\d{3}\s*-\s*\d+:\d\d[:.]\d{3}\s+[A-Za-z]\w*:)"
_ENDS = "sentence ends inside a row"
_SHOWN = tuple(name for name in EVERYTHING if name not in ("control characters", "word links"))
FORMATS = (
    Format(
        "json",
        "bitext or Whisper JSON",
        (".json",),
        "transcripts.json_file",
        r'\A\s*(?:\[\s*)?\{\s*"',
        unicode=True,
        keeps=EVERYTHING,
    ),
    Format("tmx", "TMX", (".tmx",), "alignments.tmx", _ROOT + r"tmx\b", keeps=EVERYTHING),
    Format("eaf", "ELAN", (".eaf",), "transcripts.eaf", _ROOT + r"ANNOTATION_DOCUMENT\b", keeps=EVERYTHING),
    Format("xlsx", "Excel workbook", (".xlsx", ".xlsm"), "tables.xlsx", zipped=True, keeps=EVERYTHING, glossary=True),
    Format(
        "units", "links by unit id", (".links.tsv",), "alignments.unit_links", readable=False, keeps=("confirmations",)
    ),
    Format("tsv", "tab-separated table", (".tsv", ".tab"), "tables.delimited", keeps=EVERYTHING, glossary=True),
    Format("csv", "comma-separated table", (".csv",), "tables.delimited", keeps=EVERYTHING, glossary=True),
    Format(
        "textgrid",
        "Praat TextGrid",
        (".TextGrid",),
        "transcripts.textgrid",
        r'\A\s*(?:File type = )?"ooText',
        keeps=("times", _ENDS),
    ),
    Format(
        "intertext",
        "InterText",
        (".xml",),
        "alignments.intertext",
        _ROOT + r"(?:linkGrp|text)\b",
        keeps=("confirmations", _ENDS),
    ),
    Format("html", "side-by-side page", (".html",), "alignments.web_page", readable=False, keeps=_SHOWN),
    Format("lines", "line-parallel text", (".txt",), "alignments.parallel_text", readable=False, keeps=()),
    Format("exb", "EXMARaLDA", (".exb",), "transcripts.exb", _ROOT + r"basic-transcription\b"),
    Format("tbx", "TBX", (".tbx",), "glossaries.tbx", _ROOT + r"(?:martif|tbx)\b", glossary=True),
    Format("vtt", "WebVTT", (".vtt",), "transcripts.webvtt", r"\A\s*WEBVTT\b", unicode=True, keeps=("times",)),
    Format("srt", "SRT", (".srt",), "transcripts.subtitles", _CUE, keeps=("times",)),
    Format("sbv", "YouTube SBV", (".sbv",), "transcripts.sbv", _SBV_CUE),
    Format("elitr", "ELITR", (".OStt",), "transcripts.elitr", r"\A\s*(?:[PC](?:[ \t]+\d+(?:\.\d+)?){2}[ \t].*\n+){2}"),
    Format("docx", "Word", (".docx",), "transcripts.docx", zipped=True),
    Format("ciair", "CIAIR", (), "transcripts.ciair", _CIAIR),
    Format(
        "ladder",
        "hunalign ladder",
        (".ladder",),
        "alignments.ladder",
        r"\A\s*0[ \t]0(?:[ \t][-+.e\d]+)?\n\d+[ \t]\d+\s[-\d]",
    ),
    Format("edict", "EDICT", (".edict",), "glossaries.edict", r"(?m:(?:^\S+ (?:\[\S+\] )?/.*/\n){2})"),
    Format("text", "plain text", (".txt",), "transcripts.plain"),
)
BY_KEY = {each.key: each for each in FORMATS}
READABLE = [each for each in FORMATS if each.readable]
WRITABLE = [each for each in FORMATS if each.keeps is not None]
GLOSSARIES = [each for each in FORMATS if each.glossary]


def by_ending(path: Path, among: Sequence[Format]) -> Format | None:
    """The format that a file's name says it is in."""
    return next((each for each in among if path.name.lower().endswith(tuple(map(str.lower, each.endings)))), None)


def by_sign(start: str) -> Format | None:
    """The format that the start of a file's text shows it to be in."""
    return next((each for each in READABLE if each.sign and re.search(each.sign, start)), None)


def for_writing(path: Path, key: str | None = None, among: Sequence[Format] = WRITABLE) -> Format:
    """The format of that key or, without one, of the path's ending."""
    if found := BY_KEY[key] if key else by_ending(path, among):
        return found
    endings = ", ".join(each.endings[0] for each in among)
    raise FileError(path, f"the name's ending picks the format, and must be one of {endings}")
