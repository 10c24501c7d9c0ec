"""Where Japanese sentences end: by punctuation, and by their last words where there is none."""

import re
from collections.abc import Iterator

from hubalign.languages import punctuation
from hubalign.languages.english import abbreviations

_QUOTATION = re.compile(r"「[^「」\n]{0,300}」|『[^『』\n]{0,300}』")
_INNER_STOP = re.compile("[。？！｡?!](?!.$)")
_AFTER_QUOTATION = "と", "って", "の", "を", "が"

# A polite predicate, with any final particles. One of those that starts the next word, as in かなり, is left to it.
_POLITE = re.compile(
    r"(?:(?<![まん])です(?!ら|べ[てき]|ぐ|ご[いく]|で[にの])|なんです|んです|でした|でしょう|ませんでした|ません|ました|ましょう"
    r"|(?<=[いきぎしじちにびみりえけげせぜてでねべめれ見来出得寝居似着\0])ます(?!ます)|ください|下さい)"
    r"\0*(?:か(?!ら|なり|つて|も|どうか|な[ぁあ]))?\0*(?:よ(?![うくりっろ]))?\0*(?:ね[えぇー]?)?"
)
# Greetings are sentences without a predicate. The hearers may be named after one.
_GREETING = re.compile(
    r"(?:こんにち[はわ]|こんばん[はわ]|さよう?なら|(?:はじ|初)めまして|(?:おやすみ|お休み|ごめん|おかえり|お帰り)なさい"
    r"|(?:おはよう|ありがとう|おめでとう)(?![\s\0]*(?:ご|御座|存じ)))(?:ね[えぇー]?)?+(?:(?:皆|みな)(?:さん|様|さま)(?![はがもにのをとへ方]))?"
)
_GAP = r"[\s\0]*"
_GOES_ON = re.compile(
    rf"""{_GAP}(?:[、,，」』）)]|け[れど]|が(?!ん)|から|ので|のに|し(?!か[しも]|たが|ばらく|っかり)|って|っけ|な[どら]|ら|り|みたい
        |と(?!ころ[がで]|ても|にかく|りあえず|もかく|もあれ|きに|ん|うとう|いうのは|いうのも|いうことで|いうわけで)
        |の(?!ち)|を|かどうか|かも|かな(?!り)|で[すし]|ように|様[になで]|よう[なで]|ため|とき|時[にはの]|場合|段階|時点|以外|[。？！?!.．])""",
    re.VERBOSE,
)
_CONJUNCTION = re.compile(r"[\s\0]+(?:ですから|ですが|ですので|なので)|\0*(?:ですから|ですが|ですので)")
_INTERJECTED = re.compile(r"(?:[はがをにでてともらか]|しかし|して|けど|ば)[\s\0]*$")
# A plain predicate may also stand before a noun, so it ends a sentence only before a word that opens one.
_PLAIN_BEFORE_OPENER = re.compile(
    r"(?:(?<![まあ])た|る|ない|たい|だろうか|のか)(?=[\s\0]*(?:そして|それから|それで(?!も)|つまり|例えば|しかし|ですから|だから"
    r"|ところが|したがって|すなわち|そうすると|また(?![はがぐ])))"
)
_PLAIN_END = re.compile(r"(?:[ただる]|ない|[よねか]|である|だろう)$")
_OPEN_END = re.compile(r"(?:[はがをにのてとでもしば、]|から|けど|けれど)$")


def by_punctuation(text: str) -> Iterator[int]:
    """The offsets after sentences' stops. A quotation is not cut."""
    text = _QUOTATION.sub(lambda quoted: _INNER_STOP.sub("、", quoted[0]), text)
    return punctuation.ends_by_rule(text, _goes_on)


def by_wording(text: str) -> list[int]:
    """The offsets after the predicates and greetings that end sentences."""
    greetings = (found.end() for found in _GREETING.finditer(text) if not _GOES_ON.match(text, found.end()))
    plain = (predicate.end() for predicate in _PLAIN_BEFORE_OPENER.finditer(text))
    return sorted({*_polite_ends(text), *greetings, *plain})


def _polite_ends(text: str) -> Iterator[int]:
    """Those that no particle ties to what follows."""
    for predicate in _POLITE.finditer(text):
        start, end = predicate.start(), predicate.start() + len(predicate[0].rstrip(punctuation.MASK))
        # ですね after a particle only holds the floor, as in これはですね.
        interjected = predicate[0].startswith("ですね") and _INTERJECTED.search(text[max(0, start - 8) : start])
        if not interjected and (_CONJUNCTION.match(text, end) or not _GOES_ON.match(text, end)):
            yield end


def finality(wording: str) -> float:
    """As `Language.finality`."""
    if _OPEN_END.search(wording):
        return -0.35
    return 0.2 if _PLAIN_END.search(wording) else 0


def _goes_on(text: str, end: re.Match[str]) -> bool:
    if end["narrow"]:
        return abbreviations.goes_on(text, end)
    return end[0] != end["wide"] and text.startswith(_AFTER_QUOTATION, end.end())
