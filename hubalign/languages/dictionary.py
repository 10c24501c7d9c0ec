"""JMdict, the built-in Japanese-English dictionary."""

import re
from collections import defaultdict
from contextlib import closing
from pathlib import Path
from typing import NamedTuple

import jamdict_data

from hubalign.languages.cache import Table, open_unchanging

NAME = "JMdict 2021-04-17"
CREDIT = (
    "This program uses the JMdict dictionary file. It is the property of the Electronic Dictionary Research and "
    "Development Group, and is used in conformance with the Group's licence: https://www.edrdg.org/edrdg/licence.html"
)

_ASIDE = re.compile(r"\([^()]*\)|^to (?=\w)")


class Gloss(NamedTuple):
    rank: int
    """0 for the first sense of a common word, and more for later senses, rare words and mere readings."""
    text: str


def glosses(japanese: str) -> list[Gloss]:
    senses = (sense.split("\t") for sense in SENSES.get(japanese, "").split("\n"))
    return [Gloss(int(rank), text) for rank, *texts in senses for text in texts]


def _entries() -> dict[str, str]:
    """For each written form, a line a sense: its rank, then its glosses, with tabs between."""
    with closing(open_unchanging(Path(jamdict_data.JAMDICT_DB_PATH))) as db:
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


SENSES = Table("jmdict-2", _entries)
