"""Glossaries. To the readers, a glossary is an aligned file whose rows hold terms."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import product
from pathlib import Path

from hubalign.formats import registry
from hubalign.formats.output import write_bytes
from hubalign.formats.reader import read_document
from hubalign.languages.codes import ENGLISH, JAPANESE
from hubalign.model import FileError, WordPair


def read_glossary(path: Path | str, languages: tuple[str, str] = (JAPANESE, ENGLISH)) -> list[WordPair]:
    """A list of terms says little about its language, so columns are taken to be in `languages` unless they say not."""
    columns = [
        tier for tier in read_document(path).tiers if tier.rows is not None and tier.units and not tier.secondary
    ]
    if len(columns) < 2:
        raise FileError(Path(path), "a glossary needs terms in two languages, in two columns")
    declared = [tier for tier in columns if tier.declared]
    wanted = [tier for tier in declared if tier.language in languages]
    groups = [each for each in (wanted, declared) if len({tier.language for tier in each}) > 1]
    if groups:
        chosen = [(tier, tier.language) for tier in groups[0]]
    else:
        japanese = [tier for tier in columns if tier.language == JAPANESE]
        one, two = (
            (japanese[0], *(t for t in columns if t.language != JAPANESE))[:2]
            if 0 < len(japanese) < len(columns)
            else columns[:2]
        )
        backwards = one.language == languages[1] or two.language == languages[0]
        chosen = list(zip((one, two), languages[::-1] if backwards else languages, strict=True))
    entries: dict[int, list[tuple[str, str]]] = defaultdict(list)
    for tier, language in chosen:
        for row, unit in zip(tier.rows or (), tier.units, strict=True):
            entries[row].append((language, " ".join(unit.text.split())))
    pairs = (WordPair.of(*a, *b) for row in sorted(entries) for a, b in product(entries[row], repeat=2) if a[0] > b[0])
    return list(dict.fromkeys(pair for pair in pairs if pair.first and pair.second))


def write_glossary(pairs: Sequence[WordPair], path: Path | str) -> None:
    path = Path(path)
    write_bytes(path, registry.for_writing(path, among=registry.GLOSSARIES).code.write_glossary(pairs, path))
