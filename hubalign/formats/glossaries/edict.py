"""EDICT and EDICT2: `headword;variant [reading] /(tags) gloss/gloss/`."""

import re

from hubalign.formats.document import Document, Tier
from hubalign.formats.input import InputFile
from hubalign.languages.codes import ENGLISH, JAPANESE
from hubalign.model import Unit

_ENTRY = re.compile(r"\s*(\S[^/\[]*+)(?:\[[^\]]*\]\s*)?/(.*)")
_ASIDE = re.compile(r"\((?:[^()]|\([^()]*\))*+\)|\{[^{}]*\}|^EntL\w+$")


def read(file: InputFile) -> Document:
    units, rows = (list[Unit](), list[Unit]()), (list[int](), list[int]())
    for number, line in enumerate(file.text.split("\n"), 1):
        if not line.strip() or line.lstrip().startswith(("？？？", "#")):  # the first entry describes the file
            continue
        if not (entry := _ENTRY.fullmatch(line)):
            raise file.error("an entry must be a headword, perhaps a [reading], and /glosses/", number)
        for side, terms in enumerate((entry[1].split(";"), entry[2].split("/"))):
            for term in filter(None, (" ".join(_ASIDE.sub("", term).split()) for term in terms)):
                units[side].append(Unit(str(number), term))
                rows[side].append(number)
    return Document([Tier(name, units[k], declared=name, rows=rows[k]) for k, name in enumerate((JAPANESE, ENGLISH))])
