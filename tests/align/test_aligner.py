from random import Random

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hubalign import effort
from hubalign.align import Knowledge, align
from hubalign.align.search import coarse_pass
from hubalign.align.talk_profile import TalkProfile
from hubalign.model import AlignedBitext, Bitext, HubalignError, Sentence, Transcript, WordPair, chain
from hubalign.model.excerpt import Excerpt
from tests.builders import bitext
from tests.demo import REFERENCE
from tests.strategies import is_valid
from training.aligner import augmentation

METHODS = ["naive", "length", "lexical", "timed"]


def moves(talk, method=None, knowledge=None):
    return effort.score(align(talk, method, knowledge).links, talk.links).minimum


def test_words_leave_far_less_work_than_lengths_alone(talk):
    naive, length, lexical, timed = (moves(talk, method) for method in METHODS)
    assert naive > length > 2 * max(lexical, timed) and max(lexical, timed) <= 10


def test_english_to_japanese_works_as_well(talk):
    assert moves(augmentation.swapped(talk, None), "lexical") <= 16


def test_omissions_and_larger_links_are_found(talk):
    assert {(1, 0), (1, 1), (2, 1), (1, 2)} <= {link.shape for link in align(talk).links}


def test_the_same_input_gives_the_same_alignment(talk):
    assert align(talk) == align(talk)


def test_the_band_widens_to_reach_a_long_omission():
    """Only lengths say where the path is, and it runs far from the diagonal."""
    lengths = [Random(k).choice([8, 20, 45, 90, 160]) for k in range(150)]
    source = ["x" * length for length in [40] * 40 + lengths]
    links = align(bitext(source, ["y" * length for length in lengths], languages=("de", "fr")), "length").links
    assert sum(link.shape == (1, 1) and link.source.start == link.target.start + 40 for link in links) > 110


def test_unrelated_texts_get_low_confidence_and_a_warning(talk):
    first, second = (Excerpt.around(talk, rows).bitext for rows in (range(34), range(34, len(REFERENCE))))
    found = align(Bitext(first.source, second.target))
    assert "do not seem to render each other" in found.warning
    assert max(link.confidence for link in found.links) <= 0.1
    assert not align(first).warning


def invented(seed=0, count=30):
    """Two made-up languages in which lengths say nothing, with every fifth sentence omitted."""
    names = ["".join(Random(f"{seed} {k}").choices("bdgklmnprstaeiou", k=7)) for k in range(8 * count)]
    source, target = ([" ".join(names[8 * k + side : 8 * k + 8 : 2]) for k in range(count)] for side in (0, 1))
    kept = [k % 5 != 2 for k in range(count)]
    talk = bitext(
        source,
        [t for t, keep in zip(target, kept, strict=True) if keep],
        chain((1, keep) for keep in kept),
        ("de", "fr"),
    )
    return talk, [WordPair.of("de", a, "fr", b) for a, b in zip(names[::2], names[1::2], strict=True)]


def test_a_glossary_stands_in_for_a_dictionary():
    talk, glossary = invented()
    assert moves(talk, knowledge=Knowledge(glossary)) == 0 < moves(talk)


def test_an_encoder_stands_in_for_a_dictionary():
    talk, glossary = invented()
    numbers = {term: number for number, pair in enumerate(glossary) for term in (pair.first, pair.second)}
    vectors = np.random.default_rng(0).normal(size=(len(glossary), 200))

    def encode(texts):
        return np.array([sum(vectors[numbers[word]] for word in text.split()) for text in texts])

    assert moves(talk, "embedding", Knowledge(encoder=encode)) == 0


def test_a_real_encoder_is_loaded_by_name(talk):
    pytest.importorskip("sentence_transformers")
    untimed = AlignedBitext(
        *(Transcript("und", [Sentence(s.text) for s in side.sentences]) for side in (talk.source, talk.target)),
        REFERENCE,
    )
    small = Knowledge(encoder="sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")
    assert moves(untimed, "embedding", small) < moves(untimed, "lexical") / 2


def test_an_encoder_that_cannot_be_loaded_is_reported(talk, tmp_path):
    with pytest.raises(HubalignError, match=r"extra|cannot be loaded"):
        align(talk, "embedding", Knowledge(encoder=str(tmp_path)))


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    ("source", "target"),
    [
        ([], ["Hello."]),
        (["はい。"], []),
        (["はい。"], ["Yes."]),
        (["蜂が飛ぶ。" * 2000], ["A bee flies. " * 800, "Yes."]),
        (["はい。"], ["Yes."] * 300),
        (["はい。"] * 300, ["Yes."] * 200),
        (["", "(F えー)", "……"], ["", "<noise>"]),
    ],
    ids=["no source", "no target", "one each", "very long", "lopsided", "repeated", "no words"],
)
def test_odd_input_gives_a_valid_alignment(method, source, target):
    links = align(bitext(source, target), method).links
    assert is_valid(links, len(source), len(target))
    assert all(0 <= link.confidence <= 1 for link in links)


def sentences(texts):
    any_time = st.one_of(st.none(), st.floats(-1e3, 1e9))
    times = st.one_of(
        st.just((None, None)), st.tuples(st.floats(0, 60), st.floats(0, 60)).map(sorted), st.tuples(any_time, any_time)
    )
    return st.lists(st.builds(lambda text, span: Sentence(text, *span), st.sampled_from(texts), times), max_size=14)


@settings(max_examples=200)
@given(sentences(["蜂が飛ぶ。", "三十五", "", "花は赤い?"]), sentences(["Bees fly.", "35", "", "Are flowers red?"]))
@pytest.mark.filterwarnings("error")
def test_any_times_give_a_valid_alignment(source, target):
    links = align(bitext(source, target)).links
    assert is_valid(links, len(source), len(target))
    assert all(0 <= link.confidence <= 1 for link in links)


def test_word_pairs_that_keep_meeting_are_learnt_from_the_talk():
    """No dictionary links the two made-up languages, and only the lengths of the sentences give the first rows."""
    random = Random(0)
    vocabulary = [["".join(random.choices(letters, k=6)) for _ in range(40)] for letters in ("bdgaei", "klmouy")]
    said = [random.sample(range(40), random.randint(2, 9)) for _ in range(80)]
    source, target = ([" ".join(words[index] for index in sentence) for sentence in said] for words in vocabulary)
    before = TalkProfile.of(bitext(source, target, languages=("de", "fr")))
    after, _ = coarse_pass.run(before, Knowledge().weights)
    # Types are numbered as they first occur, which here is the same on both sides.
    assert np.sum(before.translations.source == before.translations.target) == 0
    assert np.sum(after.translations.source == after.translations.target) >= 35
