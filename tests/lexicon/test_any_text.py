"""However little text there is, the answer is candidates or a message."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from hubalign.lexicon.corpus.monolingual import Corpus
from hubalign.lexicon.corpus.parallel import ParallelRows
from hubalign.lexicon.corpus.talks import TalkText
from hubalign.lexicon.lookup import suggest
from hubalign.lexicon.queue.suggestion_queue import SuggestionQueue
from hubalign.lexicon.seeds import SeedLexicon
from hubalign.model import AlignedBitext, HubalignError, Sentence, Transcript, chain
from hubalign.model.methods import LEXICON_METHODS

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")

JAPANESE = ["犬", "山", "ハチミル", "の", "は", "走る", "三", "。", "お", "たち", "GPS", "(F えー)", "🐝"]
ENGLISH = ["dog", "mountains", "Hachimiru", "of", "the", "runs", "3", ".", "-", "big", "GPS", "(F uh)", "dog's"]
ROWS = st.lists(
    st.tuples(
        st.lists(st.sampled_from(JAPANESE), max_size=5).map("".join),
        st.lists(st.sampled_from(ENGLISH), max_size=5).map(" ".join),
    ),
    min_size=1,
    max_size=6,
)
SEEDS = st.lists(st.sampled_from([("犬", "dog"), ("山", "mountain"), ("走る", "run"), ("山犬", "big dog"), ("", "-")]))
METHODS = st.sampled_from(list(LEXICON_METHODS))


@given(ROWS, SEEDS, METHODS, st.booleans(), st.booleans())
def test_given_words_get_ordered_candidates(rows, seeds, method, aligned, builtin):
    corpora = tuple(Corpus.of(*each) for each in zip(("ja", "en"), zip(*rows, strict=True), strict=True))
    rows = ParallelRows.line_by_line(len(rows), corpora) if aligned else None
    try:
        found = suggest(corpora, SeedLexicon(seeds, builtin), JAPANESE, 3, method, rows=rows)
    except HubalignError:
        return
    for candidates in found.values():
        scores = [score for _, score in candidates]
        assert 0 < len(dict(candidates)) == len(scores) <= 3 and scores == sorted(scores, reverse=True)
        assert all(-1 <= score <= 1.001 for score in scores)


@settings(max_examples=80)
@given(ROWS, ROWS, SEEDS, METHODS, st.booleans())
def test_a_queue_has_suggestions_or_says_what_it_needs(rows, extra, seeds, method, more):
    sides = (Transcript(language, [Sentence(row[k]) for row in rows]) for k, language in enumerate(("ja", "en")))
    talks = [TalkText.of("talk", AlignedBitext(*sides, chain([(1, 1)] * len(rows))), "ja")]
    queue, texts = SuggestionQueue(("ja", "en")), [[text] if more else [] for text in zip(*extra, strict=True)]
    for accepted in ([], seeds):
        suggestions, message = queue.refresh(talks, texts, SeedLexicon(accepted), method=method)
        assert bool(suggestions) != bool(message)
        assert all(each.examples and (each.pair.first, each.pair.second) not in accepted for each in suggestions)
