"""Errors whose message is written for the user."""

from pathlib import Path


class HubalignError(Exception):
    """Shown as it is, with no traceback."""


class FileError(HubalignError):
    """Names the file, the place in it where there is one, and the cause."""

    def __init__(self, path: Path, cause: str, place: str = "") -> None:
        super().__init__(path, cause, place)
        self.path, self.cause, self.place = path, cause, place

    def __str__(self) -> str:
        return f"{self.path}, {self.place}: {self.cause}" if self.place else f"{self.path}: {self.cause}"
