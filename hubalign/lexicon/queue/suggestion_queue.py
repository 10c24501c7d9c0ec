"""The queue of pairs for an annotator: likely, frequent, and not in the dictionary."""

from collections.abc import Collection, Sequence
from concurrent.futures import Executor

import numpy as np

from hubalign.lexicon.arrays import IN_PROCESS, NO_TERMS, Integers, Mask, is_pair
from hubalign.lexicon.baselines.context_vectors import ContextVectors
from hubalign.lexicon.baselines.ranker import BaselineRanker
from hubalign.lexicon.corpus.cache import CorpusCache, PlainText
from hubalign.lexicon.corpus.monolingual import Corpus
from hubalign.lexicon.corpus.talks import TalkRows, TalkText
from hubalign.lexicon.evidence.embeddings import TermEmbeddings
from hubalign.lexicon.extractor import Extractor
from hubalign.lexicon.queue import proposals
from hubalign.lexicon.queue.explanations import Explainer
from hubalign.lexicon.queue.novelty import NoveltyFilter
from hubalign.lexicon.queue.proposals import Proposals
from hubalign.lexicon.seeds import SeedLexicon, TextPair
from hubalign.model import Progress, no_progress
from hubalign.model.word_pair import ExtractionResult, QueueNotice, TranslatableText

MIN_PROBABILITY = 0.5  # a weaker pair stays out of sight
_MAX_SUGGESTIONS = 2000
_FEW_WORDS = 200  # with fewer, an empty queue is put down to too little text


class SuggestionQueue:
    """The suggestions for one pair of languages. Each refresh does again only what its changes touch."""

    def __init__(self, languages: tuple[str, str]) -> None:
        self._caches = CorpusCache(languages[0]), CorpusCache(languages[1])
        # These two are by side, and last until that side's text changes.
        self._embeddings: dict[int, TermEmbeddings] = {}
        self._context_vectors: dict[int, ContextVectors] = {}
        self._extractor: Extractor | None = None
        self._talks: Sequence[TalkText] | None = None
        self._nouns_in_rows: Integers = NO_TERMS
        self._proposals: dict[str, Proposals] = {}
        """By method."""

    def refresh(
        self,
        talks: Sequence[TalkText],
        extra_texts: Sequence[Sequence[PlainText]],
        seed_lexicon: SeedLexicon,
        decided: Collection[TextPair] = (),
        method: str = "best",
        executor: Executor = IN_PROCESS,
        progress: Progress = no_progress,
    ) -> ExtractionResult:
        """The queue as it now is, without the `decided` pairs. `extra_texts` has each language's unaligned texts."""
        has_unaligned_text = all(extra_texts)
        self._update_texts(talks, extra_texts, executor, progress)
        extractor = self._update_rows(talks, seed_lexicon, progress)
        self._update_given_pairs(extractor, seed_lexicon.given_pairs(extractor.corpora), has_unaligned_text)
        if method not in self._proposals:
            progress("Weighing pairs", 0.7)
            if method == "best":
                self._proposals[method] = _by_extractor(extractor, self._nouns_in_rows, has_unaligned_text)
            else:
                self._proposals[method] = self._by_baseline(extractor, method, executor)
        found = self._proposals[method]
        if method == "best":
            found = found.where(found.score >= MIN_PROBABILITY)
        found = self._novelty.new_pairs(found, seed_lexicon.pairs, decided)
        source, target = extractor.corpora
        counts = np.minimum(source.counts[found.source], target.counts[found.target])
        usefulness = found.score**4 * np.log1p(counts) if method == "best" else found.score
        most_useful = found.where(np.argsort(-usefulness, kind="stable")[:_MAX_SUGGESTIONS])
        suggestions = self._explainer.suggestions(most_useful, method)
        return ExtractionResult(suggestions, None if suggestions else _what_is_needed(extractor))

    def _update_texts(
        self,
        talks: Sequence[TalkText],
        extra_texts: Sequence[Sequence[PlainText]],
        executor: Executor,
        progress: Progress,
    ) -> None:
        for side, cache in enumerate(self._caches):
            progress("Reading the text", 0.3 * side)
            changed = cache.update([*(talk.texts[side] for talk in talks), *extra_texts[side]], executor)
            if changed or side not in self._embeddings:
                progress("Counting contexts", 0.3 * side + 0.15)
                self._embeddings[side] = TermEmbeddings(cache.corpus, executor=executor)
                self._context_vectors.pop(side, None)
                self._extractor = None

    def _update_rows(self, talks: Sequence[TalkText], seed_lexicon: SeedLexicon, progress: Progress) -> Extractor:
        """Gives the extractor, which is new if the text has changed."""
        if self._extractor is not None and talks == self._talks:
            return self._extractor
        rows = TalkRows(talks, self._caches)
        if self._extractor is None:
            progress("Comparing contexts", 0.6)
            self._extractor = Extractor((self._embeddings[0], self._embeddings[1]), seed_lexicon, rows.parallel)
            self._novelty = NoveltyFilter(self._extractor, seed_lexicon)
        extractor = self._extractor
        extractor.set_rows(rows.parallel)
        self._talks, self._proposals = talks, {}
        self._explainer = Explainer(extractor, rows, self._caches[1].sentences)
        is_noun = extractor.corpora[0].noun_counts > 0
        self._nouns_in_rows = np.flatnonzero(is_noun & (extractor.row_evidence.source_totals > 0))
        return extractor

    def _update_given_pairs(self, extractor: Extractor, given: Integers, has_unaligned_text: bool) -> None:
        """Weigh again the terms that have a word of a new pair, and those with a candidate that has."""
        added = given[~is_pair(given[:, 0], given[:, 1], extractor.given_pairs)]
        any_withdrawn = len(given) != len(extractor.given_pairs) + len(added)
        if not any_withdrawn and not len(added):
            return
        before, self._proposals = self._proposals.get("best"), {}
        remapped = extractor.set_given_pairs(given)
        # What a withdrawn pair had crowded out is no longer known, so then too every term is weighed again.
        if before is None or remapped or any_withdrawn:
            return
        source, target = extractor.corpora
        relatives = self._nouns_in_rows[_shares_a_word(source, self._nouns_in_rows, added[:, 0])]
        rivals = before.source[_shares_a_word(target, before.target, added[:, 1])]
        affected = np.union1d(relatives, rivals)
        unaffected = before.where(~np.isin(before.source, affected))
        self._proposals["best"] = Proposals.joined([unaffected, _by_extractor(extractor, affected, has_unaligned_text)])

    def _by_baseline(self, extractor: Extractor, method: str, executor: Executor) -> Proposals:
        """The nearest candidate of each common noun that is no seed word."""
        seeds = extractor.seeds
        if not len(seeds):
            return Proposals.joined([])
        for side, corpus in enumerate(extractor.corpora):
            if side not in self._context_vectors or (self._context_vectors[side].index[seeds[:, side]] < 0).any():
                self._context_vectors[side] = ContextVectors(corpus, seeds[:, side], executor)
        source, target = self._context_vectors[0], self._context_vectors[1]
        asked = np.setdiff1d(np.intersect1d(source.candidates, self._nouns_in_rows), seeds[:, 0])
        asked = asked[proposals.is_presentable(source.corpus, asked)]
        if not len(asked) or not len(target.candidates):
            return Proposals.joined([])
        ranking = BaselineRanker(source, target, seeds).rank(asked, 1, method, development=seeds[:0])
        unknown = np.zeros(len(asked))
        return Proposals(asked, ranking.targets[:, 0], ranking.scores[:, 0], sound=unknown, parts=unknown)


def _by_extractor(extractor: Extractor, terms: Integers, has_unaligned_text: bool) -> Proposals:
    """From the rows, and from unaligned text for the terms that the rows leave open."""
    found = Proposals.joined(list(proposals.from_rows(extractor, terms)))
    if not has_unaligned_text:
        return found
    answered = np.append(found.source[found.score >= MIN_PROBABILITY], extractor.seeds[:, 0])
    return Proposals.joined([found, *proposals.from_contexts(extractor, np.setdiff1d(terms, answered))])


def _shares_a_word(corpus: Corpus, terms: Integers, others: Integers) -> Mask:
    words = corpus.parts(others)
    return np.asarray(np.isin(corpus.parts(terms), words[words >= 0]).any(axis=1))


def _what_is_needed(extractor: Extractor) -> TranslatableText:
    words = min(len(corpus.tokens) for corpus in extractor.corpora)
    if words < _FEW_WORDS:
        return QueueNotice.TEXT.filled(words=words)
    return QueueNotice.NOTHING_NEW.filled() if len(extractor.seeds) else QueueNotice.SEEDS.filled()
