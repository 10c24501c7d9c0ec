"""The best candidates for given words, however weak."""

from collections.abc import Sequence
from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np

from hubalign.lexicon.arrays import IN_PROCESS, Integers
from hubalign.lexicon.baselines.context_vectors import ContextVectors
from hubalign.lexicon.baselines.ranker import BaselineRanker
from hubalign.lexicon.corpus.monolingual import Corpora, Corpus
from hubalign.lexicon.corpus.parallel import ParallelRows
from hubalign.lexicon.evidence.embeddings import embed_both
from hubalign.lexicon.extractor import Extractor
from hubalign.lexicon.ranking import Ranking
from hubalign.lexicon.seeds import SeedLexicon, TextPair, find_pairs
from hubalign.model import HubalignError, Progress, no_progress


class RankedTranslation(NamedTuple):
    """One candidate for a word."""

    text: str
    score: float
    """A probability for the method `best`, and a cosine for the others."""


def suggest(
    corpora: Corpora,
    seed_lexicon: SeedLexicon,
    words: Sequence[str],
    top: int = 10,
    method: str = "best",
    development: Sequence[TextPair] = (),
    rows: ParallelRows | None = None,
    executor: Executor = IN_PROCESS,
    progress: Progress = no_progress,
) -> dict[str, list[RankedTranslation]]:
    """The `top` candidates of each word that the source text has, best first.

    `development` pairs give `centering` its centroid, and tune `lp`. Only `best` reads the rows.
    """
    source, target = corpora
    _require_nouns(corpora)
    term_of = {word: term for word, term in zip(words, source.find(words).tolist(), strict=True) if term >= 0}
    if not term_of:
        raise HubalignError(f"None of the words occurs in the source text, which is taken to be {source.language}.")
    asked = np.unique(list(term_of.values()))
    progress("Counting contexts", 0)
    if method == "best":
        ranking = _by_extractor(corpora, seed_lexicon, asked, top, rows, executor, progress)
    else:
        ranking = _by_baseline(corpora, seed_lexicon, asked, top, method, development, executor, progress)
    translations = _as_text(ranking, target)
    return {word: translations[term] for word, term in term_of.items()}


def _by_extractor(
    corpora: Corpora,
    seed_lexicon: SeedLexicon,
    asked: Integers,
    top: int,
    rows: ParallelRows | None,
    executor: Executor,
    progress: Progress,
) -> Ranking:
    has_unaligned_text = rows is None or all(corpus.sentence_count > len(rows.weights) for corpus in corpora)
    given = seed_lexicon.given_pairs(corpora)
    embeddings = embed_both(corpora, np.append(asked, given[:, 0]), given[:, 1], executor, rough=not has_unaligned_text)
    extractor = Extractor(embeddings, seed_lexicon, rows)
    if rows is None:
        _require_seeds(corpora, extractor.seeds)
    return extractor.rank(asked, top, has_unaligned_text, progress)


def _by_baseline(
    corpora: Corpora,
    seed_lexicon: SeedLexicon,
    asked: Integers,
    top: int,
    method: str,
    development: Sequence[TextPair],
    executor: Executor,
    progress: Progress,
) -> Ranking:
    listed = seed_lexicon.dictionary_pairs(corpora, [corpus.candidates() for corpus in corpora])
    seeds = np.unique(np.vstack([seed_lexicon.given_pairs(corpora), listed]), axis=0)
    _require_seeds(corpora, seeds)
    tuning = find_pairs(corpora, development)
    if development and not len(tuning):
        raise HubalignError("No development pair occurs in the texts. Give pairs whose words do, source word first.")
    source = ContextVectors(corpora[0], np.concatenate([asked, seeds[:, 0], tuning[:, 0]]), executor)
    target = ContextVectors(corpora[1], seeds[:, 1], executor)
    progress("Ranking the candidates", 0)
    return BaselineRanker(source, target, seeds).rank(asked, top, method, tuning)


def _as_text(ranking: Ranking, target: Corpus) -> dict[int, list[RankedTranslation]]:
    texts = {term: target.text(term) for term in np.unique(ranking.targets).tolist() if term >= 0}
    found = {}
    for term, candidates, scores in zip(ranking.terms.tolist(), ranking.targets, ranking.scores, strict=True):
        scored = zip(candidates.tolist(), scores.tolist(), strict=True)
        found[term] = [RankedTranslation(texts[candidate], score) for candidate, score in scored if candidate >= 0]
    return found


def _require_nouns(corpora: Corpora) -> None:
    for side, corpus in zip(("source", "target"), corpora, strict=True):
        if not corpus.whole_counts.any():
            raise HubalignError(
                f"The {side} text, taken to be {corpus.language}, has no nouns. It needs more sentences."
            )


def _require_seeds(corpora: Corpora, seeds: Integers) -> None:
    if not len(seeds):
        source, target = (corpus.language for corpus in corpora)
        raise HubalignError(
            f"No seed pair occurs in the texts. Give pairs whose words do: {source}, a tab, then {target}."
        )
