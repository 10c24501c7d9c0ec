"""Reading files: from bytes to text, for every format."""

import codecs
import gc
import json
import os
import re
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from hubalign.model import FileError, HubalignError
from hubalign.model.errors import translate_os_errors

LARGEST_FILE = 128 * 2**20  # bytes
MOST_CHARACTERS, MOST_ENDS = 20_000_000, 1_000_000
"""In plain text and subtitles. Each line, sentence or tag takes a kilobyte while the text is cut."""
CONTROL = re.compile(r"[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")
_SURE = 0.75  # the detector's confidence, below which the user is told its guess
_STRAY_BYTES = 10  # more broken bytes than this may be another encoding, and not damage

Warn = Callable[[FileError], None]
"""Takes word of something that a reader repaired, guessed or left out."""
Estimate = tuple[str, str, float | None]
"""A time that a reader made up: a unit's id, "start" or "end", and the time, as other tiers may use the id too."""


class ReadWarning(UserWarning):
    """A file was read, but something in it was repaired, guessed or left out."""


def python_warning(problem: FileError) -> None:
    """Pass a reader's warning to Python's `warnings`, as a `ReadWarning`."""
    warnings.warn(str(problem), ReadWarning, stacklevel=2)


class EncodingError(FileError):
    """The text could not be decoded, or only by a guess. The user can settle it by naming the encoding."""


class NotATranscript(FileError):
    """The file is of no kind that holds speech. It is passed over when it is only found in a folder."""


class Encoding(NamedTuple):
    """The encoding that a file was read in."""

    name: str
    sure: bool = True
    """False for a guess that the detector has little confidence in."""

    def doubt(self, path: Path) -> EncodingError:
        """The warning for a file that was read by such a guess."""
        cause = f"read as {self.name}, which is a guess; if letters look wrong, name the encoding with --encoding"
        return EncodingError(path, cause)


class InputFile:
    """A file that is being read.

    `chosen_encoding` is the user's. If it is `shared` with other files, it is not applied to one that is in Unicode.
    `unicode` says that the format's standard allows nothing else, so there is nothing to detect.
    """

    def __init__(
        self, path: Path, chosen_encoding: str | None = None, *, shared: bool = False, unicode: bool = False
    ) -> None:
        self.path = path
        self.chosen_encoding = chosen_encoding
        self.warnings: list[FileError] = []
        self.estimated_times: set[Estimate] = set()
        self._shared, self._unicode = shared, unicode

    @cached_property
    def data(self) -> bytes:
        """The file's bytes."""
        with translate_os_errors(self.path), self.path.open("rb") as file:
            if os.fstat(file.fileno()).st_size > LARGEST_FILE:
                raise self.error(f"the file is larger than the limit of {LARGEST_FILE // 2**20} MB")
            if (data := file.read()) not in (b"", codecs.BOM_UTF8, codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE):
                return data
        raise self.error("the file is empty")

    @cached_property
    def encoding(self) -> Encoding:
        """The user's choice, or what the format's standard says, or the detector's guess."""
        if self.chosen_encoding and not (self._shared and is_unicode(self.data)):
            return Encoding(self.chosen_encoding)
        if self._unicode:
            return Encoding(json.detect_encoding(self.data))  # UTF-8, unless a byte order mark says otherwise
        found = text_encoding(self.data, self.path)
        # The detector is asked for supersets, and ASCII's is cp1252. UTF-16 and ISO-2022 may have only such bytes too.
        return Encoding("ascii") if found.name == "cp1252" and self.data.isascii() else found

    @cached_property
    def text(self) -> str:
        """The file's text, with every line ending as a line feed."""
        name = self.encoding.name
        is_utf8 = name in ("utf-8", "utf-8-sig")
        text = _decode(self.data, name, self.path, lenient=is_utf8 and (self._unicode or bool(self.chosen_encoding)))
        if not text or text.isspace():
            raise self.error("the file is empty")
        if not self.encoding.sure:
            self.warnings.append(self.encoding.doubt(self.path))
        if is_utf8 and "\ufffd" in text:
            self._report_broken_bytes(text)
        return text

    def check_length(self) -> None:
        """Refuse plain text or subtitles too long to be cut into sentences in 2 GB of memory."""
        if len(self.text) > MOST_CHARACTERS:
            raise self.error(f"the text has more than the limit of {MOST_CHARACTERS:,} characters; split it")
        if len(self.text) > MOST_ENDS and sum(map(self.text.count, "\n.?!。．？！(（[{<")) > MOST_ENDS:
            raise self.error(f"the text has more than the limit of {MOST_ENDS:,} lines, stops and tags; split it")

    def with_text(self, text: str) -> "InputFile":
        """The text that this file holds inside it, to be read as a file in its turn. Its warnings are this file's."""
        inner = InputFile(self.path)
        inner.text, inner.warnings, inner.estimated_times = text, self.warnings, self.estimated_times
        return inner

    def warn(self, cause: str, place: int | str | None = None) -> None:
        """Note something that was repaired or left out, for the user to be told."""
        self.warnings.append(self.error(cause, place))

    def error(self, cause: str, place: int | str | None = None) -> FileError:
        """An error that names this file. A place that is a number is a line."""
        return FileError(self.path, cause, f"line {place}" if isinstance(place, int) else place or "")

    def _report_broken_bytes(self, text: str) -> None:
        broken = text.count("\ufffd") - self.data.count("\ufffd".encode())
        if not broken:
            return
        place = _line_at_end(text[: text.index("\ufffd")])
        sound = len(text) - len(text.encode("ascii", "ignore")) - broken
        if broken > max(_STRAY_BYTES, sound) and not self.chosen_encoding:
            raise EncodingError(self.path, "this format must be in UTF-8; name its encoding with --encoding", place)
        cause = f"bytes that are not UTF-8 were replaced by \ufffd ({broken} in all); --encoding names another encoding"
        self.warnings.append(EncodingError(self.path, cause, place))


def detect_encoding(data: bytes) -> Encoding:
    """The detector's guess. Its name is empty if the bytes are not text."""
    import chardet

    eras = chardet.EncodingEra
    found = chardet.detect(
        data,
        encoding_era=eras.MODERN_WEB | eras.LEGACY_ISO | eras.LEGACY_MAC,
        max_bytes=max(len(data), 1),
        prefer_superset=True,
        compat_names=False,
    )
    return Encoding(found["encoding"] or "", found["confidence"] >= _SURE)


def is_unicode(data: bytes) -> bool:
    """Whether the bytes are plainly UTF-8, UTF-16 or UTF-32, and not just ASCII."""
    return detect_encoding(data).name.startswith("utf")


def codec_name(name: str) -> str:
    """Python's name for a text encoding that the user has named."""
    try:
        "".encode(name)  # which, unlike a look-up, refuses codecs such as base64
    except (LookupError, ValueError):
        raise HubalignError(f"{name!r} is not an encoding; examples are utf-8, cp932, gbk and cp1251") from None
    return codecs.lookup(name).name


def text_encoding(data: bytes, path: Path) -> Encoding:
    """The detector's guess for a file that must be text."""
    found = detect_encoding(data)
    if not found.name:
        raise NotATranscript(path, "this is not a text file; if it should be, name its encoding with --encoding")
    return found


def _decode(data: bytes, name: str, path: Path, lenient: bool = False) -> str:
    try:
        text = data.decode(name, "replace" if lenient else "strict").lstrip("\ufeff")
    except UnicodeError as error:
        before = data[: error.start].decode(name, "ignore") if isinstance(error, UnicodeDecodeError) else ""
        cause = f"the text is not {name} here, or is cut off in mid-character; name the encoding with --encoding"
        raise EncodingError(path, cause, _line_at_end(before)) from error
    if "\0" in text:
        raise NotATranscript(path, "this is not a text file")
    return text.replace("\r\n", "\n").replace("\r", "\n") if "\r" in text else text


def _line_at_end(text: str) -> str:
    number = text.count("\n") + 1
    return f"line {number}"


@contextmanager
def gc_paused() -> Iterator[None]:
    """Pause the garbage collector, which making many small objects would set off again and again."""
    enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if enabled:
            gc.enable()
