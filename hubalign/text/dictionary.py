"""JMdict, the built-in Japanese-English dictionary, through a compact cache that is built once."""

import os
import re
import sqlite3
import tempfile
from collections import defaultdict
from contextlib import closing
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

import jamdict_data
import platformdirs

from hubalign.model import FileError, Progress, quiet

NAME = "JMdict 2021-04-17"
CREDIT = (
    "This program uses the JMdict dictionary file. It is the property of the Electronic Dictionary Research and "
    "Development Group, and is used in conformance with the Group's licence: https://www.edrdg.org/edrdg/licence.html"
)

_CACHE_NAME = "jmdict-1.sqlite"  # the number changes with what `_build` writes
_ASIDE = re.compile(r"\([^()]*\)|^to (?=\w)")


class Gloss(NamedTuple):
    rank: int
    """0 for the first sense of a common word, and more for later senses, rare words and mere readings."""
    text: str


class Dictionary:
    def __init__(self, path: Path) -> None:
        self._db = sqlite3.connect(f"{path.as_uri()}?immutable=1", uri=True, check_same_thread=False)

    @cached_property
    def forms(self) -> frozenset[str]:
        """Every headword, for callers that try many compounds and find few."""
        return frozenset(self._db.execute("SELECT lines FROM forms").fetchone()[0].split("\n"))

    def glosses(self, japanese: str) -> list[Gloss]:
        row = self._db.execute("SELECT senses FROM entries WHERE form = ?", (japanese,)).fetchone()
        senses = (sense.split("\t") for sense in row[0].split("\n")) if row else ()
        return [Gloss(int(rank), text) for rank, *texts in senses for text in texts]


def prepare(progress: Progress = quiet) -> Path:
    """Build the cache unless it is there."""
    path = Path(os.environ.get("HUBALIGN_CACHE") or platformdirs.user_cache_dir("hubalign", False), _CACHE_NAME)
    if not path.exists():
        progress("Preparing the dictionary (first run only)", 0)
        try:
            _build(path)
        except (OSError, sqlite3.Error) as error:
            cause = f"the dictionary cannot be stored here ({error}); set HUBALIGN_CACHE to another folder"
            raise FileError(path.parent, cause) from error
    return path.absolute()


@cache
def builtin() -> Dictionary:
    return Dictionary(prepare())


def _build(path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=path.parent) as folder:
        draft, entries = Path(folder, path.name), _entries()
        with closing(sqlite3.connect(draft)) as db, db:
            db.execute("CREATE TABLE entries (form TEXT PRIMARY KEY, senses TEXT) WITHOUT ROWID")
            db.executemany("INSERT INTO entries VALUES (?, ?)", sorted(entries.items()))
            db.execute("CREATE TABLE forms AS SELECT ? AS lines", ("\n".join(entries),))
        if not path.exists():  # another process may have got there first, and have it open
            draft.replace(path)


def _entries() -> dict[str, str]:
    """For each written form, a line a sense: its rank, then its glosses, with tabs between."""
    uri = f"{Path(jamdict_data.JAMDICT_DB_PATH).as_uri()}?immutable=1"
    with closing(sqlite3.connect(uri, uri=True)) as db:
        senses: dict[int, list[str]] = defaultdict(list)
        for entry, glosses in db.execute(
            "SELECT idseq, group_concat(text, char(9)) FROM Sense JOIN SenseGloss ON sid = ID "
            "WHERE lang = 'eng' GROUP BY ID ORDER BY ID"
        ):
            cleaned = (" ".join(_ASIDE.sub("", gloss).lower().split()) for gloss in glosses.split("\t"))
            senses[entry].append("\t".join(filter(None, cleaned)))
        forms = db.execute(
            """SELECT text, idseq, 2 * (ID NOT IN (SELECT kid FROM KJP)) FROM Kanji
               UNION ALL
               SELECT text, idseq, 2 * (ID NOT IN (SELECT kid FROM KNP)) + 4 * (
                   idseq IN (SELECT idseq FROM Kanji) AND idseq NOT IN (
                       SELECT idseq FROM Sense JOIN misc ON sid = ID WHERE text LIKE '%kana alone%'))
               FROM Kana"""
        )
        lines: dict[str, list[str]] = defaultdict(list)
        for form, entry, rank in forms:
            if rank < 6:  # the bare readings of rare words are only homophones
                lines[form] += [f"{rank + number}\t{sense}" for number, sense in enumerate(senses[entry]) if sense]
    return {form: "\n".join(each) for form, each in lines.items() if each}
