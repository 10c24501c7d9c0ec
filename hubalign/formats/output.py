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


@contextmanager
def atomic_write(path: Path, overwrite: bool = True) -> Iterator[Path]:
    """Gives a draft to write, which takes the file's place only once it is whole and on the disk."""
    with translate_os_errors(path):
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
            stack.enter_context(atomic_write(path)).write_bytes(data)


def write_bytes(path: Path, data: bytes) -> None:
    write_all({path: data})


def make_folder(path: Path) -> None:
    with translate_os_errors(path):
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
    with translate_os_errors(output):
        if output.exists() and any(os.path.exists(path) and path.samefile(output) for path in inputs):  # noqa: PTH110
            raise FileError(output, "this is also the input, and would be overwritten; choose another name")
