"""French."""

import re

from hubalign.languages.language import Language, RateUnit


class French(Language):
    """The rules of French."""

    code = "fr"
    names = ("fra", "fre", "french", "français", "フランス語")
    rate_unit = RateUnit.WORDS
    fillers = re.compile(r"\b(?:e+u+h+m*|heu+h*|hum+|h+m+)\b(?!-\w)", re.IGNORECASE)
