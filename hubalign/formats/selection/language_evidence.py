"""When a text shows its language clearly enough to act on. A detector always answers, even for three words."""

import unicodedata
from collections import Counter
from collections.abc import Sequence
from functools import cache

from hubalign.languages import UNDETERMINED, detect, joiner, named_language

_LETTERS_FOR_A_SCRIPT = 4
_LETTERS_FOR_A_LANGUAGE = 60  # to tell languages that share a script
_IDEOGRAPHIC = "CJK"
_LONG = 400  # characters, on which the detector is reliable
_SAMPLE = 2000  # characters


def scripts(text: str) -> Counter[str]:
    """How much of a text is in each script. A letter of an ideographic script counts for three of an alphabet."""
    amounts: Counter[str] = Counter()
    for letter, count in Counter(text[:_SAMPLE]).items():
        if script := _script_of(letter):
            amounts[script] += 3 * count if script == _IDEOGRAPHIC else count
    return amounts


def main_script(texts: Sequence[str]) -> str:
    """The script that most of the texts are in, or nothing if they have too few letters."""
    commonest = scripts(_sample(texts)).most_common(1)
    return commonest[0][0] if commonest and commonest[0][1] >= _LETTERS_FOR_A_SCRIPT else ""


def clear_language(texts: Sequence[str]) -> str | None:
    """The language, if there is enough text to tell it from others in its script."""
    sample = _sample(texts)
    if scripts(sample).total() < _LETTERS_FOR_A_LANGUAGE:
        return None
    if len(sample) > _LONG or main_script([sample]) == _IDEOGRAPHIC:
        found = {detect([sample])}
    else:
        # On a few lines, only an answer that holds for their start and their end as well is believed.
        third = len(sample) // 3
        found = {_detect_closely(part) for part in (sample, sample[:-third], sample[third:])}
    return found.pop() if len(found) == 1 and UNDETERMINED not in found else None


def languages_differ(texts: Sequence[str], others: Sequence[str]) -> bool:
    """Whether two sets of texts are clearly in different languages."""
    script, other_script = main_script(texts), main_script(others)
    if script != other_script:
        return bool(script and other_script)
    language, other_language = clear_language(texts), clear_language(others)
    return bool(language and other_language) and language != other_language


def contradiction(declared: str, texts: Sequence[str]) -> str | None:
    """The language that the texts are in, if that is clearly not the declared one."""
    if not named_language(declared) or not (script := main_script(texts)):
        return None  # a language that we do not know may look like any other
    found = clear_language(texts)
    if found is None and (script == _IDEOGRAPHIC) != (joiner(declared) == ""):
        found = detect([_sample(texts)])
    return None if found in (declared, UNDETERMINED) else found


def _detect_closely(text: str) -> str:
    """`detect` judges a short text by its script alone, so the text is repeated until it is long."""
    return detect([f"{text} " * (_LONG // len(text) + 1)])


def _sample(texts: Sequence[str]) -> str:
    """From all over the text, since a talk may open in another language than it goes on in."""
    step = len(texts) // 40 + 1
    return " ".join(text[: _SAMPLE // min(len(texts), 40)] for text in texts[::step])


@cache
def _script_of(letter: str) -> str:
    if letter in "。、，？！":  # all that shows the script of a line such as "API。"
        return _IDEOGRAPHIC
    if not letter.isalpha():
        return ""
    name = unicodedata.name(unicodedata.normalize("NFKC", letter)[0], "").partition(" ")[0]
    return _IDEOGRAPHIC if name.startswith(("HIRAGANA", "KATAKANA", "IDEOGRAPHIC")) else name
