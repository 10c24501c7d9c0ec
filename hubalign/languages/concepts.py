"""Concepts: what a word may share with a word of another language.

A concept is a stem in the language of a dictionary's glosses or, behind a one-character prefix, a spelling (=), the
start of one (^), a sound (~) or a number (#). Its strength, up to 1, says how likely the word is to be rendered so.
"""

from hubalign.languages import sounds

PREFIX_LENGTH = 5
"""The letters that derivatives and cognates are taken to share."""

_TRUST_IN_SOUND = {2: 0.3, 3: 0.7, 4: 1}  # by the number of consonants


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
