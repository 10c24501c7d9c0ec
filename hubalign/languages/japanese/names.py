"""How names and single kanji may be read, from JMnedict and KANJIDIC in the package `jamdict-data`."""

from collections import defaultdict
from contextlib import closing
from functools import cache
from importlib.util import find_spec
from pathlib import Path

from hubalign.languages import sounds
from hubalign.languages.dictionaries.cache import CachedTable, open_unchanging
from hubalign.model import Progress

_VOICED = {"k": "g", "s": "z", "t": "d", "h": "b", "f": "b"}
_LONGEST_KANJI_NAME = 3  # a tagger cuts longer ones into parts, which are looked up


def prepare(progress: Progress) -> None:
    """Build the table, if there is a package to build it from now."""
    _is_packaged.cache_clear()
    if _is_packaged():
        _TABLE.prepare(progress, 0.05)


def spellings(name: str) -> list[str]:
    """The ways in which a name is written in Latin letters, in lower case."""
    return _entry(name).split()


def kanji_readings(kanji: str) -> tuple[str, ...]:
    """A kanji's romanised readings, with the voiced forms that they take inside a word."""
    readings = [sounds.of_kana(kana, "").letters for kana in _entry("reading " + kanji).split()]
    voiced = [_VOICED[each[0]] + each[1:] for each in readings if each[:1] in _VOICED]
    merged = [each.replace("zh", "j").replace("ds", "z") for each in voiced]
    return tuple(dict.fromkeys(filter(None, readings + merged)))


def kanji_meanings(kanji: str) -> list[str]:
    """The meanings of a kanji that are one English word, the chief one first."""
    return _entry("meaning " + kanji).split()


@cache
def _is_packaged() -> bool:
    return find_spec("jamdict_data") is not None


def _entry(key: str) -> str:
    return str(_TABLE.get(key, "")) if _is_packaged() else ""


def _read() -> dict[str, str]:
    import jamdict_data

    entries: dict[str, dict[str, None]] = defaultdict(dict)
    with closing(open_unchanging(Path(jamdict_data.JAMDICT_DB_PATH))) as db:
        for key, text in db.execute(
            """SELECT name, text FROM (
                   SELECT idseq, text AS name FROM NEKanji WHERE length(text) <= :longest
                   UNION ALL SELECT idseq, text FROM NEKana WHERE idseq NOT IN (SELECT idseq FROM NEKanji)
               ) JOIN NETranslation USING (idseq) JOIN NETransGloss ON tid = ID
               UNION ALL
               SELECT 'reading ' || literal, value FROM character JOIN rm_group ON cid = character.ID
                   JOIN reading ON gid = rm_group.ID WHERE r_type IN ('ja_on', 'ja_kun')
               UNION ALL
               SELECT 'reading ' || literal, value FROM character JOIN nanori ON cid = ID
               UNION ALL
               SELECT 'meaning ' || literal, value FROM character JOIN rm_group ON cid = character.ID
                   JOIN meaning ON gid = rm_group.ID WHERE m_lang = ''""",
            {"longest": _LONGEST_KANJI_NAME},
        ):
            # An aside stands in brackets, and a reading's inflected ending after a full stop.
            word = text.partition(" (")[0].partition(".")[0].strip("-").replace("'", "").lower()
            if word.isalpha():
                entries[key][word] = None
    return {key: " ".join(words) for key, words in entries.items()}


_TABLE = CachedTable("japanese-names-1", _read)
