"""Word pairs, which serve talks in both directions, and what the extractor says of them."""

import re
from enum import StrEnum
from functools import lru_cache
from typing import NamedTuple


class WordPair(NamedTuple):
    """A term and its translation. Build one with `of`, which puts the languages in one fixed order."""

    first_language: str
    first: str
    second_language: str
    second: str

    @classmethod
    def of(cls, language: str, term: str, other_language: str, other_term: str) -> "WordPair":
        """The pair with the language whose code sorts later first."""
        if language >= other_language:
            return cls(language, term, other_language, other_term)
        return cls(other_language, other_term, language, term)

    @property
    def languages(self) -> frozenset[str]:
        """The codes of both languages."""
        return frozenset((self.first_language, self.second_language))

    def term(self, language: str) -> str:
        """The term that is in this language."""
        return self.first if language == self.first_language else self.second


class TranslatableText(NamedTuple):
    """A sentence in parts, so that the window can translate it."""

    template: str
    values: dict[str, str | int]

    def __str__(self) -> str:
        return self.template.format(**self.values)


class _Template(StrEnum):
    def filled(self, **values: str | int) -> TranslatableText:
        """The phrase with these values in its gaps."""
        return TranslatableText(self.value, values)


class EvidenceTemplate(_Template):
    """The reasons that are given for a suggestion."""

    ROWS = "Together in {together} of the {rows} rows that have {term}."
    CONFIRMED = "Confirmed rows among them: {confirmed}."
    SOUND = "They sound alike."
    PARTS = "Their parts translate each other."
    CONTEXTS = "Used in similar contexts (cosine {cosine})."
    APART = "No row has both, so the examples are from different places."


class QueueNotice(_Template):
    """What an empty queue says that it needs."""

    TALKS = "Import a talk in two languages. Word pairs are found in its rows."
    TEXT = "There is too little text: {words} words. Import more talks, or add text in both languages."
    SEEDS = "No known word pair occurs in the text. Accept some pairs or import a glossary."
    NOTHING_NEW = "No likely pair is left that the dictionary lacks. More talks or more text will bring new ones."


EVIDENCE_TEMPLATES = tuple(map(str, EvidenceTemplate))
QUEUE_NOTICES = tuple(map(str, QueueNotice))


class UsageExample(NamedTuple):
    """A passage in both languages that shows a pair in use."""

    first: str
    second: str
    """Plain text in the pair's first and second language."""
    talk: str | None = None
    row: int | None = None
    """Counted from 0. Both are None where the text is from no talk."""


class Suggestion(NamedTuple):
    """A word pair that is offered for review, with what speaks for it."""

    pair: WordPair
    score: float
    """For the method `best`, the probability that the pair is right. For the others, a cosine."""
    evidence: tuple[TranslatableText, ...]
    examples: tuple[UsageExample, ...]
    forms: tuple[tuple[str, ...], tuple[str, ...]] = ((), ())
    """The other ways in which the text spells each term, such as an irregular plural."""

    def spans(self, language: str, text: str) -> list[tuple[int, int]]:
        """Where the term of that language stands in a text."""
        first_forms, second_forms = self.forms
        other_forms = first_forms if language == self.pair.first_language else second_forms
        return spans(text, self.pair.term(language), *other_forms)


class ExtractionResult(NamedTuple):
    """What one run of the extractor found in a project."""

    suggestions: list[Suggestion]
    """The most useful first."""
    message: TranslatableText | None = None
    """What is needed, when there are none."""


def spans(text: str, *forms: str) -> list[tuple[int, int]]:
    """Where a term stands in a text: in any case, with hyphens for spaces, and in the plural.

    Extra spaces are passed over, so tags can be blanked out without moving the rest.
    """
    lower = text.lower()
    if not any(_start(form) in lower for form in forms):  # compiling a pattern costs far more
        return []
    return [found.span() for found in _pattern(forms).finditer(text)]


_UNSPACED = "\u0e00-\u0e7f\u3000-\u9fff\uff00-\uffef"


@lru_cache(maxsize=1 << 15)
def _start(form: str) -> str:
    """What every match of a form starts with, in lower case."""
    if re.search(f"[{_UNSPACED}]", form):
        return form[:1].lower()
    first_word = re.split(r"[\s-]", form.lower())[0]
    return first_word.rstrip("y")


@lru_cache(maxsize=1 << 13)
def _pattern(forms: tuple[str, ...]) -> re.Pattern[str]:
    letter, alternatives = rf"[^\W{_UNSPACED}]", []
    for form in sorted(filter(str.strip, forms), key=len, reverse=True):
        if re.search(f"[{_UNSPACED}]", form):
            alternatives.append(r"\s*".join(map(re.escape, "".join(form.split()))))
        else:
            body = r"[\s-]+".join(map(re.escape, re.split(r"[\s-]+", form)))
            body = body[:-1] + "(?:ys?|ies)" if body.endswith("y") else body + "(?:e?s)?"
            alternatives.append(f"(?<!{letter}){body}(?!{letter})")
    return re.compile("|".join(alternatives) or "(?!)", re.IGNORECASE)
