"""Reading files: from bytes to text, for every format."""

import codecs
import gc
import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from urllib.parse import unquote

from hubalign.model import FileError
from hubalign.model.errors import translate_os_errors

LARGEST_FILE = 256 * 2**20  # bytes
CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_ENCODINGS = ["utf-8", "euc_jp", "cp932", "cp1252"]  # the stricter an encoding, the earlier it is tried
# Windows-1252's ’s and ét are valid Japanese too: a kanji that clings to a Latin word, in a text with no kana.
_GARBLED = re.compile(r"(?:[a-z]|\bI)[^\0-\u30ff\uff01-\uff60]|[^\0-\u30ff\uff01-\uff60][a-z]")
_KANA = re.compile("[ぁ-ヺ]")
_ANY_BYTES = "latin-1"  # never fails, which keeps the library from guessing further


class InputFile:
    """A file that is being read."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.warnings: list[FileError] = []

    @cached_property
    def data(self) -> bytes:
        with translate_os_errors(self.path), self.path.open("rb") as file:
            if os.fstat(file.fileno()).st_size > LARGEST_FILE:
                raise self.error(f"the file is larger than the limit of {LARGEST_FILE // 2**20} MB")
            if (data := file.read()) not in (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
                return data
        raise self.error("the file is empty")

    @cached_property
    def text(self) -> str:
        """With every line ending as a line feed."""
        text = decoded(self.data, self.path)
        if not text or text.isspace():
            raise self.error("the file is empty")
        return text

    def warn(self, cause: str, place: int | str | None = None) -> None:
        """Note something that was repaired or left out, for the user to be told."""
        self.warnings.append(self.error(cause, place))

    def error(self, cause: str, place: int | str | None = None) -> FileError:
        return FileError(self.path, cause, f"line {place}" if isinstance(place, int) else place or "")


def encoding(data: bytes, path: Path) -> str:
    return _read(data, path)[0]


def decoded(data: bytes, path: Path) -> str:
    text = _read(data, path)[1]
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _read(data: bytes, path: Path) -> tuple[str, str]:
    """By its byte order mark, or as the first encoding that fits. Statistical guesses misread even valid UTF-8."""
    from bs4 import UnicodeDammit

    found = UnicodeDammit(data, user_encodings=[*_ENCODINGS, _ANY_BYTES])
    text, marked = (found.unicode_markup or "").lstrip("\ufeff"), found.detector.sniffed_encoding
    if "\0" in text or found.original_encoding not in ([marked] if marked else _ENCODINGS):
        raise FileError(path, "this is not a text file, or it is cut off in mid-character; save it again as UTF-8")
    if found.original_encoding in ("euc_jp", "cp932") and (odd := _GARBLED.search(text)) and not _KANA.search(text):
        cause = f"the encoding is unclear, since {odd[0]!r} may be a garbled accent or quotation mark; save it as UTF-8"
        raise FileError(path, cause, f"line {text.count(chr(10), 0, odd.start()) + 1}")
    return str(found.original_encoding), text


def linked_file(url: str, beside: Path, relative: str = "") -> str:
    """The path of a recording that a transcript names, which may have moved with it. Empty for one on the web."""
    path, relative = (
        unquote(each).replace("\0", "").replace("\\", "/").removeprefix("file:") for each in (url, relative)
    )
    path = re.sub(r"^//(?=/)|^/+(?=[A-Za-z]:)", "", re.sub(r"^///(?=[A-Za-z]:)", "", path))
    near = (beside.parent / name for name in (relative.lstrip("/"), path.lstrip("/"), path.rpartition("/")[2]))
    found = next((each.absolute() for each in near if os.path.isfile(each)), None)  # noqa: PTH113
    return os.path.normpath(found) if found else "" if "://" in path else path


@contextmanager
def gc_paused() -> Iterator[None]:
    """Making many small objects sets off the garbage collector again and again, though none is garbage."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()
