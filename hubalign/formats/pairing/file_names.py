"""What files' names say of a talk and of its interpreter."""

import re
import unicodedata
from pathlib import Path

from hubalign.formats.selection.tier_selection import side_named
from hubalign.languages import named_language
from hubalign.model import Side

_CIAIR_ENDING = re.compile(r"\.[JE]TRANS\b[^/\\]*$")
_PART = re.compile(r"rank[_ -]?[A-Z]\b|[^\W_]+")  # NAIST-SIC names its interpreters by their ranks
_NOT_A_PERSON = re.compile(
    r"(?:v|ver|rev|take|part|day|talk|session|track|ch|utf)\d+|final|draft|copy|new|old|raw|clean|edited|corrected|checked"
    r"|trans\w*|text|sub\w*|audio|asr|whisper|auto|manual",
    re.IGNORECASE,
)


def is_ciair(path: Path) -> bool:
    """Whether a file is named as CIAIR names transcripts and translations, with no ending that says more."""
    return bool(_CIAIR_ENDING.search(path.name))


def without_ending(path: Path) -> str:
    """A path without its ending, which in CIAIR has several parts."""
    return _CIAIR_ENDING.sub("", str(path)) if is_ciair(path) else str(path).removesuffix(path.suffix)


def talk_name(path: Path) -> str:
    """The name of the talk that one file holds."""
    return _composed(path.stem)


def pair_name(source: Path, target: Path) -> str:
    """After the interpretation's file, and after its folder too where that is what names the speech."""
    stem, folder = without_ending(Path(target.name)), target.resolve().parent
    names_the_speech = source.stem[:3] == stem[:3] or source.resolve().parent != folder
    return _composed(stem if names_the_speech else f"{folder.name} {stem}".strip())


def interpreter(source: Path, target: Path, one_of_several: bool = False) -> str:
    """The interpreter's id, where the name of their file makes it plain.

    It is the one part that the speech's name lacks, other than a language. That must stand with a word such as
    "interpreter", unless the speech has several renditions, which it then tells apart.
    """
    speech_parts = {part.casefold() for part in _parts(source)}
    parts = _parts(target)
    if is_ciair(target):
        return parts[-1] if len(parts) > 1 else ""
    own = [part for part in parts if part.casefold() not in speech_parts and not named_language(part)]
    roles = [part for part in own if side_named(part) is Side.TARGET]
    numbered_roles = [part for part in roles if part[-1].isdecimal() or re.search(r"[^A-Z][A-Z]$", part)]
    candidates = [part for part in own if part not in roles and _could_be_an_id(part)]
    if not candidates and len(numbered_roles) == 1:
        return "" if _number(numbered_roles[0]) in map(_number, speech_parts) else _composed(numbered_roles[0])
    return _composed(candidates[0]) if len(candidates) == 1 and (roles or one_of_several) else ""


def _parts(path: Path) -> list[str]:
    """Without the region of a language, as in ja-JP."""
    name = re.sub(
        r"(?<![A-Za-z])([a-z]{2})[-_][A-Z]{2}(?![A-Za-z\d])",
        lambda found: found[1] if named_language(found[1]) else found[0],
        _composed(without_ending(Path(path.name))),
    )
    return _PART.findall(name)


def _number(part: str) -> int | str:
    """The number in a part, or else the part."""
    found = re.search(r"\d{1,9}", part)
    return int(found[0]) if found else part


def _could_be_an_id(part: str) -> bool:
    is_date = part.isdecimal() and len(part) > 3
    return not (is_date or _NOT_A_PERSON.fullmatch(part))


def _composed(name: str) -> str:
    """macOS spells が as two characters, and a name out of an old archive may not be Unicode at all."""
    return unicodedata.normalize("NFC", name.encode(errors="replace").decode())
