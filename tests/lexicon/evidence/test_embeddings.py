"""Each language's embeddings, and the space that joins them."""

import numpy as np
import pytest

from hubalign.lexicon.corpus.monolingual import Corpus
from hubalign.lexicon.evidence.comparable import ComparableEvidence
from hubalign.lexicon.evidence.embeddings import TermEmbeddings, embed_both
from hubalign.lexicon.evidence.forms import FormEvidence
from hubalign.lexicon.evidence.shared_space import SharedSpace
from hubalign.lexicon.seeds import SeedLexicon, find_pairs
from tests.lexicon import invented


def cosines(sentences, words):
    corpus = Corpus.of("xx", sentences)
    embeddings = TermEmbeddings(corpus)
    vectors = embeddings.vectors[embeddings.index[corpus.find(words)]]
    return vectors @ vectors.T


def test_a_telling_context_counts_for_more_than_a_common_one():
    """Word k keeps company with topic k % 8, and four times as often with one of two words that are everywhere."""
    words = [word for word, _ in invented.vocabulary(50)]
    asked, topics, everywhere = words[:32], words[32:40], words[40:42]
    sentences = [f"{word} {topics[k % 8]}" for k, word in enumerate(asked)] * 2
    sentences += [f"{word} {everywhere[k // 16]}" for k, word in enumerate(asked)] * 30
    sentences += [f"{word} {common}" for word in words[42:] for common in everywhere] * 200
    similar = cosines(sentences, asked)
    same_topic, same_common_word = similar[0, 16], similar[0, 1]
    assert same_topic > same_common_word


def test_words_that_all_share_some_contexts_are_not_alike_for_that():
    words = [word for word, _ in invented.vocabulary(60)]
    asked, own, shared = words[:40], words[40:50], words[50:]
    sentences = [f"{word} {context}" for k, word in enumerate(asked) for context in (own[k % 10], *shared)] * 3
    corpus = Corpus.of("xx", sentences)
    assert np.linalg.norm(TermEmbeddings(corpus).vectors.mean(axis=0)) < 0.1


@pytest.fixture(scope="module")
def mapped():
    """A space from half of the pairs, and the other half."""
    texts, pairs = invented.texts()
    corpora = invented.corpora(texts)
    return SharedSpace(embed_both(corpora), find_pairs(corpora, pairs[:40])), find_pairs(corpora, pairs[40:])


def test_the_mapping_brings_words_that_are_no_seeds_next_to_their_translations(mapped):
    space, held_out = mapped
    source, target = held_out.T
    table = space.cosines(np.repeat(source, len(target)), np.tile(target, len(source))).reshape(len(source), -1)
    assert (table.argmax(axis=1) == np.arange(len(source))).mean() > 0.8


def test_the_space_finds_further_seeds_by_itself(mapped):
    space, held_out = mapped
    source, target = space.embeddings
    found = {(source.terms[first], target.terms[second]) for first, second in space.pair_indices}
    assert len(found & set(map(tuple, held_out))) > 0.7 * len(held_out)


def test_the_score_of_contexts_is_the_cosine_less_the_candidates_csls_penalty(mapped):
    space, held_out = mapped
    source, target = space.embeddings
    forms = FormEvidence((source.corpus, target.corpus), SeedLexicon(), [source.terms, target.terms])
    [shortlist] = ComparableEvidence(space, forms).shortlists(held_out[:3, 0])
    pairs = shortlist.pairs
    to_all_sources = space.vectors[1][target.index[pairs.target]] @ space.vectors[0].T
    expected = space.cosines(pairs.source, pairs.target) - np.sort(to_all_sources)[:, -10:].mean(axis=1) / 2
    assert pairs.features["contexts"] == pytest.approx(expected, abs=1e-5)
