"""Glossaries. To the readers, a glossary is an aligned file whose rows hold terms."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from pathlib import Path

from hubalign.formats import registry
from hubalign.formats.document import Tier
from hubalign.formats.input import Warn, python_warning
from hubalign.formats.output import write_all
from hubalign.formats.reader import ReadOptions, read_document
from hubalign.languages import DICTIONARY_PAIR, code
from hubalign.model import FileError, WordPair


def read_glossary(
    path: Path | str,
    languages: tuple[str, str] = DICTIONARY_PAIR,
    *,
    encoding: str | None = None,
    warn: Warn = python_warning,
) -> list[WordPair]:
    """The pairs in a glossary. Its columns are taken to be in `languages`, unless they say otherwise."""
    tiers = read_document(path, ReadOptions(encoding=encoding), warn=warn).tiers
    columns = [tier for tier in tiers if tier.rows is not None and tier.units and not tier.secondary]
    if len(columns) < 2:
        raise FileError(Path(path), "a glossary needs terms in two languages, in two columns")
    languages = code(languages[0]), code(languages[1])
    entries: dict[int, list[tuple[str, str]]] = defaultdict(list)
    for column, language in _declared_columns(columns, languages) or _guessed_columns(columns, languages):
        for row, unit in zip(column.rows or (), column.units, strict=True):
            if term := " ".join(unit.text.split()):
                entries[row].append((language, term))
    pairs = (
        WordPair.of(language, term, other_language, other_term)
        for row in sorted(entries)
        for (language, term), (other_language, other_term) in product(entries[row], repeat=2)
        if language > other_language
    )
    return list(dict.fromkeys(pair for pair in pairs if pair.first and pair.second))


def _declared_columns(columns: Sequence[Tier], languages: tuple[str, str]) -> list[tuple[Tier, str]]:
    """The columns that name the wanted languages or, failing that, any two or more."""
    declared = [column for column in columns if column.declared]
    wanted = [column for column in declared if column.language in languages]
    for group in (wanted, declared):
        if len({column.language for column in group}) > 1:
            return [(column, column.language) for column in group]
    return []


def _guessed_columns(columns: Sequence[Tier], languages: tuple[str, str]) -> list[tuple[Tier, str]]:
    """Two columns. Terms say little about their language, but the script of the dictionary's headwords is plain."""
    headwords = [column for column in columns if column.language == DICTIONARY_PAIR[0]]
    others = [column for column in columns if column.language != DICTIONARY_PAIR[0]]
    first, second = (headwords[0], others[0]) if headwords and others else columns[:2]
    if first.language == languages[1] or second.language == languages[0]:
        first, second = second, first
    return [(first, languages[0]), (second, languages[1])]


def write_glossary(pairs: Sequence[WordPair], path: Path | str) -> None:
    """Write pairs in the format that the file's ending picks."""
    path = Path(path)
    write_all({path: registry.for_writing(path, among=registry.GLOSSARIES).code.write_glossary(pairs, path)})
