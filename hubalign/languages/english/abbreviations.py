"""Telling the full stop of an English abbreviation from one that ends a sentence."""

import re

_NEVER_LAST = re.compile(
    r"\b(?:Mr|Mrs|Ms|Messrs|Dr|Prof|Mt|Gen|Gov|Sen|Rep|Rev|Hon|Pres|Capt|Col|Lt|Sgt|vs|[Cc]f|viz|[Aa]pprox|incl|esp"
    r"|[Ee]\.g|[Ii]\.e)$"
)
_BEFORE_NUMBER = re.compile(r"\b(?:nos?|figs?|vols?|art|ch|sec|para|eq|tab|pp?|ca?|tel|ext|est|max|min)$", re.I)
_NUMBER = re.compile(r"[\s\0]*[(#$£€]?(?:\d|[IVX]{2,}\b)")
_MAYBE_LAST = re.compile(
    r"\b(?:Inc|Ltd|Co|Corp|Bros|Dept|Univ|Assn|Ave|Blvd|Rd|St|Jr|Sr|Fig|Vol|et al|Ph\.D|(?:[A-Za-z]\.)+[A-Za-z]"
    r"|Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sept?|Oct|Nov|Dec|Tues?|Thur?s?|Fri|[A-HJ-Z])$"
)
# With a capital, these are no part of a name.
_OPENER = re.compile(
    r"""[\s\0"“]*(?:The|This|That|These|Those|There|Then|They|Their|We|Our|You|Your|He|His|She|Her|It|Its|I|My|An?"""
    r"|And|But|So|Or|Now|If|In|On|At|For|As|After|When|What|Why|How|Who|Where|Which|However|Here|Yes|Well|Let|Please"
    r"|Thanks?|Do|Did|Is|Are|Some|Many|Most|All|Every\w*|Nobody|Today|Because)\b(?!\.)"
)
_LIST_NUMBER = re.compile(r"(?:^|\n)\s*\d{1,2}$")
_LONGEST = 12  # characters before the stop that are looked at


def goes_on(text: str, end: re.Match[str]) -> bool:
    """Whether a stop belongs to an abbreviation or to a list's number, inside a sentence."""
    if end[0] != "." or not end["narrow"]:
        return False
    before = text[max(0, end.start() - _LONGEST) : end.start()]
    if _NEVER_LAST.search(before) or _LIST_NUMBER.search(before):
        return True
    if _BEFORE_NUMBER.search(before) and _NUMBER.match(text, end.end()):
        return True
    return bool(_MAYBE_LAST.search(before)) and not _OPENER.match(text, end.end())
