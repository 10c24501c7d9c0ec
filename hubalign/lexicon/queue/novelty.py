"""Leaving out the proposals that would tell an annotator nothing new."""

from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from hubalign.lexicon.corpus.term_forms import comparison_form
from hubalign.lexicon.extractor import Extractor
from hubalign.lexicon.queue.proposals import Proposals, is_overshadowed
from hubalign.lexicon.seeds import SeedLexicon, TextPair

_REFUSED_STRENGTH = -2  # below every probability and cosine, so that a refused pair overshadows none


class _PairStanding(NamedTuple):
    key: TextPair
    """The same for all spellings of the pair."""
    is_obvious: bool
    """Whether the dictionary lists the pair, or one term repeats the other."""


class NoveltyFilter:
    """Tells new pairs from those that are in the dictionary or decided, in any spelling."""

    def __init__(self, extractor: Extractor, seed_lexicon: SeedLexicon) -> None:
        self._corpora, self._has_dictionary = extractor.corpora, extractor.has_dictionary
        self._seed_lexicon = seed_lexicon
        self._standings: dict[tuple[int, int], _PairStanding] = {}

    def new_pairs(self, found: Proposals, accepted: Collection[TextPair], decided: Collection[TextPair]) -> Proposals:
        """Those that are not settled, and do not just add a word to a better pair or lack one of it."""
        accepted_keys, decided_keys = set(map(self._key, accepted)), set(map(self._key, decided))
        standings = list(map(self._standing, found.source.tolist(), found.target.tolist()))
        is_right = np.array([pair.is_obvious or pair.key in accepted_keys for pair in standings], bool)
        is_refused = np.array([pair.key in decided_keys for pair in standings], bool) & ~is_right
        strengths = np.where(is_right, found.score + 1, found.score)
        strengths[is_refused] = _REFUSED_STRENGTH
        return found.where(~(is_right | is_refused | is_overshadowed(found, strengths, self._corpora)))

    def _key(self, pair: TextPair) -> TextPair:
        (source, target), (source_text, target_text) = self._corpora, pair
        return comparison_form(source_text, source.language), comparison_form(target_text, target.language)

    def _standing(self, source_term: int, target_term: int) -> _PairStanding:
        if (source_term, target_term) not in self._standings:
            source, target = self._corpora
            source_text, target_text = source.spellings(source_term)[0], target.spellings(target_term)[0]
            obvious = [source_text]
            if self._has_dictionary:
                words = source.words_of(source_term)
                for headword in {source_text, words[0].lemma if len(words) == 1 else source_text}:
                    obvious += self._seed_lexicon.glosses(headword, source.language)
            key = self._key((source_text, target_text))
            is_obvious = any(comparison_form(text, target.language) == key[1] for text in obvious)
            self._standings[source_term, target_term] = _PairStanding(key, is_obvious)
        return self._standings[source_term, target_term]
