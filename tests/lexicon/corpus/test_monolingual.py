"""Finding, spelling and counting the terms of a text."""

import multiprocessing
from concurrent.futures import ProcessPoolExecutor

import pytest

from hubalign.lexicon.corpus import contexts, monolingual
from hubalign.lexicon.corpus.monolingual import Corpus
from hubalign.lexicon.corpus.occurrences import TermRole
from hubalign.lexicon.evidence.embeddings import TermEmbeddings
from tests.lexicon import invented


def having(text, language, role):
    read = Corpus.of(language, [text])
    return [read.text(term) for term in read.occurrence_term[read.has_role(role)]]


def test_function_words_go_and_a_run_of_japanese_nouns_is_one_token():
    assert having("(F えー)同時通訳者が会議で話した。", "ja", TermRole.TOKEN) == ["同時通訳者", "会議", "話す"]
    assert having("The interpreters spoke at a press conference.", "en", TermRole.TOKEN) == [
        "interpreter",
        "speak",
        "press",
        "conference",
    ]


def test_a_term_that_a_prefix_or_a_hyphen_ties_to_more_is_not_free():
    assert having("再検査です。", "ja", TermRole.FREE) == ["再検査"]
    assert having("an in-house system", "en", TermRole.FREE) == []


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


def test_small_jobs_in_other_processes_give_the_vectors_of_one_job_here(monkeypatch):
    text = invented.texts()[0][0]
    whole = TermEmbeddings(Corpus.of("xx", text))
    monkeypatch.setattr(monolingual, "_JOB_BYTES", 5000)
    monkeypatch.setattr(contexts, "_JOB_OCCURRENCES", 1001)
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        pieced = TermEmbeddings(Corpus.of("xx", iter(text), pool), executor=pool)
    assert (pieced.terms == whole.terms).all()
    assert pieced.vectors @ pieced.vectors.T == pytest.approx(whole.vectors @ whole.vectors.T, abs=1e-3)
