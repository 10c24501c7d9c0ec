"""The codes of particular languages, for callers that do not yet ask a `Language`."""

from hubalign.languages import LANGUAGES, code, detect
from hubalign.languages.english import English
from hubalign.languages.japanese import Japanese

JAPANESE, ENGLISH = Japanese.code, English.code
UNSPACED = frozenset(language.code for language in LANGUAGES if not language.spaced)

__all__ = ["ENGLISH", "JAPANESE", "UNSPACED", "code", "detect"]
