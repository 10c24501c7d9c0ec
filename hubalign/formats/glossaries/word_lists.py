"""Lists of words, sentences or pairs of them, one a line and with no header. They may be huge, and compressed."""

import gzip
import io
import lzma
import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import IO, cast

from hubalign.formats.input import Warn, codec_name, is_unicode, python_warning, text_encoding
from hubalign.model import FileError
from hubalign.model.errors import translate_os_errors

_SAMPLE = 1 << 20  # bytes that the encoding is told from


def lines(path: Path, encoding: str | None = None, warn: Warn = python_warning) -> Iterator[str]:
    """The lines that are not blank. `encoding` is the user's, for a file that is not in Unicode."""
    return (line.strip() for _, line in _numbered(path, encoding, warn))


def pairs(path: Path, encoding: str | None = None, warn: Warn = python_warning) -> Iterator[tuple[str, str]]:
    """The source and the target on each line."""
    for number, line in _numbered(path, encoding, warn):
        cells = [cell.strip() for cell in line.split("\t")]
        if len(cells) < 2 or any(cells[2:]):
            raise FileError(path, "a line must hold a source, a tab and a target", f"line {number}")
        if all(len(cell) > 1 and cell[0] == cell[-1] == '"' for cell in cells[:2]):  # as a spreadsheet saves them
            cells = [cell[1:-1].replace('""', '"') for cell in cells]
        yield cells[0], cells[1]


def _numbered(path: Path, encoding: str | None, warn: Warn) -> Iterator[tuple[int, str]]:
    """Without blank lines."""
    number, empty = 0, True
    with translate_os_errors(path):
        try:
            with _opened(path) as file:
                name = _encoding(_telling_sample(file), path, encoding, warn)
                file.seek(0)
                for number, line in enumerate(io.TextIOWrapper(file, name), 1):
                    if (line := line.lstrip("\ufeff")).strip():
                        empty = False
                        yield number, line
        except UnicodeError as error:
            cause = f"the text stops being {name}; save all of it as UTF-8"
            raise FileError(path, cause, f"after line {number}") from error
        except (EOFError, gzip.BadGzipFile, lzma.LZMAError, zlib.error) as error:
            raise FileError(path, f"the compressed file is damaged or cut off ({error})") from error
    if empty:
        raise FileError(path, "the file is empty")


def _encoding(sample: bytes, path: Path, chosen: str | None, warn: Warn) -> str:
    if chosen and not is_unicode(sample):
        return codec_name(chosen)
    if not sample:
        return "ascii"
    found = text_encoding(sample, path)
    if not found.sure:
        warn(found.doubt(path))
    return found.name


def _opened(path: Path) -> IO[bytes]:
    if opener := {".gz": gzip.GzipFile, ".xz": lzma.LZMAFile}.get(path.suffix.lower()):
        return cast(IO[bytes], opener(path))
    return io.BytesIO(_piped(path)) if path.is_fifo() else path.open("rb")


@cache
def _piped(path: Path) -> bytes:
    """Kept, because a text is read more than once."""
    return path.read_bytes()


def _telling_sample(file: IO[bytes]) -> bytes:
    """The first stretch of whole lines that shows an encoding, as plain ASCII does not. Empty if there is none."""
    while sample := file.read(_SAMPLE) + file.readline(_SAMPLE):
        if not sample.isascii() or b"\x1b" in sample or b"\0" in sample:
            return sample
    return b""
