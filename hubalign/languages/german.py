"""German."""

import re

from hubalign.languages.language import Language, RateUnit


class German(Language):
    """The rules of German."""

    code = "de"
    names = ("deu", "ger", "german", "deutsch", "ドイツ語")
    rate_unit = RateUnit.WORDS
    # "um", "er" and "eh" are words.
    fillers = re.compile(r"\b(?:[äö]+h+m*|ä+m+|e+h+m+|h+m+|mh+m*)\b(?!-\w)", re.IGNORECASE)
