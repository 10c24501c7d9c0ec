"""The one list of formats, which serves the window, the command line and the library."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from hubalign.formats import bitext, ciair, naist, plain
from hubalign.formats.files import write_bytes
from hubalign.formats.tier import Tier
from hubalign.model import Bitext, FileError


@dataclass(frozen=True)
class Format:
    name: str
    endings: tuple[str, ...]
    tiers: Callable[[str, Path], list[Tier]]
    recognises: Callable[[str], bool] | None = None
    read_bitext: Callable[[str, Path], Bitext] | None = None
    write_bitext: Callable[[Bitext], bytes] | None = None


PLAIN = Format("plain text", (".txt",), plain.tiers)
FORMATS = (
    Format("bitext JSON", (".json",), bitext.tiers, bitext.recognises, bitext.read, bitext.write),
    Format("CIAIR", (), ciair.tiers, ciair.recognises),
    Format("NAIST-SIC", (".tsv",), naist.tiers, naist.recognises),
    PLAIN,
)
# Read as plain text, these would turn their markup into sentences.
_STRUCTURED = {".csv", ".doc", ".docx", ".eaf", ".exb", ".htm", ".html", ".hubalign", ".pdf", ".rtf", ".srt"}
_STRUCTURED |= {".tbx", ".textgrid", ".tmx", ".vtt", ".xls", ".xlsx", ".xml"}


def check_readable(path: Path) -> None:
    if path.suffix.lower() in _STRUCTURED:
        names = ", ".join(each.name for each in FORMATS)
        raise FileError(path, f"{path.suffix} files cannot be read as transcripts; these can: {names}")


def format_of(path: Path, text: str) -> Format:
    """The content decides before the ending does, since transcripts are saved under any name."""
    by_content = (each for each in FORMATS if each.recognises and each.recognises(text))
    by_ending = (each for each in FORMATS if path.suffix.lower() in each.endings)
    return next(by_content, None) or next(by_ending, PLAIN)


def bitext_files(folder: Path) -> list[Path]:
    endings = {ending for each in FORMATS if each.read_bitext for ending in each.endings}
    found = sorted(path for path in folder.iterdir() if path.suffix.lower() in endings and path.name[0] != ".")
    if not found:
        raise FileError(folder, f"the folder holds no bitext file ({', '.join(sorted(endings))})")
    return found


def writer(path: Path) -> Callable[[Bitext], bytes]:
    writers = {ending: each.write_bitext for each in FORMATS if each.write_bitext for ending in each.endings}
    if path.suffix.lower() not in writers:
        raise FileError(path, f"the name's ending picks the format, and must be {' or '.join(writers)}")
    return writers[path.suffix.lower()]


def write_bitext(talk: Bitext, path: Path | str) -> None:
    write_bytes(Path(path), writer(Path(path))(talk))
