"""Formats that are known but not read. As plain text, their markup would turn into sentences."""

import re
from pathlib import Path

from hubalign.formats.input import InputFile
from hubalign.model import FileError

_ENDINGS = {".doc", ".htm", ".html", ".hubalign", ".ods", ".odt", ".pdf", ".rtf", ".xls"}
_AS_SRT, _THROUGH_ELAN = "save it as SRT", "import it into ELAN, and save it as .eaf"
_SIGNS = (
    (
        r"\A\W{0,9}@(?:UTF8|Begin)\b|^@Participants:|^\*\w{1,8}:\t.*\n(?:.*\n){0,3}[*%]\w{1,8}:\t",
        "CHAT (CLAN)",
        _THROUGH_ELAN,
    ),
    (r"\A\s*(?:<[?!][^<]*)*+<Trans\b", "Transcriber", _THROUGH_ELAN),
    (r"\A\W{0,9}_sh v\d", "Toolbox", _THROUGH_ELAN),
    (r"\A\W{0,9}\[Script Info\]|^Dialogue: *[\w=]+,\d:\d\d:\d\d", "SubStation Alpha", _AS_SRT),
    (r"\A\W{0,9}?\{-?\d+\}\{-?\d*\}", "MicroDVD", _AS_SRT),
    (r"\A\W{0,9}?\[-?\d+\]\[-?\d*\].*\n\[-?\d+\]\[", "MPL2", _AS_SRT),
    (r"\A\W{0,9}(?:\[INFORMATION\]|\*\*START SCRIPT)", "SubViewer", _AS_SRT),
    (r"\A\W{0,9}Scenarist_SCC", "Scenarist", _AS_SRT),
    (r"\A\W{0,9}(?i:SAMI>)", "SAMI", _AS_SRT),
    (r"\A\s*(?:<[?!][^<]*)*+<tt(?::tt)?\s[^<>]*xmlns", "TTML", _AS_SRT),
    (r"\A\{\\rtf", "RTF", "save it as .docx or plain text"),
    (r"\A%PDF-", "PDF", "save it as .docx or plain text"),
)


def refuse_by_ending(path: Path) -> None:
    """Raise an error if the file's ending is of such a format."""
    if path.suffix.lower() in _ENDINGS:
        raise FileError(path, f"{path.suffix} files cannot be read; save it as .docx, .xlsx or plain text")


def refuse_by_content(file: InputFile) -> None:
    """Raise an error that names the format, if the file starts as one of them does."""
    # The signs are ASCII, so they show without knowing the encoding, and CHAT's time marks would pass for binary data.
    start = file.data[:4000].replace(b"\0", b"").decode("ascii", "ignore")
    for sign, name, advice in _SIGNS:
        if re.search(sign, start, re.MULTILINE):
            raise file.error(f"this is in {name} format, which cannot be read; {advice}")
