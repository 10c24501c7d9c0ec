"""The languages that hubalign knows, found by code or by name."""

import re
from functools import cache

from hubalign.languages.chinese import Chinese
from hubalign.languages.dictionaries.dictionary import Dictionary
from hubalign.languages.english import English
from hubalign.languages.french import French
from hubalign.languages.german import German
from hubalign.languages.italian import Italian
from hubalign.languages.japanese import Japanese
from hubalign.languages.language import Language
from hubalign.languages.spanish import Spanish
from hubalign.languages.thai import Thai

LANGUAGES = (
    Japanese(),
    English(),
    Chinese(),
    German(),
    French(),
    Spanish(),
    Italian(),
    Thai(),
    # These are known by name only.
    Language("ar", "ara", "arabic"),
    Language("cs", "czech"),
    Language("fi", "finnish"),
    Language("ko", "kor", "korean", "韓国語"),
    Language("nl", "nld", "dutch"),
    Language("pl", "polish"),
    Language("pt", "por", "portuguese"),
    Language("ru", "rus", "russian"),
    Language("sv", "swe", "swedish"),
    Language("tr", "turkish"),
    Language("vi", "vietnamese"),
)
DICTIONARIES = tuple(language.dictionary for language in LANGUAGES if language.dictionary)
"""Every dictionary that hubalign can read, whether or not it is installed."""
DICTIONARY_PAIR = DICTIONARIES[0].languages
"""The languages of the built-in dictionary: its headwords', then its glosses'."""

_BY_NAME = {name: language for language in LANGUAGES for name in (language.code, *language.names)}
# A name, then as in BCP 47 a script, a region or both: zh-Hans-CN, en_GB, es-419.
_TAGGED_NAME = re.compile(r"([^\W_]+)(?:[-_][a-z]{3,4})?(?:[-_](?:[a-z]{2}|\d{3}))?(?:\s*\([^()]*\))?")


@cache
def get_language(name: str) -> Language:
    """The rules for a code or a name such as "ja", "en-GB" or "German". An unknown language gets the generic ones."""
    bare = re.split(r"[-_]|\s*\(", name.strip().lower())[0]
    return _BY_NAME.get(bare) or Language(bare)


def code(language: str) -> str:
    """The bare code for a spelling such as "ja-JP", "EN" or "Japanese"."""
    return get_language(language).code if language.strip() else ""


def named_language(name: str) -> str | None:
    """The code, if this is the name or the code of a known language, with or without a script and a region."""
    found = _TAGGED_NAME.fullmatch(name.strip().lower())
    return _BY_NAME[found[1]].code if found and found[1] in _BY_NAME else None


def joiner(language: str) -> str:
    """What stands between two sentences of the language: a space, or nothing."""
    return get_language(language).joiner


def dictionary_between(language: str, other_language: str) -> Dictionary | None:
    """The dictionary for two languages in either order, if hubalign knows of one. It may not be `installed`."""
    return next((each for each in DICTIONARIES if set(each.languages) == {language, other_language}), None)
