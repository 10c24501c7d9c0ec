"""Italian."""

import re

from hubalign.languages.language import Language, RateUnit


class Italian(Language):
    """The rules of Italian."""

    code = "it"
    names = ("ita", "italian", "italiano", "イタリア語")
    rate_unit = RateUnit.WORDS
    fillers = re.compile(r"\b(?:e+h+m*|e+m+|e{3,}|u+h+m+|h+m+|mh+m*|m{3,})\b(?!-\w)", re.IGNORECASE)
