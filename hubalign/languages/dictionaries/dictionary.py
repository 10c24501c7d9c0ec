"""Bilingual dictionaries: which edition of one is in use, and looking words up in it."""

import gzip
import os
from abc import ABC, abstractmethod
from functools import cache, cached_property
from pathlib import Path
from typing import IO, NamedTuple

import platformdirs

from hubalign.languages.dictionaries.cache import CachedTable


class Gloss(NamedTuple):
    """One translation of a headword."""

    rank: int
    """0 for the first sense of a common word, and more for later senses, rare words and mere readings."""
    text: str


class Edition(NamedTuple):
    """One release of a dictionary."""

    date: str
    path: Path | None
    """The file that the user added, or None for the copy that is installed with hubalign."""


class DictionaryIndex:
    """One edition of a dictionary, ready for look-up."""

    def __init__(self, dictionary: "Dictionary", edition: Edition) -> None:
        self.dictionary = dictionary
        self.name = (edition.path.stem if edition.path else f"{dictionary.name}_{edition.date}").lower()
        """What the names of its files in the cache start with."""
        self.senses = CachedTable(f"{self.name}-senses-1", lambda: dictionary.read(edition.path))
        """For each headword, a line a sense: its rank, then its glosses, with tabs between."""


index_of = cache(DictionaryIndex)


class Dictionary(ABC):
    """A dictionary that hubalign can read. While none of its editions is installed, it has no words."""

    name: str
    headword_language: str
    gloss_language: str
    credit: str
    """The acknowledgement that its licence asks for."""
    url: str
    """Where its makers publish the current edition."""

    @abstractmethod
    def packaged_edition(self) -> Edition | None:
        """The edition that was installed with hubalign, if any."""

    @abstractmethod
    def date_of(self, path: Path) -> str:
        """The date of the edition in a file. Raises `FileError` if the file is something else."""

    @abstractmethod
    def read(self, path: Path | None) -> dict[str, str]:
        """The contents of `DictionaryIndex.senses`, from a file or else from the packaged edition."""

    @property
    def languages(self) -> tuple[str, str]:
        """The codes of its headwords' language and of its glosses'."""
        return self.headword_language, self.gloss_language

    def added_files(self) -> list[Path]:
        """The editions that the user has added, the latest added last. Each is named NAME_DATE_DIGEST.gz."""
        return sorted(dictionary_folder().glob(f"{self.name}_*_*.gz"), key=lambda path: path.stat().st_mtime_ns)

    def edition(self) -> Edition | None:
        """The edition to use: the one that the user added, or else the packaged one."""
        added = self.added_files()
        return Edition(added[-1].stem.split("_")[1], added[-1]) if added else self.packaged_edition()

    @property
    def installed(self) -> bool:
        """Whether there is an edition to look words up in."""
        return self.edition() is not None

    @property
    def title(self) -> str:
        """The name and date of the edition in use, for citing."""
        edition = self.edition()
        return f"{self.name} {edition.date}" if edition else f"no {self.name}"

    @cached_property
    def index(self) -> DictionaryIndex | None:
        """The edition that look-ups go to. It stays the same until `refresh`, so that one run reads one edition."""
        edition = self.edition()
        return index_of(self, edition) if edition else None

    def refresh(self) -> None:
        """Notice an edition that has been added or removed, by this process or another."""
        vars(self).pop("index", None)

    def as_headword(self, text: str) -> str:
        """Some text as this dictionary would spell it."""
        return text

    def glosses(self, headword: str) -> list[Gloss]:
        """The translations of a headword, in the dictionary's order."""
        senses = self.index.senses.get(headword, "") if self.index else ""
        fields = (sense.split("\t") for sense in senses.split("\n"))
        return [Gloss(int(rank), text) for rank, *texts in fields for text in texts]


def dictionary_folder() -> Path:
    """The folder for the dictionaries that the user adds. Unlike the cache, nothing may clear it."""
    data = os.environ.get("HUBALIGN_DATA") or platformdirs.user_data_dir("hubalign", False)
    return Path(data, "dictionaries").absolute()


def open_unpacked(path: Path) -> IO[bytes] | gzip.GzipFile:
    """Open a file that may be gzipped. A browser may unpack one and keep its name, so the content decides."""
    with path.open("rb") as file:
        packed = file.read(2) == b"\x1f\x8b"
    return gzip.open(path) if packed else path.open("rb")
