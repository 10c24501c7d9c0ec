"""EDICT and EDICT2: `headword;variant [reading] /(tags) gloss/gloss/`."""

import re

from hubalign.formats.document import Document
from hubalign.formats.input import InputFile
from hubalign.formats.selection.language_columns import LanguageColumns
from hubalign.languages import DICTIONARY_PAIR

_ENTRY = re.compile(r"\s*(?P<headwords>\S[^/\[]*+)(?:\[[^\]]*\]\s*)?/(?P<glosses>.*)")
_ASIDE = re.compile(r"\((?:[^()]|\([^()]*\))*+\)|\{[^{}]*\}|^EntL\w+$")
_NO_ENTRY = "？？？", "#"  # the first line, which describes the file, and comments


def read(file: InputFile) -> Document:
    """A tier of headwords and a tier of glosses, with a row for each line."""
    columns = LanguageColumns()
    headword_language, gloss_language = DICTIONARY_PAIR
    for number, line in enumerate(file.text.split("\n"), 1):
        if not line.strip() or line.lstrip().startswith(_NO_ENTRY):
            continue
        if not (entry := _ENTRY.fullmatch(line)):
            raise file.error("an entry must be a headword, perhaps a [reading], and /glosses/", number)
        headwords, glosses = entry["headwords"].split(";"), entry["glosses"].split("/")
        for language, terms in ((headword_language, headwords), (gloss_language, glosses)):
            for term in terms:
                if term and (bare := " ".join(_ASIDE.sub("", term).split())):
                    columns.add(language, number, str(number), bare)
    return Document(columns.tiers())
