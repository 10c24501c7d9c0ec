"""Known pairs, given or from the dictionary."""

import numpy as np
import pytest

from hubalign.lexicon.corpus.monolingual import Corpus
from hubalign.lexicon.seeds import SeedLexicon, find_pairs, spell_pairs


def test_terms_given_as_text_are_found_in_any_inflection():
    corpora = Corpus.of("ja", ["同時通訳を聞いた。"]), Corpus.of("en", ["Simultaneous interpretations were heard."])
    pairs = [("同時通訳", "Simultaneous  Interpretations"), ("聞く", "hear"), ("翻訳", "hear")]
    found = set(spell_pairs(corpora, find_pairs(corpora, pairs)))
    assert found == {("同時通訳", "simultaneous interpretation"), ("聞く", "hear")}


@pytest.mark.parametrize(
    ("seeds", "count"), [(SeedLexicon(), 1), (SeedLexicon(use_dictionary=False), 0), (SeedLexicon(hidden={"パン"}), 0)]
)
def test_without_the_dictionary_a_loanword_has_no_gloss(seeds, count):
    corpora = Corpus.of("ja", ["パン"]), Corpus.of("en", ["bread"])
    words = [np.arange(1)] * 2
    assert seeds.word_agreement(corpora, words).nnz == len(seeds.dictionary_pairs(corpora, words)) == count
