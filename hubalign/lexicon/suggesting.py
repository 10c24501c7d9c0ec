"""The queue of pairs for an annotator: likely, frequent, and not in the dictionary."""

from collections.abc import Collection, Sequence
from concurrent.futures import Executor

import numpy as np

from hubalign.lexicon import paper, proposals
from hubalign.lexicon.arrays import HERE, Numbers
from hubalign.lexicon.collection import Shelf, Table, TalkText, Text
from hubalign.lexicon.explaining import Explainer
from hubalign.lexicon.extractor import Extractor
from hubalign.lexicon.known import Known
from hubalign.lexicon.proposals import Proposals
from hubalign.lexicon.ranking import among
from hubalign.lexicon.space import Vectors
from hubalign.model import Progress, no_progress
from hubalign.model.word_pair import Extraction, Need, Phrase

Pair = tuple[str, str]
WEAKEST = 0.5  # the probability below which a pair stays out of sight
_FEW_WORDS = 200
_MOST = 2000  # suggestions
_NONE = np.zeros(0, np.intp)


class Queue:
    """For one pair of languages. Each refresh does again only what its changes touch."""

    def __init__(self, languages: tuple[str, str]) -> None:
        self._shelves = Shelf(languages[0]), Shelf(languages[1])
        self._sides: dict[int, Vectors] = {}
        self._words: dict[int, paper.Words] = {}
        self._talks: Sequence[TalkText] | None = None
        self._extractor: Extractor | None = None
        self._asked: Numbers = _NONE
        """The nouns in the rows."""
        self._found: dict[str, Proposals] = {}
        """By method."""

    def refresh(
        self,
        talks: Sequence[TalkText],
        extra: Sequence[Sequence[Text]],
        known: Known,
        decided: Collection[Pair] = (),
        method: str = "best",
        executor: Executor = HERE,
        progress: Progress = no_progress,
    ) -> Extraction:
        """`extra` has each language's unaligned texts. Pairs that are `decided` are left out."""
        extractor = self._take(talks, extra, known, executor, progress)
        if method not in self._found:
            progress("Weighing pairs", 0.7)
            if method != "best":
                self._found[method] = self._by_paper(extractor, method, executor)
            else:
                self._found[method] = self._weighed(extractor, self._asked, all(extra))
        found = self._found[method]
        found = self._open(found.where(found.score >= WEAKEST) if method == "best" else found, known.pairs, decided)
        counts = np.minimum(extractor.corpora[0].counts[found.source], extractor.corpora[1].counts[found.target])
        useful = found.score**4 * np.log1p(counts) if method == "best" else found.score
        suggestions = self._explainer.explained(found.where(np.argsort(-useful, kind="stable")[:_MOST]), method)
        return Extraction(suggestions, None if suggestions else _need(extractor))

    def _open(self, found: Proposals, accepted: Collection[Pair], decided: Collection[Pair]) -> Proposals:
        """Without the pairs that are settled, and those that only add a word to a better pair or lack one of it."""
        corpora, explainer = (self._shelves[0].corpus, self._shelves[1].corpus), self._explainer
        good, settled = ({explainer.squeezed(*pair) for pair in each} for each in (accepted, decided))
        seen = [explainer.standing(*pair) for pair in zip(found.source.tolist(), found.target.tolist(), strict=True)]
        right = np.array([listed or key in good for key, listed in seen], bool)
        wrong = np.array([key in settled for key, _ in seen], bool) & ~right
        beaten = proposals.overshadowed(found, np.where(wrong, -2, found.score + right), corpora)
        return found.where(~(right | wrong | beaten))

    def _take(
        self,
        talks: Sequence[TalkText],
        extra: Sequence[Sequence[Text]],
        known: Known,
        executor: Executor,
        progress: Progress,
    ) -> Extractor:
        for side, shelf in enumerate(self._shelves):
            progress("Reading the text", 0.3 * side)
            if shelf.hold([*(talk.texts[side] for talk in talks), *extra[side]], executor) or side not in self._sides:
                progress("Counting contexts", 0.3 * side + 0.15)
                self._sides[side], self._extractor = Vectors(shelf.corpus, _NONE, executor), None
                self._words.pop(side, None)
        if self._extractor is None or talks != self._talks:
            table = Table(talks, self._shelves)
            if self._extractor is None:
                progress("Comparing contexts", 0.6)
                self._extractor = Extractor((self._sides[0], self._sides[1]), known, table.aligned)
            self._extractor.realign(table.aligned)
            self._talks, self._found = talks, {}
            self._explainer = Explainer(self._extractor, known, table, self._shelves)
            self._asked = np.flatnonzero((self._extractor.rows.totals[0] > 0) & (self._extractor.corpora[0].nouns > 0))
        self._learn(self._extractor, known.given(self._extractor.corpora), all(extra))
        return self._extractor

    def _learn(self, extractor: Extractor, given: Numbers, apart: bool) -> None:
        """Weigh again the terms that have a word of a new pair, and those with a candidate that has."""
        changed = given[~among(given[:, 0], given[:, 1], extractor.given)]
        only_added = len(given) == len(extractor.given) + len(changed)
        if only_added and not len(changed):
            return
        # What a withdrawn pair had crowded out is no longer known, so then every term is weighed again.
        found, self._found = self._found.get("best") if only_added else None, {}
        if not extractor.learn(given) and found is not None:
            source, target = extractor.corpora
            rivals = found.source[proposals.touched(target, found.target, changed[:, 1])]
            again = np.union1d(self._asked[proposals.touched(source, self._asked, changed[:, 0])], rivals)
            kept = found.where(~np.isin(found.source, again))
            self._found["best"] = Proposals.joined([kept, self._weighed(extractor, again, apart)])

    def _weighed(self, extractor: Extractor, terms: Numbers, apart: bool) -> Proposals:
        found = Proposals.joined(list(proposals.from_rows(extractor, terms)))
        if apart:
            left = np.setdiff1d(terms, np.append(found.source[found.score >= WEAKEST], extractor.seeds[:, 0]))
            found = Proposals.joined([found, *proposals.from_contexts(extractor, left)])
        return found

    def _by_paper(self, extractor: Extractor, method: str, executor: Executor) -> Proposals:
        """The nearest candidate of each common noun that is no seed word."""
        if not len(seeds := extractor.seeds):
            return Proposals.joined([])
        for side, corpus in enumerate(extractor.corpora):
            if side not in self._words or (self._words[side].place[seeds[:, side]] < 0).any():
                self._words[side] = paper.Words(corpus, seeds[:, side], executor)
        asked = np.setdiff1d(np.intersect1d(self._words[0].candidates, self._asked), seeds[:, 0])
        asked = asked[proposals.presentable(extractor.corpora[0], asked)]
        if not len(asked) or not len(self._words[1].candidates):
            return Proposals.joined([])
        ranking = paper.Paper(self._words[0], self._words[1], seeds).rank(asked, 1, method, seeds[:0])
        return Proposals(asked, ranking.targets[:, 0], ranking.scores[:, 0], *np.zeros((2, len(asked))))


def _need(extractor: Extractor) -> Phrase:
    words = min(len(corpus.tokens) for corpus in extractor.corpora)
    if words < _FEW_WORDS:
        return Phrase(Need.TEXT.value, {"words": words})
    return Phrase((Need.NOTHING_NEW if len(extractor.seeds) else Need.SEEDS).value, {})
