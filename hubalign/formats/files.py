"""Bytes to text and back, for every format."""

import os
import uuid
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import charset_normalizer

from hubalign.model import FileError

LARGEST_FILE = 256 * 2**20  # bytes
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_32", "cp932", "euc_jp", "cp1252"]


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Turn what the system says of a file into a message that names it."""
    try:
        yield
    except FileNotFoundError as error:
        raise FileError(path, "there is no such file or folder") from error
    except OSError as error:
        raise FileError(path, "this is a folder, not a file" if path.is_dir() else str(error.strerror)) from error


def read_text(path: Path) -> str:
    """The file's text, with every line ending as a line feed."""
    with blaming(path), path.open("rb") as file:
        if os.fstat(file.fileno()).st_size > LARGEST_FILE:
            raise FileError(path, f"the file is larger than the limit of {LARGEST_FILE // 2**20} MB")
        data = file.read(LARGEST_FILE)
    decoded = charset_normalizer.from_bytes(data, cp_isolation=_ENCODINGS).best()
    text = "\0" if decoded is None else str(decoded).lstrip("\ufeff")
    if "\0" in text:
        raise FileError(path, "this is not a text file, or it is cut off in mid-character; save it again as UTF-8")
    if not text.strip():
        raise FileError(path, "the file is empty")
    return text.replace("\r\n", "\n").replace("\r", "\n")


@contextmanager
def replacing(path: Path, overwrite: bool = True) -> Iterator[Path]:
    """Gives a draft to write, which takes the file's place only once it is whole and on the disk."""
    draft = path.parent / f".{uuid.uuid4().hex}.part"
    with blaming(path):
        try:
            draft.touch()
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            if overwrite or not path.exists():
                draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)


def write_bytes(path: Path, data: bytes) -> None:
    with replacing(path) as draft:
        draft.write_bytes(data)


def make_folder(path: Path) -> None:
    with blaming(path):
        path.mkdir(parents=True, exist_ok=True)


def protect(inputs: Iterable[Path], output: Path) -> None:
    if output.exists() and any(path.exists() and path.samefile(output) for path in inputs):
        raise FileError(output, "this is also the input, and would be overwritten; choose another name")
