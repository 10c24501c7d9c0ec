"""What hubalign knows of each language: its words, sentence ends, fillers and dictionary.

Importing this module loads no numeric library and no dictionary.
"""

from hubalign.languages.codes import ENGLISH, JAPANESE, UNDETERMINED, code, detect, joiner, named_language

DICTIONARY_PAIR = JAPANESE, ENGLISH
"""The languages of the built-in dictionary: its headwords', then its glosses'."""

__all__ = ["DICTIONARY_PAIR", "UNDETERMINED", "code", "detect", "joiner", "named_language"]
