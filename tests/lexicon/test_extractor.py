"""The method `best`, on texts in which one kind of evidence alone tells the right translation."""

import numpy as np
import pytest

from hubalign.lexicon.arrays import NO_TERMS
from hubalign.lexicon.corpus.monolingual import Corpus
from hubalign.lexicon.corpus.parallel import ParallelRows
from hubalign.lexicon.corpus.talks import TalkText
from hubalign.lexicon.evidence.comparable import ComparableEvidence
from hubalign.lexicon.evidence.embeddings import embed_both
from hubalign.lexicon.evidence.forms import FormEvidence
from hubalign.lexicon.evidence.shared_space import SharedSpace
from hubalign.lexicon.extractor import Extractor, after_competition
from hubalign.lexicon.lookup import suggest
from hubalign.lexicon.seeds import SeedLexicon, spell_pairs
from hubalign.model import AlignedBitext, RowState, Sentence, Transcript, chain
from tests.lexicon import invented

LOANWORDS = {"センサー": "sensor", "フィルム": "film", "カメラ": "camera", "テーブル": "table", "ピアノ": "piano"}
PARTS = [("山", "mountain"), ("海", "sea"), ("道路", "road"), ("写真", "photograph"), ("学校", "school")]
COMPOUNDS = {
    "山道路": "mountain road",
    "海写真": "sea photograph",
    "学校写真": "school photograph",
    "海道路": "sea road",
}


def corpora_of(source, target, languages=invented.LANGUAGES):
    return Corpus.of(languages[0], source), Corpus.of(languages[1], target)


def answers(corpora, words, seeds=(), rows=None):
    """Each word's first candidate, with no dictionary."""
    found = suggest(corpora, SeedLexicon(seeds, use_dictionary=False), list(words), top=1, rows=rows)
    return {word: candidates[0].text for word, candidates in found.items()}


def in_one_row(pairs, seeds=()):
    """The answers where every term stands with every other, so that rows and contexts say nothing."""
    corpora = corpora_of(["、".join(pairs)], [", ".join(sorted(pairs.values()))], ("ja", "en"))
    return answers(corpora, pairs, seeds, ParallelRows.line_by_line(1, corpora))


def apart(pairs, seeds):
    """The answers where each term is a sentence, among more candidates than a shortlist holds."""
    others = [word for _, word in invented.vocabulary(400)] * 3
    source, target = [*pairs, *(word for word, _ in seeds)], [*pairs.values(), *(word for _, word in seeds)]
    return answers(corpora_of(source * 2, others + target * 2, ("ja", "en")), pairs, seeds)


@pytest.mark.parametrize("answered", [in_one_row, apart])
def test_spelling_alone_finds_loanwords(answered):
    assert answered(LOANWORDS, PARTS) == LOANWORDS


@pytest.mark.parametrize("answered", [in_one_row, apart])
def test_known_parts_alone_find_compounds(answered):
    assert answered(COMPOUNDS, PARTS) == COMPOUNDS


@pytest.mark.parametrize(("pairs", "feature"), [(LOANWORDS, "loan consonants"), (COMPOUNDS, "known source least")])
def test_where_contexts_say_nothing_spelling_and_parts_head_the_shortlist(pairs, feature):
    source, target = zip(*pairs.items(), *PARTS, strict=True)
    corpora = corpora_of(source, target, ("ja", "en"))

    forms = FormEvidence(corpora, SeedLexicon(PARTS, use_dictionary=False), words=[NO_TERMS, NO_TERMS])
    unmapped = SharedSpace(embed_both(corpora), np.zeros((0, 2), int))
    [shortlist] = ComparableEvidence(unmapped, forms).shortlists(corpora[0].find(list(pairs)))
    leaders = shortlist.pairs.where(shortlist.pairs.features["place"] == 0)
    assert dict(spell_pairs(corpora, np.column_stack([leaders.source, leaders.target]))) == pairs
    assert (leaders.features[feature] > 0.2).all()


def test_a_shared_beginning_alone_finds_the_relatives_of_seeds():
    stems = invented.vocabulary(20)
    seeds = [(source + "aa", target + "oo") for source, target in stems]
    relatives = [(source + "ee", target + "uu") for source, target in stems]
    corpora = corpora_of(*zip(*seeds, *relatives, strict=True))
    found = suggest(corpora, SeedLexicon(seeds), list(dict(relatives)), top=2)
    assert all(target in dict(found[source]) for source, target in relatives)


def test_rows_alone_find_words_that_have_no_context():
    pairs = invented.vocabulary(20)
    corpora = corpora_of(*zip(*pairs * 2, strict=True))
    assert answers(corpora, dict(pairs), rows=ParallelRows.line_by_line(40, corpora)) == dict(pairs)


@pytest.mark.parametrize("order", [1, -1])
def test_a_word_that_is_linked_to_a_known_translation_is_not_free_for_another(order):
    """The two words of a row never part, so counting cannot tell which goes with which."""
    pairs = invented.vocabulary(20)[::order]
    known, unknown = pairs[:10], pairs[10:]
    rows = [tuple(map(", ".join, zip(*both, strict=True))) for both in zip(known, unknown, strict=True)] * 3
    corpora = corpora_of(*zip(*rows, strict=True))
    extractor = Extractor(embed_both(corpora), SeedLexicon(known), ParallelRows.line_by_line(len(rows), corpora))
    [found] = extractor.row_evidence.shortlists(corpora[0].find([word for word, _ in unknown]))
    first, second = (found.where(np.arange(rank, len(found.source), 2)) for rank in (0, 1))
    assert [corpora[1].text(term) for term in first.target] == [word for _, word in unknown]
    assert (first.features["linked source mean"] > 1.5 * second.features["linked source mean"]).all()


@pytest.mark.parametrize("weights", [(1, 0.3), (0.3, 1)])
def test_of_two_rows_that_disagree_the_surer_one_wins(weights):
    (word, first), (_, second) = invented.vocabulary(2)
    corpora = corpora_of([word, word], [first, second])
    rows = ParallelRows.line_by_line(2, corpora)._replace(weights=np.array(weights))
    assert answers(corpora, [word], rows=rows) == {word: first if weights[0] == 1 else second}


def test_a_confirmed_row_weighs_most_and_an_omission_least():
    confirmed, sure, unsure, omission = chain([(1, 1), (1, 1), (1, 1), (1, 0)])
    links = [
        confirmed._replace(state=RowState.CONFIRMED),
        sure._replace(confidence=0.9),
        unsure._replace(confidence=0.1),
        omission,
    ]
    bitext = AlignedBitext(Transcript("xx", [Sentence("a")] * 4), Transcript("yy", [Sentence("b")] * 3), links)
    weights = [row.weight for row in TalkText.of("talk", bitext, "xx").rows]
    assert (np.diff(weights) < 0).all()


def test_a_weak_guess_that_many_words_share_falls_behind_one_that_is_a_words_own():
    targets = np.column_stack([np.zeros(20, int), np.arange(1, 21)])
    scores = after_competition(targets, np.tile([-2.0, -2.5], (20, 1)))
    assert (scores[:, 1] > scores[:, 0]).all()


def test_a_candidate_loses_ground_when_the_word_that_it_translates_is_asked_too():
    texts, pairs = invented.texts()
    corpora, seeds = invented.corpora(texts), SeedLexicon(pairs[:60])
    (word, _), *others = pairs[60:]
    alone, together = (dict(suggest(corpora, seeds, asked, top=80)[word]) for asked in ([word], [word, *dict(others)]))

    def change(some_pairs):
        return np.mean([together[target] / alone[target] for _, target in some_pairs])

    assert change(others) < 0.8 * change(pairs[:60])
