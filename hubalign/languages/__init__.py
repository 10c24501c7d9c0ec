"""What hubalign knows of each language: its words, sentence ends, fillers and dictionary.

`get_language(code)` gives the `Language` that answers all such questions. Importing this package loads no numeric
library, no tagger and no dictionary.
"""

from hubalign.languages.detection import detect
from hubalign.languages.language import UNDETERMINED, Language
from hubalign.languages.registry import (
    DICTIONARIES,
    DICTIONARY_PAIR,
    LANGUAGES,
    code,
    dictionary_between,
    get_language,
    joiner,
    named_language,
)

__all__ = [
    "DICTIONARIES",
    "DICTIONARY_PAIR",
    "LANGUAGES",
    "UNDETERMINED",
    "Language",
    "code",
    "detect",
    "dictionary_between",
    "get_language",
    "joiner",
    "named_language",
]
