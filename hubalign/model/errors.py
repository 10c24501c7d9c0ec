"""Errors whose message is written for the user."""

import errno
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path


class HubalignError(Exception):
    """An error that is shown to the user as it is, with no traceback."""


class FileError(HubalignError):
    """An error that names the file, the place in it where there is one, and the cause."""

    def __init__(self, path: Path, cause: str, place: str = "") -> None:
        super().__init__(path, cause, place)
        self.path, self.cause, self.place = path, cause, place

    def __str__(self) -> str:
        return f"{self.path}, {self.place}: {self.cause}" if self.place else f"{self.path}: {self.cause}"


_CAUSES: dict[int | None, str] = {
    errno.ENOENT: "there is no such file or folder",
    errno.EISDIR: "this is a folder, not a file",
    errno.EEXIST: "this is a file, not a folder",
    errno.ENOSPC: "the disk is full; make room, or save elsewhere",
    errno.EROFS: "the disk is read-only; save elsewhere",
    # Windows says this of a file that Excel has open, too.
    errno.EACCES: "permission is denied: it or its folder is protected, or another program has it open",
}


def file_error(path: Path, error: OSError) -> FileError:
    """What the system says of a file, as a message for the user."""
    return FileError(path, _CAUSES.get(error.errno) or str(error.strerror or error))


@contextmanager
def translate_os_errors(path: Path) -> Iterator[None]:
    """Turn what the system says of a file into a message that names it."""
    try:
        yield
    except OSError as error:
        raise file_error(path, error) from error
