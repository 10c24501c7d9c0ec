"""Japanese words, from fugashi and UniDic."""

import shlex
import unicodedata
from functools import cache
from pathlib import Path
from typing import Any

from hubalign.languages.word import PartOfSpeech, Word

_KINDS = {
    "名詞": PartOfSpeech.NOUN,
    "固有名詞": PartOfSpeech.NAME,
    "数詞": PartOfSpeech.NUMBER,
    "動詞": PartOfSpeech.VERB,
    "形容詞": PartOfSpeech.ADJECTIVE,
    "形状詞": PartOfSpeech.ADJECTIVE,
    "副詞": PartOfSpeech.ADVERB,
    "接頭辞": PartOfSpeech.PREFIX,
    "名詞的": PartOfSpeech.SUFFIX,
    "代名詞": PartOfSpeech.PRONOUN,
    "連体詞": PartOfSpeech.PRONOUN,
    "接続詞": PartOfSpeech.CONNECTIVE,
    "感動詞": PartOfSpeech.CONNECTIVE,
    "助動詞語幹": PartOfSpeech.FUNCTION,
    "補助記号": PartOfSpeech.PUNCTUATION,
    "空白": PartOfSpeech.PUNCTUATION,
}
_LIGHT_VERBS = set("為る 居る 有る 成る 致す 頂く 下さる 御座る 仕舞う 言う 因る つく おる".split())  # noqa: SIM905
_FORMAL_NOUNS = {"事", "物", "訳", "所", "風", "筈"}
_LONGEST = 20_000  # characters at a time: MeCab crashes on some strings of a few hundred thousand


@cache
def _tagger() -> Any:
    import fugashi
    import unidic_lite

    folder = Path(unidic_lite.DICDIR)
    line = r"%M\t%H\n"  # the word with any space before it, and its features
    output = ["-O", "", "-F", line, "-U", line, "-E", "."]
    return fugashi.GenericTagger(shlex.join(["-r", str(folder / "mecabrc"), "-d", str(folder), *output]))


def tokens(text: str) -> list[str]:
    """MeCab's line for each word, which `word` reads. A space is a token of its own."""
    found = []
    for start in range(0, len(text), _LONGEST):
        piece = " ".join(text[start : start + _LONGEST].replace("\0", " ").split())
        found += _tagger().parse(piece).replace("\n ", "\n \n").split("\n")[:-1]
    return found


def word(token: str) -> Word:
    """The word in one of MeCab's lines."""
    text, _, features = token.partition("\t")
    if not features:
        return Word(text, text, PartOfSpeech.PUNCTUATION)
    # UniDic's fields: 0 and 1 part of speech, 6 reading, 7 lemma, 10 dictionary form. Unknown words stop at 5.
    fields = features.split(",", 11)  # only later fields hold quoted commas
    reading, lemma, base = (fields[6], fields[7], fields[10]) if len(fields) > 10 else ("", text, text)
    lemma, _, gloss = lemma.partition("-")
    kind = _KINDS.get(fields[1], _KINDS.get(fields[0], PartOfSpeech.FUNCTION))
    if (kind is PartOfSpeech.VERB and lemma in _LIGHT_VERBS) or (kind is PartOfSpeech.NOUN and lemma in _FORMAL_NOUNS):
        kind = PartOfSpeech.FUNCTION
    elif text.isdecimal():
        kind = PartOfSpeech.NUMBER
    elif not text.isalnum() and not any(map(str.isalnum, text)):
        kind = PartOfSpeech.PUNCTUATION
    elif text.isascii() and kind in (PartOfSpeech.FUNCTION, PartOfSpeech.PUNCTUATION):
        kind = PartOfSpeech.NOUN
    base = unicodedata.normalize("NFKC", base).lower()
    return Word(text, base, kind, lemma, reading, gloss.lower() if gloss.isascii() else "")
