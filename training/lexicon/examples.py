"""What the networks learn from: known pairs are held out of a text's seeds, and are to be found again.

No test pair is among them, and the Debian manuals and the test talks are not read.
"""

import zlib
from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from hubalign.lexicon.arrays import Floats, Integers, Mask, is_pair
from hubalign.lexicon.corpus.monolingual import Corpora, Corpus
from hubalign.lexicon.corpus.parallel import ParallelRows
from hubalign.lexicon.evidence.embeddings import EmbeddingPair, embed_both
from hubalign.lexicon.evidence.term_pairs import TermPairs
from hubalign.lexicon.extractor import Extractor
from hubalign.lexicon.queue.proposals import plausible_pairs
from hubalign.lexicon.seeds import SeedLexicon, TextPair, find_pairs, spell_pairs
from training import datasets
from training.lexicon import texts
from training.lexicon.fitting import LabelledPairs
from training.lexicon.labels import label_of
from training.lexicon.texts import LANGUAGES, WordFold

_MAX_ASKED = 600  # words in one trial


def context_examples() -> Iterator[LabelledPairs]:
    """For the network `contexts`: comparable texts in several sizes."""
    for name, sentences, folds in (
        ("kyoto", slice(None), 5),
        ("kyoto", slice(60_000), 2),
        ("kyoto", slice(60_000, 80_000), 3),
        ("kyoto", slice(80_000, 100_000), 3),
        ("kyoto", slice(100_000, 105_000), 3),
        ("office", slice(None), 5),
    ):
        dataset = texts.load(name)
        corpora = texts.as_corpora([text[sentences] for text in dataset.texts])
        for trial in _trials(corpora, _frequent(corpora, dataset.seed), dataset.test, folds):
            yield from trial.context_examples()


def row_examples() -> Iterator[LabelledPairs]:
    """For the network `rows`: aligned sentences in several sizes, and talks."""
    for name, sizes in (("kyoto", [20_000] + [4000] * 2 + [1000] * 6 + [100] * 25), ("office", [20_000, 1000, 1000])):
        dataset = texts.load(name)
        for number, size in enumerate(sizes):
            start = zlib.crc32(bytes([number])) % max(len(dataset.parallel) - size, 1)
            corpora, rows = texts.sentence_pairs_as_rows(dataset.parallel[start : start + size])
            for trial in _trials(corpora, dataset.seed, dataset.test, 5 if size > 5000 else 2, rows):
                yield from trial.row_examples()
    for talks in texts.development_projects():
        corpora, rows = texts.talks_as_rows(talks)
        for trial in _trials(corpora, [], texts.load("kyoto").test, 5, rows):
            yield from trial.row_examples()


def queue_examples() -> Iterator[LabelledPairs]:
    """For the network `queue`: the pairs that `rows` finds plausible, where a label or the dictionary judges them."""
    projects = list(texts.development_projects())
    for name, size in (("kyoto", 300), ("office", 500)):
        projects.append({name: datasets.parallel(texts.load(name).parallel[:size])})
    for number, talks in enumerate(projects):
        yield from _project_examples(talks, WordFold(number % 5))


def _project_examples(talks: datasets.Talks, hidden: WordFold) -> Iterator[LabelledPairs]:
    """First with the whole dictionary, and then for the words that are hidden from it."""
    corpora, rows = texts.talks_as_rows(talks, LANGUAGES[::-1])
    (source, target), embeddings = corpora, embed_both(corpora)
    nouns = np.flatnonzero(source.noun_counts)
    for pairs in plausible_pairs(Extractor(embeddings, SeedLexicon(), rows), nouns):
        terms = zip(pairs.source.tolist(), pairs.target.tolist(), strict=True)
        right, judged = _labels([(source.spellings(first)[0], target.spellings(second)[0]) for first, second in terms])
        yield _selected(pairs, right, judged, np.ones(len(right)))
    asked = nouns[[source.text(term) in hidden for term in nouns.tolist()]]
    answers = SeedLexicon().dictionary_pairs(corpora, [asked], max_glosses=None)
    for pairs in plausible_pairs(Extractor(embeddings, SeedLexicon(hidden=hidden), rows), asked):
        listed = is_pair(pairs.source, pairs.target, answers)
        right, judged = _labels(spell_pairs(corpora, np.column_stack([pairs.source, pairs.target])))
        answered = np.isin(pairs.source, pairs.source[listed])
        yield _selected(pairs, listed | right, answered | judged, np.ones(len(right)))


@dataclass
class _HeldOutTrial:
    """An extractor that lacks some pairs, and the words that it is asked for."""

    extractor: Extractor
    asked: Integers
    answers: Integers
    barred: Integers
    """The source terms of the data set's test pairs, which nothing is learnt from in either direction."""

    def context_examples(self) -> Iterator[LabelledPairs]:
        """Most candidates are plainly wrong, so a few of those stand for the rest."""
        chance = np.random.default_rng(0)
        for shortlist in self.extractor.comparable_evidence.shortlists(self.asked):
            pairs = shortlist.pairs
            right = is_pair(pairs.source, pairs.target, self.answers)
            share = np.where(right, 1, np.clip(8 / np.exp(pairs.features["place"]), 0.12, 1))
            drawn = chance.random(len(right)) < share
            yield _selected(pairs, right, drawn & self._is_allowed(pairs), 1 / share)

    def row_examples(self) -> Iterator[LabelledPairs]:
        """A word with no listed translation in its rows often has an unlisted one, so it counts half."""
        for pairs in self.extractor.row_evidence.shortlists(self.asked):
            right = is_pair(pairs.source, pairs.target, self.answers)
            findable = np.isin(pairs.source, pairs.source[right])
            yield _selected(pairs, right, self._is_allowed(pairs), np.where(findable, 1, 0.5))

    def _is_allowed(self, pairs: TermPairs) -> Mask:
        is_forward = self.extractor.corpora[0].language == LANGUAGES[0]
        return ~np.isin(pairs.source if is_forward else pairs.target, self.barred)


def _trials(
    corpora: Corpora, seeds: list[TextPair], test: list[TextPair], folds: int, rows: ParallelRows | None = None
) -> Iterator[_HeldOutTrial]:
    """In both directions: with most of the seeds and no dictionary, and with most of the dictionary."""
    given = find_pairs(corpora, seeds)
    forward = embed_both(corpora, given[:, 0], given[:, 1])
    barred = corpora[0].find([word for word, _ in test])
    for embeddings, pairs, directed_rows, count in (
        (forward, seeds, rows, folds),
        (forward[::-1], [pair[::-1] for pair in seeds], rows.swapped() if rows else None, (folds + 1) // 2),
    ):
        for fold in range(count if seeds else 0):
            yield _trial_with_seeds(embeddings, pairs, WordFold(fold), directed_rows, barred)
        for fold in range(1 if seeds else count):
            yield _trial_with_dictionary(embeddings, WordFold(fold), directed_rows, barred)


def _trial_with_seeds(
    embeddings: EmbeddingPair, pairs: list[TextPair], held_out: WordFold, rows: ParallelRows | None, barred: Integers
) -> _HeldOutTrial:
    seeds = [(source, target) for source, target in pairs if source not in held_out]
    extractor = Extractor(embeddings, SeedLexicon(seeds, use_dictionary=False), rows)
    answers = find_pairs(extractor.corpora, [(source, target) for source, target in pairs if source in held_out])
    asked = answers[embeddings[0].index[answers[:, 0]] >= 0, 0]
    return _HeldOutTrial(extractor, _sample(asked), answers, barred)


def _trial_with_dictionary(
    embeddings: EmbeddingPair, hidden: WordFold, rows: ParallelRows | None, barred: Integers
) -> _HeldOutTrial:
    extractor = Extractor(embeddings, SeedLexicon(hidden=hidden), rows)
    corpora = extractor.corpora
    nouns = [np.flatnonzero(side.corpus.whole_counts) if rows else side.candidates for side in embeddings]
    answers = SeedLexicon().dictionary_pairs(corpora, nouns, max_glosses=None)
    kept = SeedLexicon(hidden=hidden).dictionary_pairs(corpora, nouns, max_glosses=None)
    # A few words that the dictionary still has are asked too, as users will.
    asked = np.append(answers[~is_pair(answers[:, 0], answers[:, 1], kept), 0], kept[::40, 0])
    asked = asked[corpora[0].noun_counts[asked] > 0]
    if rows is None:
        asked = asked[embeddings[0].index[asked] >= 0]
    return _HeldOutTrial(extractor, _sample(asked), answers, barred)


def _sample(terms: Integers) -> Integers:
    return np.sort(np.random.default_rng(0).permutation(np.unique(terms))[:_MAX_ASKED])


def _frequent(corpora: Corpora, pairs: list[TextPair]) -> list[TextPair]:
    """The pairs whose words are both candidates, or would be in the other direction."""

    def is_frequent(corpus: Corpus, words: list[str]) -> Mask:
        terms = corpus.find(words)
        frequent: Mask = (terms >= 0) & (corpus.counts[terms] >= max(corpus.min_count, 5))
        return frequent

    both = is_frequent(corpora[0], [word for word, _ in pairs]) & is_frequent(corpora[1], [word for _, word in pairs])
    return [pair for pair, kept in zip(pairs, both, strict=True) if kept]


def _labels(pairs: list[TextPair]) -> tuple[Mask, Mask]:
    """Whether each pair is labelled right, and whether it has a label at all."""
    labels = [label_of(*pair) for pair in pairs]
    return np.array([bool(label) for label in labels], bool), np.array([label is not None for label in labels], bool)


def _selected(pairs: TermPairs, right: Mask, kept: Mask, weights: Floats) -> LabelledPairs:
    features = {name: np.asarray(values, np.float32)[kept] for name, values in pairs.features.items()}
    return LabelledPairs(features, right[kept], weights[kept])
