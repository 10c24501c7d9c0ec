"""The best candidates for given words, however weak."""

from collections.abc import Sequence
from concurrent.futures import Executor

import numpy as np

from hubalign.lexicon.arrays import HERE
from hubalign.lexicon.extractor import Extractor, vectors
from hubalign.lexicon.known import Corpora, Known
from hubalign.lexicon.paper import Paper, Words
from hubalign.lexicon.rows import Aligned
from hubalign.model import HubalignError, Progress, no_progress

Candidates = list[tuple[str, float]]


def suggest(
    corpora: Corpora,
    known: Known,
    words: Sequence[str],
    top: int = 10,
    method: str = "best",
    development: Sequence[tuple[str, str]] = (),
    aligned: Aligned | None = None,
    executor: Executor = HERE,
    progress: Progress = no_progress,
) -> dict[str, Candidates]:
    """Words that the text lacks are left out. `development` pairs give `centering` its centroid and tune `lp`."""
    source, target = corpora
    numbers = {word: term for word, term in zip(words, source.find(words).tolist(), strict=True) if term >= 0}
    asked, given = np.unique(np.array(list(numbers.values()), np.intp)), known.given(corpora)
    check(corpora)
    if not numbers:
        raise HubalignError(f"None of the words occurs in the source text, which is taken to be {source.language}.")
    progress("Counting contexts", 0)
    if method == "best":
        unaligned = aligned is None or all(corpus.sentences > len(aligned.weights) for corpus in corpora)
        wanted = np.append(asked, given[:, 0]), given[:, 1]
        extractor = Extractor(vectors(corpora, wanted, executor, rough=not unaligned), known, aligned)
        if aligned is None and not len(extractor.seeds):
            raise no_seeds(corpora)
        ranking = extractor.rank(asked, top, unaligned, progress)
    else:
        seeds = np.unique(np.vstack([given, known.listed(corpora, [each.candidates() for each in corpora])]), axis=0)
        if not len(seeds):
            raise no_seeds(corpora)
        tuning = Known(development).given(corpora)
        if development and not len(tuning):
            raise HubalignError(
                "No development pair occurs in the texts. Give pairs whose words do, source word first."
            )
        ours = Words(source, np.concatenate([asked, seeds[:, 0], tuning[:, 0]]), executor)
        paper = Paper(ours, Words(target, seeds[:, 1], executor), seeds)
        progress("Ranking the candidates", 0)
        ranking = paper.rank(asked, top, method, tuning)
    names = {term: target.text(term) for term in np.unique(ranking.targets).tolist() if term >= 0}
    found = {
        term: [(names[each], score) for each, score in zip(targets, scores, strict=True) if each >= 0]
        for term, targets, scores in zip(*(each.tolist() for each in ranking), strict=True)
    }
    return {word: found[term] for word, term in numbers.items()}


def check(corpora: Corpora) -> None:
    for side, corpus in zip(("source", "target"), corpora, strict=True):
        if not corpus.wholes.any():
            raise HubalignError(
                f"The {side} text, taken to be {corpus.language}, has no nouns. It needs more sentences."
            )


def no_seeds(corpora: Corpora) -> HubalignError:
    source, target = (corpus.language for corpus in corpora)
    return HubalignError(
        f"No seed pair occurs in the texts. Give pairs whose words do: {source}, a tab, then {target}."
    )
