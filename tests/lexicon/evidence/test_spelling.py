"""How alike terms sound."""

import numpy as np

from hubalign.lexicon.corpus.monolingual import Corpus
from hubalign.lexicon.evidence.spelling import SpellingEvidence


def test_loanwords_and_readings_sound_like_their_own_translations_only():
    source, target = ["コンピューター", "センサー", "京都", "フィルム"], ["computer", "sensor", "kyoto", "film"]
    corpora = Corpus.of("ja", source), Corpus.of("en", target)
    alike = SpellingEvidence(corpora).similarities(corpora[0].find(source), corpora[1].find(target))
    assert alike.diagonal().min() > 0.7 > (alike - np.diag(alike.diagonal())).max()
