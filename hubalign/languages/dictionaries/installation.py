"""Adding a dictionary from its makers' file, and saying which ones are missing. The window runs these as tasks."""

import gzip
import hashlib
import logging
import shutil
import tempfile
from functools import cache
from pathlib import Path

from hubalign.languages.dictionaries.cache import cache_folder
from hubalign.languages.dictionaries.dictionary import Dictionary, Edition, dictionary_folder, index_of, open_unpacked
from hubalign.languages.registry import DICTIONARIES, dictionary_between
from hubalign.model import FileError, HubalignError, Progress, no_progress
from hubalign.model.errors import translate_os_errors

_BUILT_IN = DICTIONARIES[0].name
_BLOCK = 1 << 18  # bytes
_TIMEOUT = 30  # seconds without an answer


def find_dictionary(name: str) -> Dictionary:
    """The dictionary of that name, in any case."""
    for dictionary in DICTIONARIES:
        if dictionary.name.lower() == name.lower():
            return dictionary
    raise HubalignError(f"There is no dictionary {name}. Choose from: {', '.join(each.name for each in DICTIONARIES)}.")


def dictionary_in_use(language: str, other_language: str) -> str | None:
    """The name and date of the dictionary that two languages are aligned with, such as "JMdict 2021-04-17"."""
    dictionary = dictionary_between(language, other_language)
    return dictionary.title if dictionary and dictionary.installed else None


def missing_dictionary(language: str, other_language: str) -> str | None:
    """What to tell the user, if two languages have a dictionary that is not installed."""
    dictionary = dictionary_between(language, other_language)
    if dictionary is None or dictionary.installed:
        return None
    return (
        f"The dictionary {dictionary.name} is not installed, so alignments and word pairs are less accurate. "
        f"Get it with `hubalign dictionary fetch`, or download {dictionary.url} and run `hubalign dictionary add FILE`."
    )


def warn_if_missing(language: str, other_language: str) -> None:
    """Log `missing_dictionary` as a warning, once in a process. Unless logging is set up, it goes to standard error."""
    if message := missing_dictionary(language, other_language):
        _warn_once(message)


@cache
def _warn_once(message: str) -> None:
    logging.getLogger(__name__).warning(message)


def add_dictionary(path: Path, name: str = _BUILT_IN, progress: Progress = no_progress) -> str:
    """Use the edition in a file from now on, and give its name and date. A bad file changes nothing."""
    from hubalign.languages.dictionaries import meanings

    dictionary = find_dictionary(name)
    progress(f"Reading {dictionary.name}", 0)
    with translate_os_errors(path):
        date, senses = dictionary.date_of(path), dictionary.read(path)
        with path.open("rb") as file:
            digest = hashlib.file_digest(file, "sha256").hexdigest()[:8]
    if not senses:
        raise FileError(path, "the dictionary has no entries")
    kept = dictionary_folder() / f"{dictionary.name}_{date}_{digest}.gz"
    index_of(dictionary, Edition(date, kept)).senses.store(senses)
    with translate_os_errors(kept.parent):
        _keep_copy(path, kept)
        for earlier in set(dictionary.added_files()) - {kept}:
            _remove_edition(earlier)
    meanings.prepare(progress)
    return dictionary.title


def fetch_dictionary(name: str = _BUILT_IN, url: str | None = None, progress: Progress = no_progress) -> str:
    """Download the current edition from its makers, or from another address, and add it."""
    dictionary = find_dictionary(name)
    url = url or dictionary.url
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, dictionary.name)
        _download(url, path, progress)
        try:
            return add_dictionary(path, name, progress)
        except FileError as error:
            if error.path != path:
                raise
            raise HubalignError(f"{url}: {error.cause}") from error


def _download(url: str, path: Path, progress: Progress) -> None:
    from http.client import HTTPException
    from urllib.request import urlopen

    try:
        with urlopen(url, timeout=_TIMEOUT) as response, path.open("wb") as file:
            size = int(response.headers.get("Content-Length") or 0)
            while block := response.read(_BLOCK):
                file.write(block)
                progress("Downloading the dictionary", min(file.tell() / size, 1) if size else 0)
    except (OSError, HTTPException, ValueError) as error:
        raise HubalignError(
            f"{url}: the download failed ({error}). Download it with a browser, and run `hubalign dictionary add FILE`."
        ) from error


def _keep_copy(path: Path, kept: Path) -> None:
    """The tables in the cache are built again from this copy whenever they are lost."""
    kept.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=kept.parent) as drafts:
        draft = Path(drafts, kept.name)
        with open_unpacked(path) as source, gzip.open(draft, "wb", compresslevel=3) as copy:
            shutil.copyfileobj(source, copy)
        draft.replace(kept)


def _remove_edition(path: Path) -> None:
    path.unlink()
    for table in cache_folder().glob(f"{path.stem.lower()}-*.sqlite"):
        try:
            table.unlink()
        except PermissionError:  # Windows keeps a file that a running process has open
            continue
