"""The hub paper's experiment: known pairs are split into seeds, development and test, and each method is scored."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from typing import NamedTuple

import numpy as np

from hubalign import __version__
from hubalign.lexicon.arrays import HERE, Numbers
from hubalign.lexicon.extractor import Extractor, Sides, vectors
from hubalign.lexicon.known import Corpora, Known
from hubalign.lexicon.paper import LEAST, WINDOW, Paper, Words
from hubalign.lexicon.ranking import DEPTH, TOPS, Ranking, skewness
from hubalign.model import HubalignError, Progress, no_progress
from hubalign.model.methods import COMPARED_METHODS

SHARES = 20, 40, 60  # percent of the source words whose pairs are seeds
_FEWEST = 5  # source words, one for each fifth
_MOST_TESTED = 1000  # words in a split, for testing and again for development, which bounds memory
_HUBS = 12


class Line(NamedTuple):
    """Means over the splits, in percent but for the skewness."""

    share: int
    method: str
    map: float
    spread: float
    """The standard deviation of MAP."""
    unseen: float
    """MAP on the test pairs whose target word is in no seed."""
    tops: tuple[float, ...]
    skewness: float
    settings: tuple[tuple[int, int], ...]
    """The neighbours and rounds that `lp` chose in each split."""


class Hub(NamedTuple):
    word: str
    n10: dict[str, int]
    """By method."""


class Outcome(NamedTuple):
    languages: tuple[str, str]
    lines: list[Line]
    n10: dict[str, Numbers]
    """By method, for each of its candidates, in the first split with the most seeds."""
    hubs: dict[str, list[Hub]]
    """The worst of each method, in that split."""
    signature: str


class Split(NamedTuple):
    seeds: Numbers
    development: Numbers
    test: Numbers


def dictionary_pairs(corpora: Corpora) -> list[tuple[str, str]]:
    """The built-in dictionary's, between the nouns of the texts."""
    return _spelt(corpora, Known().listed(corpora, [corpus.common_nouns(1) for corpus in corpora], None))


def split(pairs: Numbers, share: int, number: int) -> Split:
    """By source word, so that no test word has a seed. A smaller share keeps the same development and test words."""
    words = np.random.default_rng(number).permutation(np.unique(pairs[:, 0]))
    fifth = len(words) // 5
    parts = words[2 * fifth :][: round(len(words) * share / 100)], words[fifth : 2 * fifth], words[:fifth]
    return Split(*(pairs[np.isin(pairs[:, 0], part[: _MOST_TESTED if k else None])] for k, part in enumerate(parts)))


def unseen_precision(ranking: Ranking, test: Numbers, seeds: Numbers) -> float:
    seen = np.isin(test[:, 1], seeds[:, 1])
    return ranking.mean_precision(test[~seen], ignored=test[seen])


def run(
    corpora: Corpora,
    dictionary: Sequence[tuple[str, str]],
    methods: Sequence[str] = tuple(COMPARED_METHODS),
    shares: Sequence[int] = SHARES,
    splits: int = 4,
    executor: Executor = HERE,
    progress: Progress = no_progress,
) -> Outcome:
    progress("Counting contexts", 0)
    source, target = (Words(corpus, np.zeros(0, np.intp), executor) for corpus in corpora)
    pairs = Known(dictionary).given(corpora)
    pairs = pairs[(source.place[pairs[:, 0]] >= 0) & (target.place[pairs[:, 1]] >= 0)]
    if (words := len(np.unique(pairs[:, 0]))) < _FEWEST:
        raise HubalignError(
            f"Only {words} source words have a pair whose words are both common nouns in the texts, and the experiment "
            f"needs {_FEWEST}. Give more text, or more pairs: {corpora[0].language}, a tab, then {corpora[1].language}."
        )
    sides = vectors(corpora, (pairs[:, 0], pairs[:, 1]), executor) if "best" in methods else None
    scores, first = defaultdict(list), {}
    settings: dict[tuple[int, str], list[tuple[int, int]]] = defaultdict(list)
    trials = [(share, number) for share in sorted(shares) for number in range(splits)]
    for done, (share, number) in enumerate(trials):
        progress(f"Ranking with {share}% as seeds", done / len(trials))
        parts = split(pairs, share, number)
        for method, ranking, setting in _rankings(Paper(source, target, parts.seeds), sides, parts, methods):
            candidates = sides[1].candidates if sides and method == "best" else target.candidates
            n10, test = ranking.n10(candidates), parts.test
            precisions = ranking.mean_precision(test), unseen_precision(ranking, test, parts.seeds)
            scores[share, method].append([*precisions, *(ranking.found_within(test, k) for k in TOPS), skewness(n10)])
            settings[share, method] += setting
            if number == 0:
                first[method] = dict(zip(candidates.tolist(), n10.tolist(), strict=True))
    lines = []
    for share, method in ((share, method) for share in sorted(shares) for method in methods):
        precision, unseen, *tops, skew = np.mean(scores[share, method], axis=0).tolist()
        spread = float(np.std(scores[share, method], axis=0)[0])
        lines.append(Line(share, method, precision, spread, unseen, tuple(tops), skew, tuple(settings[share, method])))
    hubs = {
        method: [
            Hub(target.corpus.text(term), {other: first[other].get(term, 0) for other in methods})
            for term in sorted(first[method], key=first[method].__getitem__, reverse=True)[:_HUBS]
        ]
        for method in methods
    }
    signature = (
        f"hubalign {__version__} | sentences: {corpora[0].sentences} + {corpora[1].sentences} | pairs: {len(pairs)} of "
        f"{words} words | candidates: {len(target.candidates)} | least count: {LEAST} | window: {WINDOW} | "
        f"splits: {splits} | depth: {DEPTH}"
    )
    counts = {method: np.array(list(first[method].values())) for method in methods}
    return Outcome((corpora[0].language, corpora[1].language), lines, counts, hubs, signature)


def _spelt(corpora: Corpora, pairs: Numbers) -> list[tuple[str, str]]:
    return [(corpora[0].text(one), corpora[1].text(two)) for one, two in pairs.tolist()]


def _rankings(
    paper: Paper, sides: Sides | None, parts: Split, methods: Sequence[str]
) -> Iterator[tuple[str, Ranking, list[tuple[int, int]]]]:
    asked = np.unique(parts.test[:, 0])
    if plain := [method for method in methods if method not in ("lp", "best")]:
        for method, ranking in paper.compared(asked, DEPTH, plain, parts.development[:, 0]).items():
            yield method, ranking, []
    if "lp" in methods:
        setting, ranking = paper.tried(np.union1d(asked, parts.development[:, 0]), parts.development)
        yield "lp", ranking.only(asked), [setting]
    if sides:
        spelt = _spelt((sides[0].corpus, sides[1].corpus), parts.seeds)
        yield "best", Extractor(sides, Known(spelt, builtin=False)).rank(asked, DEPTH), []
