"""How much a sentence says and how often it hesitates, by its language's own rules."""

import re
from typing import NamedTuple

from hubalign.languages import get_language
from hubalign.languages.language import RateUnit
from hubalign.text import tags

_TAGGED_FILLER = re.compile(r"\(F\s")


class Delivery(NamedTuple):
    """The counts behind speech rate and filler rate. Each is None where the language has no rules for it."""

    spoken: int | None
    """In the language's `rate_unit`, without fillers and repairs."""
    fillers: int | None
    """Those tagged (F …) and those written out."""


def delivery(text: str, language: str) -> Delivery:
    """Count a sentence's text, tags included."""
    rules = get_language(language)
    wording, fillers = tags.plain(text), None
    if rules.fillers:
        wording, untagged = rules.fillers.subn("", wording)
        fillers = untagged + len(_TAGGED_FILLER.findall(text))
    if rules.rate_unit is None:
        return Delivery(None, fillers)
    units = wording.split() if rules.rate_unit is RateUnit.WORDS else wording
    return Delivery(sum(bool(tags.LETTER.search(unit)) for unit in units), fillers)
