"""Lists of words, sentences or pairs of them, one a line and with no header. They may be huge, and compressed."""

import gzip
import io
import lzma
import zlib
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import IO, cast

from hubalign.formats.input import encoding
from hubalign.model import FileError
from hubalign.model.errors import translate_os_errors

_SAMPLE = 1 << 20  # bytes that the encoding is told from


def lines(path: Path) -> Iterator[str]:
    return (line.strip() for _, line in _numbered(path))


def pairs(path: Path) -> Iterator[tuple[str, str]]:
    for number, line in _numbered(path):
        cells = [cell.strip() for cell in line.split("\t")]
        if len(cells) < 2 or any(cells[2:]):
            raise FileError(path, "a line must hold a source, a tab and a target", f"line {number}")
        if all(len(cell) > 1 and cell[0] == cell[-1] == '"' for cell in cells[:2]):  # as a spreadsheet saves them
            cells = [cell[1:-1].replace('""', '"') for cell in cells]
        yield cells[0], cells[1]


def _numbered(path: Path) -> Iterator[tuple[int, str]]:
    """Without blank lines."""
    number, empty = 0, True
    with translate_os_errors(path):
        try:
            with _opened(path) as file:
                name = encoding(_whole_lines(file.read(_SAMPLE)), path)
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


def _opened(path: Path) -> IO[bytes]:
    if opener := {".gz": gzip.GzipFile, ".xz": lzma.LZMAFile}.get(path.suffix.lower()):
        return cast(IO[bytes], opener(path))
    return io.BytesIO(_piped(path)) if path.is_fifo() else path.open("rb")


@cache
def _piped(path: Path) -> bytes:
    """Kept, because a text is read more than once."""
    return path.read_bytes()


def _whole_lines(sample: bytes) -> bytes:
    """So that no character is cut in two. In UTF-16 a line feed has a zero byte beside it."""
    if len(sample) < _SAMPLE or b"\n" not in sample:
        return sample
    stop = sample.rindex(b"\n") + 1
    return sample[: stop + stop % 2 * (b"\0" in sample)]
