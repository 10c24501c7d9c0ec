"""Concepts: what a word may share with a word of another language.

A concept is a stem in the language of a dictionary's glosses or, behind a one-character prefix, a spelling (=), the
start of one (^), a sound (~), a number (#) or a piece of a romanised name (<).
 Its strength, up to 1, says how likely the word is to be rendered so.
"""

from enum import IntEnum, auto

from hubalign.languages import sounds

PREFIX_LENGTH = 5
"""The letters that derivatives and cognates are taken to share."""

_TRUST_IN_SOUND = {2: 0.3, 3: 0.7, 4: 1}  # by the number of consonants


class Clue(IntEnum):
    """Where some concepts come from. Where two words share one, the later of their two clues names the match."""

    WORD = 0
    """The word itself: its glosses, its spelling and its sound."""
    NUMBER = auto()
    COMPOUND = auto()
    """A headword that the word is a part of."""
    NAME = auto()
    """How the word is spelt in Latin letters as a name."""
    READING = auto()
    """The word's reading, as a piece of a longer name."""
    LETTER_READINGS = auto()
    LETTER_MEANINGS = auto()
    """How the word's letters are read one by one, and what each means, in a script such as the Chinese."""


class Concepts(dict[str, float]):
    """The concepts of one word, each with its strength."""

    def add(self, concept: str, strength: float) -> None:
        """Add a concept, unless it is there already and stronger."""
        if strength > self.get(concept, 0):
            self[concept] = strength

    def add_sound(self, spelling: str, strength: float) -> None:
        """Add the first consonants of a word in katakana or in Latin letters."""
        consonants = sounds.skeleton(spelling)[:4]
        if len(consonants) in _TRUST_IN_SOUND:
            self.add("~" + consonants, strength * _TRUST_IN_SOUND[len(consonants)])
