"""Bytes to text and back, for every format."""

import codecs
import errno
import gc
import os
import re
import stat
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from functools import cached_property
from itertools import count
from pathlib import Path
from urllib.parse import unquote

from hubalign.model import FileError

PROJECT_ENDING = ".hubalign"
LARGEST_FILE = 256 * 2**20  # bytes
CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_ENCODINGS = ["utf-8", "euc_jp", "cp932", "cp1252"]  # the stricter an encoding, the earlier it is tried
# Windows-1252's ’s and ét are valid Japanese too: a kanji that clings to a Latin word, in a text with no kana.
_GARBLED = re.compile(r"(?:[a-z]|\bI)[^\0-\u30ff\uff01-\uff60]|[^\0-\u30ff\uff01-\uff60][a-z]")
_KANA = re.compile("[ぁ-ヺ]")
_ANY_BYTES = "latin-1"  # never fails, which keeps the library from guessing further
_CAUSES: dict[int | None, str] = {
    errno.ENOENT: "there is no such file or folder",
    errno.EISDIR: "this is a folder, not a file",
    errno.EEXIST: "this is a file, not a folder",
    errno.ENOSPC: "the disk is full; make room, or save elsewhere",
    errno.EROFS: "the disk is read-only; save elsewhere",
    # Windows says this of a file that Excel has open, too.
    errno.EACCES: "permission is denied: it or its folder is protected, or another program has it open",
}


@contextmanager
def blaming(path: Path) -> Iterator[None]:
    """Turn what the system says of a file into a message that names it."""
    try:
        yield
    except OSError as error:
        raise FileError(path, _CAUSES.get(error.errno) or str(error.strerror or error)) from error


class Input:
    """A file that is being read."""

    def __init__(self, path: Path) -> None:
        self.path = path

    @cached_property
    def data(self) -> bytes:
        with blaming(self.path), self.path.open("rb") as file:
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
def uncollected() -> Iterator[None]:
    """Making many small objects sets off the garbage collector again and again, though none is garbage."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()


@contextmanager
def replacing(path: Path, overwrite: bool = True) -> Iterator[Path]:
    """Gives a draft to write, which takes the file's place only once it is whole and on the disk."""
    with blaming(path):
        if path.exists() and not path.is_file():
            raise FileError(path, "this is a folder or a device, not a file")
        real = Path(os.path.realpath(path))  # a link stays a link
        draft = real.with_name(f".{uuid.uuid4().hex}.part")
        try:
            draft.touch()
            with suppress(OSError):  # a file that was private stays so, where the disk knows of permissions
                draft.chmod(real.stat().st_mode | stat.S_IWUSR)
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            if overwrite or not real.exists():
                draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)


def write_all(contents: Mapping[Path, bytes]) -> None:
    """No file appears until all are whole."""
    with ExitStack() as stack:
        for path, data in contents.items():
            if path.suffix.lower() == PROJECT_ENDING:
                raise FileError(path, f"only a project's name may end in {PROJECT_ENDING}; choose another name")
            stack.enter_context(replacing(path)).write_bytes(data)


def write_bytes(path: Path, data: bytes) -> None:
    write_all({path: data})


def make_folder(path: Path) -> None:
    with blaming(path):
        path.mkdir(parents=True, exist_ok=True)


def file_name(name: str) -> str:
    """One that Windows takes too."""
    cleaned = re.sub(r'[<>:"/\\|?*\x00-\x1f]|^\.', "_", name).encode()[:200].decode(errors="ignore")
    return f"_{cleaned}" if re.fullmatch(r"(?i)(?:con|prn|aux|nul|com\d|lpt\d)(?:\..*)?|", cleaned) else cleaned


def paths_in(folder: Path, names: Iterable[str], ending: str) -> list[Path]:
    """A file for each name. Windows and macOS take names that differ only in case for one."""
    paths: dict[str, Path] = {}
    for name in map(file_name, names):
        free = next(each for k in count(1) if (each := f"{name} ({k})" if k > 1 else name).casefold() not in paths)
        paths[free.casefold()] = folder / (free + ending)
    return list(paths.values())


def protect(inputs: Iterable[Path], output: Path) -> None:
    with blaming(output):
        if output.exists() and any(os.path.exists(path) and path.samefile(output) for path in inputs):  # noqa: PTH110
            raise FileError(output, "this is also the input, and would be overwritten; choose another name")
