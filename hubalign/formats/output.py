"""Writing files: whole or not at all, and never over an input or a project."""

import os
import re
import stat
import uuid
from collections.abc import Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager, suppress
from itertools import count
from pathlib import Path

from hubalign.model import FileError
from hubalign.model.errors import translate_os_errors

PROJECT_ENDING = ".hubalign"
APPLICATION_ID = b"HUBA"  # at byte 68 of a project, where SQLite keeps the application's id


@contextmanager
def atomic_write(path: Path, overwrite: bool = True, mode: int = 0o666) -> Iterator[Path]:
    """A draft to write, which takes the file's place only once it is whole and on the disk.

    The file gets no permission that `mode` lacks.
    """
    with translate_os_errors(path):
        if path.exists() and not path.is_file():
            raise FileError(path, "this is a folder or a device, not a file")
        real = Path(os.path.realpath(path))  # a link stays a link
        # Renaming a draft over a file needs no right to write to that file, and root has the right anyway.
        if overwrite and real.exists() and not (real.stat().st_mode & stat.S_IWUSR and os.access(real, os.W_OK)):
            raise FileError(path, "this file is write-protected, and was left as it is; choose another name")
        draft = real.with_name(f".{uuid.uuid4().hex}.part")
        try:
            draft.touch(mode)
            with suppress(OSError):  # a file that was private stays so, where the disk knows of permissions
                draft.chmod(real.stat().st_mode & (mode | 0o111))
            yield draft
            with draft.open("r+b") as file:
                os.fsync(file.fileno())
            if overwrite or not real.exists():
                draft.replace(real)
        finally:
            draft.unlink(missing_ok=True)


def write_all(contents: Mapping[Path, bytes]) -> None:
    """Write files that are not projects. None appears until all are whole. Every export takes this path."""
    with ExitStack() as stack:
        for path, data in contents.items():
            if PROJECT_ENDING in (path.suffix.lower(), Path(os.path.realpath(path)).suffix.lower()):
                raise FileError(path, f"only a project's name may end in {PROJECT_ENDING}; choose another name")
            if _is_project(path):
                raise FileError(path, "this file is a project, and would be overwritten; choose another name")
            stack.enter_context(atomic_write(path)).write_bytes(data)


def _is_project(path: Path) -> bool:
    """By its header, since a project may have been renamed or linked under any name."""
    with suppress(OSError):
        if path.is_file():
            with path.open("rb") as file:
                return file.read(72)[68:] == APPLICATION_ID
    return False


def write_bytes(path: Path, data: bytes, inputs: Iterable[Path] = ()) -> None:
    """Write one file, unless it is one of `inputs`."""
    protect(inputs, path)
    write_all({path: data})


def make_folder(path: Path) -> None:
    """Make the folder and those above it, if need be."""
    with translate_os_errors(path):
        path.mkdir(parents=True, exist_ok=True)


def file_name(name: str) -> str:
    """The name as a file name that Windows takes too."""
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
    """Refuse an output that is one of the inputs, under any name."""
    with translate_os_errors(output):
        if output.exists() and any(os.path.exists(path) and path.samefile(output) for path in inputs):  # noqa: PTH110
            raise FileError(output, "this is also the input, and would be overwritten; choose another name")
