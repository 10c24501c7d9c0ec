"""Terms, contexts and the array kernels."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays
from scipy.sparse import csr_array

from hubalign.lexicon import contexts, corpus, spelling
from hubalign.lexicon.arrays import overlaps, product, top
from hubalign.lexicon.corpus import Corpus
from hubalign.lexicon.known import Known
from hubalign.lexicon.space import Vectors
from hubalign.lexicon.terms import Role
from tests.lexicon import invented

SMALL = st.integers(-3, 3).map(float)


def having(text, language, role):
    read = Corpus.of(language, [text])
    return [read.text(term) for term in read.term[read.has(role)]]


@given(arrays("f", st.tuples(st.integers(0, 3), st.integers(0, 60)), elements=SMALL), st.integers(1, 50))
def test_top_gives_the_highest_scores_in_order(scores, count):
    best = top(scores, count)
    assert np.take_along_axis(scores, best, axis=1).tolist() == (-np.sort(-scores))[:, :count].tolist()
    assert np.diff(np.sort(best)).all()


@given(arrays("f", (4, 11), elements=SMALL), arrays("f", (11, 3), elements=SMALL))
def test_the_sparse_products_are_the_dense_one(left, right):
    assert (product(csr_array(left), right) == left @ right).all()
    assert (overlaps(csr_array(left), csr_array(right)) == left @ right).all()


def test_function_words_go_and_a_run_of_japanese_nouns_is_one_token():
    assert having("(F えー)同時通訳者が会議で話した。", "ja", Role.TOKEN) == ["同時通訳者", "会議", "話す"]
    assert having("The interpreters spoke at a press conference.", "en", Role.TOKEN) == [
        "interpreter",
        "speak",
        "press",
        "conference",
    ]


def test_a_term_that_a_prefix_or_a_hyphen_ties_to_more_is_not_free():
    assert having("再検査です。", "ja", Role.FREE) == ["再検査"]
    assert having("an in-house system", "en", Role.FREE) == []


@pytest.mark.parametrize(
    ("sentences", "term", "spellings"),
    [
        (
            ["Hive sensors help.", "We built hive sensors."],
            "hive sensor",
            ["hive sensor", "Hive sensors", "hive sensors"],
        ),
        (["Bill Gates spoke."], "bill gates", ["Bill Gates"]),
        (["a field mouse", "two field mice", "a field mouse"], "field mouse", ["field mouse", "field mice"]),
    ],
)
def test_a_term_is_spelt_as_in_a_glossary(sentences, term, spellings):
    read = Corpus.of("en", sentences)
    assert read.spellings(read.find([term])[0]) == spellings


def test_katakana_and_readings_sound_like_their_english():
    japanese, english = ["コンピューター", "センサー", "京都", "フィルム"], ["computer", "sensor", "kyoto", "film"]
    corpora = Corpus.of("ja", japanese), Corpus.of("en", english)
    alike = spelling.soundalikes(*map(spelling.Spellings, corpora), corpora[0].find(japanese), corpora[1].find(english))
    assert alike.diagonal().min() > 0.7 > (alike - np.diag(alike.diagonal())).max()


def test_without_the_dictionary_a_loanword_has_no_gloss():
    corpora = Corpus.of("ja", ["パン"]), Corpus.of("en", ["bread"])
    words = [np.arange(1)] * 2
    assert Known().agreement(corpora, words).nnz == len(Known().listed(corpora, words)) == 1
    assert Known(builtin=False).agreement(corpora, words).nnz == len(Known(builtin=False).listed(corpora, words)) == 0


def test_small_jobs_in_other_processes_give_the_vectors_of_one_job_here(monkeypatch):
    text, none = invented.texts()[0][0], np.zeros(0, int)
    whole = Vectors(Corpus.of("xx", text), none)
    monkeypatch.setattr(corpus, "_CHUNK", 5000)
    monkeypatch.setattr(contexts, "_JOB", 1001)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        pieced = Vectors(Corpus.of("xx", iter(text), pool), none, pool)
    assert (pieced.terms == whole.terms).all()
    assert pieced.own @ pieced.own.T == pytest.approx(whole.own @ whole.own.T, abs=1e-3)
