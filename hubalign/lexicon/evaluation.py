"""The hub paper's experiment: known pairs are split into seeds, development and test, and each method is scored."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor
from itertools import product
from typing import NamedTuple

import numpy as np

from hubalign import __version__
from hubalign.lexicon.arrays import IN_PROCESS, Integers
from hubalign.lexicon.baselines.context_vectors import MIN_COUNT, WINDOW, ContextVectors
from hubalign.lexicon.baselines.ranker import BaselineRanker, PropagationSetting
from hubalign.lexicon.corpus.monolingual import Corpora, Corpus
from hubalign.lexicon.evidence.embeddings import EmbeddingPair, embed_both
from hubalign.lexicon.extractor import Extractor
from hubalign.lexicon.hubness import skewness
from hubalign.lexicon.ranking import MAP_DEPTH, Ranking
from hubalign.lexicon.seeds import SeedLexicon, TextPair, find_pairs, spell_pairs
from hubalign.model import HubalignError, Progress, no_progress
from hubalign.model.methods import COMPARED_METHODS

SEED_SHARES = 20, 40, 60  # percent of the source words whose pairs are seeds
TOP_RANKS = 1, 5, 10, 20, 30
_MIN_WORDS = 5  # source words, one for each fifth
_MAX_TESTED = 1000  # words in a split, for testing and again for development, which bounds memory
_HUBS_LISTED = 12


class MethodScores(NamedTuple):
    """How one method did with one share of seeds: means over the splits, in percent but for the skewness."""

    seed_share: int
    method: str
    map: float
    map_deviation: float
    """The standard deviation over the splits."""
    unseen_map: float
    """MAP on the test pairs whose target word is in no seed."""
    top_accuracies: tuple[float, ...]
    """For each of `TOP_RANKS`."""
    skewness: float
    settings: tuple[PropagationSetting, ...]
    """What `lp` chose in each split."""


class Hub(NamedTuple):
    """A candidate that is in many top-10 lists."""

    word: str
    n10: dict[str, int]
    """In how many, by method."""


class ExperimentResult(NamedTuple):
    """The experiment in one direction."""

    languages: tuple[str, str]
    scores: list[MethodScores]
    n10: dict[str, Integers]
    """By method, for each of its candidates, in the first split with the most seeds."""
    hubs: dict[str, list[Hub]]
    """The worst of each method, in that split."""
    signature: str
    """The version, the sizes and the settings, for citing."""


class PairSplit(NamedTuple):
    """Known pairs in three parts, which share no source word."""

    seeds: Integers
    development: Integers
    test: Integers


class _MethodRun(NamedTuple):
    """One method on one split."""

    method: str
    ranking: Ranking
    candidates: Integers
    setting: PropagationSetting | None = None


class _SplitScores(NamedTuple):
    map: float
    unseen_map: float
    top_accuracies: list[float]
    n10: Integers
    candidates: Integers
    setting: PropagationSetting | None


def dictionary_pairs(corpora: Corpora) -> list[TextPair]:
    """The built-in dictionary's pairs for the nouns of the texts."""
    nouns = [corpus.common_nouns(1) for corpus in corpora]
    return spell_pairs(corpora, SeedLexicon().dictionary_pairs(corpora, nouns, max_glosses=None))


def split_pairs(pairs: Integers, seed_share: int, number: int) -> PairSplit:
    """The random split with this number. A smaller share of seeds keeps the same development and test words."""
    words = np.random.default_rng(number).permutation(np.unique(pairs[:, 0]))
    fifth = len(words) // 5
    test, development, rest = np.split(words, [fifth, 2 * fifth])

    def pairs_of(chosen: Integers) -> Integers:
        return pairs[np.isin(pairs[:, 0], chosen)]

    return PairSplit(
        seeds=pairs_of(rest[: round(len(words) * seed_share / 100)]),
        development=pairs_of(development[:_MAX_TESTED]),
        test=pairs_of(test[:_MAX_TESTED]),
    )


def unseen_map(ranking: Ranking, test: Integers, seeds: Integers) -> float:
    """MAP on the test pairs whose target word is in no seed. The other right answers take no rank."""
    seen = np.isin(test[:, 1], seeds[:, 1])
    return ranking.mean_average_precision(test[~seen], ignored=test[seen])


def run_experiment(
    corpora: Corpora,
    known_pairs: Sequence[TextPair],
    methods: Sequence[str] = tuple(COMPARED_METHODS),
    seed_shares: Sequence[int] = SEED_SHARES,
    splits: int = 4,
    executor: Executor = IN_PROCESS,
    progress: Progress = no_progress,
) -> ExperimentResult:
    """Score each method with each share of seeds, on the known pairs whose words are both common nouns."""
    progress("Counting contexts", 0)
    source, target = (ContextVectors(corpus, executor=executor) for corpus in corpora)
    pairs = find_pairs(corpora, known_pairs)
    pairs = pairs[(source.index[pairs[:, 0]] >= 0) & (target.index[pairs[:, 1]] >= 0)]
    word_count, languages = len(np.unique(pairs[:, 0])), (corpora[0].language, corpora[1].language)
    if word_count < _MIN_WORDS:
        raise HubalignError(
            f"Only {word_count} source words have a pair whose words are both common nouns in the texts, and the "
            f"experiment needs {_MIN_WORDS}. Give more text, or more pairs: {languages[0]}, a tab, then {languages[1]}."
        )
    embeddings = embed_both(corpora, pairs[:, 0], pairs[:, 1], executor) if "best" in methods else None

    shares = sorted(seed_shares)
    by_split: dict[tuple[int, str], list[_SplitScores]] = defaultdict(list)
    for done, (share, number) in enumerate(product(shares, range(splits))):
        progress(f"Ranking with {share}% as seeds", done / (len(shares) * splits))
        split = split_pairs(pairs, share, number)
        for run in _runs(source, target, embeddings, split, methods):
            by_split[share, run.method].append(_scored(run, split))

    shown = {method: by_split[shares[-1], method][0] for method in methods}
    signature = (
        f"hubalign {__version__} | sentences: {corpora[0].sentence_count} + {corpora[1].sentence_count} | "
        f"pairs: {len(pairs)} of {word_count} words | candidates: {len(target.candidates)} | "
        f"least count: {MIN_COUNT} | window: {WINDOW} | splits: {splits} | depth: {MAP_DEPTH}"
    )
    return ExperimentResult(
        languages=languages,
        scores=[_averaged(share, method, by_split[share, method]) for share, method in product(shares, methods)],
        n10={method: scores.n10 for method, scores in shown.items()},
        hubs=_worst_hubs(shown, target.corpus),
        signature=signature,
    )


def _runs(
    source: ContextVectors,
    target: ContextVectors,
    embeddings: EmbeddingPair | None,
    split: PairSplit,
    methods: Sequence[str],
) -> Iterator[_MethodRun]:
    ranker, asked = BaselineRanker(source, target, split.seeds), np.unique(split.test[:, 0])
    development_words = split.development[:, 0]
    if cosine_methods := [method for method in methods if method not in ("lp", "best")]:
        for method, ranking in ranker.by_cosine(asked, MAP_DEPTH, cosine_methods, development_words).items():
            yield _MethodRun(method, ranking, target.candidates)
    if "lp" in methods:
        setting, ranking = ranker.tuned_propagation(np.union1d(asked, development_words), split.development)
        yield _MethodRun("lp", ranking.only(asked), target.candidates, setting)
    if embeddings is not None:
        seeds = SeedLexicon(spell_pairs((source.corpus, target.corpus), split.seeds), use_dictionary=False)
        yield _MethodRun("best", Extractor(embeddings, seeds).rank(asked, MAP_DEPTH), embeddings[1].candidates)


def _scored(run: _MethodRun, split: PairSplit) -> _SplitScores:
    return _SplitScores(
        map=run.ranking.mean_average_precision(split.test),
        unseen_map=unseen_map(run.ranking, split.test, split.seeds),
        top_accuracies=[run.ranking.top_k_accuracy(split.test, ranks) for ranks in TOP_RANKS],
        n10=run.ranking.n10(run.candidates),
        candidates=run.candidates,
        setting=run.setting,
    )


def _averaged(seed_share: int, method: str, splits: Sequence[_SplitScores]) -> MethodScores:
    maps = [split.map for split in splits]
    return MethodScores(
        seed_share=seed_share,
        method=method,
        map=float(np.mean(maps)),
        map_deviation=float(np.std(maps)),
        unseen_map=float(np.mean([split.unseen_map for split in splits])),
        top_accuracies=tuple(np.mean([split.top_accuracies for split in splits], axis=0).tolist()),
        skewness=float(np.mean([skewness(split.n10) for split in splits])),
        settings=tuple(split.setting for split in splits if split.setting is not None),
    )


def _worst_hubs(by_method: Mapping[str, _SplitScores], target: Corpus) -> dict[str, list[Hub]]:
    n10 = {
        method: dict(zip(scores.candidates.tolist(), scores.n10.tolist(), strict=True))
        for method, scores in by_method.items()
    }

    def hub(term: int) -> Hub:
        return Hub(target.text(term), {method: counts.get(term, 0) for method, counts in n10.items()})

    hubs = {}
    for method, counts in n10.items():
        worst = sorted(counts, key=counts.__getitem__, reverse=True)[:_HUBS_LISTED]
        hubs[method] = [hub(term) for term in worst]
    return hubs
