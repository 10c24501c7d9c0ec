"""Spanish."""

import re

from hubalign.languages.language import Language, RateUnit


class Spanish(Language):
    """The rules of Spanish."""

    code = "es"
    names = ("spa", "spanish", "español", "スペイン語")
    rate_unit = RateUnit.WORDS
    # "este" and "pues" are words too, so they are not counted.
    fillers = re.compile(r"\b(?:e+h+m*|e+m+|e{3,}|h+m+|m{3,})\b(?!-\w)", re.IGNORECASE)
